#include "Server/Documents.h"
#include "llvm/Support/FormatVariadic.h"
#include <poll.h>

using namespace llvm;

namespace launchlint {

/// An outdated job may go on this long, as what it caches serves the next.
constexpr std::chrono::seconds Grace(3);
constexpr int PollMilliseconds = 200;

Documents::~Documents() {
  if (Running)
    Running->Process.stop();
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

void Documents::setText(const std::string &File, std::string Text) {
  if (!find(File))
    Open.push_back({File});
  Open.sort([&](const Document &A, const Document &B) {
    return A.File == File && B.File != File;
  });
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

void Documents::startNext() {
  for (const Document &Each : Open)
    for (const Topic About : {Findings, Launches}) {
      if (Each.Answers[About].Current ||
          (About == Launches && Each.Answers[About].Waiting.empty()))
        continue;
      Expected<Worker> Started = Worker::start(/*Seconds=*/0, [&](size_t) {
        return formatv("{0}", json::Value((About == Findings
                                               ? findingsFor
                                               : launchesFor)(Each.File, Opts)))
            .str();
      });
      if (Started) {
        Started->assign(0);
        Running = {std::move(*Started), Each.File, About,
                   std::chrono::steady_clock::now()};
        return;
      }
      settle(Each.File, About, Started.takeError());
    }
}

void Documents::settle(const std::string &File, Topic About,
                       Expected<std::string> Output) {
  Expected<json::Value> Parsed =
      Output ? json::parse(*Output) : Output.takeError();
  json::Array Entries;
  if (Parsed)
    Entries = std::move(*Parsed->getAsArray());
  else if (const std::string Cause = toString(Parsed.takeError());
           About == Findings)
    Entries.push_back(failureOf(File, Cause));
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
      Expected<std::string> Output = Running->Process.finish();
      Running->Process.stop();
      if (Running->IsOutdated)
        consumeError(Output.takeError());
      else
        settle(Running->File, Running->About, std::move(Output));
      Running.reset();
    } else if (Running && Running->IsOutdated &&
               std::chrono::steady_clock::now() - Running->Start > Grace) {
      Running->Process.stop();
      Running.reset();
    }
    if (!Running)
      startNext();
  }
}

} // namespace launchlint
