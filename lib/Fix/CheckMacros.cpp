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
            PP->getMacroDefinitionAtLoc(
                  PP->getIdentifierInfo(Offered.Name.rtrim("()")), Loc)
                .getMacroInfo();
        Macro &&
        PP->getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()))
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
  if (IsWholeArgument && Name != "assert")
    Uses->push_back({Name, Tokens.front().getLocation(), &Function});
  else if (Tokens.size() == 3 && isErrorRead(apiName(*Call.getDirectCallee())))
    Uses->push_back({Name + "()", Tokens.front().getLocation(), &Function});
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
CheckMacros::mostUsed(llvm::function_ref<bool(const Use &)> Counts) {
  if (!Uses)
    findUses();
  llvm::MapVector<StringRef, unsigned> Tally;
  for (const Use &Each : *Uses)
    if (Counts(Each))
      ++Tally[Each.Name];
  return Tally.empty()
             ? ""
             : llvm::max_element(Tally, llvm::less_second())->first.str();
}

std::string CheckMacros::favourite() {
  const SourceManager &SM = File.Context.getSourceManager();
  const std::string Used =
      mostUsed([&](const Use &Each) { return SM.isInMainFile(Each.Loc); });
  return Used.empty() && !File.Functions.sites().empty()
             ? libraryMacroAt(SM.getLocForEndOfFile(SM.getMainFileID()))
             : Used;
}

/// Whether the macro, or one that it uses, leaves the function it stands in.
static bool jumps(const MacroInfo &Macro, Preprocessor &PP, SourceLocation Loc,
                  unsigned Depth = 0) {

  return llvm::any_of(Macro.tokens(), [&](const Token &T) {
    if (T.isOneOf(tok::kw_return, tok::kw_goto))
      return true;
    const IdentifierInfo *Name =
        T.is(tok::identifier) && Depth < limitOf(Tuning::MacroDepth)
            ? T.getIdentifierInfo()
            : nullptr;
    const MacroInfo *Inner =
        Name ? PP.getMacroDefinitionAtLoc(Name, Loc).getMacroInfo() : nullptr;
    return Inner && jumps(*Inner, PP, Loc, Depth + 1);
  });
}

bool CheckMacros::isUsable(const Use &Earlier, const LaunchSite &Site) const {
  const SourceManager &SM = File.Context.getSourceManager();
  const SourceLocation Loc = SM.getFileLoc(Site.Token);
  if (isDeviceOnly(*Earlier.Function) != isDeviceOnly(*Site.Function) ||
      !SM.isWrittenInSameFile(Earlier.Loc, Loc))
    return false;
  Preprocessor *PP = File.Opts.Macros;
  if (!PP)
    return Earlier.Function == Site.Function && Earlier.Loc < Loc;
  StringRef Name = Earlier.Name;
  Name.consume_back("()");
  const MacroInfo *Macro =
      PP->getMacroDefinitionAtLoc(PP->getIdentifierInfo(Name), Loc)
          .getMacroInfo();
  return Macro &&
         (Earlier.Function == Site.Function || !jumps(*Macro, *PP, Loc));
}

Edits CheckMacros::checkAfter(const LaunchSite &Site) {
  std::string Macro =
      isDeviceOnly(*Site.Function) ? "" : File.Opts.ErrorCheckMacro;
  if (Macro.empty())
    Macro = mostUsed([&](const Use &Each) { return isUsable(Each, Site); });
  const auto *Type = Site.Function->getType()->getAs<FunctionProtoType>();
  const bool MayThrow = !isa<CXXDestructorDecl>(Site.Function) && Type &&
                        !Type->hasExceptionSpec() &&
                        !Site.Function->hasAttr<CUDADeviceAttr>() &&
                        !isDeviceOnly(*Site.Function);
  const std::string Offered =
      libraryMacroAt(File.Context.getSourceManager().getFileLoc(Site.Token));
  // A macro that the file uses already needs no header.
  const bool IsNew =
      Macro.empty() ? MayThrow
                    : Macro == File.Opts.ErrorCheckMacro && Macro == Offered;
  if (IsNew)
    Macro = Offered;
  if (!Macro.empty()) {
    Edits Check = Edit.insertAfter(Site.Call, *Site.Function,
                                   Macro + (StringRef(Macro).ends_with("()")
                                                ? ";"
                                                : "(cudaGetLastError());"));
    for (const LibraryMacro &Each : LibraryMacros)
      if (IsNew && !Check.empty() && Each.Name == Macro && !Each.Header.empty())
        llvm::append_range(
            Check,
            Edit.include(Each.Header, Check.front().RemoveRange.getBegin()));
    return Check;
  }

  const std::string Print =
      isDeviceOnly(*Site.Function) ? "printf(" : "fprintf(stderr, ";
  Edits Check = Edit.insertAfter(
      Site.Call, *Site.Function,
      "if (cudaError_t launchError = cudaGetLastError()) { " + Print +
          "\"%s:%d: %s\\n\", __FILE__, __LINE__, "
          "cudaGetErrorString(launchError)); }");
  if (!Check.empty())
    llvm::append_range(Check,
                       Edit.include({"stdio.h", "cstdio"},
                                    Check.front().RemoveRange.getBegin()));
  return Check;
}

} // namespace launchlint
