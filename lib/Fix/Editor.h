// Source edits that rules share. Each gives nothing where a macro or the shape
// of the code makes the edit unsafe.
#ifndef LAUNCHLINT_FIX_EDITOR_H
#define LAUNCHLINT_FIX_EDITOR_H

#include "IR/Module.h"

namespace launchlint {

using Edits = std::vector<TextEdit>;

/// The values of TextEdit::Rank: what ends one statement comes before what
/// starts the next.
enum EditRank : uint8_t {
  Unranked,
  IncludeRank,
  AfterStatement,
  ClosingBrace,
  AfterChoice,
  OpeningBrace,
  Preparation,
  BeforeStatement,
  ConditionRank,
  WrapperRank
};

/// Sorted, and with the insertions at one offset made one, for those who apply
/// edits and know no ranks.
Edits joined(llvm::ArrayRef<TextEdit> Changes);

struct Fix {
  std::string Title;
  /// A safe fix cannot change the results of a program that worked.
  bool Safe = false;
  Edits Changes;
};

/// Nothing if there are no \p Changes.
std::optional<Fix> fixOf(const llvm::Twine &Title, Edits Changes,
                         bool IsSafe = false);

/// The text of an expression that can be evaluated twice, or "".
inline llvm::StringRef repeatableText(const ir::Excerpt &Code) {
  return Code.IsRepeatable ? Code.Text : "";
}
/// The same, in parentheses unless it binds more tightly than any operator.
std::string operandText(const ir::Excerpt &Code);

Edits replace(const ir::Excerpt &Code, const llvm::Twine &With);
Edits prepend(const ir::Excerpt &Code, const llvm::Twine &Text);
Edits append(const ir::Excerpt &Code, const llvm::Twine &Text);

/// Adds a statement after the one that holds a launch, with braces if needed.
Edits insertAfter(const ir::StatementPlace &At, llvm::StringRef Statement,
                  EditRank Rank = AfterStatement);
// These three need the launch to be the whole statement.
Edits insertBefore(const ir::StatementPlace &At, llvm::StringRef Statement,
                   EditRank Rank = Preparation);
/// Makes the statement run only if \p Condition holds.
Edits guard(const ir::StatementPlace &At, llvm::StringRef Condition);
/// Puts \p Before in front of it, and \p After in the place of its semicolon.
Edits wrap(const ir::StatementPlace &At, llvm::StringRef Before,
           llvm::StringRef After);

/// \p Change with an #include of the first of these system headers, unless its
/// file has one of them.
Edits including(llvm::ArrayRef<llvm::StringRef> Headers,
                const ir::IncludePlace &At, const ir::Platform &Built,
                Edits Change);

} // namespace launchlint

#endif
