// Turns a project's flags into a command line that Clang can parse with.
#ifndef LAUNCHLINT_COMMAND_TOOLCHAIN_H
#define LAUNCHLINT_COMMAND_TOOLCHAIN_H

#include "Command/CompileCommand.h"

namespace launchlint {

/// Arguments for Clang's driver, without the program and the file.
struct ClangCommand {
  /// All that can change what the CUDA headers declare.
  std::vector<std::string> Prelude;
  /// The project's own folders and forced includes.
  std::vector<std::string> Project;
  bool IsCuda = false;

  std::vector<std::string> all() const;
};

/// Tells CompileFlags::SuitsNewer to the checks in a parser that is not ours.
constexpr llvm::StringLiteral SuitsNewerFlag = "-D__LAUNCHLINT_SUITS_NEWER__";

class Toolchain {
public:
  /// Without \p UseToolkit, our own declarations are used even where a CUDA
  /// toolkit is installed.
  explicit Toolchain(bool UseToolkit);

  ClangCommand commandFor(const CompileFlags &Flags, bool IsCuda) const;
  /// Whether the system, Clang or CUDA has a header of this name.
  bool isSystemHeader(llvm::StringRef Name) const;
  /// The folder of cuda_runtime.h: the toolkit's, or our own.
  std::string cudaHeaders() const {
    return (DefaultToolkit.empty() ? OwnHeaders : DefaultToolkit) + "/include";
  }
  /// An error if our own headers are not where they were installed.
  llvm::Error verify() const;

private:
  bool UseToolkit;
  std::string DefaultToolkit;
  std::string OwnHeaders;
};

/// The folder above the running program's `bin`.
std::string installPrefix();
/// Where a check's page is installed.
std::string pagePathOf(llvm::StringRef Check);
/// Where Clang's own headers are.
llvm::StringRef clangResourceFolder();
llvm::StringRef productVersion();

} // namespace launchlint

#endif
