#include "Tidy/SharedEdits.h"
#include <map>

using namespace llvm;

namespace launchlint {

void shareEdits(std::vector<Finding> &Findings,
                function_ref<StringRef(StringRef File)> TextOf) {
  std::map<TextEdit, Finding *> Owners;
  for (const bool IsSafe : {true, false})
    for (Finding &Found : Findings)
      if (Found.FixIsSafe == IsSafe)
        for (const TextEdit &Edit : std::exchange(Found.Edits, {}))
          Owners.try_emplace(Edit, &Found);

  // At one offset, neighbours that are applied together become one insertion.
  using Run = std::pair<TextEdit, Finding *>;
  std::map<std::pair<StringRef, unsigned>, SmallVector<Run, 1>> Insertions;
  for (const auto &[Edit, Owner] : Owners)
    if (Edit.Rank == 0)
      Owner->Edits.push_back(Edit);
    else if (auto &Runs = Insertions[{Edit.File, Edit.Offset}];
             !Runs.empty() && Runs.back().second->FixIsSafe == Owner->FixIsSafe)
      Runs.back().first.Text += Edit.Text;
    else
      Runs.emplace_back(Edit, Owner);

  // Tied to the characters on either side, the others keep their order.
  for (auto &Runs : make_second_range(Insertions)) {
    TextEdit &First = Runs.front().first, &Last = Runs.back().first;
    const StringRef Text = TextOf(First.File);
    if (Runs.size() > 2) {
      Last.Text += Text.substr(Last.Offset, 1);
      Last.Length = 1;
    }
    if (Runs.size() > 1 && First.Offset > 0) {
      First.Text.insert(First.Text.begin(), Text[--First.Offset]);
      First.Length = 1;
    }
    for (const auto &[Edit, Owner] : Runs)
      Owner->Edits.push_back(Edit);
  }
}

} // namespace launchlint
