// What a file's tokens tell in every configuration, with no macro expanded.
#ifndef LAUNCHLINT_FRONTEND_OUTLINE_H
#define LAUNCHLINT_FRONTEND_OUTLINE_H

#include "Frontend/Condition.h"
#include "Frontend/RawTokens.h"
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

/// A `#define` or an `#undef`.
struct Definition {
  llvm::StringRef Name;
  unsigned Begin = 0, End = 0;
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
  unsigned offsetOf(llvm::StringRef Word) const {
    return Word.data() - Text.data();
  }

  std::vector<Definition> Definitions;
  /// Of each `<<<`, and of each launch function's name where it is called.
  std::vector<unsigned> Launches;
  /// Each identifier in code or in a macro's body, in order.
  std::vector<llvm::StringRef> Words;
  /// The names called after `.` or `->`, and after a library's namespace.
  llvm::DenseSet<llvm::StringRef> Members, Qualified;

private:
  class Reader;

  std::string Text;
  std::deque<Branch> Branches;
};

} // namespace launchlint

#endif
