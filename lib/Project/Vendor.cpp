#include "Project/Vendor.h"

using namespace llvm;

namespace launchlint {

static bool isHipRuntime(const Include &Included) {
  return Included.Name.starts_with("hip/hip_runtime");
}

/// An #if around the include, other than a header's guard, chooses the vendor.
static bool alwaysIncludesHip(const SourceFile &File) {
  return any_of(File.Includes, [&](const Include &Included) {
    return isHipRuntime(Included) &&
           all_of(File.outline().branchesAround(Included.Name.data() -
                                                File.text().data()),
                  [&](const Branch *Arm) {
                    return any_of(
                        File.outline().Definitions,
                        [&](const Definition &Macro) {
                          return Macro.Begin > Arm->Begin && !Macro.IsNumber &&
                                 is_contained(Arm->Condition, Macro.Name);
                        });
                  });
  });
}

bool isBuiltForAmd(SourceTree &Tree, StringRef File,
                   const CompileFlags &Flags) {
  if (Flags.IsHip || Flags.IsNvcc)
    return Flags.IsHip;
  if (isHipSourceName(File) || alwaysIncludesHip(Tree.read(File)))
    return true;
  // A project for both vendors has headers for each.
  const std::vector<const SourceFile *> Closure = Tree.closureOf(File, Flags);
  return any_of(
             Closure,
             [](const SourceFile *Each) { return alwaysIncludesHip(*Each); }) &&
         none_of(Closure, [](const SourceFile *Each) {
           return any_of(Each->Includes, [](const Include &Included) {
             return Included.Name.starts_with("cuda_runtime") ||
                    Included.Name == "cuda.h";
           });
         });
}

} // namespace launchlint
