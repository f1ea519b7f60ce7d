#include "Rules/InputLimits.h"
#include "Facts/Branches.h"
#include "Facts/LeastInputs.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// A longer one says less than its greatest input does.
constexpr size_t ShortFormula = 50;

/// The numbers in \p T that a caller chooses, oldest first.
static SmallVector<const Term *> inputsOf(const Term *T) {
  InputSet Inputs = freeInputsOf(T);
  Inputs.remove_if([](const Term *Each) {
    return !Each->has(Input) || Each->Type == BoolType;
  });
  return {Inputs.begin(), Inputs.end()};
}

using SizeJudge = llvm::function_ref<std::optional<Draft>(const LimitedSize &)>;

static std::optional<Draft> judgeBlock(Inspection &I, const std::string &Whose,
                                       SizeJudge Judge) {
  const Term *Threads = I.Pool.constant(1, LongType);
  for (const Value &Size : I.Launch.Block)
    Threads =
        I.Pool.binary(Op::Mul, Threads, I.Pool.convert(I.C(Size), LongType));
  const uint64_t Limit = I.mostThreads();
  if (auto Found = Judge(
          {Limited::Block, "the block", Threads, Limit,
           Limit < I.oldestTarget().ThreadsPerBlock ? "the kernel's" : Whose,
           llvm::to_vector(I.Launch.Block)}))
    return Found;
  return Judge({Limited::BlockZ,
                "block.z",
                I.C(I.Launch.Block[2]),
                I.oldestTarget().Block[2],
                Whose,
                {I.Launch.Block[2]}});
}

static std::optional<Draft> judgeShared(Inspection &I, const std::string &Whose,
                                        SizeJudge Judge) {
  const Term *Bytes = I.C(I.Launch.SharedBytes);
  // Where the kernel is opted in, that call is what fails and is checked.
  if (!followsInput(Bytes) || !I.C(I.Launch.SharedLimit)->isConstant())
    return std::nullopt;
  const SharedAllowance Allowed = sharedAllowanceOf(I);
  if (Allowed.Static >= Allowed.Total ||
      (Allowed.Why == SharedAllowance::Cause::Maximum &&
       Allowed.Total > Allowed.Roomiest->SharedDefault))
    return std::nullopt;
  const bool IsOwn =
      Allowed.Static != 0 || Allowed.Why == SharedAllowance::Cause::OptIn;
  return Judge({Limited::SharedBytes,
                "the bytes of dynamic shared memory",
                Bytes,
                Allowed.Total - Allowed.Static,
                IsOwn ? "the kernel's" : Whose,
                {I.Launch.SharedBytes}});
}

std::optional<Draft> searchLimitedSizes(Inspection &I, SizeJudge Judge) {
  const Target &T = I.oldestTarget();
  const std::string Whose = "the " + T.name();
  const auto IfInput = [&](const LimitedSize &Each) {
    return followsInput(Each.Size) ? Judge(Each) : std::nullopt;
  };
  const auto Search = [&](ArrayRef<Value> Of, ArrayRef<Value> Sizes,
                          llvm::function_ref<std::optional<Draft>()> Action) {
    return I.search(Of, Action, [&] {
      return llvm::none_of(Sizes, [&](Value Size) {
        return (I.C(Size)->ValueSources & Input) != 0;
      });
    });
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (const Value Size = I.Launch.Grid[Axis];
        auto Found = Search(Size, Size, [&] {
          return IfInput({static_cast<Limited>(Axis),
                          std::string("grid.") + axisName(Axis),
                          I.C(Size),
                          T.Grid[Axis],
                          Whose,
                          {Size}});
        }))
      return Found;
  if (auto Found = Search(I.kernelAndBlock(), I.Launch.Block,
                          [&] { return judgeBlock(I, Whose, IfInput); }))
    return Found;
  return Search({I.Launch.Kernel, I.Launch.SharedBytes, I.Launch.SharedLimit},
                I.Launch.SharedBytes,
                [&] { return judgeShared(I, Whose, IfInput); });
}

/// The last number from \p First on before one of which \p Holds is true, as it
/// is of \p Last.
static int64_t lastBefore(int64_t First, int64_t Last,
                          llvm::function_ref<bool(int64_t)> Holds) {
  while (Last - First > 1) {
    const int64_t Middle = First + (Last - First) / 2;
    (Holds(Middle) ? Last : First) = Middle;
  }
  return First;
}

std::optional<UpperLimit> upperLimitOf(Inspection &I, const LimitedSize &Of) {
  const auto Limit = static_cast<int64_t>(Of.Limit);
  if (Limit >= INT32_MAX || I.C.greatest({Of.Size}) <= Of.Limit)
    return std::nullopt;
  // A size beyond this was negative, which is cuda-risk-maybe-empty's concern.
  const std::array IsOver{I.exceeds(Of.Size, Limit),
                          I.Pool.negate(I.exceeds(Of.Size, INT32_MAX))};
  std::optional<LeastInputs> Least =
      leastInputsFor(I, Of.Parts, IsOver, INT32_MAX);
  SmallVector<const Term *> Symbols = inputsOf(Of.Size);
  // A tensor's count may pass 32 bits, and still fit the GPU.
  if (!Least && Symbols.size() == 1 && Symbols.front()->Type == LongType &&
      !Symbols.front()->Members.empty())
    Least = leastInputsFor(I, Of.Parts, IsOver, I.options().DeviceMemory);
  if (!Least || Symbols.empty())
    return std::nullopt;
  const Term *Greatest =
      *max_element(Symbols, [&](const Term *A, const Term *B) {
        return Least->numberOf(A) < Least->numberOf(B);
      });
  erase(Symbols, Greatest);
  const std::string Formula = wordsFor(Of.Size);
  if (Least->IsSupposed || (Formula.empty() && wordsFor(Greatest).empty())) {
    I.suspect(UnknownShape, Of.Name);
    return std::nullopt;
  }
  const std::string Others = inputsText(
      Symbols, [&](const Term *Each) { return Least->numberOf(Each); });
  const int64_t Bad = Least->numberOf(Greatest);
  const auto FailsAt = [&](int64_t Number) {
    Least->Numbers.set(Greatest, Number);
    return Least->numberOf(Of.Size) > Limit;
  };
  if (!Formula.empty() &&
      (Bad <= 1 || FailsAt(1) ||
       (!Symbols.empty() && Formula.size() <= ShortFormula)))
    return UpperLimit{Of.Size, Limit, "", Least->Bytes};
  return UpperLimit{Greatest, lastBefore(0, Bad, FailsAt), Others,
                    Least->Bytes};
}

/// The least value of \p Input, a symbol or the size itself, that does not
/// leave the launch empty.
static int64_t lowerLimitOf(Inspection &I, const LimitedSize &Of,
                            const Term *Input) {
  constexpr int64_t LargestBlock = 1 << 16;
  const Term *IsEmpty = I.Pool.negate(I.exceeds(Of.Size, 0));
  Query Empty;
  Empty.LargestInput = LargestBlock;
  Empty.Required = {IsEmpty};
  std::optional<Model> Inputs =
      Of.Which == Limited::SharedBytes || I.C.least({Of.Size}) != 0
          ? std::nullopt
          : I.C.reach(Of.Parts, Empty);
  if (Inputs && I.C.mayBeGuarded())
    return 0;
  if (!Inputs || !Input->is(Op::Symbol))
    return Inputs ? 1 : 0;
  const auto WorksAt = [&](int64_t Number) {
    Inputs->set(Input, Number);
    return !Inputs->holds(IsEmpty) || !I.C.admits(*Inputs);
  };
  return WorksAt(LargestBlock) ? lastBefore(0, LargestBlock, WorksAt) + 1 : 1;
}

/// The input that leaves the size 0 when it is 0 itself, or "".
static std::string emptiedBy(Inspection &I, const LimitedSize &Of) {
  if (std::optional<LeastInputs> Least = leastInputsFor(
          I, Of.Parts, I.Pool.negate(I.exceeds(Of.Size, 0)), INT32_MAX);
      Least && !Least->IsSupposed)
    for (const Term *Input : Least->Named)
      if (Least->numberOf(Input) == 0)
        return wordsFor(Input);
  return "";
}

static std::vector<std::string> branchIn(Inspection &I, Case &Current) {
  SmallVector<const Term *> Tests = branchesOf(I.Pool, Current, I.Launch.Taken);
  // That there is some work to do is no news.
  erase_if(Tests, [](const Term *Test) {
    const Term *Positive = Test->is(Op::Not) ? Test->Operands[0] : Test;
    return (Positive != Test && Positive->is(Op::Equal) &&
            Positive->Operands[1]->isFalse() &&
            Positive->Operands[0]->inputs().size() != 2) ||
           (Test->is(Op::Less) && Test->Operands[0]->isFalse());
  });
  for (const LaunchState &Other : I.statesOfRun())
    if (Other.Site->Written == I.Site.Written &&
        Other.Taken != I.Launch.Taken && !Tests.empty()) {
      const SmallVector<const Term *> Own =
          guardsOf(I.Pool, Current, Other.Taken);
      erase_if(Tests,
               [&](const Term *Test) { return !is_contained(Own, Test); });
    }
  return branchTexts(Tests);
}

std::vector<std::string> branchOfLimit(Inspection &I) {
  // The first case that shows a kernel's limit is seldom the only one with it.
  Case Whole(I.Pool, I.Launch.Taken);
  return branchIn(I, Whole);
}

std::vector<InputLimit> inputLimitsOf(Inspection &I) {
  std::vector<InputLimit> Limits;
  const bool IsInFull = I.options().FindLimits >= LimitSearch::Both;
  searchLimitedSizes(I, [&](const LimitedSize &Each) {
    std::optional<UpperLimit> Upper = upperLimitOf(I, Each);
    if (Upper && I.C.mayBeGuarded())
      Upper.reset();
    const SmallVector<const Term *> Symbols = inputsOf(Each.Size);
    const Term *Input = Upper                 ? Upper->Input
                        : Symbols.size() == 1 ? Symbols.front()
                                              : Each.Size;
    InputLimit Found{
        .Input = wordsFor(Input),
        .Least =
            static_cast<uint64_t>(IsInFull && (!Upper || Upper->Others.empty())
                                      ? lowerLimitOf(I, Each, Input)
                                      : 0),
        .Most = Upper ? std::optional<uint64_t>(Upper->Most) : std::nullopt,
        .Size =
            Each.Which == Limited::SharedBytes ? "shared memory" : Each.Name};
    if (!Upper && Found.Least != 0 && !Input->is(Op::Symbol) &&
        (Found.Input.empty() || Found.Input.size() > ShortFormula))
      Found.Input = emptiedBy(I, Each);
    if (Found.Input.empty() || (!Upper && Found.Least == 0))
      return std::nullopt;
    if (IsInFull)
      Found.When = branchIn(I, I.C);
    if (Upper && !Upper->Others.empty())
      Found.When.push_back(Upper->Others);
    Limits.push_back(std::move(Found));
    return std::nullopt;
  });
  return Limits;
}

} // namespace launchlint
