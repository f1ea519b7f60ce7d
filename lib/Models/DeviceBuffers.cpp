// Thrust's vectors on the device, and the pointers into them.
#include "Models/GpuState.h"
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

/// In a vector, its first element; in a pointer or a reference, its own.
constexpr HiddenPart Raw{""};
constexpr HiddenPart Length{""};

static Value objectOf(CallContext &Call) {
  return Call.load(Call.object(), Call.objectType());
}

/// Empty if a call with no model has had the object.
static Value partIn(Value Object, const HiddenPart &Part) {
  const Member *Known = listed(Object.T, Part);
  return Known ? Known->Content : Value();
}

static Value holding(CallContext &Call, Value Pointer) {
  return Pointer ? Call.Store.withMember({Call.Pool.symbol(Input, NoType)},
                                         &Raw, Pointer)
                 : Value();
}

void destroyDeviceVector(CallContext &Call) {
  if (Call.objectType()->Name != "device_vector" ||
      !Call.object()->is(Op::Address) ||
      mayLiveOn(*Call.object()->Place->root()))
    return;
  if (const Value First = partIn(objectOf(Call), Raw))
    markFreed(Call, First.T, Call.loc());
}

/// A constructor, or `resize`.
static Value setLength(CallContext &Call) {
  Value Count{Call.Pool.constant(0, SizeType)};
  if (Call.size() != 0)
    Count = Call.parameterType(0).withoutReference()->isInteger()
                ? Call.convert(Call.value(0), SizeType)
                : Value();
  const int64_t Each = Call.objectType()->argument(0)->Bytes;
  if (!Count || Each == 0 || Call.isInKernel())
    return {};
  const Term *First = makeBuffer(
      Call,
      {{Call.Pool.binary(Op::Mul, Count.T, Call.Pool.constant(Each, SizeType)),
        Count.Why},
       &Call.code()});
  Call.store(Call.object(), Call.objectType(),
             Call.Store.withMember(holding(Call, {First}), &Length, Count));
  return Call.nothing();
}

static Value construct(CallContext &Call) {
  return Call.callee().has(ir::Function::Constructor) ? setLength(Call)
                                                      : Value();
}

static Value length(CallContext &Call) {
  return partIn(objectOf(Call), Length);
}

/// The object's pointer, in a class of Thrust's.
static Value samePlace(CallContext &Call) {
  return Call.type()->Name.starts_with("device_")
             ? holding(Call, partIn(objectOf(Call), Raw))
             : Value();
}

static Value element(CallContext &Call) {
  const Value First = partIn(objectOf(Call), Raw);
  if (!First || Call.type()->Name != "device_reference")
    return {};
  return holding(Call, {Call.Store.advance(
                           First.T, Call.convert(Call.value(0), LongType).T,
                           Call.objectType()->argument(0))});
}

static Value rawPointer(CallContext &Call) {
  return partIn(Call.object() ? objectOf(Call) : Call.value(0), Raw);
}

ArrayRef<ModelRow> deviceBufferModels() {
  static constexpr ModelRow Rows[] = {
      {"thrust::device_vector::*", construct},
      {"thrust::detail::vector_base::resize", setLength},
      {"thrust::detail::vector_base::size", length, 0},
      {"thrust::detail::vector_base::data", samePlace, 0},
      {"thrust::detail::vector_base::operator[]", element, 1},
      {"thrust::device_reference::operator&", samePlace, 0},
      {"thrust::device_ptr::get", rawPointer, 0},
      {"thrust::pointer::get", rawPointer, 0},
      {"thrust::raw_pointer_cast", rawPointer, 1},
  };
  return Rows;
}

} // namespace launchlint
