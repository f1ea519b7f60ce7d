// The order in which findings are shown, and which of them have one cause.
#include "Output/Formats.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace launchlint {

static bool isRisk(const Finding &Found) {
  return Found.Check.starts_with("cuda-risk-");
}

/// With no cause of its own, the first note is where the value came from. With
/// no note either, only the function tells.
static std::string causeOf(const Finding &Found) {
  if (!Found.Cause.empty())
    return Found.Cause;
  const Remark First = Found.Notes.empty()
                           ? Remark{{Found.At.File}, Found.Function}
                           : Found.Notes.front();
  return join_items('\n', Found.Message, First.At.File, utostr(First.At.Line),
                    First.Text);
}

std::vector<FindingGroup> groupsOf(const Outcome &Result) {
  using Cause = std::pair<StringRef, std::string>;
  MapVector<Cause, FindingGroup, std::map<Cause, unsigned>,
            std::vector<std::pair<Cause, FindingGroup>>>
      ByCause;
  for (const Finding &Found : Result.Problems)
    ByCause[{Found.Check, causeOf(Found)}].push_back(&Found);
  std::vector<FindingGroup> Groups;
  append_range(Groups, make_second_range(ByCause));
  // What goes wrong with any input comes first, and a risk that has no least
  // input last.
  const auto RankOf = [](const FindingGroup &Group) {
    uint64_t Least = UINT64_MAX;
    for (const Finding *Each : Group)
      Least = std::min(Least, Each->InputBytes.value_or(Least));
    return std::pair(isRisk(*Group.front()),
                     isRisk(*Group.front()) ? Least : 0);
  };
  stable_sort(Groups, [&](const FindingGroup &A, const FindingGroup &B) {
    return RankOf(A) < RankOf(B);
  });
  return Groups;
}

std::vector<GroupedFinding> findingsInOrder(const Outcome &Result,
                                            const Presenter &Show) {
  std::vector<GroupedFinding> All;
  for (const FindingGroup &Group : groupsOf(Result))
    for (const Finding *Each : Group)
      All.push_back(
          {Each, fingerprintOf(*Group.front(), Show.anchor()).digest()});
  // The findings of the default checks keep to the order of the source.
  std::stable_sort(
      All.begin(),
      find_if(All,
              [](const GroupedFinding &Each) { return isRisk(*Each.Found); }),
      [](const GroupedFinding &A, const GroupedFinding &B) {
        return A.Found < B.Found;
      });
  return All;
}

} // namespace launchlint
