// Register and shared-memory use as the compiler reports it.
#ifndef LAUNCHLINT_RESOURCES_H
#define LAUNCHLINT_RESOURCES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace launchlint {

struct KernelResources {
  /// Ten times the compute capability, or 0 where the text names none.
  unsigned Capability = 0;
  unsigned Registers = 0;
  uint64_t StaticShared = 0;

  auto fields() { return std::tie(Capability, Registers, StaticShared); }
};

class ResourceTable {
public:
  /// Reads the output of `nvcc -Xptxas -v` or `cuobjdump -res-usage`; other
  /// lines of a build log are skipped. Text with no figures is an error.
  static llvm::Expected<ResourceTable> parse(llvm::StringRef Text);

  /// The figures for each target that the kernel was compiled for.
  std::vector<KernelResources> lookup(llvm::StringRef MangledName) const;

  bool empty() const { return Kernels.empty(); }

private:
  void add(llvm::StringRef MangledName, const KernelResources &Figures);
  /// Only the linker knows the registers of callees in other files.
  void addLinked(llvm::StringRef MangledName, const KernelResources &Figures);

  llvm::StringMap<std::vector<KernelResources>> Kernels;
};

} // namespace launchlint

#endif
