// Chooses what a module keeps of its file.
#include "Lower/Entities.h"
#include "Support/Portable.h"
#include "Syntax/SourceText.h"

using namespace clang;

namespace launchlint {

Entities::Entities(ASTContext &Context, Preprocessor &Macros, LowerOptions Opts)
    : Context(Context), SM(Context.getSourceManager()), Macros(Macros),
      Opts(std::move(Opts)) {
  fileFor(SM.getMainFileID());
  Module.MakeBody = [this](const ir::Function &Defined) {
    return makeBody(Defined);
  };
  Module.Platform = platformOf(Context, Macros);
  Module.Platform.AsksAboutPageableMemory = Scan.asksAboutPageableMemory();
  Module.Roles = Scan.roles();
  Module.HasErrors = Context.getDiagnostics().hasErrorOccurred();
  Module.HasMain = Scan.hasMain();
  Module.IsHeader = this->Opts.IsHeader;
}

/// Headers bring thousands of functions. Those that the file cannot run are
/// kept only if they call into another file, and then only for their calls.
llvm::DenseSet<const FunctionInfo *> Entities::chooseFunctions() {
  llvm::SetVector<const FunctionInfo *> Kept;
  const auto AddUsed = [&](size_t First) {
    for (size_t Next = First; Next < Kept.size(); ++Next) {
      const FunctionInfo &User = *Kept[Next];
      insertAll(Kept, User.Callees);
      insertAll(Kept, User.Mentioned);
      for (const StringRef Name : User.UnresolvedCallees)
        insertAll(Kept, Scan.named(Name));
      for (const DroppedCall &Call : First == 0 && !isDeviceOnly(*User.Decl)
                                         ? gapsOf(*User.Decl).droppedCalls()
                                         : ArrayRef<DroppedCall>())
        insertAll(Kept, Scan.named(Call.Name));
    }
  };
  const auto IsShared = [](const FunctionInfo *Info) {
    return !Info->Decl->isTemplated() && !isDeviceOnly(*Info->Decl) &&
           Info->does(ir::CallsUnseen | ir::CallsUnresolved | ir::ReadsError);
  };
  for (const FunctionInfo *Info : Scan.functions())
    if (Info->does(ir::Launches) ||
        (!isDeviceOnly(*Info->Decl) &&
         (!isInHeader(*Info->Decl) || Info->IsAddressTaken)) ||
        (isVirtual(*Info->Decl) && IsShared(Info)))
      Kept.insert(Info);
  AddUsed(0);
  const size_t Live = Kept.size();
  insertAll(Kept, filtered(Scan.functions(), IsShared));
  AddUsed(Live);
  for (const FunctionInfo *Info : Kept.getArrayRef().drop_front(Live))
    if (IsShared(Info) && !isVirtual(*Info->Decl))
      Dormant.insert(Info);
  return {Kept.begin(), Kept.end()};
}

/// Other files may launch them, and the GPU's pass is asked for some.
void Entities::lowerKernels() {
  const bool IsDevicePass = Opts.Pass >= PassKind::Device;
  for (const FunctionDecl *Text : std::vector(Scan.kernels().vec())) {
    SmallVector<const FunctionDecl *> Instances{Text};
    if (const FunctionTemplateDecl *Template =
            Text->getDescribedFunctionTemplate())
      Instances.assign(Template->spec_begin(), Template->spec_end());
    for (const FunctionDecl *Kernel : Instances)
      if (IsDevicePass
              ? std::ranges::binary_search(Opts.Kernels,
                                           Kernels.mangledNameOf(*Kernel))
              : isOpen(*Kernel) && !Kernel->isTemplated() && !isInHeader(*Text))
        functionFor(*Kernel);
  }
}

void Entities::listCheckers() {
  const SourceLocation End = SM.getLocForEndOfFile(SM.getMainFileID());
  std::vector<std::string> Names = Opts.MacroNames;
  Names.insert(Names.end(),
               {"C10_CUDA_KERNEL_LAUNCH_CHECK", "C10_CUDA_CHECK",
                "AT_CUDA_CHECK", "STD_CUDA_KERNEL_LAUNCH_CHECK",
                "STD_CUDA_CHECK", "checkCudaErrors", "CubDebugExit"});
  for (const std::string &Name : Names)
    if (const MacroInfo *Macro =
            Macros.getMacroInfo(Macros.getIdentifierInfo(Name));
        Macro && (Macro->isFunctionLike()
                      ? Macro->getNumParams() <= 1U + Macro->isVariadic()
                      : Macro->getNumTokens() == 1 &&
                            Macro->tokens().front().is(tok::identifier))) {
      Module.Checkers.push_back(Checks.checkerOf(Module.keep(Name), End));
      if (SM.isInMainFile(Macro->getDefinitionLoc()))
        Module.Checkers.back().Defined = locationOf(Macro->getDefinitionLoc());
    }
  for (const StringRef Name : Scan.checkNames().keys())
    Module.Checkers.push_back({Module.keep(Name)});
}

void Entities::listUnparsedUses(const FunctionInfo &Info,
                                std::set<StringRef> &Into) {
  // The files that instantiate a header's template tell what it calls.
  if (isDeviceOnly(*Info.Decl) || Dormant.contains(&Info) ||
      (isInHeader(*Info.Decl) && Info.Decl->isTemplated()))
    return;
  const Unparsed &Missing = gapsOf(*Info.Decl);
  for (const StringRef Name : Missing.mentions().keys())
    if (!Missing.isEmpty() &&
        llvm::none_of(Missing.droppedCalls(), [&](const DroppedCall &Call) {
          return Call.Name == Name;
        }))
      Into.insert(Module.keep(Name));
}

void Entities::lowerDeclarations() {
  lowerKernels();
  if (Opts.Pass >= PassKind::Device)
    return;
  const llvm::DenseSet<const FunctionInfo *> Kept = chooseFunctions();
  std::set<StringRef> UnparsedUses;
  for (const FunctionInfo *Info : Scan.functions())
    if (Kept.contains(Info) &&
        (!isDeviceOnly(*Info->Decl) || Info->does(ir::Launches))) {
      describeBody(*Info);
      Module.Definitions.push_back(functionFor(*Info->Decl));
      listUnparsedUses(*Info, UnparsedUses);
    }
  Module.UnparsedUses.assign(UnparsedUses.begin(), UnparsedUses.end());
  for (const auto &[Taken, IsBound] : Scan.addressUses().vec())
    if (!isDeviceOnly(*Taken))
      Module.AddressUses.emplace_back(functionFor(*Taken), IsBound);
  for (const auto &[Name, Bound] : Scan.boundNames().vec())
    Module.Bindings.emplace_back(Module.keep(Name), functionFor(*Bound));
  for (const VarDecl *Global : Scan.globals().vec())
    noteUsedAsGlobal(*Global);
  Module.FavouriteCheck = Module.keep(Checks.favourite());
  if (!Scan.sites().empty())
    listCheckers();
}

Lowering::Lowering(ASTContext &Context, Preprocessor &Macros, LowerOptions Opts)
    : Made(std::make_unique<Entities>(Context, Macros, std::move(Opts))) {
  Made->lowerDeclarations();
}

Lowering::~Lowering() = default;

ir::Module &Lowering::module() { return Made->Module; }

std::vector<SourceLocation> Lowering::launchTokens() const {
  std::vector<SourceLocation> Tokens;
  for (const LaunchSite &Site : Made->Scan.sites())
    Tokens.push_back(Site.Token);
  return Tokens;
}

unsigned Lowering::ordinalOf(SourceLocation Token) {
  return Made->ordinalOf(Token, Token);
}

bool Lowering::needsLibraryBodies() const {
  return Made->Scan.mayLaunchFromLibraries();
}

const llvm::StringMap<FileID> &Lowering::filesByPath() const {
  return Made->FilesByPath;
}

} // namespace launchlint
