#include "Symbolic/Polynomial.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace launchlint {

static bool isOlder(const Term *A, const Term *B) { return A->Id < B->Id; }

bool ByAge::operator()(const Monomial &A, const Monomial &B) const {
  return std::ranges::lexicographical_compare(A, B, isOlder);
}

Polynomial::Polynomial(int64_t Number) { add({}, Number); }

template <typename List>
static auto slotOf(List &Parts, const Monomial &Product) {
  return partition_point(
      Parts, [&](const auto &Part) { return ByAge()(Part.first, Product); });
}

void Polynomial::add(const Monomial &Product, int64_t Coefficient) {
  if (Coefficient == 0)
    return;
  auto *Part = slotOf(Parts, Product);
  if (Part == Parts.end() || Part->first != Product)
    Part = Parts.insert(Part, {Product, 0});
  int64_t &Sum = Part->second;
  IsValid &= !AddOverflow(Sum, Coefficient, Sum) && Sum != INT64_MIN &&
             Parts.size() <= limitOf(Tuning::Summands);
  if (Sum == 0)
    Parts.erase(Part);
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Sum = *this;
  Sum.IsValid &= Other.IsValid;
  for (const auto &[Product, Coefficient] : Other.Parts)
    Sum.add(Product, Coefficient);
  return Sum;
}

Polynomial Polynomial::operator*(const Polynomial &Other) const {
  Polynomial Result;
  Result.IsValid = IsValid && Other.IsValid;
  for (const auto &[Left, A] : Parts)
    for (const auto &[Right, B] : Other.Parts) {
      int64_t Coefficient = 0;
      Result.IsValid &= !MulOverflow(A, B, Coefficient);
      if (!Result.IsValid)
        return Result;
      Monomial Product;
      std::ranges::merge(Left, Right, std::back_inserter(Product), isOlder);
      Result.add(Product, Coefficient);
    }
  return Result;
}

int64_t Polynomial::coefficientOf(const Monomial &Product) const {
  const auto *Found = slotOf(Parts, Product);
  return Found == Parts.end() || Found->first != Product ? 0 : Found->second;
}

Polynomial Polynomial::factorOf(const Term *Atom) const {
  Polynomial Factor;
  Factor.IsValid = IsValid;
  for (const auto &[Product, Coefficient] : Parts)
    if (Monomial Rest = Product; is_contained(Rest, Atom)) {
      Rest.erase(find(Rest, Atom));
      Factor.add(Rest, Coefficient);
    }
  return Factor;
}

bool Polynomial::mentions(const Term *Atom) const {
  return any_of(
      Parts, [&](const auto &Part) { return is_contained(Part.first, Atom); });
}

Polynomial Polynomial::replaced(const Term *Atom,
                                const Polynomial &With) const {
  if (!mentions(Atom))
    return *this;
  const Polynomial Factor = factorOf(Atom);
  return *this - Factor * Polynomial(Monomial{Atom}) +
         Factor.replaced(Atom, With) * With;
}

Polynomial Polynomial::tightened() const {
  int64_t Divisor = 0;
  for (const auto &[Product, Coefficient] : Parts)
    if (!Product.empty())
      Divisor = std::gcd(Divisor, Coefficient);
  if (Divisor <= 1)
    return *this;
  Polynomial Result;
  Result.IsValid = IsValid;
  for (const auto &[Product, Coefficient] : Parts)
    Result.add(Product, Coefficient / Divisor - (Coefficient % Divisor < 0));
  return Result;
}

const Term *Polynomial::toTerm(TermPool &Pool) const {
  const Term *Sum = Pool.constant(0, LongType);
  for (const auto &[Product, Coefficient] : Parts) {
    const Term *Part = Pool.constant(Coefficient, LongType);
    for (const Term *Atom : Product)
      Part = Pool.binary(Op::Mul, Part, Atom);
    Sum = Pool.binary(Op::Add, Sum, Part);
  }
  return Sum;
}

int64_t constantDivisorOf(const Term *T) {
  constexpr int64_t LargestShift = 40;
  if (T->inputs().size() != 2 || !T->Operands[1]->isConstant())
    return 0;
  const int64_t Number = T->Operands[1]->Number;
  if (T->is(Op::Div) || T->is(Op::Rem))
    return std::max<int64_t>(Number, 0);
  if (T->is(Op::Shr))
    return Number >= 0 && Number <= LargestShift ? int64_t{1} << Number : 0;
  if (!T->is(Op::BitAnd))
    return 0;
  const int64_t Low = Number < 0 ? ~Number : Number;
  return Low >> LargestShift == 0 && isMask_64(Low) ? Low + 1 : 0;
}

namespace {
class Expansion {
public:
  explicit Expansion(TermPool &Pool) : Pool(Pool) {}

  /// \p T is widened.
  Polynomial of(const Term *T) {
    if (T->isConstant())
      return T->Number;
    if (const auto Known = Done.find(T); Known != Done.end())
      return Known->second;
    const Polynomial Result = expand(T);
    return Done[T] = Result;
  }

private:
  Polynomial expand(const Term *T);
  Polynomial quotient(const Polynomial &Dividend, const Polynomial &Divisor);

  TermPool &Pool;
  DenseMap<const Term *, Polynomial> Done;
};
} // namespace

Polynomial Expansion::quotient(const Polynomial &Dividend,
                               const Polynomial &Divisor) {
  if (!Dividend.isValid() || !Divisor.isValid())
    return Dividend + Divisor;
  const Term *Atom =
      Pool.binary(Op::Div, Dividend.toTerm(Pool), Divisor.toTerm(Pool));
  return Atom->is(Op::Div) ? Polynomial(Monomial{Atom}) : of(Atom);
}

Polynomial Expansion::expand(const Term *T) {
  constexpr int64_t LargestShift = 62;
  const auto [A, B, Unused] = T->Operands;
  switch (T->Kind) {
  case Op::Add:
    return of(A) + of(B);
  case Op::Sub:
    return of(A) - of(B);
  case Op::Mul:
    return of(A) * of(B);
  case Op::Div:
    return quotient(of(A), of(B));
  case Op::Rem:
    return of(A) - quotient(of(A), of(B)) * of(B);
  case Op::Shl:
    if (B->isConstant() && B->Number >= 0 && B->Number <= LargestShift)
      return of(A) * (int64_t{1} << B->Number);
    break;
  case Op::Shr:
  case Op::BitAnd:
    if (const int64_t Divisor = constantDivisorOf(T)) {
      // These round down, where a division rounds towards zero.
      const Polynomial Blocks(Monomial{
          Pool.binary(Op::Shr, A, Pool.constant(Log2_64(Divisor), LongType))});
      return T->is(Op::Shr)  ? Blocks
             : B->Number < 0 ? Blocks * Divisor
                             : of(A) - Blocks * Divisor;
    }
    break;
  default:
    break;
  }
  return Polynomial(Monomial{T});
}

Polynomial polynomialOf(TermPool &Pool, const Term *T) {
  return Expansion(Pool).of(Pool.widened(T));
}

void addConjuncts(TermPool &Pool, const Term *Condition,
                  SmallVectorImpl<const Term *> &Into) {
  const bool IsNegated = Condition->is(Op::Not);
  const Term *Inner = IsNegated ? Condition->Operands[0] : Condition;
  if (Inner->is(IsNegated ? Op::Or : Op::And))
    for (const Term *Part : Inner->inputs())
      addConjuncts(Pool, IsNegated ? Pool.negate(Part) : Part, Into);
  else if (!Condition->isTrue() && !is_contained(Into, Condition))
    Into.push_back(Condition);
}

} // namespace launchlint
