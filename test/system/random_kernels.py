"""Random kernels with their launches, as CUDA and as C++ that `Inputs/simulated_gpu.h` runs."""
import random

# Each case is one line in both forms, so that a fault is known by its line.
CUDA = """#include <cuda_runtime.h>
#define BUFFER float *
#define ALLOCATE(name, count) float *name; cudaMalloc(&name, (count) * sizeof(float))
#define SHARED(name, count) __shared__ float name[count]
#define DYNAMIC(name) extern __shared__ float name[]
#define BOUNDED(index, count)
#define TEAM(name, count) __shared__ int name[count]
#define READ(name, index) name[index]
#define WRITE(name, index, value) name[index] = value
#define ADD(name, index) atomicAdd(&name[index], 1)
#define LAUNCH(kernel, grid, block, shared, ...) kernel<<<grid, block, (shared) * sizeof(float)>>>(__VA_ARGS__)
"""
SIMULATED = '#include "simulated_gpu.h"\n' + "\n" * (CUDA.count("\n") - 1)


class Kernels:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, usual, *slips):
        """What is right, or now and then a slip."""
        return self.random.choice(slips) if self.random.random() < 0.15 else usual

    def flat(self, block):
        width = self.random.choice([1, 1, 2, 4])
        start = f"int i = (blockIdx.x * {self.random.choice(['blockDim.x', block])} + threadIdx.x) * {width};"
        test = self.pick("i + j < n", "i + j <= n", "i < n", "true")
        place = self.pick(self.random.choice(["i + j", "n - 1 - i - j", "(i + j) / 2"]), "i + j + 1", "i + j - 1")
        per_block = self.pick(block * width, 2 * block * width)
        noted = "" if test == "true" else "BOUNDED(i + j, n);"
        return (f"{start} for (int j = 0; j < {width}; ++j) if ({test}) {{ {noted} out[{place}] = 1; }}",
                self.pick(f"(n + {per_block - 1}) / {per_block}", f"n / {per_block} + 1", f"(n / {per_block}) | 1"))

    def strided(self, block):
        stride = self.pick("gridDim.x * blockDim.x", "2 * gridDim.x * blockDim.x", "blockDim.x")
        return (f"for (int i = blockIdx.x * blockDim.x + threadIdx.x; i {self.pick('<', '<=')} n; i += {stride})"
                f" {{ BOUNDED(i, n); out[i] = in[{self.pick('i', 'i * 2', 'i % 7', 'i + 3')}]; }}",
                self.random.choice(["1", "3", f"n / {block} + 1"]))

    def rows(self, block):
        width = self.random.choice([5, 8, 40, 100])
        return (f"for (int c = threadIdx.x; c < {self.pick(width, width + 1)}; c += blockDim.x)"
                f" if ({self.pick(f'blockIdx.x < n / {width}', 'true')})"
                f" out[blockIdx.x * {self.pick(width, width + 2)} + c] = in[c];",
                self.pick(f"n / {width} + 1", f"n / {width} + 2"))

    def staged(self, block):
        halo = self.random.choice([0, 1, 2])
        declared = self.random.choice([f"SHARED(s, {self.pick(block + halo, block, block // 2)});", "DYNAMIC(s);"])
        mirrored = self.pick("blockDim.x - 1 - threadIdx.x", "blockDim.x - threadIdx.x", "threadIdx.x * 2")
        return (f"{declared} int i = blockIdx.x * blockDim.x + threadIdx.x;"
                f" s[threadIdx.x + {halo}] = i < n ? in[i] : 0.0f; __syncthreads();"
                f" if (i < n) {{ BOUNDED(i, n); out[i] = s[{mirrored}]; }}", f"(n + {block - 1}) / {block}")

    def exchange(self, block):
        """Statements that write and read shared memory, with barriers between most."""
        def place():
            return self.random.choice(["t", "t", f"{block - 1} - t", "t ^ 1", f"(t + 32) % {block}", "t / 32", "0",
                                       f"t + {block}", f"t + r % 2 * {block}"])

        def guard():
            return self.random.choice(["", "", "", "if (t < 32) ", "if (t % 32 == 0) ", "if (t == 0) ", "if (r > 0) "])

        def statement():
            access = self.random.choice([f"WRITE(s, {place()}, t + r);", f"WRITE(s, {place()}, 1);",
                                         f"sum += READ(s, {place()});", f"sum += READ(s, {place()});",
                                         f"ADD(s, {place()});"])
            return guard() + access + self.random.choice([" __syncthreads();", ""])

        def statements():
            return " ".join(statement() for _ in range(self.random.randint(0, 2)))

        return (f"TEAM(s, {2 * block}); int t = threadIdx.x, sum = 0, r = 0; {statements()}"
                f" for (; r < n; ++r) {{ {statement()} {statements()} }} {statements()}")

    def team_case(self, index):
        block = self.random.choice([32, 64, 96, 128])
        return (f"__global__ void k{index}(int n) {{ {self.exchange(block)} }}"
                f" void f{index}(unsigned char) {{ LAUNCH(k{index}, 1, {block}, 0,"
                f" {self.random.choice([0, 1, 2, 3, 20])}); }}\n")

    def case(self, index, has_input):
        block = self.random.choice([32, 64, 96, 128])
        body, grid = self.random.choice([self.flat, self.strided, self.rows, self.staged])(block)
        count = self.random.choice(["x + 100", "x * 8 + 128", "x * 128 + 128"] if has_input else [100, 256, 1000, 1024])
        return (f"__global__ void k{index}(BUFFER out, BUFFER in, int n) {{ {body} }}"
                f" void f{index}(unsigned char x) {{ int n = {count};"
                f" ALLOCATE(out, {self.pick('n', 'n / 2', 'n - 1', 'n + 9', 1000)}); ALLOCATE(in, n);"
                f" LAUNCH(k{index}, {grid}, {block}, {self.pick(block + 2, block // 4)}, out, in, n); }}\n")
