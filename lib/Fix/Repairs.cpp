#include "Fix/Repairs.h"
#include "Platform/Shapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

static Edits rewriteAxis(const ir::WrittenLaunch &Launch, unsigned Axis,
                         function_ref<std::string(StringRef)> Change) {
  if (const ir::Excerpt &Written = Launch.GridAxes[Axis]; Written.IsWritten) {
    const std::string Size = operandText(Written);
    return Size.empty() ? Edits() : replace(Written, Change(Size));
  }
  const std::string Grid = repeatableText(Launch.GridVariable).str();
  if (Grid.empty())
    return {};
  std::array Sizes{Grid + ".x", Grid + ".y", Grid + ".z"};
  Sizes[Axis] = Change(Sizes[Axis]);
  return replace(Launch.Grid, "dim3(" + join(Sizes, ", ") + ")");
}

std::optional<Fix> clampGrid(const ir::Site &Site, unsigned Axis,
                             uint64_t Limit) {
  return fixOf(
      formatv("clamp grid.{0} to {1}; the kernel's grid-stride loop covers the "
              "rest",
              axisName(Axis), Limit),
      rewriteAxis(*Site.Written, Axis, [&](StringRef Size) {
        return isDigit(Size.front())
                   ? std::to_string(Limit)
                   : formatv("({0} > {1} ? {1} : {0})", Size, Limit).str();
      }));
}

std::optional<Fix> divideGrid(const ir::Site &Site, unsigned Axis,
                              uint64_t Width) {
  return fixOf(
      "divide the grid by the block",
      rewriteAxis(*Site.Written, Axis, [&](StringRef Size) {
        return formatv("({0} + {1}) / {2}", Size, Width - 1, Width).str();
      }));
}

std::optional<Fix> skipWhenEmpty(const ir::Site &Site, unsigned Axis) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  std::string Size = operandText(Launch.GridAxes[Axis]);
  if (const std::string Grid = repeatableText(Launch.GridVariable).str();
      Size.empty() && !Grid.empty())
    Size = Grid + "." + axisName(Axis);
  return fixOf("skip the launch when there is nothing to do",
               Size.empty() ? Edits() : guard(Launch.Statement, Size + " > 0"));
}

std::optional<Fix> roundGridUp(const ir::Site &Site,
                               const ir::Instruction *Quotient) {
  // A helper's division has other users.
  if (!Quotient || Quotient->detail().Excerpts.size() != 2 ||
      !Site.In->Extent.contains(Quotient->At))
    return std::nullopt;
  const ArrayRef<ir::Excerpt> Sides = Quotient->detail().Excerpts;
  const std::string Count = operandText(Sides[0]);
  const std::string Divisor = operandText(Sides[1]);
  return fixOf(
      "round the grid up",
      Count.empty() || Divisor.empty()
          ? Edits()
          : replace(Sides[0], "(" + Count + " + " + Divisor + " - 1)"));
}

std::optional<Fix> addOptIn(const ir::Site &Site) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  const StringRef Kernel = repeatableText(Launch.Kernel);
  const StringRef Bytes = repeatableText(Launch.SharedBytes);
  if (Kernel.empty() || Bytes.empty() || !Launch.NamesOneFunction ||
      Site.In->has(ir::Function::DeviceOnly))
    return std::nullopt;
  return fixOf(
      "opt the kernel in to this much shared memory",
      insertBefore(Launch.Statement,
                   formatv("{0}FuncSetAttribute({1}, "
                           "{0}FuncAttributeMaxDynamicSharedMemorySize, {2});",
                           Site.In->Owner->Platform.nameOf("cuda"), Kernel,
                           Bytes)
                       .str()),
      /*IsSafe=*/true);
}

std::optional<Fix> addLaunchBounds(const ir::Function &Kernel,
                                   uint64_t Threads) {
  const std::string Bounds =
      "__launch_bounds__(" + std::to_string(Threads) + ")";
  // A launch elsewhere with a larger block would then be rejected.
  return fixOf("add " + Bounds + ", so that the compiler uses fewer registers",
               Kernel.Kernel && !Kernel.Kernel->IsBounded
                   ? prepend(Kernel.Kernel->Name, Bounds + " ")
                   : Edits());
}

std::optional<Fix> swapGridAndBlock(const ir::Site &Site) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  if (!Launch.Grid.In || !Launch.Block.In)
    return std::nullopt;
  return fixOf("swap the grid and the block",
               {replace(Launch.Grid, Launch.Block.Text).front(),
                replace(Launch.Block, Launch.Grid.Text).front()});
}

std::optional<Fix> swapArguments(const ir::Excerpt &First,
                                 const ir::Excerpt &Second) {
  Edits Both = replace(First, Second.Text);
  append_range(Both, replace(Second, First.Text));
  return Both.size() == 2 ? fixOf("exchange the two arguments", std::move(Both))
                          : std::nullopt;
}

std::optional<Fix> allocateElements(ArrayRef<const ir::Instruction *> Calls) {
  Edits All;
  for (const ir::Instruction *Call : Calls) {
    const ArrayRef<ir::Excerpt> Parts = Call->detail().Excerpts;
    if (Parts.size() != 2 || operandText(Parts[0]).empty() ||
        operandText(Parts[1]).empty() || Parts[1].Text.contains("sizeof"))
      return std::nullopt;
    for (const TextEdit &Edit :
         replace(Parts[1], operandText(Parts[1]) + " * sizeof(*" +
                               operandText(Parts[0]) + ")"))
      if (!is_contained(All, Edit))
        All.push_back(Edit);
  }
  return fixOf("multiply the count by the size of an element", std::move(All));
}

std::optional<Fix> constructDim3(const ir::Instruction &Comma) {
  return fixOf("construct a dim3",
               Comma.detail().Excerpts.empty()
                   ? Edits()
                   : prepend(Comma.detail().Excerpts.front(), "dim3"));
}

std::optional<Fix> passStream(const ir::Site &Site, StringRef Stream) {
  return fixOf(
      "pass the stream",
      append(Site.Written->LastSetting,
             (Site.Written->SharedBytes.IsWritten ? ", " : ", 0, ") + Stream));
}

std::optional<Fix> passCurrentStream(const ir::Site &Site) {
  const ir::Platform &Built = Site.In->Owner->Platform;
  // HIP's names for PyTorch's streams differ from one version to the next.
  std::optional<Fix> Passed =
      Built.IsHip ? std::nullopt
                  : passStream(Site, "at::cuda::getCurrentCUDAStream()");
  return Passed ? fixOf(Passed->Title, including({"ATen/cuda/CUDAContext.h",
                                                  "c10/cuda/CUDAStream.h"},
                                                 Site.Written->Includes, Built,
                                                 std::move(Passed->Changes)))
                : Passed;
}

} // namespace launchlint
