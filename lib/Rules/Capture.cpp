#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

static bool isLegacyStream(Inspection &I) {
  constexpr uint64_t LegacyHandle = 1;
  const std::optional<uint64_t> Handle = I.C.exact(I.Launch.Stream);
  return Handle == LegacyHandle ||
         (Handle == 0U && !I.platform().HasPerThreadStream);
}

std::optional<Draft> checkCapture(Inspection &I) {
  const auto Judge = [&]() -> std::optional<Draft> {
    if (!I.C(I.Launch.IsCapturing)->isTrue() || !isLegacyStream(I) ||
        !I.C.reach({}))
      return std::nullopt;
    const std::string When =
        I.C.conditionOf({I.Launch.IsCapturing, I.Launch.Stream});
    Draft Found = I.draft("launch goes to the legacy default stream while "
                          "another stream is captured" +
                              (When.empty() ? "" : " " + When) +
                              "; it will fail, or be missing from the graph",
                          I.Launch.Stream);
    if (const Trace *Begun =
            findStep(I.C, I.Launch.IsCapturing, Step::Assigned))
      Found.Notes.push_back({Begun->Loc.place(), "the capture begins here"});
    if (const ir::Variable *Stream =
            I.Site.HasStream ? nullptr : I.Launch.Code->detail().Stream)
      Found.Repair = passStream(I.Site, Stream->Name);
    return Found;
  };
  return I.search({I.Launch.IsCapturing, I.Launch.Stream}, Judge,
                  [&] { return I.C(I.Launch.IsCapturing)->isFalse(); });
}

} // namespace launchlint
