"""The third question: what is said of a kernel against its launch, and what silences its checks."""
import pytest

from support import CHECK

FILL = ("__global__ void fill(float *v, int n) {\n"
        "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) v[i] = 0;\n}\n")
TAIL = ("__global__ void all(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }\n"
        "void run(int n) {\n  float *v;\n  cudaMalloc(&v, n * sizeof(float));\n"
        "  all<<<(n + 255) / 256, 256>>>(v);%s\n}\n")
KERNEL_CHECKS = "-*,cuda-launch-buffer-overrun,cuda-risk-unguarded-tail"


@pytest.fixture
def four(project):
    project.write("a.cu", f"{CHECK}{FILL}__global__ void unseen(float *);\nvoid run(float *given, int n) {{\n"
                  "  float *own;\n  cudaMalloc(&own, 1000 * sizeof(float));\n"
                  "  fill<<<4, 256>>>(own, 1000);\n  fill<<<4, 256>>>(own, 1001);\n"
                  "  fill<<<4, 256>>>(given, 1000);\n  unseen<<<4, 256>>>(own);\n  CHECK(cudaGetLastError());\n}\n")
    return project


def test_the_summary_counts_each_verdict(four):
    assert four.json()["summary"]["kernels"] == {"proved": 1, "fault": 1, "in_part": 1, "not_read": 1}
    assert "1 proved, 1 at fault, 1 judged in part, 1 not read" in four.lint().stderr


def test_the_report_names_what_is_open(four):
    launches = four.json("report")["launches"]
    assert [(each["verdicts"]["kernel"], [why["reason"] for why in each["kernel_open"]]) for each in launches] == [
        ("proved", []), ("fault", []), ("in_part", ["the size of 'v' is not known"]),
        ("not_read", ["the kernel's body is in no file that was read"])]
    assert "kernel open: the size of 'v' is not known (a.cu:5)" in four.lint("report").stdout


def test_require_decided_keeps_its_two_questions(four):
    four.lint("--require-decided", "--fail-on=never", status=0)


def test_nothing_is_claimed_with_the_checks_off(four):
    assert set(four.json("--checks=-*,cuda-launch-block-limit")["summary"]["kernels"].values()) == {0}


def test_a_comment_for_the_replaced_check_counts(project):
    project.write("a.cu", TAIL % "")
    assert project.found(f"--checks={KERNEL_CHECKS}") == [("a.cu", 5, "buffer-overrun")]
    project.write("a.cu", TAIL % " // NOLINT(cuda-risk-unguarded-tail)")
    assert project.found(f"--checks={KERNEL_CHECKS}", "--unused-nolint") == []
    project.write(".clang-tidy", f"Checks: '{KERNEL_CHECKS}'\n")
    assert "warning:" not in project.tidy("a.cu").stdout


def test_a_baseline_entry_for_the_replaced_check_counts(repository):
    repository.write("a.cu", TAIL % "")
    repository.lint("--checks=-*,cuda-risk-unguarded-tail", "--write-baseline=old.json", status=0)
    result = repository.lint(f"--checks={KERNEL_CHECKS}", "--baseline=old.json", status=0)
    assert "1 in the baseline" in result.stderr and "stale" not in result.stderr


def test_a_baseline_entry_for_the_warp_multiple_counts_for_a_partial_warp(repository):
    repository.write("a.cu", "__global__ void k(int *p) { p[threadIdx.x] = __shfl_xor_sync(~0u, p[0], 16); }\n"
                     "void run(int *p) { k<<<1, 48>>>(p); }\n")
    both = "--checks=-*,cuda-launch-warp-multiple,cuda-launch-partial-warp"
    assert repository.found(both) == [("a.cu", 2, "partial-warp")]
    repository.lint("--checks=-*,cuda-launch-warp-multiple", "--write-baseline=old.json", status=0)
    assert "1 in the baseline" in repository.lint(both, "--baseline=old.json", status=0).stderr


@pytest.mark.parametrize("between, reason", [
    ("__syncthreads(); p[0] = s[p[1]];", "an access to 's' is not shown to be free of races"),
    ("missing::Team<>::meet(]; p[0] = s[0];", "no block was run, as code that was not read may hold a barrier")])
def test_what_the_run_of_a_block_leaves_open_is_said(project, between, reason):
    project.write("a.cu", f"__global__ void k(int *p) {{\n  __shared__ int s[64];\n"
                  f"  s[threadIdx.x] = 0;\n  {between}\n}}\n"
                  "void run() { int *p; cudaMalloc(&p, 64); k<<<1, 64>>>(p); }\n")
    launch, = project.json("report", "--checks=-cuda-launch-unchecked-error")["launches"]
    assert launch["findings"] == [] and reason in [why["reason"] for why in launch["kernel_open"]]


def test_a_body_that_one_target_leaves_empty_is_no_proof(project):
    project.write("a.cu", "__global__ void k(int *p) {\n#if __CUDA_ARCH__ >= 900\n  p[threadIdx.x] = 0;\n#endif\n}\n"
                  "void run(int *p) { k<<<1, 64>>>(p); }\n")
    for targets in ([], ["--arch=sm_80"]):
        assert project.json(*targets)["summary"]["kernels"]["in_part"] == 1
