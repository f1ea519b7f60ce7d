// What stands before a statement in any configuration, which the AST of one
// configuration does not tell.
#ifndef LAUNCHLINT_SYNTAX_SURROUNDINGS_H
#define LAUNCHLINT_SYNTAX_SURROUNDINGS_H

#include "clang/AST/ASTContext.h"

#include "IR/Syntax.h"
#include "Syntax/SourceLines.h"

namespace launchlint {

class Surroundings {
public:
  Surroundings(const clang::ASTContext &Context, SourceLines &Lines)
      : Context(Context), Lines(Lines) {}

  /// Whether the statement that starts at this place in a file may be all that
  /// an `if`, a loop or a pragma governs.
  bool mayBeABody(clang::SourceLocation Begin);
  ir::ParallelRegion regionOpenedBy(const clang::Stmt &Code,
                                    const clang::Stmt *Parent);

private:
  /// What may come right before a token.
  struct Lead {
    /// The head of a statement, or a pragma.
    bool IsOpen = false;
    /// A name or a call, which in a block can only be a macro.
    bool MayBeMacro = false;
    ir::ParallelRegion Opens = ir::ParallelRegion::None;

    void add(const Lead &Other);
  };

  Lead leadOf(clang::SourceLocation Loc);
  void scan(clang::FileID File);

  const clang::ASTContext &Context;
  SourceLines &Lines;
  llvm::DenseSet<clang::FileID> Scanned;
  /// Only for the tokens that may follow something open.
  llvm::DenseMap<clang::SourceLocation, Lead> Leads;
};

} // namespace launchlint

#endif
