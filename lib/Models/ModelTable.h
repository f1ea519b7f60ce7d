// Finds the models of a library function by its qualified name.
#ifndef LAUNCHLINT_MODELS_MODELTABLE_H
#define LAUNCHLINT_MODELS_MODELTABLE_H

#include "Models/Model.h"

namespace launchlint {

class ModelTable final : public Library {
public:
  ModelTable(const clang::ASTContext &Context, TermPool &Pool,
             DeviceModel Device)
      : Context(Context), Pool(Pool), Device(std::move(Device)) {}

  Value call(Interpreter &I, const Invocation &Call) override;
  void destroy(Interpreter &I, const Invocation &Call) override;
  bool knowsUndeclared(llvm::StringRef Name) const override;
  Value callUndeclared(Interpreter &I, llvm::StringRef Name,
                       const Invocation &Call) override;
  Value launch(Interpreter &I, const LaunchSite &Site) override;
  void passOutOfSight(Interpreter &I, const Term *Argument,
                      const FunctionInfo *Body) override;
  Value valueOf(const clang::FieldDecl &Field) override;
  Value valueOf(const clang::VarDecl &Global) override;

  DeviceModel &device() { return Device; }

private:
  using Rows = llvm::SmallVector<const ModelRow *, 2>;
  Rows rowsFor(const clang::FunctionDecl &Function);

  const clang::ASTContext &Context;
  TermPool &Pool;
  DeviceModel Device;
  llvm::DenseMap<const clang::FunctionDecl *, Rows> Found;
};

} // namespace launchlint

#endif
