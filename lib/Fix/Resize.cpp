#include "Fix/Resize.h"
#include "Facts/Origin.h"
#include "Platform/Shapes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

/// The characters of the literal that the step is, or null.
static const ir::Excerpt *literalAt(const Trace *Why) {
  return Why && Why->Kind == Step::Written &&
                 Why->Code->is(ir::Opcode::Constant) &&
                 !Why->Code->detail().Excerpts.empty()
             ? Why->Code->detail().Excerpts.data()
             : nullptr;
}

/// A macro's literal is spelled once, and used in many places.
static bool isSame(const ir::Excerpt *A, const ir::Excerpt *B) {
  return A && A->Offset == B->Offset && A->In->Path == B->In->Path;
}

namespace {

/// Computes a block again from its traces, with one literal changed.
class Replay {
public:
  explicit Replay(Case &C) : C(C) {}

  std::optional<Shape> run(const Axes &Block, const ir::Excerpt *Changed,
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
    if (isSame(literalAt(Why), Literal))
      return Number;
    if (!Why || Why->Kind != Step::Computed || !Why->Other)
      return C.exact(Content);
    // A size that a loop steps through is not written anywhere.
    if (StepsLeft == 0 || !Why->Code->is(ir::Opcode::Arithmetic) ||
        Why->Code->has(ir::Instruction::InPlace) ||
        Why->Code->has(ir::Instruction::Unary))
      return std::nullopt;
    --StepsLeft;
    const std::optional<int64_t> A = compute(Why->From);
    const std::optional<int64_t> B = compute(Why->Other);
    bool Wrapped = false;
    return A && B ? foldBinary(Why->Operator, LongType, *A, *B, Wrapped)
                  : std::nullopt;
  }

  Case &C;
  const ir::Excerpt *Literal = nullptr;
  int64_t Number = 0;
  unsigned StepsLeft = 0;
};

} // namespace

static Fix titled(const Shape &Sizes, Edits Changes) {
  const std::string Threads = std::to_string(productOf(Sizes));
  const std::string Text = shapeText(Sizes);
  return {"use a block of " + Threads + " threads" +
              (Text == Threads ? "" : " (" + Text + ")") +
              ", if the grid and the kernel's indexing allow it",
          false, std::move(Changes)};
}

/// Keeps the literal's suffix, and so its type.
static Edits rewriteLiteral(const ir::Excerpt &Literal, int64_t Number) {
  return replace(Literal,
                 Twine(Number) +
                     Literal.Text.substr(Literal.Text.rtrim("uUlL").size()));
}

std::optional<Fix> resizeBlock(Case &C, const LaunchState &Launch,
                               const Target &T, uint64_t MostThreads) {
  constexpr size_t MostLiterals = limitOf(Tuning::ResizeLiterals);
  const std::optional<Shape> Old = C.exact(Launch.Block);
  if (!Old)
    return std::nullopt;
  Replay Again(C);
  SmallVector<const ir::Excerpt *, MostLiterals> Literals;
  for (const Value &Size : llvm::reverse(Launch.Block))
    forEachStep(C, Size, [&](Value Part) {
      if (const ir::Excerpt *Found = literalAt(Part.Why);
          Found && Literals.size() < MostLiterals &&
          none_of(Literals,
                  [&](const ir::Excerpt *Each) { return isSame(Each, Found); }))
        Literals.push_back(Found);
    });

  const auto IsLegal = [&](const Shape &Sizes) {
    return productOf(Sizes) <= MostThreads && productOf(Sizes) % T.Lanes == 0 &&
           Sizes[0] <= T.Block[0] && Sizes[1] <= T.Block[1] &&
           Sizes[2] <= T.Block[2];
  };
  std::optional<Fix> Best;
  uint64_t BestDistance = UINT64_MAX;
  const auto Consider = [&](const Shape &Sizes,
                            llvm::function_ref<Edits()> MakeEdit) {
    const uint64_t Distance = llvm::AbsoluteDifference(
        productOf(Sizes), std::min(productOf(*Old), MostThreads));
    if (IsLegal(Sizes) && Distance < BestDistance)
      if (Edits Changes = MakeEdit(); !Changes.empty()) {
        Best = titled(Sizes, std::move(Changes));
        BestDistance = Distance;
      }
  };
  // Counting down, so that of two equally near sizes the larger wins.
  for (const ir::Excerpt *Literal : Literals)
    for (auto Number = static_cast<int64_t>(T.ThreadsPerBlock); Number > 0;
         --Number)
      if (const std::optional<Shape> Sizes =
              Again.run(Launch.Block, Literal, Number))
        Consider(*Sizes, [&] { return rewriteLiteral(*Literal, Number); });
  if (Best || !Launch.Site->Written->BlockIsConstant)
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
    return replace(Launch.Site->Written->Block,
                   Sizes[0] == productOf(Sizes) ? Text : "dim3(" + Text + ")");
  });
  return Best;
}

} // namespace launchlint
