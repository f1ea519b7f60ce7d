#include "Rules/Rule.h"
#include "Platform/Occupancy.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace launchlint {

static std::optional<Fix> addBounds(Inspection &I, const FunctionDecl &Kernel,
                                    uint64_t Threads) {
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  const FunctionDecl *Written = (Pattern ? Pattern : &Kernel)->getDefinition();
  if (!Written || Kernel.hasAttr<CUDALaunchBoundsAttr>())
    return std::nullopt;
  const auto Name = I.Known.Edit.rangeOf(
      Written->getQualifier() ? Written->getQualifierLoc().getBeginLoc()
                              : Written->getLocation());
  if (!Name || Written->getLocation().isMacroID())
    return std::nullopt;
  const std::string Bounds =
      "__launch_bounds__(" + std::to_string(Threads) + ")";
  // A launch elsewhere with a larger block would then be rejected.
  return Fix{"add " + Bounds + ", so that the compiler uses fewer registers",
             false,
             {FixItHint::CreateInsertion(Name->getBegin(), Bounds + " ")}};
}

std::optional<Fault> checkRegisters(Inspection &I) {
  const Options &Opts = I.Known.Shared.Opts;
  if (Opts.Resources.empty())
    return std::nullopt;
  return I.search(I.kernelAndBlock(), [&]() -> std::optional<Fault> {
    const Shape Block = I.leastBlock();
    if (!I.kernel() || productOf(Block) > I.oldestTarget().ThreadsPerBlock)
      return std::nullopt;
    for (const KernelResources &Use :
         Opts.Resources.lookup(mangledNameOf(*I.kernel()))) {
      const Target T = targetFor(Use.Capability).value_or(I.oldestTarget());
      const uint64_t Needed =
          T.RegistersConfirmed
              ? registersForBlock(T, {productOf(Block), Use.Registers, 0})
              : 0;
      if (Needed <= T.RegistersPerBlock || !I.C.reach(I.V.Block))
        continue;
      Fault Found =
          I.fault(llvm::formatv(
                      "block of {0} at {1} registers each takes {2} registers, "
                      "over the {3} limit of {4}; the kernel will not run",
                      threadsText(Block), Use.Registers, Needed, T.name(),
                      T.RegistersPerBlock),
                  I.V.Block);
      Found.Repair = addBounds(I, *I.kernel(), productOf(Block));
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
