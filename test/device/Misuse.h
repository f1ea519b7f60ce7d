// Makes the mistakes that the checks report, and tells what the GPU did.
#ifndef LAUNCHLINT_TEST_DEVICE_MISUSE_H
#define LAUNCHLINT_TEST_DEVICE_MISUSE_H

#include "Probe.h"

namespace probe {

/// Who hears of a launch's rejection.
struct Heard {
  bool ByResult, ByLastError;
};
Heard launchThroughDriver(unsigned Threads);
Heard launchExThroughDriver(unsigned Threads);
Heard launchInOtherThread(unsigned Threads);
Heard addGraphNode(unsigned Threads);
bool setsGraphNode(unsigned GridY);

/// A failure ends the CUDA context.
bool waitsForGrid(bool Cooperatively);

struct Capture {
  bool LaunchAccepted, Finished;
  uint64_t Nodes;
};
Capture captureLaunch(bool StreamBlocks, bool OnDefaultStream);

/// Each thread gives a 1 to a primitive of CUB that is built for 256 x 1.
int sumOfOnes(Sizes Block);
int largestPrefixOfOnes(Sizes Block);

} // namespace probe

#endif
