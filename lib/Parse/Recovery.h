// Finds the launches that did not reach the AST, and makes them parse.
#ifndef LAUNCHLINT_PARSE_RECOVERY_H
#define LAUNCHLINT_PARSE_RECOVERY_H

#include "Parse/Parser.h"

namespace launchlint {

struct LostLaunch {
  clang::SourceLocation Token;
  /// The error nearest to it.
  std::string Cause;
  /// It parsed, so no patch can help.
  bool IsIntact = false;
};

std::vector<LostLaunch>
findLostLaunches(const Parsed &Unit,
                 llvm::ArrayRef<clang::SourceLocation> Lowered);

/// Text that replaces as many bytes of a file.
struct Patch {
  std::string File;
  size_t Offset;
  std::string Text;
};

/// Puts UnparsedToken in the place of the parts of a launch that seem broken.
/// If \p Boldly, that is all but plain names and numbers.
std::vector<Patch> patchesFor(const Parsed &Unit,
                              llvm::ArrayRef<LostLaunch> Lost, bool Boldly);

} // namespace launchlint

#endif
