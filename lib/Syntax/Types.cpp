#include "Syntax/Types.h"
#include "Platform/RuntimeCalls.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace launchlint {

IntType intTypeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return NoType;
  if (Type->isPointerType() || Type->isReferenceType() ||
      Type->isNullPtrType() || Type->isMemberPointerType())
    return SizeType;
  if (Type->isBooleanType())
    return BoolType;
  if (!Type->isIntegralOrEnumerationType())
    return NoType;
  const unsigned Bits = Context.getIntWidth(Type);
  return Bits <= 64 ? IntType{static_cast<uint8_t>(Bits),
                              Type->isSignedIntegerOrEnumerationType()}
                    : NoType;
}

QualType typeOf(const TagDecl *Class) {
#if LLVM_VERSION_MAJOR >= 22
  return Class->getASTContext().getCanonicalTagType(Class);
#else
  return Class->getASTContext().getTagDeclType(Class).getCanonicalType();
#endif
}

const EnumDecl *enumOf(QualType Type) {
  return dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl());
}

int64_t sizeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      Type->containsErrors() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl()
             ? 0
             : Context.getTypeSizeInChars(Type).getQuantity();
}

uint64_t bitWidthOf(const FieldDecl &Field) {
  Expr::EvalResult Width;
  return !Field.getBitWidth()->isValueDependent() &&
                 Field.getBitWidth()->EvaluateAsInt(Width,
                                                    Field.getASTContext())
             ? Width.Val.getInt().getLimitedValue()
             : 0;
}

const FieldDecl *fieldNamed(QualType Type, StringRef Name) {
  if (const RecordDecl *Record =
          Type.isNull() ? nullptr : Type->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Name)
        return Field;
  return nullptr;
}

QualType functionTypeOf(const Expr &Callee) {
  const auto *Access = dyn_cast<BinaryOperator>(Callee.IgnoreParens());
  return (Access && Access->isPtrMemOp() ? Access->getRHS() : &Callee)
      ->getType()
      ->getPointeeType();
}

bool isDim3(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  return Record && Record->getName() == "dim3" && fieldNamed(Type, "x") &&
         fieldNamed(Type, "y") && fieldNamed(Type, "z");
}

bool isStatus(QualType Type) {
  const EnumDecl *Enum = enumOf(Type);
  if (!Enum)
    return false;
  const TypedefNameDecl *Alias = Enum->getTypedefNameForAnonDecl();
  return isStatusType(Alias ? Alias->getName() : Enum->getName());
}

bool isStream(QualType Type) {
  const QualType Pointee = Type.getNonReferenceType()->getPointeeType();
  const RecordDecl *Record =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  return Record &&
         llvm::is_contained({"CUstream_st", "ihipStream_t"}, Record->getName());
}

static bool isTorchs(const RecordDecl &Class) {
  for (const DeclContext *Scope = Class.getParent(); Scope;
       Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && llvm::is_contained({"at", "c10", "torch"}, Space->getName()))
      return true;
  return false;
}

bool holdsTensors(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance)
    return Class &&
           llvm::is_contained({"Tensor", "TensorBase"}, Class->getName()) &&
           isTorchs(*Class);
  return llvm::any_of(Instance->getTemplateArgs().asArray(),
                      [](const TemplateArgument &Argument) {
                        return Argument.getKind() == TemplateArgument::Type &&
                               holdsTensors(Argument.getAsType());
                      });
}

bool isDeviceGuard(const RecordDecl &Class) {
  StringRef Name = Class.getName();
  return Name.consume_back("Guard") && isTorchs(Class) &&
         llvm::any_of(std::array{"CUDA", "HIP", "Device", "Stream"},
                      [&](StringRef Kind) { return Name.ends_with(Kind); });
}

} // namespace launchlint
