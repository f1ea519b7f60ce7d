"""What holds within one file holds across files, and a file is parsed once."""
import pytest

from support import CHECK, KERNEL

HEAD = f"#include <cuda_runtime.h>\n#include <cstdlib>\n{CHECK}"
RISKS = "--checks=cuda-risk-*"


def checks(project, *arguments):
    return [check for _, _, check in project.found(*arguments)]


@pytest.mark.parametrize("guard, found", [("", ["unbounded"]), ('TORCH_CHECK(t.size(0) <= 65535, "rows");', [])])
def test_a_guard_in_the_binding_counts_for_the_launch(project, guard, found):
    torch = "#include <torch/extension.h>\n"
    project.write("op.cu", f"{torch}{KERNEL}void launch(torch::Tensor t) {{\n"
                  "  k<<<dim3(1, t.size(0)), 32>>>(t.data_ptr<int>());\n}\n")
    project.write("bind.cpp", f"{torch}void launch(torch::Tensor);\n"
                  f"void forward(torch::Tensor t) {{ {guard} launch(t); }}\n"
                  'PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }\n')
    assert checks(project, "--checks=-*,cuda-risk-unbounded") == found


@pytest.mark.parametrize("allocation, found", [("p = (int *)malloc(4);", ["host-pointer"]),
                                               ("CHECK(cudaMalloc(&p, 4));", [])])
def test_a_buffer_from_another_file(project, allocation, found):
    project.write("op.cu", f"{HEAD}__global__ void k(int *p) {{ *p = 1; }}\n"
                  "void op(int *p) { k<<<1, 1>>>(p); CHECK(cudaGetLastError()); }\n")
    project.write("main.cpp", f"{HEAD}void op(int *);\nint main() {{ int *p; {allocation} op(p); }}\n")
    assert checks(project) == found


@pytest.mark.parametrize("stream, found", [("0", ["capture"]), ("s", [])])
def test_a_capture_in_another_file(project, stream, found):
    project.write("op.cu", f"{HEAD}{KERNEL}void op(int *p, cudaStream_t s) {{\n"
                  f"  k<<<1, 32, 0, {stream}>>>(p); CHECK(cudaGetLastError());\n}}\n")
    project.write("graph.cpp", f"{HEAD}void op(int *, cudaStream_t);\nvoid record(int *p, cudaGraph_t *graph) {{\n"
                  "  cudaStream_t s; cudaStreamCreate(&s); cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);\n"
                  "  op(p, s); cudaStreamEndCapture(s, graph);\n}\n")
    assert checks(project) == found


def test_a_size_through_any_number_of_files(project):
    project.write("op.cu", f"{HEAD}{KERNEL}void f0(int n) {{ k<<<1, n>>>(nullptr); CHECK(cudaGetLastError()); }}\n")
    for level in range(1, 12):
        project.write(f"{level}.cpp", f"void f{level - 1}(int);\nvoid f{level}(int n) {{ f{level - 1}(n); }}\n")
    project.write("top.cpp", "void f11(int);\nvoid top() { f11(2048); }\n")
    assert checks(project) == checks(project, "op.cu") == checks(project, "--affected", "top.cpp") == ["block-limit"]


@pytest.mark.parametrize("helper, reaches", [
    ("void help(int n) {\n  far(n);\n}\n", True),
    ("static void near(int n) {\n  far(n);\n}\nvoid help(int n) {\n  near(n);\n}\n", True),
    ("#define GO(n) far(n)\nvoid other() {}\nvoid help(int n) {\n  GO(n);\n}\n", True),
    ("struct Near {\n  void go(int n) { far(n); }\n};\nvoid help(int n) {\n  Near().go(n);\n}\n", True),
    ("void help(int n) {\nconst int one = 1;\nfar(n * one);\n}\n", True),
    ("void help(int) {\n}\nvoid other(int n) {\n  far(n);\n}\n", False)])
def test_a_change_affects_what_it_may_call_and_no_more(project, helper, reaches):
    project.write("op.cu", "__global__ void k() {}\nint far(int n) { k<<<1, n>>>(); return cudaGetLastError(); }\n")
    project.write("help.cpp", "int far(int);\n" + helper)
    project.write("top.cpp", "void help(int);\nvoid top() { help(2048); }\n")
    project.env["LAUNCHLINT_DEBUG"] = "1"
    run = project.lint("--affected", "top.cpp")
    assert ("block-limit" in run.stdout) == reaches
    assert ("judging" in run.stderr) == reaches


def test_a_header_with_only_a_kernel_is_judged_by_all_its_launches(project):
    project.write("k.cuh", "__global__ void __launch_bounds__(128) k() {}\n")
    for index in range(12):
        project.write(f"{index}.cu", f'#include "k.cuh"\nvoid run{index}() {{ k<<<1, 256>>>(); }}\n')
    assert checks(project, "k.cuh") == ["bounds"] * 12


@pytest.mark.parametrize("target, found", [("sm_75", []), ("sm_90", ["bounds"]), ("sm_75,sm_90", ["bounds"])])
def test_bounds_are_those_of_the_device_pass(project, target, found):
    project.write("a.cu", "#if __CUDA_ARCH__ >= 800\n#define MOST 256\n#else\n#define MOST 1024\n#endif\n"
                  "__global__ void __launch_bounds__(MOST) k() {}\n"
                  "int run() { k<<<1, MOST>>>(); return cudaGetLastError(); }\n")
    assert checks(project, f"--arch={target}") == found


@pytest.mark.parametrize("target, found", [("sm_75", []), ("sm_90", ["shared-overrun"])])
def test_a_kernel_is_that_of_the_device_pass(project, target, found):
    project.write("a.cu", "__global__ void k(int *p) {\n  __shared__ int s[64];\n#if __CUDA_ARCH__ >= 800\n"
                  "  s[threadIdx.x] = 1;\n#else\n  s[threadIdx.x % 64] = 1;\n#endif\n  *p = 0;\n}\n"
                  "int run(int *p) { k<<<1, 128>>>(p); return cudaGetLastError(); }\n")
    assert checks(project, f"--arch={target}") == found


def test_a_generic_wrapper_counts_once_for_each_call(project):
    project.write("a.cu", f"{HEAD}__global__ void a() {{}}\n__global__ void b() {{}}\n"
                  "template <class K> void launch(K k, int n) { k<<<1, n>>>(); CHECK(cudaGetLastError()); }\n"
                  "void run() {\n  launch(a, 32);\n  launch(b, 64);\n  launch(a, 96);\n}\n")
    assert project.json()["summary"]["launches"] == 3


def test_other_checks_and_options_parse_nothing(project):
    project.write("op.cu", f"{KERNEL}void op(int *p, int n) {{ k<<<1, n>>>(p); }}\n")
    project.write("main.cpp", "void op(int *, int);\nvoid top(int *p) { op(p, 2048); }\n")
    assert project.json("--checks=-*,cuda-launch-empty")["summary"]["files_parsed"] == 2
    project.write(".clang-tidy", "CheckOptions:\n  cuda-launch-unchecked-error.ErrorCheckScope: function\n")
    later = project.json(RISKS)
    assert later["summary"]["files_parsed"] == 0 and len(later["findings"]) >= 2


def test_an_edit_parses_only_its_file(project):
    project.write("op.cu", f"{HEAD}{KERNEL}void op(int n) {{ k<<<1, n>>>(nullptr); CHECK(cudaGetLastError()); }}\n")
    for size, found in ((256, 0), (2048, 1), (512, 0)):
        project.write("main.cpp", f"void op(int);\nvoid top() {{ op({size}); }}\n")
        result = project.json()
        assert len(result["findings"]) == found
        assert result["summary"]["files_parsed"] == (2 if size == 256 else 1)


def test_a_new_caller_outdates_a_verdict(project):
    project.write("op.cu", f"{HEAD}{KERNEL}void op(int n) {{ k<<<1, n>>>(nullptr); CHECK(cudaGetLastError()); }}\n")
    assert checks(project) == []
    project.write("main.cpp", "void op(int);\nvoid top() { op(2048); }\n")
    assert checks(project) == ["block-limit"]


def test_a_second_run_parses_nothing_though_the_projects_layers_are_gone(project):
    project.write("common.h", "#pragma once\n#include <regex>\n" + "".join(
        f"inline int value{index}(int n) {{ return n * {index}; }}\n" for index in range(2000)))
    for index in range(6):
        project.write(f"{index}.cu", f'#include "common.h"\n{KERNEL.replace("__global__", "static __global__")}'
                      f"void run{index}(int *p) {{ k<<<1, value2(16)>>>(p); }}\n")
    project.env["LAUNCHLINT_DEBUG"] = "1"
    assert 'common.h"' in project.lint().stderr
    assert project.json()["summary"]["files_parsed"] == 0


OP = (f"{HEAD}__global__ void k(int *p) {{ if (p) *p = 1; }}\n"
      "void op(int *p, int n) { k<<<1, n>>>(p); CHECK(cudaGetLastError()); }\n")
BUSY = "int busy(int n) { for (int i = 0; i < 60; i++) n = n * 3 % 1001; return n; }\nint sink;\n"
WORK = "for (int i = 0; i < 60; i++) for (int j = 0; j < 60; j++) sum += busy(i + j);\n" * 40


@pytest.mark.parametrize("name", ["top", "main"])
@pytest.mark.parametrize("size, found", [(256, []), (2048, ["block-limit"])])
def test_a_long_caller_does_not_spend_the_steps_that_its_size_needs(project, name, size, found):
    project.write("op.cu", OP)
    project.write("top.cpp", f"void op(int *, int);\n{BUSY}int {name}() {{\n  int sum = 0, n = 1;\n{WORK}"
                  f"  for (int i = 0; i < 4; i++) n += {size // 4};\n  op(nullptr, n - 1);\n  return 0;\n}}\n")
    assert checks(project, "--require-decided") == found and project.json()["undecided"] == []


@pytest.mark.parametrize("caller, found", [
    ("void top(Layer &l) { l.run(2048); }", ["block-limit"]),
    ("void top() { Plan plan; plan.threads = 2048; apply(plan); }", ["block-limit"]),
    ("void top() { Plan plan; int &n = plan.threads; n = 2048; apply(plan); }", ["block-limit"]),
    ("void top() { Plan plan; plan.threads = 2048; shrink(&plan); apply(plan); }", []),
    ("void top() { Plan plan; plan.threads = 2048; [&] { plan.threads = 64; }(); apply(plan); }", []),
    ("void top() { Layer l(2048); l.again(); }", ["block-limit"]),
    ("void top(bool big) { int n = big ? 2048 : 64; if (!big) op(nullptr, n); }", []),
    ("void top() { int host[4]; op(host, 32); }", ["host-pointer"]),
])
def test_a_librarys_callers_give_what_they_spell_out(project, caller, found):
    project.write("op.cu", OP)
    project.write("layer.h", "void op(int *, int);\nstruct Plan { int threads; };\nvoid apply(const Plan &);\n"
                  "void shrink(Plan *);\nstruct Layer { Layer(int); void run(int), again(); int width; };\n")
    project.write("layer.cpp", '#include "layer.h"\nLayer::Layer(int n) : width(n) {}\n'
                  "void Layer::run(int n) { op(nullptr, n); }\nvoid Layer::again() { op(nullptr, width); }\n"
                  "void apply(const Plan &plan) { op(nullptr, plan.threads); }\n"
                  "void shrink(Plan *plan) { plan->threads /= 8; }\n")
    project.write("top.cpp", f'#include "layer.h"\n{caller}\n')
    assert checks(project) == found and project.json()["undecided"] == []


def test_a_caller_that_gives_only_data_is_not_run(project):
    project.write("op.cu", OP)
    project.write("top.cpp", "void op(int *, int);\nvoid data(int *p, int a, int b) { op(p, a * b); }\n"
                  "void spelled(int *p) { op(p, 32); }\n")
    project.env["LAUNCHLINT_DEBUG"] = "1"
    log = project.lint().stderr
    assert ": spelled\n" in log and ": data\n" not in log


@pytest.mark.parametrize("caller", [
    'void bind() { keep("op", [](int n) { op(nullptr, n); }); }',
    "void top(Missing m, int n) { for (auto &each : m.parts()) op(nullptr, n); }",
])
def test_a_call_that_no_run_comes_to_rules_nothing_out(project, caller):
    project.write("op.cu", f"{KERNEL}void op(int *p, int n) {{ k<<<n, 32>>>(p); }}\n")
    project.write("top.cpp", "#include <functional>\nvoid op(int *, int);\n"
                  f"template <class F> void keep(const char *, F f) {{ static F kept = f; }}\n{caller}\n")
    assert checks(project, "--checks=-*,cuda-risk-maybe-empty") == ["maybe-empty"]


@pytest.mark.parametrize("condition, found", [("true", []), ('getenv("DEBUG")', ["unchecked-error"])])
def test_a_callers_check_counts_only_if_it_always_reads(project, condition, found):
    project.write("op.cu", f"{KERNEL}void op(int *p) {{ k<<<1, 32>>>(p); }}\n")
    project.write("top.cpp", f"{HEAD}void op(int *);\nstatic void look() {{ if ({condition}) "
                  "CHECK(cudaGetLastError()); }\nvoid top(int *p) { op(p); look(); }\n")
    assert checks(project) == found


def test_a_kernel_may_write_what_the_host_has_set(project):
    project.write("op.cu", f"{HEAD}{KERNEL}void op(int *pinned) {{\n  pinned[0] = 0;\n  k<<<1, 32>>>(pinned);\n"
                  "  CHECK(cudaDeviceSynchronize());\n  k<<<pinned[0], 32>>>(pinned);\n"
                  "  CHECK(cudaGetLastError());\n}\n")
    assert checks(project) == []


def test_a_timing_loop_leaves_steps_for_the_next_size(project):
    project.write("a.cu", f"{HEAD}{KERNEL}{BUSY}int main(int count, char **) {{\n  int rounds = 0;\n"
                  "  for (int n = 64; n <= 2048; n += 64)\n    for (int i = 0; i < 1000; i++) {\n"
                  "      rounds++; sink = busy(rounds > 0); k<<<1, n>>>(nullptr); CHECK(cudaGetLastError());\n"
                  "    }\n}\n")
    assert checks(project) == ["block-limit"]
