#include "Fix/Guards.h"
#include "Platform/Shapes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

static std::string textOfSize(const ir::WrittenLaunch &Launch, Limited Size) {
  if (Size == Limited::SharedBytes)
    return operandText(Launch.SharedBytes);
  if (Size <= Limited::GridZ) {
    const auto Axis = static_cast<unsigned>(Size);
    const std::string Grid = repeatableText(Launch.GridVariable).str();
    return Grid.empty() ? operandText(Launch.GridAxes[Axis])
                        : Grid + "." + axisName(Axis);
  }
  std::string Text = operandText(Launch.BareBlock);
  if (Text.empty() || !Launch.BlockIsDim3)
    return Text;
  return formatv(
      Size == Limited::BlockZ ? "{0}.z" : "1ull * {0}.x * {0}.y * {0}.z", Text);
}

static Edits assertBefore(const ir::Site &Site, ArrayRef<std::string> Tests,
                          StringRef Message) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  SmallVector<std::string> Statements;
  for (const std::string &Test : Tests)
    Statements.push_back(
        formatv("{0}({1}{2});",
                Launch.Assertion.empty() ? "assert" : Launch.Assertion, Test,
                Launch.AssertionTakesMessage
                    ? ", \"" +
                          (Message.empty() ? "the kernel needs " + Test
                                           : Message.str()) +
                          "\""
                    : ""));
  Edits Guard = insertBefore(Launch.Statement,
                             join(Statements, Launch.Statement.Separator));
  return Launch.Assertion.empty()
             ? including({"assert.h", "cassert"}, Launch.Includes,
                         Site.In->Owner->Platform, std::move(Guard))
             : Guard;
}

std::optional<Fix> assertWithin(const ir::Site &Site,
                                ArrayRef<SizeLimit> Limits) {
  const Limited Size = Limits.front().Size;
  const uint64_t Limit = Limits.front().Limit;
  const std::string Text = textOfSize(*Site.Written, Size);
  if (Text.empty())
    return std::nullopt;
  return fixOf("assert the limit before the launch",
               assertBefore(Site, Text + " <= " + utostr(Limit),
                            "the input is too large for this launch"));
}

std::optional<Fix> assertContracts(const ir::Site &Site,
                                   ArrayRef<std::string> Tests) {
  // A formula that is cut short, or that names a lambda's result, is no code,
  // and one that opens an optional may throw.
  if (any_of(Tests, [](StringRef Test) {
        return Test.contains("...") || Test.contains("operator") ||
               Test.contains(".value()") ||
               Test.find_first_of("?\"") != StringRef::npos;
      }))
    return std::nullopt;
  return fixOf("assert what the kernel needs before the launch",
               assertBefore(Site, Tests, ""));
}

/// The \p Configured macro or function if it is valid at the launch, or else
/// the file's own.
static ir::Checker checkerFor(const ir::Site &Site, StringRef Configured) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  const ir::Module &In = *Site.In->Owner;
  if (Configured.empty() || Launch.MayRunOnDevice || !Site.setsLastError() ||
      Configured == Launch.Check.Name)
    return Launch.Check;
  const auto Known = find_if(In.Checkers, [&](const ir::Checker &Each) {
    return Each.Name == Configured.rtrim("()").ltrim(':').split(':').first &&
           !Launch.At.isBefore(Each.Defined);
  });
  // It may come from a header that is missing.
  if (Known == In.Checkers.end())
    return In.HasErrors ? ir::Checker{Configured} : Launch.Check;
  const ir::MacroShape &Shape = Known->Shape;
  return Shape.Breaks || Shape.Leaves || (Shape.Throws && !Launch.MayThrow)
             ? Launch.Check
             : ir::Checker{Configured, Shape, Known->Header};
}

/// The error stays set, as a caller may have a check of its own.
static Edits printError(const ir::Site &Site) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  const ir::Platform &Built = Site.In->Owner->Platform;
  const std::string Print =
      Launch.MayRunOnDevice ? "printf(" : "fprintf(stderr, ";
  return including(
      {"stdio.h", "cstdio"}, Launch.Includes, Built,
      Site.setsLastError()
          ? insertAfter(
                Launch.Statement,
                formatv("if ({0}Error_t launchError = {0}PeekAtLastError()) {{ "
                        "{1}\"%s:%d: %s\\n\", __FILE__, __LINE__, "
                        "{0}GetErrorString(launchError)); }",
                        Built.nameOf("cuda"), Print)
                    .str())
          : wrap(Launch.Statement, "if (CUresult launchError = ",
                 ") { " + Print +
                     "\"%s:%d: launch failed with error %d\\n\", __FILE__, "
                     "__LINE__, (int)launchError); }"));
}

static Edits checkWith(const ir::Site &Site, const ir::Checker &Check) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  const ir::Platform &Built = Site.In->Owner->Platform;
  const std::string Start =
      (Check.Shape.NeedsBraces ? "{ " : "") + Check.Name.str();
  const std::string End = Check.Shape.NeedsBraces ? "; }" : ";";
  if (!Site.setsLastError())
    return wrap(Launch.Statement, Start + "(", ")" + End);
  Edits Added =
      insertAfter(Launch.Statement,
                  Start +
                      (Check.Name.ends_with("()")
                           ? ""
                           : "(" + Built.nameOf("cudaGetLastError") + "())") +
                      End);
  return Check.Header.empty() ? Added
                              : including(Check.Header, Launch.Includes, Built,
                                          std::move(Added));
}

std::optional<Fix> checkError(const ir::Site &Site, StringRef Configured) {
  // Even `stderr` would have to be listed there.
  if (Site.Written->Region == ir::ParallelRegion::ListsItsVariables)
    return std::nullopt;
  const ir::Checker Check = checkerFor(Site, Configured);
  return fixOf(Site.setsLastError() ? "check the error after the launch"
                                    : "check the launch's result",
               Check.Name.empty() ? printError(Site) : checkWith(Site, Check),
               /*IsSafe=*/true);
}

std::optional<Fix> addDeviceGuard(const ir::Function &Entry, StringRef Data) {
  StringRef Tensor;
  for (const ir::Variable *Parameter : Entry.Parameters)
    if (const TypeRef Type = Parameter->Type.withoutReference();
        Type->has(ir::Type::HoldsTensors) && Type->Arguments.empty() &&
        (Tensor.empty() || Data.split('.').first == Parameter->Name))
      Tensor = Parameter->Name;
  if (Tensor.empty() || Entry.Owner->Platform.IsHip)
    return std::nullopt;
  return fixOf("make the GPU of '" + Tensor + "' the current one",
               including({"c10/cuda/CUDAGuard.h"}, Entry.Includes,
                         Entry.Owner->Platform,
                         prepend(Entry.BodyStart,
                                 Entry.BodyStart.Text +
                                     "const at::cuda::OptionalCUDAGuard "
                                     "deviceGuard(at::device_of(" +
                                     Tensor + "));")));
}

} // namespace launchlint
