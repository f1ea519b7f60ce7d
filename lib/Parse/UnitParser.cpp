#include "Parse/UnitParser.h"
#include "IR/Module.h"
#include "Parse/Recovery.h"
#include "Support/Budget.h"
#include "Syntax/FileScan.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace launchlint {

static std::vector<Reading> readingsOf(const Parsed &Unit) {
  const SourceManager &SM = Unit.Context.getSourceManager();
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

static ParseResult resultOf(const Parsed &Unit, Lowering &Lowered,
                            ArrayRef<LostLaunch> Lost, StringRef Checkout) {
  ParseResult Result;
  ir::Module &Module = Lowered.module();
  Result.Module = Module.encode(Checkout);
  Result.Digest = llvm::xxh3_64bits(Result.Module);
  Result.HasLaunches = !Module.all<ir::Site>().empty();
  for (const ir::Function &Each : Module.all<ir::Function>())
    if (const ir::KernelTraits *Kernel = Each.Kernel.get();
        Kernel && !Kernel->MangledName.empty()) {
      if (Kernel->BodyMayDiffer)
        Result.BodiesDiffer.push_back(Kernel->MangledName.str());
      if (Kernel->BoundsMayDiffer)
        Result.BoundsDiffer.push_back(Kernel->MangledName.str());
    }
  llvm::sort(Result.BodiesDiffer);
  llvm::sort(Result.BoundsDiffer);
  for (const LostLaunch &Launch : Lost)
    Result.LostLaunches.push_back(
        {placeOf(Launch.Token, Unit.Context.getSourceManager()),
         Lowered.ordinalOf(Launch.Token),
         {Doubt::Cause::Unparsed, Launch.Cause}});
  Result.CheckMacro = Module.FavouriteCheck;
  Result.MissingHeaders = Unit.MissingHeaders.vec();
  Result.Sources = readingsOf(Unit);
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

ParseResult parseUnit(ParseRequest Request, LowerOptions Opts,
                      StringRef Checkout) {
  const auto Files = llvm::makeIntrusiveRefCnt<SourceView>();
  ParseResult Result;
  Opts.HashOf = [&](StringRef Name) { return Files->hashOf(Name); };
  std::vector<std::string> Defined;
  std::map<std::string, std::vector<Place>> FirstErrors;
  for (unsigned Round = 0;;) {
    std::vector<Patch> Patches;
    bool LackedMacros = false;
    bool NeedsLibraries = false;
    Result = {};
    const BudgetLedger Spent;
    llvm::Error Failed = parse(Request, Files, [&](const Parsed &Unit) {
      const SourceManager &SM = Unit.Context.getSourceManager();
      for (const ParseError &Error : std::getenv("LAUNCHLINT_DEBUG")
                                         ? Unit.Errors
                                         : ArrayRef<ParseError>())
        llvm::errs() << Error.Loc.printToString(SM) +
                            ": error: " + Error.Message + "\n";
      LackedMacros = defineMissing(Unit.Errors, Request, Defined);
      if (LackedMacros)
        return;
      if (Round == 0)
        FirstErrors = errorPlacesOf(Unit);
      Opts.Instantiate = Unit.Instantiate;
      Opts.PrecompiledFiles = Unit.PrecompiledFiles;
      Opts.TextBefore = [&](SourceLocation Token) {
        const SourceLocation Chevrons = SM.getSpellingLoc(Token);
        return Files
            ->textPatchedBefore(SM.getFilename(Chevrons),
                                SM.getFileOffset(Chevrons))
            .str();
      };
      Lowering Lowered(Unit.Context, Unit.Macros, Opts);
      NeedsLibraries = Lowered.needsLibraryBodies() && !Request.InFull;
      // The GPU's pass is read for its kernels alone.
      const std::vector<LostLaunch> Lost =
          Opts.Pass >= PassKind::Device
              ? std::vector<LostLaunch>()
              : findLostLaunches(Unit, Lowered.launchTokens());
      for (; !Lost.empty() && Patches.empty() &&
             Round < limitOf(Tuning::RecoveryRounds);
           ++Round)
        Patches = patchesFor(Unit, Lost, Round != 0);
      if (Patches.empty() && !NeedsLibraries)
        Result = resultOf(Unit, Lowered, Lost, Checkout);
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
