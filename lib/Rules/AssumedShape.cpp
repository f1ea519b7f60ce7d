#include "Fix/Guards.h"
#include "Rules/Clashes.h"
#include "Rules/Disagreements.h"
#include "Rules/DispatchGap.h"
#include "Rules/InputLimits.h"
#include "Rules/Sizes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

constexpr int64_t LargestLimit = 1 << 20;

namespace {
/// Seeks a test of the inputs under which the harm cannot be done, and which
/// refuses no more than it must: just past it there is harm again.
class ContractFinder {
public:
  ContractFinder(Agreement &Judged, Disagreement &Found)
      : Judged(Judged), K(Judged.K), Pool(K.Pool), Found(Found) {}
  /// Null if there is none.
  const Term *run();

private:
  bool suffices(const Term *Guard);
  bool harmsAt(const Term *Input, int64_t Number);
  const Term *atLeast(const Term *Input, const Term *Least);
  const Term *multiple(const Term *Input);
  const Term *atMost(const Term *Input);

  Agreement &Judged;
  BoundKernel &K;
  TermPool &Pool;
  Disagreement &Found;
};
} // namespace

bool ContractFinder::suffices(const Term *Guard) {
  const Term *Related = K.ofHost(Guard);
  return !Guard->isConstant() && Found.Shown.Under->numberOf(Related) == 0 &&
         Judged.isRuledOut(Found, Related);
}

bool ContractFinder::harmsAt(const Term *Input, int64_t Number) {
  const Term *Free = K.ofHost(Input);
  // A tensor's count is a product of its extents, and cannot be set by itself.
  if (!Free->is(Op::Symbol) &&
      !(Free->is(Op::Convert) && Free->Operands[0]->is(Op::Symbol)))
    return true;
  Scenario &Edge = *K.Choices->varied(
      *Found.Shown.Under, [&](const Term *Each, int64_t Old) {
        return mentions(Free, Each) ? Number : Old;
      });
  return Edge.numberOf(Free) != Number || Judged.showsAgain(Found, Edge);
}

const Term *ContractFinder::atLeast(const Term *Input, const Term *Least) {
  const Term *Guard = Pool.negate(
      Pool.binary(Op::Less, Pool.widened(Input), Pool.widened(Least)));
  return suffices(Guard) &&
                 harmsAt(Input, Found.Shown.numberOf(K.ofHost(Least)) - 1)
             ? Guard
             : nullptr;
}

const Term *ContractFinder::multiple(const Term *Input) {
  const auto IsMultiple = [&](int64_t Tile) {
    return Pool.negate(
        Pool.binary(Op::Rem, Input, Pool.constant(Tile, Input->Type)));
  };
  int64_t Tile = K.Choices->tileOf(K.ofHost(Input));
  if (Tile <= 1 || !suffices(IsMultiple(Tile)))
    return nullptr;
  while (Tile % 2 == 0 && suffices(IsMultiple(Tile / 2)))
    Tile /= 2;
  const int64_t Whole = Found.Shown.numberOf(K.ofHost(Input)) / Tile * Tile;
  return harmsAt(Input, Whole + Tile / 2) ? IsMultiple(Tile) : nullptr;
}

const Term *ContractFinder::atMost(const Term *Input) {
  const auto IsAtMost = [&](int64_t Limit) {
    return Pool.negate(
        Pool.binary(Op::Less, Pool.constant(Limit, Input->Type), Input));
  };
  const auto Limits =
      seq<int64_t>(1, std::clamp<int64_t>(Found.Shown.numberOf(K.ofHost(Input)),
                                          1, LargestLimit));
  if (const Term *Size = Found.Shown.Access->Size;
      !Size || !Size->isConstant() || Limits.empty() || !suffices(IsAtMost(1)))
    return nullptr;
  const int64_t Most = *partition_point(Limits, [&](int64_t Limit) {
    return suffices(IsAtMost(Limit));
  }) - 1;
  return harmsAt(Input, Most + 1) ? IsAtMost(Most) : nullptr;
}

const Term *ContractFinder::run() {
  const BoundAccess &A = *Found.Shown.Access;
  if (A.Base && A.Base->isFalse())
    for (const Term *Flag : freeInputsOf(A.Conditions))
      if (Flag->Name.ends_with("has_value()") && suffices(Flag))
        return Flag;
  InputSet Named = K.namedInputsOf(A);
  Named.remove_if([](const Term *Input) { return Input->Type == BoolType; });
  const auto Inputs =
      Named.getArrayRef().take_front(limitOf(Tuning::VariedInputs));
  for (const Term *Input : Inputs)
    for (const Term *Other : Inputs)
      if (const Term *Guard = Input != Other ? atLeast(Input, Other) : nullptr)
        return Guard;
  for (const Term *Input : Inputs)
    for (const auto Form : {&ContractFinder::multiple, &ContractFinder::atMost})
      if (const Term *Guard = (this->*Form)(Input))
        return Guard;
  return nullptr;
}

/// \p Test is null if no simple one would do.
static void addContract(Inspection &I, Draft &Found, const Term *Test) {
  if (I.options().FindLimits != LimitSearch::WithKernels)
    return;
  const InputSet Inputs = freeInputsOf(Test);
  const std::string Words = Test ? wordsFor(Test) : "";
  Found.Limits.push_back(
      {.Input = Inputs.empty() ? "" : wordsFor(Inputs.front()),
       .Size = "the kernel's contract",
       .When = branchOfLimit(I),
       .Requires = Words.empty()
                       ? "some inputs fail: " +
                             StringRef(Found.Message).rsplit("; ").first.str()
                       : Words});
}

static std::optional<Draft> judgeAccesses(Inspection &I, Agreement &Judged) {
  std::optional<Draft> Found;
  SmallVector<std::string> Tests;
  bool HasAll = true;
  for (Disagreement &Each : Judged.contracts()) {
    if ((Each.Kind == Harm::LeftOut && restMayBeDone(I, Judged.K, Each)) ||
        !(Found ? mayRun(Judged.K, *Each.Shown.Access)
                : isReal(I, Judged.K, Each)))
      continue;
    const Term *Contract = ContractFinder(Judged, Each).run();
    const std::string Test = Contract ? wordsFor(Contract) : "";
    Disagreement Shown = Found ? Each : Judged.leastOf(Each);
    const std::string Harm = harmText(Judged.K, Shown);
    const bool IsFirst = !Found;
    if (IsFirst) {
      Found =
          I.draft(formatv("{0}; no guard {1}{2}", Harm,
                          Test.empty() ? "rules that out" : "says that ", Test),
                  culpritsOf(I, Each));
      Found->Group = groupAt(Each.Shown.Access->Own->At);
      Found->InputBytes = Judged.K.bytesNeeded(Shown.Shown);
    }
    if (IsFirst || !Test.empty())
      addContract(I, *Found, Contract);
    append_range(Found->Notes,
                 Each.Shown.Access->Own->notes(
                     IsFirst ? "the kernel accesses it here" : Harm));
    HasAll &= !Test.empty() && isAtHand(I, Contract);
    if (!Test.empty() && !is_contained(Tests, Test))
      Tests.push_back(Test);
  }
  if (Found && HasAll)
    Found->Repair = assertContracts(I.Site, Tests);
  return Found;
}

/// An access that follows the position on the axis, if the kernel tests that
/// nowhere.
static const BoundAccess *findUnguarded(BoundKernel &K, unsigned Axis) {
  const auto Found = find_if(K.Accesses, [&](const BoundAccess &A) {
    return followsPosition(K, A, Axis);
  });
  return Found != K.Accesses.end() && K.Body.Gap.Text.empty() &&
                 none_of(K.Accesses,
                         [&](const BoundAccess &A) {
                           return mayTestPosition(K, A, Axis);
                         })
             ? &*Found
             : nullptr;
}

/// A kernel that takes whole tiles, of a count that need not be whole tiles.
static std::optional<Draft> judgeTiles(Inspection &I, BoundKernel &K,
                                       unsigned Axis) {
  const std::optional<Quotient> Blocks =
      quotientOf(I.Pool, I.C, I.Launch.Grid[Axis]);
  const BoundAccess *Whole =
      Blocks && !Blocks->RoundsUp && Blocks->Count->has(Input)
          ? findUnguarded(K, Axis)
          : nullptr;
  if (!Whole || hostFindsTail(I, Axis, *Blocks) ||
      !reachPartialBlock(I, Axis, *Blocks))
    return std::nullopt;
  const Term *IsWhole =
      I.Pool.negate(I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor));
  const std::string Test = wordsFor(IsWhole);
  Draft Found = I.draft(
      formatv(
          "'{0}' takes {1} in whole tiles of {2}, and leaves out the rest; no "
          "guard {3}",
          I.kernel()->DisplayName, countText(Blocks->Count),
          countText(Blocks->Divisor),
          Test.empty() ? "rules that out" : "says that " + Test),
      I.Launch.Grid[Axis]);
  Found.Notes.push_back(Whole->Own->note("the kernel accesses each tile here"));
  addContract(I, Found, IsWhole);
  if (!Test.empty() && isAtHand(I, IsWhole))
    Found.Repair = assertContracts(I.Site, Test);
  return Found;
}

std::optional<Draft> checkAssumedShape(Inspection &I) {
  if (auto Found = findDispatchGap(I, /*IsSpelled=*/false))
    return Found;
  // A caller that hands over a whole grid and block answers for them.
  if (all_of(std::array{I.Launch.Grid, I.Launch.Block}, [](const Axes &Sizes) {
        return Sizes[1].T->is(Op::Symbol) && Sizes[2].T->is(Op::Symbol);
      }))
    return std::nullopt;
  return I.examine([&](Agreement &Judged) {
    std::optional<Draft> Found = judgeAccesses(I, Judged);
    for (unsigned Axis = 0; Axis < 3 && !Found; ++Axis)
      Found = judgeTiles(I, Judged.K, Axis);
    if (Found)
      return Found;
    Teamwork &Team = I.teamwork(Judged);
    if (const std::optional<ShownClash> Partial = Team.contract();
        Partial && I.C.reach(I.Launch.Block)) {
      Found = draftPartialWarp(I, Judged.K, Team, *Partial,
                               "no guard asks for whole warps");
      addContract(
          I, *Found,
          I.Pool.negate(I.Pool.binary(Op::Rem, I.C(I.Launch.Block[0]),
                                      I.Pool.constant(I.lanes(), AxisType))));
    }
    return Found;
  });
}

} // namespace launchlint
