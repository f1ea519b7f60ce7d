#include "Rules/Accesses.h"
#include "Symbolic/Spelled.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

bool mentionsThreadIdx(const Term *T, const Coordinates &Own) {
  return llvm::any_of(Own.ThreadIdx, [&](const Term *Index) {
    return Index && mentions(T, Index);
  });
}

/// Why \p T is unknown, if that is for code that was not seen or not followed;
/// null if it also depends on data, which never makes a fault.
static const Loss *unseenCodeIn(const Term *T) {
  const Loss *Why = nullptr;
  const bool HasData = anyPart(T, [&](const Term *Part) {
    if (!Part->is(Op::Symbol) || !Part->Why)
      return false;
    Why = Part->Why;
    return Why->Kind == Cause::Unmodelled || !mayHideAValue(*Why);
  });
  return HasData ? nullptr : Why;
}

std::optional<Model> reachAccess(Inspection &I, const KernelFacts &Kernel,
                                 Substitution &Bind, const KernelAccess &A,
                                 const Term *Given) {
  Query Q;
  const Loss *Unknown = nullptr;
  for (const Term *Own : conditionsOf(A.Taken)) {
    const Term *Condition = Bind.apply(Own);
    // An unknown flag may be just what keeps the kernel away from the access.
    const bool IsInDoubt =
        !Condition->has(Thread) && Condition->has(Lost | Opaque);
    if (Condition->isFalse() || (IsInDoubt && !unseenCodeIn(Condition)))
      return std::nullopt;
    if (IsInDoubt)
      Unknown = unseenCodeIn(Condition);
    Q.Tolerated.push_back(Condition);
  }
  const Coordinates &Own = Kernel.body().Thread;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (const auto &[Index, Size] :
         {std::pair(Own.ThreadIdx[Axis], I.Launch.Block[Axis]),
          std::pair(Own.BlockIdx[Axis], I.Launch.Grid[Axis])})
      if (Index)
        Q.Tolerated.push_back(I.Pool.binary(Op::Less, Index, I.C(Size)));
  // The host's way to the launch may be long, and seldom matters.
  if (const Solution Alone = solve(Q); !Alone.Inputs && !Alone.Spent)
    return std::nullopt;
  std::optional<Model> Inputs = I.C.reach({}, Q, Given);
  if (!Inputs || !Unknown)
    return Inputs;
  I.suspect(*Unknown);
  return std::nullopt;
}

Draft faultAt(Inspection &I, Substitution &Bind, const KernelAccess &A,
              std::string Message, ArrayRef<Value> Culprits, StringRef Note) {
  SmallVector<std::string> Tests;
  for (const Term *Own : conditionsOf(A.Taken))
    if (const Term *Condition = Bind.apply(Own); Condition->Sources == Input)
      Tests.push_back(wordsFor(Condition));
  Draft Found = I.fault(std::move(Message), Culprits);
  if (const std::string Text = llvm::join(Tests, " and "); !Tests.empty())
    Found.Message.insert(Found.Message.rfind("; "),
                         Text.size() > limitOf(Tuning::FormulaLength) ||
                                 is_contained(Tests, "")
                             ? ", if the inputs lead the kernel there"
                             : ", if " + Text);
  Found.Notes.push_back(A.note(Note.str()));
  return Found;
}

} // namespace launchlint
