// Only the host's pass is parsed. This finds the code that the preprocessor may
// give otherwise in the GPU's.
#ifndef LAUNCHLINT_PROGRAM_DEVICEPASS_H
#define LAUNCHLINT_PROGRAM_DEVICEPASS_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

/// The conditionals in one function that depend on the pass.
struct PassConditionals {
  std::vector<clang::SourceRange> Ranges;
  /// The first that may jump, loop, or set an index or a pointer, so that what
  /// follows may differ too; invalid if there is none.
  clang::SourceLocation FirstDetour;
  /// That one comes before any other code.
  bool HidesAll = false;
};

class DevicePass {
public:
  DevicePass(const clang::ASTContext &Context,
             llvm::ArrayRef<clang::FileID> Precompiled)
      : Context(Context), Precompiled(Precompiled) {}

  const PassConditionals &conditionalsIn(const clang::FunctionDecl &Function);

private:
  bool dependsOnPass(llvm::StringRef Macro);
  void findPassMacros();

  const clang::ASTContext &Context;
  llvm::ArrayRef<clang::FileID> Precompiled;
  std::optional<llvm::StringSet<>> PassMacros;
  /// The macros that the project's files define in any configuration.
  llvm::StringSet<> Defined;
  std::map<const clang::FunctionDecl *, PassConditionals> Found;
};

} // namespace launchlint

#endif
