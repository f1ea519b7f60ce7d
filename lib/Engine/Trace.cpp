#include "Engine/Trace.h"

namespace launchlint {

const Member *findMember(const Term *Aggregate, const void *Key) {
  const auto *Found = llvm::find_if(
      Aggregate->Members, [&](const Member &M) { return M.Key == Key; });
  return Found == Aggregate->Members.end() ? nullptr : Found;
}

static bool haveSameLayout(const Term *A, const Term *B) {
  return A->is(Op::Aggregate) && B->is(Op::Aggregate) &&
         A->Operands[0] == B->Operands[0] && A->Callable == B->Callable &&
         A->Members.size() == B->Members.size() &&
         llvm::all_of(A->Members,
                      [&](const Member &M) { return findMember(B, M.Key); });
}

Value choose(TermPool &Pool, const Term *Condition, Value A, Value B) {
  if (A.T == B.T || Condition->isTrue())
    return A;
  if (Condition->isFalse())
    return B;
  if (haveSameLayout(A.T, B.T)) {
    llvm::SmallVector<Member> Members(A.T->Members);
    for (Member &M : Members)
      M.Content =
          choose(Pool, Condition, M.Content, findMember(B.T, M.Key)->Content);
    return {Pool.aggregate(A.T->Operands[0], Members, A.T->Callable)};
  }
  Trace *Why = Pool.make<Trace>(Step::Chosen);
  Why->From = A;
  Why->Other = B;
  Why->Condition = Condition;
  return {Pool.select(Condition, A.T, B.T), Why};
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

Value through(TermPool &Pool, Step Kind, Value Content,
              clang::SourceLocation Loc, const clang::NamedDecl *Name,
              const clang::Expr *Code) {

  return through(Pool, {Kind, Op::Constant, Loc, Content, Value(), Code, Name},
                 limitOf(Tuning::TracedNesting));
}

} // namespace launchlint
