#include "Driver/Judge.h"
#include "Analysis/Analysis.h"
#include "Support/Bytes.h"
#include "Support/Portable.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

std::vector<std::string> assumedMacrosOf(const Unit &Each) {
  std::vector<std::string> Macros;
  for (const auto &[Name, Value] : Each.Assumed)
    Macros.push_back(Value == 1 ? Name : Name + "=" + itostr(Value));
  return Macros;
}

ProjectCatalogue &Judge::catalogueFor(const Unit &Each) {
  ProjectCatalogue &Files =
      Catalogues
          .try_emplace(Each.Guessed, Project, Parses, Related, Each.Guessed)
          .first->second;
  Files.Asked.clear();
  Files.Consulted.clear();
  Files.Confirming.clear();
  return Files;
}

/// Bodies are read for the oldest target, and bounds for each. With no target,
/// only what holds on the oldest and the newest GPU is of use.
static std::vector<Target> passTargetsOf(const Unit &Host) {
  const auto Named = filtered(Host.Flags.Targets, std::not_fn(&Target::isAmd));
  const auto Known = filtered(knownTargets(), std::not_fn(&Target::isAmd));
  return Named.empty() ? std::vector{Known.front(), Known.back()}
                       : std::vector(Named.begin(), Named.end());
}

std::vector<const Unit *> Judge::devicePassesOf(const Unit &Host) {
  const ParseResult &Result = Parses.resultOf(Host);
  const bool WantsBodies =
      Host.Pass == PassKind::HostBeforeDevice && !Result.BodiesDiffer.empty();
  if (Host.Flags.IsHip || (!WantsBodies && Result.BoundsDiffer.empty()))
    return {};
  std::vector<const Unit *> Passes;
  for (const Target &Each : passTargetsOf(Host))
    if (Passes.empty() && WantsBodies) {
      std::vector<std::string> Both;
      std::ranges::set_union(Result.BodiesDiffer, Result.BoundsDiffer,
                             std::back_inserter(Both));
      Passes.push_back(
          &Project.devicePassOf(Host, Each.Capability, PassKind::Device, Both));
    } else if (!Result.BoundsDiffer.empty()) {
      Passes.push_back(&Project.devicePassOf(
          Host, Each.Capability, PassKind::DeviceBounds, Result.BoundsDiffer));
    }
  return Passes;
}

Judge::Case Judge::caseOf(const Unit &Each) {
  Case Made{&Each, {&Parses.resultOf(Each)}};
  for (const Unit *Pass : devicePassesOf(Each))
    Made.Passes.push_back(&Parses.resultOf(*Pass));
  std::vector<std::string> Inputs{
      Parses.keyOf(Each),
      withoutCheckout(Each.Configured->Digest, Project.anchor()),
      itostr(Opts.DescribeLaunches), itostr(static_cast<int>(Opts.FindLimits)),
      itostr(Each.Flags.SuitsNewer)};
  if (std::optional<Trial> Tried = Opts.Tried)
    Inputs.push_back(serialise(*Tried, Project.anchor()));
  for (const Target &T : Each.Flags.Targets)
    Inputs.push_back(T.name());
  for (const auto &[Name, Value] : Each.Guessed)
    Inputs.push_back(Name + "=" + itostr(Value));
  for (const ParseResult *Pass : Made.Passes)
    Inputs.push_back(utohexstr(Pass->Digest));
  Made.Key = Parses.cache().keyFor(Inputs);
  return Made;
}

Options Judge::optionsFor(const Unit &Source) const {
  Options Analysis = Source.Configured->Analysis;
  Analysis.Targets = Source.Flags.Targets;
  Analysis.SuitsNewerTargets = Source.Flags.SuitsNewer;
  Analysis.DescribeLaunches = Opts.DescribeLaunches;
  Analysis.FindLimits = Opts.FindLimits;
  Analysis.Tried = Opts.Tried;
  // A trial asks what happens, whichever checks the project has chosen.
  if (Opts.Tried) {
    Analysis.Checks.clear();
    for (const Check &Each : allChecks())
      if (Each.Severity == Level::Error)
        Analysis.Checks.insert(Each.Name);
  }
  if (Opts.Tried || Opts.FindLimits == LimitSearch::WithKernels)
    Analysis.Checks.insert("cuda-risk-index-overflow");
  if (Opts.FindLimits == LimitSearch::WithKernels)
    Analysis.Checks.insert("cuda-risk-assumed-shape");
  return Analysis;
}

Judgement Judge::judge(const Case &Given) {
  const Unit &Source = *Given.Source;
  Judgement Result;
  std::vector<std::unique_ptr<ir::Module>> Owned;
  std::vector<const ir::Module *> Passes;
  const auto AddPass = [&](const ParseResult *Pass) {
    if (Pass->Module.empty())
      Result.Failure = "in the GPU's pass, " + Pass->Failure;
    else
      Passes.push_back(
          Owned.emplace_back(ir::Module::decode(Pass->Module, Project.anchor()))
              .get());
    return Result.Failure.empty();
  };
  if (!all_of(Given.Passes, AddPass))
    return Result;
  ProjectCatalogue &Files = catalogueFor(Source);
  Files.Home = Passes.front();
  Options Analysis = optionsFor(Source);
  Analysis.CallersCheck =
      std::bind_front(&ProjectCatalogue::vouchesFor, &Files);
  if (const char *Function = std::getenv("LAUNCHLINT_DEBUG")) {
    Analysis.Debug = &errs();
    Analysis.DebugFunction = Function;
  }
  const auto Analyze = [&] {
    Program Linked(*Passes.front(), ArrayRef(Passes).drop_front(),
                   Source.Pass != PassKind::HostBeforeDevice, Files);
    static_cast<Report &>(Result) = analyze(Linked, Analysis);
  };
  Parses.Parsed.clear();
  // Most files include some header that tests a guessed macro. Only those that
  // a finding rests on are parsed again with it.
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Files.Confirming.size()) !=
       Files.Confirming.size();) {
    Analyze();
    for (const Finding &Found :
         Source.Base ? ArrayRef(Result.Findings) : ArrayRef<Finding>()) {
      for (const Place &Caller : make_first_range(Found.ForgetfulCallers))
        Files.Confirming.insert(Caller.File);
      for (const Remark &Note : Found.Notes)
        Files.Confirming.insert(Note.At.File);
    }
    Files.Confirming.erase(Source.File);
  }
  // Only now is it known whose kernels a trial launches, and which.
  const auto AnalyzeWith = [&](ArrayRef<const Unit *> More) {
    Parses.run(More);
    if (!More.empty() && all_of(More, [&](const Unit *Each) {
          return AddPass(&Parses.resultOf(*Each));
        }))
      Analyze();
  };
  SetVector<const Unit *> Launching = Files.Consulted;
  Launching.insert(&Source);
  Launching.remove_if([&](const Unit *Each) {
    return !is_contained(Result.Tried.Units, Each->File) || Each->Flags.IsHip;
  });
  std::vector<const Unit *> OtherPasses, ForInstances;
  for (const Unit *Each : Launching)
    if (Each != &Source)
      append_range(OtherPasses, devicePassesOf(*Each));
  AnalyzeWith(OtherPasses);
  sort(Result.Tried.UnreadKernels);
  for (const Unit *Each : Launching)
    if (!Result.Tried.UnreadKernels.empty())
      ForInstances.push_back(
          &Project.devicePassOf(*Each, passTargetsOf(*Each).front().Capability,
                                PassKind::Device, Result.Tried.UnreadKernels));
  AnalyzeWith(ForInstances);
  Result.RestsOn = Files.Asked;
  Result.Parsed = Parses.Parsed;
  for (const Unit *Each : Files.Consulted) {
    append_range(Result.AssumedMacros, assumedMacrosOf(*Each));
    Result.Read.push_back(Parses.keyOf(*Each));
    if (const std::string &Failure = Parses.resultOf(*Each).Failure;
        !Failure.empty())
      Result.OtherFailures[Each->File] = Failure;
  }
  if (interruption() != 0)
    Result.Failure = "the run was interrupted";
  return Result;
}

void Judge::judgeInWorkers(ArrayRef<Case> Cases,
                           function_ref<void(size_t, Judgement)> Finish) {
  if (Cases.size() > 1)
    Related.prepare();
  runInWorkers(
      Cases.size(), Opts.Limits,
      [&](size_t Index) {
        Parses.silence();
        const auto Start = std::chrono::steady_clock::now();
        Judgement Result = judge(Cases[Index]);
        // Workers' standard error is shown only with LAUNCHLINT_DEBUG.
        errs() << formatv("{0,6:ms} judging {1}\n",
                          std::chrono::steady_clock::now() - Start,
                          Cases[Index].Source->File)
                      .str();
        return serialise(Result);
      },
      [&](size_t Index, Expected<std::string> Output) {
        Judgement Result;
        if (Output)
          Result = deserialise<Judgement>(*Output);
        else
          Result.Failure = toString(Output.takeError());
        if (StringRef Rest = Result.Failure; Rest.consume_front(ParserCrashed))
          Result.Failure = ("the analysis crashed on it" + Rest).str();
        Finish(Index, std::move(Result));
      },
      [&](size_t Finished, size_t Index) {
        if (Opts.Progress)
          Opts.Progress("judging", Finished, Cases.size(),
                        Cases[Index].Source->File);
      });
}

void Judge::run(ArrayRef<const Unit *> Units) {
  std::vector<const Unit *> New, DevicePasses;
  for (const Unit *Each : Units)
    if (Results.try_emplace(Each).second &&
        (Opts.Tried || Parses.resultOf(*Each).HasLaunches)) {
      New.push_back(Each);
      append_range(DevicePasses, devicePassesOf(*Each));
    }
  Parses.run(DevicePasses);
  Cache &Stored = Parses.cache();
  std::vector<Case> Cases;
  for (const Unit *Each : New) {
    Case Wanted = caseOf(*Each);
    if (const std::optional<std::string> Bytes = Stored.load(Wanted.Key))
      if (auto Earlier = deserialise<Judgement>(*Bytes, Project.anchor());
          catalogueFor(*Each).stillAnswers(Earlier.RestsOn)) {
        Earlier.Parsed.clear();
        Results[Each] = std::move(Earlier);
        continue;
      }
    Cases.push_back(std::move(Wanted));
  }
  // Large files go first, so that no worker is left alone with one at the end.
  stable_sort(Cases, [](const Case &A, const Case &B) {
    return A.Passes.front()->Module.size() > B.Passes.front()->Module.size();
  });
  judgeInWorkers(Cases, [&](size_t Index, Judgement Result) {
    if (Result.Failure.empty() && Stored.isPersistent())
      Stored.store(Cases[Index].Key, serialise(Result, Project.anchor()));
    Results[Cases[Index].Source] = std::move(Result);
  });
}

std::vector<std::pair<ParseResult, Judgement>>
Judge::tryOut(ArrayRef<const Unit *> Units, const Overlay &Texts) {
  std::vector<const Unit *> All = Units;
  for (const Unit *Each : Units)
    append_range(All, devicePassesOf(*Each));
  std::vector<ParseResult> Parsed = Parses.tryOut(All, Texts);
  std::vector<Case> Cases;
  for (const auto [Each, Host] : zip(Units, Parsed)) {
    if (!Host.HasLaunches)
      continue;
    Case &Tried = Cases.emplace_back(Case{Each, {&Host}});
    for (const Unit *Pass : devicePassesOf(*Each))
      Tried.Passes.push_back(&Parsed[find(All, Pass) - All.begin()]);
  }
  std::vector<std::pair<ParseResult, Judgement>> Outcomes(Units.size());
  judgeInWorkers(Cases, [&](size_t Index, Judgement Result) {
    Outcomes[find(Units, Cases[Index].Source) - Units.begin()].second =
        std::move(Result);
  });
  for (const auto [Outcome, Host] : zip(Outcomes, Parsed))
    Outcome.first = std::move(Host);
  return Outcomes;
}

} // namespace launchlint
