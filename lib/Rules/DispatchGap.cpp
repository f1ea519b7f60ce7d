#include "Rules/DispatchGap.h"
#include "Facts/Notes.h"
#include "Fix/Guards.h"
#include "Rules/Sizes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I, const DispatchMiss &Miss,
                                  Case &C, bool IsSpelled) {
  const Term *Selector = C(Miss.Selector);
  const Trace *Made = originOf(C, Miss.Selector).Why;
  // A remainder, or a count of none, may well leave nothing to do.
  if ((IsSpelled ? !Selector->isTrue() : Selector->Sources != Input) ||
      (Made && (Made->Operator == Op::Rem || Made->Operator == Op::BitAnd)))
    return std::nullopt;
  if (IsSpelled && is_contained(Miss.Labels, Selector->Number))
    return std::nullopt;
  Query Unlisted;
  Unlisted.Required = {I.exceeds(Selector, 0)};
  // In a row of plain `if`s, a value may have had its arm already.
  for (const int64_t Label : Miss.Labels)
    Unlisted.Required.push_back(I.Pool.negate(I.Pool.binary(
        Op::Equal, Selector, I.Pool.constant(Label, Selector->Type))));
  std::optional<Model> Inputs =
      C.reach(Miss.Selector, IsSpelled ? Query() : Unlisted);
  if (!Inputs || C.findUnevaluated(IsSpelled ? Supposing::TestsOfData
                                             : Supposing::RunTimeTests))
    return std::nullopt;
  SmallVector<int64_t> Labels = Miss.Labels;
  sort(Labels);
  const std::string Value = itostr(Inputs->evaluate(Selector).value_or(0));
  const std::string Known =
      join(map_range(Labels, [](int64_t Each) { return itostr(Each); }), ", ");
  Draft Found{
      .Message = formatv(
          "a kernel is launched for {0}, and none for {1}{2}; the work is "
          "left undone in silence",
          Known, Value,
          IsSpelled ? "" : ", which " + countText(Selector) + " may be"),
      .Notes = historyOf(C, Miss.Selector).Notes,
      .Values = IsSpelled ? Value : "",
      .Stack = Miss.Stack};
  if (const std::string Input = wordsFor(Selector);
      !IsSpelled && !Input.empty())
    Found.Limits.push_back({.Input = Input,
                            .Size = "the kernel's contract",
                            .Requires = Input + " is one of " + Known});
  std::ranges::reverse(Found.Notes);
  Found.Notes.push_back(
      {Miss.At.place(), "the launch is chosen by this value"});
  return Found;
}

std::optional<Draft> findDispatchGap(Inspection &I, bool IsSpelled) {
  std::optional<Draft> Found;
  for (const DispatchMiss *Miss : I.misses(/*OnlyOfEntries=*/!IsSpelled))
    if (Case C(I.Pool, Miss->Taken); C.split(Miss->Selector, [&] {
          return (Found = judge(I, *Miss, C, IsSpelled)).has_value();
        }))
      break;
  return Found;
}

std::optional<Draft> checkDispatchGap(Inspection &I) {
  return findDispatchGap(I, /*IsSpelled=*/true);
}

} // namespace launchlint
