// Finds the launches in a project's text that no parse has seen, and says why.
#ifndef LAUNCHLINT_DRIVER_UNSEEN_H
#define LAUNCHLINT_DRIVER_UNSEEN_H

#include "Parse/ParseResult.h"
#include "Workspace/Workspace.h"

namespace launchlint {

struct UnseenLaunch {
  /// With its place and its obstacle.
  LaunchRecord Record;
  /// If it is inactive: the text that was skipped, which for the use of a macro
  /// may be the definition, and the nearest unit that skipped it.
  Spot Skipped;
  const Unit *Skipper = nullptr;
};

class LaunchCensus {
public:
  explicit LaunchCensus(Workspace &Project) : Project(Project) {}

  /// Takes note of what a parse read. \p Result must outlive the census.
  void add(const Unit &Parsed, const ParseResult &Result);
  /// Leaves out comments, strings, `#if 0` and macros that nothing uses.
  std::vector<UnseenLaunch> unseenIn(llvm::StringRef Path);

private:
  using Readings = llvm::SmallVector<std::pair<const Unit *, const Reading *>>;
  /// Where each macro that launches has its launch.
  using LaunchMacros = llvm::StringMap<llvm::SmallVector<Spot>>;

  const Readings &readingsOf(const SourceFile &File) {
    return ByFile[File.Path];
  }
  bool wasSeen(Spot At);
  bool wasSkipped(Spot At);
  bool isOtherVendorsTwin(Spot Launch);
  bool isFollowedLauncher(Spot Launch);
  LaunchMacros launchMacrosFor(const SourceFile &File);
  UnseenLaunch inactive(Spot Launch, Spot Skipped);
  UnseenLaunch explain(Spot Launch);

  Workspace &Project;
  llvm::StringMap<Readings> ByFile;
};

} // namespace launchlint

#endif
