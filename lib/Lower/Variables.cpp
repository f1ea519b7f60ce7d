// The entries for variables, fields and enumerators.
#include "Lower/Entities.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

using ir::Variable;

/// Before version 2, CUB lays out its storage for the host as for the oldest
/// GPU, which needs the most.
static bool dependsOnTarget(QualType Type) {
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (!Record)
    return false;
  const auto *Primitive =
      dyn_cast<ClassTemplateSpecializationDecl>(Record->getParent());
  return (Primitive &&
          llvm::any_of(
              *Primitive->getSpecializedTemplate()->getTemplateParameters(),
              [](const NamedDecl *Parameter) {
                return Parameter->getName() == "PTX_ARCH";
              })) ||
         llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           return dependsOnTarget(Field->getType());
         });
}

/// Our declarations of a library give the least size of a type, and the most in
/// a constant.
static uint64_t uncountedBytesOf(QualType Type, const ASTContext &Context) {
  if (Type->isIncompleteArrayType())
    return 0;
  if (sizeOf(Type, Context) == 0)
    return assumedTarget().SharedDefault;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return Array->getSize().getZExtValue() *
           uncountedBytesOf(Array->getElementType(), Context);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return 0;
  if (const auto *Most = Record->lookup(&Context.Idents.get("MostBytes"))
                             .find_first<EnumConstantDecl>())
    return Most->getInitVal().getLimitedValue() - sizeOf(Type, Context);
  uint64_t Bytes = 0;
  for (const FieldDecl *Field : Record->fields())
    Bytes += uncountedBytesOf(Field->getType(), Context);
  return Bytes;
}

const ir::Function *Entities::synthetic(Source From, TypeRef Result) {
  ir::Function &Made = Module.add<ir::Function>();
  Made.Is = ir::Declaration::Role::Function;
  Made.Type = Result;
  Made.Flags = ir::Function::Synthetic | ir::Function::Defined;
  Sources[&Made] = From;
  return &Made;
}

void Entities::describeGlobal(const VarDecl &Global, Variable &Made) {
  Made.Is = Global.isStaticLocal() ? Variable::Role::StaticLocal
                                   : Variable::Role::Global;
  Made.Flags |=
      (Scan.isWritten(&Global) ? Variable::Written : 0) |
      (Scan.mayRegister(&Global) ? Variable::MayBeRegistered : 0) |
      (Global.hasAttr<CUDADeviceAttr>() || Global.hasAttr<CUDAConstantAttr>()
           ? Variable::OnDevice
           : 0);
  if (Global.isExternallyVisible() && !Global.isStaticLocal() &&
      !Made.has(Variable::Shared)) {
    const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(&Global);
    Made.Id = launchlint::digestOf(
        {Instance ? digestOf(Instance->getTemplateArgs().asArray()) : 0},
        Global.getQualifiedNameAsString());
  }
}

const Variable *Entities::variableFor(const ValueDecl &Named) {
  const Decl *Key = Named.getCanonicalDecl();
  if (const Variable *Known = Variables.lookup(Key))
    return Known;
  Variable &Made = Module.add<Variable>();
  Variables[Key] = &Made;
  const auto *Declared = dyn_cast<VarDecl>(&Named);
  const VarDecl *Defined = nullptr;
  const bool HasInit = Declared && !isa<ParmVarDecl>(Named) &&
                       Declared->getAnyInitializer(Defined);
  const QualType Type = (HasInit ? Defined : &Named)->getType();
  const QualType Element = Context.getBaseElementType(Type);
  const bool IsSystem = Scan.isSystem(&Named);
  Made.Name = Named.getIdentifier() ? Module.keep(Named.getName()) : "";
  Made.At =
      IsSystem ? Location() : locationOf(cast<ValueDecl>(Key)->getLocation());
  Made.Type = objectTypeFor(Type);
  Made.Flags =
      (Element.isConstQualified() ? Variable::Const : 0) |
      (Element.isVolatileQualified() ? Variable::Volatile : 0) |
      (IsSystem ? Variable::System : 0) |
      (Declared && Declared->isNRVOVariable() ? Variable::Returned : 0);
  if (Named.hasAttr<CUDASharedAttr>()) {
    const bool Varies = dependsOnTarget(Type);
    Made.Flags |= Variable::Shared | (Varies ? Variable::SizeVaries : 0);
    Made.UncountedBytes =
        Varies ? Made.Type->Bytes : uncountedBytesOf(Type, Context);
  }
  if (const auto *Field = dyn_cast<FieldDecl>(&Named)) {
    Made.Is = Variable::Role::Field;
    Made.Class = typeFor(typeOf(Field->getParent()));
    Made.Id = Made.Class->has(ir::Type::Lambda)
                  ? 0
                  : launchlint::digestOf(
                        {Made.Class->Id,
                         Made.Name.empty() ? Field->getFieldIndex() : 0},
                        Made.Name);
    if (Made.Class->Bytes != 0 && !Field->isInvalidDecl())
      Made.Offset = Context
                        .toCharUnitsFromBits(
                            static_cast<int64_t>(Context.getFieldOffset(Field)))
                        .getQuantity();
    if (Field->isBitField())
      Made.Bits = bitWidthOf(*Field);
    // A pointer to a field may be moved along a run of fields of one type.
    if (const auto *Next =
            dyn_cast_or_null<FieldDecl>(Field->getNextDeclInContext());
        Next && Type->isArithmeticType() &&
        Context.hasSameType(Next->getType(), Type))
      Made.Twin = variableFor(*Next);
  } else if (isa<ParmVarDecl>(Named)) {
    Made.Is = Variable::Role::Parameter;
  } else if (!Declared) {
    Made.Is = Variable::Role::Enumerator;
  } else if (Declared->hasGlobalStorage()) {
    describeGlobal(*Declared, Made);
  }
  return &Made;
}

void Entities::noteUsedAsGlobal(const VarDecl &Named) {
  variableFor(Named);
  Variable &Made = *Variables[Named.getCanonicalDecl()];
  if (const VarDecl *Defined = nullptr; !Made.Initialiser &&
                                        !Made.has(Variable::Shared) &&
                                        Named.getAnyInitializer(Defined))
    Made.Initialiser =
        synthetic(static_cast<const ValueDecl *>(Defined), Made.Type);
}

void Entities::noteAddressTaken(const ValueDecl &Named) {
  variableFor(Named);
  Variable &Made = *Variables[Named.getCanonicalDecl()];
  if (!Made.TypeName.empty())
    return;
  PrintingPolicy Plain{LangOptions()};
  Plain.AnonymousTagLocations = false;
  Made.TypeName = Module.keep(Named.getType().getAsString(Plain));
  if (const auto *Global = dyn_cast<VarDecl>(&Named);
      Global && Global->hasGlobalStorage() &&
      (Made.has(Variable::System) || mayBeManaged(*Global, Lines)))
    Made.Flags |= Variable::MayBeManaged;
}

} // namespace launchlint
