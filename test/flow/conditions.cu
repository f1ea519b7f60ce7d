// RUN: %check %s --checks=cuda-launch-*,-cuda-launch-unchecked-error,cuda-risk-maybe-empty
// A fault states its condition, and a size that stands for a failure is only a risk.
#include <cmath>
#include <cstdio>
__global__ void k() {}

void chosen(int n, bool wide) {
  k<<<1, n > 4096 ? 2048 : 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads is over the sm_90 limit of 1024 when n > 4096; the kernel will not run
  k<<<wide ? 4 : 0, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 0, and each axis must be at least 1 when !wide; {{.*}}[cuda-launch-empty]
}

static int threadsFor(int n) { return n == 0 ? 0 : 64; }
static int bytesFor(int rows) { return rows < 1 ? -1 : 1024; }
static int blocksFor(int kind) {
  switch (kind) {
  case 5: return 8;
  case 6: return 16;
  default: return -1;
  }
}

void degenerate(int n) {
  k<<<1, threadsFor(n)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block.x is 0 when n == 0, {{.*}}[cuda-risk-maybe-empty]
  k<<<blocksFor(n), 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is -1 when n != 6 and n != 5, {{.*}}[cuda-risk-maybe-empty]
  k<<<1, 32, bytesFor(n)>>>();
}

void afterAFailure(FILE *file) {
  int count = 0, read;
  if (fscanf(file, "%d", &read) == 1) count = 4;
  k<<<count, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 0 on the path that the notes show{{.*}}[cuda-risk-maybe-empty]
}

void constants() {
  k<<<1, threadsFor(0)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block.x is 0, and each axis must be at least 1; {{.*}}[cuda-launch-empty]
  k<<<1, 32, bytesFor(0)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the size of dynamic shared memory is -1; the kernel will not run
  k<<<(int)std::ceil(-6 / 4.0) + 2, 32>>>();
  k<<<(int)std::floor(-6 / 4.0) + 2, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 0
}

enum Mode { Fast, Exact };
void defaultOfACoveredSwitch(Mode mode) {
  dim3 block(64, 32);
  switch (mode) {
  case Fast:
  case Exact:
    break;
  default:
    // An enum has only its enumerators.
    k<<<1, block>>>();
  }
}

struct Settings { int mode() const; };
struct Tile { int threads; };
void keep(Tile *);
void aGetterChangesNothing(const Settings &settings) {
  Tile tile;
  keep(&tile);
  tile.threads = 2048;
  if (settings.mode() == 1)
    k<<<1, tile.threads>>>();
  // CHECK: :[[@LINE-1]]:5: warning: block of 2048 threads
}
