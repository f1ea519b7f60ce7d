// What all runs of the interpreter over one translation unit share.
#ifndef LAUNCHLINT_ENGINE_SESSION_H
#define LAUNCHLINT_ENGINE_SESSION_H

#include "Engine/DeviceModel.h"
#include "Program/FunctionGraph.h"
#include "launchlint/Analysis.h"

namespace launchlint {

class Session {
public:
  Session(clang::ASTContext &Context, const Options &Opts)
      : Context(Context), Opts(Opts),
        Targets(Opts.Targets.empty() ? std::vector{assumedTarget()}
                                     : Opts.Targets),
        Functions(Context), Device(Pool, Targets) {}

  const FunctionGraph &graphOf(const clang::FunctionDecl &Function) {
    std::unique_ptr<FunctionGraph> &Graph = Graphs[&Function];
    if (!Graph)
      Graph = std::make_unique<FunctionGraph>(Function, Functions);
    return *Graph;
  }

  /// Like Program::infoOf, but first asks for a body that was postponed.
  const FunctionInfo *bodyOf(const clang::FunctionDecl &Function) {
    if (Opts.Instantiate && !Function.hasBody() &&
        !Functions.isSystem(&Function))
      Opts.Instantiate(Function);
    return Functions.infoOf(&Function);
  }

  clang::ASTContext &Context;
  const Options &Opts;
  /// Oldest first, and never empty.
  const std::vector<Target> Targets;
  Program Functions;
  TermPool Pool;
  DeviceModel Device;

private:
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<FunctionGraph>>
      Graphs;
};

} // namespace launchlint

#endif
