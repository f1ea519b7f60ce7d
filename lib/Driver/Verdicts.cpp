#include "Driver/Verdicts.h"
#include "Support/Variants.h"

using namespace llvm;

namespace launchlint {

StringRef nameOf(Question Asked) {
  return Asked == Question::Sizes ? "sizes" : "error";
}

void mergeFindings(std::vector<Finding> &Findings) {
  std::map<std::pair<Place, std::string>, Finding> Merged;
  for (const Finding &Found : Findings)
    if (const auto [Slot, IsNew] =
            Merged.try_emplace({Found.At, Found.Check}, Found);
        !IsNew) {
      mergeVariants(Slot->second.Variants, Found.Variants);
      // A header's fix must suit every file that includes it.
      if (Found.Edits.empty())
        Slot->second.Edits.clear();
    }
  Findings.clear();
  for (Finding &Found : make_second_range(Merged))
    Findings.push_back(std::move(Found));
}

static void merge(LaunchRecord &Kept, LaunchRecord Other) {
  append_range(Kept.Limits, Other.Limits);
  Kept.ServesTensors |= Other.ServesTensors;
  Kept.HasStream |= Other.HasStream;
  // A template's pattern, or a failed parse, adds nothing to an instance.
  if (Other.AwaitsInstance != Kept.AwaitsInstance ||
      Other.Obstacle != Kept.Obstacle)
    return;
  if (Other.ErrorVerdict > Kept.ErrorVerdict) {
    Kept.ErrorVerdict = Other.ErrorVerdict;
    Kept.ErrorDoubt = std::move(Other.ErrorDoubt);
  }
  // The guess has supplied what did not parse without it.
  const bool IsMended = Kept.IsGuessed && !Other.IsGuessed &&
                        Other.SizesDoubt.Kind == Doubt::Cause::Unparsed;
  if (!Kept.SizesDoubt && !IsMended)
    Kept.SizesDoubt = std::move(Other.SizesDoubt);
  if (!IsMended)
    Kept.Kernel.add(std::move(Other.Kernel));
  if (Other.BlockKnown != Kept.BlockKnown)
    return;
  for (Configuration &New : Other.Configurations)
    if (Kept.Configurations.size() < MostConfigurations &&
        none_of(Kept.Configurations,
                [&](const Configuration &Old) { return Old.isLike(New); }))
      Kept.Configurations.push_back(std::move(New));
}

void mergeLaunches(std::vector<LaunchRecord> &Launches) {
  const auto KeyOf = [](const LaunchRecord &Launch) {
    return std::tuple(Launch.At, Launch.Index,
                      static_cast<bool>(Launch.Obstacle), Launch.AwaitsInstance,
                      !Launch.BlockKnown);
  };
  stable_sort(Launches, [&](const LaunchRecord &A, const LaunchRecord &B) {
    return KeyOf(A) < KeyOf(B);
  });
  std::vector<LaunchRecord> Merged;
  for (LaunchRecord &Launch : Launches)
    if (Merged.empty() || Merged.back().At != Launch.At ||
        Merged.back().Index != Launch.Index)
      Merged.push_back(std::move(Launch));
    else
      merge(Merged.back(), std::move(Launch));
  Launches = std::move(Merged);
}

std::vector<OpenQuestion> openQuestionsOf(ArrayRef<LaunchRecord> Launches,
                                          ArrayRef<Finding> Findings) {
  std::set<Place> Unchecked;
  for (const Finding &Found : Findings)
    if (Found.Check == UncheckedErrorCheck)
      Unchecked.insert(Found.At);
  std::vector<OpenQuestion> Open;
  for (const auto [Index, Launch] : enumerate(Launches)) {
    if (const Doubt Why = Launch.Obstacle ? Launch.Obstacle : Launch.SizesDoubt)
      Open.push_back({Launch.At, Index, Question::Sizes, Why});
    Doubt Why = Launch.Obstacle ? Launch.Obstacle : Launch.ErrorDoubt;
    if (Launch.AwaitsInstance && Launch.ErrorVerdict == Verdict::Fault)
      Why = {Doubt::Cause::Template,
             "the error is left to the callers of the template '" +
                 Launch.Function + "', which has no instance"};
    if (Why && !Launch.IgnoresError && !Unchecked.contains(Launch.At) &&
        !Unchecked.contains(Launch.Begin))
      Open.push_back({Launch.At, Index, Question::Error, Why});
  }
  return Open;
}

size_t launchesIn(ArrayRef<OpenQuestion> Questions) {
  std::set<size_t> Launches;
  for (const OpenQuestion &Open : Questions)
    Launches.insert(Open.Launch);
  return Launches.size();
}

} // namespace launchlint
