#include "Config/Paths.h"
#include "Server/Documents.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Transport.h"
#include <unistd.h>

using namespace llvm;

namespace launchlint {

namespace {

struct StartParams {
  std::optional<lsp::URIForFile> Root;
};

bool fromJSON(const json::Value &Given, StartParams &Into, json::Path At) {
  // A root that is no folder of this machine is as good as none.
  if (json::ObjectMapper Fields(Given, At);
      !Fields || !Fields.mapOptional("rootUri", Into.Root))
    Into.Root.reset();
  return true;
}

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

  void initialize(const StartParams &Params, Reply Answer);
  void shutdown(const lsp::NoParams & /*Params*/, Reply Answer) {
    WasShutDown = true;
    Answer(nullptr);
  }
  void ignore(const lsp::NoParams & /*Params*/) {}
  void outdate(const lsp::NoParams & /*Params*/) { Files.outdate(); }
  void open(const lsp::DidOpenTextDocumentParams &Params);
  void change(const lsp::DidChangeTextDocumentParams &Params);
  void close(const lsp::DidCloseTextDocumentParams &Params);
  void offerActions(const lsp::CodeActionParams &Params, Reply Answer);
  void hover(const lsp::TextDocumentPositionParams &Params, Reply Answer);
  void offerHints(const lsp::InlayHintsParams &Params, Reply Answer);

  void show(const std::string &File, const json::Array &Entries);
  void publish(const std::string &File);
  json::Value asTheEditorNames(json::Object Action) const;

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
  // Outside git and with no database, the working folder is the project.
  if (Params.Root)
    std::ignore = sys::fs::set_current_path(Params.Root->file());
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
            json::Object{{"codeActionKinds", json::Array{"quickfix"}}}},
           {"hoverProvider", true},
           {"inlayHintProvider", true}}}});
}

void Server::open(const lsp::DidOpenTextDocumentParams &Params) {
  const lsp::TextDocumentItem &Item = Params.textDocument;
  const std::string File = realPath(Item.uri.file());
  if (!isSourceName(File) && !isHeaderName(File) &&
      !StringRef(Item.languageId).starts_with("cuda"))
    return;
  Open[File] = {Item.uri.uri().str(), Item.version};
  Files.setText(File, Item.text);
}

void Server::change(const lsp::DidChangeTextDocumentParams &Params) {
  const auto Changed = Open.find(realPath(Params.textDocument.uri.file()));
  if (Changed == Open.end() || Params.contentChanges.empty())
    return;
  Changed->second.Version = Params.textDocument.version;
  Files.setText(Changed->first, Params.contentChanges.back().text);
}

void Server::close(const lsp::DidCloseTextDocumentParams &Params) {
  const std::string File = realPath(Params.textDocument.uri.file());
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

json::Value Server::asTheEditorNames(json::Object Action) const {
  json::Object &Changes = *Action.getObject("edit")->getObject("changes");
  for (const auto &[File, Known] : Open)
    if (json::Value *Edits = Changes.get(uriOf(File))) {
      json::Value Moved = std::move(*Edits);
      Changes.erase(uriOf(File));
      Changes[Known.Uri] = std::move(Moved);
    }
  return Action;
}

void Server::offerActions(const lsp::CodeActionParams &Params, Reply Answer) {
  const std::string File = realPath(Params.textDocument.uri.file());
  if (const std::vector<std::string> &Only = Params.context.only;
      !Only.empty() && !is_contained(Only, "quickfix")) {
    Answer(json::Array());
    return;
  }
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
            Actions.push_back(asTheEditorNames(std::move(Action)));
          }
        }
        Answer(std::move(Actions));
      });
}

void Server::hover(const lsp::TextDocumentPositionParams &Params,
                   Reply Answer) {
  Files.ask(
      realPath(Params.textDocument.uri.file()), Launches,
      [At = Params.position,
       Answer = std::move(Answer)](const json::Array &Entries) mutable {
        // One use of a macro may hold several launches.
        std::string Text;
        lsp::Range Around;
        for (const json::Value &Entry : Entries)
          if (const lsp::Range Range = rangeIn(*Entry.getAsObject());
              Range.contains(At)) {
            Text += Entry.getAsObject()->getString("hover").value_or("").str() +
                    "\n";
            Around = Range;
          }
        if (Text.empty())
          Answer(nullptr);
        else
          Answer(json::Object{{"range", Around},
                              {"contents", json::Object{{"kind", "markdown"},
                                                        {"value", Text}}}});
      });
}

void Server::offerHints(const lsp::InlayHintsParams &Params, Reply Answer) {
  Files.ask(realPath(Params.textDocument.uri.file()), Launches,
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
  lsp::MessageHandler Handler(Transport);
  Handler.method("initialize", this, &Server::initialize);
  Handler.method("shutdown", this, &Server::shutdown);
  Handler.method("textDocument/codeAction", this, &Server::offerActions);
  Handler.method("textDocument/hover", this, &Server::hover);
  Handler.method("textDocument/inlayHint", this, &Server::offerHints);
  Handler.notification("initialized", this, &Server::ignore);
  Handler.notification("textDocument/didOpen", this, &Server::open);
  Handler.notification("textDocument/didChange", this, &Server::change);
  Handler.notification("textDocument/didClose", this, &Server::close);
  Handler.notification("textDocument/didSave", this, &Server::outdate);
  Handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::outdate);
  // An error only says that the input has ended.
  consumeError(Transport.run(Handler));
  return WasShutDown;
}

bool serve(ServerOptions Opts) { return Server(std::move(Opts)).run(); }

} // namespace launchlint
