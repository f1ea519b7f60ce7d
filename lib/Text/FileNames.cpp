#include "Text/FileNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// In lower case; for a template such as a.cu.in, that of the file it becomes.
static std::string extensionOf(StringRef Path) {
  Path.consume_back(".in");
  return sys::path::extension(Path).lower();
}

bool isHeaderName(StringRef Path) {
  return is_contained({".h", ".cuh", ".hpp", ".hh", ".hxx", ".h++", ".inl",
                       ".inc", ".ipp", ".tpp", ".tcc", ".txx", ".cuinl"},
                      StringRef(extensionOf(Path)));
}

bool isSourceName(StringRef Path) {
  return is_contained({".cu", ".hip", ".cpp", ".cc", ".cxx", ".c++", ".c"},
                      StringRef(extensionOf(Path)));
}

bool isHipSourceName(StringRef Path) { return extensionOf(Path) == ".hip"; }

bool isCudaSourceName(StringRef Path) {
  return extensionOf(Path) == ".cu" || isHipSourceName(Path);
}

} // namespace launchlint
