#include "Config/Baseline.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace launchlint {

constexpr int64_t BaselineVersion = 1;

Fingerprint Fingerprint::normalised() const {
  return {asUtf8(Path), asUtf8(Function), asUtf8(Code), Occurrence, Check};
}

Fingerprint fingerprintOf(const Finding &Found, StringRef Anchor) {
  return Fingerprint{relativePath(Found.Path, Anchor).str(), Found.Function,
                     Found.Code, Found.Occurrence, Found.Check}
      .normalised();
}

std::string Fingerprint::digest() const {
  constexpr size_t Bytes = 16;
  const std::string Whole =
      join_items('\n', Check, Path, Function, Code, std::to_string(Occurrence));
  return toHex(ArrayRef<uint8_t>(SHA256::hash(arrayRefFromStringRef(Whole)))
                   .take_front(Bytes),
               /*LowerCase=*/true);
}

Expected<json::Value> parseJson(StringRef Text) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > MaxDepth)
      return failure("the JSON is nested more than 64 levels deep");
  }
  if (Text.trim().empty())
    return failure("the file is empty");
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return failure("not valid JSON: " + toString(Parsed.takeError()));
  return Parsed;
}

Expected<Baseline> parseBaseline(StringRef Text) {
  Expected<json::Value> Whole = parseJson(Text);
  if (!Whole)
    return Whole.takeError();
  const json::Object *Top = Whole->getAsObject();
  const std::optional<int64_t> Version =
      Top ? Top->getInteger("version") : std::nullopt;
  if (Version && *Version != BaselineVersion)
    return failure("baseline version " + Twine(*Version) +
                   " is not known to this launchlint, which reads version " +
                   Twine(BaselineVersion));
  const json::Array *Findings = Version ? Top->getArray("findings") : nullptr;
  if (!Findings)
    return failure("not a baseline: it needs \"version\" and \"findings\"");

  Baseline Entries;
  for (const auto [Index, Item] : enumerate(*Findings)) {
    Fingerprint Entry;
    uint64_t Occurrence = 0;
    std::vector<std::string> Values;
    json::Path::Root Where;
    json::ObjectMapper Fields(Item, Where);
    if (!Fields || !Fields.map("path", Entry.Path) ||
        !Fields.map("function", Entry.Function) ||
        !Fields.map("code", Entry.Code) ||
        !Fields.map("occurrence", Occurrence) ||
        !Fields.map("check", Entry.Check) ||
        !Fields.mapOptional("values", Values))
      return failure("finding " + Twine(Index + 1) + ": " +
                     toString(Where.getError()));
    Entry.Occurrence = Occurrence;
    Entries[std::move(Entry)].insert(Values.begin(), Values.end());
  }
  return Entries;
}

Expected<Baseline> readBaseline(StringRef Path, FileReader Read) {
  Expected<std::string> Text = Read(Path);
  if (!Text)
    return Text.takeError();
  Expected<Baseline> Entries = parseBaseline(*Text);
  if (!Entries)
    return failure(Path + ": " + toString(Entries.takeError()));
  return Entries;
}

std::string baselineText(const Baseline &Entries) {
  std::string Text = "{\n  \"version\": " + std::to_string(BaselineVersion) +
                     ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const auto &[Entry, Values] : Entries)
    Text += formatv("{0}\n    {{\"path\": {1}, \"function\": {2}, \"check\": "
                    "{3}, \"code\": {4}, \"occurrence\": {5}{6}}",
                    StringRef(Comma), json::Value(Entry.Path),
                    json::Value(Entry.Function), json::Value(Entry.Check),
                    json::Value(Entry.Code), Entry.Occurrence,
                    Values.empty() ? ""
                                   : formatv(", \"values\": {0}",
                                             json::Value(json::Array(Values)))
                                         .str());
  return Text + "\n  ]\n}\n";
}

} // namespace launchlint
