"""A budget that runs out gives no false finding and no silent pass."""
import pytest

from support import KERNEL

SHAPES = {
    "switch": ("switch (mode) {\n", "case @: k<<<1 + @, 32>>>(p); break;\n", "}\n"),
    "else-if": ("", "if (mode == @) k<<<1 + @, 32>>>(p); else\n", "return 0;\n"),
    "allocations": ("", "if (cudaMalloc(&p, 128 + @) != cudaSuccess) return 1;\nk<<<1, 32>>>(p);\n", ""),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_one_check_covers_a_thousand_launches(project, shape):
    start, each, end = SHAPES[shape]
    launches = "".join(each.replace("@", str(index)) for index in range(1000))
    project.write("a.cu", f"{KERNEL}int run(int *p, int mode) {{\n"
                  f"{start}{launches}{end}return cudaGetLastError(); }}\n")
    result = project.json()
    assert (result["findings"], result["undecided"], result["summary"]["launches"]) == ([], [], 1000)


@pytest.mark.parametrize("last", ["s[threadIdx.x] = 0;", "put(s);", "absent::call(p); s[threadIdx.x] = 0;"])
@pytest.mark.parametrize("work", ["p[threadIdx.x] += p[@];\n", "s[@ % 64] = busy(p);\n"])
def test_an_overrun_at_the_end_of_a_long_kernel_is_found(project, work, last):
    lines = "".join(work.replace("@", str(index)) for index in range(600))
    project.write("a.cu", "__device__ void put(int *into) { into[threadIdx.x] = 0; }\n"
                  "__device__ int busy(int *p) { int n = 0; for (int i = 0; i < 9; ++i) n += p[i]; return n; }\n"
                  f"__global__ void k(int *p) {{\n__shared__ int s[64];\n{lines}__syncthreads();\n{last}\n}}\n"
                  "int run(int *p) { k<<<1, 128>>>(p); return cudaGetLastError(); }\n")
    assert [check for _, _, check in project.found()] == ["shared-overrun"]


def test_many_large_instances_leave_no_size_undecided(project):
    body = "".join(f"p[threadIdx.x + {i}] += p[{i}];\n" for i in range(300))
    launches = "".join(f"  k<{i}, 64><<<1, 64>>>(p);\n" for i in range(300))
    project.write("a.cu", "template <int N, int S> __global__ void k(float *p) {\n"
                  f"__shared__ float t[S]; t[threadIdx.x] = 0;\n{body}}}\n"
                  f"int run(float *p) {{\n{launches}  k<999, 32><<<1, 64>>>(p);\nreturn cudaGetLastError(); }}\n")
    result = project.json()
    assert [each["check"] for each in result["findings"]] == ["cuda-launch-shared-overrun"]
    assert result["undecided"] == []
