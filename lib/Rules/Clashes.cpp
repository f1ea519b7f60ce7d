#include "Rules/Clashes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

std::string tupleText(ArrayRef<int64_t> Numbers) {
  const std::string All =
      join(map_range(Numbers, [](int64_t Each) { return itostr(Each); }), ", ");
  return Numbers.size() == 1 ? All : "(" + All + ")";
}

std::string groupAt(Location At) {
  return formatv("{0}:{1}:{2}", At.place().File, At.Line, At.Column);
}

std::string threadText(BoundKernel &K, const ShownClash &Found, unsigned Rank) {
  SmallVector<int64_t> Widths, Position;
  for (const Term *Axis : K.Terms.Block)
    Widths.push_back(Found.Where.Under->numberOf(Axis).value_or(1));
  while (Widths.size() > 1 && Widths.back() == 1)
    Widths.pop_back();
  for (int64_t Rest = Rank; const int64_t Width : Widths)
    Position.push_back(std::exchange(Rest, Rest / Width) % Width);
  return "thread " + tupleText(Position);
}

std::string roundText(const BoundKernel &K, const Occasion &When) {
  SmallVector<int64_t> Rounds;
  for (const int64_t Round : When.Rounds)
    Rounds.push_back(Round + 1);
  // A loop with no closed form has a step of its own for each round.
  const auto IsSame = [&](const KernelAccess &Each) {
    return Each.At == When.Step->At && Each.Stack == When.Step->Stack &&
           Each.Is == When.Step->Is && Each.Writes == When.Step->Writes &&
           Each.Offset != When.Step->Offset;
  };
  if (any_of(K.Body.Accesses, IsSame))
    Rounds.push_back(1 +
                     std::count_if(K.Body.Accesses.data(), When.Step, IsSame));
  return Rounds.empty() ? "" : " in round " + tupleText(Rounds);
}

std::string settingText(Teamwork &Team, const ShownClash &Found) {
  SmallVector<int64_t> Position(Found.Where.Position.begin(),
                                Found.Where.Position.end());
  while (!Position.empty() && Position.back() == 0)
    Position.pop_back();
  InputSet Inputs = Team.inputsOf(Found);
  Inputs.remove_if([](const Term *Input) { return Input->Type == SizeType; });
  const std::string When =
      inputsText(Inputs.getArrayRef(), [&](const Term *Input) {
        return Found.Where.Under->numberOf(Input).value_or(0);
      });
  return (Position.empty() ? "" : ", in block " + tupleText(Position)) +
         (When.empty() ? "" : ", when " + When);
}

std::optional<Draft> draftClash(
    Inspection &I, ClashKind Kind,
    function_ref<Draft(BoundKernel &, Teamwork &, const ShownClash &)> Word) {
  return I.examine([&](Agreement &Judged) -> std::optional<Draft> {
    Teamwork &Team = I.teamwork(Judged);
    const std::optional<ShownClash> &Found = Team.fault(Kind);
    if (!Found || !I.C.reach(I.Launch.Block))
      return std::nullopt;
    return Word(Judged.K, Team, *Found);
  });
}

Draft draftPartialWarp(Inspection &I, BoundKernel &K, Teamwork &Team,
                       const ShownClash &Found, StringRef Outcome) {
  int64_t Threads = 1;
  for (const Term *Axis : K.Terms.Block)
    Threads *= Found.Where.Under->numberOf(Axis).value_or(1);
  const std::string Setting = settingText(Team, Found);
  Draft Made = I.fault(
      formatv("{0} shuffles a value from lane {1}, which {2}{3}; {4}",
              threadText(K, Found, Found.First.Rank), Found.Number % WarpSize,
              Found.Number < Threads
                  ? "is not taking part"
                  : "a block of " + itostr(Threads) + " lacks",
              Setting, Outcome),
      I.Launch.Block, /*StatesCase=*/Setting.empty());
  append_range(Made.Notes, Found.First.Step->notes("the shuffle is here"));
  Made.Group = groupAt(Found.First.Step->At);
  Made.Notes.push_back(Found.Second.Step->note(
      "its value decides what " + threadText(K, Found, Found.Second.Rank) +
      " writes here"));
  return Made;
}

} // namespace launchlint
