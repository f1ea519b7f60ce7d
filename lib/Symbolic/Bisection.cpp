#include "Symbolic/Bisection.h"
#include "Symbolic/Bounds.h"
#include "Symbolic/Polynomial.h"
#include <numeric>

using namespace llvm;

namespace launchlint {

/// Nothing if the conditions hold nowhere in it.
static std::optional<Box> narrowed(ArrayRef<const Term *> Conditions,
                                   Box Within) {
  Bounds Known(/*IsThorough=*/true);
  for (const Interval &Each : Within)
    Known.confine(Each.Symbol, Each.Least, Each.Most);
  for (const Term *Condition : Conditions) {
    Known.assume(Condition);
    if (Known.isContradictory())
      return std::nullopt;
  }
  for (Interval &Each : Within)
    Each = {Each.Symbol, Known.least(Each.Symbol), Known.greatest(Each.Symbol)};
  return Within;
}

bool isEmpty(ArrayRef<const Term *> Conditions, const Box &Within) {
  return !narrowed(Conditions, Within);
}

static bool holdAll(ArrayRef<const Term *> Conditions, Model &At) {
  return all_of(reverse(Conditions),
                [&](const Term *Each) { return At.holds(Each); });
}

/// A message is easier to follow with the first thread that goes wrong.
static Model lowered(ArrayRef<const Term *> Conditions, const Box &Within,
                     Model At) {
  for (const auto [Index, Each] : enumerate(Within)) {
    int64_t Known = At.evaluate(Each.Symbol).value_or(0);
    for (int64_t Least = Each.Least, Tried = Least; Least < Known;
         Tried = std::midpoint(Least, Known)) {
      Model Lower = At;
      Lower.set(Each.Symbol, Tried);
      if (holdAll(Conditions, Lower))
        std::tie(At, Known) = std::pair(Lower, Tried);
      else
        Least = Tried + 1;
    }
  }
  return At;
}

/// About how far a step of each symbol moves what the goal compares.
static SmallVector<double, 8> weightsIn(TermPool &Pool, const Term *Goal,
                                        const Box &Within) {
  SmallVector<double, 8> Weights(Within.size());
  SmallVector<const Term *> Parts{Goal};
  while (!Parts.empty()) {
    const Term *Part = Parts.pop_back_val();
    if (Part->Type == BoolType) {
      append_range(Parts, Part->inputs());
      continue;
    }
    for (const Polynomial Sum = polynomialOf(Pool, Part);
         const auto &[Product, Coefficient] : Sum.parts())
      for (const auto [Weight, Each] : zip(Weights, Within))
        for (const Term *Atom : Product)
          if (mentions(Atom, Each.Symbol))
            Weight =
                std::max(Weight, std::abs(static_cast<double>(Coefficient)) /
                                     static_cast<double>(std::max<int64_t>(
                                         constantDivisorOf(Atom), 1)));
  }
  return Weights;
}

Solution bisect(TermPool &Pool, ArrayRef<const Term *> Given, const Term *Goal,
                const Box &Within, unsigned &Boxes) {
  SmallVector<const Term *> Conditions(Given);
  Conditions.push_back(Goal);
  SmallVector<double, 8> Weights;
  const bool HasUnknowns = any_of(Conditions, [](const Term *Each) {
    return (Each->Sources & ~Thread) != 0;
  });
  Solution Result;
  unsigned Own = 0;
  for (std::vector<Box> Work{Within}; !Work.empty();) {
    if (exceeds(++Own, Budget::SearchBoxes))
      return {std::nullopt, Budget::SearchBoxes};
    if (exceeds(++Boxes, Budget::LaunchBoxes))
      return {std::nullopt, Budget::LaunchBoxes};
    const std::optional<Box> Part = narrowed(Conditions, Work.back());
    Work.pop_back();
    if (!Part)
      continue;
    if (HasUnknowns)
      return {std::nullopt, Budget::SearchBoxes};
    for (const auto Corner : {&Interval::Least, &Interval::Most}) {
      Model At;
      for (const Interval &Each : *Part)
        At.set(Each.Symbol, Each.*Corner);
      if (holdAll(Conditions, At))
        return {lowered(Conditions, Within, At), {}};
    }
    if (Weights.empty())
      Weights = weightsIn(Pool, Goal, Within);
    const auto Urgency = [&](size_t Index) {
      const int64_t Width = (*Part)[Index].Most - (*Part)[Index].Least;
      return std::pair(Weights[Index] * static_cast<double>(Width), Width);
    };
    size_t Widest = 0;
    for (size_t Index = 1; Index < Part->size(); ++Index)
      Widest = Urgency(Index) > Urgency(Widest) ? Index : Widest;
    if (Part->empty() || Urgency(Widest).second == 0)
      continue;
    const int64_t Middle =
        std::midpoint((*Part)[Widest].Least, (*Part)[Widest].Most);
    Work.emplace_back(*Part)[Widest].Most = Middle;
    Work.emplace_back(*Part)[Widest].Least = Middle + 1;
  }
  return Result;
}

} // namespace launchlint
