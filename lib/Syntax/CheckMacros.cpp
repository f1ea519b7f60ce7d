#include "Syntax/CheckMacros.h"
#include "Syntax/SourceText.h"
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

StringRef CheckMacros::libraryMacroAt(SourceLocation Loc) const {
  for (const LibraryMacro &Offered : LibraryMacros)
    if (const MacroInfo *Macro =
            macroAt(*PP.getIdentifierInfo(Offered.Name.rtrim("()")), Loc, PP);
        Macro && SM.isInSystemHeader(Macro->getDefinitionLoc()) &&
        !(Offered.Header.starts_with("c10/") && Built.UsesStableAbi))
      return Offered.Name;
  return "";
}

void CheckMacros::noteUse(const CallExpr &Call, const FunctionDecl &Function) {
  const ParentMap &Parents = Written.parentsIn(Function);
  const Stmt *Outer = &Call;
  while (
      isa_and_nonnull<ParenExpr, CastExpr, FullExpr>(Parents.getParent(Outer)))
    Outer = Parents.getParent(Outer);
  if (Written.isStatement(Outer, Function) || !Call.getType()->isEnumeralType())
    return;

  const std::vector<Token> Tokens = tokensOf(Call.getSourceRange(), Context);
  if (Tokens.size() < 3 || Tokens.front().isNot(tok::raw_identifier) ||
      Tokens[1].isNot(tok::l_paren))
    return;
  const std::string Name = Tokens.front().getRawIdentifier().str();
  const std::optional<CharSourceRange> Own =
      editableRangeOf(Call.getSourceRange(), Context);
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
    Uses->emplace_back(std::move(Found)).OwnBranches =
        Lines.branchesAround(Range.getBegin());
}

void CheckMacros::findUses() {
  Uses.emplace();
  llvm::DenseSet<SourceLocation> Seen;
  for (const FunctionInfo *Info : Functions.functions()) {
    // A few uses in each function tell as much as all of them.
    for (const CallExpr *Call :
         ArrayRef(Info->MacroCalls).take_front(limitOf(Tuning::MacroUses)))
      if (Seen.insert(Call->getBeginLoc()).second)
        noteUse(*Call, *Info->Decl);
  }
}

StringRef
CheckMacros::mostUsed(llvm::function_ref<bool(const MacroUse &)> Counts) {
  if (!Uses)
    findUses();
  llvm::MapVector<StringRef, unsigned> Tally;
  for (const MacroUse &Each : *Uses)
    if (Counts(Each) && ++Tally[Each.Name] == limitOf(Tuning::SettlingUses))
      break;
  return Tally.empty()
             ? ""
             : std::max_element(Tally.begin(), Tally.end(), llvm::less_second())
                   ->first;
}

StringRef CheckMacros::favourite() {
  const StringRef Used = mostUsed([&](const MacroUse &Each) {
    return SM.isInMainFile(Each.Loc) && !Each.IsForDriver;
  });
  return Used.empty() && !Functions.sites().empty()
             ? libraryMacroAt(SM.getLocForEndOfFile(SM.getMainFileID()))
             : Used;
}

ir::Checker CheckMacros::checkerOf(StringRef Name, SourceLocation Loc) {
  ir::Checker Found{Name, shapeOf(Name, Loc, PP).value_or(ir::MacroShape())};
  // A macro that the file uses already needs no header.
  for (const LibraryMacro &Each : LibraryMacros)
    if (Each.Name.rtrim("()") == Name.rtrim("()") && !Each.Header.empty()) {
      Found.Shape.Throws = true;
      if (mostUsed([&](const MacroUse &Use) {
            return Use.Name == Each.Name;
          }).empty())
        Found.Header = Each.Header;
    }
  return Found;
}

ir::Checker CheckMacros::checkFor(const LaunchSite &Site,
                                  const ir::WrittenLaunch &Launch) {
  const SourceLocation Loc = SM.getFileLoc(Site.Token);
  const ArrayRef<size_t> Branches = Lines.branchesAround(Loc);
  llvm::StringMap<std::optional<ir::MacroShape>> Shapes;
  StringRef Used = mostUsed([&](const MacroUse &Each) {
    if (!Shapes.contains(Each.Name))
      Shapes[Each.Name] = shapeOf(Each.Name, Loc, PP);
    const std::optional<ir::MacroShape> &Shape = Shapes[Each.Name];
    return Shape && Each.suits(Site, *Shape, Branches,
                               Launch.Region == ir::ParallelRegion::None);
  });
  if (Used.empty() && Site.setsLastError() && Launch.MayThrow)
    Used = libraryMacroAt(Loc);
  return Used.empty() ? ir::Checker() : checkerOf(Used, Loc);
}

} // namespace launchlint
