// Everything that is known about one translation unit.
#ifndef LAUNCHLINT_FACTS_FILEFACTS_H
#define LAUNCHLINT_FACTS_FILEFACTS_H

#include "Facts/Explorer.h"
#include "Facts/KernelFacts.h"
#include "Models/ModelTable.h"
#include "Program/Syntax.h"

namespace launchlint {

struct FileFacts {
  FileFacts(clang::ASTContext &Context, const Options &Opts)
      : Targets(targetsOf(Context, Opts)),
        RunsOn(withNewer(Targets,
                         Opts.SuitsNewerTargets && !Targets.back().Assumed,
                         sharedMemoryModeOf(Context))),
        Models(Context, Pool,
               DeviceModel(Pool, Targets, RunsOn,
                           forgetsErrors(Context, Opts.Macros))),
        File(Context, Opts, Pool, Models), Explored(explore(File)),
        Kernels(File) {}

  static std::vector<Target> targetsOf(const clang::ASTContext &Context,
                                       const Options &Opts) {
    std::vector<Target> All = targetsFor(Opts.Targets, isHip(Context));
    for (Target &T : All)
      if (T.isAmd())
        T.Lanes = numberOfMacro(WavefrontMacro, Opts.Macros).value_or(T.Lanes);
    return All;
  }

  static std::vector<Target> withNewer(std::vector<Target> All, bool SuitsNewer,
                                       SharedMemoryMode Mode) {
    const unsigned Newest = All.back().Capability;
    llvm::copy_if(
        knownTargets(), std::back_inserter(All),
        [&](const Target &T) { return SuitsNewer && T.Capability > Newest; });
    if (Mode != SharedMemoryMode::Oversized)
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
  FileContext File;
  Exploration Explored;
  KernelCache Kernels;
  Syntax Written;
};

} // namespace launchlint

#endif
