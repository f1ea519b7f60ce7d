#include "Fix/Editor.h"
#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {

static StringRef sarifLevelOf(Level Severity) {
  return Severity == Level::Advice ? "note" : levelName(Severity);
}

static std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (const char C : Path)
    Uri += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

/// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder.
static std::string escaped(StringRef Text, bool AmongLinks) {
  std::string Plain;
  for (const char C : asUtf8(Text)) {
    if ((C == '[' || C == ']') && (AmongLinks || Text.contains("](")))
      Plain += '\\';
    Plain.append(C == '{' || C == '}' ? 2 : 1, C);
  }
  return Plain;
}

static json::Object messageOf(StringRef Text) {
  return json::Object{{"text", escaped(Text, /*AmongLinks=*/false)}};
}

/// GitHub shows only the related locations that the message links.
static json::Object linkedMessageOf(const Finding &Found) {
  std::string Text = escaped(Found.Message, !Found.Notes.empty());
  for (const auto [Id, Note] : enumerate(Found.Notes))
    Text += "\n[" + escaped(Note.Text, /*AmongLinks=*/true) + "](" +
            std::to_string(Id) + ")";
  return json::Object{{"text", std::move(Text)}};
}

static json::Object artifactOf(StringRef File, const Presenter &Show) {
  const StringRef Path = Show.forMachine(File);
  json::Object Artifact{{"uri", uriOf(Path)}};
  if (!Path.starts_with("/"))
    Artifact["uriBaseId"] = "SRCROOT";
  return Artifact;
}

static size_t characterColumnOf(const Place &At, const Presenter &Show) {
  StringRef Before = Show.lineOf(At).take_front(At.Column - 1);
  Before.consume_front("\xef\xbb\xbf");
  return 1 + count_if(asUtf8(Before),
                      [](unsigned char C) { return (C & 0xC0) != 0x80; });
}

static json::Object regionOf(const Place &Begin, const Place &End,
                             const Presenter &Show) {
  return json::Object{{"startLine", Begin.Line},
                      {"startColumn", characterColumnOf(Begin, Show)},
                      {"endLine", End.Line},
                      {"endColumn", characterColumnOf(End, Show)}};
}

/// With no end, the region is the rest of the line.
static json::Object locationOf(const Place &At, const Presenter &Show,
                               Place End = {}) {
  if (End <= At)
    End = {At.File, At.Line,
           std::max<unsigned>(Show.lineOf(At).size() + 1, At.Column)};
  return json::Object{
      {"physicalLocation",
       json::Object{{"artifactLocation", artifactOf(At.File, Show)},
                    {"region", regionOf(At, End, Show)}}}};
}

static json::Object fixOf(const Finding &Found, const Presenter &Show) {
  std::map<std::string, json::Array> ByFile;
  for (const TextEdit &Edit : joined(Found.Edits)) {
    const Place Begin = Show.placeOf(Edit.File, Edit.Offset);
    const Place End = Show.placeOf(Edit.File, Edit.Offset + Edit.Length);
    ByFile[Edit.File].push_back(json::Object{
        {"deletedRegion", regionOf(Begin, End, Show)},
        {"insertedContent", json::Object{{"text", asUtf8(Edit.Text)}}}});
  }
  json::Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(json::Object{{"artifactLocation", artifactOf(File, Show)},
                                   {"replacements", std::move(Replacements)}});
  return json::Object{{"description", messageOf(Found.FixTitle)},
                      {"artifactChanges", std::move(Changes)},
                      {"properties", json::Object{{"safe", Found.FixIsSafe}}}};
}

static json::Object resultOf(const Finding &Found, const Presenter &Show) {
  json::Array Related;
  for (const Remark &Note : Found.Notes) {
    json::Object Location = locationOf(Note.At, Show);
    Location["id"] = Related.size();
    Location["message"] = messageOf(Note.Text);
    Related.push_back(std::move(Location));
  }
  const std::string Digest = fingerprintOf(Found, Show.anchor()).digest();
  json::Object Item{
      {"ruleId", Found.Check},

      {"level", sarifLevelOf(Found.level())},
      {"message", linkedMessageOf(Found)},
      {"locations", json::Array{locationOf(Found.At, Show, Found.End)}},
      {"relatedLocations", std::move(Related)},
      {"partialFingerprints",
       json::Object{{"launchlint/v1", Digest},
                    {"primaryLocationLineHash", Digest + ":1"}}}};
  if (const Check *Kind = findCheck(Found.Check))
    Item["ruleIndex"] = Kind - allChecks().data();
  if (!Found.Edits.empty())
    Item["fixes"] = json::Array{fixOf(Found, Show)};
  return Item;
}

/// Links to other pages of the manual lead nowhere from a SARIF viewer.
static std::string withoutLinks(std::string Page) {
  static const Regex Link(R"(\[([^][]*)\]\([^():]*\.md[^()]*\))");
  while (Link.match(Page))
    Page = Link.sub("\\1", Page);
  return Page;
}

/// The paragraph under the page's first heading after its title.
static std::string descriptionIn(StringRef Page) {
  const StringRef Paragraph =
      Page.split("\n## ").second.split('\n').second.split("\n\n").first;
  return join(split(Paragraph.empty() ? Page : Paragraph, '\n'), " ");
}

static json::Object driver() {
  json::Array Rules;
  for (const Check &Kind : allChecks()) {
    const std::string Page = withoutLinks(
        expectedToOptional(pageOf(Kind)).value_or(Kind.Summary.str()));
    Rules.push_back(json::Object{
        {"id", Kind.Name},
        {"shortDescription", json::Object{{"text", Kind.Summary}}},
        {"fullDescription", json::Object{{"text", descriptionIn(Page)}}},
        {"help", json::Object{{"text", Page}, {"markdown", Page}}},
        {"defaultConfiguration",
         json::Object{{"level", sarifLevelOf(Kind.Severity)}}}});
  }
  return json::Object{{"name", "launchlint"},
                      {"version", productVersion()},
                      {"rules", std::move(Rules)}};
}

void printSarif(const Outcome &Result, const Presenter &Show,
                raw_ostream &Out) {
  json::Array Results;
  for (const auto &[Found, Group] : findingsInOrder(Result, Show)) {
    json::Object Item = resultOf(*Found, Show);
    Item["properties"] = json::Object{{"group", Group}};
    Results.push_back(std::move(Item));
  }
  json::Array Notifications;
  for (const std::string &Failure : Result.Failures)
    Notifications.push_back(json::Object{
        {"level", "error"}, {"message", messageOf(Show.shortened(Failure))}});
  for (const Remark &Open : remarksOnUndecided(Result))
    Notifications.push_back(
        json::Object{{"level", "warning"},
                     {"message", messageOf(Open.Text)},
                     {"locations", json::Array{locationOf(Open.At, Show)}}});
  json::Object Run{
      {"tool", json::Object{{"driver", driver()}}},
      {"columnKind", "unicodeCodePoints"},
      {"originalUriBaseIds",
       json::Object{
           {"SRCROOT",
            json::Object{
                {"uri",
                 uriOf(StringRef(Show.anchor()).rtrim('/').str() + "/")}}}}},
      {"invocations",
       json::Array{json::Object{
           {"executionSuccessful", Result.Failures.empty()},
           {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", std::move(Results)}};
  json::OStream(Out, 2).value(
      json::Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(Run)}}});
  Out << "\n";
}

} // namespace launchlint
