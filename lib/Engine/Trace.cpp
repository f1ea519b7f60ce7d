#include "Engine/Trace.h"

namespace launchlint {

const Member *findMember(const Term *Aggregate, const void *Key) {
  const auto *Found = llvm::find_if(
      Aggregate->Members, [&](const Member &M) { return M.Key == Key; });
  return Found == Aggregate->Members.end() ? nullptr : Found;
}

/// What supplies the members that \p T does not list.
static const Term *restOf(const Term *T) {
  return T->is(Op::Aggregate) ? T->Operands[0] : T;
}

/// Nothing unless the two differ only in members that one of them lists.
static Value chooseMembers(TermPool &Pool, const Term *Condition, const Term *A,
                           const Term *B) {
  const Term *Rest = restOf(A);
  const Term *Listing = A->is(Op::Aggregate) ? A : B;
  if (!Listing->is(Op::Aggregate) || Rest != restOf(B) ||
      (A->Kind == B->Kind ? A->Callable != B->Callable
                          : Listing->Callable != nullptr))
    return {};
  const auto MemberOf = [&](const Term *Whole, const Member &Like) -> Value {
    const IntType Type = Like.Content.T->Type;
    if (const Member *Listed =
            Whole == Rest ? nullptr : findMember(Whole, Like.Key))
      return Listed->Content;
    if (!Rest)
      return {Type.Bits ? Pool.constant(0, Type) : Pool.aggregate(nullptr, {})};
    return {Rest->is(Op::Symbol) && !Rest->isInteger()
                ? Pool.part(Rest, Like.Key, Type, "")
                : nullptr};
  };
  llvm::SmallVector<Member> Members(Listing->Members);
  if (Listing == A && B != Rest)
    llvm::copy_if(B->Members, std::back_inserter(Members),
                  [&](const Member &M) { return !findMember(A, M.Key); });
  for (Member &M : Members) {
    const Value First = MemberOf(A, M);
    const Value Second = MemberOf(B, M);
    if (!First || !Second)
      return {};
    M.Content = choose(Pool, Condition, First, Second);
  }
  return {Pool.aggregate(Rest, Members, Listing->Callable)};
}

Value choose(TermPool &Pool, const Term *Condition, Value A, Value B) {
  if (A.T == B.T || Condition->isTrue())
    return A;
  if (Condition->isFalse())
    return B;
  if (const Value Merged = chooseMembers(Pool, Condition, A.T, B.T))
    return Merged;
  Trace *Why = Pool.make<Trace>(Step::Chosen);
  Why->From = A;
  Why->Other = B;
  Why->Condition = Condition;
  return {Pool.select(Condition, A.T, B.T), Why};
}

bool isFollowedChoice(const Term *T) {
  if (!T->is(Op::Select))
    return false;
  const auto [Condition, A, B] = T->Operands;
  // A tree of choices costs far more than a chain.
  const bool IsTree = A->is(Op::Select) && B->is(Op::Select);
  return !exceeds(IsTree ? 3 * T->Depth : std::max(A->Depth, B->Depth),
                  Budget::PointerChoices);
}

Value mapChoices(TermPool &Pool, Value Whole,
                 llvm::function_ref<Value(Value)> Change) {
  if (!isFollowedChoice(Whole.T))
    return Change(Whole);
  const auto [Condition, A, B] = Whole.T->Operands;
  const Value First = mapChoices(Pool, {A}, Change);
  const Value Second = mapChoices(Pool, {B}, Change);
  return First && Second ? choose(Pool, Condition, First, Second) : Value();
}

static Value through(TermPool &Pool, Trace Why, unsigned LevelsLeft) {

  const Term *T = Why.From.T;
  if (!T->is(Op::Aggregate))
    return {T, Pool.make<Trace>(Why)};
  if (T->Members.size() > limitOf(Tuning::TracedMembers) || LevelsLeft == 0)
    return Why.From;
  llvm::SmallVector<Member> Members(T->Members);
  Why.Code = nullptr;
  for (Member &M : Members) {
    Why.From = M.Content;
    M.Content = through(Pool, Why, LevelsLeft - 1);
  }
  return {Pool.aggregate(T->Operands[0], Members, T->Callable)};
}

Value through(TermPool &Pool, Step Kind, Value Content, Location Loc,
              const ir::Declaration *Name, const ir::Instruction *Code) {
  if (Name && Name->Is != ir::Declaration::Role::Function &&
      !Name->Name.empty() && Loc.isInProject() && !Name->Type->isReference())
    nameAfter(Content.T, Name->Name);
  return through(Pool, {Kind, Op::Constant, Loc, Content, Value(), Code, Name},
                 limitOf(Tuning::TracedNesting));
}

} // namespace launchlint
