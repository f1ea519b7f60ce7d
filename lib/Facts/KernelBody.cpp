// Runs a kernel, and says how far what it found can be trusted.
#include "Facts/KernelBody.h"
#include "Engine/Engine.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

static const Term *endOffsetOf(TermPool &Pool, const Region *Place) {
  const Term *End =
      Pool.constant(std::max<int64_t>(Place->Type->Bytes, 1), LongType);
  for (; Place->Parent; Place = Place->Parent)
    if (Place->Kind == Storage::Element)
      End =
          Pool.binary(Op::Add,
                      Pool.binary(Op::Mul, Place->Index,
                                  Pool.constant(Place->Type->Bytes, LongType)),
                      End);
  return End;
}

/// With a fixed row, the code flattens the array on purpose.
static uint64_t rowLengthOf(const Region &Place) {
  if (Place.Kind != Storage::Element ||
      Place.Parent->Kind != Storage::Element ||
      !Place.Parent->Index->has(Thread))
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

bool KernelBody::isOnlyTested(const Term *T) const {
  return any_of(enumerate(Parameters), [&](const auto &Each) {
    return Each.value()->isInteger() &&
           Kernel->Parameters[Each.index()]->has(ir::Variable::OnlyTested) &&
           mentions(T, Each.value());
  });
}

KernelBody readKernel(Environment &Env, const Function &Kernel,
                      std::optional<Shape> Block) {
  if (Kernel.has(Function::System) || Kernel.has(Function::Invalid) ||
      !Kernel.body())
    return {};
  const Run Outcome = runFunction(
      Env, Kernel,
      {.Steps = limitOf(Budget::KernelSteps) +
                uint64_t{limitOf(Tuning::KernelStepsPerNode)} * Kernel.Size,
       .InKernel = true,
       .Block = Block});
  KernelBody Body{.Kernel = &Kernel,
                  .Parameters = Outcome.Parameters,
                  .Thread = Outcome.Thread,
                  .Strides = Outcome.Strides,
                  .IsWhole = true};
  if (Outcome.OverBudget)
    Body.Spent = Budget::KernelSteps;
  for (const auto [May, Does] : zip(Body.MayReadGridDim, Outcome.ReadsGridDim))
    May = Does || Outcome.Aborted || Outcome.CallsUnseenCode;

  SmallVector<const Function *> Ran{&Kernel}, Detouring;
  append_range(Ran, Outcome.Followed);
  bool HasSameConstants = true;
  for (const Function *Each : Ran) {
    const ir::Body &Code = *Each->body();
    Body.Registers += Code.Registers;
    HasSameConstants &= !Code.ConstantsMayDiffer;
    Body.IsWhole &= !Code.ConstantsMayDiffer && !Code.FirstDetour.isValid() &&
                    !Code.MayReadGridDim;
    if (Code.FirstDetour.isValid() && givesAnIndex(*Each))
      Detouring.push_back(Each);
  }
  const auto Add = [&](const Access &A, KernelAccess Made) {
    Made.Taken = A.Taken;
    Made.At = A.Loc;
    Made.IsCertain = HasSameConstants && isCertain(A, Detouring);
    Body.Accesses.push_back(std::move(Made));
  };
  SmallVector<const Term *> Steering;
  DenseSet<const Path *> Steps;
  for (const Access &A : Outcome.Accesses) {
    const ir::Variable *Variable = A.Place->root()->Decl;
    const ir::Variable *Shared =
        Variable && Variable->has(ir::Variable::Shared) ? Variable : nullptr;
    if (Shared)
      Body.Shared.insert(Shared);
    Add(A, {.Shared = Shared,
            .Pointer = A.Place->root()->Pointer,
            .End = endOffsetOf(Env.Pool, A.Place),
            .Index = A.Place->Index,
            .RowLength = rowLengthOf(*A.Place),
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
    Add(Call, {.End = Env.Pool.constant(0, LongType), .Team = std::move(Team)});
  return Body;
}

} // namespace launchlint
