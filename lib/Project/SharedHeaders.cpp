#include "Project/SharedHeaders.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringRef.h"
#include <algorithm>
#include <map>

using namespace llvm;

namespace launchlint {

/// Costs are in rough hundredths of a second. This is for writing a file.
constexpr int PrecompilingCost = 120;
constexpr size_t EarlierFiles = 16;

/// Zero for a header that is not worth it, or that may act differently when it
/// comes first, as <cassert> does.
static int costOf(StringRef Name) {
  if (Name.starts_with("thrust/") || Name.starts_with("cub/"))
    return 40;
  if (Name.starts_with("cuda/") || Name.starts_with("cooperative_groups"))
    return 25;
  if (is_contained({"iostream", "fstream", "sstream", "iomanip", "string",
                    "random", "chrono", "thread", "mutex", "future", "regex",
                    "filesystem", "complex"},
                   Name))
    return 8;
  return is_contained(
             {"vector",         "map",         "set",         "unordered_map",
              "unordered_set",  "algorithm",   "functional",  "memory",
              "array",          "atomic",      "numeric",     "list",
              "deque",          "queue",       "stdexcept",   "cuda_runtime.h",
              "cuda.h",         "cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h",
              "cuda_fp6.h",     "cuda_fp4.h",  "cusparse.h",  "cusolverDn.h",
              "cusolverSp.h",   "cudnn.h",     "cufft.h",     "nccl.h",
              "npp.h",          "cublas_v2.h", "cublasLt.h",  "mma.h",
              "curand_kernel.h"},
             Name)
             ? 3
             : 0;
}

static int costOf(const HeaderSet &Headers) {
  int Total = 0;
  for (const std::string &Name : Headers)
    Total += costOf(Name);
  return Total;
}

HeaderSet costlyOf(HeaderSet Headers) {
  std::erase_if(Headers,
                [](const std::string &Name) { return costOf(Name) == 0; });
  return Headers;
}

static std::vector<HeaderSet>
chooseAmong(ArrayRef<HeaderSet> Included,
            const std::set<HeaderSet> &Precompiled) {
  std::map<HeaderSet, std::vector<size_t>> FilesBySet;
  for (const auto [Index, Headers] : enumerate(Included))
    FilesBySet[Headers].push_back(Index);
  std::set<HeaderSet> Candidates = Precompiled;
  for (const HeaderSet &Own : make_first_range(FilesBySet))
    Candidates.insert(Own);
  for (const HeaderSet &A : make_first_range(FilesBySet))
    for (const HeaderSet &B : make_first_range(FilesBySet)) {
      HeaderSet Common;
      std::ranges::set_intersection(A, B, std::inserter(Common, Common.end()));
      if (Candidates.size() < limitOf(Tuning::HeaderSets))
        Candidates.insert(std::move(Common));
    }

  std::vector<HeaderSet> Chosen(Included.size());
  const auto ForEachGain =
      [&](const HeaderSet &Candidate,
          function_ref<void(ArrayRef<size_t> Files, int Saved)> Action) {
        for (const auto &[Own, Files] : FilesBySet)
          if (const int Saved =
                  std::ranges::includes(Own, Candidate)
                      ? costOf(Candidate) - costOf(Chosen[Files.front()])
                      : 0;
              Saved > 0)
            Action(Files, Saved);
      };
  for (;;) {
    const HeaderSet *Best = nullptr;
    int BestGain = 0;
    for (const HeaderSet &Candidate : Candidates) {
      int Gain = Precompiled.contains(Candidate)
                     ? 0
                     : -PrecompilingCost - 2 * costOf(Candidate);
      ForEachGain(Candidate, [&](ArrayRef<size_t> Files, int Saved) {
        Gain += Saved * static_cast<int>(Files.size());
      });
      if (Gain > BestGain)
        std::tie(Best, BestGain) = std::pair(&Candidate, Gain);
    }
    if (!Best)
      return Chosen;
    ForEachGain(*Best, [&](ArrayRef<size_t> Files, int) {
      for (const size_t Index : Files)
        Chosen[Index] = *Best;
    });
  }
}

std::vector<HeaderSet> SharedHeaders::choose(ArrayRef<HeaderSet> Included) {
  // Only as many as are likely to come, which also bounds the search.
  const size_t Earlier = std::min<size_t>(Files.size(), EarlierFiles);
  append_range(Files, map_range(Included, costlyOf));
  std::vector<HeaderSet> Chosen = chooseAmong(
      ArrayRef(Files).take_back(Earlier + Included.size()), Precompiled);
  Chosen.erase(Chosen.begin(),
               Chosen.begin() + static_cast<ptrdiff_t>(Earlier));
  Precompiled.insert(Chosen.begin(), Chosen.end());
  return Chosen;
}

} // namespace launchlint
