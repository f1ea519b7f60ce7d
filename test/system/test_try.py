"""`launchlint try` runs an entry point with given inputs."""
import pytest

from support import KERNEL

KERNELS = """#include <torch/extension.h>
#include <c10/cuda/CUDAException.h>
struct Params { int batch, dim, length; bool causal; void *data; };
template <typename T, int Threads> __global__ void scan(Params p) {
  __shared__ T tile[Threads];
  tile[threadIdx.x] = 1, static_cast<T *>(p.data)[0] = tile[threadIdx.x];
}
__global__ void mask(Params) {}
template <typename T> void launch(Params &p) {
  const dim3 grid(p.batch, p.dim);
  if (p.length <= 128) scan<T, 32><<<grid, 32, 64>>>(p);
  else scan<T, 128><<<grid, 128>>>(p);
  if (p.causal) mask<<<(p.length + 255) / 256, 256>>>(p);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
template void launch<float>(Params &);
template void launch<double>(Params &);
"""
BINDING = """#include <torch/extension.h>
struct Params { int batch, dim, length; bool causal; void *data; };
template <typename T> void launch(Params &p);
void forward(const at::Tensor &x, const c10::optional<at::Tensor> &bias_, bool causal) {
  TORCH_CHECK(x.dim() == 3, "x needs three axes");
  const auto sizes = x.sizes();
  if (bias_.has_value()) TORCH_CHECK(bias_.value().size(0) == sizes[1]);
  Params p{int(sizes[0]), int(sizes[1]), int(sizes[2]), causal, x.data_ptr()};
  if (x.scalar_type() == at::ScalarType::Double) launch<double>(p);
  else launch<float>(p);
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("fwd", &forward); }
"""


@pytest.fixture(name="op")
def op_fixture(project):
    project.write("scan.cu", KERNELS)
    project.write("binding.cpp", BINDING)
    return project


def shapes(answer):
    return [(each["line"], each["grid"], each["block"]) for each in answer["launches"]]


def faults(answer):
    return [(each["line"], each["check"], each["cuda_error"]) for each in answer["findings"]]


@pytest.mark.parametrize("name", ["fwd", "forward", "torch.ops.scans.fwd"])
def test_launches_come_in_order_with_their_sizes(op, name):
    answer = op.json("try", name, "x=2x64x300:float", "causal=1", "bias=none", status=0)
    assert shapes(answer) == [(12, [2, 64, 1], [128, 1, 1]), (13, [2, 1, 1], [256, 1, 1])]
    assert (answer["function"], answer["refused"], answer["depends_on"]) == ("forward", None, [])
    assert answer["launches"][0]["file"] == "scan.cu"


def test_the_type_and_the_shape_pick_the_instance(op):
    for dtype, shared in (("float", 32 * 4 + 64), ("float64", 32 * 8 + 64)):
        launch, = op.json("try", "fwd", f"x=2x64x16:{dtype}", "causal=false", status=0)["launches"]
        assert (launch["line"], launch["shared_bytes"], launch["occupancy"]) == (11, shared, 0.5)


@pytest.mark.parametrize("shape, check", [("2x65536x16", "grid-limit"), ("0x4x16", "empty")])
def test_a_fault_has_the_error_that_cuda_gives(op, shape, check):
    arguments = "try", "fwd", f"x={shape}:float", "causal=0"
    assert faults(op.json(*arguments, status=1)) == [(11, f"cuda-launch-{check}", "cudaErrorInvalidValue")]
    assert "invalid configuration argument" in op.lint(*arguments, status=1).stdout


def test_the_last_legal_shape_passes(op):
    assert "1 launch, no fault found" in op.lint("try", "fwd", "x=2x65535x16:float", "causal=0", status=0).stdout


def test_a_project_that_silences_the_check_still_gets_the_answer(op):
    op.write(".clang-tidy", "Checks: '-cuda-launch-grid-limit'\n")
    op.write("scan.cu", KERNELS.replace("64>>>(p);", "64>>>(p); // NOLINT"))
    op.lint("try", "fwd", "x=2x65536x16", "causal=0", status=1)


@pytest.mark.parametrize("inputs, line", [(["x=2x64"], 5), (["x=2x64x16", "bias=63"], 7)])
def test_a_guard_that_refuses_is_shown_as_that(op, inputs, line):
    answer = op.json("try", "fwd", *inputs, status=0)
    assert (answer["refused"]["file"], answer["refused"]["line"], answer["launches"]) == ("binding.cpp", line, [])
    assert "a guard refuses this input" in op.lint("try", "fwd", *inputs).stdout


def test_a_free_input_is_named_only_if_it_matters(op):
    answer = op.json("try", "fwd", "x=2x64x16:float", status=0)
    assert answer["depends_on"] == ["causal"]
    assert [each["when"] for each in answer["launches"]] == [[], ["causal"]]


def test_a_count_that_is_cut_to_32_bits_is_a_fault(op):
    answer = op.json("try", "fwd", f"x=1x1x{2**32 + 5}:float", "causal=0", status=1)
    assert [each["message"] for each in answer["findings"]] == [
        f"the count {2**32 + 5} is cut to 32 bits, and becomes 5"]


@pytest.mark.parametrize("words, message", [
    (["bwd"], "there is no function 'bwd'; there are fwd"), (["fwd", "y=1"], "no input 'y'; it has x, bias_, causal"),
    (["fwd", "x=2xx3"], "'x' takes extents such as"), (["fwd", "x=2:quad"], "one of the types"),
    (["fwd", "causal=2"], "'causal' takes"), (["fwd", "x=1", "x=2"], "a second time"), ([], "needs a function")])
def test_bad_words_get_the_ones_that_there_are(op, words, message):
    assert message in op.lint("try", *words, status=2).stderr


def test_an_edit_changes_a_cached_answer(op):
    arguments = "try", "fwd", "x=2x64x300:float", "causal=0"
    assert op.json(*arguments)["launches"][0]["block"][0] == 128
    op.write("scan.cu", KERNELS.replace("<= 128", "<= 512"))
    assert op.json(*arguments)["launches"][0]["block"][0] == 32


PROGRAM = """#include <cstdlib>
#include <cstring>
__global__ void fill(float *data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) data[i] = 0;
}
int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 256;
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  for (int pass = 0; pass < 3; ++pass) fill<<<(n + 255) / 256, 256>>>(data, n);
}
"""


def test_a_program_is_tried_with_its_arguments_and_its_kernel_is_judged(project):
    project.write("a.cu", PROGRAM)
    assert shapes(project.json("try", "main", "argc=1", status=0)) == [(11, [1, 1, 1], [256, 1, 1])] * 3
    answer = project.json("try", "main", "argc=2", "argv[1]=1000", status=1)
    assert faults(answer) == [(11, "cuda-launch-buffer-overrun", "cudaErrorIllegalAddress")]


def test_fields_and_enumerators_are_inputs(project):
    project.write("a.cu", KERNEL + "enum class Mode { Rows, Tiles };\nstruct Job { int rows; Mode mode; };\n"
                  "void run(int *p, const Job &job) { k<<<job.rows, job.mode == Mode::Rows ? 32 : 64>>>(p); }\n")
    assert shapes(project.json("try", "run", "job.rows=7", "job.mode=Tiles")) == [(4, [7, 1, 1], [64, 1, 1])]


def test_what_was_not_followed_is_said(project):
    project.write("a.cu", KERNEL + "int lookUp(int);\nvoid run(int *p, int n) { k<<<1, lookUp(n)>>>(p); }\n")
    assert any("lookUp" in each["reason"] for each in project.json("try", "run", "n=1")["undecided"])


def test_a_name_that_several_files_define_needs_its_file(project):
    for name in "ab":
        project.write(f"{name}/main.cu", PROGRAM)
    assert "a/main.cu, b/main.cu" in project.lint("try", "main", status=2).stderr
    assert project.json("try", "main", "argc=1", "b/main.cu")["launches"][0]["file"] == "b/main.cu"


def test_a_value_that_a_dispatch_lacks_is_a_fault_with_no_launch(project):
    project.write("a.cu", KERNEL + "void run(int *p, int width) {\n  if (width == 64) k<<<1, 2048>>>(p);\n"
                  "  else if (width == 128) k<<<1, 128>>>(p);\n}\n")
    answer = project.json("try", "run", "width=96", status=1)
    assert (answer["launches"], faults(answer)) == ([], [(3, "cuda-launch-dispatch-gap", None)])


def test_a_volatile_variable_has_the_value_that_it_was_given(project):
    project.write("a.cu", KERNEL + "void run(int *p) { volatile int n = 96; k<<<1, n>>>(p); }\n")
    assert shapes(project.json("try", "run")) == [(2, [1, 1, 1], [96, 1, 1])]


def test_a_long_loop_is_said_to_be_listed_in_part(project):
    project.write("a.cu", KERNEL + "void run(int *p, int n) { for (int i = 1; i < n; ++i) k<<<i, 32>>>(p); }\n")
    for rounds, is_whole in ((20, True), (9000, False)):
        reasons = [each["reason"] for each in project.json("try", "run", f"n={rounds}")["undecided"]]
        assert ("only some rounds of a loop are listed" not in reasons) == is_whole
