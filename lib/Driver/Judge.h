// Gets the report on each unit's launches, from the cache or from a worker.
#ifndef LAUNCHLINT_DRIVER_JUDGE_H
#define LAUNCHLINT_DRIVER_JUDGE_H

#include "Driver/ProjectCatalogue.h"
#include "launchlint/Analysis.h"

namespace launchlint {

struct JudgeOptions : StoreOptions {
  bool DescribeLaunches = false;
  LimitSearch FindLimits = LimitSearch::None;
  std::optional<Trial> Tried;
};

/// Before any comment or exclusion has been applied.
struct Judgement : Report {
  /// Why there is no report, or "".
  std::string Failure;
  Inquiries RestsOn;
  /// What we defined for the other files that were read: "NAME", or "NAME=2".
  std::vector<std::string> AssumedMacros;
  /// The keys of the units that were read for it, and of those that were
  /// parsed.
  std::vector<std::string> Read, Parsed;
  /// Why each of the other files that failed did so.
  std::map<std::string, std::string> OtherFailures;

  // NOLINTNEXTLINE(*-shadowing-base-method): it is found by name.
  auto fields() {
    return std::tuple_cat(
        Report::fields(),
        std::tie(Failure, RestsOn, AssumedMacros, Read, Parsed, OtherFailures));
  }
};

class Judge {
public:
  Judge(Workspace &Project, ModuleStore &Parses, JudgeOptions Opts)
      : Project(Project), Parses(Parses), Opts(std::move(Opts)) {}

  /// Judges those that have no report yet. They must have been parsed.
  void run(llvm::ArrayRef<const Unit *> Units);

  const Judgement &resultOf(const Unit &Each) const {
    return Results.at(&Each);
  }
  const std::map<const Unit *, Judgement> &results() const { return Results; }

  /// What the units would give if these files had these texts. The other units
  /// stay as they are.
  std::vector<std::pair<ParseResult, Judgement>>
  tryOut(llvm::ArrayRef<const Unit *> Units, const Overlay &Texts);

private:
  struct Case {
    const Unit *Source;
    /// The host's pass, and then the GPU's.
    std::vector<const ParseResult *> Passes;
    std::string Key;
  };

  ProjectCatalogue &catalogueFor(const Unit &Each);
  std::vector<const Unit *> devicePassesOf(const Unit &Host);
  Case caseOf(const Unit &Each);
  Options optionsFor(const Unit &Source) const;
  Judgement judge(const Case &Given);
  void judgeInWorkers(llvm::ArrayRef<Case> Cases,
                      llvm::function_ref<void(size_t, Judgement)> Finish);

  Workspace &Project;
  ModuleStore &Parses;
  const JudgeOptions Opts;
  RelatedFiles Related{Project};
  std::map<MacroSet, ProjectCatalogue> Catalogues;
  std::map<const Unit *, Judgement> Results;
};

/// "NAME", or "NAME=2", for each.
std::vector<std::string> assumedMacrosOf(const Unit &Each);

} // namespace launchlint

#endif
