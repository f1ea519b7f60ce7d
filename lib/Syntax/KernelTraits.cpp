#include "Syntax/KernelTraits.h"
#include "Support/Budget.h"
#include "Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

namespace {
template <typename Type> struct Declared {
  Type Value;
  SourceLocation Loc;
};
} // namespace

static std::optional<uint64_t> argumentOf(const Expr *Argument,
                                          const ASTContext &Context) {
  if (!Argument)
    return 1;
  Expr::EvalResult Folded;
  if (Argument->isValueDependent() ||
      !Argument->EvaluateAsInt(Folded, Context) ||
      !Folded.Val.getInt().isStrictlyPositive())
    return std::nullopt;
  return Folded.Val.getInt().getLimitedValue();
}

static std::optional<Declared<uint64_t>> boundOf(const Attr &Attribute,
                                                 const Expr *Argument,
                                                 const ASTContext &Context) {
  const std::optional<uint64_t> Most = argumentOf(Argument, Context);
  if (!Most)
    return std::nullopt;
  return Declared<uint64_t>{*Most, Attribute.getLocation()};
}

static std::optional<Declared<uint64_t>>
maxThreadsOf(const FunctionDecl &Kernel) {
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

static std::optional<Declared<uint64_t>>
maxClusterOf(const FunctionDecl &Kernel) {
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
    const std::optional<uint64_t> Number = argumentOf(Argument, Context);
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

static std::optional<Declared<Shape>> clusterOf(const FunctionDecl &Kernel) {
#if LLVM_VERSION_MAJOR >= 22
  if (const auto *Cluster =
          Kernel.getMostRecentDecl()->getAttr<CUDAClusterDimsAttr>())
    return shapeOf(*Cluster,
                   {Cluster->getX(), Cluster->getY(), Cluster->getZ()},
                   Kernel.getASTContext());
#endif
  return annotatedShapeOf(Kernel, "cluster_dims");
}

/// Clang drops __managed__, so only the tokens before the name tell. It is a
/// macro, and any other macro there may hide it.
static bool mayBeDeclaredManaged(const VarDecl &Variable, SourceLines &All) {
  ASTContext &Context = Variable.getASTContext();
  const SourceLocation Name = Variable.getLocation();
  if (Name.isMacroID())
    return true;
  bool MayBe = false;
  bool InDirective = false;
  int Brackets = 0;
  // Only the lines since the last declaration matter.
  const ArrayRef<SourceLine> Lines = All.upTo(Name);
  const auto *First =
      std::find_if(Lines.rbegin() + !Lines.empty(), Lines.rend(),
                   [](const SourceLine &Line) {
                     return !Line.isDirective() &&
                            Line.Tokens.back().isOneOf(tok::semi, tok::l_brace,
                                                       tok::r_brace);
                   })
          .base();
  for (const Token &T :
       First == Lines.end()
           ? std::vector<Token>()
           : tokensOf({First->Tokens.front().getLocation(), Name}, Context)) {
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

bool mayBeManaged(const VarDecl &Variable, SourceLines &Lines) {
  return llvm::any_of(Variable.redecls(), [&](const VarDecl *D) {
    return mayBeDeclaredManaged(*D, Lines);
  });
}

std::string KernelReader::mangledNameOf(const FunctionDecl &Kernel) {
  if (Kernel.isTemplated() || Kernel.isInvalidDecl() ||
      Kernel.getType()->containsErrors())
    return "";
  if (!Mangler)
    Mangler.reset(Kernel.getASTContext().createMangleContext());
  if (!Mangler->shouldMangleDeclName(&Kernel))
    return Kernel.getNameAsString();
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Mangler->mangleName(GlobalDecl(&Kernel, KernelReferenceKind::Kernel), Out);
  return Name;
}

bool KernelReader::mayHaveOtherBounds(const FunctionDecl &Kernel) {
  if (!Pass.matters())
    return false;
  const SourceManager &SM = Kernel.getASTContext().getSourceManager();
  const auto IsChosen = [&](const Attr *Attribute) {
    for (SourceLocation Loc = Attribute->getLocation(); Loc.isValid();
         Loc = Loc.isMacroID() ? SM.getImmediateExpansionRange(Loc).getBegin()
                               : SourceLocation())
      if (Pass.isSpecific(Loc))
        return true;
    if (const auto *Bounds = dyn_cast<CUDALaunchBoundsAttr>(Attribute))
      return Pass.mayDiffer(Bounds->getMaxThreads());
    const auto *Note = dyn_cast<AnnotateAttr>(Attribute);
    return Note && Note->getAnnotation() != "launch_bounds" &&
           llvm::any_of(Note->args(),
                        [&](const Expr *Each) { return Pass.mayDiffer(Each); });
  };
  // A macro may give bounds to the GPU's pass alone.
  const FunctionDecl &Written = patternOf(Kernel);
  const SourceLocation Begin = SM.getExpansionLoc(Written.getBeginLoc());
  return llvm::any_of(Kernel.getMostRecentDecl()->attrs(), IsChosen) ||
         (!Written.hasAttr<CUDALaunchBoundsAttr>() &&
          Pass.namesPassMacro(
              {Begin.getLocWithOffset(
                   1 - static_cast<int>(SM.getSpellingColumnNumber(Begin))),
               Written.getLocation()}));
}

/// Adds the functions that \p S may call, and gives the features that it names.
/// What only an instance resolves may use shared memory.
static unsigned featuresOf(const Stmt &S,
                           SmallVectorImpl<const FunctionDecl *> &Callees) {
  unsigned Features = 0;
  const auto Note = [&](const NamedDecl *Named) {
    if (const FunctionDecl *Function =
            Named->getUnderlyingDecl()->getAsFunction()) {
      Callees.push_back(Function);
      Features |=
          apiName(*Function) == "this_grid" ? KernelReader::GridGroup : 0;
    }
    Features |=
        Named->hasAttr<CUDASharedAttr>() ? KernelReader::SharedMemory : 0;
  };
  const auto *Call = dyn_cast<CallExpr>(&S);
  const auto *Construct = dyn_cast<CXXUnresolvedConstructExpr>(&S);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&S))
    Note(Reference->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    Note(Member->getMemberDecl());
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(&S))
    llvm::for_each(Overloads->decls(), Note);
  else if ((Call && isa<CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr>(
                        Call->getCallee())) ||
           (Construct &&
            Construct->getType()->getAs<TemplateSpecializationType>()))
    return KernelReader::SharedMemory;
  return Features;
}

unsigned KernelReader::featuresBehind(const FunctionDecl &Kernel) {
  // Patterns are read instead of instances, which need not exist yet.
  unsigned All = 0;
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&patternOf(Kernel));
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const FunctionDecl *Function = Reached[Next];
    const auto [Slot, IsNew] = Patterns.try_emplace(Function);
    auto &[Features, Callees] = Slot->second;
    if (IsNew && !Functions.isSystem(Function) && Function->getBody()) {
      for (SmallVector<const Stmt *> Work{Function->getBody()}; !Work.empty();)
        if (const Stmt *S = Work.pop_back_val()) {
          Features |= featuresOf(*S, Callees);
          llvm::append_range(Work, S->children());
        }
      const PassConditionals &Tests =
          Pass.conditionalsIn(*Function->getDefinition());
      if (Tests.FirstDetour.isValid() || !Tests.Ranges.empty() ||
          Pass.mayDiffer(Function->getBody()))
        Features |= DependsOnPass;
    }
    All |= Features;
    for (const FunctionDecl *Callee : Callees)
      Reached.insert(&patternOf(*Callee));
  }
  return All;
}

ir::KernelTraits KernelReader::traitsOf(const FunctionDecl &Kernel,
                                        bool IsDevicePass, Locator At) {
  const auto [Slot, IsNew] = Behind.try_emplace(&patternOf(Kernel));
  if (IsNew)
    Slot->second = featuresBehind(Kernel);
  ir::KernelTraits Traits{
      .IsBounded = Kernel.getMostRecentDecl()->hasAttr<CUDALaunchBoundsAttr>(),
      .MayUseShared = (Slot->second & SharedMemory) != 0,
      .MayUseGridGroup = (Slot->second & GridGroup) != 0,
      .BoundsMayDiffer = !IsDevicePass && mayHaveOtherBounds(Kernel),
      .BodyMayDiffer = !IsDevicePass && (Slot->second & DependsOnPass) != 0};
  const auto Keep =
      [&]<typename Value>(std::optional<ir::Declared<Value>> &Into,
                          const std::optional<Declared<Value>> &Read) {
        if (Read && !Traits.BoundsMayDiffer)
          Into = {Read->Value, At(Read->Loc)};
      };
  Keep(Traits.MostThreads, maxThreadsOf(Kernel));
  Keep(Traits.MostClusterBlocks, maxClusterOf(Kernel));
  Keep(Traits.Cluster, clusterOf(Kernel));
  Keep(Traits.Block, annotatedShapeOf(Kernel, "block_size"));
  return Traits;
}

} // namespace launchlint
