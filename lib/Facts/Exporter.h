// Puts into a file's summary the values that other files may need, and what
// this one needs of theirs.
#ifndef LAUNCHLINT_FACTS_EXPORTER_H
#define LAUNCHLINT_FACTS_EXPORTER_H

#include "Engine/FileContext.h"
#include "Facts/Cases.h"

namespace launchlint {

class Exporter {
public:
  Exporter(FileContext &File, FileSummary &Summary)
      : File(File), Summary(Summary) {}

  /// The calls that the run makes into other files, and what its sizes rest on.
  void addRun(const clang::FunctionDecl &Root, const Run &Outcome,
              Certainty Kind);
  /// The results of the small functions and the constants that others can name.
  void addDefinitions();

private:
  void addCall(const clang::FunctionDecl &Root, const Run &Outcome,
               const OutgoingCall &Call);
  void addNeeds(const clang::FunctionDecl &Root, const Run &Outcome);
  ValueSet setOf(Case &C, const Run &Outcome,
                 llvm::ArrayRef<ValueAtPath> Values,
                 llvm::ArrayRef<const Term *> Conditions);

  FileContext &File;
  FileSummary &Summary;
  /// For each callee, the arguments that it was given.
  llvm::DenseMap<const clang::FunctionDecl *,
                 std::set<std::vector<const Term *>>>
      Seen;
};

} // namespace launchlint

#endif
