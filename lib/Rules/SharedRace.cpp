#include "Rules/Clashes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static StringRef verbOf(const KernelAccess &Step) {
  if (Step.Is == Act::Atomic)
    return "updates";
  return Step.Writes ? "writes" : "reads";
}

/// "tile[2][5]", or "byte 12 of 'stage'" where the access is to no element.
static std::string elementText(const ShownClash &Race) {
  const KernelAccess &Step = *Race.Second.Step;
  if (Step.Is == Act::Storage || Race.First.Step->Is == Act::Storage)
    return "the storage '" + Step.name() + "' of a block-wide primitive";
  std::string Text = Step.name();
  TypeRef Type = Step.Shared->Type;
  int64_t Rest = Race.Number;
  for (; Type->isArray() && Type->Element->Bytes > 0; Type = Type->Element)
    Text += "[" +
            itostr(std::exchange(Rest, Rest % Type->Element->Bytes) /
                   Type->Element->Bytes) +
            "]";
  if (Type->Bytes != Step.Type->Bytes)
    return formatv("byte {0} of '{1}'", Race.Number, Step.name());
  return Step.Shared->Type->isArray() ? Text : "'" + Text + "'";
}

static std::optional<Fix> addBarriers(const ir::Function &Kernel,
                                      ArrayRef<int64_t> Gaps) {
  Edits All;
  for (const int64_t Gap : Gaps)
    append_range(All,
                 insertAfter(Kernel.body()->Gaps[Gap], "__syncthreads();"));
  return fixOf(Gaps.size() == 1 ? "add a barrier" : "add barriers",
               std::move(All));
}

std::optional<Draft> checkSharedRace(Inspection &I) {
  return draftClash(
      I, ClashKind::Race,
      [&](BoundKernel &K, Teamwork &Team, const ShownClash &Race) {
        const auto Acts = [&](const Occasion &Each,
                              StringRef What) -> std::string {
          return formatv("{0} {1} {2}{3}", threadText(K, Race, Each.Rank),
                         verbOf(*Each.Step), What, roundText(K, Each));
        };
        Draft Made = I.draft(
            formatv("{0} and {1}, with no barrier between{2}; the result "
                    "depends on which warp is faster",
                    Acts(Race.First, elementText(Race)),
                    Acts(Race.Second, "it"), settingText(Team, Race)),
            {});
        for (const Occasion &Each : {Race.First, Race.Second})
          append_range(Made.Notes, Each.Step->notes(Acts(Each, "it here")));
        Made.Cause = {Race.First.Step->At, Race.Second.Step->At};
        Made.Repair = addBarriers(*K.Body.Kernel, Team.barriersFor(Race));
        return Made;
      });
}

} // namespace launchlint
