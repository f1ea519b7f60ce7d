"""Projects that grow in one way, as file names with their texts. Each file has one launch with too large a block."""
from typing import Callable

HEAD = "#include <cstdlib>\n#define CHECK() if (cudaGetLastError() != cudaSuccess) std::abort()\n"
CLEAR = "(float *data, int n) {\n  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) data[i] = 0;\n}\n"
FAULT = "__global__ void idle() {}\nvoid fault() { idle<<<1, 2048>>>(); CHECK(); }\n"


def launcher(name: str, kernel: str) -> str:
    return (f"void {name}(int n) {{\n  float *data;\n  cudaMalloc(&data, n * sizeof(float));\n"
            f"  {kernel}<<<(n + 255) / 256, 256>>>(data, n);\n  CHECK();\n}}\n")


def files(count: int) -> dict[str, str]:
    return {f"part{index // 100}/file{index}.cu":
            HEAD + f"__global__ void kernel{index}() {{}}\n"
                   f"void run{index}() {{ kernel{index}<<<1, 2048>>>(); CHECK(); }}\n" for index in range(count)}


def launches(count: int) -> dict[str, str]:
    return {"a.cu": HEAD + "".join(f"__global__ void clear{index}{CLEAR}" + launcher(f"run{index}", f"clear{index}")
                                   for index in range(count)) + FAULT}


def instances(count: int) -> dict[str, str]:
    return {"a.cu": f"{HEAD}template <int Variant> __global__ void clear{CLEAR}template <int Variant> "
                    + launcher("run", "clear<Variant>")
                    + "".join(f"template void run<{index}>(int);\n" for index in range(count)) + FAULT}


def statements(count: int) -> dict[str, str]:
    body = "".join(f"  if (i + {index} < n) data[i + {index}] += {index};\n" for index in range(count))
    return {"a.cu": f"{HEAD}__global__ void add(float *data, int n) {{\n"
                    f"  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n{body}}}\n"
                    + launcher("run", "add") + FAULT}


SHAPES: dict[str, Callable[[int], dict[str, str]]] = {
    shape.__name__: shape for shape in (files, launches, instances, statements)}
