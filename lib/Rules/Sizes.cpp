#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

std::optional<int64_t> negativeOf(Case &C, Value Size) {
  const Trace *Conversion = findStep(C, Size, Step::MadeUnsigned);
  const Term *Signed = Conversion ? C(Conversion->From) : nullptr;
  if (!Signed || !Signed->isInteger() || Signed->has(Lost | TripCount) ||
      C.bounds().greatest(Signed) >= 0)
    return std::nullopt;
  return C.bounds().greatest(Signed);
}

bool isLeftToEmpty(Inspection &I, ArrayRef<Value> Sizes) {
  return I.isEnabled(RuleId::Empty) && llvm::any_of(Sizes, [&](Value Size) {
           return negativeOf(I.C, Size).has_value();
         });
}

bool followsInput(const Term *Size) {
  return (Size->ValueSources & Input) != 0 &&
         !Size->has(Lost | Opaque | TripCount);
}

bool mayBeQuotient(Value Size, bool AlsoSums) {
  return mayComeFrom(Size, [&](const Trace &Why) {
    return Why.Operator == Op::Div || Why.Operator == Op::Shr ||
           (AlsoSums && (Why.Operator == Op::Add || Why.Kind == Step::Ceiling));
  });
}

std::optional<Quotient> blocksOfCount(Inspection &I, unsigned Axis) {
  const std::optional<Quotient> Blocks =
      quotientOf(I.Pool, I.C, I.Launch.Grid[Axis]);
  if (!Blocks || Blocks->Count->has(Lost) ||
      Blocks->Divisor != I.Pool.widened(I.C(I.Launch.Block[Axis])))
    return std::nullopt;
  return Blocks;
}

std::optional<Model> reachPartialBlock(Inspection &I, unsigned Axis,
                                       const Quotient &Blocks) {
  if (Blocks.Count->has(Opaque | TripCount) || Blocks.Divisor->has(Lost))
    return std::nullopt;
  Query Q;
  Q.LargestInput = INT32_MAX;
  Q.Required = {
      I.exceeds(I.Pool.binary(Op::Rem, Blocks.Count, Blocks.Divisor), 0),
      I.exceeds(I.C(I.Launch.Grid[Axis]), 0)};
  return I.C.reach(Value{Blocks.Count}, Q);
}

std::string countText(const Term *Count) {
  const std::string Words = wordsFor(Count);
  return Count->isConstant() ? Words
         : Words.empty()     ? "a run-time value"
                             : "'" + Words + "'";
}

bool isAtHand(const Inspection &I, const Term *T) {
  const ir::Function &Entry = *I.Launch.Stack->root().Function;
  // A variable that an input is named after may be out of scope by then.
  return &I.Site.In->outermost() == &Entry &&
         !anyPart(T, [&](const Term *Part) {
           const std::string Name = Part->is(Op::Symbol) ? wordsFor(Part) : "";
           return Part->is(Op::Symbol) &&
                  none_of(Entry.Parameters, [&](const ir::Variable *Each) {
                    return !Name.empty() &&
                           Each->Name == StringRef(Name).take_until([](char C) {
                             return !isAlnum(C) && C != '_';
                           });
                  });
         });
}

/// Whether the opt-in was passed over for a reason that is not the size.
static bool isOptInSkipped(Inspection &I) {
  const Term *Limit = I.Launch.SharedLimit.T;
  if (!Limit->is(Op::Select) || (Limit->Sources & ~Assumed) == 0 ||
      shareSymbols(Limit, I.Launch.Kernel.T))
    return false;
  return !shareSymbols(Limit->Operands[0], I.Launch.SharedBytes.T);
}

SharedAllowance sharedAllowanceOf(Inspection &I) {
  using Cause = SharedAllowance::Cause;
  SharedAllowance Allowed;
  const auto MostOf = [](const Target &T) {
    return T.SharedMax ? T.SharedMax : UINT32_MAX;
  };
  const ArrayRef<Target> Targets = I.runsOn();
  Allowed.Roomiest =
      std::ranges::max_element(Targets, [&](const Target &A, const Target &B) {
        return MostOf(A) < MostOf(B);
      });
  Allowed.Total = MostOf(*Allowed.Roomiest);
  const ir::Function *Kernel = I.kernel();
  Allowed.Static = I.staticSharedBytes();

  const Term *Limit = I.C(I.Launch.SharedLimit);
  if (!Limit->isConstant())
    return Allowed;
  if (Limit->Number != NoOptIn) {
    if (Allowed.Static + Limit->Number < Allowed.Total) {
      Allowed.Total = Allowed.Static + Limit->Number;
      Allowed.Why = Cause::OptIn;
    }
  } else if (Kernel && Targets.back().SharedDefault < Allowed.Total &&
             I.Site.setsLastError() && !isOptInSkipped(I) &&
             I.C.greatest(I.Launch.SharedBytes) >
                 Targets.back().SharedDefault -
                     std::min(Allowed.Static + I.uncountedSharedBytes(),
                              Targets.back().SharedDefault) &&
             I.lacksOptIn()) {
    Allowed.Total = Targets.back().SharedDefault;
    Allowed.Why = Cause::NoOptIn;
  }
  return Allowed;
}

} // namespace launchlint
