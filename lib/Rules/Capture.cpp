#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static bool isLegacyStream(Inspection &I) {
  constexpr uint64_t LegacyHandle = 1;
  const std::optional<uint64_t> Handle = I.C.exact(I.Launch.Stream);
  return Handle == LegacyHandle ||
         (Handle == 0U &&
          llvm::none_of(
              std::array{"CUDA_API_PER_THREAD_DEFAULT_STREAM",
                         "HIP_API_PER_THREAD_DEFAULT_STREAM"},
              [&](StringRef Name) { return isMacro(Name, I.context()); }));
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
      Found.Notes.push_back({Begun->Loc, "the capture begins here"});
    if (const ValueDecl *Stream =
            I.Site.Stream
                ? nullptr
                : I.syntax().streamAtHand(*I.Site.Call, *I.Site.Function))
      Found.Repair = passStream(I.Edit, I.Site, Stream->getName());
    return Found;
  };
  return I.search({I.Launch.IsCapturing, I.Launch.Stream}, Judge,
                  [&] { return I.C(I.Launch.IsCapturing)->isFalse(); });
}

} // namespace launchlint
