// RUN: %check %s
// Each launch is quiet. VALUE lines show whether that is because its size is known, or say why it is not.
#include <algorithm>
#include <launchlint_explain.h>
#include <tuple>
#include <vector>
#define SHOW(size) k<<<1, launchlint_explain(size)>>>()
__global__ void k() {}
int fromElsewhere();
void changeElsewhere(int *);

void folded() { int threads = 2048; threads /= 4; SHOW(threads); } // VALUE: :[[@LINE]]:{{.*}} value: 512
void input(int n) { SHOW((n + 31) / 32 * 32); } // VALUE: :[[@LINE]]:{{.*}} value: (n + 31) / 32 * 32
void clamped(int n) { SHOW(std::min(n, 256)); } // VALUE: :[[@LINE]]:{{.*}} value: min(n, 256)
void chosen(bool wide) { SHOW(wide ? 512 : 64); } // VALUE: :[[@LINE]]:{{.*}} value: wide ? 512 : 64
void fields() { dim3 block; block.y = 32; SHOW(block); } // VALUE: :[[@LINE]]:{{.*}} value: {1, 32, 1}
void aliased() { int threads = 2048; int &same = threads; same = 64; SHOW(threads); } // VALUE: :[[@LINE]]:{{.*}} value: 64
void vector() { std::vector<int> sizes{4096, 128}; SHOW(sizes[1]); } // VALUE: :[[@LINE]]:{{.*}} value: 128
void tuple() { SHOW(std::get<1>(std::make_tuple(4096, 96))); } // VALUE: :[[@LINE]]:{{.*}} value: 96
void counted() { int n = 0; for (int i = 0; i < 8; ++i) n += 32; SHOW(n); } // VALUE: :[[@LINE]]:{{.*}} value: 256

void unseenResult() {
  const int threads = fromElsewhere();
  SHOW(threads); // VALUE: :[[@LINE]]:{{.*}} value: unknown: 'fromElsewhere', whose definition was not seen, at line [[@LINE-1]]
}
void unseenWrite() {
  int threads = 2048;
  changeElsewhere(&threads);
  SHOW(threads + 32); // VALUE: :[[@LINE]]:{{.*}} value: unknown: 'changeElsewhere', whose definition was not seen, at line [[@LINE-1]]
}
void longLoop() {
  int threads = 0;
  for (int i = 0; i < 256; ++i)
    threads += i < 200;
  SHOW(threads); // VALUE: :[[@LINE]]:{{.*}} value: unknown: code beyond the budget 'other-iterations', at line [[@LINE-2]]
}
void assembly() {
  int threads = 2048;
  asm("" : "=r"(threads));
  SHOW(threads); // VALUE: :[[@LINE]]:{{.*}} value: unknown: inline assembly, at line [[@LINE-1]]
}
void tiedAndConverted() { long a, b; std::tie(a, b) = std::make_tuple(64u, 2u); SHOW(a * b); } // VALUE: :[[@LINE]]:{{.*}} value: 128
