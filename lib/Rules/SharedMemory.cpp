#include "Rules/Rule.h"
#include "Rules/Sizes.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

/// Whether the launch names the kernel in a way that needs no deduction.
static bool namesOneFunction(const Expr *Kernel) {
  const auto *Name = dyn_cast<DeclRefExpr>(Kernel->IgnoreParenCasts());
  if (!Name || Name->hadMultipleCandidates())
    return false;
  const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
  const TemplateArgumentList *Arguments =
      Function ? Function->getTemplateSpecializationArgs() : nullptr;
  return !Arguments || Arguments->size() == Name->getNumTemplateArgs();
}

static std::optional<Fix> addOptIn(Inspection &I) {
  Editor &Edit = I.Known.Edit;
  const StringRef Kernel = Edit.repeatableText(I.Site.Kernel);
  const StringRef Bytes = Edit.repeatableText(I.Site.SharedBytes);
  if (Kernel.empty() || Bytes.empty() || !namesOneFunction(I.Site.Kernel) ||
      isDeviceOnly(*I.Site.Function))
    return std::nullopt;
  Edits OptIn = Edit.insertBefore(
      I.Site.Call, *I.Site.Function,
      ("cudaFuncSetAttribute(" + Kernel +
       ", cudaFuncAttributeMaxDynamicSharedMemorySize, " + Bytes + ");")
          .str());
  return OptIn.empty()
             ? std::nullopt
             : std::optional(Fix{"opt the kernel in to this much shared memory",
                                 true, std::move(OptIn)});
}

static std::optional<Fault> judge(Inspection &I) {
  using Cause = SharedAllowance::Cause;
  const uint64_t Dynamic = I.C.least(I.V.SharedBytes);
  if (Dynamic == 0)
    return std::nullopt;
  SharedAllowance Allowed = sharedAllowanceOf(I);
  const Target &T = *Allowed.Roomiest;
  const uint64_t Total = llvm::SaturatingAdd(Dynamic, Allowed.Static);
  if (Total <= Allowed.Total || !I.C.reach(I.V.SharedBytes))
    return std::nullopt;
  if (T.SharedMax && Total > T.SharedMax)
    Allowed = {Allowed.Static, T.SharedMax, Cause::Maximum, &T, {}};

  std::string Message = std::to_string(Total) + " bytes of shared memory";
  if (Allowed.Static)
    Message +=
        llvm::formatv(" ({0} static, {1} dynamic)", Allowed.Static, Dynamic);
  if (Allowed.Why == Cause::Maximum)
    Message += llvm::formatv(" are over the {0} maximum of {1}", T.name(),
                             Allowed.Total);
  else if (Allowed.Why == Cause::NoOptIn)
    Message += llvm::formatv(" are over the {0} limit of {1} with no opt-in",
                             T.name(), Allowed.Total);
  else
    Message = llvm::formatv("{0} bytes of dynamic shared memory are over the "
                            "{1} that the kernel is opted in to",
                            Dynamic, Allowed.Total - Allowed.Static);
  Fault Found = I.fault(Message + "; the kernel will not run",
                        {I.V.SharedBytes, I.V.SharedLimit});
  Found.Unless = Allowed.Unless;
  if (Allowed.Why == Cause::NoOptIn)
    Found.Repair = addOptIn(I);
  return Found;
}

std::optional<Fault> checkSharedMemory(Inspection &I) {
  return I.search(
      {I.V.Kernel, I.V.SharedBytes, I.V.SharedLimit}, [&] { return judge(I); },
      [&] {
        return I.C(I.V.SharedBytes)->isFalse() ||
               !I.C.mayBecomeKnown(I.V.SharedBytes);
      });
}

} // namespace launchlint
