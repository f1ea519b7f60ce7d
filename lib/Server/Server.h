// A language server on the command's own pipeline.
#ifndef LAUNCHLINT_SERVER_SERVER_H
#define LAUNCHLINT_SERVER_SERVER_H

#include "Driver/Linter.h"

namespace launchlint {

struct ServerOptions {
  WorkspaceOptions Project;
  ScheduleOptions Schedule;
  std::string BaselineFile;
  bool UseBaseline = true;
};

/// Talks over standard input and output. Says whether the editor asked it to
/// shut down before the end.
bool serve(ServerOptions Opts);

} // namespace launchlint

#endif
