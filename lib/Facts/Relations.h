// Rewrites the inputs that are tied to others in terms of those, so that all
// that are left can be chosen freely.
#ifndef LAUNCHLINT_FACTS_RELATIONS_H
#define LAUNCHLINT_FACTS_RELATIONS_H

#include "Facts/Cases.h"

namespace launchlint {

/// A tensor is dense: its count and its strides are products of its extents.
/// What a guard makes equal is one input.
class Relations {
public:
  /// \p Guards are conjuncts.
  Relations(TermPool &Pool, const TensorShapes &Tensors,
            llvm::ArrayRef<const Term *> Guards);
  Relations(const Relations &) = delete;
  Relations &operator=(const Relations &) = delete;

  const Term *operator()(const Term *T) {
    return Tied.empty() || !T->has(Input | Opaque) ? T : Rewrite.apply(T);
  }

  /// The extents of a shape of which the code names an axis, outermost first.
  /// With no known rank, one stands for those that are not named.
  llvm::ArrayRef<const Term *> axesOf(const Term *Shape) const {
    const auto Known = Layouts.find(Shape);
    return Known == Layouts.end() ? llvm::ArrayRef<const Term *>()
                                  : Known->second;
  }

  /// Whether it is an extent that other inputs fix in an unknown way.
  bool isDerived(const Term *Input) const { return Derived.contains(Input); }

private:
  void tie(const Term *Symbol, const Term *To);
  void join(TensorShape &Into, TensorShape &Other);
  llvm::SmallVector<const Term *> layOut(const TensorShape &Shape,
                                         llvm::ArrayRef<const Term *> Guards);
  Substitution rewriter();

  TermPool &Pool;
  llvm::DenseMap<const Term *, const Term *> Tied;
  llvm::DenseMap<const Term *, llvm::SmallVector<const Term *>> Layouts;
  llvm::SmallPtrSet<const Term *, 4> Derived;
  Substitution Rewrite = rewriter();
};

/// The conjuncts of a case's choices, and of the path in that case.
llvm::SmallVector<const Term *> guardsOf(TermPool &Pool, Case &Current,
                                         const Path *Taken);

} // namespace launchlint

#endif
