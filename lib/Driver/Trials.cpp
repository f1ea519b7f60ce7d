#include "Driver/Trials.h"
#include "Config/Paths.h"
#include "Driver/Unseen.h"
#include "Link/Program.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

namespace {

class EntryFinder {
public:
  EntryFinder(Workspace &Project, ModuleStore &Parses)
      : Project(Project), Parses(Parses), Files(Project, Parses, Related, {}) {}

  /// Never empty. They live as long as the finder.
  Expected<std::vector<const Function *>> find(StringRef Name);

  /// Whether those were found by their name in Python.
  bool IsBound = false;

private:
  /// The definitions of what is bound to the name.
  std::vector<const Function *> boundAs(StringRef Name);
  std::vector<const Function *> definedAs(StringRef Name);
  /// What Python calls; or if that is nothing, what launches.
  std::set<std::string> allNames();
  std::vector<const ir::Module *>
  modulesOf(StringRef Name, function_ref<bool(const SourceFile &)> MayHaveIt);

  Workspace &Project;
  ModuleStore &Parses;
  RelatedFiles Related{Project};
  ProjectCatalogue Files;
};

} // namespace

std::vector<const ir::Module *>
EntryFinder::modulesOf(StringRef Name,
                       function_ref<bool(const SourceFile &)> MayHaveIt) {
  std::vector<std::string> Paths;
  copy_if(Project.selection(), std::back_inserter(Paths),
          [&](const std::string &Path) {
            return MayHaveIt(Project.tree().read(Path));
          });
  return Files.load(Paths, Name);
}

static bool mayBind(const SourceFile &File) {
  return any_of(std::array{".def", ".impl", ".op("},
                [&](StringRef Sign) { return File.text().contains(Sign); });
}

static void addOnce(const Function *Found,
                    std::vector<const Function *> &Into) {
  if (Found && none_of(Into, [&](const Function *Each) {
        return Each->At.place() == Found->At.place();
      }))
    Into.push_back(Found);
}

std::vector<const Function *> EntryFinder::boundAs(StringRef Name) {
  // As in `torch.ops.library.name`.
  Name = unqualified(Name.substr(Name.rfind('.') + 1));
  std::vector<const Function *> Found;
  for (const ir::Module *In : modulesOf("", [&](const SourceFile &File) {
         return File.text().contains(Name) && mayBind(File);
       }))
    for (const auto &[BoundAs, Declared] : In->Bindings)
      if (BoundAs == Name)
        addOnce(Program(*In, {}, /*AnyPassSuffices=*/true, Files)
                    .definitionOf(*Declared),
                Found);
  return Found;
}

std::vector<const Function *> EntryFinder::definedAs(StringRef Name) {
  const StringRef Identifier = unqualified(Name);
  std::vector<const Function *> Found;
  // A definition may come from a macro, or from a header's template.
  for (const bool OnlyPlain : {true, false}) {
    for (const ir::Module *In :
         modulesOf(Identifier, [&](const SourceFile &File) {
           return File.mayHave(Identifier) &&
                  any_of(File.mentionsOf(Identifier), [&](const Word &Each) {
                    return !OnlyPlain || Each.Is == Word::Role::Definition;
                  });
         }))
      for (const Function *Each : In->Definitions)
        if (!Each->Kernel && !Each->has(Function::Templated) &&
            mayBeNamed(*Each, Name))
          addOnce(Each, Found);
    if (!Found.empty())
      break;
  }
  return Found;
}

std::set<std::string> EntryFinder::allNames() {
  std::set<std::string> Names;
  for (const ir::Module *In : modulesOf("", mayBind))
    for (const StringRef Name : make_first_range(In->Bindings))
      Names.insert(Name.str());
  if (!Names.empty())
    return Names;
  for (const ir::Module *In : modulesOf(
           "", [](const SourceFile &File) { return File.outline().MayLaunch; }))
    for (const Function *Each : In->Definitions)
      if (Each->does(ir::Launches) && !Each->Kernel && !Each->Enclosing &&
          !Each->has(Function::Templated))
        Names.insert(Each->QualifiedName.str());
  return Names;
}

Expected<std::vector<const Function *>> EntryFinder::find(StringRef Name) {
  std::vector<const Function *> Entries = boundAs(Name);
  if (IsBound = !Entries.empty(); !IsBound)
    Entries = definedAs(Name);
  if (!Entries.empty())
    return Entries;
  for (const auto &[Each, Parsed] : Parses.results())
    if (!Parsed->Failure.empty())
      return failure("'" + Name + "' was not found, and " + Each->File +
                     " could not be analysed: " + Parsed->Failure);
  const std::set<std::string> Names = allNames();
  return failure("there is no function '" + Name + "'; " +
                 (Names.empty() ? "none launches a kernel"
                                : "there are " + join(Names, ", ")));
}

Error requireEntry(Workspace &Project, const JudgeOptions &Opts,
                   StringRef Name) {
  ModuleStore Parses(Project, Opts);
  return EntryFinder(Project, Parses).find(Name).takeError();
}

/// The launches that the parser did not see, in the functions that were run.
static void addUnseenLaunches(Workspace &Project, ModuleStore &Parses,
                              const Unit &Entry, TrialReport &Tried) {
  std::vector<const Unit *> Units{&Entry};
  std::set<std::string> Paths;
  for (const Place &First : make_first_range(Tried.Entered))
    if (Paths.insert(First.File).second && isSourceName(First.File))
      append_range(Units, make_pointer_range(Project.unitsOf(First.File)));
  for (const std::string &Path : Tried.Units)
    append_range(Units, make_pointer_range(Project.unitsOf(Path)));
  LaunchCensus Census(Project);
  for (const Unit *Each : Units)
    if (const ParseResult *Parsed = Parses.find(*Each))
      Census.add(*Each, *Parsed);
  for (const std::string &Path : Paths)
    for (const UnseenLaunch &Launch : Census.unseenIn(Path))
      if (any_of(Tried.Entered, [&](const auto &Extent) {
            return Extent.first <= Launch.Record.At &&
                   Launch.Record.At <= Extent.second;
          }))
        Tried.Open.push_back(
            {Launch.Record.At,
             "launch not analysed: " + Launch.Record.Obstacle.Reason});
}

Expected<TrialOutcome>
tryEntry(Workspace &Project, JudgeOptions Opts, StringRef Name,
         const std::map<std::string, std::string> &Inputs) {
  ModuleStore Parses(Project, Opts);
  EntryFinder Finder(Project, Parses);
  std::vector<const Function *> Entries;
  if (Error Bad = Finder.find(Name).moveInto(Entries))
    return Bad;
  const auto FileOf = [&](const Function *Each) {
    return relativePath(Each->At.File->Path, Project.anchor());
  };
  if (!Finder.IsBound && !all_equal(map_range(Entries, FileOf)))
    return failure("several files define '" + Name +
                   "', so name one of them too: " +
                   join(map_range(Entries, FileOf), ", "));

  // An operator may have a function for each device, and a name may be
  // overloaded.
  std::optional<TrialOutcome> Best;
  std::string Problem;
  for (const Function *Entry : Entries) {
    const Unit &Source = Project.unitsOf(Entry->Owner->path()).front();
    Parses.run(&Source);
    Opts.Tried = {Entry->At.place(), Inputs};
    Judge Verdicts(Project, Parses, Opts);
    Verdicts.run(&Source);
    const Judgement &Judged = Verdicts.resultOf(Source);
    if (!Judged.Failure.empty())
      return failure(Source.File + ": " + Judged.Failure);
    if (!Judged.Tried.Problem.empty()) {
      Problem = Problem.empty() ? Judged.Tried.Problem : Problem;
      continue;
    }
    if (Best && Judged.Tried.Launches.empty())
      continue;
    Best = {Judged.Tried, Judged.Findings};
    addUnseenLaunches(Project, Parses, Source, Best->Tried);
    for (const auto &[File, Failure] : Judged.OtherFailures)
      Best->Failures.insert((Twine(File) + ": " + Failure).str());
    if (!Judged.Tried.Launches.empty())
      break;
  }
  if (!Best)
    return failure(Problem);
  for (const Function *Entry : Entries)
    if (Entry->QualifiedName != Best->Tried.Function && !Entry->Enclosing)
      Best->Namesakes.push_back(Entry->QualifiedName.str());
  return std::move(*Best);
}

} // namespace launchlint
