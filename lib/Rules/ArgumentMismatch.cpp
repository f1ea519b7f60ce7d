#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

static bool mismatches(const Region &Object, TypeRef Parameter) {
  const int64_t Has = Object.Type->Bytes;
  const int64_t Wants = Parameter->Bytes;
  // Only a named object has a type that we can trust; an array may be a buffer.
  if (!Object.Decl || Has == 0 || Wants == 0 || Object.Type->isArray() ||
      Object.Type->isReference() || Parameter->isReference())
    return false;
  if (Object.Type->isClass() || Parameter->isClass()) {
    return Has != Wants && !is_contained(Object.Type->Bases, Parameter->Id);
  }
  // A CUdeviceptr is an integer that stands for a pointer.
  return Has != Wants || Object.Type->isFloating() != Parameter->isFloating();
}

std::optional<Draft> checkArgumentMismatch(Inspection &I) {
  if (!I.Launch.ArgumentsComplete)
    return std::nullopt;
  return I.search(I.Launch.Kernel, [&]() -> std::optional<Draft> {
    const ir::Function *Kernel = I.kernel();
    if (!Kernel || Kernel->has(ir::Function::Invalid))
      return std::nullopt;
    for (const auto [Index, Parameter] : llvm::enumerate(Kernel->Parameters)) {
      const Region *Object = Index < I.Launch.ArgumentObjects.size()
                                 ? I.Launch.ArgumentObjects[Index]
                                 : nullptr;
      std::string Message;
      if (Index >= I.Launch.ArgumentObjects.size())
        Message = llvm::formatv(
            "the argument array has {0} of the {1} entries that '{2}' takes",
            Index, Kernel->Parameters.size(), Kernel->DisplayName.str());
      else if (Object && mismatches(*Object, Parameter->Type))
        Message =
            llvm::formatv("entry {0} of the argument array points to "
                          "'{1}' of type '{2}', but '{3}' takes '{4}'",
                          Index, Object->Decl->Name, Object->Decl->TypeName,
                          Kernel->DisplayName.str(), Parameter->TypeName);
      if (Message.empty() || !I.C.reach({}))
        continue;
      Draft Found = I.fault(Message + "; the kernel will get a wrong value",
                            I.Launch.Kernel);
      Found.Notes.push_back(
          {Parameter->At.place(), "the parameter is declared here"});
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
