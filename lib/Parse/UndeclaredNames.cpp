#include "Parse/UndeclaredNames.h"

#include "Syntax/FileScan.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/ExternalSemaSource.h"

using namespace clang;

namespace launchlint {

namespace {
class StandIns : public ExternalSemaSource {
public:
  explicit StandIns(Sema &Semantics) : S(Semantics) {}

  TypoCorrection
  CorrectTypo(const DeclarationNameInfo &Name, int Lookup, Scope * /*Around*/,
              CXXScopeSpec *Qualifier,
              CorrectionCandidateCallback & /*Accepts*/, DeclContext *Owner,
              bool /*IsEntering*/,
              const ObjCObjectPointerType * /*Object*/) override {
    const FunctionDecl *Function = S.getCurFunctionDecl();
    IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
    const SourceLocation Loc = Name.getLoc();
    const bool IsScope = Lookup == Sema::LookupNestedNameSpecifierName;
    const bool IsQualified = Qualifier && Qualifier->isNotEmpty();
    if (!Function || !isDeviceOnly(*Function) || !Word || Owner ||
        S.inTemplateInstantiation() ||
        (!IsScope && Lookup != Sema::LookupOrdinaryName) ||
        !isValue(Loc, IsScope || IsQualified))
      return {};

    ASTContext &Context = S.getASTContext();
    Expr *Broken =
        RecoveryExpr::Create(Context, Context.DependentTy, Loc, Loc, {});
    const QualType Type = Context.getDecltypeType(Broken, Context.DependentTy);
    TypeSourceInfo *Written = Context.getTrivialTypeSourceInfo(Type, Loc);
    DeclContext *Unit = Context.getTranslationUnitDecl();
    if (IsScope)
      return TypedefDecl::Create(Context, Unit, Loc, Loc, Word, Written);
    return VarDecl::Create(Context, Unit, Loc, Loc, Word, Type, Written,
                           SC_Extern);
  }

private:
  /// Whether what follows the name at \p Loc shows that it is no type and no
  /// template. A call with no qualifier is kept anyway.
  bool isValue(SourceLocation Loc, bool IsQualified) const {
    const auto After = [&](SourceLocation Last) {
      const SourceManager &SM = S.getSourceManager();
      return Lexer::findNextToken(SM.getSpellingLoc(Last), SM, S.getLangOpts())
          .value_or(Token());
    };
    Token Next = After(Loc);
    while (Next.is(tok::coloncolon) &&
           After(Next.getLocation()).isAnyIdentifier())
      Next = After(After(Next.getLocation()).getLocation());
    return Next.is(tok::l_paren)
               ? IsQualified
               : Next.isOneOf(tok::semi, tok::r_square, tok::plus, tok::minus,
                              tok::slash, tok::percent, tok::question);
  }

  Sema &S;
};
} // namespace

void keepKernelStatements(Sema &Semantics) {
  Semantics.addExternalSource(llvm::makeIntrusiveRefCnt<StandIns>(Semantics));
}

} // namespace launchlint
