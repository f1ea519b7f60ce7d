#include "Program/Program.h"
#include "Rules/Rule.h"
#include "Symbolic/Spelled.h"

using namespace clang;

namespace launchlint {

constexpr uint64_t MostPortableBlocks = 8;
constexpr uint64_t MostBlocks = 16;

namespace {
/// The cluster of the current case; zeros where it has none, or none that is
/// known.
struct ClusterSize {
  Shape Asked = {};
  std::optional<Declared<Shape>> OfKernel;

  explicit ClusterSize(Inspection &I)
      : OfKernel(I.kernel() ? clusterOf(*I.kernel()) : std::nullopt) {
    for (const auto [Size, Attribute] : llvm::zip(Asked, I.Launch.Cluster))
      Size = I.C.exact(Attribute).value_or(0);
  }
  const Shape &used() const { return OfKernel ? OfKernel->Value : Asked; }

  Draft fault(Inspection &I, const std::string &What) const {
    SmallVector<Value> Culprits;
    if (OfKernel)
      Culprits.push_back(I.Launch.Kernel);
    llvm::copy_if(I.Launch.Cluster, std::back_inserter(Culprits),
                  [](Value Size) { return !Size.T->isFalse(); });
    Draft Found = I.fault(What + "; the kernel will not run", Culprits);
    if (OfKernel)
      Found.Notes.push_back(
          {OfKernel->Loc, "the cluster size is declared here"});
    return Found;
  }
};
} // namespace

static std::optional<Draft> judgeGrid(Inspection &I, unsigned Axis) {
  const ClusterSize Cluster(I);
  const uint64_t Size = Cluster.used()[Axis];
  const std::optional<uint64_t> Grid = I.C.exact(I.Launch.Grid[Axis]);
  // With __block_size__ the grid counts clusters.
  if (Size <= 1 || !Grid || *Grid % Size == 0 ||
      (I.kernel() && blockOf(*I.kernel())) || !I.C.reach(I.Launch.Grid[Axis]))
    return std::nullopt;
  Draft Found = I.fault(
      llvm::formatv("grid.{0} of {1} is not a multiple of the cluster size of "
                    "{2}; the kernel will not run",
                    axisName(Axis), *Grid, Size),
      {I.Launch.Grid[Axis],
       Cluster.OfKernel ? I.Launch.Kernel : I.Launch.Cluster[Axis]});
  if (Cluster.OfKernel)
    Found.Notes.push_back(
        {Cluster.OfKernel->Loc, "the cluster size is declared here"});
  return Found;
}

static std::optional<Draft> judgeSize(Inspection &I) {
  const ClusterSize Cluster(I);
  for (const Value &Size : I.Launch.Cluster)
    if (const Loss *Why = hidingLossIn(I.C(Size)); Why && I.C.reach({}))
      I.suspect(*Why, "the cluster's size");
  const uint64_t Blocks = productOf(Cluster.used());
  const FunctionDecl *Kernel = I.kernel();
  const auto Bound = Kernel ? maxClusterOf(*Kernel) : std::nullopt;
  const auto Fault = [&](const std::string &What) {
    return I.C.reach({}) ? std::optional(Cluster.fault(I, What)) : std::nullopt;
  };
  if (Cluster.OfKernel && productOf(Cluster.Asked) != 0 &&
      Cluster.Asked != Cluster.used())
    return Fault(llvm::formatv(
        "the launch asks for a cluster of {0}, and '{1}' declares {2}",
        shapeText(Cluster.Asked), displayNameOf(*Kernel),
        shapeText(Cluster.used())));
  if (Bound && Blocks > Bound->Value)
    return Fault(llvm::formatv("cluster of {0} blocks is over the {1} that the "
                               "__launch_bounds__ of '{2}' allow",
                               Blocks, Bound->Value, displayNameOf(*Kernel)));
  if (Blocks > MostBlocks && I.oldestTarget().SharedMax != 0)
    return Fault(llvm::formatv(
        "cluster of {0} blocks is over the limit of {1}, even with an opt-in",
        Blocks, MostBlocks));
  if (Blocks <= MostPortableBlocks || !Kernel || I.Launch.MayHaveLargeCluster ||
      I.mayBeOptedInElsewhere())
    return std::nullopt;
  std::optional<Draft> Found = Fault(llvm::formatv(
      "cluster of {0} blocks is over the limit of {1} with no opt-in", Blocks,
      MostPortableBlocks));
  if (Found && Kernel->isExternallyVisible())
    Found->Unless.OptInKernel = keyOf(*Kernel);
  return Found;
}

std::optional<Draft> checkCluster(Inspection &I) {
  const Axes &Cluster = I.Launch.Cluster;
  const auto HasNoCluster = [&] {
    return I.C(Cluster[0])->isFalse() && !I.C(I.Launch.Kernel)->HasSelect &&
           !(I.kernel() && clusterOf(*I.kernel()));
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.Launch.Kernel, Cluster[Axis], I.Launch.Grid[Axis]},
            [&] { return judgeGrid(I, Axis); }, HasNoCluster))
      return Found;
  return I.search(
      {I.Launch.Kernel, Cluster[0], Cluster[1], Cluster[2]},
      [&] { return judgeSize(I); }, HasNoCluster);
}

} // namespace launchlint
