// The editor's open files, and the work that keeps what is known of them
// current.
#ifndef LAUNCHLINT_SERVER_DOCUMENTS_H
#define LAUNCHLINT_SERVER_DOCUMENTS_H

#include "Server/Answers.h"
#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <list>

namespace launchlint {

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
      : Opts(std::move(Opts)), Found(std::move(Found)) {
    this->Opts.Project.Kept = &Kept;
  }
  ~Documents() { stopJob(); }
  Documents(const Documents &) = delete;
  Documents &operator=(const Documents &) = delete;

  void setText(const std::string &File, std::string Text);
  void close(const std::string &File);
  /// Answers what is asked with nothing, and does no more work.
  void closeAll();
  /// Outside git and with no database, a file's project is the innermost of
  /// these that holds it, or else the working folder.
  void setFolders(std::set<std::string> Given);
  const std::set<std::string> &folders() const { return Folders; }
  /// Something on disk has changed.
  void outdate();
  /// The same, unless no answer can depend on this file or folder.
  void noteChange(const std::string &Path);
  /// Makes this the file at hand, for which the work on others gives way.
  void turnTo(llvm::StringRef File);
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
    /// Only its answer tells whether it depends on them.
    std::set<std::string> ChangedMeanwhile;
  };

  Document *find(llvm::StringRef File);
  std::optional<std::pair<std::string, Topic>> mostUrgent() const;
  void startNext();
  void finishJob(Job Done);
  void stopJob();
  bool mustGiveWay(const Job &Current) const;
  void settle(const std::string &File, Topic About, llvm::json::Array Entries);
  void fail(const std::string &File, Topic About, llvm::Error Cause);

  /// Its overlay holds the open files' texts.
  ServerOptions Opts;
  std::function<void(const std::string &, const llvm::json::Array &)> Found;
  std::set<std::string> Folders;
  /// The files other than code on which some answer has depended.
  llvm::StringSet<> Sought;
  /// Each job inherits these.
  KeptSources Kept;
  /// The file at hand comes first.
  std::list<Document> Open;
  std::optional<Job> Running;
};

} // namespace launchlint

#endif
