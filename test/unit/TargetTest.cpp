#include "Platform/Occupancy.h"
#include "launchlint/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace launchlint {
namespace {

Target sm(unsigned Capability) {
  return targetFor(Capability).value_or(Target());
}

std::string namesIn(llvm::StringRef List) {
  llvm::Expected<std::vector<Target>> Targets = parseTargets(List);
  if (!Targets)
    return toString(Targets.takeError());
  return llvm::join(
      llvm::map_range(*Targets, [](const Target &T) { return T.name(); }), " ");
}

TEST(Targets, AreReadInEverySpelling) {
  EXPECT_EQ(namesIn("sm_90a,compute_80;8.6 sm_100f,80-real"),
            "sm_80 sm_86 sm_90 sm_100");
  EXPECT_EQ(namesIn("sm_13"), "sm_13");
}

TEST(Targets, ThatNeverExistedAreRefused) {
  for (const char *Name : {"sm_40", "sm_", "gfx42", "8.66"})
    EXPECT_TRUE(namesIn(Name).starts_with("unknown target")) << Name;
}

TEST(Targets, NewerThanTheTableGetAShapeOnly) {
  EXPECT_EQ(sm(130).Grid, sm(90).Grid);
  EXPECT_EQ(sm(130).SharedMax, 0U);
  EXPECT_FALSE(hasOccupancyFigures(sm(130)));
}

TEST(Occupancy, OnTheFirstGeneration) {
  for (const auto &[Threads, Blocks, Warps] :
       {std::array{256U, 3U, 24U}, {64U, 8U, 16U}, {512U, 1U, 16U}}) {
    const Occupancy Reached = computeOccupancy(sm(10), {Threads, 8, 0});
    EXPECT_EQ(Reached.Blocks, Blocks);
    EXPECT_DOUBLE_EQ(Reached.Fraction, Warps / 24.0);
  }
  EXPECT_EQ(computeOccupancy(sm(10), {256, 11, 0}).Blocks, 2U);
}

TEST(Occupancy, NamesItsLimit) {
  const auto LimitOf = [](BlockDemand Demand) {
    return llvm::join(computeOccupancy(sm(86), Demand).LimitedBy, " ");
  };
  EXPECT_EQ(LimitOf({1024, 0, 0}), "threads");
  EXPECT_EQ(LimitOf({32, 0, 0}), "blocks");
  EXPECT_EQ(LimitOf({128, 0, 40000}), "shared_memory");
  EXPECT_EQ(LimitOf({128, 128, 0}), "registers");
}

TEST(Occupancy, BetterSizesRespectTheKernelsBound) {
  EXPECT_EQ(betterBlockSizes(sm(90), {32, 0, 0}, 256),
            (std::vector<unsigned>{64, 128, 256}));
  EXPECT_TRUE(betterBlockSizes(sm(90), {256, 0, 0}).empty());
}

#if __has_include(<cuda_occupancy.h>)
std::optional<int> toolkitBlocks(const Target &T, BlockDemand Demand) {
  cudaOccDeviceProp Device;
  Device.computeMajor = static_cast<int>(T.Capability / 10);
  Device.computeMinor = static_cast<int>(T.Capability % 10);
  Device.maxThreadsPerBlock = static_cast<int>(T.ThreadsPerBlock);
  Device.maxThreadsPerMultiprocessor = static_cast<int>(T.ThreadsPerSM);
  Device.regsPerBlock = static_cast<int>(T.RegistersPerBlock);
  Device.regsPerMultiprocessor = static_cast<int>(T.RegistersPerSM);
  Device.warpSize = WarpSize;
  Device.sharedMemPerBlock = T.SharedDefault;
  Device.sharedMemPerMultiprocessor = T.SharedPerSM;
  Device.sharedMemPerBlockOptin = T.SharedMax;
  Device.reservedSharedMemPerBlock = T.Capability >= 80 ? 1024 : 0;
  Device.numSms = 1;
  cudaOccFuncAttributes Kernel;
  Kernel.maxThreadsPerBlock = Device.maxThreadsPerBlock;
  Kernel.numRegs = static_cast<int>(Demand.Registers);
  Kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  Kernel.maxDynamicSharedSizeBytes = T.SharedMax;
  const cudaOccDeviceState State;
  cudaOccResult Result;
  if (cudaOccMaxActiveBlocksPerMultiprocessor(
          &Result, &Device, &Kernel, &State, static_cast<int>(Demand.Threads),
          Demand.SharedBytes) != CUDA_OCC_SUCCESS)
    return std::nullopt;
  return Result.activeBlocksPerMultiprocessor;
}

TEST(Occupancy, AgreesWithTheToolkit) {
  for (const Target &T : knownTargets()) {
    if (T.Capability < 30 || !hasOccupancyFigures(T))
      continue;
    for (uint64_t Threads = 1; Threads <= 1056; Threads += 17)
      for (unsigned Registers = 0; Registers <= T.RegistersPerThread;
           Registers += 3)
        for (uint64_t Bytes = 0; Bytes <= T.SharedMax; Bytes += 257 + Bytes / 4)
          ASSERT_EQ(computeOccupancy(T, {Threads, Registers, Bytes}).Blocks,
                    toolkitBlocks(T, {Threads, Registers, Bytes}))
              << T.name() << ": " << Threads << " threads, " << Registers
              << " registers, " << Bytes << " bytes";
  }
}
#else
TEST(Occupancy, AgreesWithTheToolkit) { GTEST_SKIP() << "no CUDA toolkit"; }
#endif

std::string figuresOf(llvm::StringRef Kernel, llvm::StringRef Log) {
  llvm::Expected<ResourceTable> Table = ResourceTable::parse(Log);
  if (!Table)
    return toString(Table.takeError());
  std::string Text;
  for (const KernelResources &Use : Table->lookup(Kernel))
    Text += llvm::join_items(' ', llvm::utostr(Use.Capability),
                             llvm::utostr(Use.Registers),
                             llvm::utostr(Use.StaticShared) + ";");
  return Text;
}

TEST(Resources, FromPtxasForEachTarget) {
  EXPECT_EQ(figuresOf("_Z1kv", R"(
[3/9] Building CUDA object k.cu.o
ptxas info    : Compiling entry function '_Z1kv' for 'sm_80'
ptxas info    : Function properties for _Z1kv
ptxas info    : Used 40 registers, 4096 bytes smem, 352 bytes cmem[0]
ptxas info    : Compiling entry function '_Z1kv' for 'sm_90a'
ptxas info    : Used 48 registers, 16+1024 bytes smem)"),
            "80 40 4096;90 48 1040;");
}

TEST(Resources, FromCuobjdump) {
  EXPECT_EQ(figuresOf("_Z1kv", "arch = sm_86\r\n Function _Z1kv:\r\n"
                               "  REG:32 STACK:0 SHARED:512 LOCAL:0\r\n"),
            "86 32 512;");
}

TEST(Resources, OtherTextIsRefused) {
  EXPECT_TRUE(figuresOf("k", "make: done").starts_with("no register figures"));
}

} // namespace
} // namespace launchlint
