// CUDA's vector types and device functions.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

/// make_uint3 and its kin.
static Value makeVector(CallContext &Call) {
  const TypeRef Type = Call.callee().Type;
  if (Call.callee().apiName() != "make_" + Type->Name.str() ||
      !Type->field("x") || Type->Fields.size() != Call.size())
    return {};
  Value Whole{
      Call.Pool.symbol(unmodelled("memory that was never set"), NoType)};
  for (const auto [Index, Field] : llvm::enumerate(Type->Fields))
    Whole = Call.Store.withMember(Whole, memberKeyOf(Field), Call.value(Index));
  return Whole;
}

static Value readsFirstArgument(CallContext &Call) {
  if (const TypeRef Pointer = Call.parameterType(0);
      !Pointer.isNull() && Call.size() != 0)
    Call.noteRead(Call.argument(0).T, Pointer.pointee());
  return {};
}

static Value trap(CallContext &Call) { return Call.end(); }

ArrayRef<ModelRow> cudaDeviceModels() {
  static constexpr ModelRow Rows[] = {
      {"make_*", makeVector},
      {"atomic*", readsFirstArgument},
      {"__ldg", readsFirstArgument},
      {"__trap", trap},
  };
  return Rows;
}

} // namespace launchlint
