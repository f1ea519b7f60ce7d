#include "Driver/NoLintComments.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

static TextEdit editOf(const SourceFile &File, StringRef Old,
                       const Twine &New) {
  return {File.Path, static_cast<unsigned>(Old.data() - File.text().data()),
          static_cast<unsigned>(Old.size()), New.str(),
          xxh3_64bits(File.text())};
}

TextEdit silencingEdit(const SourceFile &File, const Place &At,
                       StringRef Checks) {
  constexpr StringLiteral Opening = "// NOLINT(";
  const StringRef Line = File.line(At.Line).rtrim();
  const StringRef Rest = Line.substr(At.Column - 1);
  // At the line's end, a comment could break a macro or land in a string.
  if (Line.ends_with("\\") || Rest.contains("R\""))
    return editOf(File, Rest.take_front(0), "/* NOLINT(" + Checks + ") */ ");
  if (const size_t Earlier = Rest.rfind(Opening);
      Earlier != StringRef::npos && Rest.substr(Earlier).contains(')') &&
      !Rest.substr(Earlier).contains('"'))
    return editOf(File, Rest.substr(Earlier + Opening.size(), 0),
                  Checks + ", ");
  return editOf(File, Line.take_back(0), " " + Opening + Checks + ")");
}

namespace {
/// One name in a comment's list.
struct Exemption {
  StringRef Name;
  /// The comment's word and its list.
  StringRef Directive;
  unsigned FirstLine, LastLine;
};
} // namespace

/// The check whose name is nearest, if the name is ours or a slip for one.
static const Check *checkMeantBy(StringRef Name) {
  constexpr unsigned Slip = 2;
  const auto DistanceTo = [&](const Check &Kind) {
    const StringRef Short = Kind.Name.split('-').second.split('-').second;
    return Name == Short || (Name.ends_with(("-" + Short).str()) &&
                             Name.contains("cuda"))
               ? 0
               : Kind.Name.edit_distance_insensitive(Name);
  };
  const Check *Nearest =
      min_element(allChecks(), [&](const Check &A, const Check &B) {
        return DistanceTo(A) < DistanceTo(B);
      });
  return DistanceTo(*Nearest) <= Slip ? Nearest : nullptr;
}

static std::vector<Exemption> exemptionsIn(const SourceFile &File) {
  const StringRef Text = File.text();
  std::vector<Exemption> All;
  for (size_t Offset = Text.find("NOLINT"); Offset != StringRef::npos;
       Offset = Text.find("NOLINT", Offset + 1)) {
    const StringRef Word = Text.substr(Offset).take_while(isAlpha);
    StringRef List = Text.substr(Offset + Word.size());
    if (!is_contained({"NOLINT", "NOLINTNEXTLINE", "NOLINTBEGIN"}, Word) ||
        !List.consume_front("("))
      continue;
    List = List.take_until([](char C) { return C == ')' || C == '\n'; });
    const unsigned First =
        File.placeOf(Offset).Line + (Word == "NOLINTNEXTLINE");
    const size_t End = Text.find(("NOLINTEND(" + List + ")").str(), Offset);
    const unsigned Last = Word == "NOLINTBEGIN"
                              ? File.placeOf(std::min(End, Text.size())).Line
                              : First;
    for (const StringRef Item : split(List, ','))
      if (const StringRef Name = Item.trim();
          Name.starts_with_insensitive("cuda") || checkMeantBy(Name))
        All.push_back({Name, Text.slice(Offset, List.end() + 1 - Text.data()),
                       First, Last});
  }
  return All;
}

namespace {
/// A run in which no comment was obeyed.
struct Unsilenced {
  /// Why the name can go, or "".
  std::string objectionTo(const Exemption &Each, const SourceFile &File);
  bool isUsed(const Exemption &Each, StringRef File) const;
  bool mayBeUsedUnseen(const Exemption &Each, const SourceFile &File);

  Workspace &Project;
  const ModuleStore &Work;
  const Outcome Result;
};
} // namespace

bool Unsilenced::isUsed(const Exemption &Each, StringRef File) const {
  const clang::tidy::GlobList Names(Each.Name);
  const auto Covers = [&](const Place &From, unsigned LastLine) {
    return From.File == File && From.Line <= Each.LastLine &&
           Each.FirstLine <= std::max(From.Line, LastLine);
  };
  return any_of(Result.Problems,
                [&](const Finding &Found) {
                  return any_of(silencersOf(Found.Check),
                                [&](StringRef Name) {
                                  return Names.contains(Name);
                                }) &&
                         any_of(Found.CommentPlaces,
                                [&](const Place &At) { return Covers(At, 0); });
                }) ||
         // What is undecided may be a finding under the real build's flags.
         any_of(Result.Undecided, [&](const OpenQuestion &Open) {
           return Covers(Open.At, Result.Launches[Open.Launch].End.Line) &&
                  (Open.Asked == Question::Error
                       ? Names.contains(UncheckedErrorCheck)
                       : Each.Name != UncheckedErrorCheck);
         });
}

bool Unsilenced::mayBeUsedUnseen(const Exemption &Each,
                                 const SourceFile &File) {
  const unsigned Offset = Each.Name.data() - File.text().data();
  if (isHeaderName(File.Path) &&
      File.outline().definitionAround(File.offsetOf({"", Each.FirstLine, 1}) +
                                      File.line(Each.FirstLine).size() / 2) &&
      !std::ranges::includes(Project.selection(), Project.tree().files()))
    return true;
  bool IsSkipped = false;
  for (const auto &Unit : make_second_range(Work.results()))
    for (const Reading &Read : Unit->Sources)
      if (Read.File == File.Path) {
        if (!Read.skipAround(Offset))
          return false;
        IsSkipped = true;
      }
  return IsSkipped;
}

std::string Unsilenced::objectionTo(const Exemption &Each,
                                    const SourceFile &File) {
  const clang::tidy::GlobList Names(Each.Name);
  const auto IsNamed = [&](const Check &Kind) {
    return Names.contains(Kind.Name);
  };
  if (none_of(allChecks(), IsNamed)) {
    const Check *Meant = checkMeantBy(Each.Name);
    return ("NOLINT names '" + Each.Name + "', which is no check" +
            (Meant ? "; did you mean '" + Meant->Name.str() + "'?" : ""))
        .str();
  }
  // Another run may have the check on.
  const bool IsOn = any_of(allChecks(), [&](const Check &Kind) {
    return IsNamed(Kind) &&
           Project.settingsOf(File.Path).Analysis.Checks.contains(Kind.Name);
  });
  return !IsOn || isUsed(Each, File.Path) || mayBeUsedUnseen(Each, File)
             ? ""
             : ("NOLINT for '" + Each.Name + "' silences nothing").str();
}

/// Only a comment that ends a line of code, and says nothing else, is removed.
static void offerRemoval(const Exemption &Each, const SourceFile &File,
                         Finding &Found) {
  const StringRef Line = File.line(Found.At.Line).rtrim();
  StringRef Code = Line;
  if (Each.Directive != ("NOLINT(" + Each.Name + ")").str() ||
      !Code.consume_back(Each.Directive))
    return;
  Code = Code.rtrim();
  if (!Code.consume_back("//") || Code.rtrim().ends_with("\\") ||
      Code.rtrim().ends_with("/"))
    return;
  Found.FixTitle = "remove the comment";
  Found.FixIsSafe = true;
  Found.Edits = {editOf(File, Line.drop_front(Code.rtrim().size()), "")};
}

std::vector<Finding> findUnusedNoLints(const Outcome &Result,
                                       Workspace &Project,
                                       ScheduleOptions Schedule) {
  std::vector<std::pair<const SourceFile *, Exemption>> All;
  for (const std::string &Path : Result.Covered)
    for (const Exemption &Each : exemptionsIn(Project.tree().read(Path)))
      All.emplace_back(&Project.tree().read(Path), Each);
  if (All.empty())
    return {};
  Schedule.Comments = NoLint::Ignore;
  Linter Again(Project, Schedule, {});
  Unsilenced Run{Project, Again.work(), Again.run()};
  std::vector<Finding> Unused;
  std::map<std::pair<const SourceFile *, StringRef>, unsigned> Counts;
  for (const auto &[File, Each] : All) {
    std::string Message = Run.objectionTo(Each, *File);
    const bool IsSlip = StringRef(Message).starts_with("NOLINT names");
    if (Message.empty() || (!IsSlip && !Run.Result.Failures.empty()))
      continue;
    Finding &Found = Unused.emplace_back();
    const unsigned Offset = Each.Name.data() - File->text().data();
    Found.Check = UnusedNoLint.Name;
    Found.At = File->placeOf(Offset);
    Found.End = File->placeOf(Offset + Each.Name.size());
    Found.Message = std::move(Message);
    Found.Code = Each.Name;
    Found.Occurrence = Counts[{File, Each.Name}]++;
    if (!IsSlip)
      offerRemoval(Each, *File, Found);
  }
  return Unused;
}

} // namespace launchlint
