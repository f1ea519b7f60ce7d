#include "Rules/Rule.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

constexpr uint64_t MostPortableBlocks = 8;
constexpr uint64_t MostBlocks = 16;

namespace {
/// The cluster of the current case; zeros where it has none, or none that is
/// known.
struct ClusterSize {
  Shape Asked = {};
  std::optional<ir::Declared<Shape>> OfKernel;

  explicit ClusterSize(Inspection &I)
      : OfKernel(I.kernel() ? I.traits().Cluster : std::nullopt) {
    for (const auto [Size, Attribute] : llvm::zip(Asked, I.Launch.Cluster))
      Size = I.C.exact(Attribute).value_or(0);
  }
  const Shape &used() const { return OfKernel ? OfKernel->Of : Asked; }

  Draft fault(Inspection &I, const std::string &What) const {
    SmallVector<Value> Culprits;
    if (OfKernel)
      Culprits.push_back(I.Launch.Kernel);
    llvm::copy_if(I.Launch.Cluster, std::back_inserter(Culprits),
                  [](Value Size) { return !Size.T->isFalse(); });
    Draft Found = I.fault(What + "; the kernel will not run", Culprits);
    if (OfKernel)
      Found.Notes.push_back(
          {OfKernel->At.place(), "the cluster size is declared here"});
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
      (I.kernel() && I.traits().Block) || !I.C.reach(I.Launch.Grid[Axis]))
    return std::nullopt;
  Draft Found = I.fault(
      llvm::formatv("grid.{0} of {1} is not a multiple of the cluster size of "
                    "{2}; the kernel will not run",
                    axisName(Axis), *Grid, Size),
      {I.Launch.Grid[Axis],
       Cluster.OfKernel ? I.Launch.Kernel : I.Launch.Cluster[Axis]});
  if (Cluster.OfKernel)
    Found.Notes.push_back(
        {Cluster.OfKernel->At.place(), "the cluster size is declared here"});
  return Found;
}

static std::optional<Draft> judgeSize(Inspection &I) {
  const ClusterSize Cluster(I);
  for (const Value &Size : I.Launch.Cluster)
    if (const Loss *Why = hidingLossIn(I.C(Size)); Why && I.C.reach({}))
      I.suspect(*Why, "the cluster's size");
  const uint64_t Blocks = productOf(Cluster.used());
  const ir::Function *Kernel = I.kernel();
  const auto Bound = I.traits().MostClusterBlocks;
  const auto Fault = [&](const std::string &What) {
    return I.C.reach({}) ? std::optional(Cluster.fault(I, What)) : std::nullopt;
  };
  if (Cluster.OfKernel && productOf(Cluster.Asked) != 0 &&
      Cluster.Asked != Cluster.used())
    return Fault(llvm::formatv(
        "the launch asks for a cluster of {0}, and '{1}' declares {2}",
        shapeText(Cluster.Asked), Kernel->DisplayName.str(),
        shapeText(Cluster.used())));
  if (Bound && Blocks > Bound->Of)
    return Fault(llvm::formatv("cluster of {0} blocks is over the {1} that the "
                               "__launch_bounds__ of '{2}' allow",
                               Blocks, Bound->Of, Kernel->DisplayName.str()));
  if (Blocks > MostBlocks && I.oldestTarget().SharedMax != 0)
    return Fault(llvm::formatv(
        "cluster of {0} blocks is over the limit of {1}, even with an opt-in",
        Blocks, MostBlocks));
  if (Blocks <= MostPortableBlocks || !Kernel || I.Launch.MayHaveLargeCluster ||
      !I.lacksOptIn())
    return std::nullopt;
  return Fault(llvm::formatv(
      "cluster of {0} blocks is over the limit of {1} with no opt-in", Blocks,
      MostPortableBlocks));
}

std::optional<Draft> checkCluster(Inspection &I) {
  const Axes &Cluster = I.Launch.Cluster;
  const auto HasNoCluster = [&] {
    return I.C(Cluster[0])->isFalse() && !I.C(I.Launch.Kernel)->HasSelect &&
           !(I.kernel() && I.traits().Cluster);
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
