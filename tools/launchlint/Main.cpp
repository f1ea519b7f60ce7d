#include "Commands.h"
#include "Server/Server.h"
#include "Workspace/AtomicFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <chrono>
#include <csignal>

using namespace llvm;

namespace launchlint {

void printError(StringRef Message) {
  errs() << "launchlint: error: " << printable(Message) << "\n";
}

bool printErrors(const std::set<std::string> &Errors, const Presenter &Show) {
  for (const std::string &Line : Errors)
    printError(Show.shortened(Line));
  return !Errors.empty();
}

Error emit(const Arguments &Args, function_ref<Error(raw_ostream &)> Print) {
  if (Args.Output.empty() || Args.Output == "-") {
    outs().enable_colors(Args.Colour.value_or(
        outs().has_colors() &&
        sys::Process::GetEnv("NO_COLOR").value_or("").empty()));
    Error Printed = Print(outs());
    outs().flush();
    return Printed;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  if (Error Bad = Print(Out))
    return Bad;
  return writeAtomically(Args.Output, Text);
}

/// A terminal has one line that changes. A log gets a line every ten seconds.
static void showProgress(StringRef Stage, size_t Done, size_t Total,
                         StringRef File) {
  using Clock = std::chrono::steady_clock;
  constexpr size_t LongestName = 50;
  constexpr std::chrono::seconds Pause(10);
  static Clock::time_point LastLine = Clock::now();
  const std::string Line =
      formatv("[{0}/{1}] {2} {3}", Done, Total, Stage,
              printable(sys::path::filename(File).take_front(LongestName)));
  if (errs().is_displayed()) {
    errs() << "\r\033[K" + (Done < Total ? Line : "");
  } else if (Done < Total && Clock::now() - LastLine >= Pause) {
    errs() << "launchlint: " + Line + "\n";
    LastLine = Clock::now();
  }
}

static Status run(ArrayRef<StringRef> Words) {
  Expected<Arguments> Args = parseArguments(Words);
  if (!Args)
    return Args.takeError();
  if (!Args->Question.empty())
    return answerQuestion(*Args);
  if (Args->Chosen == ShowOccupancy)
    return runOccupancy(*Args);
  if (Args->Chosen == Serve)
    return serve({Args->Project, Args->Schedule, Args->BaselineFile,
                  Args->UseBaseline})
               ? Clean
               : EndedEarly;
  if (!Args->Quiet)
    Args->Schedule.Progress = showProgress;
  Expected<std::unique_ptr<Workspace>> Project = Workspace::open(Args->Project);
  if (!Project)
    return Project.takeError();
  if (!(*Project)->tree().gitRefusal().empty())
    errs() << "launchlint: note: .gitignore is not applied, as "
           << printable((*Project)->tree().gitRefusal()) << "\n";
  switch (Args->Chosen) {
  case Translate:
    return runTranslate(*Args, **Project);
  case Init:
    return runInit(*Args, **Project);
  case ShowReport:
    return runReport(*Args, **Project);
  case ShowLimits:
    return runLimits(*Args, **Project);
  case Try:
    return runTry(*Args, **Project);
  default:
    return Args->DumpConfig ? dumpConfiguration(*Args, **Project)
                            : runLint(*Args, **Project);
  }
}

} // namespace launchlint

int main(int Count, char **Words) {
  using namespace launchlint;
  Status Result = run(std::vector<StringRef>(Words + 1, Words + Count));
  if (interruption() != 0)
    std::raise(interruption());
  if (!Result) {
    printError(toString(Result.takeError()));
    return Failed;
  }
  outs().flush();
  if (!outs().has_error())
    return *Result;
  printError("standard output: " + outs().error().message());
  outs().clear_error();
  return Failed;
}
