// clangd with our checks linked in. clangd has no interface for this, so the
// linker's --wrap sends a few of its calls here first; CMakeLists.txt names
// them.
#include "Command/Toolchain.h"
#include "Commands.h"
#include "Config/Settings.h"
#include "Server/Answers.h"
#include "Symbols.h"
#include "clang/AST/ASTContext.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/FunctionExtras.h"

using namespace clang;

using TidyProvider =
    llvm::unique_function<void(tidy::ClangTidyOptions &, StringRef) const>;

// Debian ships clangd's archives without their headers.
namespace clang::clangd {
int clangdMain(int Count, char **Words);
TidyProvider provideDefaultChecks();
struct PublishDiagnosticsParams;

class SymbolIndex {
public:
  virtual ~SymbolIndex();
};
namespace remote {
std::unique_ptr<SymbolIndex> getClient(StringRef Address, StringRef IndexRoot);

/// The real one needs gRPC. clangd goes on without a remote index.
std::unique_ptr<SymbolIndex> getClient(StringRef /*Address*/,
                                       StringRef /*IndexRoot*/) {
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd

namespace launchlint {

/// Declares the wrapper `Name`, and `Name##Original` for the function itself.
#define LAUNCHLINT_WRAP(Symbol, Name, ...)                                     \
  auto Name __VA_ARGS__ __asm__("__wrap_" Symbol);                             \
  auto Name##Original __VA_ARGS__ __asm__("__real_" Symbol)

LAUNCHLINT_WRAP(IS_FAST_CHECK, isFastCheck,
                (StringRef Name)->std::optional<bool>);
LAUNCHLINT_WRAP(PROVIDE_CONFIG, provideConfig, ()->TidyProvider);
LAUNCHLINT_WRAP(
    DIAGNOSTICS_TO_JSON, diagnosticsToJson,
    (const clangd::PublishDiagnosticsParams &Params)->llvm::json::Value);
LAUNCHLINT_WRAP(RESOURCES_PATH, resourcesPath,
                (const char *Program, void *Address)->std::string);
LAUNCHLINT_WRAP(LOAD_DATABASE, loadDatabase,
                (StringRef Text, std::string &Error,
                 tooling::JSONCommandLineSyntax Syntax)
                    ->std::unique_ptr<tooling::JSONCompilationDatabase>);
LAUNCHLINT_WRAP(CREATE_INVOCATION, makeInvocation,
                (ArrayRef<const char *> Command, CreateInvocationOptions How)
                    ->std::unique_ptr<CompilerInvocation>);
LAUNCHLINT_WRAP(BUILD_PREAMBLE, buildPreamble,
                (const CompilerInvocation &Invocation,
                 const llvm::MemoryBuffer *Text, PreambleBounds Bounds,
                 IntrusiveRefCntPtr<DiagnosticsEngine> Diagnostics,
                 IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                 std::shared_ptr<PCHContainerOperations> Containers,
                 bool InMemory, StringRef Storage, PreambleCallbacks &Callbacks)
                    ->llvm::ErrorOr<PrecompiledPreamble>);

/// clangd drops the checks that it does not know to be fast.
std::optional<bool> isFastCheck(StringRef Name) {
  return findCheck(Name) ? true : isFastCheckOriginal(Name);
}

/// Our defaults come after .clang-tidy and before .clangd.
TidyProvider provideConfig() {
  return [FromConfig = provideConfigOriginal(),
          Defaults = clangd::provideDefaultChecks()](
             tidy::ClangTidyOptions &Options, StringRef File) {
    // clangd's own defaults apply only if nobody has named any check.
    tidy::ClangTidyOptions WithoutOurs = Options;
    FromConfig(WithoutOurs, File);
    if (WithoutOurs.Checks.value_or("").empty())
      Defaults(Options, File);
    Options.Checks = withDefaultChecks(Options.Checks.value_or(""));
    FromConfig(Options, File);
  };
}

/// clangd links every check to a page on LLVM's site, which has none of ours.
llvm::json::Value
diagnosticsToJson(const clangd::PublishDiagnosticsParams &Params) {
  llvm::json::Value Published = diagnosticsToJsonOriginal(Params);
  for (llvm::json::Value &Item :
       *Published.getAsObject()->getArray("diagnostics"))
    if (llvm::json::Object &Diagnostic = *Item.getAsObject();
        const Check *Kind =
            findCheck(Diagnostic.getString("code").value_or("")))
      Diagnostic["codeDescription"] =
          llvm::json::Object{{"href", uriOf(pagePathOf(Kind->Name))}};
  return Published;
}

std::string resourcesPath(const char * /*Program*/, void * /*Address*/) {
  return clangResourceFolder().str();
}

std::unique_ptr<tooling::JSONCompilationDatabase>
loadDatabase(StringRef Text, std::string &Error,
             tooling::JSONCommandLineSyntax Syntax) {
  return loadDatabaseOriginal(translateDatabase(Text), Error, Syntax);
}

std::unique_ptr<CompilerInvocation>
makeInvocation(ArrayRef<const char *> Command, CreateInvocationOptions How) {
  const llvm::ErrorOr<std::string> Directory =
      How.VFS ? How.VFS->getCurrentWorkingDirectory() : std::string();
  const std::vector<std::string> Words =
      completeCommand(Command, Directory ? *Directory : "");
  return makeInvocationOriginal(
      llvm::to_vector(llvm::map_range(
          Words, [](const std::string &Word) { return Word.c_str(); })),
      std::move(How));
}

namespace {
/// Kernels and check helpers live in headers, whose bodies clangd would skip.
class KeepProjectBodies : public PreambleCallbacks {
public:
  explicit KeepProjectBodies(PreambleCallbacks &Inner) : Inner(Inner) {}

  void BeforeExecute(CompilerInstance &Compiler) override {
    Running = &Compiler;
    Inner.BeforeExecute(Compiler);
  }
  void AfterExecute(CompilerInstance &Compiler) override {
    Inner.AfterExecute(Compiler);
  }
  void AfterPCHEmitted(ASTWriter &Writer) override {
    Inner.AfterPCHEmitted(Writer);
  }
  void HandleTopLevelDecl(DeclGroupRef Group) override {
    Inner.HandleTopLevelDecl(Group);
    // These would be loaded again at every edit, for diagnostics in headers
    // that the editor never shows.
    if (Sema &S = Running->getSema(); S.getLangOpts().CUDA) {
      S.DeclsToCheckForDeferredDiags.clear();
      S.UnusedFileScopedDecls.erase(
          S.UnusedFileScopedDecls.begin(nullptr, /*LocalOnly=*/true),
          S.UnusedFileScopedDecls.end());
    }
  }
  std::unique_ptr<PPCallbacks> createPPCallbacks() override {
    return Inner.createPPCallbacks();
  }
  CommentHandler *getCommentHandler() override {
    return Inner.getCommentHandler();
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceManager &SM = D->getASTContext().getSourceManager();
    return (!D->getASTContext().getLangOpts().CUDA ||
            SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation()))) &&
           Inner.shouldSkipFunctionBody(D);
  }

private:
  PreambleCallbacks &Inner;
  CompilerInstance *Running = nullptr;
};
} // namespace

llvm::ErrorOr<PrecompiledPreamble>
buildPreamble(const CompilerInvocation &Invocation,
              const llvm::MemoryBuffer *Text, PreambleBounds Bounds,
              IntrusiveRefCntPtr<DiagnosticsEngine> Diagnostics,
              IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
              std::shared_ptr<PCHContainerOperations> Containers, bool InMemory,
              StringRef Storage, PreambleCallbacks &Callbacks) {
  KeepProjectBodies Keeping(Callbacks);
  return buildPreambleOriginal(Invocation, Text, Bounds, std::move(Diagnostics),
                               std::move(Files), std::move(Containers),
                               InMemory, Storage, Keeping);
}

} // namespace launchlint

int main(int Count, char **Words) {
  return clang::clangd::clangdMain(Count, Words);
}
