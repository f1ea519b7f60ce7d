#include "Program/Types.h"
#include "Platform/RuntimeCalls.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace launchlint {

IntType intTypeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return NoType;
  if (Type->isPointerType() || Type->isReferenceType() || Type->isNullPtrType())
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

const FieldDecl *fieldNamed(QualType Type, StringRef Name) {
  if (const RecordDecl *Record =
          Type.isNull() ? nullptr : Type->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Name)
        return Field;
  return nullptr;
}

bool isDim3(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  return Record && Record->getName() == "dim3" && fieldNamed(Type, "x") &&
         fieldNamed(Type, "y") && fieldNamed(Type, "z");
}

bool isStatus(QualType Type) {
  const EnumDecl *Enum = Type->getAsEnumDecl();
  if (!Enum)
    return false;
  const TypedefNameDecl *Alias = Enum->getTypedefNameForAnonDecl();
  return isStatusType(Alias ? Alias->getName() : Enum->getName());
}

bool isStream(QualType Type) {
  const QualType Pointee = Type.getNonReferenceType()->getPointeeType();
  const RecordDecl *Record =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  return Record && Record->getName() == "CUstream_st";
}

} // namespace launchlint
