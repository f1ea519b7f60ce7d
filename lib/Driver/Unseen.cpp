#include "Driver/Unseen.h"
#include "Link/Catalogue.h"
#include "Platform/RuntimeCalls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

void LaunchCensus::add(const Unit &Parsed, const ParseResult &Result) {
  for (const Reading &Read : Result.Sources)
    ByFile[Read.File].emplace_back(&Parsed, &Read);
}

bool LaunchCensus::wasSeen(Spot At) {
  return any_of(make_second_range(readingsOf(*At.File)),
                [&](const Reading *Read) {
                  return is_contained(Read->LaunchTokens, At.Offset);
                });
}

/// Whether each parse that could have understood a launch there skipped it.
bool LaunchCensus::wasSkipped(Spot At) {
  bool Skipped = false;
  for (const auto &[Reader, Read] : readingsOf(*At.File)) {
    if (Read->skipAround(At.Offset))
      Skipped = true;
    else if (Reader->IsCuda)
      return false;
  }
  return Skipped;
}

LaunchCensus::LaunchMacros
LaunchCensus::launchMacrosFor(const SourceFile &File) {
  const ArrayRef<Unit> Units = Project.unitsOf(File.Path);
  const std::vector<const SourceFile *> Closure =
      Units.empty() ? std::vector{&File}
                    : Project.tree().closureOf(File.Path, Units.front().Flags);
  LaunchMacros Macros;
  std::vector<StringRef> Pending;
  const auto Note = [&](const SourceFile *In, unsigned Offset) {
    const Definition *Macro = In->outline().definitionAround(Offset);
    if (!Macro || In->outline().isDead(Offset))
      return;
    if (!Macros.contains(Macro->Name))
      Pending.push_back(Macro->Name);
    Macros[Macro->Name].push_back({In, Offset});
  };
  for (const SourceFile *Each : Closure)
    for (const unsigned Offset : Each->outline().Launches)
      Note(Each, Offset);
  while (!Pending.empty()) {
    const StringRef Name = Pending.back();
    Pending.pop_back();
    for (const SourceFile *Each : Closure)
      for (const StringRef Use : Each->mentionsOf(Name))
        Note(Each, Each->outline().offsetOf(Use));
  }
  return Macros;
}

static UnseenLaunch unseen(Spot At, Doubt::Cause Kind, const Twine &Cause) {
  const StringRef Before = At.File->text().take_front(At.Offset);
  UnseenLaunch Launch;
  Launch.Record.At = {At.File->Path,
                      static_cast<unsigned>(Before.count('\n') + 1),
                      static_cast<unsigned>(At.Offset - Before.rfind('\n'))};
  Launch.Record.Obstacle = {Kind, Cause.str()};
  return Launch;
}

static std::string describe(const Branch &Arm) {
  return Arm.Condition.empty() && Arm.Previous
             ? "the '#else' of '" + Arm.Previous->Directive + "'"
             : "'" + Arm.Directive + "'";
}

UnseenLaunch LaunchCensus::inactive(Spot Launch, Spot Skipped) {
  const Unit *Nearest = nullptr;
  const SkippedText *Skip = nullptr;
  const auto RankOf = [&](const Unit *Each) {
    return std::tuple(Each->IsCuda, !Each->Base,
                      closeness(Each->File, Launch.File->Path));
  };
  for (const auto &[Reader, Read] : readingsOf(*Skipped.File))
    if (const SkippedText *Around = Read->skipAround(Skipped.Offset);
        Around && (!Nearest || RankOf(Reader) > RankOf(Nearest)))
      std::tie(Nearest, Skip) = std::pair(Reader, Around);
  const auto Arms = Skipped.File->outline().branchesAround(Skipped.Offset);
  const auto *Arm = find_if(
      Arms, [&](const Branch *Each) { return Each->Begin >= Skip->Begin; });
  const std::string Where =
      Arm == Arms.end() ? "a conditional directive" : describe(**Arm);
  const StringRef What =
      Launch.File == Skipped.File && Launch.Offset == Skipped.Offset
          ? "it"
          : "the macro's launch";
  if (Skip->IsUnreadable)
    return unseen(Launch, Doubt::Cause::Unreadable,
                  What + " is under " + Where + ", which cannot be evaluated");
  UnseenLaunch Found = unseen(Launch, Doubt::Cause::Inactive,
                              What + " is inactive, under " + Where);
  Found.Skipped = Skipped;
  Found.Skipper = Nearest;
  return Found;
}

static StringRef wordAt(Spot At) {
  return At.File->text().drop_front(At.Offset).take_while(
      [](char C) { return isAlnum(C) || C == '_'; });
}

/// With its source at hand, a library's launcher is followed like any function.
bool LaunchCensus::isFollowedLauncher(Spot Launch) {
  const StringRef Name = wordAt(Launch);
  return isUnreadLaunchCall(Name) && any_of(ByFile.keys(), [&](StringRef Path) {
           return any_of(Project.tree().read(Path).mentionsOf(Name),
                         [](const Word &Each) {
                           return Each.Is == Word::Role::Definition;
                         });
         });
}

UnseenLaunch LaunchCensus::explain(Spot Launch) {
  if (wasSkipped(Launch))
    return inactive(Launch, Launch);
  if (const StringRef Name = wordAt(Launch); isUnreadLaunchCall(Name))
    return unseen(Launch, Doubt::Cause::Unreadable,
                  "launches through '" + Name + "' are not read");
  const Readings &All = readingsOf(*Launch.File);
  if (All.empty())
    return unseen(Launch, Doubt::Cause::Unreadable,
                  "its file could not be analysed");
  if (none_of(make_first_range(All),
              [](const Unit *Reader) { return Reader->IsCuda; }))
    return unseen(Launch, Doubt::Cause::Unreadable,
                  "its file is not compiled as CUDA");
  return unseen(
      Launch, Doubt::Cause::Inactive,
      "the preprocessor drops it, as a macro may do with an argument");
}

/// Without its directive, blanks and line comments.
static std::string codeOf(const Branch &Arm, StringRef Text) {
  std::string Code;
  for (const StringRef Line :
       split(Text.slice(Arm.Begin, Arm.End).split('\n').second, '\n'))
    copy_if(Line.split("//").first, std::back_inserter(Code),
            std::not_fn(isSpace));
  return Code;
}

static std::string asCuda(StringRef Code) {
  return join(split(Code, "hip"), "cuda");
}

/// A launch that an #if spells once for each vendor counts in one arm: the
/// compiled one, or else CUDA's.
bool LaunchCensus::isOtherVendorsTwin(Spot Launch) {
  const Outline &Tokens = Launch.File->outline();
  const auto Arms = Tokens.branchesAround(Launch.Offset);
  if (Arms.empty() || Arms.back()->End == UINT_MAX)
    return false;
  const Branch *Own = Arms.back();
  const auto After = Tokens.branchesAround(Own->End + 1);
  const Branch *Twin = !After.empty() && After.back()->Previous == Own
                           ? After.back()
                           : Own->Previous;
  if (!Twin)
    return false;
  const StringRef Text = Launch.File->text();
  const std::string Code = codeOf(*Own, Text), Other = codeOf(*Twin, Text);
  const auto IsSeenTwin = [&](unsigned Offset) {
    return Twin->Begin < Offset && Offset < Twin->End &&
           wasSeen({Launch.File, Offset});
  };
  return Code != Other && asCuda(Code) == asCuda(Other) &&
         (StringRef(Code).count("hip") > StringRef(Other).count("hip") ||
          any_of(Tokens.Launches, IsSeenTwin));
}

std::vector<UnseenLaunch> LaunchCensus::unseenIn(StringRef Path) {
  const SourceFile &File = Project.tree().read(Path);
  const LaunchMacros Macros = launchMacrosFor(File);
  const Outline &Text = File.outline();
  std::vector<UnseenLaunch> Found;
  // In a notebook, say, all the code stands in strings.
  if (Text.Launches.empty() && !isCodeName(Path))
    for (const size_t Offset : chevronLaunchesIn(File.text()))
      Found.push_back(unseen({&File, static_cast<unsigned>(Offset)},
                             Doubt::Cause::Unreadable,
                             "files of this kind are not read"));
  const auto IsMissed = [&](Spot At) {
    return !wasSeen(At) && !Text.definitionAround(At.Offset) &&
           !Text.isDead(At.Offset);
  };
  for (const unsigned Offset : Text.Launches)
    if (IsMissed({&File, Offset}) && !isOtherVendorsTwin({&File, Offset}) &&
        !isFollowedLauncher({&File, Offset}))
      Found.push_back(explain({&File, Offset}));
  for (const StringRef Name :
       Macros.empty() ? ArrayRef<Word>() : ArrayRef(Text.Words)) {
    const auto Macro = Macros.find(Name);
    const Spot Use{&File, Text.offsetOf(Name)};
    if (Macro == Macros.end() || !IsMissed(Use))
      continue;
    if (wasSkipped(Use) || readingsOf(File).empty())
      Found.push_back(explain(Use));
    else if (all_of(Macro->second, [&](Spot At) { return wasSkipped(At); }))
      Found.push_back(inactive(Use, Macro->second.front()));
  }
  return Found;
}

} // namespace launchlint
