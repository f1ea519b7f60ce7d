#include "Server/Messages.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;

namespace launchlint {

/// The value at a path such as "a.b", or JSON's null.
static const json::Value &fieldOf(const json::Value &Whole, StringRef Path) {
  static const json::Value Null(nullptr);
  const json::Value *Part = &Whole;
  for (const StringRef Name : split(Path, '.'))
    if (Part = Part->getAsObject() ? Part->getAsObject()->get(Name) : nullptr;
        !Part)
      return Null;
  return *Part;
}

static json::Array itemsOf(const json::Value &List) {
  return List.getAsArray() ? *List.getAsArray() : json::Array();
}

/// A URI that names no file of this machine is as good as none.
static void addPath(const json::Value &Uri, std::vector<std::string> &Paths) {
  json::Path::Root Ignored;
  if (lsp::URIForFile File; fromJSON(Uri, File, Ignored))
    Paths.push_back(realPath(File.file()));
}

static std::vector<std::string> pathsIn(const json::Value &List) {
  std::vector<std::string> Paths;
  for (const json::Value &Item : itemsOf(List))
    addPath(fieldOf(Item, "uri"), Paths);
  return Paths;
}

bool fromJSON(const json::Value &Given, StartParams &Into, json::Path /*At*/) {
  Into.Folders = pathsIn(fieldOf(Given, "workspaceFolders"));
  if (Into.Folders.empty())
    addPath(fieldOf(Given, "rootUri"), Into.Folders);
  const json::Value &Can = fieldOf(Given, "capabilities");
  Into.Abilities = {
      fieldOf(Can, "workspace.didChangeWatchedFiles.dynamicRegistration") ==
          true,
      fieldOf(Can, "textDocument.codeAction.codeActionLiteralSupport") !=
          nullptr,
      is_contained(itemsOf(fieldOf(Can, "textDocument.hover.contentFormat")),
                   "markdown")};
  return true;
}

bool fromJSON(const json::Value &Given, FileChanges &Into, json::Path /*At*/) {
  Into.Paths = pathsIn(fieldOf(Given, "changes"));
  return true;
}

bool fromJSON(const json::Value &Given, FolderChanges &Into,
              json::Path /*At*/) {
  Into = {pathsIn(fieldOf(Given, "event.added")),
          pathsIn(fieldOf(Given, "event.removed"))};
  return true;
}

bool fromJSON(const json::Value &Given, CommandParams &Into, json::Path At) {
  Into.Arguments = itemsOf(fieldOf(Given, "arguments"));
  return fromJSON(fieldOf(Given, "command"), Into.Command, At);
}

} // namespace launchlint
