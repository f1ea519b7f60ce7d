// Sums of products, so that one formula has one form however it is written.
#ifndef LAUNCHLINT_SYMBOLIC_POLYNOMIAL_H
#define LAUNCHLINT_SYMBOLIC_POLYNOMIAL_H

#include "Symbolic/Term.h"

namespace launchlint {

/// A product of atoms, oldest first. An atom is a symbol, a quotient, a choice
/// or an operation on bits. The empty product is 1.
using Monomial = llvm::SmallVector<const Term *, 3>;

struct ByAge {
  bool operator()(const Monomial &A, const Monomial &B) const;
};

/// Its numbers are the whole integers: nothing wraps.
class Polynomial {
public:
  /// In the order of ByAge, and none with a coefficient of 0.
  using Summands = llvm::SmallVector<std::pair<Monomial, int64_t>, 4>;

  Polynomial(int64_t Number = 0);
  explicit Polynomial(const Monomial &Product) : Parts{{Product, 1}} {}

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const {
    return *this + Other * -1;
  }
  Polynomial operator*(const Polynomial &Other) const;
  bool operator==(const Polynomial &Other) const {
    return isValid() && Other.isValid() && Parts == Other.Parts;
  }

  /// False once it has grown too large to keep.
  bool isValid() const { return IsValid; }
  const Summands &parts() const { return Parts; }
  int64_t coefficientOf(const Monomial &Product) const;
  /// What \p Atom is multiplied by.
  Polynomial factorOf(const Term *Atom) const;
  bool mentions(const Term *Atom) const;
  Polynomial replaced(const Term *Atom, const Polynomial &With) const;
  /// A polynomial with the least coefficients that is negative for the same
  /// integers.
  Polynomial tightened() const;
  const Term *toTerm(TermPool &Pool) const;

private:
  void add(const Monomial &Product, int64_t Coefficient);

  Summands Parts;
  bool IsValid = true;
};

/// A remainder becomes its dividend less a multiple of the quotient.
Polynomial polynomialOf(TermPool &Pool, const Term *T);

/// The constant that \p T divides by, with a shift or a mask too; or 0.
int64_t constantDivisorOf(const Term *T);

/// Appends the conditions that make up \p Condition by "and".
void addConjuncts(TermPool &Pool, const Term *Condition,
                  llvm::SmallVectorImpl<const Term *> &Into);

} // namespace launchlint

#endif
