#include "Facts/LeastInputs.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// Larger inputs are tried only where the code narrows a 64-bit count.
constexpr int64_t SmallInput = 4096;
constexpr int64_t WideInput = int64_t{1} << 33;
/// A grid this large from an empty input has wrapped around.
constexpr uint64_t WrappedGrid = 1U << 20;

static const Term *findOperator(const Term *T,
                                llvm::function_ref<bool(const Term *)> Matches,
                                unsigned Depth = 0) {

  if (Matches(T))
    return T;
  for (const Term *Operand : T->inputs())
    if (const Term *Found = !exceeds(Depth + 1, Budget::SizeDepth)
                                ? findOperator(Operand, Matches, Depth + 1)
                                : nullptr)
      return Found;
  return nullptr;
}

/// Those that are 0, if any is.
static std::string culpritsText(LeastInputs &Least) {
  InputSet Zeros = Least.Named;
  Zeros.remove_if([&](const Term *Each) { return Least.numberOf(Each) != 0; });
  return inputsText((Zeros.empty() ? Least.Named : Zeros).getArrayRef(),
                    [&](const Term *Each) { return Least.numberOf(Each); });
}

static std::optional<Draft> judgeFallback(Inspection &I,
                                          const std::string &What, Value Size) {
  const std::optional<int64_t> Negative = negativeOf(I.C, Size);
  if ((!Negative && I.C.exact(Size) != 0U) || I.C.choicesBehind(Size).empty() ||
      !I.C.reach(Size))
    return std::nullopt;
  return I.draft(llvm::formatv("{0} is {1} {2}, and nothing guards the launch; "
                               "the GPU will reject it",
                               What, Negative.value_or(0),
                               I.C.conditionOf(Size)),
                 Size);
}

static std::optional<Draft> judge(Inspection &I, bool IsGrid, unsigned Axis) {
  const Value Written = (IsGrid ? I.Launch.Grid : I.Launch.Block)[Axis];
  const std::string What =
      (IsGrid ? "grid." : "block.") + std::string(1, axisName(Axis));
  const Term *Size = I.C(Written);
  if (!followsInput(Size))
    return judgeFallback(I, What, Written);
  const Term *Before = Size->is(Op::Convert) ? Size->Operands[0] : Size;
  const bool IsSetting = isSetting(I.Launch, Size);
  if (IsSetting && !IsGrid)
    return std::nullopt;
  const auto Reach = [&](const Term *Goal, int64_t Largest) {
    return leastInputsFor(I, Written, Goal, Largest);
  };
  const Term *NotPositive = I.Pool.negate(
      I.Pool.binary(Op::Less, I.Pool.constant(0, Before->Type), Before));
  const auto Narrows = [](const Term *T) {
    return T->is(Op::Convert) && T->Type.Bits < T->Operands[0]->Type.Bits &&
           T->Operands[0]->is(Op::Symbol);
  };
  const auto Wraps = [](const Term *T) {
    return T->is(Op::Sub) && !T->Type.Signed && T->Operands[1]->isConstant();
  };

  // An empty input is likelier than one that is rounded down to nothing.
  const Term *HasZero = I.Pool.boolean(false);
  for (const Term *Each : freeInputsOf(Size))
    if (Each->Type != BoolType)
      HasZero = I.Pool.either(HasZero, I.Pool.negate(Each));
  std::optional<LeastInputs> Inputs = Reach(NotPositive, SmallInput);
  if (Inputs && !Inputs->Numbers.holds(HasZero)) {
    Inputs = Reach(I.Pool.both(HasZero, NotPositive), SmallInput);
    Inputs = Inputs ? Inputs : Reach(NotPositive, SmallInput);
  }
  const bool CanGuard = Inputs.has_value();
  if (!Inputs && !IsSetting && findOperator(Before, Narrows))
    Inputs = Reach(NotPositive, WideInput);
  if (const Term *Difference =
          Inputs || !IsGrid ? nullptr : findOperator(Before, Wraps))
    Inputs = Reach(I.Pool.both(I.Pool.negate(Difference->Operands[0]),
                               I.Pool.either(I.Pool.negate(Size),
                                             I.exceeds(Size, WrappedGrid))),
                   SmallInput);
  if (!Inputs)
    return std::nullopt;

  const std::string When = culpritsText(*Inputs);
  if (Inputs->IsSupposed || When.empty() ||
      any_of(Inputs->Named, [&](const Term *Each) {
        return Inputs->numberOf(Each) == 0 && isState(I.Launch, Each);
      })) {
    I.suspect(UnknownShape, What);
    return std::nullopt;
  }
  const int64_t Number = Inputs->numberOf(Before->Type.Signed ? Before : Size);
  Draft Found = I.draft(
      llvm::formatv("{0} {1} {2} when {3}, and nothing guards the launch; {4}",
                    What, Number > 0 ? "wraps to" : "is", Number, When,
                    Number > 0 ? "it will start far too many blocks"
                               : "the GPU will reject it"),
      Written);
  Found.Group = I.groupFor(When);
  Found.InputBytes = Inputs->Bytes;
  if (CanGuard && IsGrid)
    Found.Repair = skipWhenEmpty(I.Site, Axis);
  return Found;
}

std::optional<Draft> checkMaybeEmpty(Inspection &I) {
  for (const bool IsGrid : {true, false})
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (auto Found = I.search((IsGrid ? I.Launch.Grid : I.Launch.Block)[Axis],
                                [&] { return judge(I, IsGrid, Axis); }))
        return Found;
  return std::nullopt;
}

} // namespace launchlint
