#include "Project/Workers.h"
#include "Config/Paths.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace launchlint {

/// Clang recurses on nested statements. Only the pages in use cost memory.
constexpr unsigned StackBytes = 512U << 20;

/// A signal that comes just before a wait is noticed after this long.
constexpr int PollMilliseconds = 200;

namespace {
struct Worker {
  size_t Job;
  pid_t Process;
  int Pipe;
  std::string Output;
};
} // namespace

static volatile std::sig_atomic_t Interruption = 0;

int interruption() { return Interruption; }

static void handleInterruptions(void (*Handler)(int)) {
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

[[noreturn]] static void runChild(int Pipe, pid_t Parent, unsigned Seconds,
                                  llvm::function_ref<std::string()> Work) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != Parent)
    _exit(1);
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM})
    std::signal(Signal, SIG_DFL);
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  // A source file can make Clang print, with `#pragma clang __debug`.
  const int Nowhere = open("/dev/null", O_WRONLY);
  dup2(Nowhere, STDOUT_FILENO);
  if (!std::getenv("LAUNCHLINT_DEBUG"))
    dup2(Nowhere, STDERR_FILENO);
  alarm(Seconds);
  llvm::thread(std::optional(StackBytes), [&] {
    llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/false);
    Out << Work();
    Out.flush();
    _exit(0);
  }).join();
  _exit(1);
}

static llvm::Expected<Worker>
start(size_t Job, unsigned Seconds,
      llvm::function_ref<std::string(size_t)> Work) {
  std::array<int, 2> Ends;
  const pid_t Parent = getpid();
  if (pipe(Ends.data()) != 0)
    return failure("no worker could be started: " +
                   llvm::Twine(std::strerror(errno)));
  const pid_t Child = fork();
  if (Child == 0)
    runChild(Ends[1], Parent, Seconds, [&] { return Work(Job); });
  const std::string Cause = Child < 0 ? std::strerror(errno) : "";
  close(Ends[1]);
  if (Child > 0)
    return Worker{Job, Child, Ends[0], ""};
  close(Ends[0]);
  return failure("no worker could be started: " + Cause);
}

static llvm::Expected<std::string> finish(Worker &Ended, unsigned Seconds) {
  close(Ended.Pipe);
  int Status = 0;
  while (waitpid(Ended.Process, &Status, 0) < 0 && errno == EINTR)
    ;
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
    return std::move(Ended.Output);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return failure("it took more than " + llvm::Twine(Seconds) +
                   " s; --timeout raises the limit");
  return failure("the parser crashed on it (" +
                 llvm::Twine(WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status))
                                                 : "fatal error") +
                 ")");
}

void runInWorkers(
    size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  std::vector<Worker> Running;
  std::vector<char> Buffer(size_t{1} << 16);
  handleInterruptions([](int Signal) { Interruption = Signal; });
  for (size_t Next = 0;
       (Next < Count || !Running.empty()) && Interruption == 0;) {
    if (Next < Count && Running.size() < Limits.Processes) {
      if (llvm::Expected<Worker> Started = start(Next, Limits.Seconds, Work))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), PollMilliseconds);
    for (size_t I = Running.size(); I-- > 0;) {
      if (Pipes[I].revents == 0)
        continue;
      const ssize_t Bytes = read(Running[I].Pipe, Buffer.data(), Buffer.size());
      if (Bytes > 0) {
        Running[I].Output.append(Buffer.data(), Bytes);
      } else if (Bytes == 0 || errno != EINTR) {
        Done(Running[I].Job, finish(Running[I], Limits.Seconds));
        Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
      }
    }
  }
  for (Worker &Each : Running) {
    kill(Each.Process, SIGTERM);
    llvm::consumeError(finish(Each, Limits.Seconds).takeError());
  }
  handleInterruptions(SIG_DFL);
}

} // namespace launchlint
