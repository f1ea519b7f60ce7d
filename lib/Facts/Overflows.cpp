#include "Facts/Overflows.h"

using namespace llvm;

namespace launchlint {

/// The sizes of inputs that are tried, as powers of two.
constexpr std::array Magnitudes{6, 9, 12, 15, 17, 21, 25, 29, 33};

/// Innermost first. A hash wraps on purpose, so a remainder, a mask and an
/// exclusive or are not entered.
static void addNarrow(const Term *T, SmallSetVector<const Term *, 16> &Into,
                      SmallPtrSetImpl<const Term *> &Seen) {
  if (!Seen.insert(T).second)
    return;
  if (T->is(Op::Select)) {
    for (const Term *Arm : T->inputs().drop_front())
      addNarrow(Arm, Into, Seen);
    return;
  }
  if (T->is(Op::Div) || T->is(Op::Shr))
    return addNarrow(T->Operands[0], Into, Seen);
  if (!is_contained(
          {Op::Add, Op::Sub, Op::Mul, Op::Shl, Op::Convert, Op::Symbol},
          T->Kind))
    return;
  for (const Term *Operand : T->inputs())
    addNarrow(Operand, Into, Seen);
  if (T->Type.Bits == AxisType.Bits && !T->is(Op::Sub) &&
      (!T->is(Op::Symbol) || T->Sources == Input))
    Into.insert(T);
}

/// Those in its offset, and in the tests of a count that keep it in range.
static SmallSetVector<const Term *, 16> narrowIn(const KernelAccess &A) {
  SmallSetVector<const Term *, 16> Narrow;
  SmallPtrSet<const Term *, 16> Seen;
  addNarrow(A.Offset, Narrow, Seen);
  for (const Term *Condition : conditionsOf(A.Taken))
    if (const Term *Test =
            Condition->is(Op::Not) ? Condition->Operands[0] : Condition;
        Test->is(Op::Less) && any_of(Test->inputs(), [&](const Term *Side) {
          return Side->has(Thread) &&
                 Seen.contains(Side->is(Op::Convert) ? Side->Operands[0]
                                                     : Side);
        }))
      for (const Term *Side : Test->inputs())
        addNarrow(Side, Narrow, Seen);
  return Narrow;
}

/// The condition on which \p Part is in the arms that \p T chooses.
static const Term *whenChosen(TermPool &Pool, const Term *T, const Term *Part) {
  Substitution Chosen(Pool, [&](const Term *Whole) {
    const auto In = [&](const Term *Operand) {
      return Operand->isConstant() ? Pool.boolean(false)
                                   : Chosen.apply(Operand);
    };
    if (Whole == Part || !Whole->HasSelect)
      return Pool.boolean(mentions(Whole, Part));
    if (const auto [Condition, A, B] = Whole->Operands; Whole->is(Op::Select))
      return Pool.select(Condition, In(A), In(B));
    const Term *Any = Pool.boolean(false);
    for (const Term *Operand : Whole->inputs())
      Any = Pool.either(Any, In(Operand));
    return Any;
  });
  const Term *When = T->HasSelect ? Chosen.apply(T) : Pool.boolean(true);
  // One that is in no arm comes from a test on the way.
  return When->isFalse() ? Pool.boolean(true) : When;
}

namespace {
class OverflowFinder {
public:
  explicit OverflowFinder(BoundKernel &K) : K(K), Pool(K.Pool) {}
  std::vector<Overflow> run();

private:
  std::optional<Witness> show(const BoundAccess &A, const Term *Narrow,
                              Scenario &Under);
  bool spansItsTensor(const BoundAccess &A, const Term *Narrow);
  void seek(Scenario &Under);
  bool isSizeFixed(const BoundAccess &A);
  bool fitsWhenShrunk(Overflow &Each);

  BoundKernel &K;
  TermPool &Pool;
  std::vector<std::pair<const BoundAccess *, SmallSetVector<const Term *, 16>>>
      Open;
  std::vector<Overflow> Found;
};
} // namespace

/// Whether the inputs that lead to an access also say how large its buffer is,
/// so that no caller can bring a larger one.
bool OverflowFinder::isSizeFixed(const BoundAccess &A) {
  if (!A.Size || A.Size->has(Lost | Opaque) || A.Offset->has(Lost | Opaque) ||
      K.Env.Opts.Tried)
    return false;
  SmallVector<const Term *> Leading = A.terms();
  append_range(Leading, K.Terms.Grid);
  InputSet Own = freeInputsOf(A.Size);
  Own.set_subtract(freeInputsOf(Leading));
  return Own.empty();
}

std::optional<Witness> OverflowFinder::show(const BoundAccess &A,
                                            const Term *Narrow,
                                            Scenario &Under) {
  const auto IsOver = [&](const Term *T, int64_t Limit) {
    return Pool.binary(Op::Less, Pool.constant(Limit, LongType), T);
  };
  const Term *Meant = K.ofKernel(Narrow);
  const int64_t DeviceMemory = K.Env.Opts.DeviceMemory;
  // What is in memory says how far such a loop goes, and no input does.
  if (Meant->has(Lost | Opaque) || any_of(A.Rounds, [&](const auto &Loop) {
        return mentions(Meant, Loop.first) &&
               Under(Loop.second)->has(Lost | Opaque);
      }))
    return std::nullopt;
  SmallVector<const Term *> Goal{
      IsOver(Meant, Narrow->Type.Signed ? INT32_MAX : UINT32_MAX)};
  if (!A.Offset->has(Lost | Opaque))
    Goal.push_back(Pool.negate(IsOver(A.Offset, DeviceMemory)));
  // What a clamp throws away reaches no memory.
  if (const Term *When = K.ofKernel(whenChosen(Pool, A.Own->Offset, Narrow));
      !When->has(Lost | Opaque))
    Goal.push_back(When);
  if (isSizeFixed(A))
    Goal.push_back(Pool.binary(Op::Less, A.Offset, A.Size));
  // A count that no device memory could hold is no input.
  if (Narrow->is(Op::Symbol))
    Goal.push_back(Pool.negate(IsOver(Meant, DeviceMemory)));
  const Term *All = Pool.boolean(true);
  for (const Term *Each : Goal)
    All = Pool.both(All, Each);
  return K.find(A, All, Under, {.DataMayLead = true}).Found;
}

bool OverflowFinder::spansItsTensor(const BoundAccess &A, const Term *Narrow) {
  if (!Narrow->is(Op::Mul) || (A.Size && !A.Size->has(Input)))
    return false;
  for (const unsigned Side : {0U, 1U}) {
    const Term *Number = Pool.widened(Narrow->Operands[Side]);
    const Term *Stride = K.ofKernel(Narrow->Operands[1 - Side]);
    if (Number->is(Op::Convert) || Number->is(Op::Symbol))
      if (Number->Why && Number->Why->Detail == DeviceData.Detail &&
          Stride->Sources == Input &&
          none_of(conditionsOf(A.Own->Taken), [&](const Term *Test) {
            return Test->is(Op::Less) && Test->Operands[1]->isConstant() &&
                   Test->Operands[1]->Number > 0 &&
                   Pool.widened(Test->Operands[0]) == Number;
          }))
        return true;
  }
  return false;
}

void OverflowFinder::seek(Scenario &Under) {
  for (auto &[A, Narrow] : Open)
    for (const Term *Each : Narrow) {
      // What is made of a number that overflows is no second place.
      if (Found.size() == limitOf(Tuning::Notes) ||
          any_of(Found, [&](const Overflow &Known) {
            return !Known.Narrow->is(Op::Symbol) ? mentions(Each, Known.Narrow)
                                                 : Each == Known.Narrow;
          }))
        continue;
      if (std::optional<Witness> Shown = show(*A, Each, Under))
        Found.push_back(
            {Each, Shown->numberOf(K.ofKernel(Each)), std::move(Shown), A});
    }
}

bool OverflowFinder::fitsWhenShrunk(Overflow &Each) {
  Each.Shown = K.leastOf(std::move(*Each.Shown), [&](Scenario &Under) {
    return show(*Each.Access, Each.Narrow, Under);
  });
  Each.Meant = Each.Shown->numberOf(K.ofKernel(Each.Narrow));
  Each.Bytes = std::max(K.bytesNeeded(*Each.Shown), Each.Meant);
  return Each.Bytes <= K.Env.Opts.DeviceMemory;
}

std::vector<Overflow> OverflowFinder::run() {
  DenseSet<const Term *> Offsets;
  for (const BoundAccess &A : K.Accesses)
    if (A.Base && A.Own->IsCertain && Offsets.insert(A.Own->Offset).second)
      Open.emplace_back(&A, narrowIn(*A.Own));
  Scenario *Under = Open.empty() ? nullptr : K.Choices->kind();
  if (!Under)
    return {};
  seek(*Under);
  // A trial asks about its own inputs, and no larger ones.
  if (K.Env.Opts.Tried)
    return std::move(Found);
  for (const int Bits : Magnitudes)
    if (Scenario *Larger =
            K.Choices->varied(*Under,
                              [&](const Term *Input, int64_t Old) {
                                return Input->has(Device)
                                           ? Old
                                           : std::max(Old, int64_t{1} << Bits);
                              });
        std::exchange(Under, Larger) != Larger)
      seek(*Under);
  // A count that is cut short goes wrong before any index does.
  std::ranges::stable_partition(
      Found, [](const Overflow &Each) { return Each.Narrow->is(Op::Symbol); });
  Found.erase(Found.begin(), find_if(Found, [&](Overflow &Each) {
                return fitsWhenShrunk(Each);
              }));
  for (auto &[A, Narrow] : Open)
    for (const Term *Each : Narrow)
      if (Found.size() < limitOf(Tuning::Notes) && spansItsTensor(*A, Each) &&
          none_of(Found,
                  [&](const Overflow &Known) { return Known.Narrow == Each; }))
        Found.push_back({Each, 0, std::nullopt, A});
  return std::move(Found);
}

std::vector<Overflow> overflowsIn(BoundKernel &K) {
  return OverflowFinder(K).run();
}

} // namespace launchlint
