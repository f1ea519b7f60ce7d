// The entries for types.
#include "Syntax/Types.h"
#include "Lower/Entities.h"
#include "Syntax/LibraryCalls.h"
#include "clang/AST/CXXInheritance.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace launchlint {

using ir::TypeKind;

uint64_t digestOf(ArrayRef<uint64_t> Parts, StringRef Text) {
  SmallString<128> Bytes(Text);
  Bytes += StringRef(reinterpret_cast<const char *>(Parts.data()),
                     Parts.size() * sizeof(uint64_t));
  return llvm::xxh3_64bits(Bytes);
}

static TypeKind kindOf(const Type &T) {
  if (T.isPointerType())
    return TypeKind::Pointer;
  if (T.isReferenceType())
    return T.isRValueReferenceType() ? TypeKind::RValueReference
                                     : TypeKind::Reference;
  if (T.isArrayType())
    return TypeKind::Array;
  if (T.isRecordType())
    return TypeKind::Class;
  if (T.isFunctionType())
    return TypeKind::Function;
  if (T.isEnumeralType())
    return TypeKind::Enum;
  if (T.isIntegerType())
    return T.isBooleanType() ? TypeKind::Bool
           : T.isCharType()  ? TypeKind::Char
                             : TypeKind::Integer;
  if (T.isRealFloatingType())
    return T.isSpecificBuiltinType(BuiltinType::Float) ? TypeKind::Float
           : T.isSpecificBuiltinType(BuiltinType::LongDouble)
               ? TypeKind::LongDouble
               : TypeKind::Double;
  return T.isVoidType()      ? TypeKind::Void
         : T.isNullPtrType() ? TypeKind::NullPointer
                             : TypeKind::Other;
}

uint64_t Entities::digestOf(ArrayRef<TemplateArgument> Arguments) {
  SmallVector<uint64_t> Parts;
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Type)
      Parts.append(
          {typeFor(Each.getAsType())->Id, Each.getAsType().isConstQualified()});
    else if (Each.getKind() == TemplateArgument::Integral)
      Parts.push_back(Each.getAsIntegral().getLimitedValue());
    else if (Each.getKind() == TemplateArgument::Pack)
      Parts.push_back(digestOf(Each.pack_elements()));
    else if (Each.getKind() == TemplateArgument::Declaration)
      Parts.push_back(
          launchlint::digestOf({}, Each.getAsDecl()->getNameAsString()));
  return launchlint::digestOf(Parts);
}

void Entities::listFields(const RecordDecl &Class, ir::Type &Made) {
  if (!Made.Fields.empty() || Class.isInvalidDecl())
    return;
  std::vector<const ir::Variable *> Fields;
  for (const FieldDecl *Field : Class.fields())
    Fields.push_back(variableFor(*Field));
  Made.Fields = std::move(Fields);
}

void Entities::listEnumerators(const EnumDecl &Enum, ir::Type &Made) {
  if (Made.Enumerators.empty())
    for (const EnumConstantDecl *Each : Enum.enumerators())
      Made.Enumerators.emplace_back(Module.keep(Each->getName()),
                                    Each->getInitVal().getExtValue());
}

static bool mayAllocateItself(const CXXRecordDecl &Class) {
  const auto HasNone = [](const CXXRecordDecl *Each) {
    return Each
        ->lookup(
            Each->getASTContext().DeclarationNames.getCXXOperatorName(OO_New))
        .empty();
  };
  return !HasNone(&Class) || !Class.forallBases(HasNone);
}

/// For a class of which a library makes an object.
void Entities::giveDefaults(const CXXRecordDecl &Class,
                            const FunctionDecl *Constructor) {
  ir::Type &Made = *make(typeOf(&Class));
  Made.Flags |= mayAllocateItself(Class) ? ir::Type::OwnAllocator : 0;
  const auto Give = [&](const ValueDecl &Named) {
    if (variableFor(Named); !Variables[&Named]->Initialiser)
      Variables[&Named]->Initialiser =
          synthetic(&Named, typeFor(Named.getType()));
  };
  if (Made.has(ir::Type::System))
    return;
  listFields(Class, Made);
  for (const FieldDecl *Field : Class.fields())
    if (Field->hasInClassInitializer() && Field->getType()->isScalarType())
      Give(*Field);
  for (const ParmVarDecl *Parameter :
       Constructor
           ? (Constructor->getDefinition() ? Constructor->getDefinition()
                                           : Constructor)
                 ->parameters()
           : ArrayRef<ParmVarDecl *>())
    if (!Parameter->hasUninstantiatedDefaultArg() &&
        !Parameter->hasUnparsedDefaultArg() && Parameter->getDefaultArg())
      Give(*Parameter);
}

void Entities::describeClass(const CXXRecordDecl &Class, ir::Type &Made) {
  using ir::Type;
  const QualType Own = typeOf(&Class);
  const bool IsSystem = Scan.isSystem(&Class);
  Made.Flags |= (IsSystem ? Type::System : 0) |
                (Class.isInStdNamespace() ? Type::Standard : 0) |
                (isDim3(Own) ? Type::Dim3 : 0) |
                (Class.isUnion() ? Type::Union : 0) |
                (Class.isLambda() ? Type::Lambda : 0) |
                (holdsTensors(Own) ? Type::HoldsTensors : 0);
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
      Instance && (IsSystem || isInNamespace(&Class, "cub")))
    for (const auto [Parameter, Given] :
         llvm::zip(*Instance->getSpecializedTemplate()->getTemplateParameters(),
                   Instance->getTemplateArgs().asArray()))
      for (const TemplateArgument &Each :
           Given.getKind() == TemplateArgument::Pack ? Given.pack_elements()
                                                     : ArrayRef(Given))
        Made.Arguments.push_back(
            {Module.keep(Parameter->getName()),
             Each.getKind() == TemplateArgument::Type
                 ? typeFor(Each.getAsType())
                 : TypeRef(),
             Each.getKind() == TemplateArgument::Integral
                 ? std::optional(Each.getAsIntegral().getLimitedValue())
                 : std::nullopt});
  if (!Class.hasDefinition() || Class.isInvalidDecl())
    return;
  Made.Flags |=
      (Class.isEmpty() ? Type::Empty : 0) |
      (Class.hasTrivialDefaultConstructor() ? Type::TrivialDefault : 0) |
      (Class.hasUserProvidedDefaultConstructor() ? Type::OwnDefault : 0);
  if (Class.isLambda())
    for (const FunctionDecl *Operator : callOperatorsOf(Class))
      Made.Methods.push_back(functionFor(*Operator));
  if (!IsSystem)
    Class.forallBases([&](const CXXRecordDecl *Base) {
      Made.Bases.push_back(typeFor(typeOf(Base))->Id);
      return true;
    });
  // The engine asks the runtime for a device's properties, and lists none.
  if (Made.has(Type::Dim3) ||
      (IsSystem &&
       ((Class.isAggregate() && !Made.Name.contains("DeviceProp")) ||
        Made.Name == "pair" || fieldNamed(Own, "ElementType"))))
    listFields(Class, Made);
  if (Made.has(Type::Standard) &&
      (Made.Name.ends_with("map") || Made.Name.ends_with("set")))
    if (const auto *Entry = Class.lookup(&Context.Idents.get("value_type"))
                                .find_first<TypedefNameDecl>())
      Made.Element = typeFor(Entry->getUnderlyingType());
}

ir::Type *Entities::make(QualType Given) {
  if (Given.isNull())
    return nullptr;
  Qualifiers Dropped;
  const QualType Type =
      Context.getUnqualifiedArrayType(Given.getCanonicalType(), Dropped);
  if (ir::Type *Known = Types.lookup(Type.getTypePtr()))
    return Known;
  ir::Type &Made = Module.add<ir::Type>();
  Types[Type.getTypePtr()] = &Made;
  Made.Kind = kindOf(*Type);
  Made.Integer = intTypeOf(Type, Context);
  Made.Bytes = Type->isFunctionType() ? 0 : sizeOf(Type, Context);
  if (Made.Bytes != 0)
    Made.Alignment = Context.getTypeAlignInChars(Type).getQuantity();
  SmallVector<uint64_t> Parts{static_cast<uint64_t>(Made.Kind)};
  std::string Spelling;
  const TagDecl *Tag = Type->getAsTagDecl();
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Tag);
  if (Made.isPointer() || Made.isReference()) {
    Made.Flags |=
        Type->getPointeeType().isConstQualified() ? ir::Type::ConstElement : 0;
    Made.Element = typeFor(Type->getPointeeType());
    Parts.append({Made.Element->Id, Made.Flags});
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
    Made.Flags |= isa<IncompleteArrayType>(Array) ? ir::Type::Unbounded : 0;
    Made.Length = Fixed ? Fixed->getSize().getLimitedValue() : 0;
    Made.Element = typeFor(Array->getElementType());
    Parts.append({Made.Element->Id, Made.Length});
  } else if (const auto *Prototype = dyn_cast<FunctionProtoType>(Type)) {
    Made.Element = typeFor(Prototype->getReturnType());
    for (const QualType Parameter : Prototype->param_types())
      Parts.push_back(typeFor(Parameter)->Id);
  } else if (Class && Class->isLambda()) {
    Parts.push_back(Made.Index);
  } else if (!Type->isDependentType()) {
    Spelling = Type.getAsString(portablePolicy(Context));
  }
  Made.Id = Type == Context.CharTy      ? ir::CharType.Id
            : Type == Context.VoidPtrTy ? ir::AddressType.Id
                                        : launchlint::digestOf(Parts, Spelling);
  Made.Name = Tag && Tag->getIdentifier() ? Module.keep(Tag->getName()) : "";
  Made.Flags |= isStatus(Type) ? ir::Type::Status : 0;
  if (const EnumDecl *Enum = enumOf(Type);
      Enum && !Scan.isSystem(Enum) && !Enum->isDependentType() &&
      none_of(Enum->enumerators(), std::mem_fn(&Decl::isInvalidDecl)))
    listEnumerators(*Enum, Made);
  if (Class && Made.isClass())
    describeClass(Class->hasDefinition() ? *Class->getDefinition() : *Class,
                  Made);
  return &Made;
}

TypeRef Entities::objectTypeFor(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->isPolymorphic() ||
      Class->isDependentContext() || Class->isInvalidDecl() ||
      Scan.isSystem(Class))
    return typeFor(Type);
  if (ir::Type &Made = *make(typeOf(Class)); Made.Methods.empty()) {
    CXXFinalOverriderMap Finals;
    Class->getFinalOverriders(Finals);
    for (const auto &[Method, BySubobject] : Finals)
      for (const auto &[Subobject, Overriders] : BySubobject)
        for (const UniqueVirtualMethod &Final : Overriders)
          if (const ir::Function *Each = functionFor(*Final.Method);
              !llvm::is_contained(Made.Methods, Each))
            Made.Methods.push_back(Each);
  }
  return typeFor(Type);
}

} // namespace launchlint
