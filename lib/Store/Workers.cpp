#include "Store/Workers.h"
#include "Config/Paths.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace launchlint {

/// Clang recurses on nested statements. Only the pages in use cost memory.
constexpr unsigned StackBytes = 512U << 20;

/// A new process costs as much as a small file, and more in a large run. An old
/// one has what Clang never frees, so it goes once it has grown by this much.
constexpr long MostGrowthKibibytes = 384 << 10;

/// A worker that is told to stop has this long to remove its files.
constexpr int StopMilliseconds = 1000;

constexpr int OutOfMemoryStatus = 3;

/// A signal that comes just before a wait is noticed after this long.
constexpr int PollMilliseconds = 200;

static volatile std::sig_atomic_t Interruption = 0;

int interruption() { return Interruption; }

static void handleInterruptions(void (*Handler)(int)) {
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

static long peakKibibytes() {
  rusage Own{};
  getrusage(RUSAGE_SELF, &Own);
  return Own.ru_maxrss;
}

/// In bytes.
static rlim_t memoryLimit() {
  rlimit Space{RLIM_INFINITY, RLIM_INFINITY};
  rlimit Data = Space;
  getrlimit(RLIMIT_AS, &Space);
  getrlimit(RLIMIT_DATA, &Data);
  return std::min(Space.rlim_cur, Data.rlim_cur);
}

/// Clang touches much fresh memory, and a fault for each small page would take
/// a sixth of its time.
static void preferLargePages() {
#ifdef __GLIBC__
  constexpr int Reserve = 512 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  // The heap keeps what it is given back.
  const std::unique_ptr<void, decltype(&std::free)> Block(
      std::aligned_alloc(getpagesize(), Reserve), &std::free);
  if (Block)
    madvise(Block.get(), Reserve, MADV_HUGEPAGE);
#endif
}

[[noreturn]] static void runChild(int Socket, pid_t Parent, unsigned Seconds,
                                  Worker::Work Do) {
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
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  const auto Serve = [&] {
    llvm::raw_fd_ostream Out(Socket, /*shouldClose=*/false);
    const long AtStart = peakKibibytes();
    for (size_t Job = 0;
         recv(Socket, &Job, sizeof Job, MSG_WAITALL) == sizeof Job;) {
      alarm(Seconds);
      std::string Answer = Do(Job);
      Answer.push_back(peakKibibytes() - AtStart > MostGrowthKibibytes ? 'y'
                                                                       : 'n');
      alarm(0);
      llvm::support::endian::write<uint64_t>(Out, Answer.size(),
                                             llvm::endianness::native);
      Out << Answer;
      Out.flush();
    }
    _exit(0);
  };
  // A worker's own worker has the large stack already. A new thread could even
  // be given that of an ancestor, whose objects are still in use.
  static bool IsWorker = false;
  if (std::exchange(IsWorker, true))
    Serve();
  // A limit also counts what is only reserved.
  if (memoryLimit() == RLIM_INFINITY)
    preferLargePages();
  const unsigned Stack = std::min<rlim_t>(StackBytes, memoryLimit() / 16);
  llvm::thread(std::optional(Stack), Serve).join();
  _exit(1);
}

llvm::Expected<Worker> Worker::start(unsigned Seconds, Work Do) {
  std::array<int, 2> Ends;
  const pid_t Parent = getpid();
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, Ends.data()) != 0)
    return failure("no worker could be started: " +
                   llvm::Twine(std::strerror(errno)));
  const pid_t Child = fork();
  if (Child == 0) {
    close(Ends[0]);
    runChild(Ends[1], Parent, Seconds, Do);
  }
  const std::string Cause = Child < 0 ? std::strerror(errno) : "";
  close(Ends[1]);
  if (Child > 0)
    return Worker(Child, Ends[0], Seconds);
  close(Ends[0]);
  return failure("no worker could be started: " + Cause);
}

void Worker::assign(size_t Job) {
  Output.clear();
  // If it is gone, `finish` says so.
  send(Socket, &Job, sizeof Job, MSG_NOSIGNAL);
}

bool Worker::hasAnswer() const {
  return Output.size() >= sizeof(uint64_t) &&
         Output.size() - sizeof(uint64_t) ==
             llvm::support::endian::read<uint64_t>(Output.data(),
                                                   llvm::endianness::native);
}

bool Worker::read() {
  std::array<char, size_t{1} << 16> Buffer;
  const ssize_t Bytes = ::read(Socket, Buffer.data(), Buffer.size());
  if (Bytes > 0)
    Output.append(Buffer.data(), Bytes);
  return Bytes > 0 ? !hasAnswer() : Bytes < 0 && errno == EINTR;
}

int Worker::wait() {
  close(std::exchange(Socket, -1));
  int Status = 0;
  while (waitpid(Process, &Status, 0) < 0 && errno == EINTR)
    ;
  return Status;
}

void Worker::stop() {
  if (Socket < 0)
    return;
  // One that has workers of its own only notes the signal, and winds up.
  kill(Process, SIGTERM);
  shutdown(Socket, SHUT_WR);
  for (pollfd End{Socket, POLLIN, 0};
       poll(&End, 1, StopMilliseconds) > 0 && read();)
    ;
  kill(Process, SIGKILL);
  wait();
}

llvm::Expected<std::string> Worker::finish() {
  if (hasAnswer())
    return llvm::StringRef(Output)
        .drop_front(sizeof(uint64_t))
        .drop_back()
        .str();
  const int Status = wait();
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return failure("it took more than " + llvm::Twine(Seconds) +
                   " s; --timeout raises the limit");
  const std::string Limit = memoryLimit() == RLIM_INFINITY
                                ? ""
                                : "; ulimit allows " +
                                      std::to_string(memoryLimit() >> 20) +
                                      " MiB of memory";
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return failure("memory ran out" + Limit);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
    return failure("its worker was killed, as happens when memory runs out; "
                   "a lower -j needs less");
  return failure(llvm::Twine(ParserCrashed) + " (" +
                 llvm::Twine(WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status))
                                                 : "fatal error") +
                 ")" + Limit);
}

void runInWorkers(
    size_t Count, WorkerLimits Limits, Worker::Work Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done,
    llvm::function_ref<void(size_t, size_t)> Waiting) {
  struct Busy {
    Worker Process;
    size_t Job = 0;
  };
  std::vector<Busy> Running;
  size_t Next = 0;
  const auto AssignNext = [&](Busy &To) { To.Process.assign(To.Job = Next++); };
  handleInterruptions([](int Signal) { Interruption = Signal; });
  // A worker is not charged for the time of its own workers.
  const unsigned SecondsLeft = alarm(0);
  while ((Next < Count || !Running.empty()) && Interruption == 0) {
    if (Next < Count && Running.size() < Limits.Processes) {
      if (llvm::Expected<Worker> Started = Worker::start(Limits.Seconds, Work))
        AssignNext(Running.emplace_back(std::move(*Started)));
      else
        Done(Next++, Started.takeError());
      continue;
    }
    if (Waiting)
      Waiting(Next - Running.size(), Running.front().Job);
    std::vector<pollfd> Sockets;
    Sockets.reserve(Running.size());
    for (const Busy &Each : Running)
      Sockets.push_back({Each.Process.socket(), POLLIN, 0});
    poll(Sockets.data(), Sockets.size(), PollMilliseconds);
    for (size_t I = Running.size(); I-- > 0;) {
      Busy &Each = Running[I];
      if (Sockets[I].revents == 0 || Each.Process.read())
        continue;
      const size_t Job = Each.Job;
      llvm::Expected<std::string> Output = Each.Process.finish();
      if (Output && Next < Count && !Each.Process.hasGrown()) {
        AssignNext(Each);
      } else {
        Each.Process.stop();
        Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
      }
      Done(Job, std::move(Output));
    }
  }
  for (Busy &Each : Running)
    Each.Process.stop();
  if (Waiting && Count != 0)
    Waiting(Count, 0);
  alarm(SecondsLeft);
  handleInterruptions(SIG_DFL);
}

} // namespace launchlint
