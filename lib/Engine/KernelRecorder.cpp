#include "Engine/KernelRecorder.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace launchlint {

void KernelRecorder::record(const Term *Address, Access Made) {
  if (isFollowedChoice(Address)) {
    const auto [Condition, First, Second] = Address->Operands;
    for (const bool Truth : {true, false}) {
      Access Arm = Made;
      Arm.Taken =
          extend(Pool, Made.Taken, Truth ? Condition : Pool.negate(Condition));
      record(Truth ? First : Second, Arm);
    }
    return;
  }
  Made.Place = Address->isFalse() ? Store.pointee(Address)
                                  : Store.target(Address, Made.Type);
  if (Made.Place && (Made.Place->root()->Kind == Storage::Pointee ||
                     Made.Place->root()->Kind == Storage::Global))
    Result.Accesses.push_back(Made);
}

static bool isText(TypeRef Pointer) {
  return Pointer->Element == &ir::CharType &&
         Pointer->has(ir::Type::ConstElement);
}

/// A library's function accesses the objects that it is given by reference.
void KernelRecorder::invoked(const State &S, const Invocation &Call,
                             const Position &At) {
  const ir::Function &Callee = *Call.Callee;
  // Only libraries' functions are asked about, and those are in namespaces.
  if (Callee.QualifiedName.contains("::"))
    Result.DeviceCalls.push_back(
        {&Callee,
         map_to_vector<2>(Call.Arguments, [](Value Each) { return Each.T; }),
         {nullptr, S.Taken, At.Loc, false, At.Stack}});
  if (!Callee.has(ir::Function::System) || Callee.Type->isPointer() ||
      (Callee.Type->isReference() && !Call.This && Call.Arguments.size() == 1))
    return;
  // Arithmetic on a class such as __half does what it would do on a number.
  const bool IsOperator = Callee.Name.starts_with("operator");
  const Act Is = !Callee.QualifiedName.contains("atomic") &&
                         (IsOperator || !Callee.QualifiedName.contains("::"))
                     ? Act::Memory
                     : Act::Presumed;
  if (Call.This && IsOperator && Callee.Name != "operator[]")
    record(Call.This,
           {nullptr, S.Taken, At.Loc, !Callee.has(ir::Function::Const),
            At.Stack, Callee.Class, Is});
  for (const auto [Parameter, Argument] :
       zip(Callee.Parameters, Call.Arguments))
    if (const TypeRef Type = Parameter->Type;
        Type->isReference() && Argument.T->Type == SizeType)
      record(Argument.T,
             {nullptr, S.Taken, At.Loc, false, At.Stack, Type->Element, Is});
    else if (Type->isPointer() && !accessesOnlyPointees(Callee.Name) &&
             !Callee.has(ir::Function::Variadic) && !isText(Type) &&
             !Argument.T->isConstant() &&
             (!Argument.T->is(Op::Address) ||
              Argument.T->Place->root()->Kind == Storage::Pointee ||
              Argument.T->Place->root()->Kind == Storage::Global))
      Result.GivenMemory = &Callee;
}

/// A library's function is taken to read the shared variable that it is given.
void KernelRecorder::handedOver(const State &S, const Term *Argument,
                                const Position &At) {
  Store.forEachTarget(Argument, [&](const Region *Place) {
    const Region *Whole = Place->root();
    if (Whole->Decl && Whole->Decl->has(ir::Variable::Shared) &&
        !Whole->Type->has(ir::Type::Unbounded))
      Result.Accesses.push_back(
          {Whole, S.Taken, At.Loc, false, At.Stack, {}, Act::Presumed});
  });
}

} // namespace launchlint
