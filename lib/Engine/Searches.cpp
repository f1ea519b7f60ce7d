#include "Engine/Searches.h"

using namespace llvm;

namespace launchlint {

/// The values that \p T chooses from.
static SmallVector<const Term *> armsOf(const Term *T) {
  SmallVector<const Term *> Arms;
  SmallPtrSet<const Term *, 16> Seen;
  for (SmallVector<const Term *> Work{T}; !Work.empty();) {
    const Term *Next = Work.pop_back_val();
    if (!Seen.insert(Next).second)
      continue;
    if (Next->is(Op::Select) || Next->is(Op::AfterLoop) ||
        Next->is(Op::Convert))
      append_range(Work, Next->inputs().drop_front(Next->is(Op::Select)));
    else
      Arms.push_back(Next);
  }
  return Arms;
}

/// It says "none", "no" or "yes".
static bool isFlag(const Term *T) {
  return T->isConstant() && T->Number >= -1 && T->Number <= 1;
}

/// Whether it is an input, or what a library has made of one.
static bool isReadFromText(const Term &Symbol) {
  return !Symbol.Why ? Symbol.Sources == Input
                     : Symbol.Why->Kind == Cause::RunTime ||
                           (Symbol.Why->Kind == Cause::Unmodelled &&
                            !Symbol.Members.empty());
}

void SearchResults::noteWidened(const Term *Old, const Term *New) {
  if (Old->Type == BoolType || all_of(armsOf(New), [](const Term *Arm) {
        return Arm->is(Op::Symbol) || isFlag(Arm);
      }))
    FilledIn.insert(Old);
}

std::optional<SmallVector<const Term *, 4>>
SearchResults::inputsIn(const Term *Old, const Term *New) const {
  if (!New->isInteger() || New->Type != Old->Type ||
      !anyPart(New, [&](const Term *Part) { return FilledIn.contains(Part); }))
    return std::nullopt;
  SmallVector<const Term *, 4> Inputs;
  if (New->Type == BoolType)
    return Inputs;
  const SmallVector<const Term *> Before = armsOf(Old);
  for (const Term *Arm : armsOf(New))
    if (Arm->is(Op::Symbol) && Arm->Id >= FirstTerm && isReadFromText(*Arm))
      Inputs.push_back(Arm);
    else if (!isFlag(Arm) && !is_contained(Before, Arm) &&
             !(Arm->is(Op::Symbol) && Arm->Id >= FirstTerm && Arm->Why &&
               Arm->Why->Detail == nameOf(Budget::OpenIterations)))
      return std::nullopt;
  return Inputs.empty() ? std::nullopt : std::optional(Inputs);
}

void SearchResults::simplify(Memory &Store, const State &Entry, State &Exit,
                             const Term *Enters) {
  // Two variables that get the same input are not independent.
  DenseMap<const Term *, unsigned> Holders;
  Store.mapChanges(Entry, Exit, [&](Value Old, Value New) {
    for (const Term *Each :
         inputsIn(Old.T, New.T).value_or(SmallVector<const Term *, 4>()))
      ++Holders[Each];
    return New;
  });
  Store.mapChanges(Entry, Exit, [&](Value Old, Value New) {
    const auto Inputs = inputsIn(Old.T, New.T);
    if (!Inputs ||
        any_of(*Inputs, [&](const Term *Each) { return Holders[Each] > 1; }))
      return New;
    const Term *IsFound = Pool.symbol(Input, BoolType);
    if (New.T->Type == BoolType)
      return choose(Pool, Enters, {IsFound}, Old);
    const Value Found{Pool.symbol(Input, New.T->Type, Inputs->front()->Name)};
    return isFlag(Old.T) ? Found
                         : choose(Pool, Pool.both(Enters, IsFound), Found, Old);
  });
}

} // namespace launchlint
