// Runs jobs in processes of their own, so that a crash or a hang costs one job.
#ifndef LAUNCHLINT_PROJECT_WORKERS_H
#define LAUNCHLINT_PROJECT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace launchlint {

struct WorkerLimits {
  unsigned Processes = 1;
  unsigned Seconds = 0;
};

/// One job in a forked child. The caller must have no other running threads.
class Worker {
public:
  /// With no \p Seconds, it may take any time.
  static llvm::Expected<Worker> start(unsigned Seconds,
                                      llvm::function_ref<std::string()> Work);

  /// To poll for the next `read`.
  int pipe() const { return Pipe; }
  /// Says whether there is more to come.
  bool read();
  /// One of these two ends it. This gives the bytes that the job returned.
  llvm::Expected<std::string> finish();
  void stop();

private:
  Worker(int Process, int Pipe, unsigned Seconds)
      : Process(Process), Pipe(Pipe), Seconds(Seconds) {}

  int Process;
  int Pipe;
  unsigned Seconds;
  std::string Output;
};

/// Calls \p Work for each index below \p Count in a forked child, and \p Done
/// here with the bytes that it returned.
void runInWorkers(
    size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// The signal, such as Ctrl-C's, that ended a call of runInWorkers early, or 0.
/// The program should then clean up and raise it again.
int interruption();

} // namespace launchlint

#endif
