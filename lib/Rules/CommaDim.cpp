#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static std::optional<Fault> judge(Inspection &I, StringRef Part, Value Size) {
  const Trace *Comma = findStep(I.C, Size, Step::Comma);
  if (!Comma)
    return std::nullopt;
  // With a side effect on its left, the comma is there on purpose.
  unsigned Operands = 1;
  for (const Expr *Rest = Comma->Code;
       const auto *Pair = dyn_cast<BinaryOperator>(Rest->IgnoreParenImpCasts());
       Rest = Pair->getLHS()) {
    const Expr *Left = Pair->getLHS();
    if (!Pair->isCommaOp())
      break;
    if (!Left->getType()->isArithmeticType() ||
        Left->HasSideEffects(I.Known.Shared.Context,
                             /*IncludePossibleEffects=*/false))
      return std::nullopt;
    ++Operands;
  }
  if (!I.C.reach({}))
    return std::nullopt;
  const std::optional<uint64_t> Kept = I.C.exact(Size);
  Fault Found = I.fault(
      llvm::formatv("the comma operator keeps only its last operand, so the "
                    "{0} is {1}; the kernel will run with too few threads",
                    Part,
                    Kept ? std::to_string(*Kept) + " x 1" : "one-dimensional"),
      Size);
  Found.Notes.push_back(
      {Comma->Loc, "this comma is an operator, not part of a dim3"});
  const auto *Parens = dyn_cast<ParenExpr>(Comma->Code->IgnoreImpCasts());
  if (const auto Range = Parens && Operands <= 3
                             ? I.Known.Edit.rangeOf(Parens->getSourceRange())
                             : std::nullopt;
      Range && Parens->getBeginLoc().isFileID())
    Found.Repair = Fix{"construct a dim3",
                       false,
                       {FixItHint::CreateInsertion(Range->getBegin(), "dim3")}};
  return Found;
}

std::optional<Fault> checkCommaDim(Inspection &I) {
  for (const auto &[Part, Size] :
       {std::pair("block", I.V.Block[0]), std::pair("grid", I.V.Grid[0])})
    if (mayComeFrom(Size,
                    [](const Trace &Why) { return Why.Kind == Step::Comma; }))
      if (auto Found = I.search(Size, [&] { return judge(I, Part, Size); }))
        return Found;
  return std::nullopt;
}

} // namespace launchlint
