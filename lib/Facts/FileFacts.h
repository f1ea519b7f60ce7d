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
      : Targets(Opts.Targets.empty() ? std::vector{assumedTarget()}
                                     : Opts.Targets),
        Models(Context, Pool, Targets), File(Context, Opts, Pool, Models),
        Explored(explore(File)), Kernels(File) {
    if (Opts.SuitsNewerTargets && !Opts.Targets.empty())
      llvm::copy_if(knownTargets(), std::back_inserter(RunsOn),
                    [&](const Target &T) {
                      return T.Capability > Targets.back().Capability;
                    });
  }

  /// Oldest first, and never empty.
  const std::vector<Target> Targets;
  std::vector<Target> RunsOn = Targets;
  TermPool Pool;
  ModelTable Models;
  FileContext File;
  Exploration Explored;
  KernelCache Kernels;
  Syntax Written;
};

} // namespace launchlint

#endif
