#include "Symbolic/Spelled.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {

static bool mayFold(const Term *T,
                    llvm::SmallDenseMap<const Term *, bool, 16> &Seen) {
  if (T->isConstant() || !T->HasSelect || T->is(Op::AfterLoop))
    return T->isConstant() || T->Sources == Device;
  if (const auto Known = Seen.find(T); Known != Seen.end())
    return Known->second;
  const auto Folds = [&](const Term *Operand) {
    return mayFold(Operand, Seen);
  };
  // One arm of a choice is enough, and so is one factor that may be zero.
  const bool Result =
      T->is(Op::Select) ? llvm::any_of(T->inputs().drop_front(), Folds)
      : T->is(Op::Mul)
          ? llvm::all_of(T->inputs(), Folds) ||
                llvm::any_of(
                    T->inputs(),
                    [&](const Term *Factor) {
                      return Factor->HasSelect &&
                             Factor->Range.contains(
                                 llvm::APInt::getZero(Factor->Type.Bits)) &&
                             Folds(Factor);
                    })
          : llvm::all_of(T->inputs(), Folds);
  return Seen[T] = Result;
}

bool maySpellOut(const Term *T) {
  llvm::SmallDenseMap<const Term *, bool, 16> Seen;
  return mayFold(T, Seen);
}

bool mayHideAValue(const Loss &Why) {
  // What a loop leaves after a run-time number of rounds is a run-time value.
  const bool IsOpenLoop =
      Why.Kind == Cause::Budget &&
      llvm::is_contained({nameOf(Budget::OpenIterations),
                          nameOf(Budget::OpenScalingIterations)},
                         Why.Detail);
  return Why.Kind != Cause::RunTime && !IsOpenLoop;
}

/// Only some paths set the variable; a correct program reads it on no other.
static bool isUnset(const Term *Arm) {
  return Arm->is(Op::Symbol) && Arm->Why && Arm->Why->Detail == Unset.Detail;
}

bool restsOnUnparsed(const Term *T) {
  bool Found = false;
  if (T->Why)
    forEachSymbol(T, [&](const Term *Symbol) {
      Found |= Symbol->Why && Symbol->Why->Kind == Cause::Unparsed;
    });
  return Found;
}

const Loss *hidingLossIn(const Term *T) {
  llvm::SmallPtrSet<const Term *, 8> Seen;
  for (llvm::SmallVector<const Term *> Work{T}; !Work.empty();) {
    T = Work.pop_back_val();
    if (!(T->ValueSources & (Lost | Opaque)) || !Seen.insert(T).second)
      continue;
    if (T->is(Op::Symbol) && mayHideAValue(*T->Why))
      return T->Why;
    if (T->is(Op::Select))
      llvm::copy_if(T->inputs().drop_front(), std::back_inserter(Work),
                    std::not_fn(isUnset));
    else
      llvm::append_range(Work, T->inputs());
  }
  return nullptr;
}

} // namespace launchlint
