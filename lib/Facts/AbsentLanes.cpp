#include "Facts/AbsentLanes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

AbsentLanes::Marks AbsentLanes::derive(const Term *T) {
  SmallVector<const Term *> Parts(T->inputs());
  if (T->is(Op::Symbol) || T->is(Op::Aggregate)) {
    for (const Member &Each : T->Members)
      Parts.push_back(Each.Content.T);
    if (T->Operands[0])
      Parts = {T->Operands[0]};
  }
  SmallVector<const Marks *> OfParts;
  for (const Term *Part : Parts)
    OfParts.push_back(&marksOf(Part));
  if (all_of(OfParts, [](const Marks *Each) {
        return Each->isUniform() && (*Each)[0] == 0;
      }))
    return {};
  Values.Work += Values.threads();
  return {
      Values.threads(), false, [&](unsigned Rank) -> uint32_t {
        if (T->is(Op::Select)) {
          const auto [Test, First, Second] = std::array{
              (*OfParts[0])[Rank], (*OfParts[1])[Rank], (*OfParts[2])[Rank]};
          if (const std::optional<int64_t> Holds = Values.of(Parts[0])[Rank])
            return *Holds ? First : Second;
          return Test != 0 ? Test : std::min(First, Second);
        }
        // A product with zero, or a test that is settled anyway, discards it.
        if (Values.of(T)[Rank] ||
            (is_contained({Op::Mul, Op::BitAnd}, T->Kind) &&
             any_of(Parts, [&](const Term *Part) {
               return Values.of(Part)[Rank] == 0;
             })))
          return 0;
        uint32_t Found = 0;
        for (const Marks *Each : OfParts)
          Found = Found != 0 ? Found : (*Each)[Rank];
        return Found;
      }};
}

const AbsentLanes::Marks &AbsentLanes::marksOf(const Term *T) {
  for (const auto *Table : {&Results, &Derived})
    if (const auto Known = Table->find(T); Known != Table->end())
      return Known->second;
  // Lost values form chains of any length.
  const SaveAndRestore Deeper(Depth, Depth + 1);
  Marks Made = (T->has(Lost | Opaque) || T->is(Op::Aggregate)) &&
                       Depth < limitOf(Budget::TermDepth)
                   ? derive(T)
                   : Marks();
  return Derived[T] = std::move(Made);
}

void AbsentLanes::shuffle(const KernelAccess &Step, ArrayRef<int64_t> Rounds) {
  const ArrayRef<Member> Parts = Step.Content->Members;
  const Column<Presence> &Present = Values.presenceOn(Step.Taken);
  const Numbers &Sources = Values.of(Parts[1].Content.T),
                &Masks = Values.of(Parts[2].Content.T);
  const Marks None;
  const Marks &Given = Reads.size() == 1 ? None : marksOf(Parts[0].Content.T);
  Values.Work += Values.threads();
  Marks Taken(Values.threads(), false, [&](unsigned Rank) -> uint32_t {
    if (!Sources[Rank] || Present[Rank] > Presence::WithBlock ||
        !Step.IsCertain)
      return 0;
    const int64_t Source = Sources[Rank].value_or(0);
    if (Source < Values.threads() && Present[Source] != Presence::Absent &&
        (Masks[Rank].value_or(-1) >> (Source % WarpSize) & 1) != 0)
      return Given[Source];
    Reads.push_back({{&Step, Rank, to_vector<2>(Rounds)}, {}, Source});
    return Reads.size() - 1;
  });
  Results[Step.Content] =
      any_of(Taken.entries(), [](uint32_t Mark) { return Mark != 0; })
          ? std::move(Taken)
          : Marks();
}

std::optional<Clash> AbsentLanes::use(const KernelAccess &Step,
                                      ArrayRef<int64_t> Rounds) {
  if (Reads.size() == 1 || !Step.Writes || !Step.IsCertain)
    return std::nullopt;
  // A test is made by the threads that surely get to it.
  SmallVector<std::pair<const Term *, const Path *>> Uses;
  for (const Path *Test = Step.Taken; Test; Test = Test->Before)
    Uses.emplace_back(Test->Condition, Test->Before);
  if (Step.Content)
    Uses.emplace_back(Step.Content, Step.Taken);
  for (const auto &[Used, Way] : Uses) {
    const Marks &Marked = marksOf(Used);
    for (unsigned Rank = 0; Rank < Values.threads() && !Marked.isUniform();
         ++Rank)
      if (Marked[Rank] != 0 &&
          Values.presenceOn(Way)[Rank] <= Presence::WithBlock &&
          Values.presenceOn(Step.Taken)[Rank] != Presence::Absent) {
        Clash Found = Reads[Marked[Rank]];
        Found.Second = {&Step, Rank, to_vector<2>(Rounds)};
        return Found;
      }
  }
  return std::nullopt;
}

} // namespace launchlint
