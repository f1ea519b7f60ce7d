// Summarises, from the text, the calls that no run accounts for: those that did
// not parse, and those in code that no run got through.
#ifndef LAUNCHLINT_FACTS_TEXTEDGES_H
#define LAUNCHLINT_FACTS_TEXTEDGES_H

#include "Engine/TextChecks.h"

namespace launchlint {

class TextEdges {
public:
  using SummaryOf = std::function<FunctionSummary &(const FunctionInfo &)>;

  TextEdges(FileContext &File, SummaryOf Summary);

  /// The function's unresolved and dropped calls whose names are \p Wanted.
  void addUnresolved(const FunctionInfo &Caller,
                     llvm::function_ref<bool(llvm::StringRef)> Wanted);
  /// Its resolved calls whose callees are \p Wanted.
  void
  addResolved(const FunctionInfo &Caller,
              llvm::function_ref<bool(const clang::FunctionDecl &)> Wanted);
  /// Every call in this file that leads to the function.
  void addCallersOf(const FunctionInfo &Callee);
  /// Says whether it is a lambda in code that was dropped, and if so takes it
  /// to be called there.
  bool addIfDropped(const FunctionInfo &Lambda);

  /// What follows \p Loc in the function, for an error that is waiting there.
  UnreadPaths unreadAfter(const FunctionInfo &Function,
                          clang::SourceLocation Loc);
  /// A check in this function is seen, but not whether every path meets it.
  void doubtChecksIn(const FunctionInfo &Function, Doubt Why) {
    Doubts[&Function] = std::move(Why);
  }

private:
  using LastCalls = std::map<std::string, clang::SourceLocation>;

  void note(LastCalls &Calls, std::string Key, clang::SourceLocation Loc) const;
  void add(const FunctionInfo &Caller, const LastCalls &Calls);

  FileContext &File;
  SummaryOf Summary;
  llvm::DenseMap<const FunctionInfo *,
                 llvm::SmallVector<const FunctionInfo *, 2>>
      Users;
  llvm::DenseMap<const FunctionInfo *, Doubt> Doubts;
  llvm::DenseSet<const FunctionInfo *> Linked;
  /// The functions whose callers are still to be added.
  std::vector<const FunctionInfo *> Waiting;
};

} // namespace launchlint

#endif
