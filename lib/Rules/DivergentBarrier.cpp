#include "Rules/Clashes.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkDivergentBarrier(Inspection &I) {
  return draftClash(
      I, ClashKind::DivergentBarrier,
      [&](BoundKernel &K, Teamwork &Team, const ShownClash &Found) {
        const auto &[Waiting, Passing] = std::tie(Found.First, Found.Second);
        const std::string First = threadText(K, Found, Waiting.Rank),
                          Second = threadText(K, Found, Passing.Rank);
        Draft Made = I.draft(
            formatv("{0} waits at a barrier{1}, and {2} passes it by and waits "
                    "at {3}{4}{5}; the block will hang or "
                    "get out of step",
                    First, roundText(K, Waiting), Second,
                    Waiting.Step == Passing.Step ? "the same one" : "another",
                    roundText(K, Passing), settingText(Team, Found)),
            I.Launch.Block);
        append_range(Made.Notes, Waiting.Step->notes(First + " waits here"));
        append_range(Made.Notes, Passing.Step->notes(Second + " waits here"));
        return Made;
      });
}

} // namespace launchlint
