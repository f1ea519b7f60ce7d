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

llvm::Expected<Worker> Worker::start(unsigned Seconds,
                                     llvm::function_ref<std::string()> Work) {
  std::array<int, 2> Ends;
  const pid_t Parent = getpid();
  if (::pipe(Ends.data()) != 0)
    return failure("no worker could be started: " +
                   llvm::Twine(std::strerror(errno)));
  const pid_t Child = fork();
  if (Child == 0)
    runChild(Ends[1], Parent, Seconds, Work);
  const std::string Cause = Child < 0 ? std::strerror(errno) : "";
  close(Ends[1]);
  if (Child > 0)
    return Worker(Child, Ends[0], Seconds);
  close(Ends[0]);
  return failure("no worker could be started: " + Cause);
}

bool Worker::read() {
  std::array<char, size_t{1} << 16> Buffer;
  const ssize_t Bytes = ::read(Pipe, Buffer.data(), Buffer.size());
  if (Bytes > 0)
    Output.append(Buffer.data(), Bytes);
  return Bytes > 0 || (Bytes < 0 && errno == EINTR);
}

void Worker::stop() {
  kill(Process, SIGTERM);
  llvm::consumeError(finish().takeError());
}

llvm::Expected<std::string> Worker::finish() {
  close(Pipe);
  int Status = 0;
  while (waitpid(Process, &Status, 0) < 0 && errno == EINTR)
    ;
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
    return std::move(Output);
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
  std::vector<std::pair<size_t, Worker>> Running;
  handleInterruptions([](int Signal) { Interruption = Signal; });
  for (size_t Next = 0;
       (Next < Count || !Running.empty()) && Interruption == 0;) {
    if (Next < Count && Running.size() < Limits.Processes) {
      if (llvm::Expected<Worker> Started =
              Worker::start(Limits.Seconds, [&] { return Work(Next); }))
        Running.emplace_back(Next, std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const auto &[Job, Each] : Running)
      Pipes.push_back({Each.pipe(), POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), PollMilliseconds);
    for (size_t I = Running.size(); I-- > 0;)
      if (auto &[Job, Each] = Running[I];
          Pipes[I].revents != 0 && !Each.read()) {
        Done(Job, Each.finish());
        Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
      }
  }
  for (auto &[Job, Each] : Running)
    Each.stop();
  handleInterruptions(SIG_DFL);
}

} // namespace launchlint
