#include "Rules/InputLimits.h"

namespace launchlint {

std::optional<Draft> checkUnbounded(Inspection &I) {
  return searchLimitedSizes(
      I, [&](const LimitedSize &Each) -> std::optional<Draft> {
        const std::optional<UpperLimit> Upper = upperLimitOf(I, Each);
        if (!Upper)
          return std::nullopt;
        Draft Found =
            I.draft(llvm::formatv("nothing keeps {0} within {1} limit of {2}; "
                                  "the launch fails when '{3}' is over {4}",
                                  Each.Name, Each.Whose, Each.Limit,
                                  describe(Upper->Input), Upper->Most),
                    Each.Parts);

        Found.Repair = assertWithin(
            I.Site,
            SizeLimit{
                Each.Which, Each.Limit,
                Upper->Input->is(Op::Symbol) ? describe(Upper->Input) : "",
                Upper->Most,
                &I.Site.In->outermost() == I.Launch.Stack->root().Function});
        return Found;
      });
}

} // namespace launchlint
