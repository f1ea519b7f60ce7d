"""With no command, the build's macros and targets are guessed."""
import json
import re

import pytest

from support import CHECK, KERNEL, NVCC, source

RUN = "cudaError_t run(int *p) { k<<<1, 2048>>>(p); return cudaGetLastError(); }\n"
RUNTIME = f"#include <cuda_runtime.h>\n{CHECK}"


def gated(condition, before=""):
    return f"{KERNEL}{before}{condition}\n{RUN}#endif\n"


def checks(project, *arguments):
    return [check for _, _, check in project.found(*arguments)]


@pytest.mark.parametrize("text", [
    gated("#ifdef WITH_GPU"), gated("#if HAVE_FAST_PATH"), gated("#if defined(A) && !defined(B) && C"),
    gated("#if A\n#elif VARIANT == 2"), gated("#ifndef SLOW\n#else"), gated("#if defined(_WIN32) || defined(A)"),
    gated("#if EXTRAS", "#ifndef EXTRAS\n#define EXTRAS 0\n#endif\n"),
], ids=range(7))
def test_gated_launches_are_analysed(project, text):
    project.write("a.cu", text)
    assert checks(project) == ["block-limit"] and project.json()["not_analysed"] == []


@pytest.mark.parametrize("text", [
    gated("#ifdef _WIN32"), gated("#ifdef USE_ROCM"), gated("#if LIB_VERSION >= 3"),
    gated("#if OFF", "#define OFF 0\n"), gated("#ifdef WITH_GPU", "#undef WITH_GPU\n"),
    gated("#ifdef WIDTH\nint row[WIDTH];"), gated("#ifdef A\n#error A is gone"),
], ids=range(7))
def test_what_is_not_the_builds_is_left_off(project, text):
    project.write("a.cu", text)
    assert checks(project) == [] and len(project.json()["not_analysed"]) == 1


def test_the_user_and_the_database_have_the_last_word(project):
    project.write("a.cu", gated("#ifdef WITH_GPU") + gated("#ifdef FAST").replace("run", "go").replace(KERNEL, ""))
    assert len(project.found()) == 2 and project.found("--", "-UFAST", "-UWITH_GPU") == []
    project.database({"a.cu": "nvcc a.cu"})
    assert project.found() == []


def test_both_arms_are_analysed_and_a_common_launch_counts_once(project):
    project.write("a.cu", gated(f"#ifdef A\n{RUN}#else") + RUN.replace("run", "common"))
    assert [line for _, line, _ in project.found()] == [3, 5, 7]
    assert "in 3 launches" in project.lint().stderr


def test_a_size_that_only_a_switch_defines(project):
    project.write("size.h", "#ifdef WIDE\n#define THREADS 2048\n#endif\n")
    project.write("a.cu", '#include "size.h"\n' + source("THREADS"))
    assert checks(project) == ["block-limit"]
    project.write("size.h", "#ifdef WIDE\n#define THREADS 2048\n#else\n#define THREADS 256\n#endif\n")
    assert checks(project) == []


def test_independent_switches_are_not_combined(project):
    project.write("a.cu", KERNEL + "".join(
        f"#ifdef {name}\n#define {name}_SIDE 64\ncudaError_t run{name}(int *p) {{ k<<<1, 32>>>(p); "
        f"return cudaGetLastError(); }}\n#else\n#define {name}_SIDE 8\n#endif\n" for name in "AB") +
        RUN.replace("2048", "A_SIDE * B_SIDE"))
    assert project.found("--require-complete", status=0) == []


@pytest.mark.parametrize("macro", ["LIB_WITH_CUDA", "FAST"])
@pytest.mark.parametrize("launch_is_gated", [True, False])
def test_callers_are_read_with_the_macro(project, macro, launch_is_gated):
    launch = "void run(int *p) { k<<<1, 32>>>(p); }\n"
    project.write("a.cu", KERNEL + (f"#ifdef {macro}\n{launch}#endif\n" if launch_is_gated else launch))
    body = "run(p);\n#if ON\n" if launch_is_gated else "#if ON\nrun(p);\n"
    caller = f"{RUNTIME}void run(int *);\nvoid use(int *p) {{\n{body}CHECK(cudaGetLastError());\n#endif\n}}\n"
    project.write("b.cpp", caller.replace("#if ON", f"#ifdef {macro}"))
    assert checks(project) == checks(project, "a.cu") == []
    project.write("b.cpp", project.read("b.cpp").replace("CHECK(cudaGetLastError());", ""))
    assert checks(project) == ["unchecked-error"]


def test_a_callers_header_is_read_with_the_macro(project):
    project.write("a.cu", KERNEL + "#ifdef FAST\nvoid run(int *p) { k<<<1, 32>>>(p); }\n#endif\n")
    project.write("verify.h",
                  RUNTIME + "inline void verify() {\n#ifdef FAST\n  CHECK(cudaGetLastError());\n#endif\n}\n")
    project.write("b.cpp", '#include "verify.h"\nvoid run(int *);\nvoid use(int *p) { run(p); verify(); }\n')
    assert project.found("--require-complete", status=0) == []
    project.lint("init", status=0)


def test_a_check_that_only_a_debug_build_has_does_not_count(project):
    project.write("a.cu", f"{CHECK}{KERNEL}#ifdef DEBUG\n{RUN.replace('2048', '32')}#endif\nvoid go(int *p) {{\n"
                  "  k<<<1, 32>>>(p);\n#ifdef DEBUG\n  CHECK(cudaGetLastError());\n#endif\n}\n")
    assert project.found() == [("a.cu", 8, "unchecked-error")]


def test_precompiled_headers_do_not_hide_the_macros(project):
    for index in range(3):
        project.write(f"{index}.cu", gated(f"#ifdef WITH_GPU\n#ifdef PATH_{index}") + "#endif\n")
    assert len(project.found()) == 3 and project.found() == project.found("--full-parse")


def test_the_plugin_gets_the_gpu_switch(project):
    project.write("a.cu", gated("#ifdef WITH_GPU"))
    assert "cuda-launch-block-limit" in project.tidy("--checks=-*,cuda-launch-*", "a.cu").stdout


def test_targets_come_from_the_nearest_build_file(project):
    project.write("src/a.cu", source())
    project.write("CMakeLists.txt", "set(CMAKE_CUDA_ARCHITECTURES 86)\n")
    assert "sm_86 limit" in project.lint().stdout
    project.write("src/Makefile", "ARCH = sm_70\na.o: a.cu\n\tnvcc -arch=$(ARCH) -c $<\n")
    assert "sm_70 limit" in project.lint().stdout
    assert "sm_90 limit" in project.lint("--arch=sm_90").stdout


@pytest.mark.skipif(not NVCC, reason="FindCUDA needs a toolkit")
def test_findcudas_scripts_give_the_commands(project):
    project.write("a.cu", source("THREADS"))
    project.write("main.cpp", "int main() {}\n")
    project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\nproject(x CXX)\n"
                  "find_package(CUDA)\n"
                  'math(EXPR SM "80 + 6")\nlist(APPEND CUDA_NVCC_FLAGS -arch=sm_${SM} -DTHREADS=2048)\n'
                  "cuda_add_executable(x main.cpp a.cu)\n")
    # The nvcc on PATH may be a script outside the toolkit, so it is asked where that is.
    toolkit = re.search(r"^#\$ TOP=(.*)", project.run(NVCC, "--dryrun", "a.cu", status=0).stderr, re.M)[1]
    project.run("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                f"-DCUDA_TOOLKIT_ROOT_DIR={toolkit}", status=0)
    assert "2048 threads is over the sm_86 limit" in project.lint().stdout


def test_a_database_with_no_cuda_file(project):
    project.write("a.cu", source("THREADS"))
    project.write("main.cpp", "int main() {}\n")
    project.write("CMakeLists.txt", "list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_61,code=sm_61)\n")
    project.database({"main.cpp": "g++ -DTHREADS=2048 -c main.cpp"})
    assert "2048 threads is over the sm_61 limit" in project.lint().stdout
    assert len(json.loads((project.translated() / "compile_commands.json").read_text())) == 2


@pytest.mark.parametrize("name, text", [
    ("Makefile", "T = 2048\nFLAGS = -DTHREADS=$(T) -Dp=1\na.o: a.cu\n\tnvcc $(FLAGS) -c $<\n"),
    ("CMakeLists.txt", "target_compile_definitions(a PRIVATE THREADS=2048 p=1)\n"),
])
def test_a_build_file_defines_only_the_names_that_the_parser_misses(project, name, text):
    project.write("a.cu", source("THREADS"))
    project.write(name, text)
    result = project.json()
    assert [found["check"] for found in result["findings"]] == ["cuda-launch-block-limit"]
    assert result["summary"]["assumed_macros"] == ["THREADS=2048"]


def test_a_macro_with_two_values_is_left_open(project):
    project.write("a.cu", source("THREADS"))
    project.write("Makefile", "a.o:\n\tnvcc -DTHREADS=2048 -c b.cu\n\tnvcc -DTHREADS=64 -c a.cu\n")
    result = project.json()
    assert (result["findings"], result["summary"]["undecided"]) == ([], 1)


@pytest.mark.parametrize("chosen, found", [("SMALL", []), ("LARGE", [("a.cu", 11, "block-limit")])])
def test_the_makefile_picks_among_rival_definitions(project, chosen, found):
    project.write("Makefile", f"NVCCFLAGS = -D{chosen}\n")
    project.write("a.cu", "#ifdef SMALL\n#define THREADS 64\n#endif\n#ifdef LARGE\n#define THREADS 2048\n#endif\n"
                  + source("THREADS"))
    assert project.found() == found


def test_the_makefile_gives_the_macro_that_an_error_directive_asks_for(project):
    project.write("Makefile", "NVCCFLAGS = -DLONG\n")
    project.write("a.cu", "#if defined SHORT\ntypedef short item;\n#elif defined LONG\ntypedef long item;\n#else\n"
                  "#error Define SHORT, or LONG.\n#endif\n" + source("256 * sizeof(item)"))
    assert [check for _, _, check in project.found()] == ["block-limit"]


def test_a_finding_under_a_guessed_macro_is_confirmed_by_its_own_callers(project):
    project.write("config.h", "#ifdef WITH_FAST\n#define FAST_NAME 1\n#endif\nvoid op(int *);\nvoid top(int *);\n")
    project.write("op.cu", f'#include "config.h"\n{KERNEL}void op(int *p) {{\n#ifdef WITH_FAST\n'
                  "  k<<<1, 32>>>(p);\n#endif\n}\n")
    for index in range(7):
        project.write(f"{index}.cpp", f'#include "config.h"\n#include <cuda_runtime.h>\n{CHECK}'
                      f"void use{index}(int *p) {{ op(p); CHECK(cudaGetLastError()); }}\n")
    project.write("top.cpp", '#include "config.h"\n// The longest is read last.' + "." * 999 +
                  "\nvoid top(int *p) { op(p); }\n")
    result = project.json("op.cu")
    assert [each["check"] for each in result["findings"]] == ["cuda-launch-unchecked-error"]
    assert result["summary"]["files_parsed"] == 2 + 8 + 1
