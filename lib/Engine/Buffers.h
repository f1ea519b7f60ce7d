// What a run learns of the memory that the host sets aside for the GPU.
#ifndef LAUNCHLINT_ENGINE_BUFFERS_H
#define LAUNCHLINT_ENGINE_BUFFERS_H

#include "Engine/State.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace launchlint {

struct Buffer {
  /// Empty if it is not known.
  Value Bytes;
  /// The call that makes it, or that asks a tensor for it.
  const ir::Instruction *Code = nullptr;
  /// Only for a tensor's data: the tensor, its number of elements, and the
  /// condition on which they lie in order with no gaps.
  const Term *Tensor = nullptr, *Count = nullptr, *IsDense = nullptr;
};

/// The inputs that the code has read off a shape which it does not spell out. A
/// negative axis counts from the last.
struct TensorShape {
  std::map<int64_t, const Term *> Extents;
  /// Those of axes that the code does not spell out, each with its axis, or
  /// with null if it is the product of several.
  std::vector<std::pair<const Term *, const Term *>> OtherExtents;
  std::vector<std::pair<int64_t, const Term *>> Strides;
  const Term *Count = nullptr, *Rank = nullptr;
  /// The program has made it from other tensors, in a way that is not known.
  bool IsDerived = false;
  /// The code compares it with another shape, in a way that is not known.
  bool IsCompared = false;
};

struct TensorShapes {
  /// By the tensor that stands for the shape.
  llvm::MapVector<const Term *, TensorShape> Of;
  /// The tests of whether two of those are the same.
  llvm::DenseMap<const Term *, std::pair<const Term *, const Term *>> Sameness;
  /// For each tensor whose strides the code asks for: its shape, and their
  /// axes; none if it may be any.
  llvm::DenseMap<const Term *,
                 std::pair<const Term *, llvm::SmallVector<int64_t, 4>>>
      WithStrides;
};

/// Whether the symbol is a field of an unknown object.
inline bool isField(const Term *Symbol) {
  return Symbol->Operands[0] && Symbol->Name.starts_with(".") &&
         !Symbol->Name.ends_with(")");
}

inline bool isStride(const Term *Symbol) {
  return Symbol->Name.contains(".stride(");
}

/// Whether a caller hands over the tensor as it likes: as an argument, or in an
/// optional or a list. What an object holds, or a call gives, the program made.
inline bool isCallersTensor(const Term *Tensor) {
  for (; Tensor->is(Op::Symbol) && Tensor->Operands[0];
       Tensor = Tensor->Operands[0])
    if (isField(Tensor))
      return false;
  return Tensor->Sources == Input && Tensor->Members.empty();
}

/// The unknown pointer from which \p Pointer is reckoned, or itself.
inline const Term *baseOf(const Term *Pointer) {
  return Pointer->is(Op::Address) && Pointer->Place->root()->Pointer
             ? Pointer->Place->root()->Pointer
             : Pointer;
}

} // namespace launchlint

#endif
