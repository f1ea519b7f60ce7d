#include "Syntax/Unparsed.h"
#include "Syntax/FileScan.h"
#include "Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static bool isUnresolvedCall(const Stmt *S) {
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E || !E->containsErrors())
    return false;
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  const Expr *Callee = nullptr;
  if (const auto *Broken = dyn_cast<RecoveryExpr>(E))
    Callee = Broken->subExpressions().empty()
                 ? nullptr
                 : Broken->subExpressions().front();
  else if (const auto *Call = dyn_cast<CallExpr>(E);
           Call && !isa<CUDAKernelCallExpr>(Call))
    Callee = Call->getCallee()->IgnoreImpCasts();

  const auto IsKernel = [](const NamedDecl *D) {
    return D->getAsFunction() && D->getAsFunction()->hasAttr<CUDAGlobalAttr>();
  };
  if (const auto *Lookup = dyn_cast_or_null<UnresolvedLookupExpr>(Callee))
    return Lookup->getName().isIdentifier() &&
           llvm::none_of(Lookup->decls(), IsKernel);
  const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Callee);
  return Reference && isa<FunctionDecl>(Reference->getDecl()) &&
         !IsKernel(Reference->getDecl());
}

static bool hasErrors(const Stmt &S) {
  if (const auto *E = dyn_cast<Expr>(&S))
    return E->containsErrors();
  return llvm::any_of(cast<DeclStmt>(S).decls(), [](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    return D->isInvalidDecl() || (Variable && Variable->hasInit() &&
                                  Variable->getInit()->containsErrors());
  });
}

/// Compares the tokens of a body with the nodes that Clang made of them.
class UnparsedFinder {
public:
  UnparsedFinder(const FunctionDecl &Function, Unparsed &Result)
      : SM(*Result.SM), Result(Result) {
    collectNodes(Function.getBody());
    Tokens = tokensOf(Function.getBody()->getSourceRange(),
                      Function.getASTContext());
    dropInactiveCode();
    readTokens();
    for (const Stmt *Branch : Branches)
      if (endsInUnparsedCode(Branch))
        Result.Leaving.insert(Branch);
  }

private:
  void cover(SourceLocation Loc) {
    if (Loc.isValid())
      Covered.insert(SM.getFileLoc(Loc));
    // The names of the macros that led here are accounted for as well.
    for (; Loc.isMacroID(); Loc = SM.getImmediateExpansionRange(Loc).getBegin())
      Covered.insert(
          SM.getFileLoc(SM.getImmediateExpansionRange(Loc).getBegin()));
  }

  void noteStatement(const Stmt *S) {
    if (!isUnresolvedCall(S))
      return;
    const Expr *Call = cast<Expr>(S)->IgnoreImplicit()->IgnoreParenCasts();
    Result.CallStatements.insert(Call);
    // A name that is declared nowhere may be a macro, which can do anything.
    const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(*Call->child_begin());
    if (Lookup && Lookup->decls().empty() && !Lookup->getQualifier())
      noteDetour(Call->getBeginLoc());
  }

  void noteNode(const Stmt *S) {
    // Asking an operator for its start walks down all of its left side.
    const auto *E = dyn_cast<Expr>(S);
    cover(E ? E->getExprLoc() : S->getBeginLoc());
    if (isa<DeclRefExpr, OverloadExpr, DependentScopeDeclRefExpr>(S))
      cover(S->getBeginLoc());
    if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(S))
      cover(Member->getMemberLoc());
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls()) {
        cover(D->getLocation());
        Result.HasGaps |= D->isInvalidDecl();
      }
    Result.HasGaps |= E && (E->containsErrors() || isa<LambdaExpr>(E));
    if (!E && !isa<DeclStmt>(S))
      for (const Stmt *Child : S->children())
        if (isa_and_nonnull<Expr, DeclStmt>(Child)) {
          const SourceLocation Begin = SM.getExpansionLoc(Child->getBeginLoc());
          Whole[Begin] = SM.getExpansionRange(Child->getEndLoc()).getEnd();
          if (hasErrors(*Child))
            Broken.insert(Begin);
        }
    if (const auto *If = dyn_cast<IfStmt>(S)) {
      for (const Stmt *Branch : {If->getThen(), If->getElse()}) {
        noteStatement(Branch);
        if (Branch)
          Branches.push_back(Branch);
      }
    } else if (const auto *Case = dyn_cast<SwitchCase>(S)) {
      noteStatement(Case->getSubStmt());
      Branches.push_back(Case);
    } else if (isa<CompoundStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(
                   S)) {
      for (const Stmt *Child : S->children())
        noteStatement(Child);
    }
  }

  void collectNodes(const Stmt *Body) {
    SmallVector<const Stmt *, 64> Work{Body};
    while (!Work.empty())
      if (const Stmt *S = Work.pop_back_val()) {
        if (!isa<NullStmt>(S))
          noteNode(S);
        llvm::append_range(Work, S->children());
      }
  }

  bool isCovered(const Token &T) const {
    return Covered.contains(T.getLocation());
  }

  /// Types and attributes have no node, though what they stand in has.
  bool isPartOfANode(const Token &T) const {
    const auto After = Whole.upper_bound(T.getLocation());
    return (After != Whole.begin() &&
            T.getLocation() <= std::prev(After)->second) ||
           llvm::is_contained({"else", "while", "constexpr", "__shared__"},
                              T.getRawIdentifier());
  }

  /// Removes directives, and the stretches after an #if or an #else of which
  /// nothing reached the AST.
  void dropInactiveCode() {
    std::vector<Token> Kept;
    size_t StretchStart = 0;
    bool MayBeInactive = false;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (Tokens[I].isNot(tok::hash) || !Tokens[I].isAtStartOfLine()) {
        Kept.push_back(Tokens[I]);
        MayBeInactive &= !isCovered(Tokens[I]);
        continue;
      }
      const StringRef Directive = identifierAt(I + 1);
      if (MayBeInactive &&
          (Directive.starts_with("el") || Directive == "endif"))
        Kept.resize(StretchStart);
      if (Directive.starts_with("if") || Directive.starts_with("el") ||
          Directive == "endif") {
        MayBeInactive = Directive != "endif";
        StretchStart = Kept.size();
      }
      while (I + 1 < Tokens.size() && !Tokens[I + 1].isAtStartOfLine())
        ++I;
    }
    Tokens = std::move(Kept);
  }

  StringRef identifierAt(size_t I) const {
    return I < Tokens.size() && Tokens[I].is(tok::raw_identifier)
               ? Tokens[I].getRawIdentifier()
               : "";
  }

  /// Whether a dropped statement of the form `a::b(...)` starts at token \p I.
  bool startsDroppedCall(size_t I) const {
    if (I == 0 || (!Tokens[I - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                          tok::r_paren, tok::colon) &&
                   identifierAt(I - 1) != "else"))
      return false;
    while (I + 1 < Tokens.size() && Tokens[I + 1].is(tok::coloncolon))
      I += 2;
    const StringRef Name = identifierAt(I);
    return !Name.empty() && !isCovered(Tokens[I]) && I + 1 < Tokens.size() &&
           Tokens[I + 1].is(tok::l_paren) &&
           !llvm::is_contained({"if", "while", "for", "switch", "return",
                                "catch", "constexpr", "static_assert", "assert",
                                "mutable"},
                               Name);
  }

  void readTokens() {
    bool InChevrons = false;
    bool InStatementName = false;
    size_t Qualifier = 0;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      const Token &T = Tokens[I];
      if (T.is(tok::lesslessless))
        InChevrons = true;
      else if (T.is(tok::semi))
        InChevrons = false;
      const StringRef Name = identifierAt(I);
      if (Name.empty() || InChevrons || isCovered(T))
        continue;
      Result.Mentions.try_emplace(Name, T.getLocation());
      Result.HasGaps |= !isPartOfANode(T);
      const bool IsCall = startsDroppedCall(I);
      const bool IsPartOfName =
          I >= 2 && Tokens[I - 1].is(tok::coloncolon) && I - 2 == Qualifier;
      InStatementName = IsPartOfName ? InStatementName : IsCall;
      Qualifier = I;
      // A type or an attribute has no node either, but is no call.
      if (isCalled(I) &&
          (!isPartOfANode(T) || isErrorRead(Name) || isInBrokenNode(T)))
        Result.Calls.push_back({Name, T.getLocation(), InStatementName});
      const bool Jumps = llvm::is_contained(
          {"return", "throw", "continue", "break", "goto"}, Name);
      if (IsCall || Jumps)
        PossibleExits.push_back(T.getLocation());
      if (!isPartOfANode(T) &&
          (IsCall || Jumps ||
           llvm::is_contained({"if", "for", "do", "switch"}, Name)))
        noteDetour(T.getLocation());
    }
  }

  /// Whether an argument list follows the name at token \p I.
  bool isCalled(size_t I) const {
    if (llvm::is_contained({"if", "while", "for", "switch", "return", "catch",
                            "constexpr", "sizeof"},
                           identifierAt(I)))
      return false;
    int Angles = 0;
    for (++I; I < Tokens.size() && (Angles > 0 || Tokens[I].is(tok::less));
         ++I) {
      if (Tokens[I].isOneOf(tok::semi, tok::l_brace, tok::ampamp,
                            tok::pipepipe))
        return false;
      Angles += Tokens[I].is(tok::less) - Tokens[I].is(tok::greater) -
                2 * Tokens[I].is(tok::greatergreater);
    }
    return I < Tokens.size() && Tokens[I].is(tok::l_paren);
  }

  bool isInBrokenNode(const Token &T) const {
    const auto After = Whole.upper_bound(T.getLocation());
    return After != Whole.begin() && Broken.contains(std::prev(After)->first);
  }

  void noteDetour(SourceLocation Loc) {
    Loc = SM.getFileLoc(Loc);
    if (Result.FirstDetour.isInvalid() || Loc < Result.FirstDetour)
      Result.FirstDetour = Loc;
  }

  bool endsInUnparsedCode(const Stmt *Branch) const {
    const Stmt *Last = Branch;
    SourceRange Tail = Branch->getSourceRange();
    if (const auto *Case = dyn_cast<SwitchCase>(Branch)) {
      Last = Case->getSubStmt();
    } else if (const auto *Block = dyn_cast<CompoundStmt>(Branch)) {
      if (llvm::any_of(Block->body(), [](const Stmt *S) {
            return isa<CUDAKernelCallExpr>(S);
          }))
        return false;
      Last = Block->body_back();
      if (Last)
        Tail.setBegin(Last->getEndLoc());
    }
    if (isUnresolvedCall(Last))
      return true;
    if (Last == Branch && !isa<NullStmt>(Branch))
      return false;
    return llvm::any_of(PossibleExits, [&](SourceLocation Exit) {
      return !(Exit < SM.getFileLoc(Tail.getBegin())) &&
             !(SM.getFileLoc(Tail.getEnd()) < Exit);
    });
  }

  const SourceManager &SM;
  Unparsed &Result;
  std::vector<Token> Tokens;
  llvm::DenseSet<SourceLocation> Covered;
  /// From the start to the end of each full expression and declaration.
  std::map<SourceLocation, SourceLocation> Whole;
  /// The starts of those that have errors.
  llvm::DenseSet<SourceLocation> Broken;
  std::vector<const Stmt *> Branches;
  std::vector<SourceLocation> PossibleExits;
};

bool mayBeMisnumbered(const EnumConstantDecl &Enumerator) {
  const ASTContext &Context = Enumerator.getASTContext();
  if (!Context.getDiagnostics().hasErrorOccurred())
    return false;
  for (const EnumConstantDecl *Each :
       cast<EnumDecl>(Enumerator.getDeclContext())->enumerators()) {
    if (!Each->getInitExpr())
      if (const std::optional<Token> Next = Lexer::findNextToken(
              Each->getLocation(), Context.getSourceManager(),
              Context.getLangOpts());
          Next && Next->is(tok::equal))
        return true;
    if (Each == &Enumerator)
      break;
  }
  return false;
}

Unparsed::Unparsed(const FunctionDecl &Function)
    : SM(&Function.getASTContext().getSourceManager()) {
  // An instance lacks the discarded arms of `if constexpr`; its pattern does
  // not.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Function.getASTContext().getDiagnostics().hasErrorOccurred() ||
      !Function.getBody())
    return;
  const UnparsedFinder Finder(Function, *this);
  if (Pattern && Pattern != &Function && Pattern->getBody()) {
    Unparsed OfPattern(*Pattern);
    Mentions = std::move(OfPattern.Mentions);
    Calls = std::move(OfPattern.Calls);
    FirstDetour = OfPattern.FirstDetour;
    HasGaps |= OfPattern.HasGaps;
  }
}

bool Unparsed::mayHaveTouched(const VarDecl &Variable,
                              SourceLocation Use) const {
  if (Mentions.empty() || !Variable.getIdentifier() ||
      Variable.getType().getNonReferenceType().isConstQualified())
    return false;
  const auto Mention = Mentions.find(Variable.getName());
  return Mention != Mentions.end() && Mention->second < SM->getFileLoc(Use);
}

} // namespace launchlint
