#include "Command/BuildFiles.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <map>

namespace launchlint {
namespace {

/// What is kept of a command that runs in /w, as one line; or the error.
std::string kept(llvm::StringRef Command,
                 const std::map<std::string, std::string> &Files = {}) {
  llvm::Expected<CompileFlags> Flags = translateCommand(
      splitShellWords(Command), "/w",
      [&](llvm::StringRef Path) -> llvm::Expected<std::string> {
        const auto Found = Files.find(Path.str());
        if (Found == Files.end())
          return failure(Path + " is missing");
        return Found->second;
      });
  if (!Flags)
    return toString(Flags.takeError());
  std::vector<std::string> Words = Flags->Arguments;
  llvm::append_range(Words, Flags->Folders);
  llvm::append_range(Words, Flags->SystemFolders);
  for (const Target &T : Flags->Targets)
    Words.push_back(T.name());
  if (!Flags->Standard.empty())
    Words.push_back(Flags->Standard);
  return llvm::join(Words, " ");
}

TEST(Nvcc, AVirtualArchitectureIsNoTarget) {
  EXPECT_EQ(kept("nvcc -gencode arch=compute_80,code=sm_86"), "sm_86");
  EXPECT_EQ(kept("nvcc -arch=compute_80 -code=sm_86"), "sm_86");
  EXPECT_EQ(kept("nvc++ -cuda -gpu=managed,cc80,cc90 a.cpp"), "sm_80 sm_90");
}

TEST(Nvcc, FlagsThatArePassedOnCount) {
  EXPECT_EQ(kept("clang++ -Xclang -include -Xclang a.h -Xclang -include-pch "
                 "-Xclang a.pch"),
            "--include=a.h");
  EXPECT_EQ(kept("nvcc -Xcompiler -include -Xcompiler a.h"), "--include=a.h");
  EXPECT_EQ(kept("g++ -Wp,-DA=1,-UB --define-macro=C --include-directory i"),
            "-DA=1 -UB -DC /w/i");
  EXPECT_EQ(kept("nvcc -forward-unknown-to-host-compiler -DA -funsigned-char "
                 "-imacros m.h"),
            "-funsigned-char --imacros=m.h -DA");
  EXPECT_EQ(kept("NVCC_APPEND_FLAGS='-DB -arch=sm_80' nvcc -DA"),
            "-DA -DB sm_80");
}

TEST(Nvcc, TargetsAddUpAndTheLastArchWins) {
  EXPECT_EQ(kept("nvcc -arch=sm_70 -arch sm_80 a.cu"), "sm_80");
  EXPECT_EQ(kept("nvcc -gencode arch=compute_75,code=sm_75 "
                 "--generate-code=arch=compute_90,code=[compute_90,sm_90a]"),
            "sm_75 sm_90");
  EXPECT_EQ(kept("nvcc -arch=all-major"),
            "sm_75 sm_80 sm_90 sm_100 sm_110 sm_120");
  EXPECT_EQ(kept("nvcc -arch=native"), "");
}

TEST(Nvcc, ValuesAreCommaLists) {
  EXPECT_EQ(kept("nvcc -DA=1,B=2 -Ia,/b"), "-DA=1 -DB=2 /w/a /b");
  EXPECT_EQ(kept(R"(nvcc '-DA=1\,2' '-DB="x,y"')"), R"(-DA=1,2 -DB="x,y")");
  EXPECT_EQ(kept("nvcc --include-path=a -isystem b --std c++20"),
            "/w/a /w/b c++20");
}

TEST(Nvcc, HostFlagsComeFirst) {
  EXPECT_EQ(kept("nvcc -DA -Xcompiler '-fPIC,-DB -O3'"), "-DB -DA");
}

TEST(Nvcc, AValueIsNotReadAsAnOption) {
  EXPECT_EQ(kept("nvcc -Xptxas -DA -Xlinker -Ib"), "");
}

TEST(Nvcc, LaunchersAreSkipped) {
  EXPECT_EQ(kept("env A=1 ccache /opt/bin/nvcc -DA,B"), "-DA -DB");
}

TEST(Nvcc, FlagsImplyMacros) {
  EXPECT_EQ(kept("nvcc -rdc=true --default-stream per-thread"),
            "-D__CUDACC_RDC__ -DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

TEST(ResponseFiles, NestFromTheWorkingDirectory) {
  EXPECT_EQ(kept("nvcc --options-file sub/a -DC",
                 {{"/w/sub/a", "-DA -optf b"}, {"/w/b", "-I\"x y\""}}),
            "-DA -DC /w/x y");
}

TEST(ResponseFiles, FaultsAreNamed) {
  EXPECT_EQ(kept("nvcc -optf a"), "response file /w/a is missing");
  EXPECT_EQ(kept("g++ @a", {{"/w/a", "@b"}, {"/w/b", "@a"}}),
            "response file /w/a includes itself");
  std::map<std::string, std::string> Chain;
  for (unsigned Level = 0; Level <= MaxResponseDepth; ++Level)
    Chain["/w/" + llvm::utostr(Level)] = "@" + llvm::utostr(Level + 1);
  EXPECT_EQ(kept("g++ @0", Chain),
            "response file /w/16 is nested more than 16 deep");
}

TEST(OtherCompilers, KeepNothingThatLoadsOrWrites) {
  EXPECT_EQ(kept("clang++ -fplugin=a.so -Xclang -load -Xclang a.so -MD -MF d "
                 "-fpass-plugin=a.so -ftime-trace -save-temps -fmodules -o o "
                 "--config=c --serialize-diagnostics s -DA"),
            "-DA");
}

bool suitsNewer(llvm::StringRef Command) {
  return llvm::cantFail(
             translateCommand(splitShellWords(Command), "/w", readTextFile))
      .SuitsNewer;
}

TEST(Ptx, SuitsNewerGpus) {
  EXPECT_TRUE(suitsNewer("nvcc -arch=sm_75"));
  EXPECT_TRUE(suitsNewer("nvcc -gencode arch=compute_75,code=compute_75"));
  EXPECT_TRUE(
      suitsNewer("nvcc -gencode=arch=compute_75,code=[sm_75,compute_75]"));
  EXPECT_FALSE(suitsNewer("nvcc -gencode arch=compute_75,code=sm_75"));
  EXPECT_FALSE(suitsNewer("nvcc -gencode arch=compute_90a,code=compute_90a"));
  EXPECT_FALSE(suitsNewer("nvcc -arch=compute_75 -code=sm_75"));
  EXPECT_FALSE(suitsNewer("clang++ --cuda-gpu-arch=sm_75"));
}

/// The targets of a build file, with "+" if newer ones suit it too.
std::string spelled(llvm::StringRef Name, llvm::StringRef Text) {
  const CompileFlags Flags = targetsSpelledIn(Name, Text);
  const std::string Names = llvm::join(
      llvm::map_range(Flags.Targets, std::mem_fn(&Target::name)), " ");
  return Flags.SuitsNewer && !Names.empty() ? Names + "+" : Names;
}

TEST(BuildFiles, CMake) {
  const auto In = [](llvm::StringRef Text) {
    return spelled("CMakeLists.txt", Text);
  };
  EXPECT_EQ(In("set(CMAKE_CUDA_ARCHITECTURES 70 86) # 90"), "sm_70 sm_86+");
  EXPECT_EQ(In("SET(A \"70-real;80-real\" CACHE STRING \"As 90\")\n"
               "set_target_properties(x PROPERTIES CUDA_ARCHITECTURES \"${A}\" "
               "CXX_STANDARD 20)"),
            "sm_70 sm_80");
  EXPECT_EQ(In("if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n "
               "set(CMAKE_CUDA_ARCHITECTURES 75-real)\nendif()"),
            "sm_75+");
  EXPECT_EQ(In("set(CUDA_NVCC_FLAGS "
               "${CUDA_NVCC_FLAGS};-gencode;arch=compute_61,code=sm_61)"),
            "sm_61");
  EXPECT_EQ(In("target_compile_options(x PRIVATE "
               "$<$<COMPILE_LANGUAGE:CUDA>:-arch=sm_80>)"),
            "sm_80+");
  EXPECT_EQ(In("set(CMAKE_CUDA_ARCHITECTURES native)"), "");
  EXPECT_EQ(In("message(\"try -arch=sm_20\")\nset(Unused -arch=sm_20)"), "");
}

TEST(BuildFiles, Make) {
  const auto In = [](llvm::StringRef Text) {
    return spelled("Makefile", Text);
  };
  EXPECT_EQ(In("ARCH ?= sm_60\nF := -O3 \\\n -arch=$(ARCH)\na:\n\tnvcc ${F}"),
            "sm_60+");
  EXPECT_EQ(In("NVCCFLAGS = -gencode arch=compute_20,code=sm_20"), "sm_20");
  EXPECT_EQ(In("a:\n\tnvcc -arch=sm_$(SM) # -arch=sm_20"), "");
  EXPECT_EQ(In("A = $(A) $(A) $(A) $(A) $(A) $(A)\nb:\n\t$(A)"), "");
}

TEST(BuildFiles, AnOldTargetCountsOnlyIfItIsCertain) {
  EXPECT_EQ(spelled("Makefile",
                    "OLD = -arch=sm_20\nNEW = -arch=sm_70\na:\n\tnvcc $(NEW)"),
            "sm_70+");
  EXPECT_EQ(spelled("Makefile", "NVCCFLAGS = -code=sm_70\nifdef OLD\nNVCCFLAGS "
                                "+= -code=sm_20\nendif"),
            "sm_70+");
  EXPECT_EQ(
      spelled(
          "Makefile",
          "NVCCFLAGS = -code=sm_20\nifdef NEW\nNVCCFLAGS = -code=sm_70\nendif"),
      "sm_70+");
}

TEST(BuildFiles, SetupPy) {
  EXPECT_EQ(
      spelled(
          "setup.py",
          "a = ['-gencode', \"arch=compute_80,code=sm_80\"] # '-arch=sm_20'"),
      "sm_80+");
  EXPECT_EQ(
      spelled("setup.py", "os.environ['TORCH_CUDA_ARCH_LIST'] = '7.5;8.6+PTX'"),
      "sm_75 sm_86+");
}

} // namespace
} // namespace launchlint
