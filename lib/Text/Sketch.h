// What a file's text offers to the files after it, and takes from those before.
#ifndef LAUNCHLINT_TEXT_SKETCH_H
#define LAUNCHLINT_TEXT_SKETCH_H

#include "Text/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// It holds for every configuration, and errs towards too many names.
class Sketch {
public:
  using Word = llvm::CachedHashStringRef;

  explicit Sketch(llvm::StringRef Source);
  Sketch(const Sketch &) = delete;
  Sketch &operator=(const Sketch &) = delete;

  /// Whether it may matter that this file is read before \p Later.
  bool affects(const Sketch &Later) const;
  bool mentionsAny(llvm::ArrayRef<Word> Names) const;
  bool defines(Word Macro) const;

  struct Inclusion : Include {
    /// It stands before any code, and under no condition but the guard.
    bool IsLeading = false;
    /// How many of Macros, and of OpeningWords, come before it.
    size_t MacrosBefore = 0, WordsBefore = 0;
    unsigned Offset = 0;
  };
  /// An `#include_next` has no name.
  std::vector<Inclusion> Includes;
  /// Those that it defines or undefines, in order.
  std::vector<Word> Macros;
  /// The words of the directives that stand before any code, in order.
  std::vector<Word> OpeningWords;
  /// Including it again has no effect.
  bool IsGuarded = false;
  /// The first of Macros only guards it.
  bool HasGuardMacro = false;
  unsigned TokenCount = 0;

private:
  class Reader;

  const std::string Text;
  llvm::DenseSet<Word> Words;
  /// What it declares outside classes and functions, by the outermost
  /// namespace, or by "".
  llvm::StringMap<std::vector<Word>> Declared;
  bool HasUsingDirective = false;
};

} // namespace launchlint

#endif
