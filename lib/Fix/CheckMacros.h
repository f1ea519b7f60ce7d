// Finds the macro with which a file checks CUDA errors.
#ifndef LAUNCHLINT_FIX_CHECKMACROS_H
#define LAUNCHLINT_FIX_CHECKMACROS_H

#include "Engine/FileContext.h"
#include "Fix/Editor.h"

namespace launchlint {

class CheckMacros {
public:
  CheckMacros(const FileContext &File, const Syntax &Written,
              const Editor &Edit)
      : File(File), Written(Written), Edit(Edit) {}

  /// The macro that the main file uses most, in ErrorCheckMacro's form, or "".
  std::string favourite();
  /// The edits that check the error right after the launch.
  Edits checkAfter(const LaunchSite &Site);

private:
  struct Use {
    std::string Name;
    clang::SourceLocation Loc;
    const clang::FunctionDecl *Function;
  };

  std::string libraryMacroAt(clang::SourceLocation Loc) const;
  void findUses();
  void noteUse(const clang::CallExpr &Call,
               const clang::FunctionDecl &Function);
  bool isUsable(const Use &Earlier, const LaunchSite &Site) const;
  std::string mostUsed(llvm::function_ref<bool(const Use &)> Counts);

  const FileContext &File;
  const Syntax &Written;
  const Editor &Edit;
  std::optional<std::vector<Use>> Uses;
};

} // namespace launchlint

#endif
