// The `<<<` and `>>>` of a launch, which nvcc also takes with blanks between,
// so that they must be found before the text has tokens.
#ifndef LAUNCHLINT_TEXT_CHEVRONS_H
#define LAUNCHLINT_TEXT_CHEVRONS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

/// The offset of each `<<<` that opens a launch, in strings and comments too.
std::vector<size_t> chevronLaunchesIn(llvm::StringRef Text);
/// Whether only a CUDA compiler would accept the text.
bool looksLikeCuda(llvm::StringRef Text);
/// The text with the spaced ones closed up, or nothing if it has none. Every
/// other byte keeps its offset.
std::optional<std::string> joinChevrons(llvm::StringRef Text);

} // namespace launchlint

#endif
