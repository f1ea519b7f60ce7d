// Asks the first GPU, so that the tests need no CUDA compiler of their own.
#ifndef LAUNCHLINT_TEST_DEVICE_PROBE_H
#define LAUNCHLINT_TEST_DEVICE_PROBE_H

#include <array>
#include <cstdint>

namespace probe {

using Sizes = std::array<uint64_t, 3>;

struct Device {
  /// Zero with no GPU.
  unsigned Capability;
  uint64_t SharedPerSM;
  unsigned RegistersPerSM, RegistersPerBlock, ThreadsPerSM, BlocksPerSM;
};
Device device();

enum class Kernel : uint8_t { Plain, Bounded256, Static16K, Hungry };

struct Use {
  unsigned Registers;
  uint64_t StaticShared;
};
Use useOf(Kernel Which);

bool optIn(Kernel Which, uint64_t Bytes);
bool allowLargeClusters(Kernel Which);
/// Whether the GPU accepts the launch. It is waited for.
bool runs(Kernel Which, Sizes Grid, Sizes Block, uint64_t SharedBytes = 0,
          unsigned ClusterX = 1);
unsigned residentBlocks(Kernel Which, uint64_t Threads, uint64_t SharedBytes);
/// Whether cudaDeviceSynchronize() succeeds after a rejected launch.
bool syncHidesRejection();

} // namespace probe

#endif
