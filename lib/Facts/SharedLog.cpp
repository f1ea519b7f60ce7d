#include "Facts/SharedLog.h"
#include <numeric>

using namespace llvm;

namespace launchlint {

static const ir::Variable *spaceOf(const KernelAccess &Step) {
  return Step.Shared->Type->has(ir::Type::Unbounded) ? nullptr : Step.Shared;
}

static bool isLogged(const KernelAccess &Step) {
  // An atomic's write stands for its read too.
  return Step.Shared && Step.Is != Act::Presumed &&
         (Step.Is != Act::Atomic || Step.Writes) && Step.Type->Bytes > 0;
}

SharedLog::SharedLog(BoundKernel &K, unsigned Lanes)
    : Pool(K.Pool), Lanes(Lanes) {
  for (const KernelAccess &Step : K.Body.Accesses)
    if (isLogged(Step)) {
      Space &Own = Spaces[spaceOf(Step)];
      Own.CellBytes = std::gcd(
          Own.CellBytes,
          std::gcd<int64_t, int64_t>(Step.Type->Bytes, Step.Type->Alignment));
      Own.IsWritten |= Step.Writes;
    }
}

bool SharedLog::concerns(const KernelAccess &Step) const {
  return isLogged(Step) && Spaces.find(spaceOf(Step))->second.IsWritten;
}

static bool isLiteral(const Term *Content) {
  return Content && (Content->isConstant() || Content->is(Op::Real));
}

bool SharedLog::races(const Touch &Earlier, const Touch &Later) const {
  // The data may be such that only one thread makes both.
  if (Earlier.Step < Fresh || Earlier.Rank / Lanes == Later.Rank / Lanes ||
      std::min(Earlier.How, Later.How) == Presence::WithData)
    return false;
  const KernelAccess &A = *Steps[Earlier.Step].Step,
                     &B = *Steps[Later.Step].Step;

  // Two values from memory may well be the same.
  if (A.Writes && B.Writes && A.Is != Act::Atomic && B.Is != Act::Atomic &&
      (Earlier.Written && Later.Written
           ? Earlier.Written == Later.Written
           : A.Content == B.Content || !A.Content || !B.Content ||
                 (!isLiteral(A.Content) && !isLiteral(B.Content))))
    return false;
  return std::max(Earlier.How, Later.How) == Presence::Sure ||
         none_of(conditionsOf(A.Taken), [&](const Term *Condition) {
           return Condition->has(Lost) &&
                  is_contained(conditionsOf(B.Taken), Pool.negate(Condition));
         });
}

const SharedLog::Touch *SharedLog::touch(Cell &At, const Touch &New) {
  const KernelAccess &Step = *Steps[New.Step].Step;
  const uint32_t Warp = 1U << (New.Rank / Lanes);
  if (At.WrittenAt < Fresh)
    At.Writers = 0;
  const bool IsAtomic = Step.Is == Act::Atomic;
  // Writes that do not race agree, so a warp that has made one keeps its value
  // until an atomic changes that.
  const bool HasWritten = (At.Writers & Warp) != 0 && !IsAtomic;
  for (const auto &[Earlier, Counts] :
       {std::pair(&At.Writes, Step.Writes || !HasWritten),
        {&At.Reads, Step.Writes && !HasWritten},
        {&At.Atomics, !IsAtomic}})
    for (const Touch &Each : *Earlier)
      if (Counts && races(Each, New))
        return &Each;
  if (Step.Writes && !IsAtomic) {
    At.Writers |= Warp;
    At.WrittenAt = New.Step;
  }
  if (!Step.Writes && HasWritten && At.Writers != Warp)
    return nullptr;
  auto &Plain = Step.Writes ? At.Writes : At.Reads;
  auto &[Last, Other] = IsAtomic ? At.Atomics : Plain;
  if (Last.Rank / Lanes != New.Rank / Lanes)
    Other = Last;
  if (Last.Step < Fresh || Last.Rank / Lanes != New.Rank / Lanes ||
      New.How < Last.How || Step.Writes)
    Last = New;
  return nullptr;
}

std::optional<Clash> SharedLog::add(const KernelAccess &Step,
                                    ArrayRef<int64_t> Rounds,
                                    BlockValues &Values) {
  const Column<Presence> &Present = Values.presenceOn(Step.Taken);
  if (Present.isUniform() && Present[0] == Presence::Absent)
    return std::nullopt;
  Space &Own = Spaces[spaceOf(Step)];
  const int64_t Length = Step.Type->Bytes / Own.CellBytes;
  const Numbers &Offsets = Values.of(Step.Offset);
  const Numbers Unknown;
  const Numbers &Written = Step.Content ? Values.of(Step.Content) : Unknown;
  Steps.push_back({&Step, 0, to_vector<2>(Rounds)});
  Values.Work += Values.threads() * Length;
  for (unsigned Rank = 0; Rank < Values.threads(); ++Rank) {
    const int64_t Offset = Offsets[Rank].value_or(-1);
    if (Present[Rank] == Presence::Absent)
      continue;
    if (Present[Rank] == Presence::Unknown || !Step.IsCertain || Offset < 0 ||
        Offset % Own.CellBytes != 0 ||
        Offset > static_cast<int64_t>(MostOrdinaryShared)) {
      Unjudged = Unjudged ? Unjudged : &Step;
      continue;
    }
    const int64_t First = Offset / Own.CellBytes;
    Own.Cells.resize(std::max<size_t>(Own.Cells.size(), First + Length));
    const Touch New{static_cast<uint32_t>(Steps.size() - 1),
                    static_cast<uint16_t>(Rank), Present[Rank], Written[Rank]};
    for (int64_t Index = First; Index < First + Length; ++Index)
      if (const Touch *Earlier = touch(Own.Cells[Index], New)) {
        Clash Found{Steps[Earlier->Step], Steps.back(), Index * Own.CellBytes};
        Found.First.Rank = Earlier->Rank;
        Found.Second.Rank = Rank;
        for (const auto &[Next, Gap] : Gaps)
          if (Next > Earlier->Step)
            Found.Gaps.push_back(Gap);
        return Found;
      }
  }
  return std::nullopt;
}

} // namespace launchlint
