// Runs one entry point with given inputs, and tells what it launches.
#include "Analysis/Analysis.h"
#include "Analysis/Collector.h"
#include "Analysis/Describe.h"
#include "Facts/Branches.h"
#include "Facts/Relations.h"

using namespace llvm;

namespace launchlint {

namespace {

/// One launch of the answer. It stands for the cases that have its values, and
/// of which only one can happen, such as the instances for each type.
struct Occurrence {
  LaunchKey Key;
  Configuration Values;
  /// The guards of each case.
  std::vector<SmallVector<const Term *>> Ways;
  /// The tests that all of them pass.
  SmallVector<const Term *> When;
  InputSet Inputs;
};

class TrialReader {
public:
  TrialReader(FileFacts &Known, const FunctionRun &Ran)
      : Known(Known), Entry(*Ran.Root), Outcome(Ran.Outcome) {}
  Report read();

private:
  std::string problemWithInputs() const;
  bool isPossible(const Path *Taken);
  void addCase(LaunchView &View);
  void listLaunches();
  void findRefusal();
  void listGaps();
  void judge();
  void leaveOpen(Place At, const Twine &Why);

  FileFacts &Known;
  const ir::Function &Entry;
  const Run &Outcome;
  std::vector<Occurrence> Made;
  Report Result;
  TrialReport &Tried = Result.Tried;
};

} // namespace

static StringRef nameOf(RuleId Id) {
  return allRules()[static_cast<size_t>(Id)].Info.Name;
}

std::string TrialReader::problemWithInputs() const {
  const auto &Read = Known.Env.TrialInputs;
  for (const std::string &Problem : make_second_range(Read))
    if (!Problem.empty())
      return Problem;
  SetVector<StringRef> Names;
  for (const ir::Variable *Each : Entry.Parameters)
    if (!Each->Name.empty())
      Names.insert(Each->Name);
  for (const StringRef Name : make_first_range(Read))
    if (!Name.ends_with(")"))
      Names.insert(Name);
  for (const std::string &Given :
       make_first_range(Known.Env.Opts.Tried->Inputs))
    if (!Read.contains(Given) && !Names.contains(Given + "_") &&
        !Names.contains(Given))
      return "'" + Tried.Function + "' has no input '" + Given + "'; it has " +
             (Names.empty() ? "none" : join(Names, ", "));
  return "";
}

static bool isSatisfiable(ArrayRef<const Term *> Conditions) {
  const Solution Found = solve({.Tolerated = to_vector(Conditions)});
  return Found.Inputs || Found.Spent;
}

bool TrialReader::isPossible(const Path *Taken) {
  Case Whole(Known.Pool, Taken);
  return isSatisfiable(guardsOf(Known.Pool, Whole, Taken));
}

static bool haveSameValues(const Configuration &A, const Configuration &B) {
  const auto TextsOf = [](const Configuration &Each) {
    return std::tie(Each.Grid[0].Text, Each.Grid[1].Text, Each.Grid[2].Text,
                    Each.Block[0].Text, Each.Block[1].Text, Each.Block[2].Text,
                    Each.DynamicShared.Text, Each.StaticShared);
  };
  return TextsOf(A) == TextsOf(B);
}

void TrialReader::addCase(LaunchView &View) {
  SmallVector<const Term *> Guards =
      guardsOf(Known.Pool, View.C, View.Launch.Taken);
  if (!isSatisfiable(Guards))
    return;
  if (View.kernel() && isUnread(*View.kernel()))
    Tried.UnreadKernels.push_back(View.traits().MangledName.str());
  Occurrence New{keyOf(View.Launch),
                 configurationOf(View),
                 {Guards},
                 branchesOf(Known.Pool, View.C, View.Launch.Taken)};
  const auto Excludes = [&](const SmallVector<const Term *> &Other) {
    return Other != Guards &&
           !isSatisfiable(to_vector(concat<const Term *const>(Other, Guards)));
  };
  for (Occurrence &Old : Made)
    if (Old.Key == New.Key && haveSameValues(Old.Values, New.Values) &&
        all_of(Old.Ways, Excludes)) {
      Old.Ways.push_back(std::move(Guards));
      erase_if(Old.When,
               [&](const Term *Test) { return !is_contained(New.When, Test); });
      if (Old.Values.Kernel != New.Values.Kernel)
        Old.Values.Kernel = StringRef(Old.Values.Kernel).split('<').first.str();
      return;
    }
  for (const Value &Size : View.Launch.sizes())
    if (!View.C.exact(Size))
      New.Inputs.set_union(freeInputsOf(View.C(Size)));
  Made.push_back(std::move(New));
}

void TrialReader::listLaunches() {
  for (const LaunchState &Launch : Outcome.Launches) {
    LaunchView View(Known, Launch);
    SmallVector<Value> Of{Launch.Kernel};
    append_range(Of, Launch.sizes());
    View.C.split(
        Of,
        [&] {
          addCase(View);
          return false;
        },
        [&] { return View.C.isContradictory(); });
    if (const std::optional<Budget> Spent = View.C.takeSpent();
        Spent == Budget::CaseSplits)
      leaveOpen(Launch.Site->Written->At.place(),
                "some of its values are beyond the budget '" + nameOf(*Spent) +
                    "'");
    if (const std::string &Unit = Launch.Site->In->Owner->path();
        !is_contained(Tried.Units, Unit))
      Tried.Units.push_back(Unit);
  }
  for (Occurrence &Each : Made) {
    Each.Inputs.set_union(freeInputsOf(Each.When));
    for (const Term *Input : Each.Inputs)
      if (const std::string Name = wordsFor(Input);
          !Name.empty() && !is_contained(Tried.DependsOn, Name))
        Tried.DependsOn.push_back(Name);
    Tried.Launches.push_back(
        {(Each.Key.Giver.isValid() ? Each.Key.Giver : Each.Key.Written->At)
             .place(),
         std::move(Each.Values), branchTexts(Each.When),
         namedTargetsOf(Known)});
  }
}

/// Free inputs can fail many tests. That is a refusal only if none get through.
void TrialReader::findRefusal() {
  if (Outcome.Aborted || (Outcome.Returned && isPossible(*Outcome.Returned)))
    return;
  for (const bool IsCertain : {true, false})
    for (const Refusal &Each : reverse(Outcome.Refusals))
      if (Each.IsCertain == IsCertain && (IsCertain || Made.empty()) &&
          Each.At.isInProject() && isPossible(Each.Taken)) {
        Tried.Refusal = Each.At.place();
        return;
      }
}

void TrialReader::leaveOpen(Place At, const Twine &Why) {
  if (const std::string Text = Why.str();
      none_of(Tried.Open, [&](const Remark &Each) {
        return Each.Text == Text && Each.At == At;
      }))
    Tried.Open.push_back({std::move(At), Text});
}

void TrialReader::listGaps() {
  const auto Because = [](Provenance Why) {
    return describe(Loss{Why.Kind, Why.Detail, nullptr});
  };
  if (Outcome.Aborted)
    leaveOpen(Entry.At.place(),
              "the run ended early, at " + Because(*Outcome.Aborted));
  if (Outcome.HasCutLoops)
    leaveOpen(Entry.At.place(), "a loop was not run to its end");
  if (Outcome.SkipsLaunchingRounds)
    leaveOpen(Entry.At.place(), "only some rounds of a loop are listed");
  for (const auto &[Skipped, Calls] : Outcome.NotFollowed)
    leaveOpen(Skipped->At.place(),
              "'" + Skipped->outermost().QualifiedName +
                  "' may launch, and was not followed: " + Because(Calls.Why));
  for (const ir::Function *Unseen : make_first_range(Outcome.Log->Unfollowed))
    leaveOpen(Unseen->At.place(),
              "'" + Unseen->QualifiedName +
                  "' was called, and its definition was not found");
  SetVector<const ir::Function *> Entered(Outcome.Followed.begin(),
                                          Outcome.Followed.end());
  Entered.insert(&Entry);
  for (const ir::Function *Each : Entered) {
    if (!Each->Extent.First.isInProject())
      continue;
    Tried.Entered.emplace_back(Each->Extent.First.place(),
                               Each->Extent.Last.place());
    if (Each->has(ir::Function::HasGaps))
      leaveOpen(Each->At.place(), "some of '" +
                                      Each->outermost().QualifiedName +
                                      "' did not parse");
  }
}

void TrialReader::judge() {
  Collector Findings(Known);
  for (const SiteFacts &Seen : make_second_range(Known.Explored.Sites))
    Findings.inspect(Seen);
  Result.Findings = Findings.takeFindings();
  erase_if(Result.Findings, [&](const Finding &Found) {
    return Found.Check != nameOf(RuleId::DispatchGap) &&
           none_of(Outcome.Launches, [&](const LaunchState &Launch) {
             return Launch.Site->Written->At.place() == Found.Launch;
           });
  });
  for (const auto [Each, Shown] : zip(Made, Tried.Launches)) {
    LaunchRecord Verdicts;
    Findings.complete(Each.Key, Verdicts);
    if (!Verdicts.Doubts.empty())
      leaveOpen(Shown.At, Verdicts.Doubts.front().Why.Reason);
    if (Verdicts.Kernel.Is != KernelVerdict::Fault &&
        !Verdicts.Kernel.Open.empty() &&
        !is_contained(map_range(Result.Findings, std::mem_fn(&Finding::Launch)),
                      Each.Key.Written->At.place()))
      leaveOpen(Verdicts.Kernel.Open.front().At,
                "the kernel was judged in part: " +
                    Verdicts.Kernel.Open.front().Text);
  }
  std::set<Location> Seen;
  for (const Truncation &Cut : Outcome.Truncations)
    if (Cut.EarlierLaunches < Outcome.Launches.size() &&
        isPossible(Cut.Taken) && Seen.insert(Cut.At).second)
      Result.Findings.push_back(
          {.Check = nameOf(RuleId::IndexOverflow).str(),
           .At = Cut.At.place(),
           .Message =
               formatv("the count {0} is cut to 32 bits, and becomes {1}",
                       Cut.Before, Cut.After),
           .Path = Cut.At.place().File,
           .Function = Tried.Function});
}

Report TrialReader::read() {
  Tried.Function = stableNameOf(Entry);
  Tried.Problem = problemWithInputs();
  if (Tried.Problem.empty()) {
    listLaunches();
    findRefusal();
    listGaps();
    judge();
  }
  return std::move(Result);
}

Report runTrial(Program &Linked, const Options &Opts) {
  FileFacts Known(Linked, Opts);
  if (Known.AllRuns.all().empty())
    return {.Tried = {.Problem = "it is a template with no instance, or its "
                                 "file defines it only under other macros"}};
  return TrialReader(Known, Known.AllRuns.all().front()).read();
}

} // namespace launchlint
