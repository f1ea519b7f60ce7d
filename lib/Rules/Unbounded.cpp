#include "Engine/Route.h"
#include "Rules/InputLimits.h"
#include "Rules/Sizes.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint {

static SizeLimit guardFor(Inspection &I, const LimitedSize &Size,
                          const UpperLimit &Upper) {
  if (!Upper.Input->is(Op::Symbol) || !Upper.Others.empty())
    return {Size.Which, Size.Limit};
  const std::string Input = wordsFor(Upper.Input);
  return {Size.Which, Size.Limit, Input, Upper.Most, isAtHand(I, Upper.Input)};
}

/// Whether a method reads it from its object, and not from an argument.
static bool isOfObject(const LaunchState &Launch, const Term *Input) {
  const ir::Function &Entry = *Launch.Stack->root().Function;
  return Entry.has(ir::Function::Method) && isField(Input) &&
         none_of(Entry.Parameters, [&](const ir::Variable *Each) {
           return Each->Name == wholeOf(Input)->Name.ltrim('&');
         });
}

namespace {
struct OpenLimit {
  Draft Found;
  /// How it is told after another.
  std::string Clause;
};
} // namespace

std::optional<Draft> checkUnbounded(Inspection &I) {
  SmallVector<SizeLimit> Guards;
  SizeLimit LastGuard;
  std::string LastClause;
  const auto Judge = [&](const LimitedSize &Each) -> std::optional<Draft> {
    const std::optional<UpperLimit> Upper =
        is_contained(map_range(Guards, std::mem_fn(&SizeLimit::Size)),
                     Each.Which)
            ? std::nullopt
            : upperLimitOf(I, Each);
    if (!Upper)
      return std::nullopt;
    const std::string Input = wordsFor(Upper->Input);
    const std::string When =
        formatv("when '{0}' is over {1}{2}", Input, Upper->Most,
                Upper->Others.empty() ? "" : " and " + Upper->Others);
    Draft Found = I.draft(formatv("nothing keeps {0} within {1} limit of {2}; "
                                  "the launch fails {3}",
                                  Each.Name, Each.Whose, Each.Limit, When),
                          Each.Parts);
    Found.Group = I.groupFor(Input, isOfObject(I.Launch, Upper->Input));
    Found.InputBytes = Upper->Bytes;
    LastGuard = guardFor(I, Each, *Upper);
    LastClause = formatv(", and by {0} {1}", Each.Name, When);
    return Found;
  };
  std::vector<OpenLimit> All;
  while (std::optional<Draft> Found = searchLimitedSizes(I, Judge)) {
    Guards.push_back(LastGuard);
    All.push_back({std::move(*Found), LastClause});
  }
  if (All.empty())
    return std::nullopt;
  // The size that fails first leads, and each input is named once.
  stable_sort(All, [](const OpenLimit &A, const OpenLimit &B) {
    return A.Found.InputBytes < B.Found.InputBytes;
  });
  Draft Least = All.front().Found;
  StringSet<> Named{Least.Group};
  for (const OpenLimit &Each : drop_begin(All))
    if (Named.insert(Each.Found.Group).second)
      Least.Message += Each.Clause;
  Least.Repair = assertWithin(I.Site, Guards);
  return Least;
}

} // namespace launchlint
