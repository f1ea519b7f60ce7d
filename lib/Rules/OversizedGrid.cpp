#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// Much cheaper than the kernel's body.
static bool mayCountThreads(Inspection &I, unsigned Axis) {
  const Term *Grid = I.C(I.Launch.Grid[Axis]);
  const std::optional<uint64_t> Width = I.C.exact(I.Launch.Block[Axis]);
  if (Width == 1U || Grid->has(Lost | TripCount) ||
      quotientOf(I.Pool, I.C, I.Launch.Grid[Axis]))
    return false;
  if (Grid->isConstant() && Grid->Number < 2)
    return false;
  return (Grid->isConstant() && Width &&
          Grid->Number > static_cast<int64_t>(*Width)) ||
         llvm::any_of(I.Launch.Arguments, [&](Value Argument) {
           const Term *T = I.C(Argument);
           return T->isInteger() &&
                  (I.Pool.widened(T) == I.Pool.widened(Grid) ||
                   shareSymbols(T, Grid));
         });
}

/// Whether the grid is the count, or the count rounded up to whole blocks.
static bool isCount(Inspection &I, unsigned Axis, const Term *Count) {
  const Term *Grid = I.C(I.Launch.Grid[Axis]);
  const Term *Width = I.C(I.Launch.Block[Axis]);
  if (I.Pool.widened(Grid) == I.Pool.widened(Count))
    return I.C.least(I.Launch.Block[Axis]) > 1;
  // Unlike values tell the two apart if they follow different unknowns.
  return Width->isConstant() &&
         llvm::all_of(std::array{5003, 20011}, [&](int64_t Number) {
           Model Inputs;
           forEachSymbol({Grid, Count}, [&](const Term *Symbol) {
             Inputs.set(Symbol, Number += Number / 2);
           });
           const int64_t Elements = Inputs.evaluate(Count).value_or(0);
           return Width->Number > 1 && Elements > Width->Number &&
                  Inputs.evaluate(Grid) ==
                      llvm::alignTo(Elements, Width->Number);
         });
}

/// Whether a thread past the count writes nothing outside its block.
static bool guardsAll(const KernelFacts &Kernel, const IndexGuard &Guard) {
  const auto IsTheGuard = [&](const Term *T) {
    return T->is(Op::Less) && llvm::is_contained(T->inputs(), Guard.Index) &&
           mentions(T, Guard.Bound);
  };
  return Kernel.isWhole() &&
         llvm::all_of(Kernel.body().Accesses, [&](const KernelAccess &A) {
           return !A.Writes || A.Shared ||
                  anyPart(conditionsOf(A.Taken), IsTheGuard);
         });
}

static std::optional<Draft> judge(Inspection &I, unsigned Axis) {
  if (!I.kernel() || !mayCountThreads(I, Axis))
    return std::nullopt;
  const KernelFacts &Kernel = I.body();
  Substitution Bind = Kernel.bind(I.C, I.Launch);
  for (const IndexGuard &Guard : Kernel.guardsOf(Axis)) {
    const Term *Count = Bind.apply(Guard.Bound);
    if (Count->has(Lost) || !isCount(I, Axis, Count) ||
        !guardsAll(Kernel, Guard) || !I.C.reach({}))
      continue;
    const uint64_t Width = I.C.least(I.Launch.Block[Axis]);
    Draft Found = I.draft(
        llvm::formatv(
            "grid.{0} has a block for each of the {1} elements, and the kernel "
            "needs one for each {2}; the other blocks do nothing",
            axisName(Axis), countText(Count), Width),
        I.Launch.Grid[Axis]);
    Found.Notes.push_back(Guard.Guarded->note(
        "the kernel guards this access with the same count"));
    if (I.Launch.Block[Axis].T->isConstant() &&
        !I.Launch.Grid[Axis].T->HasSelect && !I.Launch.Stack->Caller)
      Found.Repair = divideGrid(I.Site, Axis, Width);
    return Found;
  }
  return std::nullopt;
}

std::optional<Draft> checkOversizedGrid(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.Launch.Grid[Axis], I.Launch.Block[Axis], I.Launch.Kernel},
            [&] { return judge(I, Axis); },
            [&] {
              return I.C.greatest(I.Launch.Grid[Axis]) < 2 ||
                     I.C.greatest(I.Launch.Block[Axis]) < 2 ||
                     quotientOf(I.Pool, I.C, I.Launch.Grid[Axis]) ||
                     // With many cases to come, the body is the cheaper test.
                     (I.C.choices().size() > 1 && I.kernel() &&
                      I.body().guardsOf(Axis).empty());
            }))
      return Found;
  return std::nullopt;
}

} // namespace launchlint
