// The closing lines of a run: what was decided, what was not, and what would
// help.
#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

constexpr size_t MostListed = 20;

std::vector<Remark> remarksOnUndecided(const Outcome &Result) {
  std::vector<Remark> Remarks;
  for (const OpenQuestion &Open : Result.Undecided)
    if (Result.Launches[Open.Launch].Obstacle.Reason.empty())
      Remarks.push_back(
          {Open.At,
           (nameOf(Open.Asked) + " undecided: " + Open.Why.Reason).str()});
    else if (Open.Asked == Question::Sizes)
      Remarks.push_back({Open.At, "launch not analysed: " + Open.Why.Reason});
  return Remarks;
}

namespace {
struct Remedy {
  StringRef Cause;
  StringRef Step;
};
} // namespace

static Remedy remedyFor(Doubt::Cause Kind) {
  switch (Kind) {
  case Doubt::Cause::Unparsed:
    return {"code that did not parse",
            "give the build's flags, with -p or after `--`"};
  case Doubt::Cause::Elsewhere:
    return {"a definition that was not found or not followed",
            "add the files with those definitions, or list check functions in "
            "the option ErrorCheckFunctions"};
  case Doubt::Cause::Template:
    return {"a template with no instance",
            "lint a file that instantiates those templates"};
  case Doubt::Cause::Budget:
    return {"a budget that ran out",
            "assert the size's range just before the launch"};
  case Doubt::Cause::Unmodelled:
    return {"code that is not modelled",
            "assert the size's range just before the launch, and check the "
            "error just after it"};
  case Doubt::Cause::Inactive:
    return {
        "inactive code",
        "define the macros that switch that code on, with -p or after `-- -D`"};
  case Doubt::Cause::Unreadable:
    return {"a file or a condition that could not be read",
            "give the build's commands, with -p"};
  }
  llvm_unreachable("every cause has a remedy");
}

template <typename Names> static std::string firstOf(const Names &All) {
  return printable(join(All.begin(),
                        std::next(All.begin(), static_cast<ptrdiff_t>(std::min(
                                                   All.size(), MostListed))),
                        ", "));
}

static void printUndecided(const Outcome &Result, const Presenter &Show,
                           raw_ostream &Out) {
  const std::vector<Remark> Remarks = remarksOnUndecided(Result);
  for (const Remark &Open : ArrayRef(Remarks).take_front(MostListed))
    Out << Show.text(Open.At) << ": note: " << printable(Open.Text) << "\n";
  if (Remarks.size() > MostListed)
    Out << "launchlint: and " << Remarks.size() - MostListed
        << " more; --format=json lists them all\n";

  std::map<Doubt::Cause, std::set<size_t>> Launches;
  for (const OpenQuestion &Open : Result.Undecided)
    Launches[Open.Why.Kind].insert(Open.Launch);
  auto ByCount = to_vector(make_first_range(Launches));
  stable_sort(ByCount, [&](Doubt::Cause A, Doubt::Cause B) {
    return Launches[A].size() > Launches[B].size();
  });
  Out << "launchlint: undecided: "
      << join(map_range(ByCount,
                        [&](Doubt::Cause Kind) {
                          return utostr(Launches[Kind].size()) + " for " +
                                 remedyFor(Kind).Cause.str();
                        }),
              "; ")
      << "\n";
  const Doubt::Cause Main = ByCount.front();
  Out << "launchlint: it would help ";
  if (!Result.MissingHeaders.empty() &&
      is_contained({Doubt::Cause::Unparsed, Doubt::Cause::Elsewhere,
                    Doubt::Cause::Unreadable},
                   Main))
    Out << "to have these headers, or their folders after `-- -I`: "
        << firstOf(Result.MissingHeaders) << "\n";
  else
    Out << "to " << remedyFor(Main).Step << "\n";
}

static std::string levelCountsOf(ArrayRef<Finding> Findings) {
  SmallVector<std::string> Counts;
  for (const Level Each : {Level::Error, Level::Warning, Level::Advice})
    if (const size_t Count = count_if(Findings, [&](const Finding &Found) {
          return Found.level() == Each;
        }))
      Counts.push_back(counted(Count, levelName(Each),
                               Each == Level::Advice ? "advice" : ""));
  return " (" + join(Counts, ", ") + ")";
}

StringRef nameOf(KernelVerdict Is) {
  return std::array{"not_asked", "proved", "not_read", "in_part",
                    "fault"}[static_cast<size_t>(Is)];
}

std::map<KernelVerdict, size_t> countKernels(const Outcome &Result) {
  using enum KernelVerdict;
  std::map<KernelVerdict, size_t> Counts{
      {Proved, 0}, {Unread, 0}, {InPart, 0}, {Fault, 0}};
  for (const LaunchRecord &Launch : Result.Launches)
    if (Launch.Kernel.Is != Unasked)
      ++Counts[Launch.Kernel.Is];
  return Counts;
}

static void printKernels(const Outcome &Result, raw_ostream &Out) {
  using enum KernelVerdict;
  std::map<KernelVerdict, size_t> Counts = countKernels(Result);
  SmallVector<std::string> Parts;
  for (const auto &[Is, Words] : {std::pair(Proved, " proved"),
                                  {Fault, " at fault"},
                                  {InPart, " judged in part"},
                                  {Unread, " not read"}})
    if (Counts[Is] != 0)
      Parts.push_back(utostr(Counts[Is]) + Words);
  if (!Parts.empty())
    Out << "launchlint: kernels against their launches: " << join(Parts, ", ")
        << (Counts[InPart] + Counts[Unread] == 0
                ? "\n"
                : "; `launchlint report` names what is open\n");
}

void printSummary(const Outcome &Result, SummaryDetails Details,
                  const Presenter &Show, raw_ostream &Out) {
  if (!Result.Undecided.empty())
    printUndecided(Result, Show, Out);
  if (!Result.AssumedMacros.empty())
    Out << "launchlint: with no command to go by, files were also read with "
        << firstOf(Result.AssumedMacros) << " defined\n";
  // Some run out in most files, at no cost to any verdict. JSON has them
  // always.
  if (Result.OverBudget != 0 ||
      any_of(Result.Undecided, [](const OpenQuestion &Open) {
        return Open.Why.Kind == Doubt::Cause::Budget;
      }))
    Out << "launchlint: budgets that ran out: "
        << join(map_range(Result.SpentBudgets,
                          [](const auto &Spent) {
                            return Spent.first + " (" + utostr(Spent.second) +
                                   ")";
                          }),
                ", ")
        << "\n";
  if (Result.Launches.empty() && Result.Failures.empty() &&
      Result.Problems.empty()) {
    Out << "launchlint: no CUDA kernel launches in "
        << counted(Result.Covered.size(), "source file") << "\n";
    return;
  }
  printKernels(Result, Out);
  const size_t Lost = count_if(Result.Launches, [](const LaunchRecord &Launch) {
    return Launch.Obstacle;
  });
  Out << "launchlint: "
      << (Result.Problems.empty() ? "no findings"
                                  : counted(Result.Problems.size(), "finding"))
      << (Details.CountsLevels && !Result.Problems.empty()
              ? levelCountsOf(Result.Problems)
              : "")
      << " in " << counted(Result.Launches.size() - Lost, "launch", "launches")
      << " analysed";
  if (const size_t Open = launchesIn(Result.Undecided) - Lost; Open != 0)
    Out << ", " << Open << " of them undecided";
  if (Details.Baselined != 0)
    Out << "; " << Details.Baselined << " in the baseline";
  if (Details.Older != 0)
    Out << "; " << Details.Older << " not new";
  if (Lost != 0)
    Out << "; " << counted(Lost, "launch", "launches") << " not analysed";
  if (Result.OverBudget != 0)
    Out << "; " << counted(Result.OverBudget, "function")
        << " too large to follow in full";
  if (!Result.Failures.empty())
    Out << "; incomplete, with " << counted(Result.Failures.size(), "error");
  Out << "\n";
}

} // namespace launchlint
