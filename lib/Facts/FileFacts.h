// Everything that is known about one file's launches.
#ifndef LAUNCHLINT_FACTS_FILEFACTS_H
#define LAUNCHLINT_FACTS_FILEFACTS_H

#include "Facts/Agreement.h"
#include "Facts/ErrorFlow.h"
#include "Facts/KernelFacts.h"
#include "Facts/Teamwork.h"
#include "Models/ModelTable.h"

namespace launchlint {

struct FileFacts {
  FileFacts(Program &Linked, const Options &Opts)
      : Targets(targetsOf(Linked.Home.Platform, Opts)),
        RunsOn(withNewer(Targets,
                         Opts.SuitsNewerTargets && !Targets.back().Assumed,
                         Linked.Home.Platform.Mode)),
        Models(Pool, DeviceModel(Pool, Targets, RunsOn,
                                 Linked.Home.Platform.ForgetsErrors)),
        Env(Linked, Opts, Pool, Models), Explored(explore(Env, AllRuns)) {}

  static std::vector<Target> targetsOf(const ir::Platform &Own,
                                       const Options &Opts) {
    std::vector<Target> All = targetsFor(Opts.Targets, Own.IsHip);
    for (Target &T : All)
      if (T.isAmd())
        T.Lanes = Own.Lanes.value_or(T.Lanes);
    return All;
  }

  static std::vector<Target> withNewer(std::vector<Target> All, bool SuitsNewer,
                                       ir::SharedMemoryMode Mode) {
    const unsigned Newest = All.back().Capability;
    llvm::copy_if(
        knownTargets(), std::back_inserter(All),
        [&](const Target &T) { return SuitsNewer && T.Capability > Newest; });
    if (Mode != ir::SharedMemoryMode::Oversized)
      for (Target &T : All)
        if (!T.isAmd())
          T.SharedMax = std::min(T.SharedMax, MostOrdinaryShared);
    return All;
  }

  /// Oldest first, and never empty.
  const std::vector<Target> Targets;
  const std::vector<Target> RunsOn;
  TermPool Pool;
  ModelTable Models;
  Environment Env;
  Runs AllRuns{Env};
  Exploration Explored;
  ErrorFlow Errors{Env, AllRuns, Explored};
  KernelCache Kernels{Env};
  std::map<const Path *, CaseTree> Cases;
  /// By all the values of the case.
  std::map<std::vector<const void *>, Agreement> Agreements;
  /// The width, and whether the run began in another file. Each has a budget.
  using Purpose = std::pair<bool, bool>;
  /// How many of those each launch has.
  std::map<std::pair<const ir::Site *, Purpose>, unsigned> Examined;
  /// The terms that they have made, for each kernel as written.
  std::map<std::pair<Location, Purpose>, uint64_t> KernelWork;
  std::map<const Agreement *, Teamwork> Teams;
  /// What the runs of blocks have computed, for each kernel as written.
  std::map<Location, uint64_t> BlockWork;
  llvm::DenseMap<const ir::Function *, bool> NamesStaticShared;
  /// Whether another file may opt each kernel in.
  llvm::DenseMap<const ir::Function *, bool> OptedIn;
};

} // namespace launchlint

#endif
