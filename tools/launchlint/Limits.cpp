#include "Commands.h"
#include "Output/Contracts.h"

using namespace llvm;

namespace launchlint {

Status runLimits(const Arguments &Args, Workspace &Project) {
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.FindLimits = LimitSearch::Both;
  const Outcome Result = Linter(Project, Schedule, {}).run();
  if (interruption() != 0)
    return Failed;
  const Presenter Show(Project.tree(), Project.anchor());
  const std::vector<Contract> Contracts = contractsOf(Result.Launches);
  if (Error Bad = emit(Args, [&](raw_ostream &Out) {
        if (Args.Format == "json")
          printContractsJson(Contracts, Result, Show, Out);
        else
          printContracts(Contracts, Out);
        return Error::success();
      }))
    return Bad;
  const size_t Unsure =
      count_if(Result.Undecided, [](const OpenQuestion &Open) {
        return Open.Asked == Question::Sizes;
      });
  errs() << "launchlint: " << counted(Contracts.size(), "input")
         << " with limits in "
         << counted(Result.Launches.size(), "launch", "launches");
  if (Unsure != 0)
    errs() << "; the sizes of " << Unsure << " are undecided, and may set more";
  errs() << "\n";
  return printErrors(Result.Failures, Show) ? Failed : Clean;
}

} // namespace launchlint
