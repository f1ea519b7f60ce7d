#include "Facts/LeastInputs.h"
#include "Facts/Overflows.h"
#include "Fix/Widen.h"
#include "Rules/Disagreements.h"
#include "Rules/InputLimits.h"
#include "Rules/Sizes.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

/// The instructions that made it, or for a loop's counter the sum that it is
/// first part of.
static ArrayRef<NarrowStep> stepsOf(const KernelBody &Body,
                                    const Overflow &Found) {
  if (const auto Own = Body.NarrowSteps.find(Found.Narrow);
      Own != Body.NarrowSteps.end())
    return Own->second;
  if (Found.Narrow->is(Op::Convert))
    if (const auto Inner = Body.NarrowSteps.find(Found.Narrow->Operands[0]);
        Inner != Body.NarrowSteps.end())
      return Inner->second;
  return {};
}

static uint64_t mostOf(const Overflow &Found) {
  return Found.Narrow->Type.Signed ? uint64_t{INT32_MAX} : UINT32_MAX;
}

/// In the caller's words, or else in the kernel's.
static std::string countOf(BoundKernel &K, const Overflow &Found) {
  const std::string Written = wordsFor(K.asWritten(Found.Narrow));
  return Written.empty() ? describe(Found.Narrow) : Written;
}

/// The count that is cut short, or the elements of what is indexed.
static std::string limitedBy(BoundKernel &K, const Overflow &Found) {
  if (Found.Narrow->is(Op::Symbol))
    return countOf(K, Found);
  const Buffer *Known = Found.Access->Known;
  const std::string Count = Known && Known->Count
                                ? wordsFor(K.Pool.widened((*K.C)(Known->Count)))
                                : "";
  return Count.empty() ? "the elements of " + Found.Access->Own->name() : Count;
}

static std::string messageFor(BoundKernel &K, Overflow &Found) {
  const StringRef Kernel = K.Body.Kernel->DisplayName;
  if (!Found.Shown)
    return formatv(
        "'{0}' multiplies a number from memory by a stride in 32 bits; "
        "in a large tensor the kernel will access the wrong memory",
        Kernel);
  if (Found.Narrow->is(Op::Symbol))
    return formatv(
        "the count '{0}' reaches '{1}' in 32 bits; it is wrong when it is "
        "over {2}",
        countOf(K, Found), Kernel, mostOf(Found));
  const std::string When = K.conditionOf(*Found.Shown, /*WithSize=*/false);
  return formatv(
      "'{0}' forms an index in 32 bits, and it reaches {1}{2}{3}; the "
      "kernel will access the wrong memory",
      Kernel, Found.Meant, When.empty() ? "" : " ", When);
}

/// Whether the witness needs several inputs to suit each other, of which one
/// follows from the others in an unknown way. So does a tensor that an operator
/// keeps from its settings.
static bool isSupposed(BoundKernel &K, const Overflow &Found) {
  if (!Found.Shown || Found.Narrow->is(Op::Symbol))
    return false;
  SmallVector<const Term *> Terms{K.ofKernel(Found.Narrow)};
  append_range(Terms, K.Terms.Grid);
  InputSet Large = freeInputsOf(Terms);
  Large.remove_if([&](const Term *Input) {
    return Found.Shown->Under->numberOf(Input) <= 1;
  });
  const auto IsDerived = [&](const Term *Input) {
    return K.relations().isDerived(Input);
  };
  const bool IsOwnTensor = any_of(freeInputsOf(Found.Access->Size), IsDerived);
  return any_of(Large, [&](const Term *Input) {
    return isState(K.Launch, Input) ||
           (Large.size() > 1 &&
            (IsDerived(Input) || (IsOwnTensor && !Input->Name.empty() &&
                                  isSetting(K.Launch, Input))));
  });
}

static std::optional<Draft> judge(Inspection &I, BoundKernel &K) {
  std::vector<Overflow> All = overflowsIn(K);
  SmallVector<Value> Sizes(I.Launch.Grid.begin(), I.Launch.Grid.end());
  if (All.empty() || !I.C.reach(Sizes) ||
      (All.front().Narrow->is(Op::Symbol) &&
       isSetting(I.Launch, K.asWritten(All.front().Narrow))))
    return std::nullopt;
  if (isSupposed(K, All.front())) {
    I.suspect(UnknownShape, "an index");
    return std::nullopt;
  }
  if (const auto Parameter = find(K.Body.Parameters, All.front().Narrow);
      Parameter != K.Body.Parameters.end())
    Sizes = {I.Launch.Arguments[Parameter - K.Body.Parameters.begin()]};
  Draft Found = I.draft(messageFor(K, All.front()), Sizes);
  Found.Group = I.groupFor(limitedBy(K, All.front()));
  Found.InputBytes = All.front().Bytes;
  SmallVector<NarrowStep> Steps;
  std::set<Location> Noted;
  const auto Note = [&](Location At, const Twine &Text) {
    if (Noted.insert(At).second)
      Found.Notes.push_back({At.place(), Text.str()});
  };
  for (const Overflow &Each : All) {
    if (I.options().FindLimits == LimitSearch::WithKernels)
      Found.Limits.push_back({.Input = limitedBy(K, Each),
                              .Most = mostOf(Each),
                              .Size = "a 32-bit index",
                              .When = branchOfLimit(I)});
    append_range(Steps, stepsOf(K.Body, Each));
    for (const NarrowStep &Step : stepsOf(K.Body, Each))
      Note(Step.Code->At,
           Twine("this ") +
               (static_cast<Op>(Step.Code->Variant) == Op::Add ? "sum"
                                                               : "product") +
               " has 32 bits" +
               (Each.Shown ? ", and reaches " + Twine(Each.Meant) : ""));
    Note(Each.Access->Own->At, Each.Narrow->is(Op::Symbol)
                                   ? "the kernel needs it for this access"
                                   : "the index is used here");
  }
  if (all_of(All, [&](const Overflow &Each) {
        return !stepsOf(K.Body, Each).empty();
      }))
    Found.Repair = widen(Steps);
  return Found;
}

std::optional<Draft> checkIndexOverflow(Inspection &I) {
  return I.examine([&](Agreement &Judged) { return judge(I, Judged.K); },
                   nullptr,
                   /*IsWide=*/true);
}

} // namespace launchlint
