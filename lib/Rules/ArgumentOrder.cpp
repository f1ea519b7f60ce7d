#include "Rules/Rule.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

/// The last name in the text, without case and underscores.
static std::string bareName(StringRef Text) {
  std::string Name = Text.substr(Text.find_last_of(".>:") + 1).trim().lower();
  erase(Name, '_');
  return Name;
}

static bool isNamed(const ir::WrittenLaunch &Launch, size_t Argument,
                    const ir::Variable &Parameter) {
  return Argument < Launch.Arguments.size() &&
         !bareName(Parameter.Name).empty() &&
         bareName(Launch.Arguments[Argument].Text) == bareName(Parameter.Name);
}

std::optional<Draft> checkArgumentOrder(Inspection &I) {
  const ir::WrittenLaunch &Launch = *I.Site.Written;
  if (!I.kernel())
    return std::nullopt;
  const ArrayRef<const ir::Variable *> Parameters = I.kernel()->Parameters;
  SmallVector<std::pair<size_t, size_t>, 2> Exchanged;
  for (size_t Second = 0; Second < Parameters.size(); ++Second)
    for (size_t First = 0; First < Second; ++First)
      if (Parameters[First]->Type == Parameters[Second]->Type &&
          isNamed(Launch, First, *Parameters[Second]) &&
          isNamed(Launch, Second, *Parameters[First]) &&
          !isNamed(Launch, First, *Parameters[First]))
        Exchanged.emplace_back(First, Second);
  // Two pairs are a transpose.
  if (Exchanged.size() != 1)
    return std::nullopt;
  const auto [First, Second] = Exchanged.front();
  const auto KernelOf = [](const ir::WrittenLaunch &Each) {
    return Each.Kernel.Text.split('<').first;
  };
  // One launch's output is often the next one's input.
  const bool AreBuffers = Parameters[First]->Type->isPointer();
  const auto Passes = [&](const ir::WrittenLaunch &Other, size_t Own) {
    return any_of(Other.Arguments, [&](const ir::Excerpt &Each) {
      return Each.Text == Launch.Arguments[Own].Text;
    });
  };
  if (AreBuffers && I.Site.In->Kernel)
    return std::nullopt;
  for (const ir::Site &Site : I.Site.In->Owner->all<ir::Site>()) {
    const ir::WrittenLaunch &Other = *Site.Written;
    if (&Site.In->outermost() != &I.Site.In->outermost() || &Other == &Launch)
      continue;
    if ((AreBuffers && Passes(Other, First) && Passes(Other, Second)) ||
        (KernelOf(Other) == KernelOf(Launch) &&
         isNamed(Other, First, *Parameters[First]) &&
         isNamed(Other, Second, *Parameters[Second])))
      return std::nullopt;
  }
  Draft Found = I.draft(
      formatv(
          "'{0}' is passed for '{1}' of '{2}', and '{3}' for '{4}'; the two "
          "arguments seem to be exchanged",
          Launch.Arguments[First].Text, Parameters[First]->Name,
          I.kernel()->DisplayName, Launch.Arguments[Second].Text,
          Parameters[Second]->Name),
      {});
  Found.Notes.push_back(
      {Parameters[First]->At.place(), "the kernel declares them here"});
  Found.Repair =
      swapArguments(Launch.Arguments[First], Launch.Arguments[Second]);
  return Found;
}

} // namespace launchlint
