#include "Syntax/AssertionMacros.h"
#include "Support/Portable.h"
#include "Syntax/MacroUse.h"
#include "Syntax/SourceText.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

/// Whether the macro fails when its one argument is false, which tells it from
/// one that takes a status.
static bool assertsTruth(const MacroInfo &Macro, Preprocessor &PP,
                         unsigned Depth = 0) {
  if (!Macro.isFunctionLike() || Macro.getNumParams() != 1 ||
      Macro.isVariadic() || Depth > 2)
    return false;
  const auto Words = filtered(
      Macro.tokens(), [](const Token &T) { return T.isNot(tok::l_paren); });
  return llvm::any_of(
      llvm::zip(Words, llvm::drop_begin(Words)), [&](const auto &Pair) {
        const auto &[Before, Argument] = Pair;
        const IdentifierInfo *Callee = Before.getIdentifierInfo();
        if (Argument.getIdentifierInfo() != Macro.params().front())
          return false;
        const MacroInfo *Inner = Callee ? PP.getMacroInfo(Callee) : nullptr;
        return Before.is(tok::exclaim) ||
               (Callee && Callee->getName() == "assert") ||
               (Inner && assertsTruth(*Inner, PP, Depth + 1));
      });
}

/// The same for a macro that hands its argument to a function as a bool.
static bool passesBool(const MacroInfo &Macro, const DeclContext &User) {
  if (Macro.getNumParams() != 1 || Macro.isVariadic() || Macro.tokens_empty() ||
      !Macro.tokens().front().is(tok::identifier))
    return false;
  const DeclarationName Callee = Macro.tokens().front().getIdentifierInfo();
  for (const DeclContext *Scope = User.getEnclosingNamespaceContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Function = Scope->getRedeclContext()
                                   ->lookup(Callee)
                                   .find_first<FunctionDecl>())
      return Function->getNumParams() != 0 &&
             Function->getParamDecl(0)->getType()->isBooleanType();
  return false;
}

StringRef assertionMacroAt(const LaunchSite &Site, bool MayThrow,
                           ArrayRef<std::string> Names, Preprocessor &PP) {
  const SourceLocation Loc = PP.getSourceManager().getFileLoc(Site.Token);
  StringRef Best;
  for (const StringRef Name : Names) {
    const MacroInfo *Macro = Name.contains("ASSERT") || Name.contains("CHECK")
                                 ? macroAt(*PP.getIdentifierInfo(Name), Loc, PP)
                                 : nullptr;
    if (!Macro ||
        PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()) ||
        !(assertsTruth(*Macro, PP) || passesBool(*Macro, *Site.Function)))
      continue;
    const ir::MacroShape Shape =
        shapeOf(Name, Loc, PP).value_or(ir::MacroShape());
    if (!Shape.Leaves && !Shape.Breaks && (!Shape.Throws || MayThrow) &&
        (Best.empty() ||
         std::pair(Name.size(), Name) < std::pair(Best.size(), Best)))
      Best = Name;
  }
  return Best;
}

} // namespace launchlint
