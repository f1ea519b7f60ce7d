#include "Store/HeaderCosts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace launchlint {

ArrayRef<StringLiteral> commonHeaders() {
  static constexpr StringLiteral Names[] = {
      "algorithm",     "array",         "atomic",
      "chrono",        "deque",         "exception",
      "fstream",       "functional",    "initializer_list",
      "iomanip",       "iosfwd",        "iostream",
      "istream",       "iterator",      "limits",
      "list",          "map",           "memory",
      "mutex",         "new",           "numeric",
      "ostream",       "queue",         "set",
      "sstream",       "stdexcept",     "string",
      "tuple",         "type_traits",   "typeinfo",
      "unordered_map", "unordered_set", "utility",
      "vector"};
  return Names;
}

ArrayRef<StringLiteral> commonHeadersOfC() {
  static constexpr StringLiteral Names[] = {
      "assert.h",  "cassert",  "cctype",    "cerrno",     "cfloat",
      "cinttypes", "climits",  "cmath",     "cstdarg",    "cstddef",
      "cstdint",   "cstdio",   "cstdlib",   "cstring",    "ctime",
      "ctype.h",   "errno.h",  "float.h",   "inttypes.h", "limits.h",
      "math.h",    "stdarg.h", "stdbool.h", "stddef.h",   "stdint.h",
      "stdio.h",   "stdlib.h", "string.h",  "time.h"};
  return Names;
}

constexpr StringLiteral BulkOfThrust = "thrust/device_vector.h";

ArrayRef<SpareHeader> spareHeaders() {
  static constexpr SpareHeader Headers[] = {
      {"complex", 40},
      {"condition_variable", 20},
      {"filesystem", 80},
      {"future", 80},
      {"random", 80},
      {"regex", 100},
      {"thread", 20},
      {"cuda_runtime_api.h", 15, "cuda_runtime"},
      {"cuda_runtime.h", 15, "cuda_runtime"},
      {"cuda.h", 15, "cuda_version cuda_cuda"},
      {"cuda_fp16.h", 50, "cuda_fp16"},
      {"cuda_bf16.h", 50, "cuda_fp16 cuda_bf16"},
      {"cuda_fp8.h", 50, "cuda_fp cuda_bf16"},
      {"cublas_v2.h", 50, "cublas cuda_fp16 cuda_bf16"},
      {"cublasLt.h", 50, "cublas cuda_fp16 cuda_bf16"},
      {"cudnn.h", 50, "cudnn"},
      {"cufft.h", 15, "cufft"},
      {"curand.h", 15, "curand"},
      {"curand_kernel.h", 180, "curand"},
      {"nccl.h", 15, "nccl cuda_fp cuda_bf16"}};
  return Headers;
}

bool SpareHeader::mayDefine(StringRef Macro) const {
  return !MacroStems.empty() &&
         any_of(split(MacroStems, ' '), [&](StringRef Stem) {
           return Macro.ltrim('_').starts_with_insensitive(Stem);
         });
}

unsigned costOfMovable(StringRef Name) {
  for (const SpareHeader &Each : spareHeaders())
    if (Each.Name == Name)
      return Each.Cost;
  return StringSwitch<unsigned>(Name)
      .Cases({BulkOfThrust, "cub/cub.cuh"}, 1800)
      .StartsWith("cub/", 500)
      .Case("cooperative_groups.h", 500)
      .StartsWith("cuda/__", 20)
      .StartsWith("cuda/", 300)
      .StartsWith("cooperative_groups/", 100)
      .StartsWith("thrust/", 100)
      .Cases({"mma.h", "cuda_fp6.h", "cuda_fp4.h", "cusparse.h", "cusolverDn.h",
              "cusolverSp.h", "npp.h"},
             50)
      .Default(0);
}

StringRef bulkOf(StringRef Name) {
  // These bring no algorithms, and so no CUB, of which a project may have a
  // copy.
  const bool IsLight =
      Name.count('/') != 1 ||
      is_contained({"thrust/complex.h", "thrust/functional.h", "thrust/pair.h",
                    "thrust/tuple.h", "thrust/version.h"},
                   Name);
  return Name.starts_with("thrust/") && !IsLight ? StringRef(BulkOfThrust) : "";
}

unsigned costOfOther(StringRef Name) {
  // Large libraries keep their headers in a folder.
  return Name.contains('/') && !Name.starts_with("sys/") ? 100 : 3;
}

} // namespace launchlint
