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
      : Targets(targetsFor(Opts.Targets, isHip(Context))),
        RunsOn(withNewer(Targets,
                         Opts.SuitsNewerTargets && !Targets.back().Assumed)),
        Models(Context, Pool, DeviceModel(Pool, Targets, RunsOn)),
        File(Context, Opts, Pool, Models), Explored(explore(File)),
        Kernels(File) {}

  static std::vector<Target> withNewer(std::vector<Target> All,
                                       bool SuitsNewer) {
    const unsigned Newest = All.back().Capability;
    llvm::copy_if(
        knownTargets(), std::back_inserter(All),
        [&](const Target &T) { return SuitsNewer && T.Capability > Newest; });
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
