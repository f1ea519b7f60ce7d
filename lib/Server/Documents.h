// The editor's open files, and the work that keeps what is known of them
// current.
#ifndef LAUNCHLINT_SERVER_DOCUMENTS_H
#define LAUNCHLINT_SERVER_DOCUMENTS_H

#include "Server/Answers.h"
#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <list>

namespace launchlint {

enum Topic : uint8_t { Findings, Launches };

/// Files are named by their real paths. One job runs at a time, in a process of
/// its own, so no crash ends the server.
class Documents {
public:
  using Reader = llvm::unique_function<void(const llvm::json::Array &)>;

  /// \p Found is called whenever a file's findings are current again.
  Documents(
      ServerOptions Opts,
      std::function<void(const std::string &File, const llvm::json::Array &)>
          Found)
      : Opts(std::move(Opts)), Found(std::move(Found)) {}
  ~Documents();
  Documents(const Documents &) = delete;
  Documents &operator=(const Documents &) = delete;

  void setText(const std::string &File, std::string Text);
  void close(const std::string &File);
  /// Something on disk has changed.
  void outdate();
  /// Calls \p Read once the answer is current; at once, with nothing, for a
  /// file that is not open.
  void ask(const std::string &File, Topic About, Reader Read);
  /// Works until the descriptor can be read.
  void workUntilReadable(int Input);

private:
  struct Answer {
    std::optional<llvm::json::Array> Current;
    std::vector<Reader> Waiting;
  };
  struct Document {
    std::string File;
    std::array<Answer, 2> Answers;
  };
  struct Job {
    Worker Process;
    std::string File;
    Topic About;
    std::chrono::steady_clock::time_point Start;
    bool IsOutdated = false;
  };

  Document *find(llvm::StringRef File);
  void startNext();
  void settle(const std::string &File, Topic About,
              llvm::Expected<std::string> Output);

  /// Its overlay holds the open files' texts.
  ServerOptions Opts;
  std::function<void(const std::string &, const llvm::json::Array &)> Found;
  /// The one that was edited last comes first.
  std::list<Document> Open;
  std::optional<Job> Running;
};

} // namespace launchlint

#endif
