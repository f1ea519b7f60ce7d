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

static Value accessFirstArgument(CallContext &Call) {
  const StringRef Name = Call.callee().Name;
  if (const TypeRef Pointee = Call.parameterType(0).pointee();
      !Pointee.isNull() && Call.size() != 0 && accessesFirstArgument(Name)) {
    const Act Is = Name.starts_with("atomic") ? Act::Atomic : Act::Memory;
    if (!Name.starts_with("__st"))
      Call.act(Call.argument(0).T, {.Type = Pointee, .Is = Is});
    if (!Name.starts_with("__ld"))
      Call.act(Call.argument(0).T, {.Writes = true,
                                    .Type = Pointee,
                                    .Is = Is,
                                    .Content = Call.value(Call.size() - 1).T});
  }
  return {};
}

/// For a function that updates the one object behind each of its pointers.
static Value accessPointees(CallContext &Call) {
  for (unsigned Index = 0; Index < Call.size(); ++Index)
    if (const TypeRef Type = Call.parameterType(Index); Type->isPointer())
      Call.act(Call.argument(Index).T,
               {.Writes = Type->leadsToMutable(), .Type = Type.pointee()});
  return {};
}

/// Its operands are meant to fit in 24 bits.
static Value multiply(CallContext &Call) {
  return {Call.Pool.binary(Op::Mul, Call.value(0).T, Call.value(1).T)};
}

static Value trap(CallContext &Call) { return Call.end(); }

ArrayRef<ModelRow> cudaDeviceModels() {
  static constexpr ModelRow Rows[] = {
      {"make_*", makeVector},
      {"atomic*", accessFirstArgument},
      {"__ld*", accessFirstArgument},
      {"__st*", accessFirstArgument},
      {"curand*", accessPointees},
      {"hiprand*", accessPointees},
      {"*sincos", accessPointees},
      {"*sincosf", accessPointees},
      // These go on from there, to the end of a tile.
      {"*_matrix_sync", accessPointees},
      {"__mul24", multiply, 2},
      {"__umul24", multiply, 2},
      {"__trap", trap},
      {"__assert_fail", trap},
  };
  return Rows;
}

} // namespace launchlint
