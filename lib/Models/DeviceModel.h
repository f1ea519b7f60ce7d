// What the runtime may answer when a program asks about the GPU.
#ifndef LAUNCHLINT_MODELS_DEVICEMODEL_H
#define LAUNCHLINT_MODELS_DEVICEMODEL_H

#include "Symbolic/Term.h"
#include "launchlint/Target.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// The property that an occupancy query gives for more shared memory than the
/// kernel may have by default. It is 0 unless other code has opted it in.
constexpr llvm::StringLiteral BlocksIfOptedIn = "blocksPerMultiprocessor";

class DeviceModel {
public:
  /// \p Targets is sorted and not empty. \p RunsOn adds the newer GPUs that
  /// suit.
  DeviceModel(TermPool &Pool, llvm::ArrayRef<Target> Targets,
              llvm::ArrayRef<Target> RunsOn, bool ForgetsErrors);

  /// The one term for a field of cudaDeviceProp, such as "maxGridSize[1]".
  const Term *property(llvm::StringRef Name, IntType Type);
  /// The same, or the array of them for a field with axes; else null.
  const Term *field(llvm::StringRef Name, IntType Type);
  /// The same for an enumerator of cudaDeviceAttr or CUdevice_attribute.
  const Term *attribute(llvm::StringRef Enumerator, IntType Type);
  /// A new answer that lies between the two numbers.
  const Term *answer(const llvm::Twine &Name, int64_t Least, int64_t Greatest,
                     IntType Type);

  /// The most threads in a block that every target takes.
  int64_t mostThreads() const {
    return Ranges.lookup("maxThreadsPerBlock").first;
  }

  /// The largest opt-in that some GPU grants.
  int64_t mostSharedBytes() const { return MostShared; }

  /// Each call of the runtime replaces the last error, also with success.
  const bool ForgetsErrors;

private:
  TermPool &Pool;
  int64_t MostShared = 0;
  llvm::StringMap<std::pair<int64_t, int64_t>> Ranges;
  llvm::StringMap<const Term *> Properties;
};

} // namespace launchlint

#endif
