// Each product of atoms is one unknown of a linear system, which LLVM decides.
// What is particular to products and quotients goes in as more rows.
#include "Symbolic/Prover.h"
#include "Symbolic/Bounds.h"
#include "Symbolic/Polynomial.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstraintSystem.h"
#include <map>
#include <set>

using namespace llvm;

namespace launchlint {

namespace {
/// Polynomials that are known not to be negative.
class Facts {
public:
  explicit Facts(TermPool &Pool) : Pool(Pool) {}

  void assume(const Term *Condition);
  /// Whether \p Claim cannot hold with them.
  bool exclude(const Term *Claim);

private:
  Polynomial read(const Term *T);
  void add(const Polynomial &Row);
  void addEquation(const Polynomial &Zero);
  void describe(const Term *Atom);
  void describeQuotient(const Term *Atom);
  bool isPlainlyNonNegative(const Polynomial &Sum) const;
  bool isNonNegative(const Polynomial &Sum) {
    return isPlainlyNonNegative(Sum) || excludes(Polynomial(-1) - Sum);
  }
  std::vector<Polynomial> rowsFor(const Polynomial &Claim) const;
  bool excludes(const Polynomial &Claim) const;

  TermPool &Pool;
  std::vector<Polynomial> Rows;
  /// The atoms that equations have done away with.
  std::vector<std::pair<const Term *, Polynomial>> Solved;
  SmallPtrSet<const Term *, 16> Described, NonNegative;
  bool IsContradictory = false;
};
} // namespace

Polynomial Facts::read(const Term *T) {
  Polynomial Sum = polynomialOf(Pool, T);
  for (const auto &[Product, Coefficient] : Sum.parts())
    for (const Term *Atom : Product)
      if (Described.insert(Atom).second)
        describe(Atom);
  for (const auto &[Atom, Equal] : Solved)
    Sum = Sum.replaced(Atom, Equal);
  return Sum;
}

void Facts::add(const Polynomial &Row) {
  if (!Row.isValid() || Row.parts().empty())
    return;
  if (Row.parts().size() == 1 && Row.coefficientOf({}) != 0)
    IsContradictory |= Row.coefficientOf({}) < 0;
  else if (const Polynomial Tight = Row.tightened(); !is_contained(Rows, Tight))
    Rows.push_back(Tight);
}

/// With `n == 4 * q` put in, the rows show that n is a multiple of 4.
void Facts::addEquation(const Polynomial &Zero) {
  for (const auto &[Product, Coefficient] : Zero.parts()) {
    if (!Zero.isValid() || Product.size() != 1 || std::abs(Coefficient) != 1 ||
        Zero.factorOf(Product[0]) != Coefficient)
      continue;
    const Polynomial Equal = Polynomial(Product) - Zero * Coefficient;
    Solved.emplace_back(Product[0], Equal);
    for (const Polynomial &Row : std::exchange(Rows, {}))
      add(Row.replaced(Product[0], Equal));
    if (NonNegative.contains(Product[0]))
      add(Equal);
    return;
  }
  add(Zero);
  add(Zero * -1);
}

bool Facts::isPlainlyNonNegative(const Polynomial &Sum) const {
  return Sum.isValid() && all_of(Sum.parts(), [&](const auto &Part) {
           return Part.second > 0 && all_of(Part.first, [&](const Term *Atom) {
                    return NonNegative.contains(Atom);
                  });
         });
}

void Facts::describeQuotient(const Term *Atom) {
  const Polynomial Dividend = read(Atom->Operands[0]);
  const Polynomial Divisor =
      Atom->is(Op::Shr) ? constantDivisorOf(Atom) : read(Atom->Operands[1]);
  const bool IsCount = isNonNegative(Dividend);
  if (!isNonNegative(Divisor))
    return;
  const Polynomial Rest = Dividend - Polynomial(Monomial{Atom}) * Divisor;
  if (IsCount)
    NonNegative.insert(Atom);
  // A division by zero does not return.
  add(Divisor - 1);
  add(IsCount || Atom->is(Op::Shr) ? Rest : Rest + Divisor - 1);
  add(Divisor - 1 - Rest);
}

void Facts::describe(const Term *Atom) {
  // A larger bound would only overflow the elimination.
  constexpr int64_t LargestBound = 1 << 20;
  Bounds Always;
  const Polynomial Itself(Monomial{Atom});
  const Term *Plain = Atom->is(Op::Convert) ? Atom->Operands[0] : Atom;
  if (Always.least(Atom) >= 0 ||
      (Plain->is(Op::Symbol) &&
       (Plain->Sources == Input || !Plain->Type.Signed)))
    NonNegative.insert(Atom);
  if (const int64_t Least = Always.least(Atom);
      Least != 0 && Least > -LargestBound)
    add(Itself - Least);
  if (Always.greatest(Atom) < LargestBound)
    add(Polynomial(Always.greatest(Atom)) - Itself);
  if (Atom->is(Op::Div) || (Atom->is(Op::Shr) && constantDivisorOf(Atom) != 0))
    describeQuotient(Atom);
}

void Facts::assume(const Term *Condition) {
  const bool Holds = !Condition->is(Op::Not);
  const Term *Test = Holds ? Condition : Condition->Operands[0];
  IsContradictory |= Condition->isFalse();
  if (!Test->is(Op::Less) && !Test->is(Op::Equal))
    return;
  const Polynomial A = read(Test->Operands[0]), B = read(Test->Operands[1]);
  // Without a sign, a difference that would be negative is very large instead.
  const auto IsAsMeant = [&](const Polynomial &Side) {
    return Test->Operands[0]->Type.Signed || isNonNegative(Side);
  };
  if (Test->is(Op::Less)) {
    if (!IsAsMeant(Holds ? B : A))
      return;
    add(Holds ? B - A - 1 : A - B);
    if (!Test->Operands[0]->Type.Signed)
      add(Holds ? A : B);
  } else if (!Holds) {
    if (isNonNegative(A - B))
      add(A - B - 1);
    else if (isNonNegative(B - A))
      add(B - A - 1);
  } else if (B == 0 || (IsAsMeant(A) && IsAsMeant(B))) {
    addEquation(A - B);
  }
}

/// The rows that can help to cancel the claim's products: those that have such
/// a product with the other sign, or a factor of it, times the rest.
std::vector<Polynomial> Facts::rowsFor(const Polynomial &Claim) const {
  std::vector<Polynomial> Chosen{Claim.tightened()};
  std::array<std::set<Monomial, ByAge>, 2> Sought;
  for (size_t Next = 0; Next < Chosen.size(); ++Next) {
    const Polynomial Current = Chosen[Next];
    for (const auto &[Product, Sign] : Current.parts()) {
      if (Product.empty() || !Sought[Sign > 0].insert(Product).second)
        continue;
      if (Sign < 0 && isPlainlyNonNegative(Polynomial(Product)))
        Chosen.emplace_back(Product);
      for (const Polynomial &Row : Rows)
        for (const auto &[Factor, Other] : Row.parts()) {
          if (Factor.empty() || (Other > 0) == (Sign > 0) ||
              Chosen.size() >= limitOf(Tuning::ProofRows) ||
              !is_contained(Product, Factor.front()))
            continue;
          Monomial Rest;
          std::ranges::set_difference(Product, Factor, std::back_inserter(Rest),
                                      {}, &Term::Id, &Term::Id);
          if (Rest.size() + Factor.size() != Product.size() ||
              !isPlainlyNonNegative(Polynomial(Rest)))
            continue;
          if (const Polynomial Scaled = Row * Polynomial(Rest);
              Scaled.isValid() && !is_contained(Chosen, Scaled))
            Chosen.push_back(Scaled);
        }
    }
  }
  return Chosen;
}

/// Whether \p Claim, which says that it is not negative, cannot hold.
bool Facts::excludes(const Polynomial &Claim) const {
  if (IsContradictory || isPlainlyNonNegative(Polynomial(-1) - Claim))
    return true;
  if (!Claim.isValid() || isPlainlyNonNegative(Claim))
    return false;
  const std::vector<Polynomial> Chosen = rowsFor(Claim);
  std::map<Monomial, std::array<size_t, 2>, ByAge> Signs;
  for (const Polynomial &Row : Chosen)
    for (const auto &[Product, Coefficient] : Row.parts())
      if (!Product.empty())
        ++Signs[Product][Coefficient > 0];
  // The last unknown is eliminated first, and pairs each of its upper bounds
  // with each lower one.
  auto Unknowns = to_vector(make_first_range(Signs));
  stable_sort(Unknowns, [&](const Monomial &A, const Monomial &B) {
    return Signs[A][0] * Signs[A][1] > Signs[B][0] * Signs[B][1];
  });
  ConstraintSystem System;
  for (const Polynomial &Row : Chosen) {
    SmallVector<int64_t, 32> Entries{Row.coefficientOf({})};
    for (const Monomial &Product : Unknowns)
      Entries.push_back(-Row.coefficientOf(Product));
    System.addVariableRow(Entries);
  }
  return !System.mayHaveSolution();
}

bool Facts::exclude(const Term *Claim) {
  const bool Holds = !Claim->is(Op::Not);
  const Term *Test = Holds ? Claim : Claim->Operands[0];
  if (!Test->is(Op::Less) && !Test->is(Op::Equal))
    return IsContradictory || Claim->isFalse();
  if (const Term *Rest = Test->Operands[0];
      !Holds && Test->is(Op::Equal) && Rest->is(Op::Rem) &&
      Test->Operands[1]->isFalse() && constantDivisorOf(Rest) != 0) {
    const Polynomial Dividend = read(Rest->Operands[0]);
    return IsContradictory ||
           (Dividend.isValid() &&
            all_of(make_second_range(Dividend.parts()),
                   [&](int64_t Coefficient) {
                     return Coefficient % constantDivisorOf(Rest) == 0;
                   }));
  }
  const Polynomial Gap = read(Test->Operands[1]) - read(Test->Operands[0]);
  if (Test->is(Op::Less))
    return Test->Operands[0]->Type.Signed &&
           excludes(Holds ? Gap - 1 : Gap * -1);
  return Holds ? excludes(Gap) || excludes(Gap * -1)
               : excludes(Gap - 1) && excludes(Gap * -1 - 1);
}

/// Those that share an unknown with \p Goal, or with another of them.
static SmallVector<const Term *> bearingOn(const Term *Goal,
                                           ArrayRef<const Term *> Conditions) {
  SmallPtrSet<const Term *, 16> Symbols;
  const auto Note = [&](const Term *Symbol) { Symbols.insert(Symbol); };
  forEachSymbol(Goal, Note);
  SmallSetVector<const Term *, 16> Related;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Related.size()) != Related.size();)
    for (const Term *Each : Conditions)
      if (!Related.contains(Each) &&
          (Each->isFalse() || anyPart(Each, [&](const Term *Part) {
             return Symbols.contains(Part);
           }))) {
        Related.insert(Each);
        forEachSymbol(Each, Note);
      }
  // A quotient is described by what is known when it is first read.
  SmallVector<const Term *> Ordered(Related.begin(), Related.end());
  stable_sort(Ordered,
              [](const Term *A, const Term *B) { return A->Depth < B->Depth; });
  return Ordered;
}

static bool refutes(TermPool &Pool, ArrayRef<const Term *> Conditions,
                    const Term *Goal, unsigned Splits) {
  if (Goal->is(Op::Or))
    return all_of(Goal->inputs(), [&](const Term *Way) {
      return refutes(Pool, Conditions, Way, Splits);
    });
  if (Goal->isFalse() || any_of(Conditions, std::mem_fn(&Term::isFalse)))
    return true;
  SmallVector<const Term *> All;
  for (const Term *Each : Conditions)
    addConjuncts(Pool, Each, All);
  const SmallVector<const Term *> Related = bearingOn(Goal, All);
  Facts Known(Pool);
  for (const Term *Each : Related)
    Known.assume(Each);
  if (Known.exclude(Goal))
    return true;
  const Term *Choice = firstChoiceIn(Goal);
  for (const Term *Each : reverse(Related))
    Choice = Choice ? Choice : firstChoiceIn(Each);
  return Choice && Splits != 0 &&
         all_of(std::array{true, false}, [&](bool Truth) {
           Substitution Settle = Pool.assuming(Choice, Truth);
           SmallVector<const Term *> Case{Truth ? Choice : Pool.negate(Choice)};
           for (const Term *Each : Related)
             Case.push_back(Settle.apply(Each));
           return refutes(Pool, Case, Settle.apply(Goal), Splits - 1);
         });
}

bool refutes(TermPool &Pool, ArrayRef<const Term *> Conditions,
             const Term *Goal) {
  return refutes(Pool, Conditions, Goal, limitOf(Tuning::ProofSplits));
}

} // namespace launchlint
