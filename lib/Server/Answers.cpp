#include "Server/Answers.h"
#include "Config/Paths.h"
#include "Driver/Accepted.h"
#include "Driver/FixLayout.h"
#include "Driver/NoLintComments.h"
#include "Fix/Editor.h"
#include "Output/LaunchReport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;

namespace launchlint {

std::string uriOf(StringRef File) {
  return expectedToOptional(lsp::URIForFile::fromFile(File))
      .value_or(lsp::URIForFile())
      .uri()
      .str();
}

/// The protocol counts columns in units of UTF-16.
static lsp::Position positionOf(const Place &At, SourceTree &Tree) {
  StringRef Before = Tree.read(At.File).line(At.Line).take_front(At.Column - 1);
  Before.consume_front("\xef\xbb\xbf");
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(asUtf8(Before), Units);
  return {static_cast<int>(At.Line) - 1, static_cast<int>(Units.size())};
}

/// With no end, the range is the rest of the line.
static lsp::Range rangeOf(const Place &At, const Place &End, SourceTree &Tree) {
  return {positionOf(At, Tree),
          positionOf(End > At ? End : Place{At.File, At.Line, UINT_MAX}, Tree)};
}

static json::Object actionOf(StringRef Title, ArrayRef<TextEdit> Edits,
                             bool IsPreferred, SourceTree &Tree) {
  json::Object Changes;
  for (const TextEdit &Edit : Edits) {
    const SourceFile &File = Tree.read(Edit.File);
    Changes.try_emplace(uriOf(Edit.File), json::Array())
        .first->second.getAsArray()
        ->push_back(json::Object{
            {"range",
             lsp::Range(
                 positionOf(File.placeOf(Edit.Offset), Tree),
                 positionOf(File.placeOf(Edit.Offset + Edit.Length), Tree))},
            {"newText", asUtf8(Edit.Text)}});
  }
  return json::Object{{"title", asUtf8(Title)},
                      {"kind", "quickfix"},
                      {"isPreferred", IsPreferred},
                      {"edit", json::Object{{"changes", std::move(Changes)}}}};
}

/// Lays out each fix by itself, as the editor applies one at a time.
static void layOutFixes(std::vector<Finding> &Findings, SourceTree &Tree) {
  // Each fix costs a reading of its file, for which the diagnostics wait.
  constexpr size_t MostBytes = 2 << 20;
  FixLayout Layout;
  size_t Bytes = 0;
  for (Finding &Found : Findings) {
    std::map<std::string, FileChange> Changes;
    sort(Found.Edits);
    for (TextEdit &Edit : std::exchange(Found.Edits, {}))
      Changes[Edit.File].Edits.push_back(std::move(Edit));
    for (auto &[File, Change] : Changes) {
      Change.Before = Tree.read(File).text();
      Bytes += Change.Before.size();
      if (Bytes <= MostBytes)
        Layout.layOut(File, Change);
      append_range(Found.Edits, joined(Change.Edits));
    }
  }
}

static json::Object entryOf(const Finding &Found, Workspace &Project) {
  SourceTree &Tree = Project.tree();
  json::Array Related;
  for (const Remark &Note : Found.Notes)
    Related.push_back(json::Object{
        {"location", json::Object{{"uri", uriOf(Note.At.File)},
                                  {"range", rangeOf(Note.At, {}, Tree)}}},
        {"message", asUtf8(Note.Text)}});
  const lsp::DiagnosticSeverity Severity =
      Found.level() == Level::Error     ? lsp::DiagnosticSeverity::Error
      : Found.level() == Level::Warning ? lsp::DiagnosticSeverity::Warning
                                        : lsp::DiagnosticSeverity::Information;
  json::Array Actions;
  if (!Found.Edits.empty() && all_of(Found.Edits, [&](const TextEdit &Edit) {
        return objectionToChanging(Edit.File, Project).empty();
      }))
    Actions.push_back(
        actionOf(Found.FixTitle, Found.Edits, Found.FixIsSafe, Tree));
  Actions.push_back(
      actionOf("silence " + Found.Check + " here with NOLINT",
               silencingEdit(Tree.read(Found.At.File), Found.At, Found.Check),
               /*IsPreferred=*/false, Tree));
  return json::Object{
      {"file", asUtf8(Found.At.File)},
      {"diagnostic",
       json::Object{{"range", rangeOf(Found.At, Found.End, Tree)},
                    {"severity", static_cast<int>(Severity)},
                    {"source", "launchlint"},
                    {"code", Found.Check},
                    {"codeDescription",
                     json::Object{{"href", uriOf(pagePathOf(Found.Check))}}},
                    {"message", asUtf8(Found.Message)},
                    {"relatedInformation", std::move(Related)}}},
      {"actions", std::move(Actions)}};
}

json::Object failureOf(StringRef File, StringRef Cause) {
  return json::Object{
      {"file", asUtf8(File)},
      {"diagnostic",
       json::Object{
           {"range", lsp::Range({0, 0}, {1, 0})},
           {"severity", static_cast<int>(lsp::DiagnosticSeverity::Warning)},
           {"source", "launchlint"},
           {"code", "not-analysed"},
           {"message", printable("not analysed: " + Cause.str())}}},
      {"actions", json::Array()}};
}

static Expected<std::unique_ptr<Workspace>> openFor(const std::string &File,
                                                    WorkspaceOptions Opts) {
  Opts.Paths = {File};
  // A file as it is on disk shares the command's entries in the cache.
  std::erase_if(Opts.Texts, [](const auto &Entry) {
    const SourceFile OnDisk = readSource(Entry.first, {});
    return OnDisk.Buffer && OnDisk.text() == Entry.second;
  });
  return Workspace::open(Opts);
}

static json::Array findingsFor(const std::string &File, Workspace &Project,
                               const ServerOptions &Opts) {
  Baselines Accepted;
  if (Opts.UseBaseline)
    if (Error Bad =
            readBaselines(Project, Opts.BaselineFile).moveInto(Accepted))
      return json::Array{failureOf(File, toString(std::move(Bad)))};
  ScheduleOptions Schedule = Opts.Schedule;
  Schedule.FindLimits = LimitSearch::Upper;
  Outcome Result = Linter(Project, Schedule, {}).run();
  dropBaselined(Accepted, Result, Project.anchor());
  layOutFixes(Result.Problems, Project.tree());
  json::Array Entries;
  for (const Finding &Found : Result.Problems)
    Entries.push_back(entryOf(Found, Project));
  const Presenter Show(Project.tree(), Project.anchor());
  for (const std::string &Failure : Result.Failures)
    Entries.push_back(failureOf(File, Show.shortened(Failure)));
  return Entries;
}

static std::string hoverOf(const json::Object &Launch) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (const std::optional<StringRef> Obstacle =
          Launch.getString("not_analysed"))
    Out << "not analysed: " << printable(*Obstacle) << "\n";
  else
    printLaunchText(Launch, Out);
  return Text;
}

static std::string hintOf(const json::Object &Launch) {
  constexpr size_t MostShown = 3;
  if (Launch.getString("not_analysed"))
    return "not analysed";
  SmallVector<std::string> Parts;
  const auto Add = [&](StringRef Name,
                       function_ref<std::string(const json::Object &)> TextOf) {
    SetVector<std::string, std::vector<std::string>, std::set<std::string>>
        Values;
    for (const json::Value &Config : *Launch.getArray("configurations"))
      if (const std::string Text = TextOf(*Config.getAsObject()); !Text.empty())
        Values.insert(Text);
    if (!Values.empty())
      Parts.push_back(Name.str() + " " +
                      join(Values.getArrayRef().take_front(MostShown), " or ") +
                      (Values.size() > MostShown ? " or more" : ""));
  };
  for (const StringRef Size : {"grid", "block"})
    Add(Size, [&](const json::Object &Config) {
      return axesOf(*Config.getArray(Size));
    });
  Add("shared", [](const json::Object &Config) {
    return Config.getInteger("dynamic_shared") == 0
               ? ""
               : axesOf(json::Array{*Config.get("dynamic_shared")});
  });
  for (const StringRef Asked : {"sizes", "error"})
    if (Launch.getObject("verdicts")->getString(Asked) == "undecided")
      Parts.push_back(Asked.str() + " undecided");
  return join(Parts, ", ");
}

static json::Array launchesFor(const std::string &File, Workspace &Project,
                               const ServerOptions &Opts) {
  ScheduleOptions Schedule = Opts.Schedule;
  Schedule.DescribeLaunches = true;
  Schedule.FindLimits = LimitSearch::Both;
  const Outcome Result = Linter(Project, Schedule, {}).run();
  const json::Object Report =
      launchReportOf(Result, Presenter(Project.tree(), Project.anchor()));
  json::Array Entries;
  for (const auto [Launch, Described] :
       zip(Result.Launches, *Report.getArray("launches")))
    if (Launch.At.File == File)
      Entries.push_back(json::Object{
          {"range", rangeOf(Launch.At, Launch.End, Project.tree())},
          {"hover", hoverOf(*Described.getAsObject())},
          {"hint", hintOf(*Described.getAsObject())}});
  return Entries;
}

json::Object answerAbout(const std::string &File, Topic About,
                         const ServerOptions &Opts) {
  json::Array Entries;
  json::Array Files, Fresh;
  if (Expected<std::unique_ptr<Workspace>> Opened =
          openFor(File, Opts.Project)) {
    Entries =
        (About == Findings ? findingsFor : launchesFor)(File, **Opened, Opts);
    for (const std::string &Sought : (*Opened)->tree().otherFilesSought())
      Files.push_back(asUtf8(Sought));
    for (const StringRef Read : (*Opened)->tree().freshFiles())
      Fresh.push_back(asUtf8(Read));
  } else if (const std::string Cause = toString(Opened.takeError());
             About == Findings) {
    Entries.push_back(failureOf(File, Cause));
  }
  return json::Object{{"entries", std::move(Entries)},
                      {"files", std::move(Files)},
                      {"fresh", std::move(Fresh)}};
}

} // namespace launchlint
