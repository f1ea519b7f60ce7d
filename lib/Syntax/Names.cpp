// What functions are called, and what kind they are.
#include "Syntax/FileScan.h"
#include "Syntax/Types.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace launchlint {

StringRef apiName(const FunctionDecl &Function) {
  return Function.getIdentifier() ? withoutStreamSuffix(Function.getName())
                                  : "";
}

bool isMacro(StringRef Name, const ASTContext &Context) {
  return Context.Idents.get(Name).hasMacroDefinition();
}

/// Whether the file's code names a global, declared or not.
static bool isUsed(StringRef Name, const ASTContext &Context) {
  const auto Known = Context.Idents.find(Name);
  if (Known == Context.Idents.end())
    return false;
  const DeclContext::lookup_result Declared =
      Context.getTranslationUnitDecl()->lookup(Known->getValue());
  return Declared.empty() ||
         llvm::any_of(Declared, std::mem_fn(&NamedDecl::isReferenced));
}

static ir::SharedMemoryMode sharedMemoryModeOf(const ASTContext &Context) {
  const auto Names = [&](std::initializer_list<StringRef> Modes) {
    return llvm::any_of(Modes,
                        [&](StringRef Name) { return isUsed(Name, Context); });
  };
  if (Names({"cudaSharedMemoryModeAllowOversizedSharedMemory",
             "cudaSharedMemoryModePreferOversizedSharedMemory",
             "CU_SHARED_MEMORY_MODE_ALLOW_OVERSIZED_SHARED_MEMORY",
             "CU_SHARED_MEMORY_MODE_PREFER_OVERSIZED_SHARED_MEMORY"}))
    return ir::SharedMemoryMode::Oversized;
  return Names({"cudaSharedMemoryModeAllowNonPortable",
                "CU_SHARED_MEMORY_MODE_ALLOW_NON_PORTABLE"})
             ? ir::SharedMemoryMode::NonPortable
             : ir::SharedMemoryMode::Default;
}

/// Nothing unless the macro is just a number at the end of the file.
static std::optional<unsigned> numberOfMacro(StringRef Name,
                                             const Preprocessor &Macros) {
  const MacroInfo *Macro = Macros.getMacroInfo(Macros.getIdentifierInfo(Name));
  unsigned Number = 0;
  return Macro && Macro->getNumTokens() == 1 &&
                 llvm::to_integer(Macros.getSpelling(Macro->tokens().front()),
                                  Number)
             ? std::optional(Number)
             : std::nullopt;
}

ir::Platform platformOf(const ASTContext &Context, const Preprocessor &Macros) {
  const auto HasAny = [&](std::initializer_list<StringRef> Names) {
    return llvm::any_of(Names,
                        [&](StringRef Name) { return isMacro(Name, Context); });
  };
  const bool IsHip = Context.getLangOpts().HIP || isMacro("__HIP__", Context);
  // hipExtGetLastError has kept the old meaning.
  const bool ReadsAsOfOld = IsHip && isUsed("hipExtGetLastError", Context) &&
                            !isUsed("hipGetLastError", Context) &&
                            !isUsed("hipPeekAtLastError", Context);
  return {
      .IsHip = IsHip,
      .ForgetsErrors =
          ReadsAsOfOld ||
          (IsHip && numberOfMacro("HIP_VERSION_MAJOR", Macros).value_or(7) < 7),
      .HasPerThreadStream = HasAny({"CUDA_API_PER_THREAD_DEFAULT_STREAM",
                                    "HIP_API_PER_THREAD_DEFAULT_STREAM"}),
      .UsesStableAbi = HasAny({"TORCH_TARGET_VERSION", "TORCH_STABLE_ONLY",
                               "LAUNCHLINT_TORCH_STABLE_ONLY"}),
      .Mode = sharedMemoryModeOf(Context),
      .Lanes = numberOfMacro(WavefrontMacro, Macros),
      .DefaultBound = numberOfMacro(DefaultBoundMacro, Macros),
      .MostRegisters = numberOfMacro(MostRegistersMacro, Macros)};
}

bool setsDevice(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return isDeviceGuard(*Constructor->getParent());
  return hasRole(apiName(Function), CallRole::SetDevice) ||
         llvm::is_contained({"set_device", "SetDevice", "MaybeSetDevice"},
                            apiName(Function));
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

bool isVirtual(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isVirtual();
}

bool isLambda(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->getParent()->isLambda();
}

bool isOpen(const FunctionDecl &Function) {
  return isVirtual(Function) ||
         (Function.isExternallyVisible() && !Function.isInlined() &&
          Function.getTemplateSpecializationKind() !=
              TSK_ImplicitInstantiation);
}

bool isInHeader(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return !SM.isInMainFile(SM.getExpansionLoc(D.getLocation()));
}

SmallVector<const FunctionDecl *, 2>
callOperatorsOf(const CXXRecordDecl &Closure) {
  SmallVector<const FunctionDecl *, 2> Operators;
  if (const FunctionTemplateDecl *Generic =
          Closure.getDependentLambdaCallOperator())
    for (const FunctionDecl *Instance : Generic->specializations())
      if (Instance->hasBody())
        Operators.push_back(Instance);
  if (Operators.empty() && Closure.getLambdaCallOperator())
    Operators.push_back(Closure.getLambdaCallOperator());
  return Operators;
}

const FunctionDecl *destructorOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const CXXRecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->isInvalidDecl() ||
      Record->hasTrivialDestructor())
    return nullptr;
  return Record->getDestructor();
}

std::string pathOf(SourceLocation Loc, const SourceManager &SM) {
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Loc)));
  return File ? SM.getFileManager().getCanonicalName(*File).str() : "";
}

Place placeOf(SourceLocation Loc, const SourceManager &SM) {
  if (Loc.isInvalid())
    return {};
  Loc = SM.getFileLoc(Loc);
  return {pathOf(Loc, SM), SM.getSpellingLineNumber(Loc),
          SM.getSpellingColumnNumber(Loc)};
}

PrintingPolicy portablePolicy(const ASTContext &Context) {
  PrintingPolicy Plain(Context.getLangOpts());
  Plain.AnonymousTagLocations = false;
#if LLVM_VERSION_MAJOR >= 20
  Plain.SuppressInlineNamespace =
      static_cast<unsigned>(PrintingPolicy::SuppressInlineNamespaceMode::All);
#endif
  return Plain;
}

/// A caller need not have seen that there is an explicit specialisation.
static const FunctionDecl *templateOf(const FunctionDecl *Function) {
  for (;;) {
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern(false);
        Pattern && Pattern != Function)
      return Pattern;
    if (const FunctionTemplateDecl *Primary = Function->getPrimaryTemplate())
      Function = Primary->getTemplatedDecl();
    else if (const FunctionDecl *Member =
                 Function->getInstantiatedFromMemberFunction())
      Function = Member;
    else
      return Function;
  }
}

uint64_t signatureOf(const FunctionDecl &Function) {
  const FunctionDecl *Written = templateOf(&Function);
  const auto *Prototype = Written->getType()->getAs<FunctionProtoType>();
  // Clang puts `int` in the place of a type that it does not know.
  if (!Prototype || Prototype->containsErrors() || Function.isExternC() ||
      Written->isInvalidDecl())
    return 0;
  const PrintingPolicy Plain = portablePolicy(Function.getASTContext());
  std::string Text = Prototype->isConst() ? "const" : "";
  for (const QualType Parameter : Prototype->param_types())
    Text +=
        "," +
        (Parameter->isDependentType()
             ? "T"
             : Parameter.getCanonicalType().getUnqualifiedType().getAsString(
                   Plain));
  return llvm::xxh3_64bits(Text);
}

std::string qualifiedNameOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  if (!Pattern)
    Pattern = &Function;
  std::string Name = Pattern->getNameAsString();
  for (const DeclContext *Scope = Pattern->getDeclContext();
       Scope && !Function.isExternC(); Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && Named->getIdentifier())
      Name.insert(0, Named->getName().str() + "::");
  return Name;
}

std::string displayNameOf(const FunctionDecl &Function) {
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Function.getNameForDiagnostic(
      Out, Function.getASTContext().getPrintingPolicy(), false);
  // Our declarations of a library have scopes that the library lacks.
  for (static const llvm::Regex Ours("launchlint::([a-z_]+::)*");
       Ours.match(Name);)
    Name = Ours.sub("", Name);
  // A lambda among the arguments is printed with its file's path.
  return Name.size() > limitOf(Tuning::NameLength) ||
                 StringRef(Name).contains("lambda")
             ? Function.getNameAsString()
             : Name;
}

} // namespace launchlint
