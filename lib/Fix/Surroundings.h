// What stands before a statement in any configuration, which the AST of one
// configuration does not tell.
#ifndef LAUNCHLINT_FIX_SURROUNDINGS_H
#define LAUNCHLINT_FIX_SURROUNDINGS_H

#include "clang/AST/ASTContext.h"

namespace launchlint {

/// A block of OpenMP or OpenACC, which no jump and no exception may leave.
enum class ParallelRegion : uint8_t { None, Structured, ListsItsVariables };

class Surroundings {
public:
  explicit Surroundings(const clang::ASTContext &Context) : Context(Context) {}

  /// Whether the statement that starts at this place in a file may be all that
  /// an `if`, a loop or a pragma governs.
  bool mayBeABody(clang::SourceLocation Begin);
  ParallelRegion regionOpenedBy(const clang::Stmt &Code,
                                const clang::Stmt *Parent);

private:
  /// What may come right before a token.
  struct Lead {
    /// The head of a statement, or a pragma.
    bool IsOpen = false;
    /// A name or a call, which in a block can only be a macro.
    bool MayBeMacro = false;
    ParallelRegion Opens = ParallelRegion::None;

    void add(const Lead &Other);
  };

  Lead leadOf(clang::SourceLocation Loc);
  void scan(clang::FileID File);

  const clang::ASTContext &Context;
  llvm::DenseSet<clang::FileID> Scanned;
  /// Only for the tokens that may follow something open.
  llvm::DenseMap<clang::SourceLocation, Lead> Leads;
};

} // namespace launchlint

#endif
