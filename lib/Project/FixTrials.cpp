#include "Project/FixTrials.h"
#include "Config/Paths.h"
#include "Project/FixHarms.h"

using namespace llvm;

namespace launchlint {

using Fixes = std::vector<const FindingRecord *>;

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
  Trials(ArrayRef<const Unit *> Units, Scheduler &Work)
      : Units(Units), Work(Work) {}

  /// Says whether that has added to Objections.
  bool tryOut(const FixPlan &Plan) {
    std::vector<const Unit *> Untried;
    for (const Unit *Each : Units)
      if (const Fixes Seen = fixesSeenBy(*Each, Plan);
          !Seen.empty() && std::exchange(LastTried[Each], Seen) != Seen)
        Untried.push_back(Each);
    const size_t Known = Objections.size();
    const std::vector<UnitResult> Results = Work.tryOut(Untried, textsOf(Plan));
    for (const auto [Each, After] : zip(Untried, Results)) {
      const Harms Done = harmsDone(Plan, Work.resultOf(*Each), After);
      if (Done.empty() || interruption() != 0)
        continue;
      const Fixes Tried = std::exchange(LastTried[Each], {});
      Objections.insert(Done.ByFix.begin(), Done.ByFix.end());
      if (Fixes Accepted; none_of(Tried, [&](const FindingRecord *Found) {
            return Objections.contains(Found);
          }))
        blame(*Each, Tried, Done.Unplaced, Accepted);
    }
    return Objections.size() != Known;
  }

  DenseMap<const FindingRecord *, std::string> Objections;

private:
  Fixes fixesSeenBy(const Unit &Each, const FixPlan &Plan) const {
    StringSet<> Read;
    for (const Reading &Source : Work.resultOf(Each).Sources)
      Read.insert(Source.File);
    Fixes Seen;
    copy_if(Plan.Fixed, std::back_inserter(Seen),
            [&](const FindingRecord *Found) {
              return any_of(Found->Edits, [&](const TextEdit &Edit) {
                return Read.contains(Edit.File);
              });
            });
    return Seen;
  }

  /// Halves the suspects, which do this harm on top of the accepted fixes.
  void blame(const Unit &Each, ArrayRef<const FindingRecord *> Suspects,
             const std::string &Harm, Fixes &Accepted) {
    if (Suspects.size() == 1 || ++Halvings[&Each] > MostHalvings) {
      for (const FindingRecord *Found : Suspects)
        Objections[Found] =
            Suspects.size() == 1 ? Harm : "with others in its file, " + Harm;
      return;
    }
    const size_t Middle = Suspects.size() / 2;
    for (const ArrayRef<const FindingRecord *> Half :
         {Suspects.take_front(Middle), Suspects.drop_front(Middle)}) {
      Fixes Both = Accepted;
      append_range(Both, Half);
      const FixPlan Plan = planFixes(Both);
      const Harms Done = harmsDone(Plan, Work.resultOf(Each),
                                   Work.tryOut(&Each, textsOf(Plan)).front());
      Objections.insert(Done.ByFix.begin(), Done.ByFix.end());
      if (Done.empty())
        Accepted = std::move(Both);
      else if (Done.ByFix.empty())
        blame(Each, Half, Done.Unplaced, Accepted);
    }
  }

  ArrayRef<const Unit *> Units;
  Scheduler &Work;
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

FixPlan planHarmlessFixes(ArrayRef<const FindingRecord *> Problems,
                          ArrayRef<const Unit *> Units, Workspace &Project,
                          Scheduler &Work) {
  Trials Tried(Units, Work);
  const auto ObjectionTo = [&](const FindingRecord &Found) -> std::string {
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
