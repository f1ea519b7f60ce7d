// The editor's messages for which LLVM has no type. Each keeps only what we
// use, and names files by their real paths.
#ifndef LAUNCHLINT_SERVER_MESSAGES_H
#define LAUNCHLINT_SERVER_MESSAGES_H

#include "llvm/Support/JSON.h"

namespace launchlint {

struct EditorAbilities {
  bool WatchesFiles = false;
  /// Otherwise a fix is offered as a command.
  bool TakesActions = false;
  bool ShowsMarkdown = false;
};

struct StartParams {
  std::vector<std::string> Folders;
  EditorAbilities Abilities;
};

struct FileChanges {
  std::vector<std::string> Paths;
};

struct FolderChanges {
  std::vector<std::string> Added, Removed;
};

struct CommandParams {
  std::string Command;
  llvm::json::Array Arguments;
};

bool fromJSON(const llvm::json::Value &Given, StartParams &Into,
              llvm::json::Path At);
bool fromJSON(const llvm::json::Value &Given, FileChanges &Into,
              llvm::json::Path At);
bool fromJSON(const llvm::json::Value &Given, FolderChanges &Into,
              llvm::json::Path At);
bool fromJSON(const llvm::json::Value &Given, CommandParams &Into,
              llvm::json::Path At);

} // namespace launchlint

#endif
