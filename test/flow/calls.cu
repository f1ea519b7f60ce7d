// RUN: %check %s
__global__ void k() {}

static void launch(int threads) {
  k<<<1, threads>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
void good() { launch(256); }
void bad() { launch(2048); } // CHECK-NEXT: :[[@LINE]]:21: note: 2048 is passed as 'threads' here
void alsoBad() { launch(2048); }

static int twice(int n) { return 2 * n; }
static void choose(dim3 *block) { *block = dim3(64, 64); }
void results() {
  k<<<1, twice(512)>>>();
  k<<<1, twice(1024)>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
  dim3 block;
  choose(&block);
  k<<<1, block>>>(); // CHECK: :[[@LINE]]:3: warning: block of 4096
}

struct Plan {
  explicit Plan(int side) : block(side, side) {}
  void run() const { k<<<1, block>>>(); } // CHECK: :[[@LINE]]:22: warning: block of 2304
  dim3 block;
};
void members() { Plan(16).run(); Plan(48).run(); }

void lambdas() {
  int threads = 256;
  auto byValue = [=] { k<<<1, threads>>>(); };
  auto byReference = [&](auto blocks) { k<<<blocks, threads>>>(); }; // CHECK: :[[@LINE]]:41: warning: block of 4096
  threads = 4096;
  byValue();
  byReference(1);
}

template <int Threads> void instance() {
  if constexpr (Threads < 4096) k<<<1, Threads>>>(); // CHECK: :[[@LINE]]:33: warning: block of 2048
}
void instances() { instance<256>(); instance<2048>(); instance<8192>(); }

template <typename T> void neverInstantiated() {
  k<<<1, sizeof(T) * 4096>>>();
  k<<<1, 2048>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}

static void pairs(int x, int y) { k<<<1, dim3(x, y)>>>(); }
void callersStayApart() { pairs(128, 2); pairs(2, 128); }

#define LAUNCH(threads) k<<<1, threads>>>()
void macros() {
  LAUNCH(64);
  LAUNCH(2048); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
