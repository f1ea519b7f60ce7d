#include "Driver/Affected.h"
#include "Driver/CalledFiles.h"
#include "Support/Budget.h"
#include "Text/RawTokens.h"
#include "Workspace/Related.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

static StringSet<> namesDefinedIn(const SourceFile &File) {
  StringSet<> Names;
  const Outline &Tokens = File.outline();
  for (const Definition &Macro : Tokens.Definitions)
    Names.insert(Macro.Name);
  for (const Word &Each : Tokens.Words)
    if (!isKeyword(Each) && Each != "main" &&
        (Each.Is == Word::Role::Definition ||
         (Each.Is == Word::Role::Constant && Each.IsAtMargin)))
      Names.insert(Each);
  return Names;
}

/// The files that include a chosen one, however indirectly.
std::set<std::string> AffectedFiles::includers() {
  SourceTree &Tree = Project.tree();
  StringSet<> FileNames;
  for (const std::string &File : Chosen)
    FileNames.insert(sys::path::filename(File).lower());
  // Names are cheap to follow, and leave few files for the exact test.
  std::set<std::string> Candidates;
  for (size_t Before = 0;
       std::exchange(Before, FileNames.size()) != FileNames.size();)
    for (const std::string &File : Tree.files())
      if (any_of(Tree.read(File).outline().Includes,
                 [&](const Include &Included) {
                   return FileNames.contains(
                       sys::path::filename(Included.Name,
                                           sys::path::Style::windows)
                           .lower());
                 })) {
        Candidates.insert(File);
        FileNames.insert(sys::path::filename(File).lower());
      }
  std::erase_if(Candidates, [&](const std::string &File) {
    return Project.isLeftOut(File) ||
           none_of(Project.unitsOf(File), [&](const Unit &Each) {
             return any_of(Tree.closureOf(File, Each.Flags),
                           [&](const SourceFile *Part) {
                             return Chosen.contains(Part->Path);
                           });
           });
  });
  return Candidates;
}

static bool mentionsAny(ArrayRef<Word> Words, const StringSet<> &Names) {
  return any_of(Words, [&](StringRef Each) { return Names.contains(Each); });
}

/// A macro that is made of a chosen file's names carries their values on.
void AffectedFiles::addDerivedMacros(const std::set<std::string> &Files) {
  std::vector<std::pair<StringRef, ArrayRef<Word>>> Macros;
  for (const std::string &File : Files) {
    const Outline &Text = Project.tree().read(File).outline();
    for (const Definition &Macro : Text.Definitions)
      Macros.emplace_back(Macro.Name, Text.wordsOf(Macro));
  }
  for (size_t Before = 0;
       std::exchange(Before, Defined.size()) != Defined.size();)
    for (const auto &[Name, Body] : Macros)
      if (!Defined.contains(Name) && mentionsAny(Body, Defined))
        Defined.insert(Name);
}

AffectedFiles::AffectedFiles(Workspace &Project)
    : Project(Project), Chosen(Project.selection()), Shown(Chosen) {
  SourceTree &Tree = Project.tree();
  if (std::ranges::includes(Chosen, Tree.files()))
    return;
  RelatedFiles Related(Project);
  std::set<std::string> Reached = includers();
  Reached.insert(Chosen.begin(), Chosen.end());
  Reached = withCalledFiles(Tree, Related, Reached);
  for (const std::string &File : Chosen) {
    const StringSet<> Names = namesDefinedIn(Tree.read(File));
    Defined.insert_range(Names.keys());
    if (isHeaderName(File))
      continue;
    for (const StringRef Name : Names.keys())
      for (const std::string &User : Related.usersOf({Name.str(), File}))
        if (!isHeaderName(User))
          Reached.insert(User);
    for (const Unit &Each : Project.unitsOf(File))
      for (const SourceFile *Part : Tree.closureOf(File, Each.Flags))
        Shown.insert(Part->Path);
  }
  addDerivedMacros(Reached);
  for (const std::string &File : Reached)
    if (!isHeaderName(File) || Tree.read(File).outline().MayLaunch)
      Project.extendSelection(File);
}

/// Whether the rest of the function at this line names what a chosen file
/// defines.
bool AffectedFiles::usesChosen(StringRef File, unsigned Line) const {
  const SourceFile &Source = Project.tree().read(File);
  return mentionsAny(Source.outline()
                         .wordsIn(Source.offsetOf({"", Line, 1}), SIZE_MAX)
                         .take_until([](const Word &Each) {
                           return Each.Is == Word::Role::Definition &&
                                  !isKeyword(Each);
                         }),
                     Defined);
}

/// A macro's value has no note of its own, so the statement that uses it tells.
bool AffectedFiles::statementUsesChosen(const Place &At) const {
  if (At.File.empty())
    return false;
  const SourceFile &Source = Project.tree().read(At.File);
  const StringRef Text = Source.text();
  return mentionsAny(
      Source.outline().wordsIn(Source.offsetOf({"", At.Line, 1}),
                               Text.find(';', Source.offsetOf(At))),
      Defined);
}

void AffectedFiles::narrow(Outcome &Result) const {
  if (Chosen.size() == Project.selection().size())
    return;
  const auto IsChosen = [&](const Remark &Note) {
    return Chosen.contains(Note.At.File);
  };
  const auto IsCaused = [&](Finding &Found) {
    if (Shown.contains(Found.At.File) || Chosen.contains(Found.Launch.File) ||
        (Found.Check != UncheckedErrorCheck &&
         any_of(
             Found.KernelFiles,
             [&](const std::string &File) { return Chosen.contains(File); })) ||
        any_of(Found.Notes, IsChosen))
      return true;
    // The finding is made to speak of the value that a chosen file gives.
    for (const Variant &Each : Found.Variants)
      if (any_of(Each.Notes, IsChosen)) {
        std::tie(Found.Message, Found.Notes) =
            std::pair(Each.Message, Each.Notes);
        return true;
      }
    const auto UsesChosen = [&](const Remark &Note) {
      return statementUsesChosen(Note.At);
    };
    if (Found.Check != UncheckedErrorCheck &&
        (statementUsesChosen(Found.At) || statementUsesChosen(Found.Launch) ||
         any_of(Found.Notes, UsesChosen)))
      return true;
    if (any_of(Project.tree().read(Found.At.File).outline().Tested,
               [&](StringRef Word) { return Defined.contains(Word); }))
      return true;
    if (Found.Check != UncheckedErrorCheck)
      return false;
    return usesChosen(Found.At.File, Found.End.Line + (Found.End.Line != 0)) ||
           any_of(make_first_range(Found.ForgetfulCallers),
                  [&](const Place &Caller) {
                    return Chosen.contains(Caller.File) ||
                           usesChosen(Caller.File, Caller.Line + 1);
                  });
  };
  std::set<Place> Faulty;
  for (Finding &Found : std::exchange(Result.Problems, {}))
    if (IsCaused(Found)) {
      Faulty.insert(Found.Launch);
      Result.Problems.push_back(std::move(Found));
    }
  erase_if(Result.Launches, [&](const LaunchRecord &Launch) {
    return !Shown.contains(Launch.At.File) && !Faulty.contains(Launch.At);
  });
  Result.Undecided = openQuestionsOf(Result.Launches, Result.Problems);
  std::erase_if(Result.Covered, [&](const std::string &File) {
    return !Chosen.contains(File);
  });
}

} // namespace launchlint
