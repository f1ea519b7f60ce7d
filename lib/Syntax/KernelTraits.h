// What the declaration of a kernel or a variable says.
#ifndef LAUNCHLINT_SYNTAX_KERNELTRAITS_H
#define LAUNCHLINT_SYNTAX_KERNELTRAITS_H

#include "Syntax/DevicePass.h"
#include "Syntax/FileScan.h"
#include "Syntax/SourceLines.h"
#include "clang/AST/Mangle.h"

namespace launchlint {

class KernelReader {
public:
  enum Feature : uint8_t { SharedMemory = 1, GridGroup = 2, DependsOnPass = 4 };
  using Locator = llvm::function_ref<Location(clang::SourceLocation)>;

  KernelReader(const FileScan &Functions, DevicePass &Pass)
      : Functions(Functions), Pass(Pass) {}

  /// All but its names. This needs no instance of its body.
  ir::KernelTraits traitsOf(const clang::FunctionDecl &Kernel,
                            bool IsDevicePass, Locator At);
  /// The name under which the compiler reports the kernel's resources, or "".
  std::string mangledNameOf(const clang::FunctionDecl &Kernel);

private:
  bool mayHaveOtherBounds(const clang::FunctionDecl &Kernel);
  unsigned featuresBehind(const clang::FunctionDecl &Kernel);

  const FileScan &Functions;
  DevicePass &Pass;
  std::unique_ptr<clang::MangleContext> Mangler;
  /// The features that each function's own text names, and what it may call.
  std::map<const clang::FunctionDecl *,
           std::pair<unsigned, llvm::SmallVector<const clang::FunctionDecl *>>>
      Patterns;
  std::map<const clang::FunctionDecl *, unsigned> Behind;
};

/// Whether the variable may be __managed__. True if in doubt.
bool mayBeManaged(const clang::VarDecl &Variable, SourceLines &Lines);

} // namespace launchlint

#endif
