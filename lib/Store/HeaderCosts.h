// What the system's headers cost to parse, in rough milliseconds, and which of
// them mean the same wherever they are included.
#ifndef LAUNCHLINT_STORE_HEADERCOSTS_H
#define LAUNCHLINT_STORE_HEADERCOSTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// The headers of C++, and of C, that most files need. Each list is precompiled
/// as one, so a file may get more of them than it includes.
llvm::ArrayRef<llvm::StringLiteral> commonHeaders();
llvm::ArrayRef<llvm::StringLiteral> commonHeadersOfC();

/// A movable header that a file may get without including it, unless the file
/// tests one of its macros.
struct SpareHeader {
  llvm::StringLiteral Name;
  unsigned Cost;
  /// How the names of its macros start, with blanks between; "" for a header
  /// of C++.
  llvm::StringLiteral MacroStems = "";

  bool mayDefine(llvm::StringRef Macro) const;
};
llvm::ArrayRef<SpareHeader> spareHeaders();

/// Zero unless the header is costly and may be read before all of the project.
unsigned costOfMovable(llvm::StringRef Name);
/// The movable header that has most of what this one reads, or "".
llvm::StringRef bulkOf(llvm::StringRef Name);

/// For any other header of the system, or of our own declarations.
unsigned costOfOther(llvm::StringRef Name);

} // namespace launchlint

#endif
