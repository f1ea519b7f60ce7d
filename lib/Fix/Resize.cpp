#include "Fix/Resize.h"
#include "Facts/Origin.h"
#include "Platform/Shapes.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

namespace {

/// Computes a block again from its traces, with one literal changed.
class Replay {
public:
  Replay(Case &C, const SourceManager &SM) : C(C), SM(SM) {}

  SourceLocation literalAt(const Trace *Why) const {
    const bool IsLiteral = Why && Why->Kind == Step::Written &&
                           isa_and_nonnull<IntegerLiteral>(Why->Code);
    return IsLiteral ? SM.getSpellingLoc(Why->Loc) : SourceLocation();
  }

  std::optional<Shape> run(const Axes &Block, SourceLocation Changed,
                           int64_t To) {
    Literal = Changed;
    Number = To;
    Shape Sizes;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      StepsLeft = limitOf(Tuning::ResizeSteps);
      const std::optional<int64_t> Size = compute(Block[Axis]);
      if (!Size || *Size <= 0)
        return std::nullopt;
      Sizes[Axis] = *Size;
    }
    return Sizes;
  }

private:
  std::optional<int64_t> compute(Value Content) {
    Content = originOf(C, Content);
    const Trace *Why = Content.Why;
    if (literalAt(Why) == Literal)
      return Number;
    if (!Why || Why->Kind != Step::Computed || !Why->Other)
      return C.exact(Content);
    // A size that a loop steps through is not written anywhere.
    const auto *Operator = dyn_cast<BinaryOperator>(Why->Code);
    if (StepsLeft == 0 || !Operator || Operator->isAssignmentOp())
      return std::nullopt;
    --StepsLeft;
    const std::optional<int64_t> A = compute(Why->From);
    const std::optional<int64_t> B = compute(Why->Other);
    bool Wrapped = false;
    return A && B ? foldBinary(Why->Operator, LongType, *A, *B, Wrapped)
                  : std::nullopt;
  }

  Case &C;
  const SourceManager &SM;
  SourceLocation Literal;
  int64_t Number = 0;
  unsigned StepsLeft = 0;
};

} // namespace

static Fix titled(const Shape &Sizes, FixItHint Edit) {
  const std::string Threads = std::to_string(productOf(Sizes));
  const std::string Text = shapeText(Sizes);
  return {"use a block of " + Threads + " threads" +
              (Text == Threads ? "" : " (" + Text + ")") +
              ", if the grid and the kernel's indexing allow it",
          false,
          {std::move(Edit)}};
}

/// Keeps the literal's suffix, and so its type.
static std::optional<FixItHint> rewriteLiteral(SourceLocation Literal,
                                               int64_t Number,
                                               const Editor &Edit,
                                               const SourceManager &SM) {
  const std::optional<CharSourceRange> Range = Edit.rangeOf(Literal);
  if (!Range)
    return std::nullopt;
  const StringRef Old(SM.getCharacterData(Literal),
                      SM.getFileOffset(Range->getEnd()) -
                          SM.getFileOffset(Literal));
  return FixItHint::CreateReplacement(
      *Range,
      std::to_string(Number) + Old.substr(Old.rtrim("uUlL").size()).str());
}

std::optional<Fix> resizeBlock(Case &C, const LaunchState &Launch,
                               const Target &T, uint64_t MostThreads,
                               const Editor &Edit) {
  constexpr size_t MostLiterals = limitOf(Tuning::ResizeLiterals);
  const std::optional<Shape> Old = C.exact(Launch.Block);
  if (!Old)
    return std::nullopt;
  const SourceManager &SM =
      Launch.Site->Function->getASTContext().getSourceManager();
  Replay Again(C, SM);
  llvm::SmallSetVector<SourceLocation, MostLiterals> Literals;
  for (const Value &Size : llvm::reverse(Launch.Block))
    forEachStep(C, Size, [&](Value Part) {
      if (const SourceLocation Loc = Again.literalAt(Part.Why);
          Loc.isValid() && Literals.size() < MostLiterals && Edit.rangeOf(Loc))
        Literals.insert(Loc);
    });

  const auto IsLegal = [&](const Shape &Sizes) {
    return productOf(Sizes) <= MostThreads && productOf(Sizes) % T.Lanes == 0 &&
           Sizes[0] <= T.Block[0] && Sizes[1] <= T.Block[1] &&
           Sizes[2] <= T.Block[2];
  };
  std::optional<Fix> Best;
  uint64_t BestDistance = UINT64_MAX;
  const auto Consider =
      [&](const Shape &Sizes,
          llvm::function_ref<std::optional<FixItHint>()> MakeEdit) {
        const uint64_t Distance = llvm::AbsoluteDifference(
            productOf(Sizes), std::min(productOf(*Old), MostThreads));
        if (IsLegal(Sizes) && Distance < BestDistance)
          if (std::optional<FixItHint> Hint = MakeEdit()) {
            Best = titled(Sizes, std::move(*Hint));
            BestDistance = Distance;
          }
      };
  // Counting down, so that of two equally near sizes the larger wins.
  for (const SourceLocation Literal : Literals)
    for (auto Number = static_cast<int64_t>(T.ThreadsPerBlock); Number > 0;
         --Number)
      if (const std::optional<Shape> Sizes =
              Again.run(Launch.Block, Literal, Number))
        Consider(*Sizes,
                 [&] { return rewriteLiteral(Literal, Number, Edit, SM); });
  if (Best || Launch.Site->Block.size() != 1 ||
      Launch.Site->Function->isTemplateInstantiation() ||
      Launch.Site->Block.front()->isValueDependent() ||
      !Launch.Site->Block.front()->isEvaluatable(
          Launch.Site->Function->getASTContext()))
    return Best;

  // No single literal will do, so a constant argument is replaced whole.
  Shape Sizes = *Old;
  Sizes[2] = std::min(Sizes[2], T.Block[2]);
  Sizes[0] = llvm::alignTo(Sizes[0], T.Lanes);
  while (productOf(Sizes) > MostThreads && productOf(Sizes) > T.Lanes) {
    uint64_t &Largest = Sizes[0] == T.Lanes
                            ? *std::max_element(Sizes.begin() + 1, Sizes.end())
                            : *std::ranges::max_element(Sizes);
    Largest = llvm::bit_floor(Largest - 1);
  }
  Consider(Sizes, [&] {
    const std::string Text =
        llvm::join(llvm::split(shapeText(Sizes), " x "), ", ");
    return Edit.replace(Launch.Site->Block.front(), Sizes[0] == productOf(Sizes)
                                                        ? Text
                                                        : "dim3(" + Text + ")");
  });
  return Best;
}

} // namespace launchlint
