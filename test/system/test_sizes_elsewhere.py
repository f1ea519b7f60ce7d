"""Sizes and kernels that come from another file."""
import pytest

from support import CHECK, KERNEL

TOO_LARGE = [("op.cu", 6, "block-limit")]


def launch(project, declarations, head, settings, kernel="k"):
    """The launch is on line 6."""
    project.write("op.cu", f"{CHECK}{KERNEL}{declarations}\n{head} {{\n"
                  f"  {kernel}<<<{settings}>>>(nullptr); CHECK(cudaGetLastError());\n}}\n")


SOURCES = {
    "argument": ("", "void op(int n)", "n", "void op(int);\nvoid go() { op(@); }"),
    "member of an argument": ("struct Tile { int side; };", "void op(const Tile &t)", "t.side",
                              "struct Tile { int side; };\nvoid op(const Tile &);\nvoid go() { op({@}); }"),
    "result": ("int threads();", "void op()", "threads()", "int threads() { return @; }"),
    "result of an argument": ("int twice(int);", "void op()", "twice(2)", "int twice(int n) { return n * @ / 2; }"),
    "constant": ("extern const int threads;", "void op()", "threads", "extern const int threads = @;"),
    "field": ("struct Plan { Plan(); int threads; };", "void op()", "Plan().threads",
              "struct Plan { Plan(); int threads; };\nPlan::Plan() : threads(@) {}"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_size_from_another_file(project, source):
    declarations, head, block, other = SOURCES[source]
    launch(project, declarations, head, f"1, {block}")
    project.write("other.cpp", other.replace("@", "2048"))
    assert project.found() == project.found("op.cu") == TOO_LARGE
    assert "other.cpp" in [note["file"] for note in project.json()["findings"][0]["notes"]]
    project.write("other.cpp", other.replace("@", "256"))
    assert project.found("--require-decided", status=0) == []


def test_an_argument_is_followed_through_a_file_between(project):
    launch(project, "", "void op(int n)", "1, n")
    project.write("layer.cpp", "void op(int);\nvoid layer(int side) { op(side * side); }\n")
    project.write("main.cpp", "void layer(int);\nint main() { layer(64); }\n")
    assert project.found() == project.found("op.cu") == TOO_LARGE
    files = [note["file"] for note in project.json()["findings"][0]["notes"]]
    assert files.index("main.cpp") < files.index("layer.cpp")


def test_a_guard_in_the_file_between_counts(project):
    launch(project, "", "void op(int n)", "1, n")
    project.write("layer.cpp", "void op(int);\nvoid layer(int n) { if (n <= 1024) op(n); }\n")
    project.write("main.cpp", "void layer(int);\nint main() { layer(2048); }\n")
    assert project.found() == []


def test_a_constructor_and_a_caller_in_two_more_files(project):
    project.write("plan.h", "struct Plan { explicit Plan(int); void op(); int threads; };\n")
    launch(project, '#include "plan.h"', "void Plan::op()", "1, threads")
    project.write("plan.cpp", '#include "plan.h"\nPlan::Plan(int warps) : threads(32 * warps) {}\n')
    project.write("main.cpp", '#include "plan.h"\nint main() { Plan plan(64); plan.op(); }\n')
    assert project.found() == TOO_LARGE


def test_of_two_definitions_neither_is_believed(project):
    launch(project, "int threads();", "void op()", "1, threads()")
    project.write("one.cpp", "int threads() { return 2048; }\n")
    project.write("two.cpp", "int threads() { return 256; }\n")
    result = project.json()
    assert result["findings"] == [] and [entry["question"] for entry in result["undecided"]] == ["sizes"]


def test_another_program_with_its_own_function_is_no_caller(project):
    launch(project, "", "void op(int n)", "1, n")
    project.write("tool/op.cpp", "void op(int) {}\n")
    project.write("tool/main.cpp", "void op(int);\nint main() { op(2048); }\n")
    assert project.found() == []


@pytest.mark.parametrize("threads, expected", [(256, [("op.cu", 6, "shared-overrun")]), (128, [])])
def test_the_body_of_a_kernel_in_another_file(project, threads, expected):
    launch(project, "__global__ void sum(int *);", "void op()", f"1, {threads}", "sum")
    project.write("sum.cu", "__global__ void sum(int *p) {\n  __shared__ int part[128];\n"
                  "  part[threadIdx.x] = 1;\n  __syncthreads();\n  if (p) *p = part[0];\n}\n")
    assert project.found() == project.found("op.cu") == expected


def test_a_second_run_parses_nothing(project):
    launch(project, "", "void op(int n)", "1, n")
    project.write("main.cpp", "void op(int);\nint main() { op(2048); }\n")
    first, second = project.json(), project.json()
    assert first["findings"] == second["findings"] != []
    assert (first["summary"]["files_parsed"], second["summary"]["files_parsed"]) == (2, 0)


def test_a_callers_condition_is_stated_and_its_fallback_is_no_fault(project):
    project.write("op.cu", "__global__ void k() {}\n"
                  "cudaError_t op(int blocks, int threads) { k<<<blocks, threads>>>(); return cudaGetLastError(); }\n")
    project.write("main.cpp", "#include <cuda_runtime.h>\ncudaError_t op(int, int);\n"
                  "void run(int n) { op(n == 0 ? 0 : 4, 32); op(1, n > 99 ? 2048 : 64); }\n")
    (found,) = project.json()["findings"]
    assert "limit of 1024 when n > 99;" in found["message"]
