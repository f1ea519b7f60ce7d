// Stands in for the CUDA runtime, and prints all that each function does, in a
// process of its own. With an argument, the runtime rejects every launch.
#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

struct Dim3 { unsigned x, y, z; };
enum cudaError {};
enum cudaDeviceAttr {};
using Function = int(int);
extern Function *const functions[];

static bool rejects;
static int lastError;

void trace(int step) { std::printf(" step%d", step); }

extern "C" int cudaConfigureCall(Dim3, Dim3, size_t, void *) { return 0; }
extern "C" int cudaSetupArgument() { return 0; }
extern "C" int cudaLaunch() {
  std::printf(" launch");
  return lastError = rejects ? 9 : lastError;
}
int cudaPeekAtLastError() {
  std::printf("%s", lastError != 0 ? " read" : "");
  return lastError;
}
int cudaGetLastError() {
  const int error = cudaPeekAtLastError();
  lastError = 0;
  return error;
}
int cudaDeviceGetAttribute(int *, cudaDeviceAttr, int device) {
  return device == 0 ? 0 : 101;
}
const char *cudaGetErrorString(cudaError) { return "error"; }

int main(int count, char **) {
  rejects = count > 1;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  for (int index = 0; functions[index]; ++index)
    for (int input = 0; input < 2; ++input) {
      std::printf("f%d", index);
      if (fork() == 0) {
        std::printf(" gives%d", functions[index](input));
        std::_Exit(0);
      }
      wait(nullptr);
      std::printf("\n");
    }
}
