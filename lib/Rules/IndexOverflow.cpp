#include "Facts/Overflows.h"
#include "Fix/Widen.h"
#include "Rules/Disagreements.h"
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

static std::string messageFor(BoundKernel &K, Overflow &Found) {
  const StringRef Kernel = K.Body.Kernel->DisplayName;
  if (!Found.Shown)
    return formatv(
        "'{0}' multiplies a number from memory by a stride in 32 bits; "
        "in a large tensor the kernel will access the wrong memory",
        Kernel);
  if (Found.Narrow->is(Op::Symbol))
    return formatv(
        "the count {0} reaches '{1}' in 32 bits; it is wrong when it is "
        "over {2}",
        countText(K.asWritten(Found.Narrow)), Kernel,
        Found.Narrow->Type.Signed ? uint64_t{INT32_MAX} : UINT32_MAX);
  const std::string When = K.conditionOf(*Found.Shown);
  return formatv(
      "'{0}' forms an index in 32 bits, and it reaches {1}{2}{3}; the "
      "kernel will access the wrong memory",
      Kernel, Found.Meant, When.empty() ? "" : " ", When);
}

static std::optional<Draft> judge(Inspection &I, BoundKernel &K) {
  std::vector<Overflow> All = overflowsIn(K);
  SmallVector<Value> Sizes(I.Launch.Grid.begin(), I.Launch.Grid.end());
  if (All.empty() || !I.C.reach(Sizes))
    return std::nullopt;
  if (const auto Parameter = find(K.Body.Parameters, All.front().Narrow);
      Parameter != K.Body.Parameters.end())
    Sizes = {I.Launch.Arguments[Parameter - K.Body.Parameters.begin()]};
  Draft Found = I.draft(messageFor(K, All.front()), Sizes);
  SmallVector<NarrowStep> Steps;
  std::set<Location> Noted;
  const auto Note = [&](Location At, const Twine &Text) {
    if (Noted.insert(At).second)
      Found.Notes.push_back({At.place(), Text.str()});
  };
  for (const Overflow &Each : All) {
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
