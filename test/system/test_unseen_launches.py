"""Every launch in a project's text is analysed or named."""
import json

import pytest

from support import KERNEL, source

BAD = [("a.cu", 5, "block-limit")]
RUN = "void run(int *p) { k<<<1, 2048>>>(p); }\n"


def named(project, *arguments):
    return [(each["line"], each["reason"]) for each in project.json(*arguments)["not_analysed"]]


@pytest.mark.parametrize("text, line, cause", [
    (f"#ifdef WITH_X // a remark\n{RUN}#endif\n", 3, "it is inactive, under '#ifdef WITH_X'"),
    (f"#ifndef A\n#if B > \\\n 2\n{RUN}#endif\n#endif\n", 5, "it is inactive, under '#if B > 2'"),
    (f"#if A\n#elif B\n{RUN}#endif\n", 4, "it is inactive, under '#elif B'"),
    (f"#ifdef __CUDACC__\n#else\n{RUN}#endif\n", 4, "it is inactive, under the '#else' of '#ifdef __CUDACC__'"),
    (f"#if AT_LEAST(3, 1)\n{RUN}#endif\n", 3, "it is under '#if AT_LEAST(3, 1)', which cannot be evaluated"),
    ("__global__ void outer(int *p) {\n#if __CUDA_ARCH__ >= 350\n  k<<<1, 32>>>(p);\n#endif\n}\n", 4, "__CUDA_ARCH__"),
    ("#if A\nvoid run(int *p) { k << <1, 32>> >(p); }\n#endif\n", 3, "under '#if A'"),
    ("#if A\nvoid run() { cudaLaunchKernel(k, 1, 32, 0, 0, 0); }\n#endif\n", 3, "under '#if A'"),
    ("#define GO k<<<1, 32>>>\n#define RUN(p) GO(p)\n#if A\nvoid run(int *p) { RUN(p); }\n#endif\n", 5, "'#if A'"),
    ("#if A\n#define GO k<<<1, 32>>>(0)\n#else\n#define GO\n#endif\nvoid run() { GO; }\n", 7, "the macro's launch"),
    ("#define DROP(...)\nvoid run(int *p) { DROP(k<<<1, 32>>>(p)); }\n", 3, "the preprocessor drops it"),
], ids=range(11))
def test_a_launch_that_no_parse_met_is_named(project, text, line, cause):
    project.write("a.cu", KERNEL + text)
    project.database({"a.cu": "nvcc a.cu"})
    ((where, reason),) = named(project)
    assert where == line and cause in reason
    project.lint("--require-complete", status=1)


def test_what_is_no_launch_is_not_counted(project):
    project.write("a.cu", f'{KERNEL}// {RUN}/* {RUN} */ const char *text = R"({RUN})";\n#if 0\n{RUN}#endif\n'
                  f"#if 1\n#else\n{RUN}#endif\n#if 0 && A\n#if B\n{RUN}#endif\n#endif\n"
                  "#define UNUSED k<<<1, 32>>>(0)\n#ifdef __HIPCC__\n#define OTHER k<<<1, 32>>>(0)\n"
                  "#define cudaLaunchKernel hipLaunchKernel\nint cuLaunchKernel(int);\n#endif\n")
    project.write("b.mu", source())
    assert "no CUDA kernel launches" in project.lint("--require-complete", status=0).stderr


def test_a_launch_that_one_includer_compiles_is_not_inactive(project):
    project.write("run.cuh", f"{KERNEL}#ifdef ON\n{RUN}#endif\n")
    project.write("a.cu", '#include "run.cuh"\n')
    project.write("b.cu", '#define ON\n#include "run.cuh"\n')
    assert named(project) == []


def test_a_file_that_is_not_compiled_as_cuda(project):
    project.write("a.cpp", KERNEL + RUN)
    project.database({"a.cpp": "g++ -x c++ a.cpp"})
    assert named(project) == [(2, "its file is not compiled as CUDA")]


def test_a_named_notebook(project):
    project.write("a.ipynb", json.dumps({"cells": [{"source": source().splitlines(True)}]}, indent=1))
    assert [reason for _, reason in named(project, "a.ipynb")] == ["files of this kind are not read"]


@pytest.mark.parametrize("name", ["a.CU", "a.C", "a.tcc", "a.cu.in"])
def test_rare_extensions(project, name):
    project.write(name, source())
    assert project.found() == [(name, 5, "block-limit")]


def test_what_the_database_lists_is_linted_whatever_git_says(repository):
    repository.write(".gitignore", "made/\nbuild/\n")
    repository.write("made/a.cu", '#include "a.cuh"\n')
    repository.write("made/a.cuh", source())
    repository.write("module/b.cu", source())
    repository.write("module/unlisted.cu", source())
    repository.run("git", "init", "-q", "module", status=0)
    repository.write("c.kernel", source())
    repository.database({"made/a.cu": "nvcc made/a.cu", "module/b.cu": "nvcc module/b.cu",
                         "c.kernel": "nvcc -x cu c.kernel"})
    assert sorted(name for name, _, _ in repository.found()) == ["a.cuh", "b.cu", "c.kernel"]
    assert len(repository.found("--exclude=module")) == 2


@pytest.mark.parametrize("tracked", [True, False])
def test_a_linked_folder(project, tracked):
    if tracked:
        project.run("git", "init", "-q", status=0)
    project.write("../elsewhere/a.cu", source())
    project.write("../neighbour.cu", source())
    (project.root / "src").symlink_to("../elsewhere")
    (project.root / "up").symlink_to("..")
    (project.scratch / "elsewhere/again").symlink_to(".")
    assert project.found() == BAD


def test_an_own_header_that_calls_itself_a_system_header(project):
    project.write("a.cuh", "#pragma GCC system_header\n" + source())
    project.write("a.cu", '#include "a.cuh"\n')
    assert project.found() == [("a.cuh", 6, "block-limit")]


def test_a_launcher_that_is_not_read_is_named(project):
    project.write("a.cu", f"#include <cutlass/cluster_launch.hpp>\n{KERNEL}void run(int *p) {{\n"
                  "  cutlass::launch_kernel_on_cluster({1, 2048, 1}, (void *)k, p);\n"
                  "  nvshmemx_collective_launch((void *)k, 1, 2048, 0, 0, 0);\n}\n")
    assert named(project) == [(4, "launches through 'launch_kernel_on_cluster' are not read"),
                              (5, "launches through 'nvshmemx_collective_launch' are not read")]
    project.write("cutlass/cluster_launch.hpp", "namespace cutlass { struct Shapes { dim3 grid, block, cluster; };\n"
                  "inline int launch_kernel_on_cluster(Shapes shapes, void *kernel, int *) {\n"
                  "  return cudaLaunchKernel(kernel, shapes.grid, shapes.block, 0, 0, 0); } }\n")
    assert [line for line, _ in named(project)] == [5] and project.found() == [("a.cu", 4, "block-limit")]


def test_tensorflows_launcher_is_a_launch(project):
    project.write("a.cu", f'#include "tensorflow/core/util/gpu_kernel_helper.h"\n{KERNEL}void run(int *p) {{\n'
                  "  TF_CHECK_OK(tensorflow::GpuLaunchKernel(k, 1, 2048, 0, nullptr, p));\n}\n")
    assert project.found() == [("a.cu", 4, "block-limit")]
