#include "Facts/Explorer.h"
#include "Engine/Engine.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static uint64_t stepsFor(const FunctionInfo &Info) {
  return limitOf(Budget::FunctionSteps) +
         uint64_t{limitOf(Tuning::StepsPerNode)} * Info.Size;
}

static bool isVirtual(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isVirtual();
}

static bool isLambda(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->getParent()->isLambda();
}

/// Whether code that does not see the function's body can call it.
static bool isOpen(const FunctionDecl &Function) {
  return isVirtual(Function) ||
         (Function.isExternallyVisible() && !Function.isInlined() &&
          Function.getTemplateSpecializationKind() !=
              TSK_ImplicitInstantiation);
}

namespace {

class Explorer {
public:
  explicit Explorer(FileContext &File)
      : File(File), SM(File.Context.getSourceManager()) {}
  Exploration run();

private:
  bool isInHeader(const FunctionDecl &Function) const {
    return !SM.isInMainFile(SM.getExpansionLoc(Function.getLocation()));
  }
  RunSettings settingsFor(const FunctionInfo &Info) const;
  bool needsRun(const FunctionInfo &Info, const RunSettings &Settings) const;
  void runFunction(const FunctionInfo &Info, const RunSettings &Settings);
  void noteCoverage(const FunctionInfo &Info, const Run &Outcome);
  FunctionSummary &summarise(const FunctionInfo &Info);
  void judgeRest(const FunctionInfo &Info, bool WasRun);
  void listWithoutRun(const FunctionInfo &Info);
  void listUnaccountedCalls();

  FileContext &File;
  const SourceManager &SM;
  Exploration Result;
  bool SummariseAll = false;
  llvm::DenseSet<const FunctionDecl *> Followed;
  llvm::DenseMap<const FunctionDecl *, Provenance> NotFollowed;
  /// Called from code that was not run to its end.
  llvm::DenseSet<const FunctionDecl *> Stranded, Aborted;
  llvm::StringSet<> SummarisedCallees;
};

} // namespace

RunSettings Explorer::settingsFor(const FunctionInfo &Info) const {
  const FunctionDecl &Function = *Info.Decl;
  const bool IsSkipped = NotFollowed.contains(&Function);
  const bool IsEntry = !Followed.contains(&Function) && !IsSkipped &&
                       (!Info.HasCallers || Info.IsAddressTaken);
  RunSettings Settings;
  Settings.Summarise = SummariseAll || IsSkipped;
  Settings.Steps =
      stepsFor(Info) +
      (IsEntry && Info.does(Launches) ? limitOf(Tuning::EntrySteps) : 0);
  if (IsEntry)
    Settings.Kind = isInHeader(Function) && !isOpen(Function)
                        ? Certainty::Standalone
                        : Certainty::Real;
  else if (IsSkipped)
    Settings.Arguments = NotFollowed.at(&Function);
  else if (isOpen(Function) &&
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
           (isOpen(Function) || Settings.Kind == Certainty::Real);
  if (Settings.Kind != Certainty::Hypothetical || isOpen(Function))
    return true;
  return llvm::any_of(Info.Sites, [&](const LaunchSite *Site) {
    return File.Opts.Scope != CheckScope::Callers ||
           !Result.Sites.contains(Site);
  });
}

void Explorer::noteCoverage(const FunctionInfo &Info, const Run &Outcome) {
  Followed.insert_range(Outcome.Followed);
  NotFollowed.insert_range(Outcome.NotFollowed);
  const auto Strand = [&](const FunctionInfo &Caller) {
    if (Outcome.Aborted)
      Aborted.insert(Caller.Decl);
    for (const FunctionInfo *Callee : Caller.Callees)
      if (Outcome.Aborted ||
          (Caller.HasTry && !Followed.contains(Callee->Decl))) {
        NotFollowed.try_emplace(
            Callee->Decl, Outcome.Aborted.value_or(
                              unmodelled("a call in an exception handler")));
        Stranded.insert(Callee->Decl);
      }
  };
  Strand(Info);
  for (const FunctionDecl *Function : Outcome.Followed)
    Strand(*File.Functions.infoOf(Function));
}

FunctionSummary &Explorer::summarise(const FunctionInfo &Info) {
  const FunctionDecl &Function = *Info.Decl;
  FunctionSummary &Summary = Result.Summary.Functions.emplace_back();
  Summary.Key = keyOf(Function);
  Summary.File = pathOf(Function.getLocation(), SM);
  Summary.Line = SM.getExpansionLineNumber(Function.getLocation());
  Summary.Column = SM.getExpansionColumnNumber(Function.getLocation());
  const bool IsFollowed = Followed.contains(&Function);
  Summary.CalledHere =
      IsFollowed || (Info.HasCallers && !NotFollowed.contains(&Function) &&
                     !isVirtual(Function));
  Summary.HasUnknownCallers =
      Stranded.contains(&Function) ||
      (!IsFollowed && (Info.IsAddressTaken || isLambda(Function)));
  if (!isVirtual(Function))
    return Summary;
  SmallVector<const CXXMethodDecl *> Work(
      cast<CXXMethodDecl>(Function).overridden_methods());
  while (!Work.empty()) {
    const CXXMethodDecl *Base = Work.pop_back_val();
    Summary.Overrides.push_back(keyOf(*Base));
    Summary.HasUnknownCallers |= File.Functions.isSystem(Base);
    llvm::append_range(Work, Base->overridden_methods());
  }
  return Summary;
}

void Explorer::runFunction(const FunctionInfo &Info,
                           const RunSettings &Settings) {
  FunctionSummary &Summary = summarise(Info);
  Run Outcome = launchlint::runFunction(File, Info, Settings);
  Summary.Analysed = Settings.Summarise && !Outcome.Aborted;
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
      Result.Sites[Error.Site].Errors.push_back({Info.Decl, std::move(Error)});
    } else if (Error.Callee.empty()) {
      Summary.Entry = std::move(Error.Unread);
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
  if (isInHeader(*Info.Decl) && Info.does(Launches | CallsUnseen) &&
      Info.HasCallers) {
    summarise(Info);
  } else if (SummariseAll && Info.Effects == 0 && isOpen(*Info.Decl) &&
             !isDeviceOnly(*Info.Decl)) {
    FunctionSummary &Summary = summarise(Info);
    Summary.Analysed = true;
    Summary.Entry.emplace_back();
  }
}

/// Judges by their constants the launches that no run got to.
void Explorer::judgeRest(const FunctionInfo &Info, bool WasRun) {
  for (const LaunchSite *Site : Info.Sites) {
    if (!Result.Sites[Site].Launches.empty())
      continue;
    RunSettings Settings;
    Settings.Steps = stepsFor(Info);
    const bool IsLive =
        Followed.contains(Info.Decl) ||
        (WasRun && settingsFor(Info).Kind != Certainty::Hypothetical);
    const bool MayBeReached =
        Aborted.contains(Info.Decl) ||
        (Info.HasTry && !File.graphOf(*Info.Decl).reaches(*Site));
    Settings.Kind = IsLive && MayBeReached ? Certainty::Standalone
                                           : Certainty::Hypothetical;
    Result.Sites[Site].Launches =
        runLaunchAlone(File, *Site, Settings).Launches;
  }
}

/// A call that no summary accounts for may still be followed by a check.
void Explorer::listUnaccountedCalls() {
  std::set<std::string> Names;
  for (const auto &Name : File.Functions.unresolvedCalls())
    Names.insert(Name.getKey().str());
  const bool HasErrors = File.Context.getDiagnostics().hasErrorOccurred();
  llvm::DenseSet<const FunctionDecl *> Seen;
  for (const FunctionInfo *Info : File.Functions.functions()) {
    for (const FunctionDecl *Callee : Info->Unseen)
      if (SummariseAll && Seen.insert(Callee).second)
        if (const std::string Key = keyOf(*Callee);
            !SummarisedCallees.contains(Key))
          Names.insert(identifierOf(Key).str());
    if (HasErrors && !isInHeader(*Info->Decl) && !isDeviceOnly(*Info->Decl))
      for (const Unparsed Gaps(*Info->Decl);
           const auto &Mention : Gaps.mentions())
        Names.insert(Mention.getKey().str());
  }
  Names.erase("");
  Result.Summary.UnparsedCalls.assign(Names.begin(), Names.end());
}

Exploration Explorer::run() {
  const ArrayRef<FunctionInfo *> Functions = File.Functions.functions();
  SummariseAll = File.Opts.SummariseAll ||
                 llvm::any_of(Functions, [](const FunctionInfo *Info) {
                   return Info->does(Launches) && isVirtual(*Info->Decl);
                 });
  Result.Summary.File = pathOf(SM.getLocForStartOfFile(SM.getMainFileID()), SM);
  if (!SummariseAll && File.Functions.sites().empty())
    return std::move(Result);

  // In a cycle of calls, a run can give up on a function that came before it.
  llvm::DenseSet<const FunctionInfo *> WasRun;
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
    judgeRest(*Info, WasRun.contains(Info));
  }
  for (const auto &[Kernel, Roots] : Result.OptIns)
    if (Kernel)
      Result.Summary.OptIns.push_back(keyOf(*Kernel));
  listUnaccountedCalls();
  return std::move(Result);
}

Exploration explore(FileContext &File) { return Explorer(File).run(); }

} // namespace launchlint
