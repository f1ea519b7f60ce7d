// The ways in which findings are printed. docs/ci.md describes them.
#ifndef LAUNCHLINT_OUTPUT_FORMATS_H
#define LAUNCHLINT_OUTPUT_FORMATS_H

#include "Project/Fixer.h"
#include "Project/Linter.h"
#include "llvm/Support/JSON.h"

namespace launchlint {

/// How places are shown.
class Presenter {
public:
  Presenter(SourceTree &Tree, std::string Anchor);

  /// From the working directory down, if the file lies there.
  llvm::StringRef forUser(llvm::StringRef File) const;
  /// From the top of the repository down.
  llvm::StringRef forMachine(llvm::StringRef File) const;
  /// "file:line:column", for the user.
  std::string text(const Place &At) const;
  /// Shortens the paths in a line of text.
  std::string shortened(std::string Text) const;

  /// Without its line break.
  llvm::StringRef lineOf(const Place &At);
  Place placeOf(llvm::StringRef File, unsigned Offset);
  const std::string &anchor() const { return Anchor; }

private:
  const std::vector<unsigned> &lineStartsOf(llvm::StringRef File);

  SourceTree &Tree;
  std::string Anchor;
  std::string Here;
  llvm::StringMap<std::vector<unsigned>> LineStarts;
};

/// \p Text with nothing in it that a terminal would obey.
std::string printable(llvm::StringRef Text);
/// "1 launch", "2 launches".
std::string counted(size_t Count, llvm::StringRef Singular,
                    llvm::StringRef Plural = "");

/// One line for each launch that was not analysed, and each other open
/// question.
std::vector<Remark> remarksOnUndecided(const Outcome &Result);

constexpr int JsonVersion = 1;
llvm::json::Object placeJson(const Place &At, const Presenter &Show);
llvm::json::Array undecidedJson(const Outcome &Result, const Presenter &Show);

/// For a terminal: the findings of one check with one cause are one.
void printFolded(const Outcome &Result, Presenter &Show,
                 llvm::raw_ostream &Out);
void printText(const Outcome &Result, Presenter &Show, llvm::raw_ostream &Out);
void printJson(const Outcome &Result, Presenter &Show, llvm::raw_ostream &Out);
void printSarif(const Outcome &Result, Presenter &Show, llvm::raw_ostream &Out);
void printGitHub(const Outcome &Result, Presenter &Show,
                 llvm::raw_ostream &Out);
/// A unified diff that `git apply` and `patch -p1` accept.
void printDiff(const FixPlan &Plan, Presenter &Show, llvm::raw_ostream &Out);
/// What was analysed, what was not, and what would help.
void printSummary(const Outcome &Result, size_t Baselined, Presenter &Show,
                  llvm::raw_ostream &Out);

/// The check's page from the installed docs.
llvm::Expected<std::string> pageOf(const Check &Kind);

} // namespace launchlint

#endif
