#include "launchlint/Resources.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

std::vector<KernelResources> figuresOf(llvm::StringRef Text,
                                       llvm::StringRef Kernel) {
  return llvm::cantFail(ResourceTable::parse(Text)).lookup(Kernel);
}

TEST(Resources, NamesMatchWhateverMangledThem) {
  for (const auto &[ByNvcc, ByClang] :
       {std::pair("_ZN2ns1kEPf", "_ZN2nsL1kEPf"),
        std::pair("_Z1kILi3EEvPf", "_Z1kITnDaLi3EEvPf"),
        std::pair("_Z1kIZ3runvEUlfE_EvT_", "_Z1kIZ3runvE3$_0EvT_"),
        std::pair("_Z1kIXadL_ZN12_INTERNAL_ab1fEfEEEvv",
                  "_Z1kIXadL_ZL1ffEEEvv")}) {
    const std::string Text = " Function " + std::string(ByNvcc) + ":\n REG:8\n";
    EXPECT_EQ(figuresOf(Text, ByClang).size(), 1U) << ByClang;
    EXPECT_TRUE(figuresOf(Text, "_Z1kILi4EEvPf").empty());
  }
}

TEST(Resources, ReservedSharedMemoryIsNotTheKernels) {
  const auto Figures =
      figuresOf("arch = sm_80\n Function _Z1kv:\n REG:8 SHARED:2048\n"
                "arch = sm_90\n Function _Z1kv:\n REG:8 SHARED:3072\n",
                "_Z1kv");
  ASSERT_EQ(Figures.size(), 2U);
  EXPECT_EQ(Figures[0].StaticShared, 2048U);
  EXPECT_EQ(Figures[1].StaticShared, 2048U);
}

TEST(Resources, TheLinkersRegistersCount) {
  const auto Figures =
      figuresOf("ptxas info : Compiling entry function '_Z1kv' for 'sm_90'\n"
                "ptxas info : Used 24 registers\n"
                "nvlink info : Function properties for '_Z1kv':\n"
                "nvlink info : used 200 registers, 0 bytes smem\n",
                "_Z1kv");
  ASSERT_EQ(Figures.size(), 1U);
  EXPECT_EQ(Figures[0].Registers, 200U);
  EXPECT_EQ(Figures[0].Capability, 90U);
}

} // namespace
} // namespace launchlint
