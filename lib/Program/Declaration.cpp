#include "Program/Declaration.h"
#include "Program/SourceText.h"
#include "Support/Budget.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Whether an #if stands in the declaration, or one on __CUDA_ARCH__ around it.
static bool isChosenByPreprocessor(const Decl &D) {
  const ASTContext &Context = D.getASTContext();
  return isArchSpecific(D.getLocation(), Context.getSourceManager()) ||
         hasConditionalCode(D.getSourceRange(), Context);
}

namespace {
/// Gathers the expressions in the aliases through which a name is qualified.
struct AliasReader : RecursiveASTVisitor<AliasReader> {
  explicit AliasReader(SmallVectorImpl<const Stmt *> &Into) : Into(Into) {}

  bool TraverseStmt(Stmt *S) {
    Into.push_back(S);
    return true;
  }
  // NOLINTNEXTLINE(*-shadowing-base-method): the visitor calls it by name.
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) {
    const TypeSourceInfo *Meaning =
        Name.getTypePtr()->getDecl()->getTypeSourceInfo();
    return !Meaning || !Seen.insert(Meaning).second ||
           TraverseTypeLoc(Meaning->getTypeLoc());
  }

  SmallVectorImpl<const Stmt *> &Into;
  llvm::DenseSet<const TypeSourceInfo *> Seen;
};
} // namespace

bool mayDifferOnDevice(const Stmt *Code, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SmallVector<const Stmt *> Work{Code};
  llvm::DenseSet<const Decl *> Seen;
  llvm::DenseSet<SourceLocation> Spellings;
  AliasReader Aliases(Work);
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    llvm::append_range(Work, S->children());
    if (const auto *Literal = dyn_cast<IntegerLiteral>(S);
        Literal && Literal->getLocation().isMacroID()) {
      const SourceLocation Spelling = SM.getSpellingLoc(Literal->getLocation());
      if (Spellings.insert(Spelling).second && !SM.isInSystemHeader(Spelling) &&
          isArchSpecific(Spelling, SM))
        return true;
    }
    const auto *Reference = dyn_cast<DeclRefExpr>(S);
    if (Reference && Reference->hasQualifier())
      Aliases.TraverseNestedNameSpecifierLoc(Reference->getQualifierLoc());
    const ValueDecl *Named = Reference ? Reference->getDecl() : nullptr;
    if (!Named || !Seen.insert(Named).second ||
        Named->getLocation().isInvalid() ||
        SM.isInSystemHeader(SM.getExpansionLoc(Named->getLocation())))
      continue;
    const auto *Variable = dyn_cast<VarDecl>(Named);
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    if (Variable && Variable->hasGlobalStorage())
      Work.push_back(Variable->getAnyInitializer());
    else if (Function && Function->isConstexpr())
      Work.push_back(Function->getBody());
    else
      continue;
    if (isChosenByPreprocessor(*Named))
      return true;
  }
  return false;
}

static std::optional<uint64_t> argumentOf(const Attr &Attribute,
                                          const Expr *Argument,
                                          const ASTContext &Context) {
  if (!Argument)
    return 1;
  Expr::EvalResult Folded;
  if (Argument->isValueDependent() ||
      !Argument->EvaluateAsInt(Folded, Context) ||
      !Folded.Val.getInt().isStrictlyPositive() ||
      mayDifferOnDevice(Argument, Context))
    return std::nullopt;
  const SourceManager &SM = Context.getSourceManager();
  for (SourceLocation Loc = Attribute.getLocation(); Loc.isValid();
       Loc = Loc.isMacroID() ? SM.getImmediateExpansionRange(Loc).getBegin()
                             : SourceLocation())
    if (!SM.isInSystemHeader(SM.getSpellingLoc(Loc)) && isArchSpecific(Loc, SM))
      return std::nullopt;
  return Folded.Val.getInt().getLimitedValue();
}

static std::optional<Declared<uint64_t>> boundOf(const Attr &Attribute,
                                                 const Expr *Argument,
                                                 const ASTContext &Context) {
  const std::optional<uint64_t> Most = argumentOf(Attribute, Argument, Context);
  if (!Most)
    return std::nullopt;
  return Declared<uint64_t>{*Most, Attribute.getLocation()};
}

std::optional<Declared<uint64_t>> maxThreadsOf(const FunctionDecl &Kernel) {
  const auto *Bounds =
      Kernel.getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>();
  return Bounds
             ? boundOf(*Bounds, Bounds->getMaxThreads(), Kernel.getASTContext())
             : std::nullopt;
}

/// nvcc_compat.h turns what Clang's attributes lack into annotations.
static const AnnotateAttr *annotationOf(const FunctionDecl &Kernel,
                                        StringRef Name) {
  for (const auto *Note :
       Kernel.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == Name && Note->args_size() != 0)
      return Note;
  return nullptr;
}

std::optional<Declared<uint64_t>> maxClusterOf(const FunctionDecl &Kernel) {
  const AnnotateAttr *Bounds = annotationOf(Kernel, "launch_bounds");
  return Bounds && Bounds->args_size() == 3
             ? boundOf(*Bounds, Bounds->args_begin()[2], Kernel.getASTContext())
             : std::nullopt;
}

static std::optional<Declared<Shape>> shapeOf(const Attr &Attribute,
                                              ArrayRef<const Expr *> Sizes,
                                              const ASTContext &Context) {
  Declared<Shape> Result{{1, 1, 1}, Attribute.getLocation()};
  for (const auto [Size, Argument] : llvm::zip(Result.Value, Sizes)) {
    const std::optional<uint64_t> Number =
        argumentOf(Attribute, Argument, Context);
    if (!Number)
      return std::nullopt;
    Size = *Number;
  }
  return Result;
}

static std::optional<Declared<Shape>>
annotatedShapeOf(const FunctionDecl &Kernel, StringRef Name) {
  const AnnotateAttr *Note = annotationOf(Kernel, Name);
  return Note ? shapeOf(*Note, {Note->args_begin(), Note->args_end()},
                        Kernel.getASTContext())
              : std::nullopt;
}

std::optional<Declared<Shape>> clusterOf(const FunctionDecl &Kernel) {
#if LLVM_VERSION_MAJOR >= 22
  if (const auto *Cluster =
          Kernel.getMostRecentDecl()->getAttr<CUDAClusterDimsAttr>())
    return shapeOf(*Cluster,
                   {Cluster->getX(), Cluster->getY(), Cluster->getZ()},
                   Kernel.getASTContext());
#endif
  return annotatedShapeOf(Kernel, "cluster_dims");
}

std::optional<Declared<Shape>> blockOf(const FunctionDecl &Kernel) {
  return annotatedShapeOf(Kernel, "block_size");
}

/// Clang drops __managed__, so only the tokens before the name tell. It is a
/// macro, and any other macro there may hide it.
static bool mayBeDeclaredManaged(const VarDecl &Variable) {
  ASTContext &Context = Variable.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Name = Variable.getLocation();
  if (Name.isMacroID())
    return true;
  bool MayBe = false;
  bool InDirective = false;
  int Brackets = 0;
  for (const Token &T :
       tokensOf({SM.getLocForStartOfFile(SM.getFileID(Name)), Name}, Context)) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    if (InDirective || T.getLocation() == Name)
      continue;
    Brackets += T.is(tok::l_square) - T.is(tok::r_square);
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      MayBe = false;
    else if (T.is(tok::raw_identifier) && Brackets == 0)
      MayBe |= T.getRawIdentifier() == "__attribute__" ||
               Context.Idents.get(T.getRawIdentifier()).hadMacroDefinition();
  }
  return MayBe;
}

bool mayBeManaged(const VarDecl &Variable) {
  return llvm::any_of(Variable.redecls(), [](const VarDecl *D) {
    return mayBeDeclaredManaged(*D);
  });
}

std::string mangledNameOf(const FunctionDecl &Kernel) {
  if (Kernel.isTemplated() || Kernel.isInvalidDecl() ||
      !Kernel.hasAttr<CUDAGlobalAttr>() || Kernel.getType()->containsErrors())
    return "";
  const std::unique_ptr<MangleContext> Mangler(
      Kernel.getASTContext().createMangleContext());
  if (!Mangler->shouldMangleDeclName(&Kernel))
    return Kernel.getNameAsString();
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Mangler->mangleName(GlobalDecl(&Kernel, KernelReferenceKind::Kernel), Out);
  return Name;
}

std::string displayNameOf(const FunctionDecl &Function) {

  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Function.getNameForDiagnostic(
      Out, Function.getASTContext().getPrintingPolicy(), false);
  // A lambda among the arguments is printed with its file's path.
  return Name.size() > limitOf(Tuning::NameLength) ||
                 StringRef(Name).contains("lambda")
             ? Function.getNameAsString()
             : Name;
}

} // namespace launchlint
