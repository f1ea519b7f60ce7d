"""What is taken for a PyTorch operator's input, and what for its own doing."""
import pytest

HEAD = """#include <torch/extension.h>
__global__ void masked(int n, const bool *mask, float *data) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n && (mask == nullptr || mask[i])) data[i] = 0;
}
static void launch(const at::Tensor &x, const bool *mask) {
  if (x.numel() > 0) masked<<<(x.numel() + 255) / 256, 256>>>(x.numel(), mask, x.data_ptr<float>());
}
"""


def checks(project, text, *names):
    project.write("a.cu", text)
    return {check for _, _, check in project.found("--checks=-*," + ",".join(names))}


@pytest.mark.parametrize("guard, found", [("", {"strided-tensor"}), ("TORCH_CHECK(mask->is_contiguous());", set())])
def test_an_optional_tensor_is_tested_only_if_it_is_there(project, guard, found):
    assert checks(project, HEAD + "void op(at::Tensor x, std::optional<at::Tensor> mask) {\n"
                  f"  TORCH_CHECK(x.is_contiguous());\n  if (mask) {{ {guard} }}\n"
                  "  launch(x, mask ? mask->data_ptr<bool>() : nullptr);\n}\n", "cuda-risk-strided-tensor") == found


@pytest.mark.parametrize("mask, found", [
    ("given", {"strided-tensor", "assumed-shape"}), ("state.mask", set()), ("made", set())])
def test_only_a_callers_tensor_may_have_any_shape(project, mask, found):
    assert checks(project, HEAD + "struct State { at::Tensor mask; };\n"
                  "void op(at::Tensor x, at::Tensor given, State &state, bool fresh) {\n"
                  "  TORCH_CHECK(x.is_contiguous());\n  at::Tensor made;\n"
                  "  if (fresh) made = at::ones_like(x, at::kBool);\n"
                  f"  launch(x, {mask}.data_ptr<bool>());\n}}\n",
                  "cuda-risk-strided-tensor", "cuda-risk-assumed-shape") == found


@pytest.mark.parametrize("grid, found", [("x.size(0)", {"maybe-empty"}), ("state.processors", set())])
def test_an_objects_state_is_not_taken_to_be_zero(project, grid, found):
    assert checks(project, HEAD + "struct State { int processors; };\nvoid op(at::Tensor x, State &state) {\n"
                  f"  masked<<<{grid}, 256>>>(x.numel(), nullptr, x.data_ptr<float>());\n}}\n",
                  "cuda-risk-maybe-empty") == found


def test_a_caller_in_another_file_speaks_with_all_its_guards(project):
    project.write("op.cpp", "#include <torch/extension.h>\nvoid fill(at::Tensor x, at::Tensor out);\n"
                  "void op(at::Tensor x) { fill(x.contiguous(), at::empty({x.numel()}, x.options())); }\n")
    assert checks(project, HEAD + "void fill(at::Tensor x, at::Tensor out) { launch(out, x.data_ptr<bool>()); }\n",
                  "cuda-risk-strided-tensor", "cuda-risk-assumed-shape") == set()


CHANNELS_LAST = """#include <torch/extension.h>
__global__ void store(float *out, int64_t step) { *reinterpret_cast<float4 *>(out + threadIdx.x * step) = {}; }
void op(at::Tensor x, at::Tensor out) {
  TORCH_CHECK(x.dim() == 3 && x.stride(1) == 1 && x.stride(2) > 1 && x.numel() > 0);
  store<<<dim3(1, x.size(1)), 32>>>(out.data_ptr<float>(), out.stride(-1));
}
"""


def test_a_layout_that_a_guard_asks_for_is_possible(project):
    assert checks(project, CHANNELS_LAST, "cuda-risk-unbounded") == {"unbounded"}


def test_no_error_rests_on_a_layout_that_is_only_supposed(project):
    assert checks(project, CHANNELS_LAST, "cuda-launch-misaligned") == set()


SCANS = """#include <cub/cub.cuh>
struct Carry { int sum; __device__ int operator()(int block) { return (sum += block) - block; } };
__global__ void scan(int *data) {
  using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  Carry carry{0};
  for (int round = 0; round < 4; ++round) {
    int own = data[threadIdx.x];
    Scan(storage).InclusiveSum(own, own CARRY);
    data[threadIdx.x] = own;
  }
}
void run(int *data) { scan<<<1, 128>>>(data); }
"""


@pytest.mark.parametrize("carry, found", [("", {"shared-race"}), (", carry", set())])
def test_a_scan_with_a_callback_may_use_its_storage_again(project, carry, found):
    assert checks(project, SCANS.replace(" CARRY", carry), "cuda-launch-shared-race") == found


@pytest.mark.parametrize("tensor, found", [("x", {"index-overflow"}), ("state.image", set())])
def test_a_setting_says_nothing_of_a_tensor_that_an_object_keeps(project, tensor, found):
    assert checks(project, "#include <torch/extension.h>\n"
                  "__global__ void clear(float *data, int width) { data[blockIdx.x * width] = 0; }\n"
                  "struct State { at::Tensor image; };\n"
                  "void op(at::Tensor x, State &state, int height) {\n  TORCH_CHECK(x.size(-1) <= 65536);\n"
                  f"  clear<<<height, 1>>>({tensor}.data_ptr<float>(), x.size(-1));\n}}\n",
                  "cuda-risk-index-overflow") == found
