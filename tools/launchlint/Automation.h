// The pre-commit hook and the CI job that `launchlint init` gives a project.
#ifndef LAUNCHLINT_TOOLS_AUTOMATION_H
#define LAUNCHLINT_TOOLS_AUTOMATION_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace launchlint {

struct Addition {
  std::string Path;
  /// All that the file is to hold; nothing if it cannot be added to safely.
  std::optional<std::string> Text;
  /// What the user must then add.
  std::string Snippet;
  /// What the user must do before it works, or "".
  std::string Step;
};

/// \p Top is the repository's. \p Wheel is a URL, a path or "".
Addition hookFor(const std::string &Top, llvm::StringRef Wheel);
Addition jobFor(const std::string &Top, llvm::StringRef Wheel);

} // namespace launchlint

#endif
