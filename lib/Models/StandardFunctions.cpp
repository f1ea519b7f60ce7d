// The standard library's utilities and memory functions.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

static Value firstArgument(CallContext &Call) { return Call.argument(0); }

static Value never(CallContext &Call) { return {Call.Pool.boolean(false)}; }

static Value allocate(CallContext &Call) {
  const Region *Whole = Call.Store.allocate(Call.code(), TypeRef());
  return {Call.Pool.address(Call.Store.element(
      Whole, Call.Pool.constant(0, LongType), &ir::CharType))};
}

static Value allocateZeros(CallContext &Call) {
  const Value First = allocate(Call);
  Call.write(First.T->Place->Parent, {Call.Pool.aggregate(nullptr, {})});
  return First;
}

/// Only that of a whole object.
static Value copyBytes(CallContext &Call) {
  const auto WholeAt = [&](unsigned Index) -> const Region * {
    const Term *Pointer = Call.value(Index).T;
    const Region *Place = Pointer->is(Op::Address) ? Pointer->Place : nullptr;
    const auto Fits = [&](const Region *Each) {
      return Call.value(2).T->isTrue() &&
             Call.value(2).T->Number == Each->Type->Bytes;
    };
    while (Place && !Fits(Place))
      Place = Place->Index && Place->Index->isFalse() ? Place->Parent : nullptr;
    return Place;
  };
  const Region *To = WholeAt(0);
  const Region *From = WholeAt(1);
  if (!To || !From || To->Type != From->Type || Call.isInKernel())
    return {};
  Call.assign(Call.Pool.address(To), To->Type, Call.read(From));
  return Call.value(0);
}

/// It changes nothing that it is given.
static Value print(CallContext &Call) {
  Call.useArguments();
  return {Call.Pool.symbol(RunTimeValue, Call.type()->Integer)};
}

/// It is taken to succeed, with room in an int for the final zero.
static Value printToText(CallContext &Call) {
  constexpr IntType Int{32, true};
  Call.unknown();
  Term *Length = Call.Pool.symbol(RunTimeValue, Int);
  Length->Range = {llvm::APInt::getZero(Int.Bits),
                   llvm::APInt::getSignedMaxValue(Int.Bits)};
  return {Length};
}

static Value endProgram(CallContext &Call) {
  return Call.callee().has(ir::Function::ExternC) &&
                 isExitName(Call.callee().Name)
             ? Call.exit(Call.value(0).T)
             : Value();
}

static Value callOnce(CallContext &Call) {
  static constexpr Ghost WasCalled{BoolType, false};
  if (Call.size() < 2)
    return {};
  const Region *Done = Call.Store.ghost(WasCalled, Call.argument(0).T);
  if (!Call.read(Done).T->isTrue())
    Call.handOver(unmodelled("a function that is called once"), true);
  Call.write(Done, {Call.Pool.boolean(true)});
  return Call.nothing();
}

static Value exchange(CallContext &Call) {
  const TypeRef Type = Call.parameterType(0);
  if (Type.isNull() || !Type->isReference())
    return {};
  const std::array Values{Call.value(0), Call.value(1)};
  Call.assign(Call.argument(0).T, Type.withoutReference(), Values[1]);
  Call.assign(Call.argument(1).T, Type.withoutReference(), Values[0]);
  return Call.nothing();
}

/// Only the clearing of a whole struct.
static Value fill(CallContext &Call) {
  const Term *Pointer = Call.value(0).T;
  const Term *Bytes = Call.value(2).T;
  if (!Pointer->is(Op::Address) || !Call.value(1).T->isFalse())
    return {};
  const TypeRef Type = Pointer->Place->Type;
  if (Type.isNull() || !Type->isClass() || !Bytes->isTrue() ||
      Bytes->Number != Type->Bytes)
    return {};
  Call.write(Pointer->Place, Call.Store.zero(Type));
  return Call.value(0);
}

static Value distance(CallContext &Call) {
  const Term *Count = Call.distance(Call.value(0).T, Call.value(1).T);
  return Count->has(Lost) ? Call.count() : Value{Count};
}

static Value startThread(CallContext &Call) { return Call.startThread(); }

/// What becomes of the object is left to the next model.
static Value makeObject(CallContext &Call) {
  const TypeRef Class = Call.callee().Makes;
  if (Class->has(ir::Type::Standard) && Class->Name.ends_with("thread"))
    return Call.startThread();
  if (const ir::Function *Constructor = Call.callee().Delegate;
      Constructor && !Constructor->has(ir::Function::System))
    Call.construct(*Constructor, Call.Store.allocate(Call.code(), Class));
  return {};
}

ArrayRef<ModelRow> standardFunctionModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"expect", firstArgument, 2},
      {"move", firstArgument, 1},
      {"forward", firstArgument, 1},
      {"as_const", firstArgument, 1},
      {"addressof", firstArgument, 1},
      {"is_constant_evaluated", never, 0},
      {"malloc", allocate, 1},
      {"calloc", allocateZeros, 2},
      {"memcpy", copyBytes, 3},
      {"*xit", endProgram, 1},
      {"printf", print},
      {"fprintf", print},
      {"sprintf", printToText},
      {"snprintf", printToText},
      {"vsnprintf", printToText},
      {"aligned_alloc", allocate, 2},
      {"alloca", allocate, 1},
      {"call_once", callOnce},
      {"swap", exchange, 2},
      {"memset", fill, 3},
      {"distance", distance, 2},
      {"std::make_*", makeObject},
      {"std::*::emplace*", makeObject},
      {"std::*thread::*thread", startThread},
      {"std::async", startThread},
      {"pthread_create", startThread},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
