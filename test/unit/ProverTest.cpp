// Checks polynomials, proofs and the search of a box by brute force.
#include "Symbolic/Prover.h"
#include "Symbolic/Bisection.h"
#include "Symbolic/Polynomial.h"
#include <gtest/gtest.h>
#include <random>

namespace launchlint {
namespace {

constexpr int64_t Largest = 9;
constexpr unsigned Questions = 3000;

/// Formulas in three small numbers that are not negative.
class Formulas : public testing::Test {
protected:
  Formulas() {
    for (const Term *&Each : Symbols)
      TermPool::keepNonNegative(Each = Pool.symbol(Thread, LongType, "x"));
  }

  int64_t below(int64_t End) { return static_cast<int64_t>(Random() % End); }
  const Term *number(int64_t Value) { return Pool.constant(Value, LongType); }
  const Term *formula(unsigned Depth) {
    if (Depth == 0)
      return below(4) == 0 ? number(below(Largest)) : Symbols[below(3)];
    constexpr std::array Kinds{Op::Add, Op::Add, Op::Sub, Op::Mul,
                               Op::Div, Op::Rem, Op::Shr};
    const Op Kind = Kinds[below(Kinds.size())];
    const Term *Left = formula(Depth - 1);
    return Pool.binary(Kind, Left,
                       Kind >= Op::Div ? number(1 + below(4))
                                       : formula(below(Depth)));
  }
  const Term *test() {
    const Term *Left = formula(below(3)), *Right = formula(below(3));
    const Term *Holds =
        Pool.binary(below(4) == 0 ? Op::Equal : Op::Less, Left, Right);
    return below(3) == 0 ? Pool.negate(Holds) : Holds;
  }
  bool holdsSomewhere(const Term *Condition) {
    for (int64_t Point = 0; Point < Largest * Largest * Largest; ++Point) {
      Model At;
      for (int64_t Rest = Point; const Term *Each : Symbols)
        At.set(Each, std::exchange(Rest, Rest / Largest) % Largest);
      if (At.holds(Condition))
        return true;
    }
    return false;
  }

  TermPool Pool;
  std::array<const Term *, 3> Symbols{};
  // NOLINTNEXTLINE(*-random-generator-seed, cert-*): the test must repeat.
  std::mt19937 Random{1};
};

TEST_F(Formulas, APolynomialHasTheValueOfItsTerm) {
  for (unsigned Round = 0; Round < Questions / 10; ++Round) {
    const Term *Written = formula(3);
    const Term *Normal = polynomialOf(Pool, Written).toTerm(Pool);
    EXPECT_FALSE(
        holdsSomewhere(Pool.negate(Pool.binary(Op::Equal, Written, Normal))))
        << describe(Written);
  }
}

TEST_F(Formulas, WhatIsRefutedHoldsNowhere) {
  unsigned Refuted = 0;
  for (unsigned Round = 0; Round < Questions; ++Round) {
    const Term *First = test(), *Second = test(), *Goal = test();
    const Term *All = Pool.both(Pool.both(First, Second), Goal);
    if (All->isFalse() || !refutes(Pool, {First, Second}, Goal))
      continue;
    ++Refuted;
    EXPECT_FALSE(holdsSomewhere(All)) << describe(All);
  }
  EXPECT_GT(Refuted, Questions / 20);
}

TEST_F(Formulas, ARowAndAColumnStayInsideTheirMatrix) {
  const auto [Row, Column, Width] = Symbols;
  const Term *Height = Pool.symbol(Input, LongType, "height");
  const Term *Index =
      Pool.binary(Op::Add, Pool.binary(Op::Mul, Row, Width), Column);
  const Term *IsPast = Pool.negate(
      Pool.binary(Op::Less, Index, Pool.binary(Op::Mul, Height, Width)));
  const Term *HasRow = Pool.binary(Op::Less, Row, Height);
  EXPECT_TRUE(
      refutes(Pool, {HasRow, Pool.binary(Op::Less, Column, Width)}, IsPast));
  EXPECT_FALSE(
      refutes(Pool, {HasRow, Pool.negate(Pool.binary(Op::Less, Width, Column))},
              IsPast));
}

TEST_F(Formulas, HalvingFindsAPointExactlyWhereThereIsOne) {
  Box Within;
  for (const Term *Each : Symbols)
    Within.push_back({Each, 0, Largest - 1});
  unsigned Decided = 0;
  for (unsigned Round = 0; Round < Questions; ++Round) {
    const Term *Condition = test(), *Goal = test();
    const Term *Both = Pool.both(Condition, Goal);
    unsigned Boxes = 0;
    Solution Found = bisect(Pool, Condition, Goal, Within, Boxes);
    Decided += !Found.Spent;
    if (Found.Inputs)
      EXPECT_TRUE(Found.Inputs->holds(Both)) << describe(Both);
    else
      EXPECT_TRUE(Found.Spent || !holdsSomewhere(Both)) << describe(Both);
  }
  EXPECT_GT(Decided, Questions * 9 / 10);
}

} // namespace
} // namespace launchlint
