#include "Server/Documents.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <poll.h>

using namespace llvm;

namespace launchlint {

/// An outdated job may go on this long, as what it caches serves the next.
constexpr std::chrono::seconds Grace(3);
constexpr int PollMilliseconds = 200;

void Documents::stopJob() {
  if (Running)
    Running->Process.stop();
  Running.reset();
}

Documents::Document *Documents::find(StringRef File) {
  const auto Known =
      find_if(Open, [&](const Document &Each) { return Each.File == File; });
  return Known == Open.end() ? nullptr : &*Known;
}

void Documents::outdate() {
  for (Document &Each : Open)
    for (Answer &Old : Each.Answers)
      Old.Current.reset();
  if (Running)
    Running->IsOutdated = true;
}

void Documents::noteChange(const std::string &Path) {
  // A build writes many files, and our own work writes to the cache.
  if (StringRef(Path).contains("/.git/") ||
      (!Opts.Schedule.CacheFolder.empty() &&
       isUnder(Path, realPath(Opts.Schedule.CacheFolder))))
    return;
  Kept.forget(Path);
  const bool MayBeAFolder =
      sys::fs::is_directory(Path) ||
      (!sys::fs::exists(Path) && !sys::path::has_extension(Path));
  if (isCodeName(Path) || MayBeAFolder || Sought.contains(Path) ||
      Path.ends_with(DatabaseName) || Path.ends_with("/.gitignore"))
    outdate();
  else if (Running)
    Running->ChangedMeanwhile.insert(Path);
}

void Documents::setFolders(std::set<std::string> Given) {
  Folders = std::move(Given);
  outdate();
}

void Documents::turnTo(StringRef File) {
  Open.sort([&](const Document &A, const Document &B) {
    return A.File == File && B.File != File;
  });
}

void Documents::setText(const std::string &File, std::string Text) {
  if (!find(File))
    Open.push_back({File});
  turnTo(File);
  Opts.Project.Texts[File] = std::move(Text);
  outdate();
}

void Documents::close(const std::string &File) {
  if (Document *Closed = find(File))
    for (Answer &Each : Closed->Answers)
      for (Reader &Read : Each.Waiting)
        Read({});
  Open.remove_if([&](const Document &Each) { return Each.File == File; });
  Opts.Project.Texts.erase(File);
  outdate();
}

void Documents::closeAll() {
  stopJob();
  while (!Open.empty())
    close(std::string(Open.front().File));
}

void Documents::ask(const std::string &File, Topic About, Reader Read) {
  Document *Asked = find(File);
  if (!Asked)
    Read({});
  else if (const std::optional<json::Array> &Current =
               Asked->Answers[About].Current)
    Read(*Current);
  else
    Asked->Answers[About].Waiting.push_back(std::move(Read));
}

/// The file at hand, then those about which the editor has asked, then the
/// rest.
std::optional<std::pair<std::string, Topic>> Documents::mostUrgent() const {
  for (const bool OnlyIfAsked : {true, false})
    for (const Document &Each : Open)
      for (const Topic About : {Findings, Launches})
        if (const Answer &Known = Each.Answers[About];
            !Known.Current &&
            (!Known.Waiting.empty() ||
             (About == Findings && (!OnlyIfAsked || &Each == &Open.front()))))
          return std::pair(Each.File, About);
  return std::nullopt;
}

void Documents::startNext() {
  while (const std::optional<std::pair<std::string, Topic>> Next =
             mostUrgent()) {
    const auto &[File, About] = *Next;
    Expected<Worker> Started = Worker::start(/*Seconds=*/0, [&](size_t) {
      for (const std::string &Folder : Folders)
        if (isUnder(File, Folder))
          std::ignore = sys::fs::set_current_path(Folder);
      return formatv("{0}", json::Value(answerAbout(File, About, Opts))).str();
    });
    if (Started) {
      Started->assign(0);
      Running = {std::move(*Started), File, About,
                 std::chrono::steady_clock::now()};
      return;
    }
    fail(File, About, Started.takeError());
  }
}

void Documents::finishJob(Job Done) {
  Expected<std::string> Output = Done.Process.finish();
  Done.Process.stop();
  Expected<json::Value> Parsed =
      Output ? json::parse(*Output) : Output.takeError();
  json::Array Fresh;
  if (Parsed) {
    for (const json::Value &Path : *Parsed->getAsObject()->getArray("files"))
      Sought.insert(Path.getAsString().value_or(""));
    Fresh = std::move(*Parsed->getAsObject()->getArray("fresh"));
  }
  if (Done.IsOutdated || any_of(Done.ChangedMeanwhile, [&](StringRef Path) {
        return Sought.contains(Path);
      }))
    consumeError(Parsed.takeError());
  else if (Parsed)
    settle(Done.File, Done.About,
           std::move(*Parsed->getAsObject()->getArray("entries")));
  else
    fail(Done.File, Done.About, Parsed.takeError());
  for (const json::Value &Path : Fresh)
    Kept.keep(Path.getAsString().value_or(""));
}

bool Documents::mustGiveWay(const Job &Current) const {
  const std::optional<std::pair<std::string, Topic>> Next = mostUrgent();
  if (Next && Next->first == Open.front().File && Next->first != Current.File)
    return true;
  return Current.IsOutdated &&
         std::chrono::steady_clock::now() - Current.Start > Grace;
}

void Documents::fail(const std::string &File, Topic About, Error Cause) {
  const std::string Text = toString(std::move(Cause));
  settle(File, About,
         About == Findings ? json::Array{failureOf(File, Text)}
                           : json::Array());
}

void Documents::settle(const std::string &File, Topic About,
                       json::Array Entries) {
  if (About == Findings)
    Found(File, Entries);
  Answer &Settled = find(File)->Answers[About];
  for (Reader &Read : std::exchange(Settled.Waiting, {}))
    Read(Entries);
  Settled.Current = std::move(Entries);
}

void Documents::workUntilReadable(int Input) {
  // Messages that wait may outdate the next job, so they come first.
  for (int Patience = 0;; Patience = Running ? PollMilliseconds : -1) {
    std::array<pollfd, 2> Ends{
        pollfd{Input, POLLIN, 0},
        pollfd{Running ? Running->Process.socket() : -1, POLLIN, 0}};
    poll(Ends.data(), Ends.size(), Patience);
    if (Ends[0].revents != 0)
      return;
    if (Running && Ends[1].revents != 0 && !Running->Process.read()) {
      Job Done = std::move(*Running);
      Running.reset();
      finishJob(std::move(Done));
    } else if (Running && mustGiveWay(*Running)) {
      stopJob();
    }
    if (!Running)
      startNext();
  }
}

} // namespace launchlint
