#include "Config/Paths.h"
#include "Server/Documents.h"
#include "Server/Messages.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Transport.h"
#include <unistd.h>

using namespace llvm;

namespace launchlint {

namespace {

constexpr StringLiteral ApplyCommand = "launchlint.applyEdit";

/// Reads the editor's messages, and works while there are none.
class WorkingInput : public lsp::JSONTransportInput {
public:
  explicit WorkingInput(Documents &Files) : Files(Files) {
    // A buffer would hide messages from `poll`.
    std::setvbuf(stdin, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return Standard.hasError(); }
  bool isEndOfInput() const override { return Standard.isEndOfInput(); }
  LogicalResult readDelimitedMessage(std::string &Text) override {
    return Standard.readDelimitedMessage(Text);
  }
  LogicalResult readStandardMessage(std::string &Text) override {
    Files.workUntilReadable(STDIN_FILENO);
    return Standard.readStandardMessage(Text);
  }

private:
  Documents &Files;
  lsp::JSONTransportInputOverFile Standard{stdin};
};

class Server {
public:
  explicit Server(ServerOptions Opts)
      : Files(std::move(Opts),
              [this](const std::string &File, const json::Array &Entries) {
                show(File, Entries);
              }),
        Transport(std::make_unique<WorkingInput>(Files), outs()) {}

  bool run();

private:
  using Reply = lsp::Callback<json::Value>;

  /// These two call \p Handle only between `initialize` and `shutdown`.
  template <typename Params,
            void (Server::*Handle)(const Params &, lsp::Callback<json::Value>)>
  void request(const Params &Given, Reply Answer) {
    if (WasShutDown)
      Answer(make_error<lsp::LSPError>("the server was shut down",
                                       lsp::ErrorCode::InvalidRequest));
    else if (!IsInitialized)
      Answer(make_error<lsp::LSPError>("the server is not initialized",
                                       lsp::ErrorCode::ServerNotInitialized));
    else
      (this->*Handle)(Given, std::move(Answer));
  }
  template <typename Params, void (Server::*Handle)(const Params &)>
  void notice(const Params &Given) {
    if (IsInitialized && !WasShutDown)
      (this->*Handle)(Given);
  }
  template <auto Handle, typename Params>
  void bind(StringLiteral Method,
            void (Server::* /*Same*/)(const Params &, Reply)) {
    Handler.method(Method, this, &Server::request<Params, Handle>);
  }
  template <auto Handle, typename Params>
  void bind(StringLiteral Method, void (Server::* /*Same*/)(const Params &)) {
    Handler.notification(Method, this, &Server::notice<Params, Handle>);
  }
  template <auto Handle> void bind(StringLiteral Method) {
    bind<Handle>(Method, Handle);
  }
  void askEditor(StringLiteral Method, const json::Value &Params);

  void initialize(const StartParams &Params, Reply Answer);
  void watchFiles(const lsp::NoParams & /*Params*/);
  void shutdown(const lsp::NoParams & /*Params*/, Reply Answer) {
    Files.closeAll();
    WasShutDown = true;
    Answer(nullptr);
  }
  void outdate(const lsp::NoParams & /*Params*/) { Files.outdate(); }
  void noteChanges(const FileChanges &Params);
  void changeFolders(const FolderChanges &Params);
  void execute(const CommandParams &Params, Reply Answer);
  void open(const lsp::DidOpenTextDocumentParams &Params);
  void change(const lsp::DidChangeTextDocumentParams &Params);
  void close(const lsp::DidCloseTextDocumentParams &Params);
  void offerActions(const lsp::CodeActionParams &Params, Reply Answer);
  void hover(const lsp::TextDocumentPositionParams &Params, Reply Answer);
  void offerHints(const lsp::InlayHintsParams &Params, Reply Answer);

  void show(const std::string &File, const json::Array &Entries);
  void publish(const std::string &File);
  json::Value asTheEditorWants(json::Object Action) const;
  std::string fileOf(const lsp::URIForFile &Uri) const;

  /// The editor's own name for a file may go through a link.
  struct Name {
    std::string Uri;
    int64_t Version = 0;
  };
  std::map<std::string, Name> Open;
  /// The diagnostics that each open file has given, by the file they stand in.
  std::map<std::string, std::map<std::string, json::Array>> Given;
  Documents Files;
  lsp::JSONTransport Transport;
  lsp::MessageHandler Handler{Transport};
  EditorAbilities Editor;
  int64_t RequestsSent = 0;
  bool IsInitialized = false;
  bool WasShutDown = false;
};

} // namespace

static lsp::Range rangeIn(const json::Object &Entry) {
  lsp::Range Range;
  json::Path::Root Ignored;
  fromJSON(*Entry.get("range"), Range, Ignored);
  return Range;
}

static bool sharesALine(const lsp::Range &A, const lsp::Range &B) {
  return A.start.line <= B.end.line && B.start.line <= A.end.line;
}

void Server::initialize(const StartParams &Params, Reply Answer) {
  if (std::exchange(IsInitialized, true)) {
    Answer(make_error<lsp::LSPError>("the server was initialized before",
                                     lsp::ErrorCode::InvalidRequest));
    return;
  }
  Editor = Params.Abilities;
  if (!Params.Folders.empty())
    std::ignore = sys::fs::set_current_path(Params.Folders.front());
  Files.setFolders({Params.Folders.begin(), Params.Folders.end()});
  Answer(json::Object{
      {"serverInfo",
       json::Object{{"name", "launchlint"}, {"version", productVersion()}}},
      {"capabilities",
       json::Object{
           {"textDocumentSync",
            json::Object{
                {"openClose", true},
                {"save", true},
                {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)}}},
           {"codeActionProvider",
            Editor.TakesActions
                ? json::Value(json::Object{
                      {"codeActionKinds", json::Array{"quickfix"}}})
                : true},
           {"executeCommandProvider",
            json::Object{{"commands", json::Array{ApplyCommand}}}},
           {"workspace",
            json::Object{{"workspaceFolders",
                          json::Object{{"supported", true},
                                       {"changeNotifications", true}}}}},
           {"hoverProvider", true},
           {"inlayHintProvider", true}}}});
}

/// The answer is of no use to us.
void Server::askEditor(StringLiteral Method, const json::Value &Params) {
  Handler.outgoingRequest<json::Value, lsp::NoParams>(
      Method, [](const json::Value &, Expected<lsp::NoParams> Answer) {
        consumeError(Answer.takeError());
      })(Params, ++RequestsSent);
}

void Server::watchFiles(const lsp::NoParams & /*Params*/) {
  if (!Editor.WatchesFiles)
    return;
  // A file of any name may be included.
  json::Object Watcher{
      {"id", "launchlint-files"},
      {"method", "workspace/didChangeWatchedFiles"},
      {"registerOptions",
       json::Object{
           {"watchers",
            json::Array{json::Object{{"globPattern", "**/*"}},
                        json::Object{{"globPattern", "**/.clang-tidy"}}}}}}};
  askEditor("client/registerCapability",
            json::Object{{"registrations", json::Array{std::move(Watcher)}}});
}

void Server::noteChanges(const FileChanges &Params) {
  for (const std::string &Path : Params.Paths)
    Files.noteChange(Path);
}

void Server::changeFolders(const FolderChanges &Params) {
  std::set<std::string> Folders = Files.folders();
  for (const std::string &Removed : Params.Removed)
    Folders.erase(Removed);
  Folders.insert(Params.Added.begin(), Params.Added.end());
  Files.setFolders(std::move(Folders));
}

void Server::execute(const CommandParams &Params, Reply Answer) {
  if (Params.Command != ApplyCommand || Params.Arguments.size() != 1) {
    Answer(make_error<lsp::LSPError>("no such command",
                                     lsp::ErrorCode::InvalidParams));
    return;
  }
  askEditor("workspace/applyEdit",
            json::Object{{"edit", Params.Arguments.front()}});
  Answer(nullptr);
}

/// An open file stays the one that it was, even if a link changes.
std::string Server::fileOf(const lsp::URIForFile &Uri) const {
  for (const auto &[File, Known] : Open)
    if (Known.Uri == Uri.uri())
      return File;
  return realPath(Uri.file());
}

void Server::open(const lsp::DidOpenTextDocumentParams &Params) {
  const lsp::TextDocumentItem &Item = Params.textDocument;
  const std::string File = fileOf(Item.uri);
  if (!isCodeName(File) && !StringRef(Item.languageId).starts_with("cuda"))
    return;
  Open[File] = {Item.uri.uri().str(), Item.version};
  Files.setText(File, Item.text);
}

void Server::change(const lsp::DidChangeTextDocumentParams &Params) {
  const auto Changed = Open.find(fileOf(Params.textDocument.uri));
  if (Changed == Open.end() || Params.contentChanges.empty())
    return;
  Changed->second.Version = Params.textDocument.version;
  Files.setText(Changed->first, Params.contentChanges.back().text);
}

void Server::close(const lsp::DidCloseTextDocumentParams &Params) {
  const std::string File = fileOf(Params.textDocument.uri);
  if (!Open.contains(File))
    return;
  Files.close(File);
  show(File, {});
  Open.erase(File);
  Given.erase(File);
}

void Server::show(const std::string &File, const json::Array &Entries) {
  std::set<std::string> Others;
  for (const auto &[Other, Old] : std::exchange(Given[File], {}))
    Others.insert(Other);
  for (const json::Value &Entry : Entries) {
    const std::string Other =
        Entry.getAsObject()->getString("file").value_or("").str();
    Given[File][Other].push_back(*Entry.getAsObject()->get("diagnostic"));
    Others.insert(Other);
  }
  for (const std::string &Other : Others)
    if (!Open.contains(Other))
      publish(Other);
  publish(File);
}

/// An open file has its own findings, and any other those that open files give
/// it.
void Server::publish(const std::string &File) {
  const auto Own = Open.find(File);
  json::Array Diagnostics;
  for (const auto &[Giver, ByFile] : Given)
    if (const auto Here = ByFile.find(File);
        Here != ByFile.end() && (Own == Open.end() || Giver == File))
      for (const json::Value &Diagnostic : Here->second)
        if (!is_contained(Diagnostics, Diagnostic))
          Diagnostics.push_back(Diagnostic);
  json::Object Params{
      {"uri", Own == Open.end() ? uriOf(File) : Own->second.Uri},
      {"diagnostics", std::move(Diagnostics)}};
  if (Own != Open.end())
    Params["version"] = Own->second.Version;
  Transport.notify("textDocument/publishDiagnostics", std::move(Params));
}

json::Value Server::asTheEditorWants(json::Object Action) const {
  json::Object &Changes = *Action.getObject("edit")->getObject("changes");
  for (const auto &[File, Known] : Open)
    if (json::Value *Edits = Changes.get(uriOf(File))) {
      json::Value Moved = std::move(*Edits);
      Changes.erase(uriOf(File));
      Changes[Known.Uri] = std::move(Moved);
    }
  if (Editor.TakesActions)
    return Action;
  return json::Object{{"title", std::move(Action["title"])},
                      {"command", ApplyCommand},
                      {"arguments", json::Array{std::move(Action["edit"])}}};
}

void Server::offerActions(const lsp::CodeActionParams &Params, Reply Answer) {
  const std::string File = fileOf(Params.textDocument.uri);
  if (const std::vector<std::string> &Only = Params.context.only;
      !Only.empty() && !is_contained(Only, "quickfix")) {
    Answer(json::Array());
    return;
  }
  Files.turnTo(File);
  Files.ask(
      File, Findings,
      [this, File, Range = Params.range,
       Answer = std::move(Answer)](const json::Array &Entries) mutable {
        json::Array Actions;
        for (const json::Value &Item : Entries) {
          const json::Object &Entry = *Item.getAsObject();
          if (Entry.getString("file") != File ||
              !sharesALine(Range, rangeIn(*Entry.getObject("diagnostic"))))
            continue;
          for (const json::Value &Offered : *Entry.getArray("actions")) {
            json::Object Action = *Offered.getAsObject();
            Action["diagnostics"] = json::Array{*Entry.get("diagnostic")};
            Actions.push_back(asTheEditorWants(std::move(Action)));
          }
        }
        Answer(std::move(Actions));
      });
}

void Server::hover(const lsp::TextDocumentPositionParams &Params,
                   Reply Answer) {
  const std::string File = fileOf(Params.textDocument.uri);
  Files.turnTo(File);
  Files.ask(
      File, Launches,
      [At = Params.position, IsMarkdown = Editor.ShowsMarkdown,
       Answer = std::move(Answer)](const json::Array &Entries) mutable {
        // One use of a macro may hold several launches.
        std::string Text;
        lsp::Range Around;
        for (const json::Value &Entry : Entries)
          if (const lsp::Range Range = rangeIn(*Entry.getAsObject());
              Range.contains(At)) {
            Text += Entry.getAsObject()->getString("hover").value_or("");
            Around = Range;
          }
        if (Text.empty())
          Answer(nullptr);
        else
          Answer(json::Object{
              {"range", Around},
              {"contents",
               json::Object{{"kind", IsMarkdown ? "markdown" : "plaintext"},
                            {"value", IsMarkdown ? "```text\n" + Text + "```"
                                                 : Text}}}});
      });
}

void Server::offerHints(const lsp::InlayHintsParams &Params, Reply Answer) {
  Files.ask(fileOf(Params.textDocument.uri), Launches,
            [Shown = Params.range,
             Answer = std::move(Answer)](const json::Array &Entries) mutable {
              json::Array Hints;
              for (const json::Value &Item : Entries)
                if (const json::Object &Entry = *Item.getAsObject();
                    sharesALine(Shown, rangeIn(Entry)) &&
                    Entry.getString("hint") != "")
                  if (json::Value Hint =
                          json::Object{{"position", rangeIn(Entry).end},
                                       {"label", *Entry.get("hint")},
                                       {"paddingLeft", true}};
                      !is_contained(Hints, Hint))
                    Hints.push_back(std::move(Hint));
              Answer(std::move(Hints));
            });
}

bool Server::run() {
  Handler.method("initialize", this, &Server::initialize);
  bind<&Server::shutdown>("shutdown");
  bind<&Server::watchFiles>("initialized");
  bind<&Server::open>("textDocument/didOpen");
  bind<&Server::change>("textDocument/didChange");
  bind<&Server::close>("textDocument/didClose");
  bind<&Server::outdate>("textDocument/didSave");
  bind<&Server::offerActions>("textDocument/codeAction");
  bind<&Server::hover>("textDocument/hover");
  bind<&Server::offerHints>("textDocument/inlayHint");
  bind<&Server::noteChanges>("workspace/didChangeWatchedFiles");
  bind<&Server::changeFolders>("workspace/didChangeWorkspaceFolders");
  bind<&Server::execute>("workspace/executeCommand");
  // An error only says that the input has ended.
  consumeError(Transport.run(Handler));
  return WasShutDown;
}

bool serve(ServerOptions Opts) { return Server(std::move(Opts)).run(); }

} // namespace launchlint
