#include "Rules/InputLimits.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

static SizeLimit guardFor(Inspection &I, const LimitedSize &Size,
                          const UpperLimit &Upper) {
  if (!Upper.Input->is(Op::Symbol) || !Upper.Others.empty())
    return {Size.Which, Size.Limit};
  const std::string Input = wordsFor(Upper.Input);
  return {Size.Which, Size.Limit, Input, Upper.Most, isAtHand(I, Upper.Input)};
}

std::optional<Draft> checkUnbounded(Inspection &I) {
  std::optional<Draft> Least;
  SmallVector<SizeLimit> Guards;
  SizeLimit Last;
  const auto Judge = [&](const LimitedSize &Each) -> std::optional<Draft> {
    const std::optional<UpperLimit> Upper =
        is_contained(map_range(Guards, std::mem_fn(&SizeLimit::Size)),
                     Each.Which)
            ? std::nullopt
            : upperLimitOf(I, Each);
    if (!Upper)
      return std::nullopt;
    const std::string Input = wordsFor(Upper->Input);
    Draft Found =
        I.draft(formatv("nothing keeps {0} within {1} limit of {2}; "
                        "the launch fails when '{3}' is over {4}{5}",
                        Each.Name, Each.Whose, Each.Limit, Input, Upper->Most,
                        Upper->Others.empty() ? "" : " and " + Upper->Others),
                Each.Parts);
    Found.Group = I.groupFor(Input);
    Found.InputBytes = Upper->Bytes;
    Last = guardFor(I, Each, *Upper);
    return Found;
  };
  // The message is of the size that fails first, and one guard is for all.
  while (std::optional<Draft> Found = searchLimitedSizes(I, Judge)) {
    Guards.push_back(Last);
    if (!Least || Found->InputBytes < Least->InputBytes)
      Least = std::move(Found);
  }
  if (Least)
    Least->Repair = assertWithin(I.Site, Guards);
  return Least;
}

} // namespace launchlint
