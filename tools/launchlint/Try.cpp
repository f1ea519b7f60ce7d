#include "Commands.h"
#include "Output/TrialText.h"

using namespace llvm;

namespace launchlint {

Status runTry(const Arguments &Args, Workspace &Project) {
  Expected<TrialOutcome> Result =
      tryEntry(Project, Args.Schedule, Args.Function, Args.Inputs);
  if (!Result)
    return Result.takeError();
  if (interruption() != 0)
    return Failed;
  const Presenter Show(Project.tree(), Project.anchor());
  if (Error Bad = emit(Args, [&](raw_ostream &Out) {
        (Args.Format == "json" ? printTrialJson : printTrial)(*Result, Show,
                                                              Out);
        return Error::success();
      }))
    return Bad;
  for (const std::string &Other : Result->Namesakes)
    errs() << "launchlint: note: '" << printable(Args.Function)
           << "' also stands for '" << printable(Other)
           << "', which was not run\n";
  Result->Failures.insert(Project.problems().begin(), Project.problems().end());
  return printErrors(Result->Failures, Show) ? Failed
         : Result->Findings.empty()          ? Clean
                                             : HasFindings;
}

} // namespace launchlint
