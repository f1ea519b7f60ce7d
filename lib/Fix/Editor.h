// Source edits that rules share. Each gives nothing where a macro or the shape
// of the code makes the edit unsafe.
#ifndef LAUNCHLINT_FIX_EDITOR_H
#define LAUNCHLINT_FIX_EDITOR_H

#include "Fix/Surroundings.h"
#include "Program/Syntax.h"
#include "launchlint/Finding.h"
#include "clang/AST/ASTContext.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

using Edits = std::vector<clang::FixItHint>;

class Editor {
public:
  Editor(const clang::ASTContext &Context, const Syntax &Written,
         const clang::Preprocessor *Macros)
      : Context(Context), SM(Context.getSourceManager()), Written(Written),
        Macros(Macros) {}

  ParallelRegion regionOf(const LaunchSite &Site) const;
  /// Whether code beside the launch may throw.
  bool mayThrowAt(const LaunchSite &Site) const;

  /// The characters that spell the range in one of the project's files.
  std::optional<clang::CharSourceRange> rangeOf(clang::SourceRange Range) const;
  /// The text of an expression that can be evaluated twice, or "".
  llvm::StringRef repeatableText(const clang::Expr *E) const;
  /// The same, in parentheses unless it binds more tightly than any operator.
  std::string operandText(const clang::Expr *E) const;
  std::optional<clang::FixItHint> replace(const clang::Expr *E,
                                          llvm::StringRef With) const;

  /// Adds a statement beside the one that holds \p Code, with braces if needed.
  Edits insertAfter(const clang::Stmt *Code,
                    const clang::FunctionDecl &Function,
                    llvm::StringRef Statement) const;
  Edits insertAtStart(const clang::FunctionDecl &Function,
                      llvm::StringRef Statement) const;
  /// These three need \p Code to be the whole statement.
  Edits insertBefore(const clang::Stmt *Code,
                     const clang::FunctionDecl &Function,
                     llvm::StringRef Statement) const;
  /// Makes the statement that holds \p Code run only if \p Condition holds.
  Edits guard(const clang::Stmt *Code, const clang::FunctionDecl &Function,
              llvm::StringRef Condition) const;
  /// Puts \p Before in front of it, and \p After in the place of its semicolon.
  Edits wrap(const clang::Stmt *Code, const clang::FunctionDecl &Function,
             llvm::StringRef Before, llvm::StringRef After) const;
  /// \p Change to \p Function, with an #include of the first of these system
  /// headers unless its file has one of them.
  Edits including(llvm::ArrayRef<llvm::StringRef> Headers,
                  const clang::FunctionDecl &Function, Edits Change) const;

private:
  struct Placement {
    clang::SourceLocation Begin;
    /// Just past the semicolon.
    clang::SourceLocation End;
    bool NeedsBraces;
    /// The line break and the indentation before it, or a space.
    std::string Separator;
  };

  std::optional<Placement> place(const clang::Stmt *Code,
                                 const clang::FunctionDecl &Function) const;
  std::optional<Placement>
  placeWhole(const clang::Stmt *Code,
             const clang::FunctionDecl &Function) const;

  const clang::ASTContext &Context;
  const clang::SourceManager &SM;
  const Syntax &Written;
  const clang::Preprocessor *Macros;
  mutable Surroundings Around{Context};
};

/// Whether the edit only adds an #include, which one fix can do for many.
inline bool isInclude(const clang::FixItHint &Edit) {
  return llvm::StringRef(Edit.CodeToInsert).starts_with("#include");
}

} // namespace launchlint

#endif
