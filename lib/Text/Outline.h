// The model of a file's text: what its tokens tell in every configuration, with
// no macro expanded.
#ifndef LAUNCHLINT_TEXT_OUTLINE_H
#define LAUNCHLINT_TEXT_OUTLINE_H

#include "Text/Condition.h"
#include "Text/RawTokens.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include <deque>
#include <string>
#include <vector>

namespace launchlint {

/// One arm of a conditional directive.
struct Branch {
  /// Offsets of its own `#`, and of the one that ends it.
  unsigned Begin = 0, End = UINT_MAX;
  /// As written, on one line.
  std::string Directive;
  /// The tokens of an `#if` that means the same; none for `#else`.
  std::vector<llvm::StringRef> Condition;
  const Branch *Previous = nullptr;

  /// Whether the arm is the one that its conditional takes; nothing if unknown.
  std::optional<bool> isTaken(MacroLookup Lookup) const;
};

struct Include {
  /// Empty if a macro gives the name.
  llvm::StringRef Name;
  bool IsQuoted = false;

  /// \p Line is the directive, from its `#`.
  static Include of(RawTokens Line);
};

/// An identifier, with a guess at its role from the tokens around it.
struct Word : llvm::StringRef {
  enum class Role : uint8_t {
    Use,
    /// It follows `std::`.
    Standard,
    /// Of a function.
    Declaration,
    Definition,
    /// A constant that gets its value.
    Constant
  };

  Role Is = Role::Use;
  /// It is in the head of a statement that starts in the first column.
  bool IsAtMargin = false;
  /// It stands before a `(` or a `;`, or ends a macro.
  bool MayBeCalled = false;
};

/// A `#define` or an `#undef`.
struct Definition {
  llvm::StringRef Name;
  unsigned Begin = 0, End = 0;
  bool Undefines = false;
  /// It, or a name that it pastes together, may launch.
  bool MayLaunch = false;
  /// It has no parameters, and its body starts like a constant.
  bool IsNumber = false;
  /// It is a number under `#ifndef` of its own name, so the build may set it.
  bool IsDefault = false;
};

/// Comments and strings are left out. Offsets are those of the file.
class Outline {
public:
  explicit Outline(llvm::StringRef Source);
  Outline(const Outline &) = delete;
  Outline &operator=(const Outline &) = delete;

  /// Outermost first.
  llvm::SmallVector<const Branch *> branchesAround(unsigned Offset) const;
  /// Whether no configuration compiles the place, as under `#if 0`.
  bool isDead(unsigned Offset) const;
  const Definition *definitionAround(unsigned Offset) const;
  unsigned offsetOf(llvm::StringRef Part) const {
    return Part.data() - Text.data();
  }
  llvm::ArrayRef<Word> wordsIn(size_t Begin, size_t End) const;
  llvm::ArrayRef<Word> wordsOf(const Definition &Macro) const {
    return wordsIn(Macro.Begin, Macro.End);
  }

  std::vector<Include> Includes;
  /// A macro names one of them.
  bool HasComputedInclude = false;
  /// The words in its conditional directives, sorted.
  std::vector<llvm::StringRef> Tested;
  /// The offset of the last word of each `#pragma GCC system_header`.
  std::vector<unsigned> SystemPragmas;
  /// It has a concept, or includes a header, that C++17 lacks.
  bool NeedsCxx20 = false;
  /// True if in doubt; and the same outside the definitions of macros.
  bool MayLaunch = false, MayLaunchDirectly = false;

  std::vector<Definition> Definitions;
  /// Of each `<<<`, and of each launch function's name where it is called.
  std::vector<unsigned> Launches;
  /// Each identifier in code or in a macro's body, in order.
  std::vector<Word> Words;
  /// The names called after `.` or `->`, and after a library's namespace.
  llvm::DenseSet<llvm::StringRef> Members, Qualified;

private:
  class Reader;

  std::string Text;
  std::deque<Branch> Branches;
};

} // namespace launchlint

#endif
