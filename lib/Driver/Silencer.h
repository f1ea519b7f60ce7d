// Applies NOLINT comments to what was judged without them.
#ifndef LAUNCHLINT_DRIVER_SILENCER_H
#define LAUNCHLINT_DRIVER_SILENCER_H

#include "Config/NoLint.h"
#include "Workspace/Workspace.h"
#include "launchlint/Launch.h"

namespace launchlint {

enum class NoLint : uint8_t { Obey, Ignore };

class Silencer {
public:
  Silencer(SourceTree &Tree, NoLint Comments)
      : Tree(Tree), Comments(Comments) {}

  /// Whether a comment at any of the places switches the check off.
  bool silences(llvm::StringRef Check, llvm::ArrayRef<Place> Places);

  /// Sets what the launch has of comments and of checks that are off.
  void apply(LaunchRecord &Launch, const llvm::StringSet<> &Checks);

private:
  SourceTree &Tree;
  const NoLint Comments;
  std::deque<std::string> Texts;
  /// Null for a file with no such comment.
  llvm::StringMap<std::unique_ptr<clang::SourceManagerForFile>> Files;
  clang::tidy::NoLintDirectiveHandler Reader;
};

} // namespace launchlint

#endif
