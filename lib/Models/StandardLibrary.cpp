// What library functions do. Their bodies may not have been parsed, so only the
// constexpr ones, which always are, are ever followed.
#include "Engine/Interpreter.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

constexpr unsigned SmallConstexpr = 150;

static std::optional<double> foldMath(StringRef Name,
                                      ArrayRef<Value> Arguments) {
  const auto First =
      Arguments.empty() ? std::nullopt : realOf(Arguments.front().T);
  const auto Last = First ? realOf(Arguments.back().T) : std::nullopt;
  if (!Last)
    return std::nullopt;
  Name.consume_back("f");
  if (Name == "sqrt")
    return std::sqrt(*First);
  if (Name == "log2")
    return std::log2(*First);
  if (Name == "round")
    return std::round(*First);
  return Name == "pow" ? std::optional(std::pow(*First, *Last)) : std::nullopt;
}

Value Interpreter::modelMath(StringRef Name, ArrayRef<Value> Arguments,
                             const Expr &Code) {
  const auto IsOneOf = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Name);
  };
  const bool IsMin = IsOneOf({"min", "umin", "llmin", "ullmin"});
  const bool AllIntegers =
      llvm::all_of(Arguments, [](Value V) { return V.T->isInteger(); });
  if ((IsMin || IsOneOf({"max", "umax", "llmax", "ullmax"})) &&
      Arguments.size() == 2 && AllIntegers) {
    IntType Common = Arguments[0].T->Type;
    if (const IntType Other = Arguments[1].T->Type;
        Other.Bits > Common.Bits ||
        (Other.Bits == Common.Bits && !Other.Signed))
      Common = Other;
    const Value A = convert(Arguments[0], Common, Code.getExprLoc());
    const Value B = convert(Arguments[1], Common, Code.getExprLoc());
    return choose(Pool,
                  IsMin ? Pool.binary(Op::Less, B.T, A.T)
                        : Pool.binary(Op::Less, A.T, B.T),
                  B, A);
  }
  if (Name == "clamp" && Arguments.size() == 3 && AllIntegers)
    return modelMath(
        "min", {modelMath("max", Arguments.take_front(2), Code), Arguments[2]},
        Code);
  if (const std::optional<double> Number = foldMath(Name, Arguments))
    return {Pool.real(*Number)};
  if (Arguments.size() != 1)
    return {};

  const Value From = Arguments.front();
  if (IsOneOf({"abs", "labs", "llabs"}) && AllIntegers) {
    const Term *Zero = Pool.constant(0, From.T->Type);
    return choose(Pool, Pool.binary(Op::Less, From.T, Zero),
                  {Pool.binary(Op::Sub, Zero, From.T)}, From);
  }
  const bool RoundsUp = IsOneOf({"ceil", "ceilf"});
  if (!RoundsUp && !IsOneOf({"floor", "floorf"}))
    return {};
  const Term *One = Pool.constant(1, LongType);
  if (AllIntegers)
    return {Pool.ratio(From.T, One), From.Why};
  if (From.T->is(Op::Real))
    return {Pool.real(RoundsUp ? std::ceil(From.T->Real)
                               : std::floor(From.T->Real))};
  if (!From.T->is(Op::Ratio))
    return {Pool.lost(NoType)};
  auto [Count, Divisor, Unused] = From.T->Operands;
  if (Divisor == One)
    return From;
  // This is exact for counts, which are not negative.
  if (RoundsUp)
    Count = Pool.binary(Op::Sub, Pool.binary(Op::Add, Count, Divisor), One);
  const Term *Rounded = Pool.ratio(Pool.binary(Op::Div, Count, Divisor), One);
  return {Rounded, RoundsUp ? Pool.make<Trace>(Step::Ceiling, Op::Constant,
                                               Code.getExprLoc(), From)
                            : From.Why};
}

Value Interpreter::modelFunction(const Invocation &Call, StringRef Name) {
  Name.consume_front("__builtin_");
  const size_t Count = Call.Arguments.size();
  if (!Call.Code || Count == 0)
    return Name == "is_constant_evaluated" ? Value{Pool.boolean(false)}
                                           : Value();
  if (Name == "expect" ||
      (Count == 1 &&
       llvm::is_contained({"move", "forward", "as_const", "addressof"}, Name)))
    return Call.Arguments.front();
  if (llvm::is_contained({"malloc", "calloc", "aligned_alloc", "alloca"}, Name))
    return {Pool.address(Store.element(allocate(*Call.Code, QualType()),
                                       Pool.constant(0, LongType),
                                       Context.CharTy))};

  if (Name == "call_once" && Count >= 2) {
    const Region *Done =
        Store.root(Storage::Flag, Call.Arguments[0].T, Context.BoolTy);
    if (!Store.read(S, Done).T->isTrue())
      handOver(Call, Lost, true);
    Store.write(S, Done, {Pool.boolean(true)});
    return lost(*Call.Code);
  }

  SmallVector<Value, 3> Values;
  for (unsigned Index = 0; Index < Count; ++Index)
    Values.push_back(argumentValue(Call, Index));
  // make_uint3 and its kin.
  if (const RecordDecl *Vector =
          Call.Callee->getReturnType()->getAsRecordDecl();
      Vector && Name == "make_" + Vector->getNameAsString() &&
      fieldNamed(Call.Callee->getReturnType(), "x") &&
      llvm::range_size(Vector->fields()) == Count) {
    Value Whole{Pool.lost(NoType)};
    for (const auto [Field, Content] : llvm::zip(Vector->fields(), Values))
      Whole = Store.withMember(Whole, static_cast<const ValueDecl *>(Field),
                               Content);
    return Whole;
  }
  const QualType First = Call.Callee->getNumParams()
                             ? Call.Callee->getParamDecl(0)->getType()
                             : QualType();
  if (Name == "swap" && Count == 2 && First->isReferenceType()) {
    store(Call.Arguments[0].T, First.getNonReferenceType(), Values[1],
          Call.Loc);
    store(Call.Arguments[1].T, First.getNonReferenceType(), Values[0],
          Call.Loc);
    return lost(*Call.Code);
  }
  if (Name == "memset" && Count == 3 && Values[0].T->is(Op::Address) &&
      Values[1].T->isFalse()) {
    const Region *Place = Values[0].T->Place;
    if (!Place->Type.isNull() && Place->Type->isRecordType() &&
        Values[2].T->isTrue() &&
        Values[2].T->Number == sizeOf(Place->Type, Context)) {
      Store.write(S, Place, Store.zero(Place->Type));
      return Values[0];
    }
  }
  const Value Modelled = modelMath(Name, Values, *Call.Code);
  return Modelled && Call.Code->isGLValue() ? temporary(*Call.Code, Modelled)
                                            : Modelled;
}

static bool isVectorIterator(QualType Type) {
  const CXXRecordDecl *Record =
      Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Record && (Record->getName() == "__normal_iterator" ||
                    Record->getName() == "__wrap_iter");
}

Value Interpreter::callLibrary(const Invocation &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  const StringRef Name = apiName(Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const CXXRecordDecl *Class =
      Method && Call.This ? Method->getParent() : nullptr;
  if (!Method && Name.starts_with("cu") && isStatus(Callee.getReturnType()))
    return callRuntime(Call, Name);

  Value Modelled;
  const bool IsIterator =
      Class ? isVectorIterator(Context.getCanonicalTagType(Class))
            : Callee.getNumParams() == 2 &&
                  isVectorIterator(Callee.getParamDecl(0)->getType());
  if (IsIterator)
    Modelled = modelIterator(Call);
  else if (!Method)
    Modelled = modelFunction(Call, Name);
  else if (Class && Class->isInStdNamespace() && Class->getName() == "vector")
    Modelled = modelVector(Call, *Class);
  else if (Class && Class->isInStdNamespace() && Class->getName() == "function")
    Modelled = modelFunctionObject(Call);
  if (!Modelled)
    Modelled = modelTuple(Call, Name);
  if (Modelled)
    return Modelled;
  // Any other method of a std::tie may write to what is tied.
  if (Class && Class->getName() == "tuple" && !Method->isConst())
    Store.scramble(S, Call.This, Lost, true);
  // std::ignore = status
  if (Class && Callee.getOverloadedOperator() == OO_Equal && Class->isEmpty() &&
      Call.Code)
    return lost(*Call.Code);
  if (Callee.isConstexpr() && isa_and_nonnull<CallExpr>(Call.Code) &&
      Call.Code->isPRValue())
    if (const Value Folded = constantAt(*Call.Code); Folded.T->isConstant())
      return Folded;

  const bool IsPlainData =
      !Class || llvm::is_contained({"array", "pair", "initializer_list"},
                                   Class->getName());
  if (Callee.isConstexpr() && IsPlainData && !IsIterator)
    if (const FunctionInfo *Body = Shared.Functions.infoOf(&Callee);
        Body && Body->Size <= SmallConstexpr && mayFollow(*Body))
      return follow(*Body, Call);

  if (Settings.InKernel && (Name.starts_with("atomic") || Name == "__ldg") &&
      !Call.Arguments.empty())
    noteAccess(Call.Arguments.front().T,
               Callee.getParamDecl(0)->getType()->getPointeeType(), Call.Loc,
               false);
  // Numbers computed from numbers, as by sqrt, are no new input.
  const bool IsArithmetic =
      !Method && !Call.Arguments.empty() &&
      llvm::all_of(Callee.parameters(), [](const ParmVarDecl *P) {
        return P->getType()->isArithmeticType();
      });
  const Value Returned =
      resultOfUnseen(Call, Settings.InKernel || IsArithmetic ? Lost : Input);
  handOver(Call, Settings.InKernel ? Lost : Input, !Callee.isExternC());
  if (Callee.isNoReturn())
    Alive = false;
  return Returned;
}

} // namespace launchlint
