// Whether the code of two findings differs only in the names of variables.
#ifndef LAUNCHLINT_CONFIG_RENAMING_H
#define LAUNCHLINT_CONFIG_RENAMING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace launchlint {

/// A finding's code, whose tokens have no spaces between them.
class RenamableCode {
public:
  RenamableCode(llvm::StringRef Code, llvm::StringRef KernelVariable);

  /// How many variables \p Old names otherwise; nothing if that is not all.
  std::optional<unsigned> renamedSince(llvm::StringRef Old) const;

private:
  struct Piece {
    llvm::StringRef Text;
    bool IsVariable;
    bool IsMember;
  };
  llvm::SmallVector<Piece> Pieces;
};

} // namespace launchlint

#endif
