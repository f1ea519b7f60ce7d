#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I, StringRef Part, Value Size) {
  const Trace *Comma = findStep(I.C, Size, Step::Comma);
  if (!Comma)
    return std::nullopt;
  if (!I.C.reach({}))
    return std::nullopt;
  const std::optional<uint64_t> Kept = I.C.exact(Size);
  Draft Found = I.fault(
      llvm::formatv("the comma operator keeps only its last operand, so the "
                    "{0} is {1}; the kernel will run with too few threads",
                    Part,
                    Kept ? std::to_string(*Kept) + " x 1" : "one-dimensional"),
      Size);
  Found.Notes.push_back(
      {Comma->Loc.place(), "this comma is an operator, not part of a dim3"});
  if (Comma->Code->Number <= 3)
    Found.Repair = constructDim3(*Comma->Code);
  return Found;
}

std::optional<Draft> checkCommaDim(Inspection &I) {
  for (const auto &[Part, Size] : {std::pair("block", I.Launch.Block[0]),
                                   std::pair("grid", I.Launch.Grid[0])})
    if (mayComeFrom(Size,
                    [](const Trace &Why) { return Why.Kind == Step::Comma; }))
      if (auto Found = I.search(Size, [&] { return judge(I, Part, Size); }))
        return Found;
  return std::nullopt;
}

} // namespace launchlint
