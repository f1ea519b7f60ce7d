#include "Project/UnitLinter.h"
#include "Config/NoLint.h"
#include "Frontend/Recovery.h"
#include "Program/Program.h"
#include "Program/SourceText.h"
#include "Support/Budget.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace launchlint {

namespace {

/// Turns locations into places, while the source manager is alive.
class Recorder {
public:
  Recorder(const Parsed &Unit, const SourceView &Files, NoLint Comments)
      : Unit(Unit), SM(Unit.Context.getSourceManager()), Files(Files),
        Comments(Comments) {}

  UnitResult record(Report Analysed, ArrayRef<LostLaunch> Lost,
                    const Options &Opts);

private:
  Place placeOf(SourceLocation Loc) const {
    return launchlint::placeOf(Loc, SM);
  }
  TextEdit editOf(const FixItHint &Hint) const;
  std::vector<Remark> remarksOf(ArrayRef<Note> Notes) const;
  std::vector<Place> commentPlacesOf(const Finding &Found) const;
  FindingRecord problemOf(Finding Found) const;
  LaunchRecord &addLaunch(SourceLocation Loc, SourceLocation Token,
                          UnitResult &Result);
  std::vector<Reading> readings() const;

  const Parsed &Unit;
  const SourceManager &SM;
  const SourceView &Files;
  const NoLint Comments;
  /// For each place, its launches by where their macros spell them.
  llvm::DenseMap<SourceLocation,
                 std::map<std::vector<SourceLocation>, unsigned>>
      LaunchesAt;
};

} // namespace

TextEdit Recorder::editOf(const FixItHint &Hint) const {
  const SourceLocation Begin = Hint.RemoveRange.getBegin();
  const unsigned Offset = SM.getFileOffset(Begin);
  return {pathOf(Begin, SM), Offset,
          SM.getFileOffset(Hint.RemoveRange.getEnd()) - Offset,
          Hint.CodeToInsert, Files.hashOf(SM.getFilename(Begin))};
}

std::vector<Remark> Recorder::remarksOf(ArrayRef<Note> Notes) const {
  std::vector<Remark> Remarks;
  for (const Note &N : Notes)
    if (Place At = N.Elsewhere.File.empty() ? placeOf(N.Loc) : N.Elsewhere;
        !At.File.empty())
      Remarks.push_back({std::move(At), N.Text});
  return Remarks;
}

std::vector<Place> Recorder::commentPlacesOf(const Finding &Found) const {
  std::vector<SourceLocation> Pending = Found.OtherPlaces;
  Pending.push_back(Found.Loc);
  std::vector<Place> Places;
  // clang-tidy also looks in each macro on the way.
  for (SourceLocation Loc : Pending) {
    for (; Loc.isMacroID(); Loc = SM.getImmediateExpansionRange(Loc).getBegin())
      Places.push_back(placeOf(SM.getSpellingLoc(Loc)));
    Places.push_back(placeOf(Loc));
  }
  return Places;
}

FindingRecord Recorder::problemOf(Finding Found) const {
  FindingRecord Recorded;
  Recorded.Check = Found.Kind->Name;
  Recorded.At = placeOf(Found.Loc);
  Recorded.Message = std::move(Found.Message);
  Recorded.End = placeOf(Found.End);
  Recorded.Launch = placeOf(Found.Launch);
  if (Comments == NoLint::Ignore)
    Recorded.CommentPlaces = commentPlacesOf(Found);
  Recorded.Notes = remarksOf(Found.Notes);
  for (const Variant &Each : Found.Variants)
    Recorded.Variants.push_back(
        {Each.Values, Each.Message, remarksOf(Each.Notes)});
  if (Found.Repair) {
    Recorded.FixTitle = Found.Repair->Title;
    Recorded.FixIsSafe = Found.Repair->Safe;
    for (const FixItHint &Hint : Found.Repair->Edits)
      Recorded.Edits.push_back(editOf(Hint));
  }
  Recorded.Function = std::move(Found.Id.Function);
  Recorded.Code = std::move(Found.Id.Code);
  Recorded.Occurrence = Found.Id.Occurrence;
  Recorded.Unless = std::move(Found.Unless);
  return Recorded;
}

LaunchRecord &Recorder::addLaunch(SourceLocation Loc, SourceLocation Token,
                                  UnitResult &Result) {
  // A macro that repeats its argument does not make one written launch two.
  std::vector<SourceLocation> Spelled;
  for (; Token.isMacroID(); Token = SM.getImmediateMacroCallerLoc(Token))
    if (!SM.isMacroArgExpansion(Token))
      Spelled.push_back(SM.getSpellingLoc(Token));
  auto &Here = LaunchesAt[SM.getFileLoc(Loc)];
  LaunchRecord &Launch = Result.Launches.emplace_back();
  Launch.At = placeOf(Loc);
  Launch.Index = Here.try_emplace(Spelled, Here.size()).first->second;
  return Launch;
}

std::vector<Reading> Recorder::readings() const {
  llvm::MapVector<FileID, Reading> ByFile;
  for (const SourceLocation Start : Unit.Files)
    ByFile[SM.getFileID(Start)].File = pathOf(Start, SM);
  for (const SourceRange Range : Unit.Skipped) {
    const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    const auto IsInside = [&](const ParseError &Error) {
      const SourceLocation Loc = SM.getExpansionLoc(Error.Loc);
      return Range.getBegin() <= Loc && Loc <= Range.getEnd();
    };
    if (auto *Read = ByFile.find(File); Read != ByFile.end())
      Read->second.Skipped.push_back({Begin, SM.getFileOffset(Range.getEnd()),
                                      llvm::any_of(Unit.Errors, IsInside)});
  }
  // Each macro on the way to a launch has been seen to launch.
  const auto Note = [&](SourceLocation Loc) {
    const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
    if (auto *Read = ByFile.find(File);
        Read != ByFile.end() &&
        !llvm::is_contained(Read->second.LaunchTokens, Offset))
      Read->second.LaunchTokens.push_back(Offset);
  };
  for (SourceLocation Loc : Unit.LaunchTokens)
    for (Note(Loc); Loc.isMacroID(); Note(Loc))
      Loc = SM.getImmediateMacroCallerLoc(Loc);
  std::vector<Reading> All;
  for (Reading &Read : llvm::make_second_range(ByFile))
    All.push_back(std::move(Read));
  return All;
}

UnitResult Recorder::record(Report Analysed, ArrayRef<LostLaunch> Lost,
                            const Options &Opts) {
  UnitResult Result;
  tidy::NoLintDirectiveHandler Reader;
  const auto IsSilenced = [&](const Finding &Found) {
    return Comments == NoLint::Obey && isSilenced(Found, SM, Reader);
  };
  for (Finding &Found : Analysed.Findings)
    if (!IsSilenced(Found))
      Result.Problems.push_back(problemOf(std::move(Found)));
  for (LaunchInfo &Info : Analysed.Launches) {
    LaunchRecord &Launch = addLaunch(Info.Loc, Info.Token, Result);
    Launch.Function = std::move(Info.Function);
    Launch.BlockKnown = Info.BlockKnown;
    Launch.CheckedAt = placeOf(Info.CheckedAt);
    Launch.CheckedIn = std::move(Info.CheckedIn);
    Launch.Unread = std::move(Info.Unread);
    const auto IsOff = [&](StringRef Check) {
      Finding Supposed;
      Supposed.Kind = findCheck(Check);
      Supposed.Loc = Supposed.Id.Loc = Info.Loc;
      Supposed.OtherPlaces = linesAfter(Info.Loc, Info.End, SM);
      return !Opts.Checks.contains(Check) || IsSilenced(Supposed);
    };
    Launch.IgnoresError = IsOff(UncheckedErrorCheck);
    // A NOLINT for the block's limit takes all of the sizes on trust.
    if (!Opts.Checks.contains(BlockLimitCheck) || !IsOff(BlockLimitCheck))
      for (const CheckDoubt &Open : Info.Doubts)
        if (!Launch.SizesDoubt && !IsOff(Open.Kind->Name))
          Launch.SizesDoubt = Open.Why;
    Launch.AwaitsInstance = Info.AwaitsInstance;
    Launch.Configurations = std::move(Info.Configurations);
    for (Configuration &Config : Launch.Configurations)
      if (const SourceLocation Chevrons = SM.getSpellingLoc(Info.Token);
          Config.Kernel == UnparsedToken)
        Config.Kernel = Files.textPatchedBefore(SM.getFilename(Chevrons),
                                                SM.getFileOffset(Chevrons));
    Launch.SizedBy = std::move(Info.SizedBy);
    Launch.Limits = std::move(Info.Limits);
    Launch.End = placeOf(Info.End);
    for (const Target &T : targetsFor(Opts.Targets, isHip(Unit.Context)))
      if (!T.Assumed || T.isAmd())
        Launch.Targets.push_back(T.Assumed ? FirstAmd : T.Capability);
  }
  for (const LostLaunch &Launch : Lost)
    addLaunch(Launch.Token, Launch.Token, Result).Obstacle = Launch.Cause;

  Result.Summary = std::move(Analysed.Summary);
  Result.CheckMacro = std::move(Analysed.CheckMacro);
  Result.OverBudget = Analysed.OverBudget;
  Result.MissingHeaders = Unit.MissingHeaders.vec();
  Result.Sources = readings();
  Result.ErrorDirectives = llvm::count_if(
      Unit.Errors, [](const ParseError &Error) { return Error.IsDirective; });
  // After a fatal error Clang reads no more headers and instantiates nothing.
  if (const auto *Fatal = llvm::find_if(
          Unit.Errors, [](const ParseError &Error) { return Error.IsFatal; });
      Fatal != Unit.Errors.end())
    Result.Failure = "the parser gave up: " + Fatal->Message;
  return Result;
}

/// The name that the parser missed, or the words of an `#error`.
static SmallVector<StringRef> namesWantedBy(const ParseError &Error) {
  if (!Error.IsDirective)
    return {Error.missingName()};
  SmallVector<StringRef> Words;
  llvm::SplitString(Error.Message, Words, " \t\"'`,.;:!()/");
  return Words;
}

/// Says whether the request now defines a name that an error asks for.
static bool defineMissing(ArrayRef<ParseError> Errors, ParseRequest &Request,
                          std::vector<std::string> &Defined) {
  std::string Text;
  for (const ParseError &Error : Errors)
    for (const StringRef Name : namesWantedBy(Error))
      if (const auto Macro = Request.MacrosIfNeeded.extract(Name.str())) {
        Text += "#define " + Macro.key() + " " + Macro.mapped() + "\n";
        Defined.push_back(Macro.key() + "=" + Macro.mapped());
      }
  if (Text.empty())
    return false;
  // A precompiled prelude would not see a -D, but it sees a forced include.
  const std::string Path =
      llvm::formatv("{0}/build_macros_{1}.h", GeneratedFolder, Defined.size());
  Request.Generated[Path] = Text;
  Request.Command.Project.insert(Request.Command.Project.begin(),
                                 "--include=" + Path);
  return true;
}

static std::map<std::string, std::vector<Place>>
errorPlacesOf(const Parsed &Unit) {
  const SourceManager &SM = Unit.Context.getSourceManager();
  std::map<std::string, std::vector<Place>> Places;
  // The name of a lambda's type has its line, which an edit may move.
  for (const ParseError &Error : Unit.Errors)
    Places[StringRef(Error.Message).split("lambda at ").first.str()].push_back(
        placeOf(Error.Loc, SM));
  return Places;
}

UnitResult lintUnit(ParseRequest Request, Options Opts, NoLint Comments) {
  const auto Files = llvm::makeIntrusiveRefCnt<SourceView>();
  UnitResult Result;
  Opts.SummariseAll = true;
  Opts.ExportValues =
      Opts.DescribeLaunches || Opts.FindLimits == LimitSearch::Both ||
      Opts.Checks.size() != 1 || !Opts.Checks.contains(UncheckedErrorCheck);
  if (const char *Function = std::getenv("LAUNCHLINT_DEBUG")) {
    Opts.Debug = &llvm::errs();
    Opts.DebugFunction = Function;
  }
  std::vector<std::string> Defined;
  std::map<std::string, std::vector<Place>> FirstErrors;
  for (unsigned Round = 0;;) {
    std::vector<Patch> Patches;
    bool LackedMacros = false;
    bool NeedsLibraries = false;
    const BudgetLedger Spent;
    llvm::Error Failed = parse(Request, Files, [&](const Parsed &Unit) {
      for (const ParseError &Error :
           Opts.Debug ? Unit.Errors : ArrayRef<ParseError>())
        llvm::errs() << Error.Loc.printToString(
                            Unit.Context.getSourceManager()) +
                            ": error: " + Error.Message + "\n";
      LackedMacros = defineMissing(Unit.Errors, Request, Defined);
      if (LackedMacros)
        return;
      if (Round == 0)
        FirstErrors = errorPlacesOf(Unit);
      Opts.Macros = &Unit.Macros;
      Opts.Instantiate = Unit.Instantiate;
      Opts.PrecompiledFiles = Unit.PrecompiledFiles;
      Report Analysed = analyze(Unit.Context, Opts);
      NeedsLibraries = Analysed.NeedsLibraryBodies && !Request.InFull;
      const std::vector<LostLaunch> Lost =
          findLostLaunches(Unit, Analysed.Launches);
      for (; !Lost.empty() && Patches.empty() &&
             Round < limitOf(Tuning::RecoveryRounds);
           ++Round)
        Patches = patchesFor(Unit, Lost, Round != 0);
      Result = Recorder(Unit, *Files, Comments)
                   .record(std::move(Analysed), Lost, Opts);
    });
    // The macros and the patches are for the project's headers too.
    if (LackedMacros || llvm::any_of(Patches, [&](const Patch &P) {
          return P.File != Request.File;
        }))
      Request.Precompiled = Request.PrecompiledLibraries;
    if (LackedMacros)
      continue;
    Spent.addTo(Result.SpentBudgets);
    if (Failed)
      Result.Failure = toString(std::move(Failed));
    // A precompiled header may clash, or another run may have pruned it.
    if (!Result.Failure.empty() && !Request.Precompiled.empty()) {
      llvm::errs() << "without precompiled headers: " + Result.Failure + "\n";
      Request.Precompiled = Request.PrecompiledLibraries = "";
      continue;
    }
    if (!Result.Failure.empty() || (Patches.empty() && !NeedsLibraries))
      break;
    Request.InFull |= NeedsLibraries;
    for (const Patch &P : Patches)
      Files->patch(P.File, P.Offset, P.Text);
  }
  if (Result.Failure.empty() && !Files->refusals().empty())
    Result.Failure = "it includes " + Files->refusals().front();
  Result.ParseErrors = std::move(FirstErrors);
  Result.BuildMacros = std::move(Defined);
  Result.Dependencies = Files->dependencies();
  return Result;
}

} // namespace launchlint
