"""Risks cite the smallest input that can exist, in the words of the source."""
import json

import pytest

from support import KERNEL

TORCH = "#include <torch/extension.h>\n__global__ void k(float *) {}\n"


def messages(project, check):
    return [each["message"] for each in project.json(f"--checks=-*,cuda-risk-{check}")["findings"]]


def test_a_count_is_empty_only_with_an_extent(project):
    project.write("a.cu", TORCH + "void run(torch::Tensor x) {\n  TORCH_CHECK(x.dim() == 2 && x.size(0) > 0 && "
                  "x.size(1) == 3);\n  k<<<x.numel() / 3, 32>>>(x.data_ptr<float>());\n}\n")
    assert messages(project, "maybe-empty") == []


def test_a_gpu_has_multiprocessors(project):
    project.write("a.cu", KERNEL + "void run(int *p) {\n  cudaDeviceProp gpu;\n  cudaGetDeviceProperties(&gpu, 0);\n"
                  "  k<<<gpu.multiProcessorCount * 4, 32>>>(p);\n}\n")
    assert messages(project, "maybe-empty") == []


@pytest.mark.parametrize("last, count", [(8, 0), (2048, 1)])
def test_an_enum_has_only_its_enumerators(project, last, count):
    project.write("a.cu", f"{KERNEL}enum class Width {{ Narrow = 1, Wide = {last} }};\n"
                  "void run(int *p, Width width) { k<<<1, int(width)>>>(p); }\n")
    assert len(messages(project, "unbounded")) == count


LARGE = TORCH + """void huge(torch::Tensor x) {
  k<<<dim3(1, x.numel() / (1 << 20) + 1), 32>>>(x.data_ptr<float>());
}
void large(torch::Tensor x) {
  k<<<dim3(1, x.numel() / 1024 + 1), 32>>>(x.data_ptr<float>());
}
void small(torch::Tensor x) {
  k<<<1, x.numel()>>>(x.data_ptr<float>());
}
"""


@pytest.mark.parametrize("option, functions", [
    ("", ["small", "large"]), ("DeviceMemory: 1TiB", ["small", "large", "huge"]), ("DeviceMemory: 100MB", ["small"]),
    ("InputRanges: 'x.numel() = 1..1024'", []), ("InputRanges: 'x.numel() = ..1025'", ["small"]),
    ("InputRanges: 'small: x.numel() = 64'", ["large"])])
def test_risks_that_fit_come_smallest_first(project, option, functions):
    project.write("a.cu", LARGE)
    project.write(".clang-tidy", f"Checks: '-*,cuda-risk-unbounded'\nCheckOptions: {{{option}}}\n")
    found = project.json()["findings"]
    assert [each["function"] for each in found] == functions
    assert "small" not in functions or found[0]["input_bytes"] == 1025 * 4


@pytest.mark.parametrize("option", ["DeviceMemory: plenty", "DeviceMemory: 0", "InputRanges: 'n = 5..1'",
                                    "InputRanges: 'n < 5'"])
def test_a_bad_option_is_named(project, option):
    project.write("a.cu", LARGE)
    project.write(".clang-tidy", f"CheckOptions: {{{option}}}\n")
    assert option.split(":")[0] + ": '" in project.lint(status=2).stderr


def test_a_variant_for_small_inputs_may_have_a_small_block(project):
    project.write("a.cu", KERNEL + """void picks(int *p, int rows, int length) {
  if (length <= 128) k<<<rows, 32>>>(p);
  else k<<<rows, 256>>>(p);
}
void always(int *p, int rows) { k<<<rows, 32>>>(p); }
""")
    assert project.found("--checks=-*,cuda-risk-low-occupancy") == [("a.cu", 6, "low-occupancy")]


def test_one_cause_has_one_group_in_json_and_sarif(project):
    project.write("a.cu", KERNEL + "void run(int *p, int n, int m) {\n  k<<<dim3(1, n), 32>>>(p);\n"
                  "  k<<<dim3(1, m), 32>>>(p + 1);\n}\nvoid other(int *p, int n, bool wide) {\n"
                  "  if (wide) k<<<dim3(1, n), 64>>>(p);\n  else k<<<dim3(1, n), 32>>>(p);\n}\n")
    only = "--checks=-*,cuda-risk-unbounded"
    groups = {each["line"]: each["group"] for each in project.json(only)["findings"]}
    assert groups[7] == groups[8] and len(set(groups.values())) == 3
    results = json.loads(project.lint(only, "--format=sarif").stdout)["runs"][0]["results"]
    assert sorted(each["properties"]["group"] for each in results) == sorted(groups.values())
    assert project.lint(only).stdout.count("nothing keeps") == 3


def test_the_methods_of_a_class_share_its_member_as_a_cause(project):
    project.write("a.cu", KERNEL + """struct Rig { int cameras; void project(int *p, int n), lift(int *p, int n); };
void Rig::project(int *p, int n) { k<<<dim3(1, cameras), 32>>>(p); k<<<dim3(1, n), 32>>>(p); }
void Rig::lift(int *p, int n) { k<<<dim3(1, cameras), 32>>>(p); k<<<dim3(1, n), 32>>>(p); }
""")
    found = project.json("--checks=-*,cuda-risk-unbounded")["findings"]
    assert len(found) == 4
    assert len({each["group"] for each in found if "'cameras'" in each["message"]}) == 1
    assert len({each["group"] for each in found if "'n'" in each["message"]}) == 2


@pytest.mark.parametrize("index, count", [("at", 1), ("at < 1000u ? at : 1000u", 0), ("at < 1000u ? 1000u : at", 1)])
def test_a_number_that_is_thrown_away_overflows_no_index(project, index, count):
    project.write("a.cu", "__global__ void k(float *p, unsigned width) {\n"
                  f"  const unsigned at = blockIdx.x * width + threadIdx.x;\n  p[{index}] = 0;\n}}\n"
                  "void run(float *p, unsigned rows, unsigned width) { k<<<rows, 32>>>(p, width); }\n")
    assert len(messages(project, "index-overflow")) == count


@pytest.mark.parametrize("width, count", [("blockDim.x", 1), ("32", 0)])
def test_a_kernel_that_counts_on_its_block_is_not_told_to_take_another(project, width, count):
    project.write("a.cu", f"__global__ void k(float *p) {{ p[blockIdx.x * {width} + threadIdx.x] = 0; }}\n"
                  "void run(float *p, int n) { k<<<n, 32>>>(p); }\n")
    assert len(messages(project, "low-occupancy")) == count


@pytest.mark.parametrize("before, callee, words", [
    ("", "[](int *q, int i) { q[i] = 0; }", "a lambda"),
    ("struct Clear { __device__ void operator()(int *q, int i) { q[i] = 0; } };", "Clear()", "a function object")])
def test_a_call_operator_is_told_in_words(project, before, callee, words):
    project.write("a.cu", f"{before}\n__global__ void k() {{\n  __shared__ int tile[32];\n  auto clear = {callee};\n"
                  "  clear(tile, threadIdx.x);\n}\nvoid run() { k<<<1, 64>>>(); }\n")
    assert f"note: {words} is called here" in project.lint().stdout
