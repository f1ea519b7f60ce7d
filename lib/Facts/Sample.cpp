#include "Facts/Sample.h"
#include "Platform/Shapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint {

llvm::SmallVector<const Term *> inputsOf(llvm::ArrayRef<const Term *> Terms) {
  llvm::SmallVector<const Term *> Found;
  forEachSymbol(Terms, [&](const Term *Symbol) {
    if (Symbol->has(Input) && Symbol->isInteger() && Symbol->Type != BoolType)
      Found.push_back(Symbol);
  });
  llvm::sort(Found, [](const Term *A, const Term *B) { return A->Id < B->Id; });
  return Found;
}

llvm::SmallVector<const Term *> inputsOf(LaunchView &View,
                                         llvm::ArrayRef<const Term *> Others) {
  llvm::SmallVector<const Term *> Terms(Others);
  for (const Value &Size : View.Launch.sizes())
    Terms.push_back(View.C(Size));
  return inputsOf(Terms);
}

std::optional<Shape> Sample::shapeOf(const Axes &Sizes) {
  Shape Numbers;
  for (const auto [Number, Size] : llvm::zip(Numbers, Sizes))
    if (Number = Inputs.evaluate(View.C(Size)).value_or(0); Number == 0)
      return std::nullopt;
  return Numbers;
}

bool Sample::setInputs(llvm::ArrayRef<const Term *> Symbols, int64_t Number) {
  for (const Term *Symbol : Symbols)
    Inputs.set(Symbol, std::min(Number, int64_t{1} << (Symbol->Type.Bits - 2)));
  return View.C.admits(Inputs);
}

bool Sample::isLegal() {
  const Target &T = View.oldestTarget();
  const std::optional<Shape> Grid = shapeOf(View.Launch.Grid);
  const std::optional<Shape> Block = shapeOf(View.Launch.Block);
  return Grid && Block && productOf(*Block) <= T.ThreadsPerBlock &&
         std::ranges::equal(*Grid, T.Grid, std::less_equal());
}

void Sample::setThread(const Coordinates &Own, int64_t Threads,
                       bool LastBlock) {
  const auto Place = [&](const Term *Index, Value Size, int64_t Among) {
    if (Index)
      Inputs.set(Index,
                 std::min(Among, Inputs.evaluate(View.C(Size)).value_or(1)) -
                     1);
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Place(Own.ThreadIdx[Axis], View.Launch.Block[Axis], Threads);
    Place(Own.BlockIdx[Axis], View.Launch.Grid[Axis],
          LastBlock ? INT64_MAX : 1);
  }
}

std::string Sample::conditionOn(llvm::ArrayRef<const Term *> Symbols) {
  llvm::SmallVector<std::string> Parts;
  for (const Term *Symbol : Symbols)
    Parts.push_back(llvm::formatv("'{0}' is {1}", describe(Symbol),
                                  Inputs.evaluate(Symbol).value_or(0)));
  return Parts.empty() ? "" : "when " + llvm::join(Parts, " and ");
}

bool Sample::makes(const KernelAccess &A, Substitution &Bind) {
  return llvm::all_of(conditionsOf(A.Taken), [&](const Term *Own) {
    const Term *Condition = Bind.apply(Own);
    return !Condition->has(Opaque) && Inputs.holds(Condition);
  });
}

} // namespace launchlint
