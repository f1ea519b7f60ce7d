// The findings that a project has accepted for now. docs/ci.md has the format.
#ifndef LAUNCHLINT_CONFIG_BASELINE_H
#define LAUNCHLINT_CONFIG_BASELINE_H

#include "Config/Paths.h"
#include "launchlint/Finding.h"
#include "llvm/Support/JSON.h"
#include <map>
#include <set>
#include <string>

namespace launchlint {

/// Identifies a finding without its line number.
struct Fingerprint {
  std::string Path;
  std::string Function;
  std::string Code;
  unsigned Occurrence = 0;
  std::string Check;

  /// With every string made valid UTF-8, as it is after a trip through JSON.
  Fingerprint normalised() const;
  /// Hexadecimal.
  std::string digest() const;
  auto operator<=>(const Fingerprint &) const = default;
};

Fingerprint fingerprintOf(const Finding &Found, llvm::StringRef Anchor);

/// Each entry has the values that are accepted; with none, all are.
using Baseline = std::map<Fingerprint, std::set<std::string>>;

llvm::Expected<Baseline> parseBaseline(llvm::StringRef Text);
llvm::Expected<Baseline> readBaseline(llvm::StringRef Path,
                                      FileReader Read = readTextFile);
std::string baselineText(const Baseline &Entries);

/// Users' text may be in any encoding, and JSON must be UTF-8.
inline std::string asUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}
/// Like json::parse, but refuses nesting that would exhaust the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace launchlint

#endif
