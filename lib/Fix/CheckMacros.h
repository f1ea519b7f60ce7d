// Finds the macro with which a file checks CUDA errors.
#ifndef LAUNCHLINT_FIX_CHECKMACROS_H
#define LAUNCHLINT_FIX_CHECKMACROS_H

#include "Engine/FileContext.h"
#include "Fix/Editor.h"
#include "Fix/MacroUse.h"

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
  std::string libraryMacroAt(clang::SourceLocation Loc) const;
  void findUses();
  void noteUse(const clang::CallExpr &Call,
               const clang::FunctionDecl &Function);
  std::string mostUsed(llvm::function_ref<bool(const MacroUse &)> Counts);
  std::optional<MacroShape> shapeAt(llvm::StringRef Name,
                                    const LaunchSite &Site) const;
  bool isConfiguredValid(const LaunchSite &Site) const;
  std::string macroFor(const LaunchSite &Site);
  Edits printError(const LaunchSite &Site) const;

  const FileContext &File;
  const Syntax &Written;
  const Editor &Edit;
  std::optional<std::vector<MacroUse>> Uses;
};

} // namespace launchlint

#endif
