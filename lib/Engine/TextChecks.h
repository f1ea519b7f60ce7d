// Judges, by the names that it calls, code that was not run.
#ifndef LAUNCHLINT_ENGINE_TEXTCHECKS_H
#define LAUNCHLINT_ENGINE_TEXTCHECKS_H

#include "Engine/FileContext.h"
#include "Summary/Keys.h"

namespace launchlint {

/// What some calls may do about the last error.
struct PossibleChecks {
  /// One of them reads it.
  bool Reads = false;
  /// The keys of those that only other files can tell about.
  std::vector<std::string> Keys;

  UnreadPaths unreadPaths() const {
    return Reads ? UnreadPaths() : UnreadPaths{Keys};
  }
};

/// Adds a call of this name that did not resolve.
void addUnresolved(FileContext &File, llvm::StringRef Name, CallForm Form,
                   PossibleChecks &Into);
/// The dropped calls after \p Loc; all of them if it is invalid.
PossibleChecks droppedAfter(FileContext &File, const Unparsed &Gaps,
                            clang::SourceLocation Loc);
/// Every call of the function that can follow \p Loc, parsed or not.
PossibleChecks callsAfter(FileContext &File, const FunctionInfo &Function,
                          clang::SourceLocation Loc);

/// Calls \p Action for each call in the body but not in its lambdas. The callee
/// is null if only its name is known.
void forEachCall(
    FileContext &File, const FunctionInfo &Function,
    llvm::function_ref<void(const clang::FunctionDecl *Callee,
                            llvm::StringRef Name, const clang::Stmt &Code)>
        Action);

/// The name of a callee, as "Class::name" where a dependent call tells the
/// class.
std::string scopedCalleeName(const clang::Expr *Callee);

} // namespace launchlint

#endif
