// What all runs of the interpreter over one translation unit share.
#ifndef LAUNCHLINT_ENGINE_FILECONTEXT_H
#define LAUNCHLINT_ENGINE_FILECONTEXT_H

#include "Engine/Library.h"
#include "Program/FunctionGraph.h"
#include "launchlint/Analysis.h"

namespace launchlint {

class FileContext {
public:
  FileContext(clang::ASTContext &Context, const Options &Opts, TermPool &Pool,
              Library &Models)
      : Context(Context), Opts(Opts), Functions(Context), Pool(Pool),
        Models(Models) {}

  const FunctionGraph &graphOf(const clang::FunctionDecl &Function) {
    std::unique_ptr<FunctionGraph> &Graph = Graphs[&Function];
    if (!Graph)
      Graph = std::make_unique<FunctionGraph>(Function, Functions);
    return *Graph;
  }

  /// Cheaper than its graph.
  const Unparsed &gapsOf(const clang::FunctionDecl &Function) {
    if (const auto Made = Graphs.find(&Function); Made != Graphs.end())
      return Made->second->unparsed();
    return Gaps.try_emplace(&Function, Function).first->second;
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
  Program Functions;
  TermPool &Pool;
  Library &Models;

private:
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<FunctionGraph>>
      Graphs;
  std::map<const clang::FunctionDecl *, Unparsed> Gaps;
};

} // namespace launchlint

#endif
