#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I, unsigned Axis) {
  const auto Declared = I.kernel() ? clusterOf(*I.kernel()) : std::nullopt;
  const Value Attribute = I.Launch.Cluster[Axis];
  const uint64_t Cluster = Declared    ? Declared->Value[Axis]
                           : Attribute ? I.C.exact(Attribute).value_or(0)
                                       : 0;
  const std::optional<uint64_t> Grid =
      Cluster > 1 ? I.C.exact(I.Launch.Grid[Axis]) : std::nullopt;
  if (!Grid || *Grid % Cluster == 0 || !I.C.reach(I.Launch.Grid[Axis]))
    return std::nullopt;
  Draft Found =
      I.draft(llvm::formatv("grid.{0} of {1} is not a multiple of the cluster "
                            "size of {2}; the kernel will not run",
                            axisName(Axis), *Grid, Cluster),
              {I.Launch.Grid[Axis], Declared ? I.Launch.Kernel : Attribute});
  if (Declared)
    Found.Notes.push_back({Declared->Loc, "the cluster size is declared here"});
  return Found;
}

std::optional<Draft> checkCluster(Inspection &I) {
  const auto HasNoCluster = [&] {
    return !I.Launch.Cluster[0] && !I.C(I.Launch.Kernel)->HasSelect &&
           !(I.kernel() && clusterOf(*I.kernel()));
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.Launch.Kernel, I.Launch.Cluster[Axis], I.Launch.Grid[Axis]},
            [&] { return judge(I, Axis); }, HasNoCluster))
      return Found;
  return std::nullopt;
}

} // namespace launchlint
