#include "Engine/Interpreter.h"
#include "Symbolic/Spelled.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

/// The object's name for a message, or "?".
static std::string nameOf(const Term *Object) {
  if (Object->is(Op::Aggregate) && Object->Operands[0])
    Object = Object->Operands[0];
  std::string Name = Object->is(Op::Symbol) ? describe(Object) : "?";
  if (StringRef(Name).ends_with("[0]") && Object->Operands[0])
    Name.resize(Name.size() - 3);
  return Name;
}

void UnseenCalls::handOver(const Term *Argument, const Invocation &Call,
                           Provenance From, bool Escapes) {
  // The observers judge what an unresolved call makes of a status.
  if (!Call.IsUnresolved)
    M.use(Argument);
  if (const ir::Function *Function = functionOf(Argument);
      Function && Function->Kernel && Escapes)
    M.Result.OptIns.insert(Function);
  // Code that is given a lambda is taken to call it.
  const Term *Object =
      Argument->is(Op::Address) ? Store.read(M.S, Argument->Place).T : Argument;
  if (const ir::Type *Closure = closureOf(Object))
    for (const ir::Function *Operator : Closure->Methods) {
      if (!M.isRelevant(*Operator) || Operator->has(ir::Function::DeviceOnly) ||
          !M.Alive)
        continue;
      Invocation Callback{Operator, nullptr, {}, nullptr, {}, Call.Loc};
      for (const ir::Variable *Parameter : Operator->Parameters)
        Callback.Arguments.push_back(
            Store.unknown(RunTimeValue.with(Freedom::Presumed), Parameter->Type,
                          Parameter->Name));
      const auto Follow = [&] {
        I.Exec.callThrough(Object, Callback, TypeRef());
      };
      if (Call.StartsThread)
        M.Errors.inAnotherThread(M.S, Follow);
      else if (Call.This)
        M.Errors.deferred(Follow);
      else
        Follow();
    }
  Store.havoc(M.S, Argument, From, Escapes);
}

/// What was tested of a caller's object no longer holds once it may have been
/// changed. It is an input still.
void UnseenCalls::renewPointee(const Term *Pointer, TypeRef Pointee) {
  if (M.Settings.InKernel || !Pointer->is(Op::Symbol) || !Pointee->isClass())
    return;
  if (const Region *Place = Store.target(Pointer, Pointee))
    if (const Term *Old = Store.read(M.S, Place).T;
        Old->is(Op::Symbol) && Old->Sources == Input)
      Store.write(M.S, Place,
                  Store.unknown(PresumedInput, Pointee, nameOf(Old)));
}

void UnseenCalls::handOver(const Invocation &Call, Provenance From,
                           bool Escapes) {
  const Function *Callee = Call.Callee;
  if (Call.This && !(Callee && Callee->has(Function::Const))) {
    Store.havoc(M.S, Call.This, From,
                Escapes && !(Callee && Callee->has(Function::System)));
    if (Callee && !Callee->has(Function::HasConstTwin))
      renewPointee(Call.This, Callee->Class);
  }
  for (const auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    TypeRef Type;
    if (Callee && Index < Callee->Parameters.size())
      Type = Callee->Parameters[Index]->Type;
    else if (const ir::Instruction *Written = M.writtenAt(Call, Index))
      Type = Written->Type;
    const bool LeadsToObject =
        !Type.pointee().isNull() && Argument.T->is(Op::Address);
    if (LeadsToObject)
      M.use(Store.read(M.S, Argument.T->Place).T);
    if (Type->leadsToMutable() && Callee && !Callee->has(Function::System))
      renewPointee(Argument.T, Type.pointee());
    handOver(LeadsToObject && !Type->leadsToMutable()
                 ? Store.read(M.S, Argument.T->Place).T
                 : Argument.T,
             Call, From, Escapes);
  }
}

Value UnseenCalls::argumentValue(const Invocation &Call, unsigned Index) {
  const TypeRef Type = Index < Call.Callee->Parameters.size()
                           ? Call.Callee->Parameters[Index]->Type
                           : TypeRef();
  const Value Argument = Call.Arguments[Index];
  if (Type.isNull() || !Type->isReference() ||
      Type->Element->is(ir::TypeKind::Function))
    return Argument;
  return Store.load(M.S, Pool.convert(Argument.T, SizeType),
                    Type.withoutReference());
}

static Operands kindOf(const Term &Symbol) {
  if (Symbol.Why && Symbol.Why->Detail == Unset.Detail)
    return Operands::Constants;
  if (!Symbol.Why || (Symbol.has(Opaque) && Symbol.Why->Kind == Cause::RunTime))
    return Symbol.Choice == Freedom::Presumed ? Operands::Presumed
                                              : Operands::Inputs;
  // What other code of the project has put in an object is taken for data.
  const bool IsData = (!Symbol.isInteger() || Symbol.Type == SizeType) &&
                      Symbol.Why->Kind != Cause::Unmodelled;
  return mayHideAValue(*Symbol.Why) && !IsData ? Operands::Hidden
                                               : Operands::Presumed;
}

Operands UnseenCalls::operandsOf(const Invocation &Call) {
  SmallVector<const Term *> Work;
  for (const Value &Argument : Call.Arguments)
    Work.push_back(Argument.T);
  const Operands Given = worstIn(Work);
  if (!Call.This)
    return Given;
  const Function *Method = Call.Callee;
  const Operands Object =
      worstIn({Call.This, Method && Call.This->is(Op::Symbol)
                              ? Store.load(M.S, Call.This, Method->Class).T
                              : nullptr});
  // Whatever the key, a container of inputs gives an input.
  const bool LooksUp = Object > Operands::Constants && Method &&
                       !Method->Type->is(ir::TypeKind::Void);
  return std::max(Object,
                  LooksUp ? std::min(Given, Operands::Presumed) : Given);
}

Operands UnseenCalls::worstIn(SmallVector<const Term *> Work) {
  Operands Worst = Work.empty() ? Operands::None : Operands::Constants;
  llvm::SmallPtrSet<const Term *, 16> Seen;
  while (!Work.empty() && Worst != Operands::Hidden) {
    const Term *T = Work.pop_back_val();
    if (!T || !Seen.insert(T).second)
      continue;
    if (T->is(Op::Symbol)) {
      Worst = std::max(Worst, kindOf(*T));
    } else if (T->is(Op::Address)) {
      const Region *Place = T->Place;
      while (Place->Kind == Storage::Element)
        Place = Place->Parent;
      Work.push_back(Store.read(M.S, Place).T);
    } else if (T->is(Op::Aggregate)) {
      Work.push_back(T->Operands[0]);
      for (const Member &Part : T->Members)
        Work.push_back(Part.Content.T);
    } else {
      // A choice between constants spells them out, whatever chooses.
      llvm::append_range(Work, T->inputs().drop_front(T->is(Op::Select)));
    }
  }
  return Worst;
}

/// Copies of an aggregate are different terms, and give the same key.
static void addToKey(const Term *T, std::vector<const void *> &Key) {
  if (!T->is(Op::Aggregate)) {
    Key.push_back(T);
    return;
  }
  Key.push_back(T->Operands[0]);
  for (const Member &Part : T->Members) {
    Key.push_back(Part.Key);
    addToKey(Part.Content.T, Key);
  }
  Key.push_back(nullptr);
}

static std::string argumentText(const Term *T) {
  const std::string Text = T->Depth <= 2 ? wordsFor(T) : "";
  return Text.empty() ? "..." : Text;
}

const Term *UnseenCalls::propertyOf(const Term *Object, StringRef Getter,
                                    IntType Type, const Term *Index) {
  const Term *&Known = M.PureResults[{Pool.text(Getter), Object, Index}];
  if (!Known) {
    const std::string Owner = Object->isText() ? "" : nameOf(Object) + ".";
    Term *Answer = Pool.symbol(Input, Type,
                               Owner + Getter + "(" +
                                   (Index ? argumentText(Index) : "") + ")");
    Answer->Members = Pool.copy(Member{nullptr, {Object}});
    Known = Answer;
  }
  return Known;
}

/// A call as the source would have it; "?" for most operators.
static std::string callText(const Function &Callee, const std::string &Owner,
                            const std::string &Arguments) {
  if (Callee.Name == "operator[]")
    return (Owner.empty() ? "?" : Owner) + "[" + Arguments + "]";
  if (Callee.identifier() != Callee.Name || Callee.Name.starts_with("operator"))
    return Owner.empty() || !Arguments.empty() ? "?" : Owner;
  return Owner + (Owner.empty() ? "" : ".") + Callee.Name.str() + "(" +
         Arguments + ")";
}

Value UnseenCalls::resultOf(const Invocation &Call, Provenance From,
                            bool OnlyComputes) {
  const ir::Function &Callee = *Call.Callee;
  const TypeRef Type = Callee.Type;
  if (Type->has(ir::Type::Status))
    return Store.unknown(Assumed, Type);
  const bool Method = Callee.has(Function::Method);
  const bool IsGetter =
      (Callee.has(Function::Const) ||
       (OnlyComputes && Callee.has(Function::HasConstTwin))) &&
      Call.This;
  const bool OnlyReads = OnlyComputes || Callee.has(Function::Pure) ||
                         Callee.Name == "operator==" ||
                         Callee.Name == "operator!=";
  bool IsPure = IsGetter || (OnlyReads && !Method) ||
                (!Method && From.From == Opaque && !Call.Arguments.empty());
  std::vector<const void *> Key{Callee.key()};
  std::string Owner, Given;
  SmallVector<Member> Arguments;
  if (Method && Call.This) {
    const Term *Object = Store.load(M.S, Call.This, Callee.Class).T;
    if (IsGetter)
      addToKey(Object, Key);
    Arguments.push_back({nullptr, {Object}});
    Owner = IsGetter ? nameOf(Object) : "";
  }
  for (unsigned Index = 0; Index < Call.Arguments.size(); ++Index) {
    const Term *Argument = argumentValue(Call, Index).T;
    const Region *Whole =
        Argument->is(Op::Address) ? Argument->Place->root() : nullptr;
    const bool IsLiteral = Whole && Whole->Text && Argument->Place->Index &&
                           Argument->Place->Index->isFalse();
    addToKey(IsLiteral ? Whole->Text : Argument, Key);
    if (Whole && !IsLiteral) {
      IsPure &= OnlyReads;
      Arguments.push_back({nullptr, Store.read(M.S, Whole)});
      if (IsPure)
        addToKey(Arguments.back().Content.T, Key);
    }
    Arguments.push_back({nullptr, {Argument}});
    if (const ir::Instruction *Written = M.writtenAt(Call, Index);
        !Written || !Written->is(ir::Opcode::DefaultArgument))
      Given += (Index ? ", " : "") +
               argumentText(IsLiteral ? Whole->Text : Argument);
  }
  if (const auto Known = M.PureResults.find(Key);
      IsPure && Known != M.PureResults.end())
    return {Known->second};
  // A getter reads a size off the data; anything else may be what bounds it.
  if (From.From == Opaque && IsGetter && !Callee.has(Function::System))
    From = operandsOf(Call) == Operands::Inputs ? Input : PresumedInput;
  Term *Answer =
      Pool.symbol(From, Type->Integer, callText(Callee, Owner, Given));
  Answer->Members = Pool.copy(Arguments);
  if (IsPure)
    M.PureResults[Key] = Answer;
  return {Answer};
}

/// A callee that is handed a test may end the program if it fails.
void UnseenCalls::suspectGuard(ArrayRef<ir::ValueId> Arguments,
                               Provenance From) {
  using ir::Opcode;
  SmallVector<Value> Compared;
  for (SmallVector<ir::ValueId> Work(Arguments); !Work.empty();) {
    const ir::ValueId Id = Work.pop_back_val();
    const ir::Instruction &Test = M.Top->Code->Code[Id];
    const Value Outcome = M.Top->Values[Id];
    const bool Compares = Test.is(Opcode::Compare) ||
                          (Test.is(Opcode::Arithmetic) &&
                           static_cast<Op>(Test.Variant) == Op::Rem) ||
                          (Test.is(Opcode::CallUnresolved) &&
                           Test.has(ir::Instruction::Operator));
    if (Test.is(Opcode::Not) || Test.is(Opcode::Logical) ||
        Test.is(Opcode::Convert) || Test.is(Opcode::Temporary))
      append_range(Work, Test.Operands);
    else if (Compares && Outcome && !Outcome.T->isTrue() &&
             !Outcome.T->has(Assumed))
      for (const ir::ValueId Side : Test.Operands)
        Compared.push_back(M.valueOf(Side));
  }
  M.assumeUnknownTest(Compared, From);
}

static uint64_t runTimeArgumentsOf(const Invocation &Call) {
  uint64_t Bits = 0;
  for (const auto [Index, Parameter, Argument] :
       llvm::zip(llvm::seq(64), Call.Callee->Parameters, Call.Arguments))
    if (Parameter->Type->isInteger() && isRunTimeValue(Argument.T))
      Bits |= uint64_t{1} << Index;
  return Bits;
}

Value UnseenCalls::disturb(const Invocation &Call, const ir::Function *Body,
                           Provenance From) {
  const ir::Function &Callee = *Call.Callee;
  // What is made from inputs varies as they do.
  if (const Operands Given =
          M.Settings.InKernel ? Operands::None : operandsOf(Call);
      Given == Operands::Inputs || Given == Operands::Presumed)
    From.Choice = Freedom::Presumed;
  M.act(nullptr, {.Loc = Call.Loc, .Is = Act::PossibleBarrier});
  const Value Returned = resultOf(Call, From);
  for (const Value &Argument : Call.Arguments)
    M.Env.Models.passOutOfSight(I, Argument.T, Body);
  Invocation Handed = Call;
  // A method that keeps `this` to itself changes only the members that it
  // writes.
  if (Body && Call.This && Body->Names.MembersWritten) {
    for (const ir::Variable *Field : *Body->Names.MembersWritten)
      Store.havoc(M.S, M.fieldAddress(Call.This, *Field), From, true);
    // It may still write through the pointers that the object holds.
    Store.havoc(M.S, Store.load(M.S, Call.This, Callee.Class).T, From, true);
    Handed.This = nullptr;
  }
  handOver(Handed, From, true);
  // A getter changes nothing, as it is also taken to give the same each time.
  if (!Callee.has(Function::Const) || !Call.Arguments.empty() ||
      Callee.Type->is(ir::TypeKind::Void)) {
    SmallVector<const Term *> Given{Call.This};
    for (const Value &Argument : Call.Arguments)
      Given.push_back(Argument.T);
    Store.forgetShared(M.S, opaque(From.Kind, From.Detail).with(From.Choice),
                       Given);
  }
  return Returned;
}

Value UnseenCalls::skip(const Invocation &Call, const ir::Function *Body,
                        Provenance From) {
  const Value Returned = disturb(Call, Body, From);
  if (Call.Callee->has(ir::Function::NoReturn))
    M.Alive = false;
  if (M.Settings.InKernel &&
      (Call.This ||
       any_of(Call.Callee->Parameters, [](const ir::Variable *Each) {
         return !Each->Type->isArithmetic();
       })))
    M.Result.GivenMemory = Call.Callee;
  if (M.Settings.InKernel || (Body && !M.isRelevant(*Body) &&
                              !Body->does(ir::CallsUnseen | ir::UsesPointers)))
    return Returned;
  if (Body)
    addSkipped(M.Result.NotFollowed, Body,
               {lostTo(From.Kind, From.Detail), runTimeArgumentsOf(Call)});
  M.notify(&Observer::skipped, M.S, Call, Body, M.positionOf(Call.Loc));
  return Returned;
}

Value UnseenCalls::skipElsewhere(const Invocation &Call) {
  const Function &Callee = *Call.Callee;
  const Provenance From = M.Env.definedElsewhere(Callee);
  if (Callee.Type->is(ir::TypeKind::Void) && !Callee.does(ir::Launches))
    suspectGuard(Call.Written, From);
  SmallVector<const Term *, 4> Given;
  if (Call.This)
    Given.push_back(Call.This);
  for (const Value &Argument : Call.Arguments) {
    Given.push_back(Argument.T);
    if (Argument.T->is(Op::Address))
      Given.push_back(Store.read(M.S, Argument.T->Place).T);
    if (Argument.T->isInteger() && !Argument.T->isConstant())
      M.Log->HandedAway.try_emplace(Pool.widened(Argument.T),
                                    Pool.symbol(From, NoType)->Why);
  }
  const Value Returned = skip(Call, nullptr, From);
  // A caller's object that it may have changed is a new input.
  for (const auto [Parameter, Argument] :
       zip(Callee.Parameters, Call.Arguments))
    if (Parameter->Type->leadsToMutable() && Argument.T->is(Op::Symbol) &&
        Parameter->Type->Element->isClass())
      Given.push_back(Store.load(M.S, Argument.T, Parameter->Type->Element).T);
  if (Call.This && Call.This->is(Op::Symbol))
    Given.push_back(Store.load(M.S, Call.This, Callee.Class).T);
  M.Log->Unfollowed.emplace_back(&Callee, std::move(Given));
  return Returned;
}

/// Arithmetic on run-time values alone hides nothing that the code spells out.
Value UnseenCalls::computeUnresolved(const ir::Instruction &Code) {
  bool IsRunTime = false, HidesMore = false;
  for (const ir::ValueId Operand : Code.Operands) {
    const Term *T = M.valueOf(Operand).T;
    M.use(T);
    IsRunTime |= !T->isConstant();
    forEachSymbol(T, [&](const Term *Symbol) {
      HidesMore |= Symbol->Why && Symbol->Why->Kind != Cause::RunTime;
    });
  }
  return M.unknown(Code, IsRunTime && !HidesMore ? lostTo(Cause::RunTime)
                                                 : lossOf(Code, ""));
}

Value UnseenCalls::callUnresolved(const ir::Instruction &Code) {
  using Flag = ir::Instruction::Flag;
  if (Code.has(Flag::Operator))
    return computeUnresolved(Code);
  const StringRef Name = unqualified(Code.Text);
  const Provenance From = lossOf(Code, Code.has(Flag::Broken) ? Name : "");
  if (Code.has(Flag::Statement))
    suspectGuard(Code.Operands, opaque(Cause::Unparsed, Name));
  Invocation Call{nullptr, nullptr, {}, &Code, {}, Code.At, true};
  for (const ir::ValueId Argument : Code.Operands)
    Call.Arguments.push_back(M.valueOf(Argument));
  if (isDeclaredByNvcc(Name)) {
    if (const Value Modelled = M.Env.Models.callUndeclared(I, Name, Call))
      return Modelled;
  } else {
    for (const Value &Argument : Call.Arguments) {
      M.Env.Models.passOutOfSight(I, Argument.T, nullptr);
      handOver(Argument.T, Call, From, true);
    }
  }
  M.notify(&Observer::calledUnresolved, M.S, Code, Call.Arguments,
           M.positionOf(Code.At));
  if (!Code.has(Flag::ReadsParameter) || M.Settings.InKernel)
    return M.unknown(Code, From);
  // The same text reads the same number, so that a guard on it counts.
  const StringRef Text = Code.detail().Code;
  const Term *&Read = M.PureResults[{Pool.text(Text), M.Top->Step}];
  // Nothing says that it is wider than an int.
  if (!Read)
    Read = Pool.symbol(Input, IntType{32, true}, Text);
  return {Read};
}

} // namespace launchlint
