// What other models may ask of the tensor whose method is being called.
#ifndef LAUNCHLINT_MODELS_TENSORS_H
#define LAUNCHLINT_MODELS_TENSORS_H

#include "Models/CallContext.h"

namespace launchlint {

Value tensorRank(CallContext &Call);
Value tensorExtent(CallContext &Call, const Term *Index);
Value tensorStride(CallContext &Call, const Term *Index);
/// A pointer to its data, which is logged as a buffer of these elements.
Value tensorData(CallContext &Call, TypeRef Element);

} // namespace launchlint

#endif
