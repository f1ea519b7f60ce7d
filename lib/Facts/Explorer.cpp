#include "Facts/Explorer.h"
#include "Engine/Engine.h"
#include "Facts/Exporter.h"
#include "Facts/TextEdges.h"
#include "Program/Syntax.h"
#include "Summary/Formulas.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static uint64_t stepsFor(const FunctionInfo &Info) {
  return limitOf(Budget::FunctionSteps) +
         uint64_t{limitOf(Tuning::StepsPerNode)} * Info.Size;
}

namespace {

class Explorer {
public:
  explicit Explorer(FileContext &File)
      : File(File), SM(File.Context.getSourceManager()) {}
  Exploration run();

private:
  RunSettings settingsFor(const FunctionInfo &Info) const;
  bool needsRun(const FunctionInfo &Info, const RunSettings &Settings) const;
  bool isCutShort(const Run &Outcome);
  Run runThoroughly(const FunctionInfo &Info, RunSettings Settings);
  void runFunction(const FunctionInfo &Info, const RunSettings &Settings);
  void noteCoverage(const FunctionInfo &Info, const Run &Outcome);
  FunctionSummary &summarise(const FunctionInfo &Info);
  void judgeRest(const FunctionInfo &Info);
  void listWithoutRun(const FunctionInfo &Info);
  void listUnaccountedCalls(const FunctionInfo &Info);
  void listAddressUses();
  void runImportedCalls();

  FileContext &File;
  const SourceManager &SM;
  Exploration Result;
  bool SummariseAll = false;
  uint64_t SecondRunSteps = 0;
  llvm::DenseSet<const FunctionDecl *> Followed;
  SkippedFunctions NotFollowed;
  /// Called from code that was not run to its end.
  llvm::DenseSet<const FunctionDecl *> Stranded;
  llvm::DenseMap<const FunctionDecl *, Provenance> Aborted;
  llvm::DenseSet<const FunctionInfo *> WasRun;
  /// The launches whose error a run has followed, in any instance.
  llvm::DenseSet<SourceLocation> Raised;
  llvm::DenseMap<const FunctionInfo *, size_t> SummaryIndex;
  std::set<std::string> UnparsedUses;
  Exporter Values{File, Result.Summary};
  TextEdges Text{File, [this](const FunctionInfo &Info) -> FunctionSummary & {
                   return summarise(Info);
                 }};
  llvm::StringSet<> SummarisedCallees;
};

} // namespace

static bool isDead(const FunctionInfo &Info) {
  const FunctionDecl &Function = *Info.Decl;
  return !isOpen(Function) && !isa<CXXMethodDecl>(Function) &&
         !isInHeader(Function) && !Function.isTemplated() &&
         !Function.isReferenced() && !Function.hasAttr<ConstructorAttr>() &&
         !Function.getASTContext().getDiagnostics().hasErrorOccurred();
}

RunSettings Explorer::settingsFor(const FunctionInfo &Info) const {
  const FunctionDecl &Function = *Info.Decl;
  const bool IsSkipped = NotFollowed.contains(&Function);
  const bool IsEntry =
      Info.IsBound || (!Followed.contains(&Function) && !IsSkipped &&
                       (!Info.HasCallers || Info.IsAddressTaken));
  RunSettings Settings;
  Settings.Summarise = SummariseAll || IsSkipped;
  Settings.Steps =
      stepsFor(Info) +
      (IsEntry && Info.does(Launches) ? limitOf(Tuning::EntrySteps) : 0);
  // Nothing can call a private function that nothing names.
  if (IsEntry && (Info.does(Launches) || !isDead(Info)))
    Settings.Kind = isInHeader(Function) && !isOpen(Function) && !Info.IsBound
                        ? Certainty::Standalone
                        : Certainty::Real;
  else if (IsSkipped && !IsEntry) {
    const SkippedCalls &Calls = NotFollowed.find(&Function)->second;
    Settings.Arguments = Calls.Why;
    Settings.RunTimeArguments = Calls.RunTimeArguments;
  } else if (isOpen(Function) &&
             (!File.Functions.hasMain() || isVirtual(Function)))
    Settings.Kind = Certainty::Standalone;
  else
    Settings.Kind = Certainty::Hypothetical;
  return Settings;
}

bool Explorer::needsRun(const FunctionInfo &Info,
                        const RunSettings &Settings) const {
  const FunctionDecl &Function = *Info.Decl;
  if (NotFollowed.contains(&Function))
    return Info.Effects != 0;
  if (!Info.does(Launches | OptsIn))
    return SummariseAll && Info.Effects != 0 &&
           (isOpen(Function) || Info.IsAddressTaken ||
            Settings.Kind == Certainty::Real);
  if (Settings.Kind != Certainty::Hypothetical || isOpen(Function))
    return true;
  return llvm::any_of(Info.Sites, [&](const LaunchSite *Site) {
    return File.Opts.Scope != CheckScope::Callers ||
           !Result.Sites.contains(Site);
  });
}

void Explorer::noteCoverage(const FunctionInfo &Info, const Run &Outcome) {
  insertAll(Followed, Outcome.Followed);
  for (const auto &[Function, Calls] : Outcome.NotFollowed)
    addSkipped(NotFollowed, Function, Calls);
  const auto Strand = [&](const FunctionInfo &Caller) {
    if (Outcome.Aborted)
      Aborted.try_emplace(Caller.Decl, *Outcome.Aborted);
    for (const FunctionInfo *Callee : Caller.Callees)
      if (Outcome.Aborted ||
          (Caller.HasTry && !Followed.contains(Callee->Decl))) {
        addSkipped(NotFollowed, Callee->Decl,
                   {Outcome.Aborted.value_or(
                       unmodelled("a call in an exception handler"))});
        Stranded.insert(Callee->Decl);
      }
  };
  Strand(Info);
  for (const FunctionDecl *Function : Outcome.Followed)
    Strand(*File.Functions.infoOf(Function));
}

FunctionSummary &Explorer::summarise(const FunctionInfo &Info) {
  const FunctionDecl &Function = *Info.Decl;
  const auto [Index, IsNew] =
      SummaryIndex.try_emplace(&Info, Result.Summary.Functions.size());
  if (!IsNew)
    return Result.Summary.Functions[Index->second];
  FunctionSummary &Summary = Result.Summary.Functions.emplace_back();
  Summary.Key = keyOf(Function);
  Summary.File = pathOf(Function.getLocation(), SM);
  Summary.Line = SM.getExpansionLineNumber(Function.getLocation());
  Summary.Column = SM.getExpansionColumnNumber(Function.getLocation());
  Summary.SetsDevice = Info.does(SetsDevice) || isAutogradBackward(Function);
  const bool IsFollowed = Followed.contains(&Function);
  Summary.CalledHere =
      IsFollowed || (Info.HasCallers && !NotFollowed.contains(&Function) &&
                     !isVirtual(Function));
  if (!isVirtual(Function))
    return Summary;
  SmallVector<const CXXMethodDecl *> Work(
      cast<CXXMethodDecl>(Function).overridden_methods());
  while (!Work.empty()) {
    const CXXMethodDecl *Base = Work.pop_back_val();
    Summary.Overrides.push_back(keyOf(*Base));
    // TensorFlow runs an operator as a binding does, and checks nothing.
    Summary.HasUnknownCallers |=
        File.Functions.isSystem(Base) &&
        !qualifiedNameOf(Summary.Overrides.back()).starts_with("tensorflow::");
    llvm::append_range(Work, Base->overridden_methods());
  }
  return Summary;
}

/// Whether a greater effort may bring back a size that the run lost.
bool Explorer::isCutShort(const Run &Outcome) {
  const auto IsSpent = [](Cause Kind, StringRef Detail) {
    return Kind == Cause::Budget &&
           llvm::is_contained({nameOf(Budget::FunctionSteps),
                               nameOf(Budget::HelperSize),
                               nameOf(Budget::IdleLoopSteps)},
                              Detail);
  };
  for (const LaunchState &Launch : Outcome.Launches)
    for (const Value &Size : Launch.sizes())
      if (const Loss *Why = hidingLossIn(Size.T);
          Why && IsSpent(Why->Kind, Why->Detail))
        return true;
  return (Outcome.Aborted &&
          IsSpent(Outcome.Aborted->Kind, Outcome.Aborted->Detail)) ||
         llvm::any_of(Outcome.NotFollowed, [&](const auto &Skipped) {
           return IsSpent(Skipped.second.Why.Kind, Skipped.second.Why.Detail) &&
                  File.Functions.infoOf(Skipped.first)->does(Launches);
         });
}

/// Most runs need little, so only one that was cut short gets more.
Run Explorer::runThoroughly(const FunctionInfo &Info, RunSettings Settings) {
  const auto NeedsMore = [&](const Run &First) {
    return Settings.Kind != Certainty::Hypothetical && Info.does(Launches) &&
           Settings.Arguments.From != Lost && isCutShort(First) &&
           !exceeds(SecondRunSteps, Budget::SecondRunSteps);
  };
  std::optional<bool> IsRepeated;
  Run Outcome =
      launchlint::runFunction(File, Info, Settings, [&](const Run &First) {
        return IsRepeated.emplace(NeedsMore(First));
      });
  if (IsRepeated ? !*IsRepeated : !NeedsMore(Outcome))
    return Outcome;
  Settings.Effort = limitOf(Tuning::SecondRunEffort);
  Settings.Steps *= Settings.Effort;
  Outcome = launchlint::runFunction(File, Info, Settings);
  SecondRunSteps += Outcome.Steps;
  return Outcome;
}

void Explorer::runFunction(const FunctionInfo &Info,
                           const RunSettings &Settings) {
  FunctionSummary &Summary = summarise(Info);
  Run Outcome = runThoroughly(Info, Settings);
  Summary.Analysed = Settings.Summarise && !Outcome.Aborted;
  if (File.Opts.ExportValues)
    Values.addRun(*Info.Decl, Outcome, Settings.Kind);
  if (Outcome.Aborted) {
    Aborted.try_emplace(Info.Decl, *Outcome.Aborted);
    Text.doubtChecksIn(
        Info, doubtOf({Outcome.Aborted->Kind, Outcome.Aborted->Detail, nullptr},
                      "whether every path reads the error"));
    Summary.Analysed = true;
    Summary.Entry = Text.unreadAfter(Info, {});
  }
  Result.OverBudget += Outcome.OverBudget && Info.does(Launches);
  if (Settings.Kind != Certainty::Hypothetical) {
    noteCoverage(Info, Outcome);
    for (const FunctionDecl *Kernel : Outcome.OptIns)
      if (Settings.Kind == Certainty::Real || !Summary.CalledHere)
        Result.OptIns[Kernel].insert(Info.Decl);
  }
  for (LaunchState &Launch : Outcome.Launches)
    Result.Sites[Launch.Site].Launches.push_back(std::move(Launch));
  for (ErrorOutcome &Error : Outcome.Errors) {
    if (Error.Site) {
      Raised.insert(Error.Site->Token);
      Result.Sites[Error.Site].Errors.push_back({Info.Decl, std::move(Error)});
    } else if (Error.Callee.empty()) {
      Summary.Entry = std::move(Error.Unread);
      // Instances share a key, and one that never returns is no check.
      if (Summary.Entry.empty() && Info.Decl->isTemplateInstantiation() &&
          !Info.does(ReadsError))
        Summary.Entry.emplace_back();
    } else {
      SummarisedCallees.insert(Error.Callee);
      Summary.Calls.push_back(
          {std::move(Error.Callee), std::move(Error.Unread)});
    }
  }
}

/// Other files must learn that a header's function has callers here, and that a
/// function which they call is defined here and checks nothing.
void Explorer::listWithoutRun(const FunctionInfo &Info) {
  const bool IsCalledHere = isInHeader(*Info.Decl) &&
                            Info.does(Launches | CallsUnseen) &&
                            Info.HasCallers;
  const bool IsIdle = SummariseAll && Info.Effects == 0 &&
                      (isOpen(*Info.Decl) || Info.IsAddressTaken) &&
                      !isDeviceOnly(*Info.Decl);
  if (IsCalledHere || IsIdle)
    summarise(Info);
}

/// Judges by their constants the launches that no run got to.
void Explorer::judgeRest(const FunctionInfo &Info) {
  const bool IsLive = Followed.contains(Info.Decl) ||
                      (WasRun.contains(&Info) &&
                       settingsFor(Info).Kind != Certainty::Hypothetical);
  for (const LaunchSite *Site : Info.Sites) {
    SiteFacts &Seen = Result.Sites[Site];
    const bool MayBeReached =
        Aborted.contains(Info.Decl) ||
        ((Info.HasTry || !File.gapsOf(*Info.Decl).isEmpty()) &&
         !File.graphOf(*Info.Decl).reaches(*Site));
    if (Seen.Launches.empty()) {
      RunSettings Settings;
      Settings.Steps = stepsFor(Info);
      Settings.Kind = IsLive && MayBeReached ? Certainty::Standalone
                                             : Certainty::Hypothetical;
      Seen.Launches = runLaunchAlone(File, *Site, Settings).Launches;
    }
    // No run has followed the error from here to the callers. An instance that
    // skips the launch adds nothing to one that makes it.
    const bool IsUnfollowed =
        Seen.Errors.empty()
            ? MayBeReached || !Raised.contains(Site->Token)
            : llvm::all_of(Seen.Launches, [](const LaunchState &Launch) {
                return Launch.Kind == Certainty::Hypothetical;
              });
    if (!IsUnfollowed)
      continue;
    const bool UsesResult =
        !Site->usesChevrons() &&
        ParentMap(Info.Decl->getBody()).isConsumedExpr(Site->Call);
    if (Seen.Errors.empty())
      Seen.Errors.push_back(
          {Info.Decl,
           {.Site = Site,
            .Stack = File.Pool.make<CallStep>(nullptr, Info.Decl),
            .Unread = UsesResult ? UnreadPaths()
                                 : Text.unreadAfter(
                                       Info, Site->Call->getBeginLoc())}});
    summarise(Info);
    Text.addCallersOf(Info);
  }
}

/// A call that no run accounts for is judged by the text after it.
void Explorer::listUnaccountedCalls(const FunctionInfo &Info) {
  const FunctionDecl &Function = *Info.Decl;
  const bool IsUsedHere = !isInHeader(Function) || WasRun.contains(&Info) ||
                          Followed.contains(&Function);
  // The files that instantiate a header's template tell what it calls.
  if (isDeviceOnly(Function) ||
      (isInHeader(Function) && Function.isTemplated()))
    return;
  const auto IsUnaccounted = [&](const FunctionDecl &Callee) {
    return Stranded.contains(Callee.getDefinition()) ||
           (SummariseAll && Info.Unseen.contains(&Callee) &&
            !SummarisedCallees.contains(keyOf(Callee)));
  };
  if (llvm::any_of(llvm::make_pointee_range(Info.Unseen), IsUnaccounted) ||
      llvm::any_of(Info.Callees, [&](const FunctionInfo *Callee) {
        return Stranded.contains(Callee->Decl);
      }))
    Text.addResolved(Info, IsUnaccounted);
  if (!IsUsedHere && Info.UnresolvedCallees.empty())
    return;
  Text.addUnresolved(Info, [&](StringRef Name) {
    return SummariseAll || llvm::any_of(File.Functions.named(Name),
                                        [](const FunctionInfo *Callee) {
                                          return Callee->does(Launches);
                                        });
  });
  const Unparsed &Gaps = File.gapsOf(Function);
  for (const StringRef Name : Gaps.mentions().keys())
    if (llvm::none_of(
            Gaps.droppedCalls(),
            [&](const DroppedCall &Call) { return Call.Name == Name; }) &&
        !Gaps.isEmpty())
      UnparsedUses.insert(Name.str());
}

void Explorer::listAddressUses() {
  const auto Add = [&](const FunctionDecl &Function, bool IsBound) {
    Result.Summary.AddressUses.push_back(
        {keyOf(Function), IsBound ? ""
                                  : keyOfPointer(signatureOf(Function.getType(),
                                                             File.Context))});
  };
  for (const auto &[Function, IsBound] : File.Functions.addressUses())
    if (!isDeviceOnly(*Function))
      Add(*Function, IsBound);
  for (const FunctionInfo *Info : File.Functions.functions())
    if (isLambda(*Info->Decl) && WasRun.contains(Info) &&
        !Followed.contains(Info->Decl) && !Text.addIfDropped(*Info))
      Add(*Info->Decl, Info->IsBound);
}

/// These runs only add launch states; the errors are judged across files.
void Explorer::runImportedCalls() {
  for (const ValueSet &Call : File.Opts.Imported.Calls)
    for (const FunctionInfo *Info : File.Functions.functions()) {
      const FunctionDecl &Function = *Info->Decl;
      if (!isOpen(Function) || Function.isTemplated() ||
          (Function.getIdentifier() &&
           Function.getName() != identifierOf(Call.Key)) ||
          !mayBeSame(keyOf(Function), Call.Key) ||
          instanceNameOf(Function) != Call.Instance)
        continue;
      Run Outcome = launchlint::runFunction(
          File, *Info,
          {.Steps = stepsFor(*Info) + limitOf(Tuning::EntrySteps),
           .Arguments = RunTimeValue,
           .Call = &Call});
      if (File.Opts.ExportValues)
        Values.addRun(Function, Outcome, Certainty::Real);
      for (LaunchState &Launch : Outcome.Launches)
        Result.Sites[Launch.Site].Launches.push_back(std::move(Launch));
    }
}

Exploration Explorer::run() {
  const ArrayRef<FunctionInfo *> Functions = File.Functions.functions();
  SummariseAll = File.Opts.SummariseAll ||
                 llvm::any_of(Functions, [](const FunctionInfo *Info) {
                   return Info->does(Launches) &&
                          (isVirtual(*Info->Decl) || Info->IsAddressTaken);
                 });
  Result.Summary.File = pathOf(SM.getLocForStartOfFile(SM.getMainFileID()), SM);
  if (!SummariseAll && File.Functions.sites().empty())
    return std::move(Result);

  // In a cycle of calls, a run can give up on a function that came before it.
  for (const bool OnlySkipped : {false, true})
    for (const FunctionInfo *Info : Functions) {
      if (WasRun.contains(Info) ||
          (OnlySkipped && !NotFollowed.contains(Info->Decl)))
        continue;
      if (const RunSettings Settings = settingsFor(*Info);
          needsRun(*Info, Settings)) {
        WasRun.insert(Info);
        runFunction(*Info, Settings);
      }
    }
  for (const FunctionInfo *Info : Functions) {
    if (!WasRun.contains(Info))
      listWithoutRun(*Info);
    judgeRest(*Info);
    listUnaccountedCalls(*Info);
  }
  for (const auto &[Kernel, Roots] : Result.OptIns)
    if (Kernel)
      Result.Summary.OptIns.push_back(keyOf(*Kernel));
  listAddressUses();
  // Whatever is listed can be asked whether it checks.
  for (const auto &[Info, Index] : SummaryIndex)
    if (FunctionSummary &Summary = Result.Summary.Functions[Index];
        !std::exchange(Summary.Analysed, true))
      Summary.Entry = Text.unreadAfter(*Info, {});
  Result.Summary.UnparsedCalls.assign(UnparsedUses.begin(), UnparsedUses.end());
  runImportedCalls();
  if (File.Opts.ExportValues)
    Values.addDefinitions();
  return std::move(Result);
}

Exploration explore(FileContext &File) { return Explorer(File).run(); }

} // namespace launchlint
