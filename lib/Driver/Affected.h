// What the chosen files cause in others: in a header's includers, in the
// launches that they call, and in the launches that use what they define.
#ifndef LAUNCHLINT_DRIVER_AFFECTED_H
#define LAUNCHLINT_DRIVER_AFFECTED_H

#include "Driver/Linter.h"

namespace launchlint {

class AffectedFiles {
public:
  /// Adds the files that the selection may affect to it.
  explicit AffectedFiles(Workspace &Project);

  /// Drops what the added files would have without the chosen ones.
  void narrow(Outcome &Result) const;

private:
  std::set<std::string> includers();
  void addDerivedMacros(const std::set<std::string> &Files);
  bool statementUsesChosen(const Place &At) const;
  bool usesChosen(llvm::StringRef File, unsigned Line) const;

  Workspace &Project;
  const std::set<std::string> Chosen;
  /// With the headers of the chosen sources, as in any run.
  std::set<std::string> Shown;
  /// The macros, functions and constants of the chosen files.
  llvm::StringSet<> Defined;
};

} // namespace launchlint

#endif
