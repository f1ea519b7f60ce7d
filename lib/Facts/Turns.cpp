#include "Facts/Turns.h"

using namespace llvm;

namespace launchlint {

/// Whether \p Later is reached only by way of \p Earlier.
static bool continues(const Path *Later, const Path *Earlier) {
  while (Later && Earlier && Later->Length > Earlier->Length)
    Later = Later->Before;
  return !Earlier || Later == Earlier;
}

void giveTurns(MutableArrayRef<LaunchState> Launches) {
  std::map<std::vector<const void *>, const Path *> Seen;
  DenseMap<const ir::Site *, SmallVector<LaunchState *>> Distinct;
  for (LaunchState &Launch : Launches) {
    std::vector<const void *> Key{Launch.Site, Launch.Kernel.T};
    for (const Value &Each : Launch.sizes())
      Key.push_back(Each.T);
    for (const Value &Each : Launch.Arguments)
      Key.push_back(Each.T);
    // Only for inputs do the guards on the way matter.
    const bool HasInputs = any_of(drop_begin(Key), [](const void *T) {
      return static_cast<const Term *>(T)->has(Input);
    });
    if (const auto [Slot, IsNew] =
            Seen.try_emplace(std::move(Key), Launch.Taken);
        !IsNew && (!HasInputs || continues(Launch.Taken, Slot->second)))
      Launch.Against = Turn::Repeated;
    else
      Distinct[Launch.Site].push_back(&Launch);
  }
  for (const auto &States : make_second_range(Distinct))
    for (size_t Index = limitOf(Tuning::EdgeStates);
         Index + limitOf(Tuning::EdgeStates) < States.size(); ++Index)
      States[Index]->Against = Turn::PassedOver;
}

} // namespace launchlint
