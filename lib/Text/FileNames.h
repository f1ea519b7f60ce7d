// What kind of file a name stands for.
#ifndef LAUNCHLINT_TEXT_FILENAMES_H
#define LAUNCHLINT_TEXT_FILENAMES_H

#include "llvm/ADT/StringRef.h"

namespace launchlint {

bool isHeaderName(llvm::StringRef Path);
bool isSourceName(llvm::StringRef Path);
inline bool isCodeName(llvm::StringRef Path) {
  return isSourceName(Path) || isHeaderName(Path);
}
bool isHipSourceName(llvm::StringRef Path);
/// Also a HIP source, which is parsed as CUDA.
bool isCudaSourceName(llvm::StringRef Path);

} // namespace launchlint

#endif
