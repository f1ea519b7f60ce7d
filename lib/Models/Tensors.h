// What other models may ask of the tensor whose method is being called.
#ifndef LAUNCHLINT_MODELS_TENSORS_H
#define LAUNCHLINT_MODELS_TENSORS_H

#include "Models/CallContext.h"

namespace launchlint {

constexpr IntType ScalarType{8, true};

/// The object of a method, or else the first argument.
Value tensorAt(CallContext &Call);
/// An array of the extents of a tensor or a list of sizes; or else the tensor
/// that has the same.
Value shapeOf(CallContext &Call, Value Object);
Value typeOfTensor(CallContext &Call, Value Tensor);
/// The type that the arguments from \p First on ask for, or else \p Otherwise,
/// which is empty if it is not known.
Value typeAmong(CallContext &Call, unsigned First, Value Otherwise);
/// The tensor that the call makes. What is empty is not known.
Value tensorOf(CallContext &Call, Value Shape, Value Type);
/// \p Identity as a dense tensor, or as a list of sizes.
Value denseTensor(TermPool &Pool, const Term *Identity, Value Shape,
                  Value Type);
Value listOfSizes(TermPool &Pool, Value Shape);
bool hasSizes(const Term *List);

Value tensorRank(CallContext &Call);
Value tensorExtent(CallContext &Call, const Term *Index);
Value tensorStride(CallContext &Call, const Term *Index);
/// A pointer to its data, which is logged as a buffer of these elements.
Value tensorData(CallContext &Call, TypeRef Element);

} // namespace launchlint

#endif
