#include "Parse/Parser.h"
#include "Config/Paths.h"
#include "Parse/Instantiator.h"
#include "Parse/Invocation.h"
#include "Syntax/SourceText.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace launchlint {

namespace {

class Analyser : public Instantiator {
public:
  Analyser(Observations &Seen, llvm::function_ref<void(const Parsed &)> Use)
      : Seen(Seen), Use(Use) {}

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  Observations &Seen;
  llvm::function_ref<void(const Parsed &)> Use;
};

class AnalyseAction : public ASTFrontendAction {
public:
  AnalyseAction(Observations &Seen, bool InFull,
                llvm::function_ref<void(const Parsed &)> Use)
      : Seen(Seen), InFull(InFull), Use(Use) {}

  TranslationUnitKind getTranslationUnitKind() override {
    return InFull ? TU_Complete : TU_Prefix;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Seen.watch(Compiler.getPreprocessor());
    return std::make_unique<Analyser>(Seen, Use);
  }

private:
  Observations &Seen;
  bool InFull;
  llvm::function_ref<void(const Parsed &)> Use;
};

} // namespace

/// Those of the project, in their order. To load all that a precompiled file
/// holds would cost more than the analysis.
static std::vector<Decl *> topLevelDeclsOf(ASTContext &Context,
                                           ArrayRef<FileID> Precompiled) {
  const SourceManager &SM = Context.getSourceManager();
  SmallVector<Decl *> Loaded;
  for (const FileID File : Precompiled)
    Context.getExternalSource()->FindFileRegionDecls(
        File, 0, SM.getFileIDSize(File), Loaded);
  llvm::erase_if(Loaded, [](const Decl *D) {
    return !isa<TranslationUnitDecl>(D->getLexicalDeclContext());
  });
  llvm::stable_sort(Loaded, [&](const Decl *A, const Decl *B) {
    return comesBefore(SM.getFileLoc(A->getLocation()),
                       SM.getFileLoc(B->getLocation()), SM);
  });
  std::vector<Decl *> All(Loaded.begin(), Loaded.end());
  llvm::copy_if(Context.getTranslationUnitDecl()->noload_decls(),
                std::back_inserter(All),
                [](const Decl *D) { return !D->isFromASTFile(); });
  return All;
}

void Analyser::HandleTranslationUnit(ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  std::vector<FileID> Precompiled;
  Precompiled.reserve(Seen.Files.size());
  for (const SourceLocation Start : Seen.Files)
    Precompiled.push_back(SM.getFileID(Start));
  Seen.noteFiles(SM);
  finishFile();
  Context.setTraversalScope(topLevelDeclsOf(Context, Precompiled));

  // The analysis is more wary after an error, which a skipped body can cause,
  // and which a precompiled header may have had.
  DiagnosticsEngine &Diags = Context.getDiagnostics();
  const std::vector<ParseError> Errors = Seen.Errors;
  if (!Seen.ConcernsProject)
    Diags.Reset(/*soft=*/true);
  else if (!Diags.hasErrorOccurred())
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "inherited"));
  Use({Context, sema().getPreprocessor(), Errors, Seen.MissingHeaders,
       Seen.LaunchTokens,
       [this](const FunctionDecl &Function) { instantiate(Function); },
       Seen.Skipped, Seen.Files, Precompiled});
}

llvm::Error parse(const ParseRequest &Request,
                  IntrusiveRefCntPtr<SourceView> Files,
                  llvm::function_ref<void(const Parsed &)> Use) {
  Observations Seen;
  std::shared_ptr<CompilerInvocation> Invocation =
      invocationFor(Request, Seen, Files);
  if (!Invocation)
    return firstError(Seen);
  const auto LacksStandardHeaders = [&] {
    return llvm::is_contained(Seen.MissingHeaders, "cstdlib") ||
           llvm::is_contained(Seen.MissingHeaders, "features.h");
  };
  bool WasUsed = false;
  const auto Note = [&](const Parsed &Unit) {
    WasUsed = !Seen.HasClash;
    if (WasUsed && !LacksStandardHeaders())
      Use(Unit);
  };
  AnalyseAction Action(Seen, Request.InFull, Note);
  execute(std::move(Invocation), Action, Seen, std::move(Files));
  if (LacksStandardHeaders())
    return failure(NoStandardHeaders);
  return WasUsed ? llvm::Error::success() : firstError(Seen);
}

} // namespace launchlint
