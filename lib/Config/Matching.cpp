#include "Config/Matching.h"
#include "Config/Renaming.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace launchlint {

static const Variant *firstNewVariant(const std::set<std::string> &Accepted,
                                      const Finding &Found) {
  const auto New = find_if(Found.Variants, [&](const Variant &Each) {
    return !Accepted.contains(Each.Values);
  });
  return New == Found.Variants.end() ? nullptr : &*New;
}

static bool covers(const std::set<std::string> &Accepted,
                   const Finding &Found) {
  return Accepted.empty() ||
         (!Found.Variants.empty() && !firstNewVariant(Accepted, Found));
}

namespace {

using Entry = Baseline::value_type;

class Matcher {
public:
  Matcher(ArrayRef<Finding> Findings, const Baseline &Entries, StringRef Anchor,
          const MatchRules &Rules)
      : EntryOf(Findings.size()), Findings(Findings), Entries(Entries),
        Anchor(Anchor), Rules(Rules) {}

  void pairEqual();
  void pairAlike();

  /// For each finding; null if it has none.
  std::vector<const Entry *> EntryOf;
  /// The first finding of each entry that is used.
  DenseMap<const Entry *, const Finding *> Users;

private:
  SmallVector<StringRef, 2> checksFor(const Finding &Found) const {
    return Rules.CountsOlderChecks ? silencersOf(Found.Check)
                                   : SmallVector<StringRef, 2>{Found.Check};
  }
  void pair(size_t Index, const Entry &With);

  ArrayRef<Finding> Findings;
  const Baseline &Entries;
  StringRef Anchor;
  const MatchRules &Rules;
};

} // namespace

void Matcher::pair(size_t Index, const Entry &With) {
  if (EntryOf[Index])
    return;
  // An editor shows a header's finding on each call that leads to it.
  const Finding &Found = Findings[Index];
  const Finding &First = *Users.try_emplace(&With, &Found).first->second;
  if (First.Launch == Found.Launch &&
      fingerprintOf(First, Anchor) == fingerprintOf(Found, Anchor))
    EntryOf[Index] = &With;
}

void Matcher::pairEqual() {
  for (const auto [Index, Found] : enumerate(Findings))
    for (Fingerprint Key = fingerprintOf(Found, Anchor);
         const StringRef Check : checksFor(Found)) {
      Key.Check = Check;
      if (const auto Same = Entries.find(Key); Same != Entries.end())
        pair(Index, *Same);
    }
}

/// The pairs that differ least go first, so that what is left over is the
/// launch that is most likely new.
void Matcher::pairAlike() {
  std::multimap<StringRef, const Entry *> Spare;
  for (const Entry &Each : Entries)
    if (!Users.contains(&Each))
      Spare.emplace(Each.first.Function, &Each);
  using Distance = std::tuple<bool, unsigned, bool>;
  std::multimap<Distance, std::pair<size_t, const Entry *>> Candidates;
  for (const auto [Index, Found] : enumerate(Findings)) {
    if (EntryOf[Index])
      continue;
    const Fingerprint New = fingerprintOf(Found, Anchor);
    const SmallVector<StringRef, 2> Checks = checksFor(Found);
    const RenamableCode Code(New.Code, Found.KernelVariable);
    for (const Entry *Each :
         make_second_range(make_range(Spare.equal_range(New.Function)))) {
      const auto &[Old, Values] = *Each;
      if (!is_contained(Checks, Old.Check) ||
          (Old.Path != New.Path && !Rules.GoneFiles.contains(Old.Path)))
        continue;
      const bool HasMoved = Old.Occurrence != New.Occurrence;
      if (const std::optional<unsigned> Renamed = Code.renamedSince(Old.Code);
          Renamed && (*Renamed != 0 || !HasMoved))
        Candidates.insert(
            {{!covers(Values, Found), *Renamed, HasMoved}, {Index, Each}});
    }
  }
  for (const auto &[Index, With] : make_second_range(Candidates))
    pair(Index, *With);
}

size_t dropMatched(std::vector<Finding> &Findings, Baseline &Entries,
                   StringRef Anchor, const MatchRules &Rules) {
  std::vector<Finding> All = std::exchange(Findings, {});
  Matcher Pairs(All, Entries, Anchor, Rules);
  Pairs.pairEqual();
  Pairs.pairAlike();
  for (const auto [Found, Own] : zip(All, Pairs.EntryOf)) {
    if (Own && covers(Own->second, Found))
      continue;
    if (const Variant *New =
            Own ? firstNewVariant(Own->second, Found) : nullptr)
      std::tie(Found.Message, Found.Notes) = std::tie(New->Message, New->Notes);
    Findings.push_back(std::move(Found));
  }
  std::erase_if(Entries,
                [&](const Entry &Each) { return Pairs.Users.contains(&Each); });
  return All.size() - Findings.size();
}

} // namespace launchlint
