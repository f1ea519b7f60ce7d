#include "Command/Toolchain.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace launchlint {

std::string installPrefix() {
  const std::string Program =
      sys::fs::getMainExecutable("", reinterpret_cast<void *>(&installPrefix));
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

std::string pagePathOf(StringRef Check) {
  return installPrefix() + "/share/launchlint/checks/" + Check.str() + ".md";
}

StringRef clangResourceFolder() {
  // The standalone packages bring their own.
  static const std::string Own = installPrefix() + "/share/launchlint/clang";
  static const bool IsStandalone = sys::fs::exists(Own);
  return IsStandalone ? StringRef(Own) : LAUNCHLINT_RESOURCE_DIR;
}

StringRef productVersion() { return LAUNCHLINT_VERSION; }

std::vector<std::string> ClangCommand::all() const {
  std::vector<std::string> Both = Prelude;
  append_range(Both, Project);
  return Both;
}

/// Clang's wrapper needs all of these; a partial toolkit is as good as none.
static bool isToolkit(StringRef Folder) {
  return !Folder.empty() &&
         all_of(
             std::array{"/bin", "/include/cuda_runtime.h",
                        "/include/crt/host_defines.h",
                        "/include/curand_mtgp32_kernel.h"},
             [&](const char *Part) { return sys::fs::exists(Folder + Part); });
}

static std::string findToolkit() {
  std::vector<std::string> Places;
  for (const char *Variable : {"CUDA_PATH", "CUDA_HOME"})
    Places.push_back(sys::Process::GetEnv(Variable).value_or(""));
  if (const ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Places.push_back(
        sys::path::parent_path(sys::path::parent_path(realPath(*Nvcc))).str());
  Places.insert(Places.end(), {"/usr/local/cuda", "/opt/cuda"});
  const auto Found = find_if(Places, isToolkit);
  return Found == Places.end() ? "" : *Found;
}

Toolchain::Toolchain(bool UseToolkit)
    : UseToolkit(
          UseToolkit &&
          sys::Process::GetEnv("LAUNCHLINT_NO_TOOLKIT").value_or("").empty()),
      DefaultToolkit(this->UseToolkit ? findToolkit() : ""),
      OwnHeaders(installPrefix() + "/share/launchlint") {}

Error Toolchain::verify() const {
  for (const std::string &Header :
       {OwnHeaders + "/include/cuda_runtime.h",
        (clangResourceFolder() + "/include/stddef.h").str()})
    if (!sys::fs::exists(Header))
      return failure("the installation is incomplete: " + Header +
                     " is missing");
  return Error::success();
}

bool Toolchain::isSystemHeader(StringRef Name) const {
  const bool IsStandardLibrary = !Name.contains('.');
  if (!DefaultToolkit.empty() &&
      sys::fs::exists(DefaultToolkit + "/include/cccl/" + Name))
    return true;
  return IsStandardLibrary ||
         any_of(std::array{OwnHeaders, DefaultToolkit,
                           clangResourceFolder().str(), std::string("/usr")},
                [&](const std::string &Prefix) {
                  return !Prefix.empty() &&
                         sys::fs::exists(Prefix + "/include/" + Name);
                });
}

static bool holdsToolkitHeaders(StringRef Folder) {
  return sys::fs::exists(Folder + "/crt/host_defines.h") ||
         sys::fs::exists(Folder + "/../crt/host_defines.h");
}

/// The only header of an installed ROCm that is read, or "".
static std::string findHipVersionHeader(const CompileFlags &Flags) {
  std::vector<std::string> Folders = Flags.Folders;
  append_range(Folders, Flags.SystemFolders);
  for (const std::string &Root :
       {Flags.Toolkit, sys::Process::GetEnv("HIP_PATH").value_or(""),
        sys::Process::GetEnv("ROCM_PATH").value_or(""),
        std::string("/opt/rocm")})
    if (!Root.empty())
      Folders.push_back(Root + "/include");
  for (const std::string &Folder : Folders)
    if (std::string Header = Folder + "/hip/hip_version.h";
        sys::fs::exists(Header))
      return Header;
  return "";
}

static void addTargetMacros(const CompileFlags &Flags,
                            std::vector<std::string> &Arguments) {
  const std::string List =
      join(map_range(Flags.Targets,
                     [](const Target &T) {
                       return std::to_string(T.Capability * 10);
                     }),
           ",");
  // nvcc's default stands in for code that needs a list, but is not our target.
  Arguments.insert(
      Arguments.end(),
      {"-U__CUDA_ARCH_LIST__",
       "-D__CUDA_ARCH_LIST__=" +
           (List.empty() || Flags.Targets.back().isAmd() ? "750" : List),
       "-D__LAUNCHLINT_TARGETS__=" + List});
  if (Flags.SuitsNewer)
    Arguments.push_back(SuitsNewerFlag.str());
}

ClangCommand Toolchain::commandFor(const CompileFlags &Flags,
                                   bool IsCuda) const {
  std::string Toolkit =
      UseToolkit && isToolkit(Flags.Toolkit) ? Flags.Toolkit : DefaultToolkit;
  // Clang's wrapper includes "cuda.h", and dies if that is the project's own.
  const auto Shadows = [](const std::string &Folder) {
    return !holdsToolkitHeaders(Folder) &&
           (sys::fs::exists(Folder + "/cuda.h") ||
            sys::fs::exists(Folder + "/cuda_runtime.h"));
  };
  if (IsCuda && (Flags.IsHip || any_of(Flags.QuoteFolders, Shadows) ||
                 any_of(Flags.Folders, Shadows)))
    Toolkit.clear();

  ClangCommand Command;
  Command.IsCuda = IsCuda;
  std::vector<std::string> &Prelude = Command.Prelude;
  Prelude = {"-x", IsCuda ? "cuda" : "c++",
             "-std=" + (Flags.Standard.empty() ? "c++17" : Flags.Standard),
             "-ferror-limit=0",

             // nvcc only warns about these.
             "-Wno-c++11-narrowing", "-Wno-register",
             "-Wno-reserved-user-defined-literal",
             "-Wno-missing-template-arg-list-after-template-kw"};
  if (IsCuda)
    Prelude.insert(Prelude.end(),
                   {"--cuda-host-only", "-nocudalib", "-fgpu-rdc",
                    "-Wno-unknown-cuda-version", "-Wno-ignored-attributes"});
  // Clang would claim to be GCC 4.2. From 11 on, glibc uses attributes that an
  // older clang-tidy refuses.
  if (!Flags.IsClang && !Flags.IsHip)
    Prelude.emplace_back("-fgnuc-version=10.5");
  if (IsCuda || Flags.IsNvcc)
    addTargetMacros(Flags, Prelude);
  if (Toolkit.empty()) {
    Prelude.push_back("-isystem" + OwnHeaders + "/include");
    if (IsCuda)
      Prelude.insert(Prelude.end(),
                     {"-nocudainc", "--cuda-path=" + OwnHeaders,
                      "--include=" + OwnHeaders + "/include/cuda_runtime.h"});
  } else {
    Prelude.insert(Prelude.end(), {"-isystem" + Toolkit + "/include",
                                   "-isystem" + Toolkit + "/include/cccl"});
    if (IsCuda)
      Prelude.push_back("--cuda-path=" + Toolkit);
  }
  if (IsCuda)
    Prelude.push_back("--include=" + OwnHeaders + "/nvcc_compat.h");
  else if (Flags.IsNvcc)
    Prelude.emplace_back("-D__NVCC__");

  if (IsCuda && Flags.IsHip) {
    const unsigned Lanes =
        std::ranges::max(targetsFor(Flags.Targets, true), {}, &Target::Lanes)
            .Lanes;
    Prelude.push_back("-DLAUNCHLINT_LANES=" + std::to_string(Lanes));
    if (const std::string Version = findHipVersionHeader(Flags);
        !Version.empty())
      Prelude.push_back("--include=" + Version);
    Prelude.push_back("--include=" + OwnHeaders +
                      "/libraries/hip/launchlint/hip.h");
  }

  for (const std::string &Argument : Flags.Arguments)
    (StringRef(Argument).starts_with("--i") ? Command.Project : Prelude)
        .push_back(Argument);
  for (const auto &[Option, Folders] :
       {std::pair("-iquote", &Flags.QuoteFolders),
        std::pair("-I", &Flags.Folders),
        std::pair("-isystem", &Flags.SystemFolders)})
    for (const std::string &Folder : *Folders)
      if (!holdsToolkitHeaders(Folder))
        Command.Project.push_back(Option + Folder);
  return Command;
}

} // namespace launchlint
