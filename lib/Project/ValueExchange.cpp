#include "Project/ValueExchange.h"
#include "Project/Guesses.h"
#include "Summary/Formulas.h"
#include "Summary/Keys.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

/// Whether one of the paths leads into the other.
static bool overlap(StringRef A, StringRef B) {
  if (A.size() > B.size())
    std::swap(A, B);
  return B.consume_front(A) &&
         (B.empty() || B.front() == '.' || B.front() == '[');
}

/// The class, or "", and the identifier of a definition that is wanted.
static std::pair<StringRef, StringRef> partsOf(StringRef Name) {
  return Name.contains("::") ? Name.split("::") : std::pair(StringRef(), Name);
}

static const FunctionSummary *functionIn(const UnitResult &Result,
                                         StringRef Key) {
  const auto Found =
      find_if(Result.Summary.Functions, [&](const FunctionSummary &Function) {
        return mayBeSame(Function.Key, Key);
      });
  return Found == Result.Summary.Functions.end() ? nullptr : &*Found;
}

void ValueExchange::addNeeds(const Unit &Each) {
  const ValueNeeds &Needs = Work.resultOf(Each).Summary.Needs;
  for (const std::string &Name : Needs.Definitions)
    WantsMore |= Wanting[&Each].Definitions.insert(Name).second;
  for (const auto &Input : Needs.Inputs)
    WantsMore |= Wanting[&Each].Inputs.try_emplace(Input, 0).second;
}

/// The unit that tells a value may need others to work it out.
void ValueExchange::want(const Unit &Each, const ValueSet &Set,
                         const PathValue &Told, unsigned Level) {
  for (const FormulaNode *Leaf : leavesOf(Set.Nodes, Told.Node))
    if (static_cast<Cause>(Leaf->Cause) == Cause::Elsewhere)
      WantsMore |= Wanting[&Each].Definitions.insert(Leaf->Detail).second;
    else if (!Leaf->Path.empty() && !Set.Caller.empty())
      WantsMore |= Wanting[&Each]
                       .Inputs.try_emplace({Set.Caller, Leaf->Path}, Level)
                       .second;
}

ValueExchange::Sources ValueExchange::unitsOf(ArrayRef<std::string> Files) {
  Sources Units;
  for (const std::string &File : Files)
    for (const Unit &Each : Project.unitsOf(File))
      Units.push_back(
          variantUnder(Project, Each, Guessed, /*Thoroughly=*/false));
  return Units;
}

ValueExchange::Sources ValueExchange::definersFor(const Unit &Each,
                                                  StringRef Name) {
  const auto [Class, Identifier] = partsOf(Name);
  std::vector<std::string> Files =
      Related.definersOf(Identifier, Each.File, Class);
  const size_t Nearest =
      Files.empty() ? 0 : closeness(Files.front(), Each.File);
  erase_if(Files, [&](const std::string &File) {
    return closeness(File, Each.File) < Nearest;
  });
  return unitsOf(Files);
}

CallGraph::Subject ValueExchange::subjectFor(const Unit &Each,
                                             StringRef Key) const {
  const FunctionSummary *Callee = functionIn(Work.resultOf(Each), Key);
  return {identifierOf(Key).str(), Each.File,
          Callee ? scopesOf(*Callee) : std::set<std::string>()};
}

std::vector<std::string> ValueExchange::callingFiles(const Unit &Each,
                                                     StringRef Key) {
  // The callers of what a header defines see its body for themselves.
  const FunctionSummary *Callee = functionIn(Work.resultOf(Each), Key);
  return Callee && isHeaderName(Callee->File)
             ? std::vector<std::string>()
             : Related.usersOf(subjectFor(Each, Key));
}

void ValueExchange::readSources() {
  StringSet<> Names;
  for (const auto &[Each, Wanted] : Wanting) {
    for (const std::string &Name : Wanted.Definitions)
      Names.insert_range(split(Name, "::"));
    for (const auto &[Input, Level] : Wanted.Inputs) {
      const CallGraph::Subject Callee = subjectFor(*Each, Input.first);
      Names.insert(Callee.Identifier);
      Names.insert_range(Callee.Scopes);
    }
  }
  Related.search(Names);
  Sources All;
  for (const auto &[Each, Wanted] : Wanting) {
    for (const std::string &Name : Wanted.Definitions)
      append_range(All, definersFor(*Each, Name));
    for (const auto &[Input, Level] : Wanted.Inputs)
      if (Level < limitOf(Budget::CallerLevels))
        append_range(All, callersFor(*Each, Input.first));
  }
  Work.run(All);
}

void ValueExchange::gatherDefinitions(const Unit &Each, StringRef Name,
                                      ValueSummary &Into) {
  std::map<std::pair<std::string, std::string>,
           std::vector<std::pair<const Unit *, const ValueSet *>>>
      Results;
  std::map<std::string,
           std::vector<std::pair<const Unit *, const KernelSummary *>>>
      Kernels;
  const Sources Definers = definersFor(Each, Name);
  Name = partsOf(Name).second;
  for (const Unit *Definer : Definers) {
    const ValueSummary &Values = Work.resultOf(*Definer).Summary.Values;
    if (is_contained(Values.Large, Name))
      WantsMore |= Wanting[Definer].Large.insert(Name.str()).second;
    for (const ValueSet &Set : Values.Results)
      if (identifierOf(Set.Key) == Name)
        Results[{Set.Key, Set.Instance}].emplace_back(Definer, &Set);
    for (const KernelSummary &Kernel : Values.Kernels)
      if (Kernel.Identifier == Name)
        Kernels[Kernel.Name].emplace_back(Definer, &Kernel);
  }
  // Of two definitions, only the build knows which is linked.
  for (const auto &Rivals : make_second_range(Results)) {
    const auto &[Definer, Set] = Rivals.front();
    if (Rivals.back().first->File != Definer->File ||
        any_of(Definers, [&](const Unit *Other) {
          return Other->File != Definer->File &&
                 functionIn(Work.resultOf(*Other), Set->Key);
        }))
      continue;
    Into.Results.push_back(*Set);
    for (const PathValue &Told : Set->Values)
      want(*Definer, *Set, Told, 0);
  }
  for (const auto &Rivals : make_second_range(Kernels))
    if (Rivals.front().first->File == Rivals.back().first->File)
      Into.Kernels.push_back(*Rivals.front().second);
}

void ValueExchange::gatherCalls(const Unit &Each, StringRef Key,
                                const Wants &Wanted, ValueSummary &Into) {
  const Sources Callers = callersFor(Each, Key);
  const auto MeansAnother = [&](const Unit &Caller) {
    return any_of(Callers, [&](const Unit *Other) {
      return closeness(Other->File, Caller.File) >
                 closeness(Each.File, Caller.File) &&
             functionIn(Work.resultOf(*Other), Key);
    });
  };
  for (const Unit *Caller : Callers)
    for (const ValueSet &Call : Work.resultOf(*Caller).Summary.Values.Calls) {
      if (!mayBeSame(Call.Key, Key) || MeansAnother(*Caller))
        continue;
      // Only a value that the caller spells out is worth another parse.
      bool IsSpelledOut = false;
      for (const PathValue &Told : Call.Values)
        for (const auto &[Input, Level] : Wanted.Inputs)
          if (Input.first == Key && overlap(Input.second, Told.Path)) {
            IsSpelledOut |= isConstant(Call.Nodes[Told.Node]);
            want(*Caller, Call, Told, Level + 1);
            Feeds[{Caller, Call.Caller}].emplace(&Each, Key);
          }
      if (IsSpelledOut)
        Into.Calls.push_back(Call);
    }
}

ValueExchange::FailedCallers ValueExchange::failedCallers() {
  std::vector<std::pair<Function, std::string>> Reached;
  for (const auto &[Each, Wanted] : Wanting)
    for (const auto &[Input, Level] : Wanted.Inputs)
      for (const std::string &File : callingFiles(*Each, Input.first))
        if (!Work.failureOf(File).empty())
          Reached.emplace_back(Function(Each, Input.first), File);
  FailedCallers Found;
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (const auto [Callee, File] = Reached[Next];
        Found.try_emplace(Callee, File).second)
      for (const Function &Fed : Feeds[Callee])
        Reached.emplace_back(Fed, File);
  return Found;
}

ValueExchange::FailedCallers
ValueExchange::run(ArrayRef<const Unit *> Launching) {
  for (unsigned Round = 1; interruption() == 0; ++Round) {
    for (const Unit *Each : Launching)
      addNeeds(*Each);
    Sources Told;
    // What is wanted settles first, so that a unit is parsed again only with
    // all of it.
    MapVector<const Unit *, ValueSummary> Answers;
    do {
      WantsMore = false;
      readSources();
      if (interruption() != 0)
        return {};
      for (const auto &[Each, Wanted] :
           to_vector_of<std::pair<const Unit *, Wants>, 0>(Wanting)) {
        ValueSummary &Into = Answers[Each] = {};
        Into.Large.assign(Wanted.Large.begin(), Wanted.Large.end());
        for (const std::string &Name : Wanted.Definitions)
          gatherDefinitions(*Each, Name, Into);
        std::set<std::string> Keys;
        for (const auto &[Input, Level] : Wanted.Inputs)
          if (Level < limitOf(Budget::CallerLevels))
            Keys.insert(Input.first);
        for (const std::string &Key : Keys)
          gatherCalls(*Each, Key, Wanted, Into);
      }
    } while (WantsMore);
    for (auto &[Each, Values] : Answers)
      if (Work.tell(*Each, std::move(Values)))
        Told.push_back(Each);
    Work.run(Told);
    if (Told.empty() || exceeds(Round + 1, Budget::ExchangeRounds))
      break;
  }
  for (const auto &[Each, Wanted] : Wanting)
    for (const auto &[Input, Level] : Wanted.Inputs)
      if (Level >= limitOf(Budget::CallerLevels) &&
          !callersFor(*Each, Input.first).empty())
        giveUp(Budget::CallerLevels);
  return failedCallers();
}

} // namespace launchlint
