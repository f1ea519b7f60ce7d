#include "Facts/LaunchView.h"
#include "Engine/Engine.h"
#include "Facts/FileFacts.h"

using namespace llvm;

namespace launchlint {

LaunchView::LaunchView(FileFacts &Known, const LaunchState &Launch)
    : Launch(Launch), Site(*Launch.Site), Pool(Known.Pool),
      C(Pool, Launch.Taken, &Known.Cases[Launch.Taken]), Known(Known) {
  moveTo(Pool, Launch.Code);
}

const Options &LaunchView::options() const { return Known.Env.Opts; }

ArrayRef<Target> LaunchView::targets() const { return Known.Targets; }

ArrayRef<Target> LaunchView::runsOn() const { return Known.RunsOn; }

const Term *LaunchView::deviceProperty(StringRef Name) const {
  return Known.Models.device().property(Name, {32, true});
}

const ir::Function *LaunchView::kernel() {
  const ir::Function *Kernel = functionOf(C(Launch.Kernel));
  return Kernel ? &Known.Env.Linked.kernelOf(*Kernel) : nullptr;
}

const ir::KernelTraits &LaunchView::traits() {
  static const ir::KernelTraits None;
  return kernel() && kernel()->Kernel ? *kernel()->Kernel : None;
}

const KernelFacts &LaunchView::body(std::optional<Shape> Block) {
  assert(kernel());
  const KernelFacts &Facts = Known.Kernels.factsOf(*kernel(), Block);
  if (Facts.body().Spent)
    C.leaveOpen(*Facts.body().Spent);
  return Facts;
}

std::variant<Agreement *, Budget> LaunchView::agreement(bool IsWide) {
  std::vector<const void *> Key{Launch.Log.get(), Launch.Taken, Launch.Code,
                                kernel(), Pool.boolean(IsWide)};
  for (const Value &Size : Launch.sizes())
    Key.push_back(C(Size));
  for (const Value &Argument : Launch.Arguments)
    Key.push_back(Argument.T);
  append_range(Key, C.choices());
  auto Found = Known.Agreements.find(Key);
  if (Found == Known.Agreements.end()) {
    const FileFacts::Purpose Purpose(
        IsWide, Launch.Stack->root().Function->Owner != Site.In->Owner);
    uint64_t &Work = Known.KernelWork[{kernel()->At, Purpose}];
    // Each instance has arrays of its own, so those get as much again.
    const bool IsSpent = launchlint::exceeds(Work, Budget::KernelWork);
    if (IsSpent &&
        (IsWide || launchlint::exceeds(Work / 2, Budget::KernelWork) ||
         !mayUseShared()))
      return Budget::KernelWork;
    if (launchlint::exceeds(++Known.Examined[{&Site, Purpose}],
                            Budget::KernelCases))
      return Budget::KernelCases;
    const KernelFacts &Read = body();
    const uint32_t Before = Pool.nextId();
    Found = Known.Agreements
                .try_emplace(std::move(Key), std::in_place, Known.Env,
                             oldestTarget(), Read, C, Launch,
                             IsWide    ? Scope::Unwrapped
                             : IsSpent ? Scope::SharedMemory
                                       : Scope::All)
                .first;
    // Only this much is the same work whichever checks are on.
    if (!IsWide)
      std::ignore = Found->second.faults();
    const BoundKernel &K = Found->second.K;
    const uint64_t Own = (Pool.nextId() - Before) *
                             (IsWide ? limitOf(Tuning::OverflowWork) : 1) +
                         uint64_t{K.Proofs} * limitOf(Tuning::ProofWork) +
                         uint64_t{K.Boxes} * limitOf(Tuning::BoxWork);
    // The instances of a small kernel never run out.
    constexpr unsigned SmallShare = 25;
    Work +=
        Own - std::min<uint64_t>(Own, limitOf(Budget::KernelWork) / SmallShare);
  }
  Found->second.K.C = &C;
  return &Found->second;
}

Teamwork &LaunchView::teamwork(Agreement &Judged) {
  return Known.Teams
      .try_emplace(&Judged, Judged.K, lanes(), Known.BlockWork[kernel()->At])
      .first->second;
}

std::vector<const DispatchMiss *> LaunchView::misses(bool OnlyOfEntries) const {
  std::vector<const DispatchMiss *> All;
  if (const auto Own = Known.Env.Dispatches.find(Site.In);
      Own == Known.Env.Dispatches.end() || Own->second.empty())
    return All;
  for (const FunctionRun &Node : Known.AllRuns.all())
    for (const DispatchMiss &Miss : Node.Outcome.Misses)
      if (Miss.First == &Site && Node.Settings.Kind == Certainty::Real &&
          (Node.IsEntry || !OnlyOfEntries))
        All.push_back(&Miss);
  return All;
}

ArrayRef<LaunchState> LaunchView::statesOfRun() const {
  for (const FunctionRun &Node : Known.AllRuns.all())
    if (Node.Outcome.Log == Launch.Log)
      return Node.Outcome.Launches;
  return {};
}

std::optional<ir::Declared<uint64_t>> LaunchView::bound() {
  return kernel() ? Known.Env.Linked.boundOf(*functionOf(C(Launch.Kernel)))
                  : std::nullopt;
}

unsigned LaunchView::lanes() const {
  return std::ranges::max(targets(), {}, &Target::Lanes).Lanes;
}

/// Much cheaper than a run of the kernel.
static bool namesStaticShared(const ir::Function &Kernel) {
  SetVector<const ir::Function *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (const ir::Body *Code = Reached[Next]->body())
      for (const ir::Instruction &Step : Code->Code) {
        if (Step.namesStaticShared())
          return true;
        if (Step.Callee)
          Reached.insert(Step.Callee);
      }
  return false;
}

bool LaunchView::mayUseStaticShared() {
  if (!kernel() || !mayUseShared())
    return false;
  const auto [Slot, IsNew] = Known.NamesStaticShared.try_emplace(kernel());
  return IsNew ? Slot->second = namesStaticShared(*kernel()) : Slot->second;
}

uint64_t LaunchView::staticSharedBytes() {
  return mayUseStaticShared() ? body().staticSharedBytes() : 0;
}

bool LaunchView::lacksStaticShared() {
  return kernel() && isUnread(*kernel()) && traits().MayUseStaticShared;
}

uint64_t LaunchView::uncountedSharedBytes() {
  if (lacksStaticShared())
    return assumedTarget().SharedDefault;
  return mayUseStaticShared() ? body().uncountedSharedBytes() : 0;
}

/// Whether a function of another file sets the kernel's limit, or hands the
/// kernel to code that may.
static bool isOptedInByOthers(Environment &Env, const ir::Function &Kernel) {
  const auto NamesIt = [&](const ir::Function *Each) {
    return Each->key() == Kernel.key();
  };
  for (const ir::Module *In : Env.Linked.usersOf(Kernel.Name))
    for (const ir::Function *User : In->Definitions)
      if (In->path() != Env.Linked.Home.path() &&
          any_of(User->Names.Mentioned, NamesIt))
        if (const Run Outcome =
                runFunction(Env, *User, {.Steps = stepsFor(*User)});
            Outcome.Aborted || Outcome.OptIns.contains(&Kernel))
          return true;
  return false;
}

bool LaunchView::mayBeOptedInElsewhere() {
  const auto &OptIns = Known.Explored.OptIns;
  const ir::Function *Kernel = functionOf(C(Launch.Kernel));
  const auto IsUnresolvedOptIn = [&](const RuntimeCall &Api) {
    return Api.Role == CallRole::SetKernelAttribute &&
           Site.In->Owner->unresolved(Api.Name);
  };
  // An opt-in for a kernel that we could not name may be for this one.
  if (OptIns.contains(nullptr) ||
      platform().Mode != ir::SharedMemoryMode::Default ||
      any_of(runtimeCalls(), IsUnresolvedOptIn) ||
      any_of(OptIns.lookup(Kernel), [&](const ir::Function *Other) {
        for (const CallStep *Step = Launch.Stack; Step; Step = Step->Caller)
          if (Step->Function == Other)
            return false;
        return true;
      }))
    return true;
  if (!Known.OptedIn.contains(Kernel))
    Known.OptedIn[Kernel] =
        Kernel->Id != 0 && isOptedInByOthers(Known.Env, *Kernel);
  return Known.OptedIn[Kernel];
}

Doubt LaunchView::doubtAboutOptIn() {
  Catalogue &Files = Known.Env.Linked.Files;
  for (const std::string &File : kernel()->Id != 0
                                     ? Files.usersOf({kernel()->Name.str()})
                                     : std::vector<std::string>())
    if (Doubt Why = Files.failureOf(File, kernel()->Name))
      return Why;
  return {};
}

uint64_t LaunchView::mostThreads() {
  const auto Bound = bound();
  return std::min(oldestTarget().ThreadsPerBlock,
                  Bound ? Bound->Of : UINT64_MAX);
}

Shape LaunchView::leastBlock() {
  Shape Sizes;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Sizes[Axis] =
        C.exact(Launch.Block[Axis])
            .value_or(std::max<uint64_t>(C.least(Launch.Block[Axis]), 1));
  return Sizes;
}

bool LaunchView::blockFits(uint64_t Limit) {
  return productOf({C.greatest(Launch.Block[0]), C.greatest(Launch.Block[1]),
                    C.greatest(Launch.Block[2])}) <= Limit;
}

const Term *LaunchView::exceeds(const Term *T, uint64_t Number) {
  return Pool.binary(Op::Less,
                     Pool.constant(static_cast<int64_t>(Number), LongType),
                     Pool.convert(T, LongType));
}

ArrayRef<RootedError> LaunchView::errors() const {
  return Known.Explored.Sites.find(&Site)->second.Errors;
}

const ErrorJudgement &LaunchView::judgeError(bool AsksCallers) {
  return Known.Errors.judge(Site, AsksCallers);
}

bool LaunchView::hasUnguardedCaller(const ir::Function &Entry) {
  return Known.Errors.hasUnguardedCaller(Entry);
}

SmallVector<const CallStep *, 2> callsAcrossFiles(const LaunchState &Launch) {
  SmallVector<const CallStep *, 2> Calls;
  const ir::File *Inner = Launch.Site->Written->At.File;
  for (const CallStep *Step = Launch.Stack;
       Step->Caller && Step->Caller->Function->Owner == Launch.Site->In->Owner;
       Step = Step->Caller)
    if (std::exchange(Inner, Step->Loc.File) != Step->Loc.File)
      Calls.push_back(Step);
  return Calls;
}

} // namespace launchlint
