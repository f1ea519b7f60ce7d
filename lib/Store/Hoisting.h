// Finds the headers that a file may read ahead of their turn, from a
// precompiled file, and mean the same.
#ifndef LAUNCHLINT_STORE_HOISTING_H
#define LAUNCHLINT_STORE_HOISTING_H

#include "Parse/Parser.h"
#include "Workspace/StandIns.h"
#include "Workspace/Workspace.h"
#include "llvm/ADT/BitVector.h"

namespace launchlint {

/// A header, with all that it includes and that is not hoistable by itself.
struct Hoistable {
  /// The `#include` that reads it.
  std::string Directive;
  /// The same in all files for which the directive reads the same texts.
  uint64_t Identity = 0;
  /// In rough milliseconds.
  unsigned Cost = 0;
  /// It is read without the project's folders and macros.
  bool IsMovable = false;
  /// The indices of those that must be read before it. All are earlier.
  llvm::BitVector Needs;
  /// The file does not include it, and does not mind it.
  bool IsSpare = false;
};

class Hoister {
public:
  explicit Hoister(SourceTree &Tree) : Tree(Tree) {}

  /// The first stands for the common headers of C++, and the movable ones
  /// follow.
  std::vector<Hoistable> hoistablesOf(const ParseRequest &Request,
                                      const Unit &Source,
                                      const StandIns &Generated);

private:
  class Walk;

  bool affects(const SourceFile &Earlier, const SourceFile &Later);
  const SourceFile &generated(const std::string &Path, const std::string &Text);

  SourceTree &Tree;
  llvm::DenseMap<std::pair<const SourceFile *, const SourceFile *>, bool>
      Affects;
  std::map<std::pair<std::string, std::string>, SourceFile> Generated;
};

} // namespace launchlint

#endif
