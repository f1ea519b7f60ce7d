// Compares the table of limits and the occupancy sums with a real GPU.
#include "Platform/Occupancy.h"
#include "Probe.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

using probe::Kernel;
using probe::runs;
constexpr Shape One{1, 1, 1};

class Gpu : public testing::Test {
protected:
  void SetUp() override {
    if (!hasOccupancyFigures(T))
      GTEST_SKIP() << "no GPU that is in the table";
  }

  const probe::Device Device = probe::device();
  const Target T = targetFor(Device.Capability).value_or(Target());
};

TEST_F(Gpu, HasTheTablesResources) {
  EXPECT_EQ(Device.SharedPerSM, T.SharedPerSM);
  EXPECT_EQ(Device.RegistersPerSM, T.RegistersPerSM);
  EXPECT_EQ(Device.RegistersPerBlock, T.RegistersPerBlock);
  EXPECT_EQ(Device.ThreadsPerSM, T.ThreadsPerSM);
  EXPECT_EQ(Device.BlocksPerSM, T.BlocksPerSM);
}

TEST_F(Gpu, AcceptsEachAxisFromOneToItsLimit) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const auto Along = [&](uint64_t Size) {
      Shape Sizes = One;
      Sizes[Axis] = Size;
      return Sizes;
    };
    EXPECT_TRUE(runs(Kernel::Plain, One, Along(T.Block[Axis])));
    EXPECT_FALSE(runs(Kernel::Plain, One, Along(T.Block[Axis] + 1)));
    EXPECT_FALSE(runs(Kernel::Plain, One, Along(0)));
    EXPECT_TRUE(runs(Kernel::Plain, Along(T.Grid[Axis]), One));
    EXPECT_FALSE(runs(Kernel::Plain, Along(T.Grid[Axis] + 1), One));
    EXPECT_FALSE(runs(Kernel::Plain, Along(0), One));
  }
}

TEST_F(Gpu, LimitsTheProductOfABlock) {
  EXPECT_TRUE(runs(Kernel::Plain, One, {T.ThreadsPerBlock / 2, 2, 1}));
  EXPECT_FALSE(runs(Kernel::Plain, One, {T.ThreadsPerBlock / 2 + 1, 2, 1}));
  EXPECT_TRUE(runs(Kernel::Bounded256, One, {16, 16, 1}));
  EXPECT_FALSE(runs(Kernel::Bounded256, One, {16, 17, 1}));
}

TEST_F(Gpu, LimitsStaticPlusDynamicSharedMemory) {
  const uint64_t Static = probe::useOf(Kernel::Static16K).StaticShared;
  ASSERT_EQ(Static, 16384U);
  EXPECT_TRUE(runs(Kernel::Static16K, One, One, T.SharedDefault - Static));
  EXPECT_FALSE(runs(Kernel::Static16K, One, One, T.SharedDefault - Static + 1));
  EXPECT_FALSE(probe::optIn(Kernel::Static16K, T.SharedMax - Static + 1));
  EXPECT_TRUE(probe::optIn(Kernel::Static16K, T.SharedMax - Static));
  EXPECT_TRUE(runs(Kernel::Static16K, One, One, T.SharedMax - Static));
  EXPECT_TRUE(probe::optIn(Kernel::Static16K, 1024));
  EXPECT_FALSE(runs(Kernel::Static16K, One, One, 1025));
}

TEST_F(Gpu, WantsWholeClusters) {
  if (T.Capability < 90)
    GTEST_SKIP() << "no clusters";
  EXPECT_TRUE(runs(Kernel::Plain, {4, 1, 1}, One, 0, 2));
  EXPECT_FALSE(runs(Kernel::Plain, {3, 1, 1}, One, 0, 2));
}

TEST_F(Gpu, WantsAnOptInForAClusterOverEight) {
  if (T.Capability != 90)
    GTEST_SKIP() << "no large clusters";
  EXPECT_TRUE(runs(Kernel::Plain, {16, 1, 1}, One, 0, 8));
  EXPECT_FALSE(runs(Kernel::Plain, {16, 1, 1}, One, 0, 16));
  EXPECT_TRUE(probe::allowLargeClusters(Kernel::Plain));
  EXPECT_TRUE(runs(Kernel::Plain, {16, 1, 1}, One, 0, 16));
}

TEST_F(Gpu, KeepsItsLimitAfterARefusedOptIn) {
  EXPECT_FALSE(probe::optIn(Kernel::Bounded256, T.SharedMax + 1));
  EXPECT_TRUE(runs(Kernel::Bounded256, One, One, T.SharedDefault));
  EXPECT_FALSE(runs(Kernel::Bounded256, One, One, T.SharedDefault + 1));
}

TEST_F(Gpu, RejectsABlockForItsRegistersWhereWeSay) {
  const unsigned Registers = probe::useOf(Kernel::Hungry).Registers;
  ASSERT_GT(Registers * T.ThreadsPerBlock, T.RegistersPerBlock);
  for (uint64_t Threads = 1; Threads <= T.ThreadsPerBlock; ++Threads)
    ASSERT_EQ(runs(Kernel::Hungry, One, {Threads, 1, 1}),
              registersForBlock(T, {Threads, Registers, 0}) <=
                  T.RegistersPerBlock)
        << Threads << " threads of " << Registers << " registers";
}

TEST_F(Gpu, AgreesOnOccupancy) {
  for (const Kernel Which :
       {Kernel::Plain, Kernel::Static16K, Kernel::Hungry}) {
    const auto [Registers, Static] = probe::useOf(Which);
    ASSERT_TRUE(probe::optIn(Which, T.SharedMax - Static));
    for (uint64_t Threads = 1; Threads <= T.ThreadsPerBlock; Threads += 11)
      for (uint64_t Bytes = 0; Bytes + Static <= T.SharedMax; Bytes += 997)
        ASSERT_EQ(
            probe::residentBlocks(Which, Threads, Bytes),
            computeOccupancy(T, {Threads, Registers, Static + Bytes}).Blocks)
            << Threads << " threads, " << Registers << " registers, " << Static
            << " + " << Bytes << " bytes";
  }
}

TEST_F(Gpu, ReportsSuccessFromASyncAfterARejectedLaunch) {
  EXPECT_TRUE(probe::syncHidesRejection());
}

} // namespace
} // namespace launchlint
