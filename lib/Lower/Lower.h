// Turns a parsed file into a module. The AST may have errors: what did not
// parse becomes a lost value.
#ifndef LAUNCHLINT_LOWER_LOWER_H
#define LAUNCHLINT_LOWER_LOWER_H

#include "IR/Module.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace launchlint {

enum class PassKind : uint8_t {
  Host,
  /// A parse of the GPU's pass will give the kernels that differ there.
  HostBeforeDevice,
  Device,
  /// Only the declarations of its kernels are wanted.
  DeviceBounds,
};

struct LowerOptions {
  PassKind Pass = PassKind::Host;
  /// For the GPU's pass: the mangled names of the kernels that are wanted.
  std::vector<std::string> Kernels;
  /// Those that a fix may use, if they are defined.
  std::vector<std::string> MacroNames;
  bool IsHeader = false;
  bool ReadsAllInstances = false;
  /// For a front end that postpones template instantiation: asked for the body
  /// of a device function.
  std::function<void(const clang::FunctionDecl &)> Instantiate;
  /// The project's headers that came from a precompiled file.
  std::vector<clang::FileID> PrecompiledFiles;
  /// The text that recovery has replaced before these chevrons. Optional.
  std::function<std::string(clang::SourceLocation)> TextBefore;
  /// Of the bytes that were read. Optional.
  std::function<uint64_t(llvm::StringRef Path)> HashOf;
};

/// Whether a fix may want a macro of this name, though no option names it.
inline bool mayNameACheck(llvm::StringRef Macro) {
  return Macro.contains_insensitive("assert") ||
         Macro.contains_insensitive("check");
}

class Entities;

/// Covers the code outside system headers that the context's traversal scope
/// contains or calls. Bodies are lowered on request, for as long as this and
/// the AST live.
class Lowering {
public:
  Lowering(clang::ASTContext &Context, clang::Preprocessor &Macros,
           LowerOptions Opts);
  ~Lowering();

  ir::Module &module();
  /// The `<<<`, or the name of the launch function, of each launch.
  std::vector<clang::SourceLocation> launchTokens() const;
  /// Tells a launch that was lost from the others of its macro's use.
  unsigned ordinalOf(clang::SourceLocation Token);
  /// A template that only library code would instantiate may launch. A front
  /// end that skipped the bodies in system headers should parse again in full.
  bool needsLibraryBodies() const;
  /// Those that the module names so far.
  const llvm::StringMap<clang::FileID> &filesByPath() const;

private:
  std::unique_ptr<Entities> Made;
};

} // namespace launchlint

#endif
