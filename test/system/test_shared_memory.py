"""What counts towards a block's shared memory, and against which limit."""
import re

import pytest

from support import NVCC

OPTS_IN = """__global__ void k(float *p) {{ extern __shared__ float s[]; *p = s[0]; }}
{other}int run(float *p) {{
  cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, {bytes});
  k<<<1, 32, {bytes}>>>(p);
  return cudaGetLastError();
}}
"""
STORAGES = ["BlockReduce<float, 256>", "BlockReduce<double, 96, cub::BLOCK_REDUCE_RAKING>", "BlockScan<int, 1024>",
            "BlockScan<double, 128, cub::BLOCK_SCAN_WARP_SCANS>", "BlockRadixSort<int, 256, 8>",
            "BlockRadixSort<float, 128, 4, double>", "BlockLoad<float, 128, 16, cub::BLOCK_LOAD_WARP_TRANSPOSE>",
            "BlockStore<double, 256, 4, cub::BLOCK_STORE_TRANSPOSE>", "BlockExchange<float, 128, 8>",
            "WarpScan<double, 24>"]


def with_storage(index, bytes_):
    return (f"__global__ void k{index}(char *p) {{ __shared__ cub::{STORAGES[index]}::TempStorage storage;\n"
            f"  *p = *(volatile char *)&storage; }}\n"
            f"int run{index}(char *p) {{ k{index}<<<1, 32, {bytes_}>>>(p); return cudaGetLastError(); }}\n")


@pytest.mark.parametrize("kib, found", [(227, []), (228, [("a.cu", 4, "shared-memory")])])
def test_ptx_does_not_bring_the_limit_that_needs_another_opt_in(project, kib, found):
    project.write("a.cu", OPTS_IN.format(other="", bytes=kib * 1024))
    project.database({"a.cu": "nvcc -arch=sm_90 -c a.cu"})
    assert project.found() == found


def test_an_opt_in_that_nothing_calls_does_not_count(project):
    text = ("static __global__ void k(float *p) { extern __shared__ float s[]; *p = s[0]; }\n"
            "@ void setUp() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }\n"
            "int run(float *p) { k<<<1, 32, 65536>>>(p); return cudaGetLastError(); }\n")
    project.write("a.cu", text.replace("@", ""))
    assert project.found() == []
    project.write("a.cu", text.replace("@", "static"))
    assert project.found() == [("a.cu", 3, "shared-memory")]


def test_cubs_storage_is_undecided_only_where_it_may_matter(project):
    project.write("a.cu", "#include <cub/cub.cuh>\n" + with_storage(4, 1024) + with_storage(2, 48 * 1024 - 4100))
    result = project.json("--no-toolkit", "--arch=sm_90")
    assert (result["findings"], [each["line"] for each in result["undecided"]]) == ([], [7])


@pytest.mark.skipif(not NVCC, reason="needs the toolkit")
def test_one_byte_more_than_ptxas_leaves_is_never_fine(project):
    kernels = "".join(with_storage(index, 0) for index in range(len(STORAGES)))
    project.write("a.cu", "#include <cub/cub.cuh>\n" + kernels)
    said = project.run(NVCC, "-arch=sm_90", "-Xptxas=-v", "-c", "a.cu", "-o", "../a.o", status=0).stderr
    used = {int(index): int(size)
            for index, size in re.findall(r"function '_Z\d+?k(\d+)Pc'.*?(\d+) bytes smem", said, re.S)}
    assert len(used) == len(STORAGES)
    for more, flags in (0, []), (1, []), (1, ["--no-toolkit"]):
        project.write("a.cu", "#include <cub/cub.cuh>\n" + "".join(
            with_storage(index, 48 * 1024 - used[index] + more) for index in sorted(used)))
        result = project.json("--arch=sm_90", "--checks=-*,cuda-launch-shared-memory", *flags)
        assert len(result["findings"]) + len(result["undecided"]) * more == len(STORAGES) * more
