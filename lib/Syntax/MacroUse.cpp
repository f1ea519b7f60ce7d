#include "Syntax/MacroUse.h"
#include "Support/Budget.h"
#include "Support/Portable.h"
#include "Syntax/FileScan.h"
#include "Syntax/Reaction.h"
#include "Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace launchlint {

static std::optional<ir::MacroShape> shapeOf(const IdentifierInfo *Name,
                                             SourceLocation Loc,
                                             Preprocessor &PP, unsigned Depth) {
  const MacroInfo *Macro = macroAt(*Name, Loc, PP);
  if (!Macro)
    return std::nullopt;
  ir::MacroShape Shape;
  bool HasLoop = false;
  int Nesting = 0;
  for (const Token &T : Macro->tokens()) {
    const ir::MacroShape Inner =
        T.is(tok::identifier) && Depth < limitOf(Tuning::MacroDepth)
            ? shapeOf(T.getIdentifierInfo(), Loc, PP, Depth + 1)
                  .value_or(ir::MacroShape())
            : ir::MacroShape();
    Nesting += static_cast<int>(T.isOneOf(tok::l_paren, tok::l_brace)) -
               static_cast<int>(T.isOneOf(tok::r_paren, tok::r_brace));
    HasLoop |=
        T.isOneOf(tok::kw_do, tok::kw_for, tok::kw_while, tok::kw_switch);
    Shape.Leaves |= Inner.Leaves || T.isOneOf(tok::kw_return, tok::kw_goto);
    Shape.Breaks |= !HasLoop && (Inner.Breaks ||
                                 T.isOneOf(tok::kw_break, tok::kw_continue));
    Shape.Throws |= Inner.Throws || T.is(tok::kw_throw);
    Shape.NeedsBraces |=
        Nesting == 0 && (Inner.NeedsBraces || T.is(tok::equal) ||
                         (T.is(tok::semi) && &T != &Macro->tokens().back()));
  }
  return Shape;
}

std::optional<ir::MacroShape> shapeOf(StringRef Name, SourceLocation Loc,
                                      Preprocessor &PP) {
  return shapeOf(PP.getIdentifierInfo(Name.rtrim("()")), Loc, PP, 0);
}

bool mayRunOnDevice(const FunctionDecl &Function) {
  // Clang gives every lambda both attributes.
  if (const auto *Device = Function.getAttr<CUDADeviceAttr>();
      Function.hasAttr<CUDAGlobalAttr>() || (Device && !Device->isImplicit()))
    return true;
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
  return Outer && isLambda(Function) && mayRunOnDevice(*Outer);
}

bool mayThrow(const FunctionDecl &Function) {
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  return Type && !Type->hasExceptionSpec() &&
         !isa<CXXDestructorDecl>(Function) && !Function.isExternC() &&
         !mayRunOnDevice(Function);
}

/// True if in doubt, but for the standard library's streams and strings.
static bool throws(const Stmt &Code, unsigned Depth = 0) {
  const auto *Call = dyn_cast<CallExpr>(&Code);
  if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      Callee && mayThrow(*Callee) &&
      !Callee->getEnclosingNamespaceContext()->isStdNamespace() &&
      !isRuntimeName(apiName(*Callee)) &&
      (!Callee->getBody() || Depth == limitOf(Tuning::MacroDepth) ||
       throws(*Callee->getBody(), Depth + 1)))
    return true;
  return isa<CXXThrowExpr>(Code) ||
         llvm::any_of(Code.children(), [&](const Stmt *Child) {
           return Child && throws(*Child, Depth);
         });
}

MacroUse::MacroUse(std::string Name, SourceRange Range, const CallExpr &Call,
                   const FunctionDecl &Function, const ParentMaps &Written)
    : Name(std::move(Name)), Loc(Range.getBegin()), Function(&Function),
      IsForDriver(isDriverName(apiName(*Call.getDirectCallee()))),
      Written(&Written) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();

  const auto IsPart = [&](const Stmt *S) {
    return S && Range.fullyContains(SM.getFileLoc(S->getBeginLoc())) &&
           Range.fullyContains(SM.getFileLoc(S->getEndLoc()));
  };
  const Stmt *Around = &Call;
  while (IsPart(Around))
    Around = Written.parentsIn(Function).getParent(Around);
  IsBroken = Around == nullptr;
  if (!Around)
    return;
  const auto Parts = filtered(Around->children(), IsPart);
  for (const Stmt *Part : Parts) {
    read(*Part);
    CallsThrower |= throws(*Part);
  }
  IsCheck = !Parts.empty() && Written.isStatement(Parts.front(), Function) &&
            reactsOnlyToErrors(Parts, Call, Function.getASTContext());
}

void MacroUse::read(const Stmt &Expansion) {
  const SourceManager &SM = Function->getASTContext().getSourceManager();
  // The argument's tokens have their own places in the file.
  if (SM.getFileLoc(Expansion.getBeginLoc()) == Loc) {
    UsesThis |= isa<CXXThisExpr>(Expansion);
    IsBroken |= isa<RecoveryExpr>(Expansion);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(&Expansion);
        Reference && SM.getFileLoc(Reference->getDecl()->getLocation()) != Loc)
      References.push_back(Reference);
  }
  for (const Stmt *Child : Expansion.children())
    if (Child)
      read(*Child);
}

bool MacroUse::isVisible(const DeclRefExpr &Reference,
                         const LaunchSite &Site) const {
  const SourceManager &SM = Function->getASTContext().getSourceManager();
  const NamedDecl *Named = Reference.getFoundDecl();
  const SourceLocation Declared =
      SM.getFileLoc(Named->getCanonicalDecl()->getLocation());
  if (Declared.isInvalid() || SM.isInSystemHeader(Declared))
    return true;
  if (!Named->isCXXClassMember() &&
      !comesBefore(Declared, SM.getFileLoc(Site.Token), SM))
    return false;
  if (const auto *Local = dyn_cast<VarDecl>(Named);
      Local && Local->isLocalVarDeclOrParm())
    return Function == Site.Function &&
           (isa<ParmVarDecl>(Local) ||
            llvm::is_contained(Written->localsAt(*Site.Call, *Site.Function),
                               Local));
  const DeclContext *Scope = Named->getDeclContext()->getRedeclContext();
  while (isa<NamespaceDecl>(Scope) &&
         (cast<NamespaceDecl>(Scope)->isAnonymousNamespace() ||
          Scope->isInlineNamespace()))
    Scope = Scope->getParent()->getRedeclContext();
  // A qualified name is found from wherever the first use stands, or deeper.
  return Scope->Encloses(Site.Function) ||
         (Scope->isFileContext() &&
          Function->getEnclosingNamespaceContext()->Encloses(Site.Function) &&
          (Reference.hasQualifier() ||
           comesBefore(Loc, SM.getFileLoc(Site.Token), SM)));
}

bool MacroUse::suits(const LaunchSite &Site, const ir::MacroShape &Shape,
                     ArrayRef<size_t> Branches, bool MayLeave) const {
  const FunctionDecl &Other = *Site.Function;
  const SourceManager &SM = Other.getASTContext().getSourceManager();
  if (!MayLeave && (Shape.Leaves || Shape.Throws || CallsThrower))
    return false;
  if (IsBroken || Shape.Breaks || IsForDriver == Site.setsLastError() ||
      !SM.isWrittenInSameFile(Loc, SM.getFileLoc(Site.Token)) ||
      Branches.take_front(OwnBranches.size()) != ArrayRef(OwnBranches))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Other);
  if (Function != &Other &&
      (Shape.Leaves || ((Shape.Throws || CallsThrower) && !mayThrow(Other)) ||
       mayRunOnDevice(*Function) != mayRunOnDevice(Other) ||
       isDeviceOnly(*Function) != isDeviceOnly(Other) ||
       (UsesThis && (!Method || !Method->isInstance() || Method->isConst() ||
                     Method->getParent() != Function->getParent()))))
    return false;
  return llvm::all_of(References, [&](const DeclRefExpr *Reference) {
    return isVisible(*Reference, Site);
  });
}

} // namespace launchlint
