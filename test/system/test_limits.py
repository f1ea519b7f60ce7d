"""Each entry point's contract, and findings that are folded on a terminal."""
import os
import pty
import subprocess

from support import KERNEL, LAUNCHLINT

OPS = KERNEL + """
static void rows(int *p, int count) { k<<<dim3(1, count), 32>>>(p); }
void query(int *p, int b) {
  rows(p, b);
  k<<<dim3(2, b), 32>>>(p);
}
void tiles(int *p, int height) { k<<<dim3(1, (height + 31) / 32), 32>>>(p); }
void narrow(int *p, int width) {
  if (width > 0) k<<<1, width>>>(p);
}
void flat(int *p, int n) { k<<<n / 256, 256>>>(p); }
void safe(int *p, int n) {
  if (n > 0 && n <= 65535) k<<<dim3(1, n), 32>>>(p);
}
"""


def test_one_row_for_each_input_with_the_smallest_limit_first(project):
    project.write("ops.cu", OPS)
    assert project.lint("limits", status=0).stdout.splitlines() == [
        "narrow: width at most 1024 (the block at ops.cu:10:18)",
        "query: b at most 65535 and at least 1 (grid.y at ops.cu:3:39 and 1 more)",
        "tiles: height at most 2097120 and at least 1 (grid.y at ops.cu:8:34)",
        "flat: n at least 256 (grid.x at ops.cu:12:28)"]


def test_limits_as_json(project):
    project.write("ops.cu", OPS)
    rows = {row["function"]: row for row in project.json("limits")["limits"]}
    assert [rows["query"][key] for key in ("input", "least", "most", "launches")] == ["b", 1, 65535, 2]
    assert [place["line"] for place in rows["query"]["places"]] == [3, 6]
    assert rows["flat"]["most"] is None


BOUND = """#include <torch/extension.h>
struct Params { int batch, dim; float *data; };
template <class T> void launch(Params &p, bool wide);
void forward(const at::Tensor &x, bool wide) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous() && x.size(0) > 0);
  Params p{int(x.size(0)), int(x.size(1)), x.data_ptr<float>()};
  launch<float>(p, wide);
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("fwd", &forward, "Runs it"); }
"""
LAUNCHES = """struct Params { int batch, dim; float *data; };
__global__ void each(Params p) { p.data[int(blockIdx.x) * p.dim + int(blockIdx.y)] = 0; }
__global__ void rows(Params) {}
template <class T> void launch(Params &p, bool wide) {
  if (wide) each<<<dim3(p.batch, p.dim), 1>>>(p);
  else rows<<<p.batch, p.dim>>>(p);
}
"""


def test_a_bound_operator_speaks_of_its_own_arguments_and_branches(project):
    project.write("bind.cpp", BOUND)
    project.write("launch.cuh", LAUNCHES)
    project.write("float.cu", '#include "launch.cuh"\ntemplate void launch<float>(Params &, bool);\n')
    project.write("ops.cu", OPS)
    rows = project.json("limits", "--function", "fwd")["limits"]
    assert {(row["function"], row["bound_as"]) for row in rows} == {("forward", "fwd")}
    assert [(row["input"], row["most"], row["when"], row["size"]) for row in rows] == [
        ("x.size(1)", 1024, ["!wide"], "the block"), ("x.size(1)", 65535, ["wide"], "grid.y"),
        ("x.numel()", 2**31 - 1, ["wide"], "a 32-bit index")]
    assert "there are fwd" in project.lint("limits", "--function", "bwd", status=2).stderr


def test_a_kernels_contract_is_a_limit(project):
    project.write("a.cu", "__global__ void tiles(float *v) { v[blockIdx.x * 256 + threadIdx.x] = 0; }\n"
                  "void run(float *v, int n) { if (n > 255) tiles<<<n / 256, 256>>>(v); }\n")
    assert [row["requires"] for row in project.json("limits")["limits"]] == ["n % 256 == 0"]


def test_a_path_named_limits_is_still_a_path(project):
    project.write("limits/a.cu", KERNEL + "void run(int *p) { k<<<1, 2048>>>(p); }\n")
    project.write("ops.cu", OPS)
    assert {file for file, _, _ in project.found("limits")} == {"a.cu"}
    assert "query: b at most 65535" in project.lint("--limits", status=0).stdout


def test_a_default_run_ends_with_the_number_of_low_limits(project):
    project.write("ops.cu", OPS)
    for _ in ("parsed", "cached"):
        assert "2 inputs have a limit under a million" in project.lint().stderr.splitlines()[-1]


def on_a_terminal(project, *arguments):
    reader, writer = pty.openpty()
    subprocess.run([LAUNCHLINT, "--color=never", *arguments], cwd=project.root, env=project.env, stdout=writer,
                   stderr=subprocess.DEVNULL, check=False)
    os.close(writer)
    with os.fdopen(reader, "rb", buffering=0) as screen:
        return screen.read(1 << 16).decode()


def test_one_cause_is_folded_only_on_a_terminal(project):
    launches = "".join(f"  k<<<{grid}, Threads>>>(p);\n" for grid in (1, 2, 3))
    launches += "  k<<<1, 4096>>>(p);\n"
    project.write("a.cu", f"{KERNEL}const int Threads = 2048;\nvoid run(int *p) {{\n{launches}}}\n")
    only = "--checks=-*,cuda-launch-block-limit"
    shown = on_a_terminal(project, only)
    assert shown.count("error:") == 2
    assert "a.cu:5:3: note: the same here" in shown and "a.cu:6:3: note: the same here" in shown
    assert len(project.found(only)) == len(project.json(only)["findings"]) == 4
