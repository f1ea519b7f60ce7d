#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

/// "when 'rows' is over 1048560", given inputs with which \p Size is too large.
static std::string failingInput(const Term *Size, uint64_t Limit,
                                Model Inputs) {
  SmallVector<const Term *, 2> Symbols;
  forEachSymbol(Size, [&](const Term *Symbol) {
    if (Symbol->has(Input))
      Symbols.push_back(Symbol);
  });
  const auto FailsAt = [&](int64_t Number) {
    Inputs.set(Symbols.front(), Number);
    return Inputs.evaluate(Size).value_or(0) > static_cast<int64_t>(Limit);
  };
  int64_t Bad =
      Symbols.size() == 1 ? Inputs.evaluate(Symbols.front()).value_or(0) : 0;
  if (Bad <= 1 || FailsAt(1))
    return llvm::formatv("when '{0}' is over {1}", describe(Size), Limit);
  int64_t Good = 1;
  while (Bad - Good > 1) {
    const int64_t Middle = Good + (Bad - Good) / 2;
    (FailsAt(Middle) ? Bad : Good) = Middle;
  }
  return llvm::formatv("when '{0}' is over {1}", describe(Symbols.front()),
                       Good);
}

static std::optional<Draft> judge(Inspection &I, const Twine &What,
                                  const Term *Size, uint64_t Limit,
                                  StringRef Whose, ArrayRef<Value> Parts) {
  if (!followsInput(Size))
    return std::nullopt;
  Query Over;
  Over.LargestInput = INT32_MAX;
  // A size beyond this was negative, which is cuda-risk-maybe-empty's concern.
  Over.Required = {I.exceeds(Size, Limit),
                   I.Pool.negate(I.exceeds(Size, INT32_MAX))};
  const std::optional<Model> Inputs = I.C.reach(Parts, Over);
  if (!Inputs)
    return std::nullopt;
  return I.draft(
      llvm::formatv(
          "nothing keeps {0} within {1} limit of {2}; the launch fails {3}",
          What, Whose, Limit, failingInput(Size, Limit, *Inputs)),
      Parts);
}

static std::optional<Draft> judgeBlock(Inspection &I, StringRef Whose) {
  const Term *Threads = I.Pool.constant(1, LongType);
  for (const Value &Size : I.Launch.Block)
    Threads =
        I.Pool.binary(Op::Mul, Threads, I.Pool.convert(I.C(Size), LongType));
  const uint64_t Limit = I.mostThreads();
  if (auto Found = judge(
          I, "the block", Threads, Limit,
          Limit < I.oldestTarget().ThreadsPerBlock ? "the kernel's" : Whose,
          I.Launch.Block))
    return Found;
  return judge(I, "block.z", I.C(I.Launch.Block[2]), I.oldestTarget().Block[2],
               Whose, I.Launch.Block[2]);
}

static std::optional<Draft> judgeShared(Inspection &I, StringRef Whose) {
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
  std::optional<Draft> Found =
      judge(I, "the bytes of dynamic shared memory", Bytes,
            Allowed.Total - Allowed.Static, IsOwn ? "the kernel's" : Whose,
            I.Launch.SharedBytes);
  if (Found)
    Found->Unless = Allowed.Unless;
  return Found;
}

std::optional<Draft> checkUnbounded(Inspection &I) {
  const Target &T = I.oldestTarget();
  const std::string Whose = "the " + T.name();
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Value Size = I.Launch.Grid[Axis];
    if (auto Found = I.search(
            Size,
            [&] {
              return judge(I, "grid." + Twine(axisName(Axis)), I.C(Size),
                           T.Grid[Axis], Whose, Size);
            },
            [&] {
              return T.Grid[Axis] >= INT32_MAX ||
                     I.C.greatest(Size) <= T.Grid[Axis];
            }))
      return Found;
  }
  if (auto Found =
          I.search(I.kernelAndBlock(), [&] { return judgeBlock(I, Whose); }))
    return Found;
  return I.search({I.Launch.Kernel, I.Launch.SharedBytes, I.Launch.SharedLimit},
                  [&] { return judgeShared(I, Whose); });
}

} // namespace launchlint
