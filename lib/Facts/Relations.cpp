#include "Facts/Relations.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

/// PyTorch's own limit on a tensor's axes.
constexpr int64_t MostAxes = 25;

Substitution Relations::rewriter() {
  return {Pool, [this](const Term *T) -> const Term * {
            const Term *Equal = Tied.lookup(T);
            return Equal                    ? Rewrite.apply(Equal)
                   : T->has(Input | Opaque) ? nullptr
                                            : T;
          }};
}

void Relations::tie(const Term *Symbol, const Term *To) {
  if (!Symbol || !To || Tied.contains(Symbol) || mentions((*this)(To), Symbol))
    return;
  Tied[Symbol] = Pool.convert(To, Symbol->Type);
  Rewrite = rewriter();
}

void Relations::join(TensorShape &Into, TensorShape &Other) {
  for (const auto &[Axis, Extent] : Other.Extents)
    tie(Extent, Into.Extents.try_emplace(Axis, Extent).first->second);
  for (const auto Part : {&TensorShape::Count, &TensorShape::Rank})
    tie(Other.*Part, Into.*Part = Into.*Part ? Into.*Part : Other.*Part);
  append_range(Into.Strides, Other.Strides);
  append_range(Into.OtherExtents, Other.OtherExtents);
  Into.IsDerived |= Other.IsDerived;
  Into.IsCompared |= Other.IsCompared;
  Other = {};
}

SmallVector<const Term *> Relations::layOut(const TensorShape &Shape,
                                            ArrayRef<const Term *> Guards) {
  const Term *Rank = Shape.Rank ? (*this)(Shape.Rank) : nullptr;
  const bool HasRank = Rank && Rank->isConstant() && Rank->Number <= MostAxes;
  int64_t Leading = HasRank ? Rank->Number : 0, Trailing = 0;
  const auto Note = [&](int64_t Axis) {
    if (!HasRank && std::abs(Axis) < MostAxes)
      Axis < 0 ? Trailing = std::max(Trailing, -Axis)
               : Leading = std::max(Leading, Axis + 1);
  };
  for_each(make_first_range(Shape.Extents), Note);
  for_each(make_first_range(Shape.Strides), Note);
  if (Leading + Trailing == 0 && Shape.OtherExtents.empty())
    return {};
  SmallVector<const Term *> Axes(Leading + !HasRank + Trailing);
  // With no known rank, an axis that is not spelled out can be one of its own.
  if (!HasRank)
    for (const Term *Extent : make_second_range(Shape.OtherExtents))
      Axes.insert(Axes.begin() + Leading, Extent);
  const auto PlaceOf = [&](int64_t Axis) -> size_t {
    return Axis < 0 ? Axis + Axes.size() : Axis;
  };
  for (const auto &[Axis, Extent] : Shape.Extents)
    if (PlaceOf(Axis) < Axes.size()) {
      const Term *&Known = Axes[PlaceOf(Axis)];
      tie(Extent, Known = Known ? Known : Extent);
    }
  for (const Term *&Extent : Axes)
    if (!Extent)
      TermPool::keepNonNegative(Extent = Pool.symbol(Input, LongType));
  for (const auto &[Axis, Extent] : Shape.OtherExtents)
    if (HasRank && Axis && !Axes.empty()) {
      const Term *Chosen = Axes.back();
      for (const auto [Index, Each] : enumerate(drop_end(Axes)))
        Chosen = Pool.select(
            Pool.binary(Op::Equal, Axis, Pool.constant(Index, LongType)), Each,
            Chosen);
      tie(Extent, Chosen);
    }
  // The axes as they lie in memory. A guard may ask for another to be last.
  SmallVector<size_t> Order = to_vector(seq(Axes.size()));
  for (const auto &[Axis, Stride] : Shape.Strides)
    if (is_contained(
            Guards, Pool.binary(Op::Equal, Stride, Pool.constant(1, LongType))))
      std::ranges::stable_partition(
          Order, [&](size_t Each) { return Each != PlaceOf(Axis); });
  const auto ProductFrom = [&](const size_t *First) {
    const Term *Product = Pool.constant(1, LongType);
    for (const size_t Each : ArrayRef(First, Order.end()))
      Product = Pool.binary(Op::Mul, Product, Axes[Each]);
    return Product;
  };
  tie(Shape.Count, ProductFrom(Order.begin()));
  for (const auto &[Axis, Stride] : Shape.Strides)
    if (PlaceOf(Axis) < Axes.size())
      tie(Stride, ProductFrom(find(Order, PlaceOf(Axis)) + 1));
  return Axes;
}

static const Term *withoutConversions(const Term *T) {
  while (T->is(Op::Convert) && T->Type.Bits >= AxisType.Bits)
    T = T->Operands[0];
  return T;
}

Relations::Relations(TermPool &Pool, const TensorShapes &Tensors,
                     ArrayRef<const Term *> Guards)
    : Pool(Pool) {
  MapVector<const Term *, TensorShape> Shapes = Tensors.Of;
  DenseMap<const Term *, const Term *> JoinedTo;
  for (const Term *Guard : Guards) {
    auto [First, Second] = Tensors.Sameness.lookup(Guard);
    for (const Term **Each : {&First, &Second})
      while (JoinedTo.contains(*Each))
        *Each = JoinedTo[*Each];
    if (First != Second) {
      join(Shapes.find(First)->second, Shapes.find(Second)->second);
      JoinedTo[Second] = First;
    }
  }
  for (const TensorShape &Shape : make_second_range(Shapes))
    for (const Term *Guard : Guards)
      if (Guard->is(Op::Equal) && Guard->Operands[1]->isConstant() &&
          withoutConversions(Guard->Operands[0]) == Shape.Rank)
        tie(Shape.Rank, Guard->Operands[1]);
  for (const auto &[Tensor, Shape] : Shapes) {
    const ArrayRef<const Term *> Axes = Layouts[Tensor] = layOut(Shape, Guards);
    if (Shape.IsDerived || Shape.IsCompared) {
      Derived.insert(Axes.begin(), Axes.end());
      Derived.insert(Shape.Count);
    }
  }
  for (const Term *Guard : Guards)
    for (const unsigned Side : {1U, 0U})
      if (const Term *Now = (*this)(Guard);
          Now->is(Op::Equal) && !Now->Operands[1 - Side]->has(Lost | Opaque))
        if (const Term *Symbol = withoutConversions(Now->Operands[Side]);
            Symbol->is(Op::Symbol) && Symbol->has(Input | Opaque))
          tie(Symbol, Now->Operands[1 - Side]);
}

SmallVector<const Term *> guardsOf(TermPool &Pool, Case &Current,
                                   const Path *Taken) {
  SmallVector<const Term *> Guards;
  for (const Term *Choice : Current.choices())
    addConjuncts(Pool, Choice, Guards);
  for (const Term *Condition : conditionsOf(Taken))
    addConjuncts(Pool, Current(Condition), Guards);
  return Guards;
}

} // namespace launchlint
