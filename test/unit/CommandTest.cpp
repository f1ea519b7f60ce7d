#include "Command/CompileCommand.h"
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

} // namespace
} // namespace launchlint
