// Confirms on a real GPU what the checks' messages say will happen.
#include "Misuse.h"
#include <cstdlib>
#include <gtest/gtest.h>

namespace probe {
namespace {

class Misuse : public testing::Test {
protected:
  void SetUp() override {
    if (device().Capability == 0)
      GTEST_SKIP() << "no GPU";
  }
};

TEST_F(Misuse, OnlyItsResultTellsOfADriverLaunch) {
  for (const auto Launch : {launchThroughDriver, launchExThroughDriver}) {
    EXPECT_FALSE(Launch(1024).ByResult);
    const Heard Rejected = Launch(2048);
    EXPECT_TRUE(Rejected.ByResult);
    EXPECT_FALSE(Rejected.ByLastError);
  }
}

TEST_F(Misuse, TheLastErrorBelongsToOneThread) {
  const Heard Rejected = launchInOtherThread(2048);
  EXPECT_TRUE(Rejected.ByResult);
  EXPECT_FALSE(Rejected.ByLastError);
}

TEST_F(Misuse, AGraphNodeHasALaunchsLimits) {
  EXPECT_FALSE(addGraphNode(1024).ByResult);
  const Heard Rejected = addGraphNode(2048);
  EXPECT_TRUE(Rejected.ByResult);
  EXPECT_TRUE(Rejected.ByLastError);
  EXPECT_TRUE(setsGraphNode(65535));
  EXPECT_FALSE(setsGraphNode(65536));
}

TEST_F(Misuse, WaitingForTheGridNeedsACooperativeLaunch) {
  // Each runs in a new process, as an earlier cooperative launch can hide the
  // fault.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::exit(waitsForGrid(true)), testing::ExitedWithCode(1), "");
  EXPECT_EXIT(std::exit(waitsForGrid(false)), testing::ExitedWithCode(0), "");
}

TEST_F(Misuse, TheDefaultStreamBreaksOrMissesACapture) {
  EXPECT_EQ(captureLaunch(true, false).Nodes, 1U);
  const Capture Blocking = captureLaunch(true, true);
  EXPECT_FALSE(Blocking.LaunchAccepted);
  EXPECT_FALSE(Blocking.Finished);
  const Capture NonBlocking = captureLaunch(false, true);
  EXPECT_TRUE(NonBlocking.LaunchAccepted);
  EXPECT_TRUE(NonBlocking.Finished);
  EXPECT_EQ(NonBlocking.Nodes, 0U);
}

TEST_F(Misuse, APrimitiveInAnotherBlockIsWrongInSilence) {
  EXPECT_EQ(sumOfOnes({256, 1, 1}), 256);
  EXPECT_EQ(largestPrefixOfOnes({256, 1, 1}), 256);
  const int Sum = sumOfOnes({512, 1, 1});
  const int Prefix = largestPrefixOfOnes({16, 16, 1});
  EXPECT_NE(Sum, -1);
  EXPECT_NE(Sum, 512);
  EXPECT_NE(Prefix, -1);
  EXPECT_NE(Prefix, 256);
}

} // namespace
} // namespace probe
