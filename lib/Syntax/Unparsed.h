// Clang drops a statement that it cannot parse. This finds what such statements
// may have done, so that their absence causes no finding.
#ifndef LAUNCHLINT_SYNTAX_UNPARSED_H
#define LAUNCHLINT_SYNTAX_UNPARSED_H

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// The command calls this undeclared name in the place of a broken expression.
constexpr llvm::StringLiteral UnparsedCallee = "__launchlint_unparsed";

/// The token that stands for an expression which does not parse.
constexpr llvm::StringLiteral UnparsedToken = "$";

/// A call that only the text shows.
struct DroppedCall {
  llvm::StringRef Name;
  clang::SourceLocation Loc;
  bool IsStatement;
};

/// Clang drops an enumerator's value if that does not parse, and counts on.
bool mayBeMisnumbered(const clang::EnumConstantDecl &Enumerator);

class Unparsed {
public:
  /// Empty unless the translation unit has errors.
  explicit Unparsed(const clang::FunctionDecl &Function);

  /// Whether dropped code before \p Use may have changed or tested \p Variable.
  bool mayHaveTouched(const clang::VarDecl &Variable,
                      clang::SourceLocation Use) const;
  /// In the order of the text.
  llvm::ArrayRef<DroppedCall> droppedCalls() const { return Calls; }
  /// The first place where unparsed code may return, or guard or repeat what
  /// follows; invalid if there is none.
  clang::SourceLocation firstDetour() const { return FirstDetour; }
  /// Whether \p S is a call that did not resolve and stands as a statement.
  bool isCallStatement(const clang::Stmt *S) const {
    return CallStatements.contains(S);
  }
  /// Whether a branch or a case ends in unparsed code that may throw or return.
  bool mayLeave(const clang::Stmt *Branch) const {
    return Leaving.contains(Branch);
  }
  bool isEmpty() const { return !HasGaps; }

  /// The identifiers in dropped code, each with its first place.
  const llvm::StringMap<clang::SourceLocation> &mentions() const {
    return Mentions;
  }

private:
  friend class UnparsedFinder;

  const clang::SourceManager *SM;
  llvm::StringMap<clang::SourceLocation> Mentions;
  std::vector<DroppedCall> Calls;
  clang::SourceLocation FirstDetour;
  bool HasGaps = false;
  llvm::DenseSet<const clang::Stmt *> CallStatements;
  llvm::DenseSet<const clang::Stmt *> Leaving;
};

} // namespace launchlint

#endif
