// The ways in which findings are printed. docs/ci.md describes them.
#ifndef LAUNCHLINT_OUTPUT_FORMATS_H
#define LAUNCHLINT_OUTPUT_FORMATS_H

#include "Driver/Fixer.h"
#include "Driver/Linter.h"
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
  llvm::StringRef lineOf(const Place &At) const {
    return Tree.read(At.File).line(At.Line);
  }
  Place placeOf(llvm::StringRef File, unsigned Offset) const {
    return Tree.read(File).placeOf(Offset);
  }
  const std::string &anchor() const { return Anchor; }

private:
  SourceTree &Tree;
  std::string Anchor;
  std::string Here;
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
llvm::json::Object findingJson(const Finding &Found, const Presenter &Show);
llvm::json::Array undecidedJson(const Outcome &Result, const Presenter &Show);

/// The findings of one check that have one cause, in the order of the source.
using FindingGroup = std::vector<const Finding *>;
/// Risks come last, the least input first.
std::vector<FindingGroup> groupsOf(const Outcome &Result);
struct GroupedFinding {
  const Finding *Found;
  /// The fingerprint of the first in its group.
  std::string Group;
};
std::vector<GroupedFinding> findingsInOrder(const Outcome &Result,
                                            const Presenter &Show);

void printFinding(const Finding &Found, Level Severity, const Presenter &Show,
                  llvm::raw_ostream &Out);
void printText(const Outcome &Result, const Presenter &Show,
               llvm::raw_ostream &Out);
void printJson(const Outcome &Result, const Presenter &Show,
               llvm::raw_ostream &Out);
void printSarif(const Outcome &Result, const Presenter &Show,
                llvm::raw_ostream &Out);
void printGitHub(const Outcome &Result, const Presenter &Show,
                 llvm::raw_ostream &Out);
void printConcise(const Outcome &Result, const Presenter &Show,
                  llvm::raw_ostream &Out);
void printGitLab(const Outcome &Result, const Presenter &Show,
                 llvm::raw_ostream &Out);
/// How many findings each check has, most first.
void printStatistics(const Outcome &Result, const Presenter &Show,
                     llvm::raw_ostream &Out);
void printStatisticsJson(const Outcome &Result, const Presenter &Show,
                         llvm::raw_ostream &Out);
/// A unified diff that `git apply` and `patch -p1` accept.
void printDiff(const FixPlan &Plan, const Presenter &Show,
               llvm::raw_ostream &Out);

struct SummaryDetails {
  size_t Baselined = 0;
  /// The findings that the revision of --since had too.
  size_t Older = 0;
  bool CountsLevels = false;
};
llvm::StringRef nameOf(KernelVerdict Is);
/// How many launches have each verdict that can be given.
std::map<KernelVerdict, size_t> countKernels(const Outcome &Result);
/// What was analysed, what was not, and what would help.
void printSummary(const Outcome &Result, SummaryDetails Details,
                  const Presenter &Show, llvm::raw_ostream &Out);

/// The check's page from the installed docs.
llvm::Expected<std::string> pageOf(const Check &Kind);

} // namespace launchlint

#endif
