#include "Program/Program.h"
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
      I.fault(llvm::formatv("grid.{0} of {1} is not a multiple of the cluster "
                            "size of {2}; the kernel will not run",
                            axisName(Axis), *Grid, Cluster),
              {I.Launch.Grid[Axis], Declared ? I.Launch.Kernel : Attribute});
  if (Declared)
    Found.Notes.push_back({Declared->Loc, "the cluster size is declared here"});
  return Found;
}

static std::optional<Draft> judgeSize(Inspection &I) {
  constexpr uint64_t MostPortableBlocks = 8;
  const FunctionDecl *Kernel = I.kernel();
  if (!Kernel || I.Launch.MayHaveLargeCluster)
    return std::nullopt;
  const auto Declared = clusterOf(*Kernel);
  const Shape Cluster = Declared ? Declared->Value
                        : I.Launch.Cluster[0]
                            ? I.C.exact(I.Launch.Cluster).value_or(Shape())
                            : Shape();
  if (productOf(Cluster) <= MostPortableBlocks || I.mayBeOptedInElsewhere() ||
      !I.C.reach({}))
    return std::nullopt;
  Draft Found = I.fault(
      llvm::formatv("cluster of {0} blocks is over the limit of {1} with no "
                    "opt-in; the kernel will not run",
                    productOf(Cluster), MostPortableBlocks),
      Declared ? ArrayRef(I.Launch.Kernel) : ArrayRef(I.Launch.Cluster));
  if (Declared)
    Found.Notes.push_back({Declared->Loc, "the cluster size is declared here"});
  if (Kernel->isExternallyVisible())
    Found.Unless.OptInKernel = keyOf(*Kernel);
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
  const Axes &Cluster = I.Launch.Cluster;
  return I.search(
      {I.Launch.Kernel, Cluster[0], Cluster[1], Cluster[2]},
      [&] { return judgeSize(I); }, HasNoCluster);
}

} // namespace launchlint
