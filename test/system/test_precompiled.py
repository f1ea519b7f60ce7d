"""Headers that files share are parsed once, and mean what they mean in a full parse."""
import os
import re

import pytest

from support import CHECK, KERNEL, source

FILES = 4


def header(name, text, guard=True):
    """Large enough to be worth precompiling."""
    bulk = "".join(f"inline int {name}_{index}(int n) {{ return n + {index}; }}\n" for index in range(400))
    return ("#pragma once\n" if guard else "") + text + "\n" + bulk


def users(project, opening, block="kThreads", first=None):
    for index in range(FILES):
        project.write(f"{index}.cu", (first if first and index == 0 else opening) + "\n" +
                      source(block, name=f"run{index}"))


def log(project, *flags):
    project.env["LAUNCHLINT_DEBUG"] = "none"
    result = project.lint("--no-toolkit", *flags)
    del project.env["LAUNCHLINT_DEBUG"]
    return result.stderr


def precompiled(project, *flags):
    lines = [line for line in log(project, *flags).splitlines() if line.startswith("precompiled")]
    return set(re.findall(r'/(\w+\.\w+)"', " ".join(lines)))


def agreed(project, *flags):
    fast, full = (project.json("--no-toolkit", *flags, *how) for how in ([], ["--full-parse"]))
    assert (fast["findings"], fast["undecided"]) == (full["findings"], full["undecided"])
    return [(each["file"], each["check"].removeprefix("cuda-launch-")) for each in fast["findings"]]


def in_all(check="block-limit"):
    return [(f"{index}.cu", check) for index in range(FILES)]


def test_a_shared_header_is_parsed_once_and_again_when_it_changes(project):
    project.write("size.h", header("size", "constexpr int kThreads = 2048;"))
    users(project, '#include "size.h"')
    assert precompiled(project) == {"size.h"}
    assert agreed(project) == in_all()
    project.write("size.h", header("size", "constexpr int kThreads = 1024;"))
    assert agreed(project) == []


def test_headers_that_do_not_touch_are_shared_in_any_order(project):
    project.write("size.h", header("size", "constexpr int kThreads = 2048;"))
    for index in range(FILES):
        project.write(f"own{index}.h", f"#pragma once\nvoid own{index}();\n")
        project.write(f"{index}.cu", f'#include "own{index}.h"\n#include "size.h"\n' + source("kThreads"))
    assert precompiled(project) == {"size.h"}
    assert agreed(project) == in_all()


DEFAULT = "#ifndef THREADS\n#define THREADS 32\n#endif\nconstexpr int kThreads = THREADS;"
BEFORE = {
    "macro": ("#define THREADS 2048", DEFAULT),
    "macro in a header": ('#include "first.h"', DEFAULT),
    "macro in a wrapper": ('#include "wrapper.h"', DEFAULT),
    "macro under a condition": ('#if __cplusplus\n#include "first.h"\n#endif', DEFAULT),
    "computed include": ('#define FIRST "first.h"\n#include FIRST', DEFAULT),
    "test of its macro": ("#ifndef SMALL\n#define WIDTH 2048\n#endif", "#define SMALL\n#define kThreads SIZE\n"
                          "#ifdef WIDTH\n#define SIZE WIDTH\n#else\n#define SIZE 32\n#endif"),
    "overload": ('#include "first.h"', "constexpr int pick(long) { return 32; }\nconstexpr int kThreads = pick(1);"),
}


@pytest.mark.parametrize("case", BEFORE)
def test_a_header_stays_behind_what_it_depends_on(project, case):
    opening, text = BEFORE[case]
    project.write("first.h", "#pragma once\n#define THREADS 2048\nconstexpr int pick(int) { return 2048; }\n")
    project.write("wrapper.h", '#pragma once\n#define THREADS 2048\n#include "size.h"\n')
    project.write("size.h", header("size", text))
    users(project, '#include "size.h"', first=opening + '\n#include "size.h"')
    assert "size.h" in precompiled(project)
    assert agreed(project) == [("0.cu", "block-limit")]


@pytest.mark.parametrize("opening, guard", [
    ('#include "size.h"', False),
    ('namespace own {\n#include "size.h"\n}\nusing own::kThreads;', True),
    ('#if __cplusplus < 100\n#include "size.h"\n#else\nconstexpr int kThreads = 2048;\n#endif', True)])
def test_a_header_that_is_no_plain_include_is_left_alone(project, opening, guard):
    project.write("size.h", header("size", "constexpr int kThreads = 2048;", guard))
    users(project, opening)
    assert precompiled(project) == set()
    assert agreed(project) == in_all()


def test_one_name_may_find_two_headers(project):
    project.write("common/size.h", header("size", '#include <config.h>\nconstexpr int kThreads = THREADS;'))
    commands = {}
    for folder, threads in (("small", 32), ("wide", 2048)):
        project.write(f"{folder}/config.h", f"#define THREADS {threads}\n")
        for index in range(FILES):
            project.write(f"{folder}/{index}.cu", '#include "size.h"\n' + source("kThreads"))
            commands[f"{folder}/{index}.cu"] = f"nvcc -I{folder} -Icommon -c {folder}/{index}.cu"
    project.database(commands)
    assert precompiled(project) == {"size.h"}
    assert agreed(project) == [(f"wide/{file}", check) for file, check in in_all()]


def test_a_new_header_that_shadows_a_precompiled_one_is_noticed(project):
    project.write("common/size.h", header("size", '#include <config.h>\nconstexpr int kThreads = THREADS;'))
    project.write("common/config.h", "#define THREADS 32\n")
    users(project, '#include "size.h"')
    project.database({f"{index}.cu": f"nvcc -Iown{index} -Icommon -c {index}.cu" for index in range(FILES)})
    assert precompiled(project) == {"size.h"}
    project.write("own3/config.h", "#define THREADS 2048\n")
    assert agreed(project) == [("3.cu", "block-limit")]


@pytest.mark.parametrize("launch, found", [
    ("k<<<1, 2048>>>(p);", ["block-limit", "unchecked-error"]),
    ("k<<<1, 2048>>>(p); // NOLINT", []),
    ("k<<<1, 2048>>>(Missing::pointer<int>());", ["block-limit", "unchecked-error"]),
    ("#ifdef WIDE\nk<<<1, 2048>>>(p);\n#endif", ["block-limit", "unchecked-error"])])
def test_a_launch_in_a_precompiled_header(project, launch, found):
    project.write("check.h", header("check", CHECK))
    project.write("go.cuh", header("go", f'#include "check.h"\nstatic {KERNEL}'
                                   f"inline void sync() {{ CHECK(cudaDeviceSynchronize()); }}\n"
                                   f"inline void go(int *p) {{\n{launch}\n}}"))
    for index in range(3 * FILES):
        project.write(f"{index}.cu", f'#include "go.cuh"\nvoid run{index}(int *p) {{ go(p); }}\n' if index < FILES else
                      '#include "check.h"\n' + source(32).replace(CHECK, ""))
    assert precompiled(project) == {"check.h", "go.cuh"}
    assert agreed(project) == [("go.cuh", check) for check in found]
    fixes = project.lint("--no-toolkit", "--diff").stdout
    assert fixes == project.lint("--no-toolkit", "--diff", "--full-parse").stdout
    assert ("CHECK(cudaGetLastError())" in fixes) == bool(found)


@pytest.mark.parametrize("early, late", [
    ("template <int N> void go(int *p);\ninline void all(int *p) { go<2048>(p); }",
     "template <int N> void go(int *p) { k<<<1, N>>>(p); CHECK(cudaGetLastError()); }"),
    ("struct Later;\ntemplate <class T> int sizeOf() { return sizeof(T); }\n"
     "inline int size() { return sizeOf<Later>(); }",
     "struct Later { char bytes[2048]; };\nvoid go(int *p) { k<<<1, size()>>>(p); CHECK(cudaGetLastError()); }")])
def test_an_instance_may_need_what_the_file_declares_later(project, early, late):
    project.write("early.h", header("early", early))
    for index in range(FILES):
        project.write(f"{index}.cu", f'#include "early.h"\n{CHECK}static {KERNEL}{late}\n')
    assert precompiled(project) == {"early.h"}
    assert agreed(project) == in_all()


def test_a_macro_of_the_device_pass_is_known_from_a_precompiled_header(project):
    project.write("arch.h", header("arch", "#ifdef __CUDA_ARCH__\n#define ON_DEVICE\n#endif"))
    for index in range(FILES):
        project.write(f"{index}.cu", f'#include "arch.h"\n{CHECK}static __global__ void k() {{\n'
                      "  __shared__ int tile[32];\n#ifdef ON_DEVICE\n  if (threadIdx.x >= 32) return;\n#endif\n"
                      "  tile[threadIdx.x] = 0;\n}\nvoid run() { k<<<1, 64>>>(); CHECK(cudaGetLastError()); }\n")
    assert precompiled(project) == {"arch.h"}
    assert agreed(project) == []


def test_a_standard_header_that_the_file_lacks_may_clash_with_its_names(project):
    users(project, "#include <vector>\nconstexpr int kThreads = 2048;", block="kThreads")
    project.write("0.cu", "#include <cstddef>\nusing namespace std;\nconstexpr int deque = 2048;\n" + source("deque"))
    assert log(project).count("without precompiled headers") == 1
    assert agreed(project) == in_all()


def test_a_file_does_not_get_a_library_that_it_tests_for(project):
    users(project, "#include <curand_kernel.h>\nconstexpr int kThreads = 32;",
          first="#ifdef CURAND_VERSION\n#define kThreads 32\n#else\n#define kThreads 2048\n#endif")
    assert "curand_kernel.h" in log(project)
    assert agreed(project) == [("0.cu", "block-limit")]


def test_a_file_that_is_being_edited_keeps_its_headers(project):
    size = project.write("size.h", header("size", "constexpr int kThreads = 2048;"))
    project.write("a.cu", '#include "size.h"\n' + source(32))
    assert "precompiled" not in log(project)
    project.write("a.cu", '#include "size.h"\n' + source(64))
    assert precompiled(project) == {"size.h"}
    os.utime(size, (1, 1))
    project.write("a.cu", '#include "size.h"\n' + source("kThreads"))
    assert "precompiled" not in log(project)
    assert agreed(project) == [("a.cu", "block-limit")]


def test_a_header_of_text_may_be_named_like_a_precompiled_one(project):
    project.write("a.cu", '#include "Prefix.pch"\n' + source("THREADS"))
    project.write("Prefix.pch", "#define THREADS 256\n")
    assert project.found() == []
    project.write("Prefix.pch", "#define THREADS 2048\n")
    assert project.found() == [("a.cu", 6, "block-limit")]
