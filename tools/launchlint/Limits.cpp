#include "Commands.h"
#include "Driver/Trials.h"
#include "Output/Contracts.h"

using namespace llvm;

namespace launchlint {

Status runLimits(const Arguments &Args, Workspace &Project) {
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.FindLimits = LimitSearch::WithKernels;
  const Outcome Result = Linter(Project, Schedule, {}).run();
  if (interruption() != 0)
    return Failed;
  const Presenter Show(Project.tree(), Project.anchor());
  std::vector<Contract> Contracts = contractsOf(Result.Launches);
  if (!Args.Function.empty()) {
    std::erase_if(Contracts, [&](const Contract &Each) {
      return !isOf(Each, Args.Function);
    });
    if (Error Bad = Contracts.empty()
                        ? requireEntry(Project, Schedule, Args.Function)
                        : Error::success())
      return Bad;
  }
  if (Error Bad = emit(Args, [&](raw_ostream &Out) {
        if (Args.Format == "json")
          printContractsJson(Contracts, Result, Show, Out);
        else
          printContracts(Contracts, Show, Out);
        return Error::success();
      }))
    return Bad;
  const size_t Unsure =
      count_if(Result.Undecided, [](const OpenQuestion &Open) {
        return Open.Asked == Question::Sizes;
      });
  errs() << "launchlint: " << counted(Contracts.size(), "limit") << " in "
         << counted(Result.Launches.size(), "launch", "launches");
  if (Unsure != 0)
    errs() << "; the sizes of " << Unsure << " are undecided, and may set more";
  errs() << "\n";
  return printErrors(Result.Failures, Show) ? Failed : Clean;
}

} // namespace launchlint
