#include "Engine/Interpreter.h"
#include "Engine/Operators.h"
#include "Symbolic/Spelled.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

using ir::Opcode;

Provenance lossOf(const ir::Instruction &Code, StringRef Detail) {
  const auto Kind = static_cast<Cause>(Code.Variant);
  return lostTo(Kind, Kind == Cause::Unmodelled && Detail.empty()
                          ? "an expression of a kind that is not followed"
                          : Detail);
}

Value Evaluator::prefer(Value Ours, Value Known) const {
  // Clang would fold what did not parse from the 0 that it put in the gap. In a
  // kernel its warpSize is not the target's. Ours has the trace of how it came
  // to be.
  return Known.T == Ours.T || restsOnUnparsed(Ours.T) ||
                 (M.Settings.InKernel && !Ours.T->Why) ||
                 (!Known.T->isInteger() && !Ours.T->Sources)
             ? Ours
             : Known;
}

Value Evaluator::initialValueOf(const ir::Variable &Global) {
  using ir::Variable;
  if (const Value Known =
          Global.has(Variable::System) ? M.Env.Models.valueOf(Global) : Value())
    return Known;
  if (Global.has(Variable::Shared))
    return Store.unknown(unmodelled("shared memory"), Global.Type);
  const Variable *Defined =
      M.Env.Linked.constantOf(Global, M.Env.Wanted.contains(Global.key()));
  if (!Defined) {
    // What the program writes to it before the run, and in what order, is not
    // worked out.
    const Value Any = Store.unknown(
        Global.has(Variable::Const) ? M.Env.definedElsewhere(Global)
        : Global.has(Variable::System) || Global.has(Variable::Volatile)
            ? Input
            : PresumedInput,
        Global.Type, Global.Name);
    if (!Global.has(Variable::System))
      M.Env.GlobalOf[Any.T] = &Global;
    return Any;
  }
  // The initialiser changes nothing of this path.
  const SaveAndRestore WasAlive(M.Alive, true);
  State Current = std::exchange(M.S, State());
  const Value Content = I.Exec.follow(*Defined->Initialiser, {});
  M.S = std::move(Current);
  return Content;
}

/// A larger number than any count is a hash or a mask, and is cut on purpose.
static void noteTruncation(Machine &M, const Term *Number,
                           const ir::Instruction &Code) {
  constexpr int64_t LargestCount = int64_t{1} << 40;
  const IntType To = Code.Type->Integer;
  if (Number->isConstant() && To.Bits == AxisType.Bits &&
      Number->Type.Bits > To.Bits && Number->Number > 0 &&
      Number->Number < LargestCount && Code.At.isInProject() &&
      To.wrap(Number->Number) != Number->Number)
    M.Result.Truncations.push_back({Code.At, M.S.Taken, Number->Number,
                                    To.wrap(Number->Number),
                                    M.Result.Launches.size()});
}

void Evaluator::initialiseStatic(const ir::Variable &Variable, Value Content) {
  const Region *Place = Store.global(Variable);
  if (Store.isWritten(M.S, Variable))
    return;
  if (!Variable.has(ir::Variable::Const) &&
      (Variable.has(ir::Variable::Written) || Variable.Owner->HasErrors))
    Content = choose(Pool, Pool.symbol(Assumed, BoolType),
                     Store.unknown(RunTimeValue, Variable.Type, Variable.Name),
                     Content);
  M.use(Content.T);
  Store.write(M.S, Place, Content);
}

void Evaluator::destroy(const Term *Object, TypeRef Type, Location Loc) {
  const ir::Function *Destructor = Type->Destructor;
  if (!Destructor)
    return;
  const Invocation Call{Destructor, Object, {}, nullptr, {}, Loc};
  if (Destructor->has(ir::Function::System))
    M.Env.Models.destroy(I, Call);
  // A small one may be a scope guard, which calls what it was given.
  else if (Destructor->Effects != 0 ||
           !exceeds(Destructor->Size, Budget::DestructorSize))
    I.Exec.invoke(Call);
}

Value Evaluator::coordinate(int64_t Which) {
  Coordinates &All = M.Result.Thread;
  const size_t Axis = Which % 3;
  const auto [Name, Terms] =
      std::array{std::pair("threadIdx.", &All.ThreadIdx),
                 std::pair("blockIdx.", &All.BlockIdx),
                 std::pair("blockDim.", &All.BlockDim),
                 std::pair("gridDim.", &All.GridDim)}[Which / 3];
  const Term *&Slot = (*Terms)[Axis];
  if (!Slot && Terms == &All.BlockDim && M.Settings.Block)
    Slot = Pool.constant(static_cast<int64_t>((*M.Settings.Block)[Axis]),
                         AxisType);
  if (!Slot)
    Slot = Pool.symbol(M.Settings.InKernel ? Thread : RunTimeValue, AxisType,
                       Twine(Name) + Twine("xyz"[Axis]));
  return {M.Settings.Given ? M.Settings.Given->Settle(Slot) : Slot};
}

Value Evaluator::array(const ir::Instruction &Code) {
  SmallVector<Member> Elements;
  for (const auto [Index, Entry] : enumerate(Code.Operands))
    Elements.push_back({Pool.constant(static_cast<int64_t>(Index), LongType),
                        M.valueOf(Entry)});
  return {Pool.aggregate(Code.has(ir::Instruction::RestUnset)
                             ? Pool.symbol(Unset, NoType)
                             : nullptr,
                         Elements)};
}

Value Evaluator::pointedMember(const ir::Instruction &Code) {
  const Term *Object = operand(Code, 0).T;
  return mapChoices(Pool, {operand(Code, 1).T}, [&](Value Arm) {
    if (Arm.T->is(Op::Address) && Arm.T->Place->Kind == Storage::Field &&
        Code.has(ir::Instruction::Address))
      return Value{M.fieldAddress(Object, *Arm.T->Place->Decl)};
    constexpr Provenance Unknown = unmodelled("a pointer to an unknown member");
    // It may be written through.
    Store.havoc(M.S, Object, Unknown, false);
    return M.unknown(Code, Unknown);
  });
}

Value Evaluator::allocate(const ir::Instruction &Code) {
  const bool IsArray = Code.Number == 1;
  const Region *Place = Store.allocate(Code, IsArray ? TypeRef() : Code.Other);
  if (!Code.Operands.empty())
    Store.write(M.S, Place, operand(Code, 0));
  return {Pool.address(
      IsArray ? Store.element(Place, Pool.constant(0, LongType), Code.Other)
              : Place)};
}

/// Whether a kernel's pointer leads to memory that all its threads share.
static bool isOnDevice(const Term *Pointer) {
  if (!Pointer->is(Op::Address))
    return Pointer->is(Op::Symbol) && Pointer->Sources == Input;
  const Region &Root = *Pointer->Place->root();
  return Root.Pointer ? Root.Pointer->Sources == Input
                      : Root.Decl && Root.Decl->has(ir::Variable::Shared);
}

Value Evaluator::load(const ir::Instruction &Code) {
  const Value From = operand(Code, 0);
  if (From.T->Type != SizeType)
    return Code.has(ir::Instruction::MayBeValue)
               ? From
               : Value{
                     Pool.lostAfter(From.T, Code.termType(), lossOf(Code, ""))};
  if (Code.is(Opcode::Read))
    return Store.load(M.S, From.T, Code.Type);
  M.act(From.T, {.Loc = Code.At, .Type = Code.Type});
  // Another thread may write it between two reads.
  if (M.Settings.InKernel && isOnDevice(From.T))
    return Store.unknown(DeviceData, Code.Type);
  const Value Content = Store.load(M.S, From.T, Code.Type);
  if (M.Settings.Given && Content.T->is(Op::Symbol) && Code.Type->isInteger())
    return {M.Settings.Given->Settle(Content.T)};
  if (!Code.has(ir::Instruction::Volatile))
    return Content;
  const ir::Variable *Named = M.Top->Code->Code[Code.Operands[0]].Named;
  // A trial is one run, in which nothing else writes a function's variable.
  if (M.isTrial() && !M.Settings.InKernel && Named &&
      Named->Is == ir::Variable::Role::Local)
    return Content;
  M.use(Content.T);
  return Store.unknown(M.Settings.InKernel ? VolatileData : Input, Code.Type,
                       Named ? Named->Name : "");
}

Value Evaluator::logical(const ir::Instruction &Code) {
  const bool IsOr = static_cast<Op>(Code.Variant) == Op::Or;
  const Term *Left = Pool.convert(operand(Code, 0).T, BoolType);
  // The right side may also have ended the program.
  if ((Left->isConstant() && Left->isTrue() == IsOr) ||
      !M.Top->Values[Code.Operands[1]])
    return {Left};
  const Term *Right = Pool.convert(operand(Code, 1).T, BoolType);
  return {IsOr ? Pool.either(Left, Right) : Pool.both(Left, Right)};
}

Value Evaluator::select(const ir::Instruction &Code) {
  const Term *Condition = Pool.convert(operand(Code, 0).T, BoolType);
  if (Condition->isTrue() || !M.Top->Values[Code.Operands[2]])
    return operand(Code, 1);
  if (Condition->isFalse() || !M.Top->Values[Code.Operands[1]])
    return operand(Code, 2);
  return choose(Pool, Condition, operand(Code, 1), operand(Code, 2));
}

const Region *Evaluator::madeFlagOf(const ir::Instruction &Mark) {
  static constexpr Ghost IsMade{BoolType, false};
  return Store.ghost(IsMade, &Mark, M.Top->Depth);
}

void Evaluator::giveResult(const ir::Instruction &Code) {
  const ir::Function &Function = *M.Top->Step->Function;
  const Value Returned = operand(Code, 0);
  M.use(Returned.T, M.Top->Depth);
  Store.write(
      M.S, Store.returnSlot(Function, M.Top->Depth),
      Function.has(ir::Function::Synthetic)
          ? Returned
          : through(Pool, Step::Returned, Returned, Code.At, &Function));
}

/// For the instructions that give nothing.
void Evaluator::perform(const ir::Instruction &Code) {
  switch (Code.Kind) {
  case Opcode::Store:
    return M.store(pointer(Code, 0), Code.Other, operand(Code, 1), Code.At);
  case Opcode::Initialise:
    if (Code.Other.isNull())
      return Store.write(M.S, operand(Code, 0).T->Place, operand(Code, 1));
    return Store.store(M.S, pointer(Code, 0), Code.Other, operand(Code, 1));
  case Opcode::InitialiseStatic:
    return initialiseStatic(*Code.Named, operand(Code, 0));
  case Opcode::Havoc:
    return Store.havoc(M.S, operand(Code, 0).T, lossOf(Code, Code.Text), false);
  case Opcode::Use:
    return M.use(operand(Code, 0).T);
  case Opcode::Escape:
    return Store.forEachTarget(operand(Code, 0).T, [](const Region *Target) {
      Target->root()->Escaped = true;
    });
  case Opcode::Destroy:
    return destroy(operand(Code, 0).T, Code.Other, Code.At);
  case Opcode::MarkMade:
    return Store.write(M.S, madeFlagOf(Code), {Pool.boolean(true)});
  case Opcode::Return:
    return giveResult(Code);
  case Opcode::Require:
    return M.require(Pool.convert(operand(Code, 0).T, BoolType), Code.At);
  case Opcode::AssumeTested:
    // A kernel that fails its assertion has gone wrong as well.
    if (M.Settings.InKernel)
      return;
    return M.assumeUnknownTest(
        map_to_vector(Code.Operands,
                      [&](ir::ValueId Id) { return M.valueOf(Id); }),
        opaque(Cause::Unmodelled, Code.Text));
  case Opcode::MayWait:
    return M.act(nullptr, {.Is = Act::PossibleBarrier});
  case Opcode::Gap:
    return M.act(nullptr, {.Is = Act::Gap,
                           .Content = Pool.constant(Code.Number, LongType)});
  case Opcode::End:
    if (Code.Number == 1)
      M.S.Taken =
          extend(Pool, M.S.Taken,
                 Pool.symbol(lossOf(Code, Code.Text), BoolType), /*Share=*/1);
    else
      M.Alive = false;
    return;
  default:
    llvm_unreachable("every other instruction gives a value");
  }
}

/// Passes on to `perform` what gives no address either.
Value Evaluator::evaluateAddress(const ir::Instruction &Code) {
  switch (Code.Kind) {
  case Opcode::Variable:
    return {Pool.address(Code.Number == 1
                             ? Store.global(*Code.Named)
                             : Store.local(*Code.Named, M.Top->Depth))};
  case Opcode::This:
    return {M.Top->This ? M.Top->This
                        : Pool.symbol(unmodelled("an object that is not known"),
                                      SizeType)};
  case Opcode::Field:
    return {M.fieldAddress(operand(Code, 0).T, *Code.Named,
                           /*ThroughReference=*/Code.Number != 1)};
  case Opcode::FirstElement:
    return {Store.mapPointer(
        pointer(Code, 0), Code.Other, [&](const Region *Array) {
          return Store.element(Array, Pool.constant(0, LongType),
                               Code.Other->Element);
        })};
  case Opcode::Advance: {
    const Term *Count = Pool.convert(operand(Code, 1).T, LongType);
    if (static_cast<Op>(Code.Variant) == Op::Sub)
      Count = Pool.binary(Op::Sub, Pool.constant(0, LongType), Count);
    return {Store.advance(pointer(Code, 0), Count, Code.Other),
            Code.has(ir::Instruction::Address) ? nullptr
                                               : operand(Code, 0).Why};
  }
  case Opcode::MemberPointer: {
    // It is the member's place in no object.
    static constexpr Ghost AnyObject{SizeType, 0};
    return {
        Pool.address(Store.field(Store.ghost(AnyObject, nullptr), Code.Named))};
  }
  case Opcode::PointedMember:
    return pointedMember(Code);
  case Opcode::Temporary:
    return M.temporary(Code, operand(Code, 0));
  case Opcode::New:
    return allocate(Code);
  default:
    perform(Code);
    return {};
  }
}

Value Evaluator::evaluate(const ir::Instruction &Code) {
  // Only `+=` is taken for a loop's stride.
  if (Code.has(ir::Instruction::InPlace) &&
      static_cast<Op>(Code.Variant) == Op::Add && M.Top->Innermost->Index != 0)
    M.notify(&Observer::stepped, operand(Code, 1).T);
  switch (Code.Kind) {
  case Opcode::Unknown:
    return M.unknown(Code, Code.Number == 1
                               ? opaque(Cause::Unmodelled, Code.Text)
                               : lossOf(Code, Code.Text));
  case Opcode::Constant:
    return M.constant(Code);
  case Opcode::Real:
    return {Pool.real(bit_cast<double>(Code.Number))};
  case Opcode::Zero:
    return Store.zero(Code.Type);
  case Opcode::Literal: {
    const Region *Literal = Store.literal(Code);
    return Code.has(ir::Instruction::Address) ? Value{Pool.address(Literal)}
                                              : Store.read(M.S, Literal);
  }
  case Opcode::Function:
    return {functionTerm(Pool, Code.Callee->Kernel
                                   ? &M.Env.Linked.canonical(*Code.Callee)
                                   : Code.Callee)};
  case Opcode::Coordinate:
    return coordinate(Code.Number);
  case Opcode::DefaultArgument:
    return operand(Code, 0);
  case Opcode::Traced:
    if (M.Settings.InKernel)
      return operand(Code, 0);
    return static_cast<ir::Traces>(Code.Variant) == ir::Traces::Comma
               ? through(Pool, Step::Comma, operand(Code, 0), Code.At, nullptr,
                         &Code)
               : through(Pool, Step::Assigned, operand(Code, 0), Code.At,
                         Code.Named);
  case Opcode::Prefer:
    return prefer(operand(Code, 0), operand(Code, 1));
  case Opcode::IfCalled:
    return operand(Code, M.Top->Caller && M.Top->This ? 0 : 1);
  case Opcode::IfInput:
    return operand(Code, operand(Code, 0).T->Sources == Input ? 0 : 1);
  case Opcode::IfNumbers:
    return operand(Code, all_of(std::array{2U, 3U},
                                [&](unsigned Side) {
                                  return operand(Code, Side).T->isInteger() &&
                                         operand(Code, Side).T->Type !=
                                             SizeType;
                                })
                             ? 0
                             : 1);
  case Opcode::LostAfter:
    return {
        Pool.lostAfter(operand(Code, 0).T, AxisType, lostTo(Cause::Unparsed))};
  case Opcode::Array:
    return array(Code);
  case Opcode::Closure:
    return {Pool.aggregate(Pool.symbol(Unset, NoType), {}, Code.Type.get())};
  case Opcode::WithMember:
    return Store.withMember(operand(Code, 0), memberKeyOf(Code.Named),
                            operand(Code, 1));
  case Opcode::WithBase:
    return Store.withBase(operand(Code, 0), operand(Code, 1));
  case Opcode::Member:
    return Store.memberOf(operand(Code, 0), Code.Named);
  case Opcode::Load:
  case Opcode::Read:
    return load(Code);
  case Opcode::Convert:
    if (M.isTrial())
      noteTruncation(M, operand(Code, 0).T, Code);
    return convert(Pool, operand(Code, 0), Code.Type, Code.At);
  case Opcode::Arithmetic:
    return compute(M, operand(Code, 0), operand(Code, 1), Code);
  case Opcode::Compare:
    return {compare(M, operand(Code, 0).T, operand(Code, 1).T, Code)};
  case Opcode::Distance:
    return {distance(M, operand(Code, 1).T, operand(Code, 0).T)};
  case Opcode::Not:
    return {Pool.negate(operand(Code, 0).T)};
  case Opcode::Logical:
    return logical(Code);
  case Opcode::Select:
    return select(Code);
  case Opcode::Call:
    return I.Exec.call(Code);
  case Opcode::CallUnresolved:
    return I.Unseen.callUnresolved(Code);
  case Opcode::Launch:
    return M.Settings.InKernel
               ? M.nothing(Code)
               : M.Env.Models.launch(
                     I,
                     M.Top->Step->Function->Owner->all<ir::Site>()[Code.Number],
                     Code);
  case Opcode::TakeMade: {
    const Region *Made = madeFlagOf(M.Top->Code->Code[Code.Number]);
    const Value Was = Store.read(M.S, Made);
    Store.write(M.S, Made, {Pool.boolean(false)});
    return Was;
  }
  default:
    return evaluateAddress(Code);
  }
}

} // namespace launchlint
