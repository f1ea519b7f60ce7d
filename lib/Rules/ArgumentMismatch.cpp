#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static bool mismatches(const Region &Object, QualType Parameter,
                       const ASTContext &Context) {
  const int64_t Has = sizeOf(Object.Type, Context);
  const int64_t Wants = sizeOf(Parameter, Context);
  // Only a named object has a type that we can trust; an array may be a buffer.
  if (!Object.Decl || Has == 0 || Wants == 0 || Object.Type->isArrayType() ||
      Object.Type->isReferenceType() || Parameter->isReferenceType())
    return false;
  if (Object.Type->isRecordType() || Parameter->isRecordType()) {
    const CXXRecordDecl *Derived = Object.Type->getAsCXXRecordDecl();
    const CXXRecordDecl *Base = Parameter->getAsCXXRecordDecl();
    return Has != Wants && !(Derived && Base && Derived->isDerivedFrom(Base));
  }
  // A CUdeviceptr is an integer that stands for a pointer.
  return Has != Wants ||
         Object.Type->isRealFloatingType() != Parameter->isRealFloatingType();
}

std::optional<Draft> checkArgumentMismatch(Inspection &I) {
  if (!I.Launch.ArgumentsComplete)
    return std::nullopt;
  return I.search(I.Launch.Kernel, [&]() -> std::optional<Draft> {
    const FunctionDecl *Kernel = I.kernel();
    if (!Kernel || Kernel->isInvalidDecl())
      return std::nullopt;
    for (const auto [Index, Parameter] :
         llvm::enumerate(Kernel->parameters())) {
      const Region *Object = Index < I.Launch.ArgumentObjects.size()
                                 ? I.Launch.ArgumentObjects[Index]
                                 : nullptr;
      std::string Message;
      if (Index >= I.Launch.ArgumentObjects.size())
        Message = llvm::formatv(
            "the argument array has {0} of the {1} entries that '{2}' takes",
            Index, Kernel->getNumParams(), displayNameOf(*Kernel));
      else if (Object && mismatches(*Object, Parameter->getType(), I.context()))
        Message = llvm::formatv("entry {0} of the argument array points to "
                                "'{1}' of type '{2}', but '{3}' takes '{4}'",
                                Index, Object->Decl->getName(),
                                Object->Decl->getType().getAsString(),
                                displayNameOf(*Kernel),
                                Parameter->getType().getAsString());
      if (Message.empty() || !I.C.reach({}))
        continue;
      Draft Found = I.fault(Message + "; the kernel will get a wrong value",
                            I.Launch.Kernel);
      Found.Notes.push_back(
          {Parameter->getLocation(), "the parameter is declared here"});
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
