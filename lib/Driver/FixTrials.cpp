#include "Driver/FixTrials.h"
#include "Config/Paths.h"
#include "Driver/FixHarms.h"

using namespace llvm;

namespace launchlint {

using Fixes = std::vector<const Finding *>;

/// Each halving of the suspects costs two parses.
constexpr unsigned MostHalvings = 16;

static Overlay textsOf(const FixPlan &Plan) {
  Overlay Texts;
  for (const auto &[File, Change] : Plan.Files)
    Texts[File] = Change.after();
  return Texts;
}

namespace {

class Trials {
public:
  Trials(ArrayRef<const Unit *> Units, const ModuleStore &Work, Judge &Verdicts)
      : Units(Units), Work(Work), Verdicts(Verdicts) {}

  /// Says whether that has added to Objections.
  bool tryOut(const FixPlan &Plan) {
    std::vector<const Unit *> Untried;
    for (const Unit *Each : Units)
      if (const Fixes Seen = fixesSeenBy(*Each, Plan);
          !Seen.empty() && std::exchange(LastTried[Each], Seen) != Seen)
        Untried.push_back(Each);
    const size_t Known = Objections.size();
    const auto Results = Verdicts.tryOut(Untried, textsOf(Plan));
    for (const auto [Each, After] : zip(Untried, Results)) {
      const Harms Done = harmsTo(*Each, Plan, After);
      if (Done.empty() || interruption() != 0)
        continue;
      const Fixes Tried = std::exchange(LastTried[Each], {});
      Objections.insert(Done.ByFix.begin(), Done.ByFix.end());
      if (Fixes Accepted; none_of(Tried, [&](const Finding *Found) {
            return Objections.contains(Found);
          }))
        blame(*Each, Tried, Done.Unplaced, Accepted);
    }
    return Objections.size() != Known;
  }

  DenseMap<const Finding *, std::string> Objections;

private:
  Harms harmsTo(const Unit &Each, const FixPlan &Plan,
                const std::pair<ParseResult, Judgement> &After) const {
    return harmsDone(Plan, {Work.resultOf(Each), Verdicts.resultOf(Each)},
                     {After.first, After.second});
  }

  Fixes fixesSeenBy(const Unit &Each, const FixPlan &Plan) const {
    StringSet<> Read;
    for (const Reading &Source : Work.resultOf(Each).Sources)
      Read.insert(Source.File);
    Fixes Seen;
    copy_if(Plan.Fixed, std::back_inserter(Seen), [&](const Finding *Found) {
      return any_of(Found->Edits, [&](const TextEdit &Edit) {
        return Read.contains(Edit.File);
      });
    });
    return Seen;
  }

  /// Halves the suspects, which do this harm on top of the accepted fixes.
  void blame(const Unit &Each, ArrayRef<const Finding *> Suspects,
             const std::string &Harm, Fixes &Accepted) {
    if (Suspects.size() == 1 || ++Halvings[&Each] > MostHalvings) {
      for (const Finding *Found : Suspects)
        Objections[Found] =
            Suspects.size() == 1 ? Harm : "with others in its file, " + Harm;
      return;
    }
    const size_t Middle = Suspects.size() / 2;
    for (const ArrayRef<const Finding *> Half :
         {Suspects.take_front(Middle), Suspects.drop_front(Middle)}) {
      Fixes Both = Accepted;
      append_range(Both, Half);
      const FixPlan Plan = planFixes(Both);
      const Harms Done =
          harmsTo(Each, Plan, Verdicts.tryOut(&Each, textsOf(Plan)).front());
      Objections.insert(Done.ByFix.begin(), Done.ByFix.end());
      if (Done.empty())
        Accepted = std::move(Both);
      else if (Done.ByFix.empty())
        blame(Each, Half, Done.Unplaced, Accepted);
    }
  }

  ArrayRef<const Unit *> Units;
  const ModuleStore &Work;
  Judge &Verdicts;
  std::map<const Unit *, Fixes> LastTried;
  std::map<const Unit *, unsigned> Halvings;
};

} // namespace

std::string objectionToChanging(const std::string &File, Workspace &Project) {
  if (Project.isLeftOut(File))
    return "it would change a file that is left out";
  if (!isUnder(File, Project.root()) && !Project.selection().contains(File))
    return "it would change a file outside the project";
  return "";
}

FixPlan planHarmlessFixes(ArrayRef<const Finding *> Problems,
                          ArrayRef<const Unit *> Units, Workspace &Project,
                          const ModuleStore &Work, Judge &Verdicts) {
  Trials Tried(Units, Work, Verdicts);
  const auto ObjectionTo = [&](const Finding &Found) -> std::string {
    for (const TextEdit &Edit : Found.Edits)
      if (std::string Objection = objectionToChanging(Edit.File, Project);
          !Objection.empty())
        return Objection;
    return Tried.Objections.lookup(&Found);
  };
  // A fix that is dropped may make room for one that conflicted with it.
  for (;;)
    if (FixPlan Plan = planFixes(Problems, ObjectionTo); !Tried.tryOut(Plan))
      return Plan;
}

} // namespace launchlint
