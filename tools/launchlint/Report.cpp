#include "Commands.h"
#include "Config/Paths.h"
#include "Output/LaunchReport.h"

using namespace llvm;

namespace launchlint {

static void printObject(json::Object Data, raw_ostream &Out) {
  json::OStream(Out, 2).value(std::move(Data));
  Out << "\n";
}

Status runReport(const Arguments &Args, Workspace &Project) {
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.DescribeLaunches = true;
  Schedule.FindLimits = LimitSearch::Both;
  const Outcome Result = Linter(Project, Schedule, {}).run();
  if (interruption() != 0)
    return Failed;
  const Presenter Show(Project.tree(), Project.anchor());
  const json::Object Report = launchReportOf(Result, Show);
  if (Error Bad = emit(Args, [&](raw_ostream &Out) -> Error {
        if (Args.Format == "html")
          return printReportPage(Report, Out);
        if (Args.Format == "json")
          printObject(Report, Out);
        else
          printReportText(Report, Out);
        return Error::success();
      }))
    return Bad;
  return printErrors(Result.Failures, Show) ? Failed : Clean;
}

Status runOccupancy(const Arguments &Args) {
  const Target &T = Args.Project.Targets.front();
  if (!hasOccupancyFigures(T))
    return failure("there are no occupancy figures for " + T.name());
  json::Object Sum = occupancyOf(T, Args.Block.value_or(Shape()),
                                 {0, Args.Registers, Args.SharedBytes});
  Sum["limits"] = limitsOf(T);
  if (Args.Format == "json")
    printObject(std::move(Sum), outs());
  else
    printOccupancyText(Sum, outs());
  return Clean;
}

} // namespace launchlint
