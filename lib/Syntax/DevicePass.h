// Finds the code that the preprocessor may
// give otherwise in the GPU's.
#ifndef LAUNCHLINT_SYNTAX_DEVICEPASS_H
#define LAUNCHLINT_SYNTAX_DEVICEPASS_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

/// The conditionals in one function that depend on the pass.
struct PassConditionals {
  std::vector<clang::SourceRange> Ranges;
  /// The first that may jump, loop, or set an index or a pointer, so that what
  /// follows may differ too; invalid if there is none.
  clang::SourceLocation FirstDetour;
};

class DevicePass {
public:
  DevicePass(const clang::ASTContext &Context,
             llvm::ArrayRef<clang::FileID> Precompiled)
      : Context(Context), Precompiled(Precompiled) {}

  /// False if no file of the project tests the pass.
  bool matters();
  const PassConditionals &conditionalsIn(const clang::FunctionDecl &Function);
  /// Whether \p Loc is spelled in a branch of an #if that tests the pass.
  bool isSpecific(clang::SourceLocation Loc);
  /// Whether the code, or a constant or function that it names, is chosen by
  /// the preprocessor and so may differ.
  bool mayDiffer(const clang::Stmt *Code);
  /// Whether the text of \p Range names a macro that may.
  bool namesPassMacro(clang::SourceRange Range);

private:
  bool dependsOnPass(llvm::StringRef Macro);
  void findPassMacros();
  bool mayDiffer(const clang::ValueDecl &Named);

  const clang::ASTContext &Context;
  llvm::ArrayRef<clang::FileID> Precompiled;
  std::optional<llvm::StringSet<>> PassMacros;
  /// The macros that the project's files define in any configuration.
  llvm::StringSet<> Defined;
  std::map<const clang::FunctionDecl *, PassConditionals> Found;
  /// The offsets between which each file tests the pass.
  llvm::DenseMap<clang::FileID, std::vector<std::pair<size_t, size_t>>>
      Specific;
  llvm::DenseMap<const clang::ValueDecl *, bool> Differing;
};

} // namespace launchlint

#endif
