// Instantiates host templates, and device templates only when asked: they are
// most of the cost of a typical CUDA file.
#ifndef LAUNCHLINT_PARSE_INSTANTIATOR_H
#define LAUNCHLINT_PARSE_INSTANTIATOR_H

#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/DenseMap.h"

namespace launchlint {

/// The action's translation unit must be a prefix, as Sema then leaves pending
/// instantiations alone.
class Instantiator : public clang::SemaConsumer {
public:
  void InitializeSema(clang::Sema &Semantics) override;
  bool shouldSkipFunctionBody(clang::Decl *D) override;

protected:
  void instantiate(const clang::FunctionDecl &Function);
  void finishFile();
  /// For a precompiled file. \p Eagerly spares its readers the instances that
  /// its own code needs, though one may count on what they declare later.
  void finishLayer(bool Eagerly);

  clang::Sema &sema() const { return *S; }

private:
  bool isWanted(clang::ValueDecl &Pending);
  void instantiatePending(bool KeepUndefined);

  clang::Sema *S = nullptr;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Launching;
};

} // namespace launchlint

#endif
