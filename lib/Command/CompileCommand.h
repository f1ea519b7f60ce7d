// Reads a compiler's command line without running anything.
#ifndef LAUNCHLINT_COMMAND_COMPILECOMMAND_H
#define LAUNCHLINT_COMMAND_COMPILECOMMAND_H

#include "Config/Paths.h"
#include "launchlint/Target.h"

namespace launchlint {

/// What a command line says about how a file is parsed. Every other flag is
/// dropped, so none can load a plugin or write a file.
struct CompileFlags {
  /// Clang's spelling of macros, forced includes and language options.
  std::vector<std::string> Arguments;
  /// Absolute, in the order of the search.
  std::vector<std::string> QuoteFolders, Folders, SystemFolders;
  std::string Standard;
  std::vector<Target> Targets;
  /// The build embeds PTX, so it also runs on GPUs newer than its targets.
  bool SuitsNewer = false;
  /// The toolkit that the command names or runs, which need not exist here.
  std::string Toolkit;
  bool IsNvcc = false;
  bool IsClang = false;
  /// The file is built for AMD GPUs. It is parsed as CUDA all the same.
  bool IsHip = false;
  /// Set by `-x`.
  std::optional<bool> IsCuda;

  /// Adds flags that the user gives on top.
  void append(const CompileFlags &Later);
  /// Whether a `-D` or a `-U` names the macro.
  bool setsMacro(llvm::StringRef Name) const;
};

/// Response files may name others this many levels deep.
constexpr unsigned MaxResponseDepth = 16;

/// \p Command starts with the compiler, or with launchers such as ccache.
llvm::Expected<CompileFlags>
translateCommand(llvm::ArrayRef<std::string> Command, llvm::StringRef Directory,
                 FileReader Read);

/// Flags with no compiler before them: Clang's, and nvcc's for targets.
llvm::Expected<CompileFlags> translateFlags(llvm::ArrayRef<std::string> Flags,
                                            llvm::StringRef Directory,
                                            FileReader Read);

/// Splits a command as a POSIX shell does, with no expansions.
std::vector<std::string> splitShellWords(llvm::StringRef Command);
/// Splits the text of one of nvcc's option files.
std::vector<std::string> splitOptionsFile(llvm::StringRef Text);
/// Splits the value of an nvcc option at its unprotected commas.
std::vector<std::string> splitCommaList(llvm::StringRef List);

} // namespace launchlint

#endif
