// Guesses the macros that a build defines, for files that have no command.
#ifndef LAUNCHLINT_WORKSPACE_BUILDMACROS_H
#define LAUNCHLINT_WORKSPACE_BUILDMACROS_H

#include "Workspace/SourceTree.h"
#include <map>

namespace launchlint {

/// The value of each macro, by its name.
using MacroSet = std::map<std::string, int64_t, std::less<>>;

/// A place in a file's text.
struct Spot {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;
};

/// Answers for one file and the headers that it includes. Only a macro that is
/// left to the build is ever proposed: one that is not the compiler's or
/// another platform's, that neither the flags nor the text set, and that is
/// only tested, so that no value of ours can reach a launch.
class BuildMacros {
public:
  BuildMacros(SourceTree &Tree, llvm::StringRef File, const CompileFlags &Flags)
      : Closure(Tree.closureOf(File, Flags)), Flags(Flags) {}

  /// Those such as WITH_CUDA, which every build that has launches defines.
  MacroSet gpuSwitches();
  /// Few and small sets, under each of which some of \p Wanted are compiled.
  /// \p Given are defined anyway.
  std::vector<MacroSet> configurationsFor(llvm::ArrayRef<Spot> Wanted,
                                          const MacroSet &Given);
  bool mayCompile(Spot At, const MacroSet &Defined);
  /// The part of another file's configuration that matters here.
  MacroSet partOf(const MacroSet &Other);
  /// Whether the text has a `#define` or `#undef` of \p Name that passes.
  bool defines(llvm::StringRef Name,
               llvm::function_ref<bool(const SourceFile &, const Definition &)>
                   Passes) const;

private:
  bool isLeftToBuild(llvm::StringRef Name);
  MacroState stateOf(llvm::StringRef Name, const MacroSet &Defined);

  MacroSet macrosFor(Spot At, const MacroSet &Given);

  std::vector<const SourceFile *> Closure;
  const CompileFlags &Flags;
  llvm::StringMap<bool> LeftToBuild;
};

} // namespace launchlint

#endif
