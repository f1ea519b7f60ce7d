#include "Fix/CheckMacros.h"
#include "Program/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace launchlint {

namespace {
/// A check macro that a library offers to every file that uses it.
struct LibraryMacro {
  /// In ErrorCheckMacro's form.
  StringRef Name;
  /// Set if the library's other headers need not define it.
  StringRef Header;
};
} // namespace

constexpr LibraryMacro LibraryMacros[] = {
    {"C10_CUDA_KERNEL_LAUNCH_CHECK()", "c10/cuda/CUDAException.h"},
    {"checkCudaErrors", ""},
};

std::string CheckMacros::libraryMacroAt(SourceLocation Loc) const {
  Preprocessor *PP = File.Opts.Macros;
  for (const LibraryMacro &Offered :
       PP ? ArrayRef(LibraryMacros) : ArrayRef<LibraryMacro>())
    if (const MacroInfo *Macro =
            macroAt(*PP->getIdentifierInfo(Offered.Name.rtrim("()")), Loc, *PP);
        Macro &&
        PP->getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()) &&
        !(Offered.Header.starts_with("c10/") && usesStableAbi(PP)))
      return Offered.Name.str();
  return "";
}

void CheckMacros::noteUse(const CallExpr &Call, const FunctionDecl &Function) {
  const SourceManager &SM = File.Context.getSourceManager();
  const ParentMap &Parents = Written.parentsIn(Function);
  const Stmt *Outer = &Call;
  while (
      isa_and_nonnull<ParenExpr, CastExpr, FullExpr>(Parents.getParent(Outer)))
    Outer = Parents.getParent(Outer);
  if (Written.isStatement(Outer, Function) || !Call.getType()->isEnumeralType())
    return;

  const std::vector<Token> Tokens =
      tokensOf(Call.getSourceRange(), File.Context);
  if (Tokens.size() < 3 || Tokens.front().isNot(tok::raw_identifier) ||
      Tokens[1].isNot(tok::l_paren))
    return;
  const std::string Name = Tokens.front().getRawIdentifier().str();
  const std::optional<CharSourceRange> Own =
      Edit.rangeOf(Call.getSourceRange());
  const bool IsWholeArgument = Own &&
                               Own->getBegin() == Tokens[2].getLocation() &&
                               SM.getFileLoc(Call.getRParenLoc()) ==
                                   Tokens[Tokens.size() - 2].getLocation();
  const SourceRange Range(Tokens.front().getLocation(),
                          Tokens.back().getLocation());
  const bool ReadsAlone =
      Tokens.size() == 3 && isErrorRead(apiName(*Call.getDirectCallee()));
  if (!ReadsAlone && (!IsWholeArgument || Name == "assert"))
    return;
  if (MacroUse Found(ReadsAlone && !IsWholeArgument ? Name + "()" : Name, Range,
                     Call, Function, Written);
      Found.IsCheck)
    Uses->push_back(std::move(Found));
}

void CheckMacros::findUses() {
  Uses.emplace();
  for (const FunctionInfo *Info : File.Functions.functions()) {
    // A few uses in each function tell as much as all of them.
    for (const CallExpr *Call :
         ArrayRef(Info->MacroCalls).take_front(limitOf(Tuning::MacroUses)))
      noteUse(*Call, *Info->Decl);
  }
}

std::string
CheckMacros::mostUsed(llvm::function_ref<bool(const MacroUse &)> Counts) {
  if (!Uses)
    findUses();
  llvm::MapVector<StringRef, unsigned> Tally;
  for (const MacroUse &Each : *Uses)
    if (Counts(Each))
      ++Tally[Each.Name];
  return Tally.empty()
             ? ""
             : std::max_element(Tally.begin(), Tally.end(), llvm::less_second())
                   ->first.str();
}

std::string CheckMacros::favourite() {
  const SourceManager &SM = File.Context.getSourceManager();
  const std::string Used = mostUsed([&](const MacroUse &Each) {
    return SM.isInMainFile(Each.Loc) && !Each.IsForDriver;
  });
  return Used.empty() && !File.Functions.sites().empty()
             ? libraryMacroAt(SM.getLocForEndOfFile(SM.getMainFileID()))
             : Used;
}

std::optional<MacroShape> CheckMacros::shapeAt(StringRef Name,
                                               const LaunchSite &Site) const {
  return File.Opts.Macros
             ? shapeOf(Name,
                       File.Context.getSourceManager().getFileLoc(Site.Token),
                       *File.Opts.Macros)
             : std::nullopt;
}

bool CheckMacros::isConfiguredValid(const LaunchSite &Site) const {
  const StringRef Name = File.Opts.ErrorCheckMacro;
  if (Name.empty() || mayRunOnDevice(*Site.Function) || !Site.setsLastError())
    return false;
  if (const std::optional<MacroShape> Shape = shapeAt(Name, Site)) {
    const bool Throws = Shape->Throws || Name == LibraryMacros[0].Name;
    return !Shape->Breaks && !Shape->Leaves &&
           (!Throws || Edit.mayThrowAt(Site));
  }
  // It may be a function, or come from a header that is missing.
  ASTContext &Context = File.Context;
  return !File.Opts.Macros || Context.getDiagnostics().hasErrorOccurred() ||
         !Context.getTranslationUnitDecl()
              ->lookup(&Context.Idents.get(
                  Name.rtrim("()").ltrim(':').split(':').first))
              .empty();
}

std::string CheckMacros::macroFor(const LaunchSite &Site) {
  if (isConfiguredValid(Site))
    return File.Opts.ErrorCheckMacro;
  const SourceManager &SM = File.Context.getSourceManager();
  const SourceLocation Loc = SM.getFileLoc(Site.Token);
  const SmallVector<size_t> Branches = branchesAround(Loc, SM);
  const bool MayLeave = Edit.regionOf(Site) == ParallelRegion::None;
  llvm::StringMap<std::optional<MacroShape>> Shapes;
  const std::string Used = mostUsed([&](const MacroUse &Each) {
    if (!Shapes.contains(Each.Name))
      Shapes[Each.Name] = shapeAt(Each.Name, Site);
    if (const std::optional<MacroShape> &Shape = Shapes[Each.Name])
      return Each.suits(Site, *Shape, Branches, MayLeave);
    return !File.Opts.Macros && Each.Function == Site.Function &&
           Each.Loc < Loc && Each.suits(Site, {}, Branches, MayLeave) &&
           MayLeave;
  });
  return Used.empty() && Site.setsLastError() && Edit.mayThrowAt(Site)
             ? libraryMacroAt(Loc)
             : Used;
}

/// The error stays set, as a caller may have a check of its own.
Edits CheckMacros::printError(const LaunchSite &Site) const {
  const std::string Print =
      mayRunOnDevice(*Site.Function) ? "printf(" : "fprintf(stderr, ";
  Edits Check =
      Site.setsLastError()
          ? Edit.insertAfter(
                Site.Call, *Site.Function,
                llvm::formatv(
                    "if ({0}Error_t launchError = {0}PeekAtLastError()) {{ "
                    "{1}\"%s:%d: %s\\n\", __FILE__, __LINE__, "
                    "{0}GetErrorString(launchError)); }",
                    platformName("cuda", File.Context), Print)
                    .str())
          : Edit.wrap(Site.Call, *Site.Function, "if (CUresult launchError = ",
                      ") { " + Print +
                          "\"%s:%d: launch failed with error %d\\n\", "
                          "__FILE__, __LINE__, (int)launchError); }");
  return Edit.including({"stdio.h", "cstdio"}, *Site.Function,
                        std::move(Check));
}

Edits CheckMacros::checkAfter(const LaunchSite &Site) {
  // Even `stderr` would have to be listed there.
  if (Edit.regionOf(Site) == ParallelRegion::ListsItsVariables)
    return {};
  const std::string Macro = macroFor(Site);
  if (Macro.empty())
    return printError(Site);
  const bool NeedsBraces =
      shapeAt(Macro, Site).value_or(MacroShape()).NeedsBraces;
  const std::string Start = (NeedsBraces ? "{ " : "") + Macro;
  const std::string End = NeedsBraces ? "; }" : ";";
  if (!Site.setsLastError())
    return Edit.wrap(Site.Call, *Site.Function, Start + "(", ")" + End);
  Edits Check = Edit.insertAfter(
      Site.Call, *Site.Function,
      Start +
          (StringRef(Macro).ends_with("()")
               ? ""
               : "(" + platformName("cudaGetLastError", File.Context) + "())") +
          End);
  // A macro that the file uses already needs no header.
  const bool IsNew = mostUsed([&](const MacroUse &Each) {
                       return Each.Name == Macro;
                     }).empty();
  for (const LibraryMacro &Each : LibraryMacros)
    if (IsNew && Each.Name == Macro && !Each.Header.empty())
      return Edit.including(Each.Header, *Site.Function, std::move(Check));
  return Check;
}

} // namespace launchlint
