// The entries for functions.
#include "Lower/BodyLowering.h"
#include "Syntax/LibraryCalls.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

using ir::Function;

/// As with `at`, `find` or `begin`, which only give access.
static bool hasConstTwin(const CXXMethodDecl &Method) {
  return llvm::any_of(Method.getParent()->lookup(Method.getDeclName()),
                      [](const NamedDecl *Other) {
                        const auto *Twin = dyn_cast_or_null<CXXMethodDecl>(
                            Other->getAsFunction());
                        return Twin && Twin->isConst();
                      });
}

static uint64_t flagsOf(const FunctionDecl &Declared) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Declared);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Declared);
  uint64_t Flags = 0;
  for (const auto &[Flag, Holds] :
       std::initializer_list<std::pair<Function::Flag, bool>>{
           {Function::Method, Method},
           {Function::Const, Method && Method->isConst()},
           {Function::Virtual, isVirtual(Declared)},
           {Function::Constructor, Constructor},
           {Function::Destructor, isa<CXXDestructorDecl>(Declared)},
           {Function::Conversion, isa<CXXConversionDecl>(Declared)},
           {Function::Copies,
            Constructor ? Constructor->isCopyOrMoveConstructor()
                        : Method && (Method->isCopyAssignmentOperator() ||
                                     Method->isMoveAssignmentOperator())},
           {Function::HasConstTwin, Method && !Constructor &&
                                        !Method->isConst() &&
                                        hasConstTwin(*Method)},
           {Function::Lambda, isLambda(Declared)},
           {Function::NoReturn, Declared.isNoReturn()},
           {Function::Constexpr, Declared.isConstexpr()},
           {Function::Pure, Declared.hasAttr<PureAttr>()},
           {Function::Variadic, Declared.isVariadic()},
           {Function::ExternC, Declared.isExternC()},
           {Function::DeviceOnly, isDeviceOnly(Declared)},
           {Function::Main, Declared.isMain()},
           {Function::Invalid, Declared.isInvalidDecl()},
           {Function::Templated, Declared.isTemplated()},
           {Function::IsInstance, Declared.isTemplateInstantiation()},
           {Function::Implicit, Declared.isImplicit()}})
    Flags |= Holds ? Flag : 0;
  return Flags;
}

/// A method's body would expose how its class is laid out, which the models
/// keep in a form of their own. These classes are plain data.
static bool isFollowedClass(const CXXRecordDecl &Class) {
  return Class.isEmpty() ||
         llvm::is_contained({"array", "pair", "initializer_list", "Tensor",
                             "TypeMeta", "TensorOptions",
                             "DeprecatedTypeProperties"},
                            Class.getName());
}

void Entities::describeLibraryFunction(const FunctionDecl &Declared,
                                       Function &Made) {
  Made.Flags |=
      Function::System | (isStandard(Declared) ? Function::Standard : 0);
  std::string Name = Made.Name.str();
  for (const DeclContext *Scope = Declared.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && !Scope->isInlineNamespace() && Named->getIdentifier())
      Name.insert(0, Named->getName().str() + "::");
  Made.QualifiedName = Module.keep(Name);
  SmallVector<uint64_t> Parts{Made.Instance, Made.Class->Id,
                              Made.Flags & Function::Const};
  for (const ir::Variable *Parameter : Made.Parameters)
    Parts.push_back(Parameter->Type->Id);
  Made.Id = launchlint::digestOf(Parts, Name);
  Made.TakesError = errorUseOf(Declared);
  if (Declared.getOverloadedOperator() == OO_Call)
    Made.Prototype = typeFor(Declared.getType());
  if (const TemplateArgumentList *Arguments =
          Declared.getTemplateSpecializationArgs();
      Arguments && Arguments->size() != 0 &&
      Arguments->get(0).getKind() == TemplateArgument::Integral)
    Made.FirstNumber = Arguments->get(0).getAsIntegral().getLimitedValue();
  const FunctionDecl *Delegate = deleterCalledBy(Declared);
  if (const CXXRecordDecl *Class = classMadeBy(Declared)) {
    Made.Makes = objectTypeFor(typeOf(Class));
    Delegate = constructorCalledBy(Declared);
    giveDefaults(*Class, Delegate);
  }
  Made.Delegate = Delegate ? functionFor(*Delegate) : nullptr;
  // The models tell the attributes of devices and kernels by their names.
  if (Made.Name.contains("Attribute"))
    for (const ParmVarDecl *Parameter : Declared.parameters())
      if (const EnumDecl *Enum = enumOf(Parameter->getType()))
        listEnumerators(*Enum, *make(Parameter->getType()));
  // No other body in a library need have been parsed.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Declared);
  if (Declared.isConstexpr() && Declared.getBody() &&
      (!Method || Method->isStatic() || isFollowedClass(*Method->getParent())))
    if (const FunctionInfo *Info = Scan.infoOf(&Declared);
        Info->Size <= limitOf(Tuning::LibraryBodySize)) {
      Made.Flags |= Function::Defined;
      Made.Size = Info->Size;
    }
}

void Entities::describeKernel(const FunctionDecl &Kernel, Function &Made) {
  const bool IsDevicePass = Opts.Pass >= PassKind::Device;
  Made.Kernel = std::make_unique<ir::KernelTraits>(
      Kernels.traitsOf(Kernel, IsDevicePass,
                       [&](SourceLocation Loc) { return locationOf(Loc); }));
  Made.Kernel->MangledName = Module.keep(Kernels.mangledNameOf(Kernel));
  if (Made.Id != 0 && !Made.Kernel->MangledName.empty())
    Made.Id = launchlint::digestOf({}, Made.Kernel->MangledName);
  if (const FunctionDecl *Text = patternOf(Kernel).getDefinition();
      Text && Text->getLocation().isFileID())
    Made.Kernel->Name =
        excerptOf(Text->getQualifier() ? Text->getQualifierLoc().getBeginLoc()
                                       : Text->getLocation());
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    noteAddressTaken(*Parameter);
  // The other pass has its body, so this one need not even be instantiated.
  if (Opts.Pass == PassKind::DeviceBounds ||
      (Opts.Pass == PassKind::HostBeforeDevice && Made.Kernel->BodyMayDiffer &&
       !Made.has(Function::Open) && !Made.Kernel->MangledName.empty()))
    Made.Flags &= ~Function::Defined;
}

static bool isString(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Class ? Class->isInStdNamespace() && Class->getName() == "basic_string"
               : Type->isPointerType() &&
                     Type->getPointeeType().isConstQualified() &&
                     Type->getPointeeType()->isCharType();
}

/// A level may stand before the format, but no test.
static bool formats(const FunctionDecl &Declared, const FunctionDecl &Pattern) {
  ArrayRef<ParmVarDecl *> Fixed = Pattern.parameters();
  const bool HasPack = !Fixed.empty() && Fixed.back()->isParameterPack();
  Fixed = Fixed.drop_back(HasPack);
  return (HasPack || Pattern.isVariadic()) && !Fixed.empty() &&
         isString(Fixed.back()->getType()) &&
         llvm::all_of(Fixed,
                      [](const ParmVarDecl *Each) {
                        return isString(Each->getType()) ||
                               Each->getType()->isEnumeralType();
                      }) &&
         llvm::none_of(
             Declared.parameters(),
             [](const ParmVarDecl *Each) {
               const QualType Pointee = Each->getType()->getPointeeType();
               return !Pointee.isNull() && !Pointee.isConstQualified();
             }) &&
         !isa<CXXConstructorDecl>(Declared) &&
         (Declared.getReturnType()->isVoidType() ||
          isString(Declared.getReturnType()));
}

void Entities::describeOwnFunction(const FunctionDecl &Declared,
                                   Function &Made) {
  const FunctionDecl &Pattern = patternOf(Declared);
  Made.QualifiedName = Module.keep(qualifiedNameOf(Declared));
  Made.DisplayName = Module.keep(displayNameOf(Declared));
  Made.Prototype = typeFor(Declared.getType());
  Made.At =
      locationOf((Pattern.isDefined() ? Pattern : Declared).getLocation());
  if (Declared.isExternallyVisible() && !Declared.isMain() &&
      !Made.has(Function::Lambda)) {
    Made.Signature = signatureOf(Declared);
    Made.Id = launchlint::digestOf(
        {Made.Signature, Made.Instance, Made.Parameters.size()},
        Made.QualifiedName);
  }
  const bool IsPostponed = Opts.Instantiate && !Declared.isDefined() &&
                           Pattern.getBody() &&
                           (Declared.hasAttr<CUDADeviceAttr>() ||
                            Declared.hasAttr<CUDAGlobalAttr>());
  Made.Flags |= (isOpen(Declared) ? Function::Open : 0) |
                (Declared.getBody() || IsPostponed ? Function::Defined : 0) |
                (Declared.hasSkippedBody() ? Function::Skipped : 0) |
                (formats(Declared, Pattern) ? Function::Formats : 0);
  if (const auto *Outer =
          dyn_cast_or_null<FunctionDecl>(Declared.getParentFunctionOrMethod());
      Outer && Made.has(Function::Method))
    (Made.has(Function::Lambda) ? Made.Enclosing : Made.Around) =
        functionFor(*Outer);
  if (isVirtual(Declared))
    for (SmallVector<const CXXMethodDecl *> Work(
             cast<CXXMethodDecl>(Declared).overridden_methods());
         !Work.empty();) {
      const CXXMethodDecl *Base = Work.pop_back_val();
      Made.Overrides.push_back(functionFor(*Base));
      llvm::append_range(Work, Base->overridden_methods());
    }
  if (const TemplateArgumentList *Arguments =
          Declared.getTemplateSpecializationArgs())
    for (const TemplateArgument &Each : Arguments->asArray())
      if (const auto *Given = Each.getKind() == TemplateArgument::Declaration
                                  ? dyn_cast<FunctionDecl>(Each.getAsDecl())
                                  : nullptr;
          Given && Given->hasAttr<CUDAGlobalAttr>())
        Made.GivenKernels.push_back(functionFor(*Given));
  if (const FunctionInfo *Info = Scan.scanned(&Declared))
    std::tie(Made.Size, Made.Effects) = std::tie(Info->Size, Info->Effects);
}

const Function *Entities::functionFor(const FunctionDecl &Named) {
  if (const Function *Known = Functions.lookup(Named.getCanonicalDecl()))
    return Known;
  Function &Made = Module.add<Function>();
  Functions[Named.getCanonicalDecl()] = &Made;
  const FunctionDecl &Declared = Named.getDefinition()
                                     ? *Named.getDefinition()
                                     : *Named.getMostRecentDecl();
  Sources[&Made] = &Declared;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Declared);
  Made.Is = ir::Declaration::Role::Function;
  Made.Flags = flagsOf(Declared);
  Made.Name = Module.keep(isa<CXXConstructorDecl>(Declared)
                              ? Method->getParent()->getName().str()
                              : Declared.getNameAsString());
  Made.Type = typeFor(Declared.getReturnType());
  if (Method)
    Made.Class = typeFor(typeOf(Method->getParent()));
  if (isa<CXXDestructorDecl>(Declared))
    make(typeOf(Method->getParent()))->Destructor = &Made;
  for (const ParmVarDecl *Parameter : Declared.parameters())
    Made.Parameters.push_back(variableFor(*Parameter));
  const TemplateArgumentList *Arguments =
      Declared.getTemplateSpecializationArgs();
  if (Arguments ||
      Declared.getTemplatedKind() == FunctionDecl::TK_MemberSpecialization ||
      (Method && isa<ClassTemplateSpecializationDecl>(Method->getParent())))
    Made.Instance = launchlint::digestOf(
        {Made.Class->Id, Arguments ? digestOf(Arguments->asArray()) : 0});
  if (Scan.isSystem(&Declared))
    describeLibraryFunction(Declared, Made);
  else
    describeOwnFunction(Declared, Made);
  if (Declared.hasAttr<CUDAGlobalAttr>()) {
    Made.DisplayName = Module.keep(displayNameOf(Declared));
    describeKernel(Declared, Made);
  }
  return &Made;
}

static bool endsInFailure(const FunctionDecl &Function) {
  const auto *Body = dyn_cast<CompoundStmt>(Function.getBody());
  const auto *Last =
      Body ? dyn_cast_or_null<CallExpr>(Body->body_back()) : nullptr;
  return Last && Last->getDirectCallee() &&
         Last->getDirectCallee()->isNoReturn() && !mayExitWithSuccess(*Last);
}

void Entities::describeBody(const FunctionInfo &Info) {
  const FunctionDecl &Defined = *Info.Decl;
  functionFor(Defined);
  Function &Made = *Functions[Defined.getCanonicalDecl()];
  if (!Described.insert(&Info).second || Made.has(Function::System))
    return;
  std::tie(Made.Size, Made.Effects) = std::tie(Info.Size, Info.Effects);
  Made.Extent = rangeOf(Defined.getSourceRange());
  Made.Instantiated = locationOf(Defined.getPointOfInstantiation());
  const bool IsDead = !isOpen(Defined) && !isa<CXXMethodDecl>(Defined) &&
                      !isInHeader(Defined) && !Defined.isTemplated() &&
                      !Defined.isReferenced() &&
                      !Defined.hasAttr<ConstructorAttr>() && !Module.HasErrors;
  const bool IsHost = !isDeviceOnly(Defined) || Info.does(ir::Launches);
  for (const auto &[Flag, Holds] :
       std::initializer_list<std::pair<Function::Flag, bool>>{
           {Function::HasCallers, Info.HasCallers},
           {Function::AddressTaken, Info.IsAddressTaken},
           {Function::Bound, Info.IsBound},
           {Function::Dead, IsDead},
           {Function::HasTry, Info.HasTry},
           {Function::HasGaps,
            IsHost && !Dormant.contains(&Info) && !gapsOf(Defined).isEmpty()},
           {Function::EndsInFailure, endsInFailure(Defined)},
           {Function::NamesShared, Info.NamesShared},
           {Function::AutogradBackward, isAutogradBackward(Defined)}})
    Made.Flags |= Holds ? Flag : 0;
  ir::Uses Names;
  for (const FunctionInfo *Callee : Info.Callees)
    Names.Callees.push_back(functionFor(*Callee->Decl));
  for (const FunctionDecl *Callee : Info.Unseen)
    if (!llvm::is_contained(Names.Callees, functionFor(*Callee)))
      Names.Callees.push_back(functionFor(*Callee));
  if (const auto Members = Scan.membersWrittenBy(Info))
    llvm::transform(
        *Members, std::back_inserter(Names.MembersWritten.emplace()),
        [&](const FieldDecl *Field) { return variableFor(*Field); });
  if (IsHost) {
    for (const FunctionInfo *Each : Info.Mentioned)
      Names.Mentioned.push_back(functionFor(*Each->Decl));
    for (const FunctionDecl *Each : Info.Named)
      Names.Mentioned.push_back(functionFor(*Each));
    for (const VarDecl *Each : Info.GlobalsWritten)
      Names.GlobalsWritten.push_back(variableFor(*Each));
    for (const QualType Each : Info.PointersCalled)
      Names.Pointers.push_back(typeFor(Each)->Id);
    for (const LaunchSite *Each : Info.Sites)
      Names.Sites.push_back(&siteFor(*Each));
    if (!Info.UnresolvedCallees.empty() || Made.has(Function::HasGaps))
      for (const ir::TextCall &Call : textCallsOf(Defined))
        if (!Call.Name.empty() &&
            !llvm::is_contained(Names.Unresolved, Call.Name))
          Names.Unresolved.push_back(Call.Name);
    if (Made.takesTensors() && Info.does(ir::Launches))
      describeStart(Defined, Made);
  }
  Made.Names = std::move(Names);
}

std::unique_ptr<ir::Body> Entities::makeBody(const Function &Defined) {
  const Source From = Sources.lookup(&Defined);
  if (const auto *Named = std::get_if<const ValueDecl *>(&From))
    return BodyLowering(*this, nullptr).lowerInitialiser(**Named);
  if (const auto *Launch = std::get_if<const LaunchSite *>(&From))
    return BodyLowering(*this, nullptr).lowerAlone(**Launch);
  const FunctionDecl &Declared = *std::get<const FunctionDecl *>(From);
  if (Defined.Kernel && !Defined.does(ir::Launches) && !readsInstance(Declared))
    return nullptr;
  // The choice of instances may have made it meanwhile.
  if (std::unique_ptr<ir::Body> Made = Module.takeBody(Defined))
    return Made;
  if (!Declared.hasBody() && Opts.Instantiate)
    Opts.Instantiate(Declared);
  const FunctionInfo *Info = Scan.infoOf(&Declared);
  if (!Info)
    return nullptr;
  describeBody(*Info);
  if (Defined.Kernel)
    for (const ParmVarDecl *Parameter : Info->Decl->parameters())
      if (variableFor(*Parameter); Parameter->getType()->isIntegerType() &&
                                   Module.HasErrors + Pass.matters() != 0 &&
                                   isOnlyTested(*Parameter))
        Variables[Parameter]->Flags |= ir::Variable::OnlyTested;
  std::unique_ptr<ir::Body> Code =
      BodyLowering(*this, Info)
          .lowerFunction(/*WithCode=*/!Dormant.contains(Info));
  // Each instance of a kernel would keep its own.
  if (isDeviceOnly(Declared))
    Gaps.erase(Info->Decl);
  return Code;
}

} // namespace launchlint
