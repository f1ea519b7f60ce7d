#include "Platform/Shapes.h"
#include "llvm/Support/MathExtras.h"

namespace launchlint {

uint64_t productOf(const Shape &Sizes) {
  return llvm::SaturatingMultiply(llvm::SaturatingMultiply(Sizes[0], Sizes[1]),
                                  Sizes[2]);
}

std::string shapeText(const Shape &Sizes) {
  std::string Text = std::to_string(Sizes[0]);
  if (Sizes[1] != 1 || Sizes[2] != 1)
    Text += " x " + std::to_string(Sizes[1]);
  if (Sizes[2] != 1)
    Text += " x " + std::to_string(Sizes[2]);
  return Text;
}

std::string threadsText(const Shape &Block) {
  const uint64_t Threads = productOf(Block);
  if (Threads == UINT64_MAX)
    return shapeText(Block) + " threads";
  return std::to_string(Threads) + (Threads == 1 ? " thread" : " threads") +
         (Threads == Block[0] ? "" : " (" + shapeText(Block) + ")");
}

} // namespace launchlint
