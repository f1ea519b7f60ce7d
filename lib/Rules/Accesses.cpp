#include "Rules/Accesses.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

bool mentionsThreadIdx(const Term *T, const Coordinates &Own) {
  return llvm::any_of(Own.ThreadIdx, [&](const Term *Index) {
    return Index && mentions(T, Index);
  });
}

/// \p T with the constant in the place of each `min(n, 64)` and its like.
static const Term *atClamps(TermPool &Pool, const Term *T) {
  return Substitution(
             Pool,
             [](const Term *Part) -> const Term * {
               if (!Part->is(Op::Select))
                 return Part->HasSelect ? nullptr : Part;
               const auto [Test, First, Second] = Part->Operands;
               const Term *Fixed = First->isConstant() ? First : Second;
               return Fixed->isConstant() &&
                              mentions(Test, Fixed == First ? Second : First)
                          ? Fixed
                          : nullptr;
             })
      .apply(T);
}

std::optional<Model> reachAccess(Inspection &I, const KernelFacts &Kernel,
                                 Substitution &Bind, const KernelAccess &A,
                                 ArrayRef<const Term *> Goal, bool Unguarded) {
  Query Q;
  llvm::append_range(Q.Required, Goal);
  for (const Term *Own : conditionsOf(A.Taken)) {
    const Term *Condition = Bind.apply(Own);
    if (Condition->isFalse() || (Unguarded && Condition->has(Lost)))
      return std::nullopt;
    if (Unguarded && Condition->has(Thread) && Condition->Sources != Thread) {
      const Term *Clamped = atClamps(I.Pool, Condition);
      if ((Clamped->Sources & ~Thread) != 0)
        return std::nullopt;
      Q.Required.push_back(Clamped);
    }
    // An unknown flag may be just what keeps the kernel away from the access.
    if (Condition->has(Lost | Opaque) && !Condition->has(Thread))
      return std::nullopt;
    Q.Tolerated.push_back(Condition);
  }
  const Coordinates &Own = Kernel.body().Thread;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (const auto &[Index, Size] :
         {std::pair(Own.ThreadIdx[Axis], I.Launch.Block[Axis]),
          std::pair(Own.BlockIdx[Axis], I.Launch.Grid[Axis])})
      if (Index)
        Q.Tolerated.push_back(I.Pool.binary(Op::Less, Index, I.C(Size)));
  return I.C.reach({}, Q);
}

Draft faultAt(Inspection &I, Substitution &Bind, const KernelAccess &A,
              std::string Message, ArrayRef<Value> Culprits, StringRef Note) {
  SmallVector<std::string> Tests;
  for (const Term *Own : conditionsOf(A.Taken))
    if (const Term *Condition = Bind.apply(Own); Condition->Sources == Input)
      Tests.push_back(describe(Condition));
  Draft Found = I.fault(std::move(Message), Culprits);
  if (const std::string Text = llvm::join(Tests, " and "); !Text.empty())
    Found.Message.insert(Found.Message.rfind("; "),
                         Text.size() > limitOf(Tuning::FormulaLength)
                             ? ", if the inputs lead the kernel there"
                             : ", if " + Text);
  Found.Notes.push_back(A.note(Note.str()));
  return Found;
}

} // namespace launchlint
