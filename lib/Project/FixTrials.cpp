#include "Project/FixTrials.h"
#include "Config/Paths.h"

using namespace llvm;

namespace launchlint {

using Fixes = std::vector<const FindingRecord *>;

static std::string harmDone(const UnitResult &Before, const UnitResult &After) {
  if (!After.Failure.empty())
    return "the fixed text could not be analysed: " + After.Failure;
  for (const auto &[Message, Count] : After.ParseErrors) {
    const auto Earlier = Before.ParseErrors.find(Message);
    // One more use of what a missing header declares is no new error.
    if (Earlier == Before.ParseErrors.end() ||
        (Count > Earlier->second &&
         ParseError{{}, Message}.missingName().empty()))
      return "it would add an error: " + Message;
  }
  std::map<std::tuple<StringRef, StringRef, StringRef>, int> Spare;
  for (const FindingRecord &Found : Before.Problems)
    ++Spare[{Found.At.File, Found.Function, Found.Check}];
  for (const FindingRecord &Found : After.Problems)
    if (--Spare[{Found.At.File, Found.Function, Found.Check}] < 0)
      return "it would add a finding of " + Found.Check;
  return "";
}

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

  /// Says whether that has added to Harms.
  bool tryOut(const FixPlan &Plan) {
    std::vector<const Unit *> Untried;
    for (const Unit *Each : Units)
      if (const Fixes Seen = fixesSeenBy(*Each, Plan);
          !Seen.empty() && std::exchange(LastTried[Each], Seen) != Seen)
        Untried.push_back(Each);
    const size_t Known = Harms.size();
    const std::vector<UnitResult> Results = Work.tryOut(Untried, textsOf(Plan));
    for (const auto [Each, After] : zip(Untried, Results))
      if (std::string Harm = harmDone(Work.resultOf(*Each), After);
          !Harm.empty() && interruption() == 0 &&
          none_of(LastTried[Each], [&](const FindingRecord *Found) {
            return Harms.contains(Found);
          })) {
        Fixes Accepted;
        blame(*Each, LastTried[Each], std::move(Harm), Accepted);
      } else if (!Harm.empty()) {
        LastTried.erase(Each);
      }
    return Harms.size() != Known;
  }

  DenseMap<const FindingRecord *, std::string> Harms;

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
             std::string Harm, Fixes &Accepted) {
    if (Suspects.size() == 1) {
      Harms[Suspects.front()] = std::move(Harm);
      return;
    }
    const size_t Middle = Suspects.size() / 2;
    for (const ArrayRef<const FindingRecord *> Half :
         {Suspects.take_front(Middle), Suspects.drop_front(Middle)}) {
      Fixes Both = Accepted;
      append_range(Both, Half);
      std::string Own =
          harmDone(Work.resultOf(Each),
                   Work.tryOut(&Each, textsOf(planFixes(Both))).front());
      if (Own.empty())
        Accepted = std::move(Both);
      else
        blame(Each, Half, std::move(Own), Accepted);
    }
  }

  ArrayRef<const Unit *> Units;
  Scheduler &Work;
  std::map<const Unit *, Fixes> LastTried;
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
    return Tried.Harms.lookup(&Found);
  };
  // A fix that is dropped may make room for one that conflicted with it.
  for (;;)
    if (FixPlan Plan = planFixes(Problems, ObjectionTo); !Tried.tryOut(Plan))
      return Plan;
}

} // namespace launchlint
