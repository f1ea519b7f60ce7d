// Runs jobs in other processes, so that a crash or a hang costs one job.
#ifndef LAUNCHLINT_STORE_WORKERS_H
#define LAUNCHLINT_STORE_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace launchlint {

struct WorkerLimits {
  unsigned Processes = 1;
  unsigned Seconds = 0;
};

/// How the error of a worker that died starts.
constexpr std::string_view ParserCrashed = "the parser crashed on it";

/// A forked child that does the jobs it is given, one at a time. The caller
/// must have no other running threads.
class Worker {
public:
  using Work = llvm::function_ref<std::string(size_t Job)>;

  /// With no \p Seconds, a job may take any time.
  static llvm::Expected<Worker> start(unsigned Seconds, Work Do);

  void assign(size_t Job);
  /// To poll for the next `read`.
  int socket() const { return Socket; }
  /// Says whether there is more to come.
  bool read();
  /// The bytes that the job returned. After an error the worker is gone.
  llvm::Expected<std::string> finish();
  /// After an answer: whether a new worker would need much less memory.
  bool hasGrown() const { return Output.back() == 'y'; }
  /// Ends it, unless it is gone.
  void stop();

private:
  Worker(int Process, int Socket, unsigned Seconds)
      : Process(Process), Socket(Socket), Seconds(Seconds) {}

  bool hasAnswer() const;
  int wait();

  int Process;
  int Socket;
  unsigned Seconds;
  /// The length of the answer, its bytes, and whether the worker has grown.
  std::string Output;
};

/// Calls \p Work for each index below \p Count in a forked child, and \p Done
/// here with the bytes that it returned. Several times a second, \p Waiting is
/// told how many are done, and one that is not.
void runInWorkers(
    size_t Count, WorkerLimits Limits, Worker::Work Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done,
    llvm::function_ref<void(size_t, size_t)> Waiting = nullptr);

/// The signal, such as Ctrl-C's, that ended a call of runInWorkers early, or 0.
/// The program should then clean up and raise it again.
int interruption();

} // namespace launchlint

#endif
