"""Checks and opt-ins that are made in another file, and `init`, which writes them down for the plugin."""
import pytest

from support import CHECK, KERNEL, findings, source

UNCHECKED = [("op.cu", 5, "unchecked-error")]
RUNTIME = "#include <cuda_runtime.h>\n" + CHECK


@pytest.fixture
def central(project):
    """An operator whose launch is checked two calls up, in plain C++."""
    project.write("op.cu", source(256, checked=False, name="op"))
    project.write("graph.cpp", "void op(int *);\nvoid graph(int *p) { op(p); }\n")
    project.write("main.cpp", RUNTIME + "void graph(int *);\nint main() { graph(0); CHECK(cudaGetLastError()); }\n")
    return project


def test_callers_in_other_files_check(central):
    assert central.found() == central.found("op.cu") == []


def test_one_forgetful_caller_is_named(central):
    central.write("other.cpp", "void op(int *);\nvoid forget() { op(0); }\n")
    assert central.found() == central.found("op.cu") == UNCHECKED
    assert "other.cpp:2:6: note: 'forget' leads to the launch" in central.lint().stdout


@pytest.mark.parametrize("body, expected", [("CHECK(cudaGetLastError());", []),
                                            ("CHECK(cudaDeviceSynchronize());", UNCHECKED)])
def test_a_functions_body_decides_not_its_name(project, body, expected):
    project.write("op.cu", f"{CHECK}{KERNEL}void checkLaunch(); void op(int *p) {{\nk<<<1, 32>>>(p); checkLaunch(); }}")
    project.write("util.cpp", f"{RUNTIME}void checkLaunch() {{ {body} }}\n")
    assert project.found() == project.found("op.cu") == expected


def test_opt_in_in_another_file(project):
    project.write("op.cu", CHECK + "__global__ void big() {}\nvoid op() {\n"
                  "  big<<<1, 32, 65536>>>(); CHECK(cudaGetLastError());\n}\n")
    assert project.found() == [("op.cu", 5, "shared-memory")]
    project.write("setup.cu", "__global__ void big();\n"
                  "void setup() { cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }\n")
    assert project.found() == project.found("op.cu") == []


@pytest.mark.parametrize("option", ["CheckedFunctions: op", "CheckedPaths: op.cu"])
def test_the_plugin_is_told_by_options(central, option):
    assert findings(central.tidy("--checks=-*,cuda-launch-*", "op.cu")) == UNCHECKED
    central.write(".clang-tidy", f"Checks: cuda-launch-*\nCheckOptions:\n  {option}\n")
    assert findings(central.tidy("op.cu", status=0)) == []


def test_init_makes_the_plugin_agree_with_the_command(central):
    central.write("util.cpp", RUNTIME + "void verify() { CHECK(cudaGetLastError()); }\n")
    central.write("helped.cu", f"void verify();\nstatic {KERNEL}void helped(int *p) {{ k<<<1, 32>>>(p); verify(); }}\n")
    central.write("bad.cu", source(name="bad") + "void lone(int *p) { k<<<1, 32>>>(p); }\n")
    files = ["op.cu", "helped.cu", "bad.cu"]
    central.database({file: f"nvcc -arch=sm_86 {file}" for file in files})
    expected = central.found()
    assert expected == [("bad.cu", 5, "block-limit"), ("bad.cu", 8, "unchecked-error")]
    central.lint("init", "--config-only", status=0)
    written = central.read(".clang-tidy")
    assert "sm_86" in written and "CHECK" in written
    assert findings(central.tidy(*files, status=0)) == central.found() == expected
    central.lint("init", "--config-only", status=0)
    assert central.read(".clang-tidy") == written


@pytest.mark.parametrize("old", [
    "# ours\nChecks: '-*,bugprone-*'\nCheckOptions:\n  ErrorCheckMacro: MINE\nWarningsAsErrors: ''\n",
    "---\n# ours\nChecks: >\n  -*,\n  bugprone-*\nCheckOptions:\n  - key: ErrorCheckMacro\n    value: MINE\n...\n",
    "# ours\r\nChecks:\r\n  - '-*'\r\n  - bugprone-*\r\nCheckOptions:\r\n  ErrorCheckMacro: MINE",
])
def test_init_keeps_what_the_file_says(central, old):
    central.write("bad.cu", source(name="bad"))
    central.write(".clang-tidy", old)
    central.lint("init", "--config-only", status=0)
    new = central.read(".clang-tidy")
    assert "# ours" in new and "MINE" in new and new.count("ErrorCheckMacro") == 1
    assert "bugprone-use-after-move" in central.tidy("--list-checks").stdout
    assert findings(central.tidy("op.cu", "bad.cu")) == [("bad.cu", 5, "block-limit")]


@pytest.mark.parametrize("guard, found", [("const c10::cuda::CUDAGuard guard(t.device());", []),
                                          ("", [("op.cu", 4, "wrong-device")])])
def test_a_device_guard_in_a_caller_in_another_file(project, guard, found):
    torch = "#include <torch/extension.h>\n"
    project.write("op.cu", f"{torch}{KERNEL}void launch(torch::Tensor t) {{\n  k<<<1, 32>>>(t.data_ptr<int>());\n}}\n")
    project.write("bind.cpp", f"{torch}#include <c10/cuda/CUDAGuard.h>\nvoid launch(torch::Tensor t);\n"
                  f"void forward(torch::Tensor t) {{ {guard} launch(t); }}\n")
    assert project.found("--checks=-*,cuda-risk-wrong-device") == found


@pytest.mark.parametrize("caller, found", [
    ("void forward(torch::Tensor t) { at::DeviceGuard guard(t.device()); dispatch(t); }", []),
    ("void forward(torch::Tensor t) { dispatch(t); }", [("op.cu", 4, "wrong-device")]),
    ("struct Op { static void backward(torch::autograd::AutogradContext *, torch::Tensor t) { dispatch(t); } };\n"
     "void forward(torch::Tensor t) { at::DeviceGuard guard(t.device()); dispatch(t); }\n"
     "auto *derivative = &Op::backward;", [])])
def test_a_device_guard_before_a_call_through_a_table(project, caller, found):
    torch = "#include <torch/extension.h>\n"
    project.write("op.cu", f"{torch}{KERNEL}void launch(torch::Tensor t) {{\n  k<<<1, 32>>>(t.data_ptr<int>());\n}}\n")
    project.write("table.cpp", f"{torch}void launch(torch::Tensor);\nvoid (*table[])(torch::Tensor) = {{launch}};\n")
    project.write("bind.cpp", f"{torch}extern void (*table[])(torch::Tensor);\n"
                  f"void dispatch(torch::Tensor t) {{ table[t.is_cuda()](t); }}\n{caller}\n")
    assert project.found("--checks=-*,cuda-risk-wrong-device") == found


def test_an_instance_that_never_returns_is_no_check(project):
    project.write("step.cu", "#include <cstdlib>\n#include <type_traits>\nvoid note();\n"
                  "template <class T> void step(T *) { if (std::is_same<T, float>::value) exit(1); note(); }\n"
                  "template void step(float *);\ntemplate void step(int *);\n")
    project.write("a.cu", f"{KERNEL}template <class T> void step(T *);\nvoid run(int *p) {{\n"
                  "  k<<<1, 32>>>(p);\n  step(p);\n}\n")
    assert project.found() == [("a.cu", 4, "unchecked-error")]


@pytest.mark.parametrize("inside, after, found", [
    ("", "", [("a.cu", 8, "unchecked-error")]), ("CHECK(cudaGetLastError());", "", []),
    ("", "CHECK(cudaGetLastError());", []), ("check();", "", []), ("", "check();", [])])
def test_a_launch_that_only_late_rounds_of_a_loop_make(project, inside, after, found):
    project.write("check.cpp", f"#include <cuda_runtime.h>\n{CHECK}void check() {{ CHECK(cudaGetLastError()); }}\n")
    project.write("a.cu", f"{CHECK}{KERNEL}void check();\nvoid run(int *p, int rounds) {{\n"
                  f"  for (int i = 0; i < rounds; ++i)\n    if (i >= 5) {{\n      k<<<1, 32>>>(p);\n"
                  f"      {inside}\n    }}\n  {after}\n}}\n")
    assert project.found() == found
