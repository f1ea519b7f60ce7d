// The program's commands. Each returns its exit status.
#ifndef LAUNCHLINT_TOOLS_COMMANDS_H
#define LAUNCHLINT_TOOLS_COMMANDS_H

#include "Arguments.h"
#include "Output/Formats.h"

namespace launchlint {

enum ExitStatus : uint8_t {
  Clean = 0,
  HasFindings = 1,
  Failed = 2,
  /// The language server protocol asks for 1.
  EndedEarly = 1
};

using Status = llvm::Expected<ExitStatus>;

Status runLint(const Arguments &Args, Workspace &Project);
Status runReport(const Arguments &Args, Workspace &Project);
Status runLimits(const Arguments &Args, Workspace &Project);
Status runTry(const Arguments &Args, Workspace &Project);
Status runInit(const Arguments &Args, Workspace &Project);
Status runTranslate(const Arguments &Args, Workspace &Project);
Status runOccupancy(const Arguments &Args);
Status dumpConfiguration(const Arguments &Args, Workspace &Project);
/// --help, --list-checks and their kin.
Status answerQuestion(const Arguments &Args);

void printError(llvm::StringRef Message);
/// Prints the errors, and says whether there were any.
bool printErrors(const std::set<std::string> &Errors, const Presenter &Show);
/// Sends what \p Print writes to the file of -o, or to standard output.
llvm::Error emit(const Arguments &Args,
                 llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Print);

} // namespace launchlint

#endif
