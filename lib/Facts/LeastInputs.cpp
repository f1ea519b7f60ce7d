#include "Facts/LeastInputs.h"

using namespace llvm;

namespace launchlint {

/// A tensor that is read as several types counts once, with the smallest.
static int64_t bytesOf(LaunchView &View, Relations &Relate, Model &Numbers) {
  DenseMap<const Term *, uint64_t> ByOwner;
  for (const auto &[Pointer, Known] : View.Launch.Log->Buffers)
    if (const Term *Size = Known.Bytes ? Known.Bytes.T : Known.Count;
        Size && Size->Sources == Input)
      if (const auto Bytes =
              Numbers.evaluate(View.Pool.widened(Relate(View.C(Size))));
          Bytes > 0) {
        uint64_t &Least =
            ByOwner.try_emplace(Known.Count ? Known.Count : Pointer, *Bytes)
                .first->second;
        Least = std::min<uint64_t>(Least, *Bytes);
      }
  uint64_t Sum = 0;
  for (const uint64_t Bytes : make_second_range(ByOwner))
    Sum = SaturatingAdd(Sum, Bytes);
  return static_cast<int64_t>(std::min<uint64_t>(Sum, INT64_MAX));
}

/// Whether the goal needs the input to be large, or to be no larger.
static bool matters(const Term *Input, Model Numbers,
                    ArrayRef<const Term *> Goal) {
  constexpr int64_t Larger = 1000;
  if (Numbers.evaluate(Input) > 1)
    return true;
  Numbers.set(Input, Larger);
  return any_of(Goal,
                [&](const Term *Each) { return Numbers.evaluate(Each) == 0; });
}

std::optional<LeastInputs> leastInputsFor(LaunchView &View,
                                          ArrayRef<Value> Watched,
                                          ArrayRef<const Term *> Goal,
                                          int64_t Largest) {
  if (!View.C.reach(Watched, {to_vector(Goal), {}, Largest}))
    return std::nullopt;
  SmallVector<const Term *> Guards =
      guardsOf(View.Pool, View.C, View.Launch.Taken);
  Relations Relate(View.Pool, View.Launch.Log->Tensors, Guards);
  // A caller can lay out tensors of any extents as the code asks.
  erase_if(Guards, [](const Term *Guard) { return anyPart(Guard, isStride); });
  const Query Related{map_to_vector(Goal, std::ref(Relate)),
                      map_to_vector(Guards, std::ref(Relate)), Largest};
  Solution Any = solve(Related);
  if (Any.Spent)
    View.C.leaveOpen(*Any.Spent);
  if (!Any.Inputs)
    return std::nullopt;
  Model &Numbers = *Any.Inputs;
  const InputSet Own = freeInputsOf(Related.Required);
  InputSet All = freeInputsOf(Related.Tolerated);
  All.set_subtract(Own);
  // The outermost axis is the last to grow from 0, and so the one that is
  // empty.
  All.insert(Own.rbegin(), Own.rend());
  const auto StillFails = [&](Model &Smaller) {
    return Related.isSatisfiedBy(Smaller);
  };
  shrink(Numbers, All.getArrayRef(), StillFails);
  shrink(Numbers, All.getArrayRef(), StillFails);

  LeastInputs Found;
  Found.Named = freeInputsOf(Goal);
  // The solver's model refuses the large products that a tensor's bytes are.
  Model Exact;
  for (const Term *Input : All)
    Exact.set(Input, Numbers.evaluate(Input).value_or(0));
  Found.Bytes = bytesOf(View, Relate, Exact);
  for (const Term *Input : Found.Named) {
    Found.Numbers.set(Input, Exact.evaluate(Relate(Input)).value_or(0));
    Found.Bytes = std::max(Found.Bytes, Found.numberOf(Input));
  }
  InputSet Needed = Own;
  Needed.remove_if([&](const Term *Input) {
    return !matters(Input, Numbers, Related.Required);
  });
  // A test that one tensor has elements may speak for those made from it.
  const bool TestsACount = any_of(
      make_second_range(View.Launch.Log->Tensors.Of),
      [&](const TensorShape &Shape) {
        return Shape.Count &&
               is_contained(Guards, View.Pool.negate(View.Pool.binary(
                                        Op::Equal, Shape.Count,
                                        View.Pool.constant(0, LongType))));
      });
  Found.IsSupposed = any_of(Needed, [&](const Term *Input) {
    return Relate.isDerived(Input) &&
           (Needed.size() > 1 || (TestsACount && Numbers.evaluate(Input) == 0));
  });
  if (Found.Bytes > View.options().DeviceMemory)
    return std::nullopt;
  return Found;
}

bool isSetting(const LaunchState &Launch, const Term *T) {
  return T->has(Input) && Launch.Stack->root().Function->takesTensors() &&
         all_of(freeInputsOf(T),
                [](const Term *Each) { return Each->Members.empty(); });
}

bool isState(const LaunchState &Launch, const Term *Input) {
  return isField(Input) && !Launch.Log->Tensors.Of.empty();
}

void confine(TermPool &Pool, LaunchState &Launch, ArrayRef<InputRange> Ranges) {
  SmallVector<const Term *> Terms = conditionsOf(Launch.Taken);
  for (const Value &Each : Launch.sizes())
    Terms.push_back(Each.T);
  for (const Value &Each : Launch.Arguments)
    Terms.push_back(Each.T);
  for (const TensorShape &Shape : make_second_range(Launch.Log->Tensors.Of))
    if (Shape.Count)
      Terms.push_back(Shape.Count);
  const ir::Function &Entry = *Launch.Stack->root().Function;
  for (const Term *Input : freeInputsOf(Terms))
    for (const InputRange &Range : Ranges)
      if (Range.Input == describe(Input) &&
          (Range.Function.empty() || mayBeNamed(Entry, Range.Function))) {
        const Term *Wide = Pool.convert(Input, LongType);
        for (const Term *IsOutside :
             {Pool.binary(Op::Less, Wide, Pool.constant(Range.Least, LongType)),
              Pool.binary(Op::Less, Pool.constant(Range.Most, LongType), Wide)})
          if (!IsOutside->isFalse())
            Launch.Taken = extend(Pool, Launch.Taken, Pool.negate(IsOutside),
                                  0.5, /*ShareOfSurvivors=*/1);
      }
}

} // namespace launchlint
