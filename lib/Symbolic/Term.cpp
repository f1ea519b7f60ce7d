#include "Symbolic/Term.h"
#include "Support/Portable.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"

namespace launchlint {

constexpr Provenance NoInteger =
    unmodelled("arithmetic on what is not an integer");

static uint64_t idOf(const Term *T) { return T ? T->Id + 1 : 0; }

static uint64_t tagOf(Op Kind, IntType Type, const Term *First = nullptr) {
  return idOf(First) << 16 | static_cast<unsigned>(Kind) << 8 | Type.Bits << 1 |
         Type.Signed;
}

/// Consecutive symbols get different bits.
static uint64_t bitOf(uint32_t Count) { return uint64_t{1} << Count % 64; }

static const Term *handedOutFor(const Term *Operator) {
  return Operator->Substitute ? Operator->Substitute : Operator;
}

static bool areOpposite(const Term *A, const Term *B) {
  return (A->is(Op::Not) && A->Operands[0] == B) ||
         (B->is(Op::Not) && B->Operands[0] == A);
}

static const Term *withoutLoopMark(const Term *T) {
  return T->is(Op::AfterLoop) ? T->Operands[0] : T;
}

TermPool::TermPool()
    : Success(*this, [this](const Term *T) -> const Term * {
        if (!T->has(Assumed))
          return T;
        return T->is(Op::Symbol) ? constant(0, T->Type) : nullptr;
      }) {}

Term *TermPool::create(Op Kind, IntType Type) {
  Term *T = new (Arena) Term;
  T->Kind = Kind;
  T->Type = Type;
  T->Id = NextId++;
  if (Type.Bits)
    T->Range = llvm::ConstantRange::getFull(Type.Bits);
  return T;
}

const Term *TermPool::leaf(Op Kind, IntType Type, int64_t Bits) {
  const Term *&Slot = Leaves[{tagOf(Kind, Type), Bits}];
  if (!Slot) {
    Term *T = create(Kind, Type);
    T->Number = Bits;
    if (Kind == Op::Constant)
      T->Range = withWidth(Type.Bits, Bits, Type.Signed);
    else
      T->Leaves = bitOf(LeafCount++);
    Slot = T;
  }
  return Slot;
}

const Term *TermPool::node(Op Kind, IntType Type, const Term *A, const Term *B,
                           const Term *C) {
  const Term *Youngest = idOf(B) > idOf(A) ? B : A;
  const Term *&First = (idOf(C) > idOf(Youngest) ? C : Youngest)->FirstUser;
  if (First && First->is(Kind) && First->Type == Type &&
      First->Operands == std::array{A, B, C})
    return handedOutFor(First);
  const Term *&Slot =
      First ? Unique[{tagOf(Kind, Type, A), idOf(B) << 32 | idOf(C)}] : First;
  if (Slot)
    return handedOutFor(Slot);
  Term *T = create(Kind, Type);
  Slot = T;
  T->Operands = {A, B, C};
  T->Substitute = nullptr;
  T->HasSelect = Kind == Op::Select;
  for (const auto [Index, Operand] : llvm::enumerate(T->inputs())) {
    T->Depth = std::max<unsigned>(T->Depth, Operand->Depth + 1);
    T->Sources |= Operand->Sources;
    T->Leaves |= Operand->Leaves;
    T->HasSelect |= Operand->HasSelect;
    if (Kind == Op::Select && Index == 0)
      continue;
    if (Operand->Why && !(T->ValueSources & (Lost | Opaque)))
      T->Why = Operand->Why;
    T->ValueSources |= Operand->ValueSources;
  }
  if (!T->Why)
    T->Why = A->Why;
  if (Kind == Op::AfterLoop) {
    T->Sources |= TripCount;
    T->ValueSources |= TripCount;
  }
  if (Type.Bits)
    T->Range = rangeFromOperands(*T, [](const Term *X) { return X->Range; });

  if (Type == BoolType && T->Range.isSingleElement()) {
    T->Substitute = boolean(T->Range.getSingleElement()->getBoolValue());
  } else if (Kind != Op::Not && exceeds(T->Depth, Budget::TermDepth)) {
    // A negation is spared, or a condition would lose sight of its opposite.
    Term *Forgotten = symbol(lostTo(Budget::TermDepth), Type);
    Forgotten->Range = T->Range;
    T->Substitute = Forgotten;
  }
  return handedOutFor(T);
}

const Term *TermPool::constant(int64_t Number, IntType Type) {
  if (!Type.Bits)
    return symbol(NoInteger, Type);
  return leaf(Op::Constant, Type, Type.wrap(Number));
}

const Term *TermPool::text(llvm::StringRef Characters) {
  const auto [Slot, IsNew] = Texts.try_emplace(Characters);
  if (IsNew) {
    // Above the numbers that the solver starts from.
    constexpr int64_t First = 1 << 20;
    Slot->second = constant(First + Texts.size(), TextType);
    const_cast<Term *>(Slot->second)->Name = Slot->first();
  }
  return Slot->second;
}

const Term *TermPool::real(double Number) {
  return leaf(Op::Real, NoType, llvm::bit_cast<int64_t>(Number));
}

const Term *TermPool::ratio(const Term *Numerator, const Term *Denominator) {
  return node(Op::Ratio, NoType, convert(Numerator, LongType),
              convert(Denominator, LongType));
}

const Term *TermPool::address(const Region *Place) {
  return leaf(Op::Address, SizeType, reinterpret_cast<intptr_t>(Place));
}

const Term *TermPool::function(const void *Callable) {
  return leaf(Op::Function, SizeType, reinterpret_cast<intptr_t>(Callable));
}

const Term *TermPool::aggregate(const Term *Rest,
                                llvm::ArrayRef<Member> Members,
                                const void *Callable) {
  Term *T = create(Op::Aggregate, NoType);
  T->Operands[0] = Rest;
  T->Members = copy(Members);
  T->Callable = Callable;
  T->Leaves = bitOf(LeafCount++);
  if (Rest)
    T->Depth = Rest->Depth + 1;
  for (const Member &M : Members) {
    T->Sources |= M.Content.T->Sources;
    T->Leaves |= M.Content.T->Leaves;
    T->Why = T->Why ? T->Why : M.Content.T->Why;
    T->Depth = std::max<unsigned>(T->Depth, M.Content.T->Depth + 1);
  }
  return exceeds(T->Depth, Budget::TermDepth)
             ? symbol(lostTo(Budget::TermDepth), NoType)
             : T;
}

Term *TermPool::symbol(Source From, const Loss *Why, IntType Type,
                       const llvm::Twine &Name) {
  assert(((From & (Lost | Opaque)) != 0) == (Why != nullptr) &&
         "lost and opaque values, and only they, have a cause");
  Term *T = create(Op::Symbol, Type);
  T->Sources = T->ValueSources = From;
  T->Why = Why;
  T->Leaves = bitOf(LeafCount++);
  llvm::SmallString<32> Buffer;
  T->Name = Name.toStringRef(Buffer).copy(Arena);
  return T;
}

Term *TermPool::symbol(Provenance From, IntType Type, const llvm::Twine &Name) {
  Term *T = symbol(From.From,
                   From.Kind == Cause::None
                       ? nullptr
                       : make<Loss>(From.Kind, From.Detail, Here),
                   Type, Name);
  T->Choice = From.Choice;
  return T;
}

const Term *TermPool::lostAfter(const Term *Before, IntType Type,
                                Provenance Otherwise) {
  return lostAfter(Before, Before, Type, Otherwise);
}

const Term *TermPool::lostAfter(const Term *A, const Term *B, IntType Type,
                                Provenance Otherwise) {
  const Term *Before = A->Why || (!B->Why && A->Sources) ? A : B;
  Term *T = Before->Why ? symbol(Lost, Before->Why, Type, "")
            : Before->has(Input | Device | TripCount)
                ? symbol(lostTo(Cause::RunTime), Type)
                : symbol(Otherwise, Type);
  T->Choice = Before->Choice;
  const std::array<Member, 2> Operands{{{nullptr, {A}}, {nullptr, {B}}}};
  T->Members = copy(llvm::ArrayRef(Operands).take_front(A == B ? 1 : 2));
  return T;
}

void TermPool::keepNonZero(const Term *Symbol) {
  const_cast<Term *>(Symbol)->Range =
      llvm::ConstantRange(llvm::APInt::getZero(Symbol->Type.Bits)).inverse();
}

void TermPool::keepWithin(const Term *Symbol, int64_t Least, int64_t Most) {
  const auto [Bits, Signed] = Symbol->Type;
  const_cast<Term *>(Symbol)->Range = llvm::ConstantRange::getNonEmpty(
      withWidth(Bits, Symbol->Type.wrap(Least), Signed),
      withWidth(Bits, Symbol->Type.wrap(Most), Signed) + 1);
}

void TermPool::keepNonNegative(const Term *Symbol) {
  assert(Symbol->is(Op::Symbol) && Symbol->Type.Signed);
  const unsigned Bits = Symbol->Type.Bits;
  const_cast<Term *>(Symbol)->Range = {llvm::APInt::getZero(Bits),
                                       llvm::APInt::getSignedMinValue(Bits)};
}

const Term *TermPool::part(const Term *Whole, const void *PartKey, IntType Type,
                           const llvm::Twine &Suffix) {
  const Key K{tagOf(Op::Symbol, Type, Whole),
              reinterpret_cast<uintptr_t>(PartKey)};
  if (const Term *Known = Unique.lookup(K))
    return Known;
  const bool IsTooDeep = exceeds(Whole->Depth + 1, Budget::TermDepth);
  Term *T = nullptr;
  if (IsTooDeep)
    T = symbol(lostTo(Budget::TermDepth), Type, Suffix);
  else if (Whole->Sources == Input)
    T = symbol(Input, Type, Suffix);
  else if (Whole->Why)
    T = symbol(Whole->has(Lost) ? Lost : Opaque, Whole->Why, Type, Suffix);
  else
    T = symbol(RunTimeValue, Type, Suffix);
  if (!IsTooDeep) {
    T->Operands[0] = Whole;
    T->PartKey = PartKey;
    T->Choice = Whole->Choice;
    T->Depth = Whole->Depth + 1;
    T->Members = Whole->is(Op::Symbol) ? Whole->Members : T->Members;
  }
  return Unique[K] = T;
}

const Term *TermPool::convert(const Term *T, IntType To) {
  if (T->Type == To)
    return T;
  if (!T->isInteger() || !To.Bits)
    return lostAfter(T, To, NoInteger);
  if (To == BoolType)
    return negate(binary(Op::Equal, T, constant(0, T->Type)));
  if (T->isConstant())
    return constant(T->Number, To);
  if (T->is(Op::AfterLoop))
    return afterLoop(convert(T->Operands[0], To));
  // A round trip through a type that is no narrower changes nothing.
  if (T->is(Op::Convert) && T->Operands[0]->Type == To &&
      T->Type.Bits >= To.Bits)
    return T->Operands[0];
  return node(Op::Convert, To, T);
}

const Term *TermPool::simplifyArithmetic(Op Kind, const Term *A,
                                         const Term *B) {
  if (A == B && (Kind == Op::Sub || Kind == Op::BitXor))
    return constant(0, A->Type);
  if (Kind == Op::Sub && A->is(Op::Add))
    for (const unsigned I : {0U, 1U})
      if (A->Operands[I] == B)
        return A->Operands[1 - I];
  if (!B->isConstant())
    return nullptr;
  if (B->Number == 0 && (Kind == Op::Mul || Kind == Op::BitAnd))
    return B;
  if (B->Number == 0 && Kind != Op::Div && Kind != Op::Rem)
    return A;
  if (B->Number == 1 && (Kind == Op::Mul || Kind == Op::Div))
    return A;
  if (B->Number == 1 && Kind == Op::Rem)
    return constant(0, A->Type);
  // (n + 256) - 1 becomes n + 255.
  if ((Kind == Op::Add || Kind == Op::Sub) && A->is(Op::Add) &&
      A->Operands[1]->isConstant()) {
    const Term *Sum = binary(Kind, A->Operands[1], B);
    if (Sum->isConstant() && Sum->Range.isAllNonNegative())
      return binary(Op::Add, A->Operands[0], Sum);
  }
  return nullptr;
}

const Term *TermPool::simplifyEquality(const Term *A, const Term *B) {
  const auto IsObject = [](const Term *T) {
    return T->is(Op::Address) || T->is(Op::Function);
  };
  if (IsObject(A) && (IsObject(B) || B->isConstant()))
    return boolean(false);
  if (!B->isConstant())
    return nullptr;
  if (A->Type == BoolType)
    return B->Number ? A : negate(A);
  // Compare before a widening conversion, so that both spellings agree.
  if (A->is(Op::Convert) && A->Operands[0]->Type.Bits <= A->Type.Bits) {
    const Term *Narrow = convert(B, A->Operands[0]->Type);
    if (B->Number == 0 || (Narrow->Number == B->Number && B->Number > 0))
      return binary(Op::Equal, A->Operands[0], Narrow);
  }
  if (A->is(Op::Select) && A->Depth < limitOf(Tuning::SelectEqualityDepth) &&
      (A->Operands[1]->isConstant() || A->Operands[2]->isConstant()))
    return select(A->Operands[0], binary(Op::Equal, A->Operands[1], B),
                  binary(Op::Equal, A->Operands[2], B));
  return nullptr;
}

const Term *TermPool::binary(Op Kind, const Term *A, const Term *B) {
  const bool Compares = Kind == Op::Less || Kind == Op::Equal;
  const IntType Type = Compares ? BoolType : A->Type;
  if (!A->isInteger() || !B->isInteger())
    return lostAfter(A, B, Type, NoInteger);
  if (Kind != Op::Shl && Kind != Op::Shr)
    B = convert(B, A->Type);

  const Term *PlainA = withoutLoopMark(A);
  const Term *PlainB = withoutLoopMark(B);
  if (PlainA != A || PlainB != B) {
    const Term *Result = binary(Kind, PlainA, PlainB);
    return Compares ? Result : afterLoop(Result);
  }
  if (A->isConstant() && B->isConstant()) {
    bool Wrapped = false;
    const auto Result =
        foldBinary(Kind, A->Type, A->Number, B->Number, Wrapped);
    return Result
               ? constant(*Result, Type)
               : symbol(unmodelled("an overflow or a division by zero"), Type);
  }

  const bool Commutes = Kind == Op::Add || Kind == Op::Mul ||
                        Kind == Op::Equal || Kind == Op::BitAnd ||
                        Kind == Op::BitOr || Kind == Op::BitXor;
  if (Commutes && (A->isConstant() || (!B->isConstant() && A->Id > B->Id)))
    std::swap(A, B);
  if (Compares && A == B)
    return boolean(Kind == Op::Equal);
  const Term *Simpler = nullptr;
  if (Kind == Op::Equal)
    Simpler = simplifyEquality(A, B);
  else if (!Compares)
    Simpler = simplifyArithmetic(Kind, A, B);
  return Simpler ? Simpler : node(Kind, Type, A, B);
}

const Term *TermPool::negate(const Term *Condition) {
  Condition = convert(Condition, BoolType);
  if (Condition->isConstant())
    return boolean(Condition->isFalse());
  if (Condition->is(Op::Not))
    return Condition->Operands[0];
  return node(Op::Not, BoolType, Condition);
}

const Term *TermPool::both(const Term *A, const Term *B) {
  assert(A->Type == BoolType && B->Type == BoolType);
  if (A->isFalse() || B->isTrue() || A == B)
    return A;
  if (B->isFalse() || A->isTrue())
    return B;
  return areOpposite(A, B) ? boolean(false) : node(Op::And, BoolType, A, B);
}

const Term *TermPool::either(const Term *A, const Term *B) {
  assert(A->Type == BoolType && B->Type == BoolType);
  if (A->isTrue() || B->isFalse() || A == B)
    return A;
  if (B->isTrue() || A->isFalse())
    return B;
  return areOpposite(A, B) ? boolean(true) : node(Op::Or, BoolType, A, B);
}

const Term *TermPool::select(const Term *Condition, const Term *A,
                             const Term *B) {
  assert(Condition->Type == BoolType);
  if (Condition->isConstant())
    return Condition->Number ? A : B;
  if (Condition->is(Op::Not))
    return select(Condition->Operands[0], B, A);
  if (A->is(Op::Select) && A->Operands[0] == Condition)
    A = A->Operands[1];
  if (B->is(Op::Select) && B->Operands[0] == Condition)
    B = B->Operands[2];
  if (A == B)
    return A;
  if (A->Type != B->Type)
    return lostAfter(A, B, A->Type, NoInteger);
  if (A->Type == BoolType) {
    if (A->isTrue() || A == Condition)
      return either(Condition, B);
    if (B->isFalse() || B == Condition)
      return both(Condition, A);
    if (A->isFalse() || areOpposite(A, Condition))
      return both(negate(Condition), B);
    if (B->isTrue() || areOpposite(B, Condition))
      return either(negate(Condition), A);
  }
  return node(Op::Select, A->Type, Condition, A, B);
}

const Term *TermPool::afterLoop(const Term *T) {
  if (T->Type.Bits <= 1 || T->is(Op::AfterLoop) || T->is(Op::Address) ||
      T->is(Op::Function) || (T->is(Op::Symbol) && !T->has(Device)))
    return T;
  return node(Op::AfterLoop, T->Type, T);
}

const Term *TermPool::rebuild(const Term *T,
                              const std::array<const Term *, 3> &With) {
  switch (T->Kind) {
  case Op::AfterLoop:
    return afterLoop(With[0]);
  case Op::Convert:
    return convert(With[0], T->Type);
  case Op::Not:
    return negate(With[0]);
  case Op::And:
    return both(With[0], With[1]);
  case Op::Or:
    return either(With[0], With[1]);
  case Op::Select:
    return select(With[0], With[1], With[2]);
  case Op::Ratio:
    return ratio(With[0], With[1]);
  default:
    return binary(T->Kind, With[0], With[1]);
  }
}

Substitution TermPool::assuming(const Term *Condition, bool Truth) {
  return {*this,
          [Condition, Known = boolean(Truth)](const Term *T) -> const Term * {
            if (T == Condition)
              return Known;
            return T->mayContain(Condition) ? nullptr : T;
          }};
}

const Term *firstChoiceIn(const Term *T) {
  while (T->HasSelect && !T->is(Op::Select) && !T->is(Op::AfterLoop)) {
    const auto *Next = llvm::find_if(T->inputs(), [](const Term *Operand) {
      return Operand->HasSelect && !Operand->is(Op::AfterLoop);
    });
    if (Next == T->inputs().end())
      return nullptr;
    T = *Next;
  }
  if (!T->is(Op::Select))
    return nullptr;
  // Settling the choices inside a condition first often settles it too.
  const Term *Inner = firstChoiceIn(T->Operands[0]);
  return Inner ? Inner : T->Operands[0];
}

const Term *TermPool::widenedTest(const Term *Condition) {
  const auto [A, B, C] = Condition->Operands;
  if (Condition->inputs().empty() || Condition->Type != BoolType)
    return Condition;
  if (const Term *Known = WidenedTests.lookup(Condition))
    return Known;
  const Term *Result =
      Condition->is(Op::Less) || Condition->is(Op::Equal)
          ? binary(Condition->Kind, widened(A), widened(B))
          : rebuild(Condition, {widenedTest(A), B ? widenedTest(B) : nullptr,
                                C ? widenedTest(C) : nullptr});
  return WidenedTests[Condition] = Result;
}

const Term *TermPool::widened(const Term *T) {
  if (const Term *Known = Widened.lookup(T))
    return Known;
  // To add 4294967295u is to take 1 away.
  const auto Operand = [&](const Term *Side) {
    return Side->isConstant() && Side->Type == AxisType &&
                   (T->is(Op::Add) || T->is(Op::BitAnd) || T->is(Op::Mul))
               ? constant(static_cast<int32_t>(Side->Number), LongType)
               : widened(Side);
  };
  const auto [A, B, C] = T->Operands;
  const Term *Result = nullptr;
  if (T->Type == BoolType)
    Result = convert(widenedTest(T), LongType);
  // Code converts to a short type for the bits that this drops.
  else if (T->is(Op::Convert) && T->Type.Bits < A->Type.Bits &&
           T->Type.Bits < AxisType.Bits)
    Result = convert(convert(widened(A), T->Type), LongType);
  else if (T->is(Op::Convert) || T->is(Op::AfterLoop))
    Result = widened(A);
  else if (T->is(Op::Select))
    Result = select(widenedTest(A), widened(B), widened(C));
  else if (T->isInteger() && T->inputs().size() == 2)
    Result = binary(T->Kind, Operand(A), Operand(B));
  else
    Result = convert(T, LongType);
  return Widened[T] = Result;
}

const Term *Substitution::apply(const Term *T) {
  if (T->isConstant())
    return T;
  if (const Term *Known = Done.lookup(T))
    return Known;
  const Term *Result = Replace(T);
  if (!Result) {
    std::array<const Term *, 3> With = T->Operands;
    for (size_t I = 0; I < T->inputs().size(); ++I)
      With[I] = apply(With[I]);
    Result = With == T->Operands ? T : Pool->rebuild(T, With);
  }
  return Done[T] = Result;
}

} // namespace launchlint
