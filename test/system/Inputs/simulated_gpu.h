// Runs a kernel's threads one after the other, and notes what goes wrong.
#ifndef LAUNCHLINT_TEST_SIMULATED_GPU_H
#define LAUNCHLINT_TEST_SIMULATED_GPU_H

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <string_view>
#include <vector>

// NOLINTBEGIN(*-identifier-naming, *-reserved-identifier): CUDA's own names.
struct Axes {
  unsigned x = 0;
};
inline Axes threadIdx, blockIdx, blockDim, gridDim;
/// How many barriers the running thread has passed.
inline int Phase = 0;
inline void __syncthreads() { ++Phase; }
#define __global__
// NOLINTEND(*-identifier-naming, *-reserved-identifier)

inline int LaunchLine = 0, DynamicCount = 0;
/// Which values of the kernel's index have passed its test.
inline std::vector<bool> Reached;

inline void note(std::string_view Fault) {
  static std::set<std::pair<int, std::string_view>> Noted;
  if (Noted.emplace(LaunchLine, Fault).second)
    std::printf("%d %.*s\n", LaunchLine, static_cast<int>(Fault.size()), Fault.data());
}

struct Memory {
  long Count;
  std::string_view Overrun;

  float &operator[](long Index) const {
    static float Any = 0;
    if (Index < 0 || Index >= Count)
      note(Overrun);
    return Any;
  }
};

inline void passed(int Index, int Count) {
  Reached.resize(Count);
  if (Index < Count)
    Reached[Index] = true;
}

struct Touch {
  enum Kind : char { Read, Write, Add };
  Kind Is;
  unsigned Warp;
  int Value;
};
/// By the phase and the element.
inline std::map<std::pair<int, int>, std::vector<Touch>> Touches;

inline int touch(int Index, Touch::Kind Is, int Value) {
  Touches[{Phase, Index}].push_back({Is, threadIdx.x / 32, Value});
  return 0;
}

/// A read may do no harm if its own warp writes the very value that another does.
inline void findRaces(const std::vector<Touch> &All) {
  for (const Touch &A : All)
    for (const Touch &B : All) {
      if (A.Warp == B.Warp || A.Is > B.Is || (A.Is == B.Is && A.Value == B.Value))
        continue;
      note("shared-race");
      if (A.Is != Touch::Read || std::none_of(All.begin(), All.end(), [&](const Touch &Own) {
            return Own.Warp == A.Warp && Own.Is == Touch::Write && B.Is == Touch::Write && Own.Value == B.Value;
          }))
        note("harmful-race");
    }
}

template <typename Kernel>
void launch(int Line, unsigned Grid, unsigned Block, int Shared, Kernel Run) {
  LaunchLine = Line;
  DynamicCount = Shared;
  gridDim.x = Grid;
  blockDim.x = Block;
  Reached.clear();
  Touches.clear();
  for (blockIdx.x = 0; blockIdx.x < Grid; ++blockIdx.x)
    for (threadIdx.x = 0; threadIdx.x < Block; ++threadIdx.x) {
      Phase = 0;
      Run();
    }
  for (const auto &[Place, All] : Touches)
    findRaces(All);
  if (std::count(Reached.begin(), Reached.end(), false) != 0)
    note("short-grid");
}

#define BUFFER Memory
#define ALLOCATE(Name, Count) const Memory Name{Count, "buffer-overrun"}
#define SHARED(Name, Count) const Memory Name{Count, "shared-overrun"}
#define DYNAMIC(Name) SHARED(Name, DynamicCount)
#define BOUNDED passed
#define TEAM(Name, Count)
#define READ(Name, Index) touch(Index, Touch::Read, 0)
#define WRITE(Name, Index, Value) touch(Index, Touch::Write, Value)
#define ADD(Name, Index) touch(Index, Touch::Add, 0)
#define LAUNCH(Kernel, Grid, Block, Shared, ...) \
  launch(__LINE__, Grid, Block, Shared, [&] { Kernel(__VA_ARGS__); })

#endif
