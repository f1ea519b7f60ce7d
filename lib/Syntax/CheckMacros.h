// Finds the macro with which a file checks CUDA errors.
#ifndef LAUNCHLINT_SYNTAX_CHECKMACROS_H
#define LAUNCHLINT_SYNTAX_CHECKMACROS_H

#include "Syntax/FileScan.h"
#include "Syntax/MacroUse.h"
#include "Syntax/SourceLines.h"
#include "clang/Lex/Preprocessor.h"

namespace launchlint {

/// The names live as long as this does.
class CheckMacros {
public:
  CheckMacros(const FileScan &Functions, const ParentMaps &Written,
              SourceLines &Lines, const ir::Platform &Built,
              const clang::ASTContext &Context, clang::Preprocessor &PP)
      : Functions(Functions), Written(Written), Lines(Lines), Built(Built),
        Context(Context), SM(Context.getSourceManager()), PP(PP) {}

  /// The macro that the main file uses most, in ErrorCheckMacro's form, or "".
  llvm::StringRef favourite();
  /// With no name if none is valid at the launch.
  ir::Checker checkFor(const LaunchSite &Site, const ir::WrittenLaunch &Launch);
  ir::Checker checkerOf(llvm::StringRef Name, clang::SourceLocation Loc);

private:
  llvm::StringRef libraryMacroAt(clang::SourceLocation Loc) const;
  void findUses();
  void noteUse(const clang::CallExpr &Call,
               const clang::FunctionDecl &Function);
  llvm::StringRef mostUsed(llvm::function_ref<bool(const MacroUse &)> Counts);

  const FileScan &Functions;
  const ParentMaps &Written;
  SourceLines &Lines;
  const ir::Platform &Built;
  const clang::ASTContext &Context;
  const clang::SourceManager &SM;
  clang::Preprocessor &PP;
  std::optional<std::vector<MacroUse>> Uses;
};

} // namespace launchlint

#endif
