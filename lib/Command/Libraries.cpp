#include "Command/Libraries.h"
#include "Command/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

/// PyTorch's real headers take a minute to parse, and hide sizes in private
/// fields. HIP's cannot be parsed as CUDA.
constexpr Library Libraries[] = {
    {"torch", "launchlint/torch.h", "torch/ ATen/ c10/ THC/ TH/",
     "c10/macros/Macros.h"},
    {"torch", "launchlint/pybind11.h", "pybind11/", "pybind11/pybind11.h"},
    {"thrust", "launchlint/thrust.h", "thrust/"},
    {"cub", "launchlint/cub.h", "cub/"},
    {"cub", "launchlint/hipcub.h", "hipcub/", "hipcub/hipcub.hpp"},
    {"hip", "launchlint/hip_libraries.h",
     "hip/ hipblas/ hiprand/ hipfft/ hipsparse/ hipblas.h hiprand.h "
     "hiprand_kernel.h hipfft.h",
     "hip/hip_runtime.h"},
    {"tvm", "launchlint/tvm_ffi.h", "tvm/ffi/"},
    {"tvm", "launchlint/dlpack.h", "dlpack/"},
    {"boost", "launchlint/boost.h", "boost/"},
    {"glm", "launchlint/glm.h", "glm/"},
    {"glog", "launchlint/glog.h", "glog/"},
    {"tensorflow", "launchlint/tensorflow.h", "tensorflow/"},
    {"samples", "launchlint/samples.h",
     "helper_cuda.h helper_functions.h helper_timer.h helper_string.h"},
    {"samples", "launchlint/vector_math.h", "helper_math.h"}};

std::string Library::root() const {
  static const std::string All =
      installPrefix() + "/share/launchlint/libraries/";
  return All + Folder.str();
}

bool Library::declaresOnDemand() const {
  return is_contained({"torch", "thrust", "cub", "tensorflow", "tvm"}, Folder);
}

const Library *libraryOf(StringRef HeaderName) {
  for (const Library &Each : Libraries)
    for (const StringRef Start : split(Each.Headers, ' '))
      if (Start.ends_with("/") ? HeaderName.starts_with(Start)
                               : HeaderName == Start)
        return &Each;
  return nullptr;
}

bool isLibraryNamespace(StringRef Name) {
  return is_contained({"at", "torch", "c10", "thrust"}, Name);
}

bool isInstalledLibrary(StringRef Folder) {
  Folder.consume_back("/torch/csrc/api/include");
  // In the source tree these two lie in different folders.
  return sys::fs::exists(Folder + "/ATen/ATen.h") &&
         sys::fs::exists(Folder + "/c10/macros/Macros.h");
}

} // namespace launchlint
