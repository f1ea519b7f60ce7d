// Runs a kernel, and says how far what it found can be trusted.
#include "Facts/KernelBody.h"
#include "Engine/Engine.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

const Term *offsetOf(TermPool &Pool, const Region &Place) {
  if (!Place.Parent)
    return Pool.constant(0, LongType);
  const Term *Own = Pool.constant(
      Place.Kind == Storage::Field ? Place.Decl->Offset : 0, LongType);
  if (Place.Kind == Storage::Element && !Place.Index->isFalse())
    Own =
        Place.Type->Bytes == 0 && !Place.Type->is(ir::TypeKind::Void)
            ? Pool.symbol(unmodelled("a type whose size is not known"),
                          LongType)
            : Pool.binary(Op::Mul, Place.Index,
                          Pool.constant(std::max<int64_t>(Place.Type->Bytes, 1),
                                        LongType));
  return Pool.binary(Op::Add, offsetOf(Pool, *Place.Parent), Own);
}

/// With a fixed row, the code flattens the array on purpose.
static uint64_t rowLengthOf(const Region &Place, bool IsOneThread) {
  if (Place.Kind != Storage::Element ||
      Place.Parent->Kind != Storage::Element ||
      !(IsOneThread || Place.Parent->Index->has(Thread)))
    return 0;
  const TypeRef Row = Place.Parent->Type;
  return Row->isArray() && Row->Element == Place.Type ? Row->Length : 0;
}

static bool givesAnIndex(const Function &Callee) {
  return Callee.has(Function::Method) ||
         (!Callee.Type->is(ir::TypeKind::Void) && !Callee.Type->isFloating()) ||
         any_of(Callee.Parameters, [](const ir::Variable *Each) {
           return Each->Type->leadsToMutable() &&
                  !Each->Type->Element->isFloating();
         });
}

/// \p Detouring are the functions of the run whose results are in doubt.
static bool isCertain(const Access &A, ArrayRef<const Function *> Detouring) {
  size_t Active = 0;
  Location Here = A.Loc;
  for (const CallStep *Step = A.Stack; Step;
       Here = Step->Loc, Step = Step->Caller) {
    const ir::Body &Body = *Step->Function->body();
    Active += is_contained(Detouring, Step->Function);
    if ((Body.FirstDetour.isValid() && !Here.isBefore(Body.FirstDetour) &&
         Here != Body.FirstDetour) ||
        any_of(Body.PassConditionals, [&](const LocationRange &Range) {
          return Range.contains(Here);
        }))
      return false;
  }
  return Active >= Detouring.size();
}

/// The source does not spell `operator()` where it calls one.
static std::string calleeText(const Function &Callee) {
  if (Callee.has(Function::Lambda))
    return "a lambda";
  return Callee.Name == "operator()" ? "a function object"
                                     : "'" + Callee.Name.str() + "'";
}

std::vector<Remark> KernelAccess::notes(std::string Text) const {
  std::vector<Remark> All{note(std::move(Text))};
  for (const CallStep *Step = Stack; Step && Step->Caller; Step = Step->Caller)
    if (!Step->Caller->Function->has(Function::System))
      All.insert(All.begin(), {Step->Loc.place(), calleeText(*Step->Function) +
                                                      " is called here"});
  return All;
}

bool KernelBody::isOnlyTested(const Term *T) const {
  return any_of(enumerate(Parameters), [&](const auto &Each) {
    return Each.value()->isInteger() &&
           Kernel->Parameters[Each.index()]->has(ir::Variable::OnlyTested) &&
           mentions(T, Each.value());
  });
}

static Remark gapIn(const Run &Outcome, const KernelBody &Body) {
  const Place At = Body.Kernel->At.place();
  if (Outcome.Aborted)
    return {At, "reading the kernel stopped at " +
                    describe(Loss{Outcome.Aborted->Kind,
                                  Outcome.Aborted->Detail, nullptr})};
  if (const Function *Skipped = Outcome.GivenMemory)
    return {At,
            "'" + Skipped->Name.str() + "' is given memory, and was not read"};
  if (Outcome.CallsUnseenCode)
    return {At, "the kernel calls through a pointer, or into another file"};
  return {
      At,
      Body.IsWhole
          ? ""
          : "some of the kernel did not parse, or only the GPU's pass sees it"};
}

KernelBody readKernel(Environment &Env, const Function &Kernel,
                      std::optional<Shape> Block, const GivenThread *Given) {
  if (isUnread(Kernel))
    return {.Spent = Budget::KernelInstances};
  if (Kernel.has(Function::System) || Kernel.has(Function::Invalid) ||
      !Kernel.body())
    return {};
  Run Outcome = runFunction(
      Env, Kernel,
      {.Steps = limitOf(Budget::KernelSteps) +
                (Given ? limitOf(Tuning::WitnessSteps) : 0) +
                uint64_t{limitOf(Tuning::KernelStepsPerNode)} * Kernel.Size,
       .InKernel = true,
       .Block = Block,
       .Given = Given});
  KernelBody Body{.Kernel = &Kernel,
                  .Parameters = Outcome.Parameters,
                  .Thread = Outcome.Thread,
                  .Strides = Outcome.Strides,
                  .Loops = std::move(Outcome.Loops),
                  .NarrowSteps = std::move(Outcome.NarrowSteps),
                  .IsWhole = true};
  if (Outcome.OverBudget)
    Body.Spent = Budget::KernelSteps;
  // A launch has the threads and blocks that its kernel never asks for.
  for (const Term *&Index :
       concat<const Term *>(Body.Thread.ThreadIdx, Body.Thread.BlockIdx))
    Index = Index ? Index : Env.Pool.symbol(Thread, AxisType);

  SmallVector<const Function *> Ran{&Kernel}, Detouring;
  append_range(Ran, Outcome.Followed);
  bool HasSameConstants = true;
  for (const Function *Each : Ran) {
    const ir::Body &Code = *Each->body();
    Body.Registers += Code.Registers;
    Body.HasUnparsed |= Each->has(Function::HasGaps);
    Body.ShowsBarriers &= !Code.DropsCode && Code.PassConditionals.empty();
    HasSameConstants &= !Code.ConstantsMayDiffer;
    Body.IsWhole &= !Code.ConstantsMayDiffer && !Code.FirstDetour.isValid() &&
                    !Code.MayReadGridDim;
    if (Code.FirstDetour.isValid() && givesAnIndex(*Each))
      Detouring.push_back(Each);
  }
  const auto Add = [&](const Access &A, KernelAccess Made) {
    Made.Taken = A.Taken;
    Made.At = A.Loc;
    Made.Stack = A.Stack;
    Made.Is = A.Is;
    Made.Content = A.Content;
    Made.IsCertain =
        HasSameConstants && A.Loc.isValid() && isCertain(A, Detouring);
    Body.Accesses.push_back(std::move(Made));
  };
  SmallVector<const Term *> Steering;
  DenseSet<const Path *> Steps;
  for (const Access &A : Outcome.Accesses) {
    if (!A.Place) {
      Add(A, {});
      continue;
    }
    const ir::Variable *Variable = A.Place->root()->Decl;
    const ir::Variable *Shared =
        Variable && Variable->has(ir::Variable::Shared) ? Variable : nullptr;
    if (Shared)
      Body.Shared.insert(Shared);
    Add(A, {.Named = Variable,
            .Pointer = A.Place->root()->Pointer,
            .Shared = Shared,
            .Offset = offsetOf(Env.Pool, *A.Place),
            .Type = A.Type,
            .IsElement = A.Place->Index && !A.Place->Parent->Parent &&
                         A.Place->Type == A.Type,
            .Index = A.Place->Index,
            .RowLength = rowLengthOf(*A.Place, Given != nullptr),
            .Writes = A.Writes});
    if (A.Place->Index && A.Place->Index->Why)
      Steering.push_back(A.Place->Index);
    for (const Path *Step = A.Taken; Step && Steps.insert(Step).second;
         Step = Step->Before)
      if (Step->Condition->Why)
        Steering.push_back(Step->Condition);
  }
  Body.IsWhole = Body.IsWhole && !anyPart(Steering, [](const Term *Part) {
                   return Part->Why && Part->Why->Kind == Cause::Unparsed;
                 });
  for (auto &[Call, Team] : collectivesIn(Outcome.DeviceCalls))
    Add(Call, {.Team = std::move(Team)});
  Body.Gap = gapIn(Outcome, Body);
  return Body;
}

} // namespace launchlint
