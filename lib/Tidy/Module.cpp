// The clang-tidy module: one class, registered under the name of every check.
#include "Tidy/FileAnalysis.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;

namespace launchlint {
namespace {

/// nvcc 13 searches this folder by itself and Clang 22 does not, so the
/// toolkit's own headers would fail to compile.
void addCcclFolder(HeaderSearch &Search) {
  for (const DirectoryLookup &Folder : Search.search_dir_range())
    if (Folder.getName().ends_with("/cccl"))
      return;
  FileManager &Files = Search.getFileMgr();
  for (const DirectoryLookup &Folder : Search.search_dir_range())
    if (const std::string Path = Folder.getName().str();
        Files.getOptionalFileRef(Path + "/crt/host_defines.h")) {
      if (const auto Cccl = Files.getOptionalDirectoryRef(Path + "/cccl"))
        Search.AddSystemSearchPath(
            DirectoryLookup(*Cccl, SrcMgr::C_System, /*isFramework=*/false));
      return;
    }
}

class LaunchCheck : public tidy::ClangTidyCheck {
public:
  LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Kind(findCheck(Name)),
        Analysis(FileAnalysis::of(*Context)) {
    // Asking for an option is what makes --verify-config accept it.
    for (const StringRef Option : optionNames())
      if (const std::optional<StringRef> Value =
              Options.getLocalOrGlobal(Option))
        Given.emplace_back(Option, *Value);
  }

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CPlusPlus;
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    for (const auto &[Option, Value] : Given)
      Options.store(Stored, Option, Value);
  }

  void registerPPCallbacks(const SourceManager & /*SM*/, Preprocessor *PP,
                           Preprocessor * /*ModuleExpanderPP*/) override {
    Macros = PP;
    addCcclFolder(PP->getHeaderSearchInfo());
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    for (const Finding &Found : Analysis->findings(*Result.Context, *Macros))
      if (Found.Check == Kind->Name)
        report(Found);
  }

private:
  void report(const Finding &Found) {
    const SourceLocation Loc = Analysis->locationOf(Found.At);
    const std::vector<FixItHint> Hints = Analysis->hintsFor(Found);
    diag(Loc, "%0") << Found.Message
                    << (Found.FixIsSafe ? ArrayRef(Hints)
                                        : ArrayRef<FixItHint>());
    for (const Remark &Note : Found.Notes)
      diag(Analysis->locationOf(Note.At), "%0", DiagnosticIDs::Note)
          << Note.Text;
    if (!Found.FixTitle.empty() && !Found.FixIsSafe)
      diag(Loc, "%0", DiagnosticIDs::Note) << Found.FixTitle << ArrayRef(Hints);
  }

  const Check *Kind;
  std::shared_ptr<FileAnalysis> Analysis;
  std::vector<std::pair<StringRef, std::string>> Given;
  Preprocessor *Macros = nullptr;
};

class LaunchLintModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const Check &C : allChecks())
      Factories.registerCheck<LaunchCheck>(C.Name);
  }
};

const tidy::ClangTidyModuleRegistry::Add<LaunchLintModule>
    Registration("launchlint-module", "Checks CUDA kernel launches.");

} // namespace
} // namespace launchlint
