"""HIP's sources, commands and limits, with no ROCm."""
import pytest

from support import findings, source

HEAD = """#include <hip/hip_runtime.h>
#define CHECK(x) do { if ((x) != hipSuccess) abort(); } while (0)
__global__ void k(int *p) { p[hipThreadIdx_x] = 0; }
"""


def checked(launch):
    """A file whose launch is on line 5."""
    return f"{HEAD}void run(int *p) {{\n  {launch};\n  CHECK(hipGetLastError());\n}}\n"


@pytest.mark.parametrize("launch", ["k<<<1, 2048>>>(p)", "hipLaunchKernelGGL(k, dim3(1), dim3(2048), 0, 0, p)",
                                    "void *all[] = {&p}; hipLaunchKernel((void *)k, 1, 2048, all, 0, 0)"])
def test_each_way_to_launch(project, launch):
    project.write("a.hip", checked(launch))
    assert project.found() == [("a.hip", 5, "block-limit")]
    assert findings(project.tidy("a.hip", "--checks=-*,cuda-launch-*")) == project.found()


@pytest.mark.parametrize("arch, launch, found", [
    ("gfx90a", "k<<<dim3(1, 100000), 64>>>(p)", []),
    ("gfx90a", "k<<<1 << 24, 256>>>(p)", ["grid-limit"]),
    ("gfx90a", "k<<<(1 << 24) - 1, 256>>>(p)", []),
    ("gfx90a", "k<<<1, 96>>>(p)", ["warp-multiple"]),
    ("gfx1100", "k<<<1, 96>>>(p)", []),
    ("gfx90a:xnack-", "k<<<1, 64, 65536>>>(p)", []),
    ("gfx942", "k<<<1, 64, 65537>>>(p)", ["shared-memory"]),
    ("gfx950", "k<<<1, 64, 65537>>>(p)", [])])
def test_each_targets_limits(project, arch, launch, found):
    project.write("a.hip", checked(launch))
    assert [check for _, _, check in project.found(f"--arch={arch}")] == found


@pytest.mark.parametrize("compiler", ["hipcc --offload-arch=gfx90a", "clang++ -x hip --offload-arch=gfx90a"])
def test_a_command_gives_the_language_and_the_target(project, compiler):
    project.write("a.cpp", checked("k<<<1, 96>>>(p)"))
    project.database({"a.cpp": f"{compiler} -c a.cpp"})
    assert project.found() == [("a.cpp", 5, "warp-multiple")]
    assert findings(project.tidy("a.cpp", "--checks=-*,cuda-launch-*")) == [("a.cpp", 5, "warp-multiple")]


def test_each_vendors_files_get_its_own_targets(project):
    launch = "k<<<dim3(1, 100000), 64>>>(p)"
    project.write("a.cu", source().replace("k<<<1, 2048>>>(p)", launch))
    project.write("b.cu", checked(launch).replace("void run", "void other"))
    assert project.found("--arch=sm_90,gfx90a") == project.found() == [("a.cu", 5, "grid-limit")]


@pytest.mark.parametrize("macro", [True, False])
def test_a_fix_speaks_hip(project, macro):
    head = HEAD if macro else HEAD.replace(HEAD.splitlines()[1], "")
    sync = "  CHECK(hipDeviceSynchronize());\n" if macro else ""
    project.write("a.hip", f"{head}void run(int *p) {{\n  hipLaunchKernelGGL(k, 1, 64, 0, 0, p);\n{sync}}}\n")
    assert project.found("--fix") == [("a.hip", 5, "unchecked-error")]
    assert "cuda" not in project.read("a.hip") and project.found() == []


def test_init_names_no_assumed_target(project):
    project.write("a.hip", checked("k<<<1, 64>>>(p)"))
    project.lint("init", status=0)
    assert "TargetArch" not in project.read(".clang-tidy")


def test_hips_launch_macro_makes_a_file_hip(project):
    launch = checked("hipLaunchKernelGGL(k, dim3(1), dim3(2048), 0, 0, p)")
    project.write("a.cu", launch.replace("<hip/hip_runtime.h>", '"vendor.h"'))
    project.write("vendor.h", "#ifdef __NVCC__\n#include <cuda.h>\n#else\n#include <hip/hip_runtime.h>\n#endif\n")
    assert project.found() == [("a.cu", 5, "block-limit")]


@pytest.mark.parametrize("suffix, amd_block, launches", [("cu", 64, 1), ("hip", 64, 1), ("cu", 128, 2)])
def test_a_launch_that_is_spelled_for_each_vendor_counts_once(project, suffix, amd_block, launches):
    project.write(f"a.{suffix}", "int run(void *kernel) {\n#ifdef __HIPCC__\n"
                  f"  return hipLaunchKernel(kernel, 1, {amd_block}, nullptr, 0, 0);\n#else\n  // NVIDIA\n"
                  "  return cudaLaunchKernel(kernel, 1, 64,\n    nullptr, 0, 0);\n#endif\n}\n")
    summary = project.json()["summary"]
    assert (summary["launches"], summary["analysed"]) == (launches, 1)


def test_hips_launch_macro_under_an_if_leaves_a_file_cuda(project):
    project.write("a.cu", "__global__ void k(int *p) {}\nvoid run(int *p) {\n#ifdef __HIPCC__\n"
                  "  hipLaunchKernelGGL(k, dim3(1), dim3(64), 0, 0, p);\n#else\n  k<<<1, 2048>>>(p);\n#endif\n}\n")
    assert ("a.cu", 6, "block-limit") in project.found()


@pytest.mark.parametrize("launch, found", [
    ("hipExtLaunchKernelGGL(k, dim3(1), dim3(2048), 0, 0, nullptr, nullptr, 0, p)", ["block-limit"]),
    ("CHECK(hipExtModuleLaunchKernel(0, 4096, 1, 1, 2048, 1, 1, 0, 0, 0, 0))", ["block-limit"]),
    # Its grid counts threads.
    ("CHECK(hipExtModuleLaunchKernel(0, 1 << 24, 1, 1, 256, 1, 1, 0, 0, 0, 0))", [])])
def test_the_extended_launches(project, launch, found):
    project.write("a.hip", checked(launch).replace("hip_runtime.h", "hip_ext.h"))
    assert [check for _, _, check in project.found()] == found
    assert project.json()["summary"]["analysed"] == 1


@pytest.mark.parametrize("command, block, found", [
    ("hipcc --offload-arch=gfx1100 -mwavefrontsize64", 96, ["warp-multiple"]),
    ("hipcc --offload-arch=gfx1100,gfx90a --no-offload-arch=gfx90a", 96, []),
    ("env HCC_AMDGPU_TARGET=gfx90a hipcc", 96, ["warp-multiple"]),
    ("env HIPCC_COMPILE_FLAGS_APPEND=--offload-arch=gfx90a hipcc", 96, ["warp-multiple"]),
    ("hipcc --gpu-max-threads-per-block=256", 512, ["bounds"]),
    ("hipcc -Xarch_host -DTHREADS=2048", "THREADS", ["block-limit"])])
def test_hipccs_flags(project, command, block, found):
    project.write("a.cpp", checked(f"k<<<1, {block}>>>(p)"))
    project.database({"a.cpp": f"{command} -c a.cpp"})
    assert [check for _, _, check in project.found()] == found


@pytest.mark.parametrize("version, found", [(None, []), (7, []), (6, [("a.hip", 5, "unchecked-error")])])
def test_before_hip_7_a_later_call_hides_the_error(project, version, found):
    project.write("a.hip", checked("k<<<1, 64>>>(p); hipFree(p)"))
    if version:
        project.write("../rocm/include/hip/hip_runtime.h", "")
        project.write("../rocm/include/hip/hip_version.h",
                      f"#define HIP_VERSION_MAJOR {version}\n#define HIP_VERSION_MINOR 2\n")
    assert project.found("--", f"-I{project.scratch}/rocm/include") == found


@pytest.mark.parametrize("arch, found", [("gfx90a", [("a.hip", 6, "block-limit")]), ("gfx1100", [])])
def test_pytorchs_warp_size_is_the_targets(project, arch, found):
    project.write("a.hip", "#include <c10/macros/Macros.h>\n" + checked("k<<<1, 32 * C10_WARP_SIZE>>>(p)"))
    assert project.found(f"--arch={arch}") == found
