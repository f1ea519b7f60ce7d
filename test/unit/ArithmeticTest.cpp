// Checks folding, simplifying, ranges and the solver by brute force.
#include "Symbolic/Bounds.h"
#include "Symbolic/Solver.h"
#include <gtest/gtest.h>
#include <random>

namespace launchlint {
namespace {

constexpr std::array Operators{Op::Add,   Op::Sub,  Op::Mul,    Op::Div,
                               Op::Rem,   Op::Shl,  Op::Shr,    Op::BitAnd,
                               Op::BitOr, Op::Less, Op::BitXor, Op::Equal};

int64_t wrapped(int64_t Number, IntType Type) {
  const int64_t Size = int64_t{1} << Type.Bits;
  Number = ((Number % Size) + Size) % Size;
  return Type.Signed && Number >= Size / 2 ? Number - Size : Number;
}

/// What C++ does, worked out in a type that is wide enough.
std::optional<int64_t> reference(Op Kind, IntType Type, int64_t A, int64_t B) {
  const auto Fit = [&](int64_t Exact) -> std::optional<int64_t> {
    if (Type.Signed && wrapped(Exact, Type) != Exact)
      return std::nullopt;
    return wrapped(Exact, Type);
  };
  if (((Kind == Op::Div || Kind == Op::Rem) && (B == 0 || !Fit(A / B))) ||
      ((Kind == Op::Shl || Kind == Op::Shr) && (B < 0 || B >= Type.Bits)))
    return std::nullopt;
  switch (Kind) {
  case Op::Add:
    return Fit(A + B);
  case Op::Sub:
    return Fit(A - B);
  case Op::Mul:
    return Fit(A * B);
  case Op::Div:
    return A / B;
  case Op::Rem:
    return A % B;
  case Op::Shl:
    return wrapped(A * (int64_t{1} << B), Type);
  case Op::Shr:
    return A >> B;
  case Op::BitAnd:
    return A & B;
  case Op::BitOr:
    return A | B;
  case Op::BitXor:
    return A ^ B;
  case Op::Less:
    return A < B;
  default:
    return A == B;
  }
}

TEST(Arithmetic, FoldsEveryPairOfBytes) {
  for (const IntType Type : {IntType{8, false}, IntType{8, true}})
    for (const Op Kind : Operators)
      for (int64_t Pair = 0; Pair < 65536; ++Pair) {
        const int64_t A = wrapped(Pair, Type);
        const int64_t B = wrapped(Pair >> 8, Type);
        bool Wrapped = false;
        ASSERT_EQ(foldBinary(Kind, Type, A, B, Wrapped),
                  reference(Kind, Type, A, B))
            << "operator " << static_cast<int>(Kind) << " on " << A << ", "
            << B;
      }
}

/// A term over two four-bit inputs, and its value for each pair of them.
struct Sample {
  static constexpr unsigned Inputs = 256;
  const Term *T;
  std::array<std::optional<int64_t>, Inputs> Values;
};

class RandomTerms : public testing::Test {
protected:
  static constexpr unsigned Rounds = 4000;

  Sample make(unsigned Depth) {
    const IntType Type{static_cast<uint8_t>(4 + 2 * below(2)), below(2) == 0};
    if (Depth == 0)
      return leaf(Type);
    const Sample A = make(Depth - 1);
    const Sample B = converted(make(below(Depth)), A.T->Type);
    if (below(6) == 0)
      return converted(A, Type);
    if (below(5) != 0)
      return converted(combined(Operators[below(Operators.size())], A, B),
                       A.T->Type);
    const Sample Test = below(2) ? combined(Op::Less, A, B) : condition();
    Sample Chosen{Pool.select(Test.T, A.T, B.T), {}};
    for (unsigned I = 0; I < Sample::Inputs; ++I)
      if (Test.Values[I])
        Chosen.Values[I] = (Test.Values[I] == 1 ? A : B).Values[I];
    return Chosen;
  }

  Sample condition() {
    const Sample A = make(below(2));
    return combined(below(2) ? Op::Less : Op::Equal, A,
                    converted(make(0), A.T->Type));
  }

  Model modelOf(unsigned Input) const {
    Model M;
    M.set(X, wrapped(Input, X->Type));
    M.set(Y, wrapped(Input >> 4, Y->Type));
    return M;
  }

  TermPool Pool;
  const Term *X = Pool.symbol(Input, {4, false}, "x");
  const Term *Y = Pool.symbol(Input, {4, true}, "y");

private:
  unsigned below(size_t Limit) { return Random() % Limit; }

  Sample leaf(IntType Type) {
    const int64_t Number = wrapped(below(64), Type);
    const std::array Leaves{X, Y, Pool.constant(Number, Type)};
    Sample Leaf{Leaves[below(Leaves.size())], {}};
    for (unsigned I = 0; I < Sample::Inputs; ++I)
      Leaf.Values[I] = Leaf.T->isConstant()
                           ? Number
                           : wrapped(Leaf.T == X ? I : I >> 4, Leaf.T->Type);
    return Leaf;
  }

  Sample converted(Sample From, IntType To) {
    From.T = Pool.convert(From.T, To);
    for (std::optional<int64_t> &Number : From.Values)
      if (Number)
        Number = wrapped(*Number, To);
    return From;
  }

  Sample combined(Op Kind, const Sample &A, const Sample &B) {
    Sample Both{Pool.binary(Kind, A.T, B.T), {}};
    for (const auto [Result, Left, Right] :
         llvm::zip(Both.Values, A.Values, B.Values))
      if (Left && Right)
        Result = reference(Kind, A.T->Type, *Left, *Right);
    return Both;
  }

  std::mt19937 Random{7}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(RandomTerms, SimplifyingKeepsEveryDefinedValue) {
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const Sample S = make(3);
    for (unsigned I = 0; I < Sample::Inputs; ++I)
      if (S.Values[I] && !S.T->has(Lost))
        ASSERT_EQ(modelOf(I).evaluate(S.T), S.Values[I]) << describe(S.T);
  }
}

TEST_F(RandomTerms, BoundsHoldWhereverTheConditionDoes) {
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const Sample S = make(3);
    const Sample Test = condition();
    const int64_t Truth = Round % 2;
    Bounds Known;
    Known.assume(Test.T, Truth == 1);
    for (const auto [Number, Holds] : llvm::zip(S.Values, Test.Values))
      if (Number && Holds == Truth)
        ASSERT_TRUE(!Known.isContradictory() && Known.least(S.T) <= *Number &&
                    *Number <= Known.greatest(S.T))
            << describe(S.T) << " is " << *Number << " where "
            << describe(Test.T) << " is " << Truth;
  }
}

TEST_F(RandomTerms, SolverIsNeverWrongAndSeldomGivesUp) {
  unsigned Solvable = 0;
  unsigned Solved = 0;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const Sample A = condition();
    const Sample B = condition();
    Solvable += llvm::any_of(llvm::seq(Sample::Inputs), [&](unsigned I) {
      return A.Values[I] == 1 && B.Values[I] == 1;
    });
    if (std::optional<Model> M = solve({{A.T, B.T}, {}, std::nullopt}).Inputs) {
      const int64_t I =
          M->evaluate(X).value_or(0) | (M->evaluate(Y).value_or(0) & 15) << 4;
      ASSERT_TRUE(A.Values[I] != 0 && B.Values[I] != 0)
          << describe(A.T) << " and " << describe(B.T);
      ++Solved;
    }
  }
  EXPECT_GT(Solved, Solvable * 9 / 10);
}

} // namespace
} // namespace launchlint
