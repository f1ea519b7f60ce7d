#include "Workspace/Vendor.h"

using namespace llvm;

namespace launchlint {

static bool isHipRuntime(const Include &Included) {
  return Included.Name.starts_with("hip/hip_runtime");
}

/// An #if around the place, other than a header's guard, chooses the vendor.
static bool isUnconditional(const SourceFile &File, unsigned Offset) {
  return all_of(File.outline().branchesAround(Offset), [&](const Branch *Arm) {
    return any_of(File.outline().Definitions, [&](const Definition &Macro) {
      return Macro.Begin > Arm->Begin && !Macro.IsNumber &&
             is_contained(Arm->Condition, Macro.Name);
    });
  });
}

static bool alwaysIncludesHip(const SourceFile &File) {
  return any_of(File.outline().Includes, [&](const Include &Included) {
    return isHipRuntime(Included) &&
           isUnconditional(File, Included.Name.data() - File.text().data());
  });
}

/// A project for both vendors may define the name for CUDA.
static bool alwaysLaunchesByHip(const SourceFile &File,
                                ArrayRef<const SourceFile *> Closure) {
  constexpr StringLiteral Launch = "hipLaunchKernelGGL";
  return File.text().contains(Launch) &&
         any_of(File.outline().Words,
                [&](StringRef Word) {
                  return Word == Launch &&
                         isUnconditional(File, File.outline().offsetOf(Word));
                }) &&
         none_of(Closure, [&](const SourceFile *Each) {
           return any_of(
               Each->outline().Definitions,
               [&](const Definition &Macro) { return Macro.Name == Launch; });
         });
}

bool isBuiltForAmd(SourceTree &Tree, StringRef File,
                   const CompileFlags &Flags) {
  if (Flags.IsHip || Flags.IsNvcc)
    return Flags.IsHip;
  if (isHipSourceName(File) || alwaysIncludesHip(Tree.read(File)))
    return true;
  const std::vector<const SourceFile *> Closure = Tree.closureOf(File, Flags);
  if (alwaysLaunchesByHip(Tree.read(File), Closure))
    return true;
  // A project for both vendors has headers for each.
  return any_of(
             Closure,
             [](const SourceFile *Each) { return alwaysIncludesHip(*Each); }) &&
         none_of(Closure, [](const SourceFile *Each) {
           return any_of(Each->outline().Includes, [](const Include &Included) {
             return Included.Name.starts_with("cuda_runtime") ||
                    Included.Name == "cuda.h";
           });
         });
}

} // namespace launchlint
