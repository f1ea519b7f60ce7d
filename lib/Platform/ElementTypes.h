// PyTorch's types of elements, as its ScalarType numbers them.
#ifndef LAUNCHLINT_PLATFORM_ELEMENTTYPES_H
#define LAUNCHLINT_PLATFORM_ELEMENTTYPES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace launchlint {

struct ElementType {
  /// As Python has them after `torch.`.
  llvm::StringRef Name, OtherName;
  int64_t Number, Bytes;
};

constexpr auto ElementTypes =
    std::to_array<ElementType>({{"uint8", "byte", 0, 1},
                                {"int8", "char", 1, 1},
                                {"short", "int16", 2, 2},
                                {"int", "int32", 3, 4},
                                {"long", "int64", 4, 8},
                                {"half", "float16", 5, 2},
                                {"float", "float32", 6, 4},
                                {"double", "float64", 7, 8},
                                {"chalf", "complex32", 8, 4},
                                {"cfloat", "complex64", 9, 8},
                                {"cdouble", "complex128", 10, 16},
                                {"bool", "bool", 11, 1},
                                {"bfloat16", "bf16", 15, 2},
                                {"float8_e5m2", "e5m2", 23, 1},
                                {"float8_e4m3fn", "e4m3", 24, 1},
                                {"uint16", "uint16", 27, 2},
                                {"uint32", "uint32", 28, 4},
                                {"uint64", "uint64", 29, 8}});

/// Null if it is none of those.
inline const ElementType *elementTypeNumbered(int64_t Number) {
  const auto *Found = llvm::find_if(ElementTypes, [&](const ElementType &Each) {
    return Each.Number == Number;
  });
  return Found == ElementTypes.end() ? nullptr : Found;
}

} // namespace launchlint

#endif
