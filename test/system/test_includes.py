"""Includes resolve where the library is absent, or the name is spelled for Windows."""
import json

import pytest

from support import KERNEL, findings, source

EXTENSION = ("#include <torch/extension.h>\n#include <c10/cuda/CUDAException.h>\n" + KERNEL +
             "void run(torch::Tensor t) {\n  auto u = at::no_such_function(t).no_such_method(1);\n"
             '  AT_DISPATCH_INTEGRAL_TYPES(u.scalar_type(), "run", [&] {\n'
             "    k<<<1, 256 * sizeof(scalar_t)>>>(u.data_ptr<int>());\n"
             "    C10_CUDA_KERNEL_LAUNCH_CHECK();\n  });\n}\n")
IN_EXTENSION = [("a.cu", 7, "block-limit")]


def install_torch(project, folder):
    for name in ("torch/extension.h", "ATen/ATen.h", "c10/macros/Macros.h", "c10/cuda/CUDAException.h"):
        project.write(f"{folder}/{name}", "#define REAL_THREADS 4096\n")


@pytest.mark.parametrize("flags", [[], ["--no-toolkit"], ["--full-parse"]])
def test_pytorch_is_absent(project, flags):
    project.write("a.cu", EXTENSION)
    assert project.found(*flags) == IN_EXTENSION


def test_the_plugin_gets_our_declarations(project):
    project.write("a.cu", EXTENSION)
    result = project.tidy("--checks=-*,cuda-launch-*", "a.cu", status=0)
    assert findings(result) == IN_EXTENSION


@pytest.mark.parametrize("folder", ["../site/include", "libtorch/include"])
@pytest.mark.parametrize("option", ["-I", "-isystem ", None])
def test_ours_replace_an_installed_pytorch(project, folder, option):
    install_torch(project, folder)
    project.write("a.cu", EXTENSION)
    if option:
        project.database({"a.cu": f"nvcc {option}{folder} a.cu"})
    assert project.found() == IN_EXTENSION


def test_pytorch_itself_keeps_its_headers(project):
    project.write("c10/macros/Macros.h", "#define C10_WARP_SIZE 4096\n")
    project.write("a.cu", "#include <c10/macros/Macros.h>\n#include <ATen/ops/made.h>\n" + source("C10_WARP_SIZE"))
    assert project.found() == [("a.cu", 7, "block-limit")]


def test_an_own_folder_called_torch(project):
    project.write("src/torch/sizes.h", "#define WIDE 256\n")
    project.write("a.cu", '#include "torch/sizes.h"\n' + EXTENSION.replace("256", "WIDE"))
    assert project.found() == [("a.cu", 8, "block-limit")]


@pytest.mark.parametrize("header, use", [
    ("thrust/device_vector.h", "thrust::device_vector<int> v(4);"), ("cub/cub.cuh", "cub::Sum sum;"),
    ("glog/logging.h", "CHECK_GT(1, 0);"), ("glm/glm.hpp", "glm::vec3 v;"), ("helper_math.h", "length(float3());"),
    ("helper_cuda.h", 'getLastCudaError("");'), ("tensorflow/core/framework/op_kernel.h", "tensorflow::Tensor t;"),
    ("pybind11/stl.h", "pybind11::object o;"), ("boost/shared_ptr.hpp", "boost::shared_ptr<int> p;"),
])
def test_each_library_has_declarations(project, header, use):
    project.write("a.cu", f"#include <{header}>\nvoid use() {{ {use} }}\n")
    project.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    project.run(*project.clang_command("a.cu"), "-fsyntax-only", status=0)


def test_other_libraries_give_way_to_real_headers(project):
    project.write("../lib/glog/logging.h", "#define THREADS 2048\n")
    project.write("a.cu", "#include <glog/logging.h>\n" + source("THREADS"))
    assert project.found("--", "-isystem", "../lib") == [("a.cu", 6, "block-limit")]


def test_a_new_method_in_a_header_renews_the_cache(project):
    project.write("use.h", "")
    project.write("a.cu", EXTENSION.replace("void run", '#include "use.h"\nvoid run').replace("(t).", "(t USE)."))
    for use in ("", ".brand_new()"):
        project.write("use.h", f"#define USE {use}\n")
        assert project.found() == [("a.cu", 8, "block-limit")]


@pytest.mark.parametrize("spelling", [r'"..\inc\Sizes.h"', '"../Inc/sizes.H"', r'"inc\sizes.h"', r"<inc\Sizes.h>"])
def test_windows_spellings(project, spelling):
    project.write("inc/Sizes.h", "#pragma once\n#include <Stdio.h>\nconstexpr int kThreads = 2048 - EOF - 1;\n")
    project.write("src/a.cu", f"#include {spelling}\n" + source("kThreads"))
    expected = [("a.cu", 6, "block-limit")]
    assert project.found() == expected
    assert findings(project.tidy("--checks=-*,cuda-launch-*", "src/a.cu", status=0)) == expected


def test_another_letter_case_never_hides_an_exact_name(project):
    project.write("first/Size.h", "constexpr int kThreads = 2048;\n")
    project.write("second/size.h", "constexpr int kThreads = 256;\n")
    project.write("a.cu", '#include "size.h"\n' + source("kThreads"))
    assert project.found("--", "-Ifirst", "-isystem", "second") == []


def test_own_headers_under_isystem(project):
    project.write("lib/run.cuh", source())
    project.write("lib/size.h", "inline int threads() { return 2048; }\n")
    project.write("a.cu", "#include <size.h>\n" + source("threads()"))
    project.database({"a.cu": "nvcc -isystem lib a.cu"})
    assert project.found() == [("a.cu", 6, "block-limit"), ("run.cuh", 5, "block-limit")]


def test_ninjas_own_database(project):
    project.write("a.cu", source("THREADS"))
    steps = [("", "CMakeFiles/x.dir"), ("nvcc -DTHREADS=2048 -c a.cu", "a.cu"), ("cp a.cu copy", "a.cu"),
             (": && ar qc libx.a a.cu.o && :", "a.cu.o")]
    project.write("compile_commands.json", json.dumps(
        [{"directory": str(project.root), "command": command, "file": file} for command, file in steps]))
    assert project.found() == [("a.cu", 5, "block-limit")]
    assert project.json("--no-cache")["summary"]["files_parsed"] == 1


def test_a_source_that_another_includes_is_judged_there(project):
    project.write("main.cu", '#define THREADS 2048\n#include "part.cu"\nint main() { run(0); }\n')
    project.write("part.cu", source("THREADS"))
    result = project.json()
    assert [found["check"] for found in result["findings"]] == ["cuda-launch-block-limit"]
    assert (result["summary"]["launches"], result["undecided"]) == (1, [])


@pytest.mark.parametrize("chosen, found", [("large", [("a.cu", 6, "block-limit")]), ("small", [])])
def test_the_makefile_picks_among_headers_of_one_name(repository, chosen, found):
    repository.write("large/size.h", "#define THREADS 2048\n")
    repository.write("small/size.h", "#define THREADS 256\n")
    repository.write("app/a.cu", '#include "size.h"\n' + source("THREADS"))
    repository.write("app/Makefile", f"FLAGS := -O2 -I../{chosen}/\na.o: a.cu\n\tnvcc $(FLAGS) -c $<\n")
    assert repository.found() == found
