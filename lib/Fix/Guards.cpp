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

/// A formula that is cut short, or that names a lambda's result, is no code,
/// and one that opens an optional may throw.
static bool isCode(StringRef Formula) {
  return !Formula.contains("...") && !Formula.contains("operator") &&
         !Formula.contains(".value()") &&
         Formula.find_first_of("?\"") == StringRef::npos;
}

namespace {
/// The arguments from which an assertion puts its message together.
class Message {
public:
  void say(const Twine &Words) { Pending += Words.str(); }
  void show(StringRef Name, StringRef Value) {
    say(Name + " is ");
    Done = arguments() + ", " + Value.str();
    Pending.clear();
  }
  /// Each after a comma.
  std::string arguments() const {
    std::string All = Done;
    if (!Pending.empty()) {
      raw_string_ostream Out(All);
      (Out << ", \"").write_escaped(Pending) << '"';
    }
    return All;
  }

private:
  std::string Done, Pending;
};
} // namespace

static Edits assertBefore(const ir::Site &Site, ArrayRef<std::string> Tests,
                          const Message &Why) {
  const ir::WrittenLaunch &Launch = *Site.Written;
  const auto Operand = [&](const std::string &Test) {
    return Tests.size() > 1 && StringRef(Test).contains("||") ? "(" + Test + ")"
                                                              : Test;
  };
  Edits Guard = insertBefore(
      Launch.Statement,
      formatv("{0}({1}{2});",
              Launch.Assertion.empty() ? "assert" : Launch.Assertion,
              join(map_range(Tests, Operand), " && "),
              Launch.AssertionTakesMessage ? Why.arguments() : "")
          .str(),
      BeforeStatement);
  return Launch.Assertion.empty()
             ? including({"assert.h", "cassert"}, Launch.Includes,
                         Site.In->Owner->Platform, std::move(Guard))
             : Guard;
}

static StringRef nameOf(Limited Size) {
  constexpr std::array<StringRef, 6> Names{"grid.x",  "grid.y",
                                           "grid.z",  "the block's size",
                                           "block.z", "the shared memory"};
  return Names[static_cast<size_t>(Size)];
}

static bool showsInput(const SizeLimit &Each) {
  return Each.IsInputAtHand && !Each.Input.empty() && isCode(Each.Input);
}

std::optional<Fix> assertWithin(const ir::Site &Site,
                                ArrayRef<SizeLimit> Limits) {
  SmallVector<std::string> Tests;
  Message Why;
  Why.say("too large for this launch: ");
  ListSeparator Comma;
  for (const SizeLimit &Each : Limits) {
    const std::string Size = textOfSize(*Site.Written, Each.Size);
    if (Size.empty())
      return std::nullopt;
    if (std::string Test = Size + " <= " + utostr(Each.Limit);
        !is_contained(Tests, Test))
      Tests.push_back(std::move(Test));
    if (!showsInput(Each)) {
      Why.say(StringRef(Comma));
      Why.show(nameOf(Each.Size), Size);
      Why.say(" (at most " + Twine(Each.Limit));
      if (!Each.Input.empty())
        Why.say(", so " + Each.Input + " at most " + Twine(Each.MostInput));
      Why.say(")");
    } else if (none_of(Limits, [&](const SizeLimit &Other) {
                 // An input is named once, with its lowest limit.
                 return showsInput(Other) && Other.Input == Each.Input &&
                        std::pair(Other.MostInput, &Other) <
                            std::pair(Each.MostInput, &Each);
               })) {
      Why.say(StringRef(Comma));
      Why.show(Each.Input, Each.Input);
      Why.say(" (at most " + Twine(Each.MostInput) + ")");
    }
  }
  return fixOf(Tests.size() == 1 ? "assert the limit before the launch"
                                 : "assert the limits before the launch",
               assertBefore(Site, Tests, Why));
}

/// The outermost operands of a formula, which has spaces around its operators.
static SmallVector<StringRef> operandsOf(StringRef Formula) {
  SmallVector<StringRef> Operands;
  int Depth = 0;
  for (bool IsOperand = true; !Formula.empty(); IsOperand = !IsOperand) {
    const StringRef Word = Formula.take_until([&](char C) {
      Depth += is_contained({'(', '['}, C) - is_contained({')', ']'}, C);
      return C == ' ' && Depth == 0;
    });
    if (IsOperand != any_of(Word, isAlnum))
      return {};
    if (IsOperand)
      Operands.push_back(Word);
    Formula = Formula.substr(Word.size() + 1);
  }
  return Operands;
}

std::optional<Fix> assertContracts(const ir::Site &Site,
                                   ArrayRef<std::string> Tests) {
  if (!all_of(Tests, isCode))
    return std::nullopt;
  SmallSetVector<StringRef, 4> Values;
  for (const StringRef Test : Tests)
    for (const StringRef Operand : operandsOf(Test))
      // That the only test is false goes without saying.
      if (!isDigit(Operand.ltrim('-').front()) &&
          (Operand != Test || Tests.size() > 1))
        Values.insert(Operand);
  Message Why;
  Why.say("the kernel needs " + join(Tests, " and "));
  for (const StringRef Value : Values) {
    Why.say(Value == Values.front() ? "; " : ", ");
    Why.show(Value, Value);
  }
  return fixOf("assert what the kernel needs before the launch",
               assertBefore(Site, Tests, Why));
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

/// The launches that end the arms of one choice make the same edit, which is
/// applied once.
static Edits insertCheck(const ir::WrittenLaunch &Launch, StringRef Check) {
  return Launch.Choice.In ? insertAfter(Launch.Choice, Check, AfterChoice)
                          : insertAfter(Launch.Statement, Check);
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
          ? insertCheck(
                Launch,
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
  Edits Added = insertCheck(
      Launch, Start +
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
  return fixOf(!Site.setsLastError() ? "check the launch's result"
               : Site.Written->Choice.In
                   ? "check the error once, after the branches that launch"
                   : "check the error after the launch",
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
