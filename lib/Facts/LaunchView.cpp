#include "Facts/LaunchView.h"
#include "Facts/FileFacts.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

LaunchView::LaunchView(FileFacts &Known, const LaunchState &Launch)
    : Launch(Launch), Site(*Launch.Site), Pool(Known.Pool),
      C(Pool, Launch.Taken), Known(Known) {
  moveTo(Pool, Site.Call);
}

const Options &LaunchView::options() const { return Known.File.Opts; }
const ASTContext &LaunchView::context() const { return Known.File.Context; }
const Syntax &LaunchView::syntax() const { return Known.Written; }
ArrayRef<Target> LaunchView::targets() const { return Known.Targets; }

ArrayRef<Target> LaunchView::runsOn() const { return Known.RunsOn; }

const Term *LaunchView::deviceProperty(StringRef Name) const {
  return Known.Models.device().property(Name, {32, true});
}

bool LaunchView::asksAboutPageableMemory() const {
  return Known.File.Functions.asksAboutPageableMemory();
}

const FunctionDecl *LaunchView::kernel() {
  const FunctionDecl *Kernel = functionOf(C(Launch.Kernel));
  return Kernel ? Kernel->getMostRecentDecl() : nullptr;
}

const KernelFacts &LaunchView::body(std::optional<Shape> Block) {
  assert(kernel());
  const KernelFacts &Facts = Known.Kernels.factsOf(*kernel(), Block);
  if (Facts.body().Spent)
    C.leaveOpen(*Facts.body().Spent);
  return Facts;
}

std::optional<Declared<uint64_t>> LaunchView::bound() {
  return kernel() ? Known.Kernels.boundOf(*kernel()) : std::nullopt;
}

void LaunchView::askOtherFilesFor(StringRef Name) {
  if (std::vector<std::string> &Needed =
          Known.Explored.Summary.Needs.Definitions;
      Known.File.Opts.ExportValues && !llvm::is_contained(Needed, Name))
    Needed.push_back(Name.str());
}

bool LaunchView::mayUseShared() {
  assert(kernel());
  return Known.Kernels.mayUse(*kernel(), KernelCache::SharedMemory);
}

bool LaunchView::mayUseGridGroup() {
  return Known.Kernels.mayUse(*kernel(), KernelCache::GridGroup);
}

const Program &LaunchView::functions() const { return Known.File.Functions; }

unsigned LaunchView::lanes() const {
  return std::ranges::max(targets(), {}, &Target::Lanes).Lanes;
}

uint64_t LaunchView::staticSharedBytes() {
  return kernel() && mayUseShared() ? body().staticSharedBytes() : 0;
}

uint64_t LaunchView::uncountedSharedBytes() {
  return kernel() && mayUseShared() ? body().uncountedSharedBytes() : 0;
}

bool LaunchView::mayBeOptedInElsewhere() {

  const auto &OptIns = Known.Explored.OptIns;
  const auto IsUnresolvedOptIn = [&](const RuntimeCall &Api) {
    return Api.Role == CallRole::SetKernelAttribute &&
           Known.File.Functions.unresolvedCalls().contains(Api.Name);
  };
  // An opt-in for a kernel that we could not name may be for this one.
  return OptIns.contains(nullptr) ||
         sharedMemoryModeOf(context()) != SharedMemoryMode::Default ||
         llvm::any_of(runtimeCalls(), IsUnresolvedOptIn) ||
         llvm::any_of(OptIns.lookup(kernel()->getCanonicalDecl()),
                      [&](const FunctionDecl *Other) {
                        return Other != Launch.Stack->root().Function;
                      });
}

uint64_t LaunchView::mostThreads() {
  const auto Bound = bound();
  return std::min(oldestTarget().ThreadsPerBlock,
                  Bound ? Bound->Value : UINT64_MAX);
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

SmallVector<const CallStep *, 2> LaunchView::callsAcrossFiles() const {
  const SourceManager &SM = context().getSourceManager();
  SmallVector<const CallStep *, 2> Calls;
  FileID Inner = SM.getFileID(SM.getFileLoc(Site.Token));
  for (const CallStep *Step = Launch.Stack; Step->Caller; Step = Step->Caller)
    if (const FileID Outer = SM.getFileID(SM.getFileLoc(Step->Loc));
        std::exchange(Inner, Outer) != Outer)
      Calls.push_back(Step);
  return Calls;
}

} // namespace launchlint
