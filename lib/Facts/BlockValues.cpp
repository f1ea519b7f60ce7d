#include "Facts/BlockValues.h"

using namespace llvm;

namespace launchlint {

BlockValues::BlockValues(BoundKernel &K, Scenario &Under, Shape Position)
    : K(K), Under(Under) {
  std::array<unsigned, 3> Widths{};
  for (const auto [Width, Axis] : zip(Widths, K.Terms.Block))
    Threads *= Width = Under.numberOf(Axis).value_or(1);
  for (unsigned Axis = 0, Below = 1; Axis < 3; Below *= Widths[Axis++]) {
    Fixed[K.Body.Thread.ThreadIdx[Axis]] = &FixedNumbers.emplace_back(
        Threads, Widths[Axis] == 1,
        [&](unsigned Rank) { return Rank / Below % Widths[Axis]; });
    Fixed[K.Body.Thread.BlockIdx[Axis]] =
        &FixedNumbers.emplace_back(static_cast<int64_t>(Position[Axis]));
  }
  for (const KernelAccess &Step : K.Body.Accesses)
    if (Step.Is == Act::Barrier)
      for (const Term *Condition : conditionsOf(Step.Taken))
        Uniform.insert(Condition);
}

Numbers BlockValues::compute(const Term *T, bool &FollowsRounds) {
  if (T->isConstant())
    return {T->Number};
  if (!T->isInteger())
    return {};
  if (T->is(Op::Symbol) ? !T->has(Lost)
                        : !T->has(Thread) && T->Type == BoolType)
    if (const std::optional<int64_t> Given = Under.numberOf(K.ofKernel(T)))
      return Given;
  // A round that has not been set is one of a loop that was not entered.
  FollowsRounds = K.Body.Loops.contains(T);
  if (T->inputs().empty())
    return {};
  std::array<const Numbers *, 3> Operands{};
  bool IsUniform = true;
  for (const auto [Own, Operand] : zip(Operands, T->inputs())) {
    Own = &of(Operand);
    IsUniform &= Own->isUniform();
    FollowsRounds |= !Fixed.contains(Operand);
  }
  Work += IsUniform ? 1 : Threads;
  return {Threads, IsUniform, [&](unsigned Rank) {
            bool Wrapped = false;
            return applyOperator(
                *T, [&](unsigned Index) { return (*Operands[Index])[Rank]; },
                Wrapped);
          }};
}

const Numbers &BlockValues::of(const Term *T) {
  for (const auto *Table : {&Fixed, &Passing})
    if (const Numbers *Known = Table->lookup(T))
      return *Known;
  if (const auto Round = Rounds.find(T); Round != Rounds.end())
    return Round->second;
  bool FollowsRounds = false;
  Numbers Made = compute(T, FollowsRounds);
  return *((FollowsRounds ? Passing : Fixed)[T] =
               &(FollowsRounds ? PassingNumbers : FixedNumbers)
                    .emplace_back(std::move(Made)));
}

void BlockValues::setRound(const Term *Round, Numbers Own) {
  Rounds[Round] = std::move(Own);
  Passing.clear();
  PassingNumbers.clear();
  Presences.clear();
}

bool isDeviceData(const Term *T) {
  return T->Why &&
         is_contained({DeviceData.Detail, VolatileData.Detail}, T->Why->Detail);
}

void BlockValues::exclude(const Column<bool> &Ended) {
  Running = {Threads, Ended.isUniform(), [&](unsigned Rank) {
               return Ended[Rank] ? Presence::Absent : Presence::Sure;
             }};
  Presences.clear();
}

const Column<Presence> &BlockValues::presenceOn(const Path *Taken) {
  if (const auto Known = Presences.find(Taken); Known != Presences.end())
    return Known->second;
  if (!Taken)
    return Running;
  const Column<Presence> &Before = presenceOn(Taken->Before);
  if (all_of(Before.entries(),
             [](Presence Each) { return Each == Presence::Absent; }))
    return Presences[Taken] = Presence::Absent;
  const Numbers &Holds = of(Taken->Condition);
  Presence IfOpen = Uniform.contains(Taken->Condition) ? Presence::WithBlock
                                                       : Presence::WithData;
  if (!isDeviceData(Taken->Condition))
    IfOpen = Presence::Unknown;
  const bool IsUniform = Before.isUniform() && Holds.isUniform();
  Work += IsUniform ? 1 : Threads;
  return Presences[Taken] = {
             Threads, IsUniform, [&](unsigned Rank) {
               return Holds[Rank] == 0
                          ? Presence::Absent
                          : std::max(Before[Rank],
                                     Holds[Rank] ? Presence::Sure : IfOpen);
             }};
}

} // namespace launchlint
