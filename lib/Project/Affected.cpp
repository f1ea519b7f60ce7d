#include "Project/Affected.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

static StringSet<> namesDefinedIn(const SourceFile &File) {
  StringSet<> Names;
  const Outline &Tokens = File.outline();
  for (const Definition &Macro : Tokens.Definitions)
    Names.insert(Macro.Name);
  for (const StringRef Word : Tokens.Words)
    if (const unsigned Offset = Tokens.offsetOf(Word);
        !isKeyword(Word) && Word != "main" &&
        (classifyMention(File.text(), Offset) == Mention::Definition ||
         (definesConstant(File.text(), Offset) &&
          !isSpace(File.line(File.placeOf(Offset).Line).front()))))
      Names.insert(Word);
  return Names;
}

static StringSet<> namesUsedIn(const SourceFile &File) {
  StringSet<> Names;
  for (const StringRef Word : File.outline().Words)
    if (!isKeyword(Word))
      Names.insert(Word);
  for (const Definition &Macro : File.outline().Definitions)
    Names.erase(Macro.Name);
  Names.erase("main");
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
      if (any_of(Tree.read(File).Includes, [&](const Include &Included) {
            return FileNames.contains(
                sys::path::filename(Included.Name, sys::path::Style::windows)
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

static bool mentionsAny(StringRef Text, const StringSet<> &Names) {
  bool Found = false;
  forEachMention(Text, Names, [&](StringRef, size_t) { Found = true; });
  return Found;
}

/// A macro that is made of a chosen file's names carries their values on.
void AffectedFiles::addDerivedMacros(const std::set<std::string> &Files) {
  std::vector<std::pair<StringRef, StringRef>> Macros;
  for (const std::string &File : Files)
    append_range(Macros, macrosIn(Project.tree().read(File).text()));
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
  std::vector<std::string> Wave(Reached.begin(), Reached.end());
  for (unsigned Level = 0; Level < limitOf(Budget::CallerLevels); ++Level) {
    for (const std::string &File : std::exchange(Wave, {}))
      for (const auto &Name : namesUsedIn(Tree.read(File)))
        for (const StringRef Callee :
             Related.functionDefinersOf(Name.getKey(), File))
          if (Reached.insert(Callee.str()).second)
            Wave.push_back(Callee.str());
  }
  for (const std::string &File : Chosen) {
    const StringSet<> Names = namesDefinedIn(Tree.read(File));
    Defined.insert_range(Names.keys());
    if (isHeaderName(File))
      continue;
    Related.search(Names);
    for (const StringRef Name : Names.keys())
      for (const std::string &User : Related.usersOf({Name.str(), File, {}}))
        Reached.insert(User);
    for (const Unit &Each : Project.unitsOf(File))
      for (const SourceFile *Part : Tree.closureOf(File, Each.Flags))
        Shown.insert(Part->Path);
  }
  addDerivedMacros(Reached);
  for (const std::string &File : Reached)
    if (!isHeaderName(File) || Tree.read(File).MayLaunch)
      Project.extendSelection(File);
}

/// Whether the rest of the function at this line names what a chosen file
/// defines.
bool AffectedFiles::usesChosen(StringRef File, unsigned Line,
                               const Scheduler &Work) const {
  unsigned Next = 0;
  for (const auto &Unit : make_second_range(Work.results()))
    for (const FunctionSummary &Function : Unit->Summary.Functions)
      if (Function.Line > Line && (Next == 0 || Function.Line < Next) &&
          Function.File == File)
        Next = Function.Line;
  const SourceFile &Source = Project.tree().read(File);
  return mentionsAny(Source.text().slice(Source.offsetOf({"", Line, 1}),
                                         Source.offsetOf({"", Next, 1})),
                     Defined);
}

/// A macro's value has no note of its own, so the statement that uses it tells.
bool AffectedFiles::statementUsesChosen(const Place &At) const {
  if (At.File.empty())
    return false;
  const SourceFile &Source = Project.tree().read(At.File);
  const StringRef Text = Source.text();
  return mentionsAny(Text.slice(Source.offsetOf({"", At.Line, 1}),
                                Text.find(';', Source.offsetOf(At))),
                     Defined);
}

/// The functions whose errors reach a chosen file, or code that it shapes, and
/// are not read there.
StringSet<> AffectedFiles::calledWithoutCheck(const Scheduler &Work) const {
  StringMap<std::vector<const FunctionSummary *>> ByName;
  SetVector<const FunctionSummary *> Callers;
  for (const auto &Unit : make_second_range(Work.results()))
    for (const FunctionSummary &Function : Unit->Summary.Functions) {
      if (all_of(Function.Calls,
                 [](const CallSummary &Call) { return Call.Unread.empty(); }))
        continue;
      ByName[identifierOf(Function.Key)].push_back(&Function);
      if (Chosen.contains(Function.File) ||
          usesChosen(Function.File, Function.Line + 1, Work))
        Callers.insert(&Function);
    }
  StringSet<> Called;
  for (size_t Next = 0; Next < Callers.size(); ++Next)
    for (const CallSummary &Call : Callers[Next]->Calls)
      if (!Call.Unread.empty() &&
          Called.insert(identifierOf(Call.Callee)).second)
        Callers.insert_range(ByName[identifierOf(Call.Callee)]);
  return Called;
}

void AffectedFiles::narrow(Outcome &Result, const Scheduler &Work) const {
  if (Chosen.size() == Project.selection().size())
    return;
  const auto IsChosen = [&](const Remark &Note) {
    return Chosen.contains(Note.At.File);
  };
  std::optional<StringSet<>> Unchecked;
  const auto IsCaused = [&](FindingRecord &Found) {
    if (Shown.contains(Found.At.File) || Chosen.contains(Found.Launch.File) ||
        any_of(Found.Notes, IsChosen))
      return true;
    // The finding is made to speak of the value that a chosen file gives.
    for (const VariantRecord &Each : Found.Variants)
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
    if (any_of(Project.tree().read(Found.At.File).Tested,
               [&](StringRef Word) { return Defined.contains(Word); }))
      return true;
    if (Found.Check != UncheckedErrorCheck)
      return false;
    if (!Unchecked)
      Unchecked = calledWithoutCheck(Work);
    return usesChosen(Found.At.File, Found.End.Line + (Found.End.Line != 0),
                      Work) ||
           any_of(Found.Unless.Escapes, [&](const Escape &Way) {
             return Unchecked->contains(identifierOf(Way.Function));
           });
  };
  std::set<Place> Faulty;
  for (FindingRecord &Found : std::exchange(Result.Problems, {}))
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
