#include "Facts/Origin.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

Value stepBack(Case &C, Value Content) {
  const Trace *Why = Content.Why;
  if (!Why || Why->Kind == Step::Computed || Why->Kind == Step::Ceiling)
    return {};
  if (Why->Kind != Step::Chosen)
    return Why->From;
  const Term *Condition = C(Why->Condition);
  if (!Condition->isConstant())
    return {};
  return Condition->isTrue() ? Why->From : Why->Other;
}

Value originOf(Case &C, Value Content) {
  while (const Value Earlier = stepBack(C, Content))
    Content = Earlier;
  return Content;
}

const Trace *findStep(Case &C, Value Content, Step Kind) {
  for (; Content; Content = stepBack(C, Content))
    if (Content.Why && Content.Why->Kind == Kind)
      return Content.Why;
  return nullptr;
}

bool mayComeFrom(Value Content,
                 llvm::function_ref<bool(const Trace &)> Matches) {

  llvm::SmallVector<const Trace *> Work{Content.Why};
  llvm::SmallDenseSet<const Trace *, 16> Seen;
  while (!Work.empty()) {
    const Trace *Why = Work.pop_back_val();
    if (!Why || !Seen.insert(Why).second)
      continue;
    if (Seen.size() > limitOf(Tuning::OriginSteps) || Matches(*Why))
      return true;
    if (Why->Kind != Step::Computed && Why->Kind != Step::Ceiling)
      Work.append({Why->From.Why, Why->Other.Why});
  }
  return false;
}

void forEachStep(Case &C, Value Content,
                 llvm::function_ref<void(Value)> Action) {

  llvm::SmallVector<Value> Work{Content};
  llvm::SmallDenseSet<const Trace *, 16> Seen;
  while (!Work.empty() && Seen.size() < limitOf(Tuning::TraceSteps)) {
    const Value Next = Work.pop_back_val();
    if (!Next.Why || !Seen.insert(Next.Why).second)
      continue;
    Action(Next);
    if (Next.Why->Kind == Step::Chosen)
      Work.push_back(stepBack(C, Next));
    else
      Work.append({Next.Why->From, Next.Why->Other});
  }
}

bool isScaledInPlace(Case &C, Value Content) {
  const Trace *Why = originOf(C, Content).Why;
  return Why && Why->Kind == Step::Computed &&
         Why->Code->has(ir::Instruction::InPlace) &&
         llvm::is_contained({Op::Mul, Op::Div, Op::Shl, Op::Shr},
                            Why->Operator);
}

static const Trace *computation(Case &C, Value Content, Op Operator) {
  const Trace *Why = originOf(C, Content).Why;
  return Why && Why->Kind == Step::Computed && Why->Operator == Operator &&
                 Why->Other
             ? Why
             : nullptr;
}

static const Term *integerOf(TermPool &Pool, Case &C, Value Content) {
  const Term *T = C(Content);
  if (T->is(Op::Real))
    return Pool.constant(static_cast<int64_t>(T->Real), LongType);
  return Pool.widened(T->is(Op::Ratio)
                          ? Pool.binary(Op::Div, T->Operands[0], T->Operands[1])
                          : T);
}

/// The n of a numerator that is n + Divisor - 1, however it is bracketed.
static const Term *countRoundedUp(TermPool &Pool, Case &C, Value Numerator,
                                  const Term *Divisor) {
  const Term *One = Pool.constant(1, LongType);
  const Term *Added = Pool.binary(Op::Sub, Divisor, One);
  const Trace *Difference = computation(C, Numerator, Op::Sub);
  if (Difference && integerOf(Pool, C, Difference->Other) == One) {
    Numerator = Difference->From;
    Added = Divisor;
  }
  const Trace *Sum = computation(C, Numerator, Op::Add);
  if (!Sum)
    return nullptr;
  for (const auto &[Count, Rest] :
       {std::pair(Sum->From, Sum->Other), std::pair(Sum->Other, Sum->From)}) {
    if (integerOf(Pool, C, Rest) == Added)
      return integerOf(Pool, C, Count);
    const Trace *Less = computation(C, Count, Op::Sub);
    if (Less && integerOf(Pool, C, Rest) == Divisor &&
        integerOf(Pool, C, Less->Other) == One)
      return integerOf(Pool, C, Less->From);
  }
  return nullptr;
}

static std::optional<Quotient>
divisionOf(TermPool &Pool, Case &C, Value Content, Value *Numerator = nullptr) {
  const Trace *Shift = computation(C, Content, Op::Shr);
  const Trace *Division = Shift ? Shift : computation(C, Content, Op::Div);
  if (!Division)
    return std::nullopt;
  const Term *Divisor = integerOf(Pool, C, Division->Other);
  if (Shift)
    Divisor = Pool.binary(Op::Shl, Pool.constant(1, LongType), Divisor);
  if (Numerator)
    *Numerator = Division->From;
  if (const Term *Count = countRoundedUp(Pool, C, Division->From, Divisor))
    return Quotient{Count, Divisor, true, Division->Code};
  return Quotient{integerOf(Pool, C, Division->From), Divisor, false,
                  Division->Code};
}

std::optional<Quotient> quotientOf(TermPool &Pool, Case &C, Value Content) {
  const Value Origin = originOf(C, Content);
  if (Origin.Why && Origin.Why->Kind == Step::Ceiling) {
    std::optional<Quotient> Exact = divisionOf(Pool, C, Origin.Why->From);
    if (Exact)
      Exact->RoundsUp = true;
    return Exact;
  }
  const Trace *Sum = computation(C, Origin, Op::Add);
  if (!Sum)
    return divisionOf(Pool, C, Origin);
  // n / b + 1, n / b + (n % b != 0), or 1 + (n - 1) / b.
  for (const auto &[Whole, Extra] :
       {std::pair(Sum->From, Sum->Other), std::pair(Sum->Other, Sum->From)}) {
    Value Numerator;
    std::optional<Quotient> Down = divisionOf(Pool, C, Whole, &Numerator);
    if (!Down || Down->RoundsUp || !C(Extra)->isInteger() ||
        C.greatest(Extra) > 1)
      continue;
    if (const Trace *Less = computation(C, Numerator, Op::Sub);
        Less && C.exact(Less->Other) == 1U)
      Down->Count = integerOf(Pool, C, Less->From);
    Down->RoundsUp = true;
    return Down;
  }
  return std::nullopt;
}

} // namespace launchlint
