// Stands in for the CUDA runtime: calls each function with every input, and
// prints the line and the fault of each launch that a GPU would reject. Every
// launch that is reached has the fault that its error is not read.
#include <cstdint>
#include <cstdio>
#include <initializer_list>

struct Dim3 { unsigned x, y, z; };
using Function = void(unsigned char, unsigned char);
extern Function *const functions[];

static bool faults[65536][4];

extern "C" int cudaConfigureCall(Dim3 grid, Dim3 block, size_t line, void *) {
  faults[line][0] |= uint64_t(block.x) * block.y > 1024 || block.x > 1024 || block.y > 1024;
  faults[line][1] |= grid.x > INT32_MAX || grid.y > 65535;
  faults[line][2] |= !grid.x || !grid.y || !block.x || !block.y;
  faults[line][3] = true;
  return 1;
}
extern "C" int cudaSetupArgument() { return 1; }
extern "C" int cudaLaunch() { return 1; }

int main() {
  for (Function *const *function = functions; *function; ++function)
    for (unsigned input = 0; input < 65536; ++input)
      (*function)(input & 255, input >> 8);
  const char *const names[] = {"block-limit", "grid-limit", "empty", "unchecked-error"};
  for (unsigned line = 0; line < 65536; ++line)
    for (int kind : {0, 1, 2, 3})
      if (faults[line][kind])
        std::printf("%u %s\n", line, names[kind]);
}
