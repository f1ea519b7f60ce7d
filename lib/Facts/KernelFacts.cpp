#include "Facts/KernelFacts.h"
#include "Program/Declaration.h"
#include "Program/Types.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

uint64_t KernelFacts::staticSharedBytes() const {
  llvm::SmallPtrSet<const SharedVariable *, 4> Seen;
  uint64_t Bytes = 0;
  for (const KernelAccess &A : Body.Accesses)
    // One byte is a library's empty struct, for which the compiler sets nothing
    // aside.
    if (A.Shared && A.Shared->Bytes > 1 && !A.Writes &&
        !Seen.contains(A.Shared) && isCertain(A)) {
      Seen.insert(A.Shared);
      Bytes += A.Shared->Bytes;
    }
  return Bytes;
}

uint64_t KernelFacts::uncountedSharedBytes() const {
  uint64_t Bytes = 0;
  for (const auto &Variable : Body.Shared)
    Bytes += Variable->UncountedBytes;
  return std::min(Bytes, assumedTarget().SharedDefault);
}

/// Whether \p T is blockIdx * blockDim + threadIdx, however it is written.
bool KernelFacts::isGlobalIndex(const Term *T, unsigned Axis) const {
  const Coordinates &Own = Body.Thread;
  if (T->Sources != Thread || !Own.ThreadIdx[Axis] || !Own.BlockIdx[Axis])
    return false;
  const auto At = [&](int64_t Block, int64_t Index) {
    constexpr int64_t AnyOther = 7;
    Model M;
    forEachSymbol(T, [&](const Term *Symbol) { M.set(Symbol, AnyOther); });
    M.set(Own.BlockIdx[Axis], Block);
    M.set(Own.ThreadIdx[Axis], Index);
    return M.evaluate(T);
  };
  // The width is blockDim, or a constant that stands for it.
  const int64_t Width = At(1, 0).value_or(0);
  return Width > 1 && At(0, 0) == 0 && At(3, 1) == 3 * Width + 1;
}

void KernelFacts::forEachComparison(
    llvm::function_ref<void(const Term *, const Term *, const KernelAccess &)>
        Action) const {
  llvm::DenseSet<const void *> Seen;
  for (const KernelAccess &A : Body.Accesses)
    for (const Path *P = A.Taken; P && Seen.insert(P).second; P = P->Before)
      for (SmallVector<const Term *> Work{P->Condition}; !Work.empty();) {
        const Term *T = Work.pop_back_val();
        if (!T->has(Thread) || !Seen.insert(T).second)
          continue;
        const auto [Left, Right, Unused] = T->Operands;
        if (!T->is(Op::Less))
          llvm::append_range(Work, T->inputs());
        else if (!Right->has(Thread))
          Action(Left, Right, A);
        else if (!Left->has(Thread) && Left->is(Op::Sub) &&
                 Left->Operands[1]->isConstant() &&
                 Left->Operands[1]->Number == 1)
          Action(Right, Left->Operands[0], A);
      }
}

std::vector<IndexGuard> KernelFacts::guardsOf(unsigned Axis) const {
  std::vector<IndexGuard> Guards;
  forEachComparison(
      [&](const Term *Index, const Term *Bound, const KernelAccess &A) {
        if (isGlobalIndex(Index, Axis))
          Guards.push_back({Index, Bound, &A});
      });
  return Guards;
}

bool KernelFacts::mayStride(unsigned Axis) const {
  const std::vector<IndexGuard> Guards = guardsOf(Axis);
  bool Strides = Body.MayReadGridDim[Axis];
  // A second index under the same bound is a thread's second element.
  forEachComparison(
      [&](const Term *Index, const Term *Bound, const KernelAccess &) {
        Strides |= Body.Thread.BlockIdx[Axis] &&
                   mentions(Index, Body.Thread.BlockIdx[Axis]) &&
                   !isGlobalIndex(Index, Axis) &&
                   llvm::any_of(Guards, [&](const IndexGuard &Guard) {
                     return Guard.Bound == Bound;
                   });
      });
  return Strides || !isWhole();
}

bool KernelFacts::hasGridStrideLoop(unsigned Axis) const {
  const Term *GridDim = Body.Thread.GridDim[Axis];
  return GridDim &&
         llvm::any_of(
             Body.Strides,
             [&](const Term *Stride) { return mentions(Stride, GridDim); }) &&
         isWhole();
}

/// The launch's value for a parameter or a member of one, or null.
static const Term *argumentFor(TermPool &Pool, const Term *Symbol,
                               ArrayRef<const Term *> Parameters,
                               const LaunchState &Launch) {
  if (const auto *Found = llvm::find(Parameters, Symbol);
      Found != Parameters.end()) {
    const size_t Index = Found - Parameters.begin();
    return Index < Launch.Arguments.size() ? Launch.Arguments[Index].T
                                           : nullptr;
  }
  const Term *Whole =
      Symbol->Operands[0]
          ? argumentFor(Pool, Symbol->Operands[0], Parameters, Launch)
          : nullptr;
  // An integer is a pointer here, and what it points to is the GPU's data.
  if (Whole && Whole->is(Op::Symbol) && !Whole->isInteger())
    return Pool.part(Whole, Symbol->PartKey, Symbol->Type, Symbol->Name);
  const Member *Part = Whole && Whole->is(Op::Aggregate)
                           ? findMember(Whole, Symbol->PartKey)
                           : nullptr;
  return Part ? Part->Content.T : nullptr;
}

Substitution KernelFacts::bind(Case &C, const LaunchState &Launch) const {
  return {Pool, [this, &C, &Launch](const Term *T) -> const Term * {
            if (!T->is(Op::Symbol))
              return nullptr;
            for (unsigned Axis = 0; Axis < 3; ++Axis) {
              if (T == Body.Thread.BlockDim[Axis])
                return C(Launch.Block[Axis]);
              if (T == Body.Thread.GridDim[Axis])
                return C(Launch.Grid[Axis]);
            }
            const Term *Argument =
                argumentFor(Pool, T, Body.Parameters, Launch);
            if (Argument)
              return Pool.convert(C(Argument), T->Type);
            // What is read from memory is data, and nothing may rest on it.
            return T->has(Thread)
                       ? T
                       : Pool.lostAfter(
                             T, T->Type,
                             unmodelled("what the kernel reads from memory"));
          }};
}

const KernelSummary *KernelCache::importOf(const FunctionDecl &Kernel) const {
  for (const KernelSummary &Told : File.Opts.Imported.Kernels)
    if (Told.Identifier == apiName(Kernel) && !Kernel.isDefined() &&
        Told.Name == mangledNameOf(Kernel))
      return &Told;
  return nullptr;
}

std::vector<KernelSummary>
KernelCache::summaries(const llvm::DenseSet<const FunctionDecl *> &Launched) {
  std::vector<KernelSummary> All;
  for (const FunctionDecl *Written : File.Functions.kernels()) {
    SmallVector<const FunctionDecl *> Instances{Written};
    if (const FunctionTemplateDecl *Template =
            Written->getDescribedFunctionTemplate())
      Instances.assign(Template->spec_begin(), Template->spec_end());
    // One that only this file declares, and launches, is seldom wanted
    // elsewhere.
    const bool IsPrivate = !isInHeader(*Written->getFirstDecl());
    for (const FunctionDecl *Kernel : Instances)
      if (!isInHeader(*Written) && isOpen(*Kernel) &&
          !(IsPrivate && Launched.contains(Kernel->getCanonicalDecl())) &&
          !mangledNameOf(*Kernel).empty() &&
          !factsOf(*Kernel).body().Accesses.empty())
        All.push_back(summaryOf(*Kernel, factsOf(*Kernel).body()));
  }
  return All;
}

const KernelFacts &KernelCache::factsOf(const FunctionDecl &Kernel,
                                        std::optional<Shape> Block) {
  const std::pair Key(Kernel.getCanonicalDecl(), Block);
  if (const auto Known = Facts.find(Key); Known != Facts.end())
    return Known->second;
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  uint64_t &Spent = StepsByTemplate[Pattern];
  if (Pattern && !File.Opts.DescribeLaunches &&
      exceeds(Spent, Budget::KernelTemplateSteps))
    return Unknown;
  const KernelSummary *Told = Block ? nullptr : importOf(Kernel);
  const KernelFacts &Made =
      Facts
          .try_emplace(Key, File.Pool,
                       Told ? bodyFrom(File.Pool, Kernel, *Told)
                            : readKernel(File, Pass, Kernel, Block))
          .first->second;
  Spent += Made.body().Steps;
  return Made;
}

const std::optional<Declared<uint64_t>> &
KernelCache::boundOf(const FunctionDecl &Kernel) {
  const auto [Known, IsNew] = Bounds.try_emplace(&Kernel);
  if (!IsNew)
    return Known->second;
  Known->second = maxThreadsOf(Kernel);
  if (const auto Default = numberOfMacro(DefaultBoundMacro, File.Opts.Macros);
      Default && isHip(File.Context) && Kernel.isDefined() &&
      !Kernel.getMostRecentDecl()->hasAttr<CUDALaunchBoundsAttr>())
    Known->second = {*Default, {}};
  return Known->second;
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
          apiName(*Function) == "this_grid" ? KernelCache::GridGroup : 0;
    }
    Features |=
        Named->hasAttr<CUDASharedAttr>() ? KernelCache::SharedMemory : 0;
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
    return KernelCache::SharedMemory;
  return Features;
}

bool KernelCache::mayUse(const FunctionDecl &Kernel, Feature Which) {
  if (importOf(Kernel))
    return true;
  // Patterns are read instead of instances, which need not exist yet.
  const auto PatternOf = [](const FunctionDecl *Function) {
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    return Pattern ? Pattern : Function;
  };
  const auto [Known, IsNew] = Features.try_emplace(PatternOf(&Kernel), 0);
  llvm::DenseSet<const FunctionDecl *> Seen;
  for (SmallVector<const FunctionDecl *> Functions{&Kernel};
       IsNew && !Functions.empty();) {
    const FunctionDecl *Function = PatternOf(Functions.pop_back_val());
    if (!Seen.insert(Function).second || File.Functions.isSystem(Function))
      continue;
    for (SmallVector<const Stmt *> Work{Function->getBody()}; !Work.empty();)
      if (const Stmt *S = Work.pop_back_val()) {
        Known->second |= featuresOf(*S, Functions);
        llvm::append_range(Work, S->children());
      }
  }
  return (Known->second & Which) != 0;
}

} // namespace launchlint
