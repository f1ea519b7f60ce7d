#include "Frontend/Parser.h"
#include "Config/Paths.h"
#include "Program/Program.h"
#include "Program/SourceText.h"
#include "Program/Unparsed.h"
#include "Support/Budget.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace launchlint {

namespace {

struct Observations : DiagnosticConsumer {
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    const SourceLocation Loc = Info.getLocation();
    const bool IsFatal = Level == DiagnosticsEngine::Fatal;
    // An error in a library has a note here if our code instantiated it.
    ConcernsProject |=
        IsFatal ||
        ((Level == DiagnosticsEngine::Error ||
          (Level == DiagnosticsEngine::Note && !Errors.empty())) &&
         (Loc.isInvalid() || !Info.getSourceManager().isInSystemHeader(Loc)));
    if (Level < DiagnosticsEngine::Error)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Errors.push_back({Loc, Message.str().str(), IsFatal,
                      Info.getID() == diag::err_pp_hash_error});
  }

  std::vector<ParseError> Errors;
  bool ConcernsProject = false;
  std::vector<std::string> MissingHeaders;
  std::vector<SourceLocation> LaunchTokens;
  std::vector<SourceRange> Skipped;
};

/// A missing header would be fatal, and stop all template instantiation.
class SkipMissingHeaders : public PPCallbacks {
public:
  explicit SkipMissingHeaders(std::vector<std::string> &Names) : Names(Names) {}

  bool FileNotFound(StringRef Name) override {
    Names.push_back(Name.str());
    return true;
  }

private:
  std::vector<std::string> &Names;
};

class RecordSkippedText : public PPCallbacks {
public:
  explicit RecordSkippedText(std::vector<SourceRange> &Ranges)
      : Ranges(Ranges) {}

  void SourceRangeSkipped(SourceRange Range,
                          SourceLocation /*EndifLoc*/) override {
    Ranges.push_back(Range);
  }

private:
  std::vector<SourceRange> &Ranges;
};

/// Instantiates host templates, and device templates only when asked: they are
/// most of the cost of a typical CUDA file.
class LazyInstantiation : public SemaConsumer {
public:
  LazyInstantiation(Observations &Seen,
                    llvm::function_ref<void(const Parsed &)> Use)
      : Seen(Seen), Use(Use) {}

  void InitializeSema(Sema &Semantics) override { S = &Semantics; }

  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceManager &SM = S->getSourceManager();
    return SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation()));
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    S->TUScope = S->getCurScope();
    instantiatePending();
    // The analysis is more wary after an error, which a skipped body can cause.
    if (!Seen.ConcernsProject)
      Context.getDiagnostics().Reset(/*soft=*/true);
    Use({Context, S->getPreprocessor(), std::vector(Seen.Errors),
         Seen.MissingHeaders, Seen.LaunchTokens,
         [this](const FunctionDecl &Function) { instantiate(Function); },
         Seen.Skipped});
  }

private:
  void instantiate(const FunctionDecl &Function) {
    auto &Instance = const_cast<FunctionDecl &>(Function);
    if (Instance.isImplicitlyInstantiable() ||
        Instance.getTemplateSpecializationKind() ==
            TSK_ExplicitInstantiationDefinition)
      S->InstantiateFunctionDefinition(Instance.getPointOfInstantiation(),
                                       &Instance, /*Recursive=*/false,
                                       /*DefinitionRequired=*/false,
                                       /*AtEndOfTU=*/true);
  }

  bool launchesFromDevice(const FunctionDecl &Function) {
    const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
    const auto [Known, IsNew] = Launching.try_emplace(Pattern, false);
    if (IsNew && Pattern)
      Known->second =
          textOf(Pattern->getSourceRange(), Function.getASTContext())
              .contains("<<<");
    return Known->second;
  }

  void instantiatePending() {
    S->DefineUsedVTables();
    for (unsigned Round = 0; !S->PendingInstantiations.empty() &&
                             !exceeds(Round + 1, Budget::InstantiationRounds);
         ++Round) {
      for (const auto &[Pending, Loc] :
           std::exchange(S->PendingInstantiations, {})) {
        if (auto *Variable = dyn_cast<VarDecl>(Pending))
          S->InstantiateVariableDefinition(Loc, Variable, /*Recursive=*/false,
                                           /*DefinitionRequired=*/false,
                                           /*AtEndOfTU=*/true);
        else if (const auto *Function = cast<FunctionDecl>(Pending);
                 !shouldSkipFunctionBody(Pending) &&
                 (!isDeviceOnly(*Function) || launchesFromDevice(*Function)))
          instantiate(*Function);
      }
      S->DefineUsedVTables();
    }
  }

  Observations &Seen;
  llvm::function_ref<void(const Parsed &)> Use;
  Sema *S = nullptr;
  llvm::DenseMap<const FunctionDecl *, bool> Launching;
};

class AnalyseAction : public ASTFrontendAction {
public:
  AnalyseAction(Observations &Seen, bool InFull,
                llvm::function_ref<void(const Parsed &)> Use)
      : Seen(Seen), InFull(InFull), Use(Use) {}

  /// For a prefix, Sema leaves pending instantiations to us.
  TranslationUnitKind getTranslationUnitKind() override {
    return InFull ? TU_Complete : TU_Prefix;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(
        std::make_unique<SkipMissingHeaders>(Seen.MissingHeaders));
    PP.addPPCallbacks(std::make_unique<RecordSkippedText>(Seen.Skipped));
    PP.setTokenWatcher([this,
                        &SM = Compiler.getSourceManager()](const Token &T) {
      const bool IsLaunch = T.is(tok::lesslessless) ||
                            (T.is(tok::identifier) &&
                             findLaunchCall(T.getIdentifierInfo()->getName()));
      if (IsLaunch && !AfterOperator &&
          !SM.isInSystemHeader(SM.getExpansionLoc(T.getLocation())))
        Seen.LaunchTokens.push_back(T.getLocation());
      AfterOperator = T.is(tok::kw_operator);
    });
    return std::make_unique<LazyInstantiation>(Seen, Use);
  }

private:
  Observations &Seen;
  bool InFull;
  llvm::function_ref<void(const Parsed &)> Use;
  bool AfterOperator = false;
};

} // namespace

StringRef ParseError::missingName() const {
  const StringRef Text = Message;
  return Text.starts_with("use of undeclared identifier") ||
                 Text.starts_with("unknown type name")
             ? Text.split('\'').second.split('\'').first
             : "";
}

static std::shared_ptr<CompilerInvocation>
invocationFor(ArrayRef<std::string> Arguments, StringRef File,
              Observations &Seen, IntrusiveRefCntPtr<SourceView> Files) {
  const std::string Resources = "-resource-dir=" + clangResourceFolder().str();
  const std::string Program =
      clangResourceFolder().str() + "/../../../bin/clang++";
  const std::string Unparsed =
      "-D" + UnparsedToken.str() + "=" + UnparsedCallee.str() + "()";
  const std::string Input = File.str();
  // A guessed spelling would stand in the AST as if it had been written.
  std::vector<const char *> Words{
      Program.c_str(),       "--no-default-config", "-fsyntax-only", "-w",
      "-fno-spell-checking", Resources.c_str(),     Unparsed.c_str()};
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());
  Words.push_back(Input.c_str());

  DiagnosticOptions Quiet;
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(*Files, Quiet, &Seen,
                                                  /*ShouldOwnClient=*/false);
  How.Diags->setIgnoreAllWarnings(true);
  How.VFS = std::move(Files);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Words, How);
  if (!Invocation)
    return nullptr;
  // The worker's process ends soon after.
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Invocation->getLangOpts().PCHInstantiateTemplates = false;
  // Skipping bodies trips over a few constructors in libcu++, harmlessly.
  Invocation->getPreprocessorOpts().AllowPCHWithCompilerErrors = true;
  return Invocation;
}

static void execute(std::shared_ptr<CompilerInvocation> Invocation,
                    FrontendAction &Action, Observations &Seen,
                    IntrusiveRefCntPtr<SourceView> Files) {
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(std::move(Files));
  Compiler.createDiagnostics(&Seen, /*ShouldOwnClient=*/false);
  Compiler.createFileManager();
  Compiler.ExecuteAction(Action);
}

static llvm::Error firstError(const Observations &Seen) {
  return failure(Seen.Errors.empty() ? "Clang could not be started for it"
                                     : Seen.Errors.front().Message);
}

llvm::Error parse(const ParseRequest &Request,
                  IntrusiveRefCntPtr<SourceView> Files,
                  llvm::function_ref<void(const Parsed &)> Use) {
  // The folder of a database from another machine may not exist.
  std::ignore = Files->setCurrentWorkingDirectory(Request.Directory);
  for (const auto &[Path, Text] : Request.Generated)
    Files->provide(Path, Text);
  Files->show(Request.Edited);
  for (const std::string &Path : Request.Claimed)
    Files->claim(Path);
  Observations Seen;
  std::shared_ptr<CompilerInvocation> Invocation =
      invocationFor(Request.Command.all(), Request.File, Seen, Files);
  if (!Invocation)
    return firstError(Seen);
  Invocation->getFrontendOpts().SkipFunctionBodies = !Request.InFull;
  if (!Request.InFull && !Request.Precompiled.empty()) {
    PreprocessorOptions &Preprocessing = Invocation->getPreprocessorOpts();
    Preprocessing.ImplicitPCHInclude = Request.Precompiled;
    // The cache has compared the contents, which Clang would do by date.
    Preprocessing.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
    llvm::erase_if(Preprocessing.Includes, [&](const std::string &Name) {
      return !llvm::is_contained(Request.Command.Project, "--include=" + Name);
    });
  }
  const auto LacksStandardHeaders = [&] {
    return llvm::is_contained(Seen.MissingHeaders, "cstdlib") ||
           llvm::is_contained(Seen.MissingHeaders, "features.h");
  };
  bool WasUsed = false;
  const auto Note = [&](const Parsed &Unit) {
    WasUsed = true;
    if (!LacksStandardHeaders())
      Use(Unit);
  };
  AnalyseAction Action(Seen, Request.InFull, Note);
  execute(std::move(Invocation), Action, Seen, std::move(Files));
  if (LacksStandardHeaders())
    return failure(NoStandardHeaders);
  return WasUsed ? llvm::Error::success() : firstError(Seen);
}

llvm::Error precompile(ArrayRef<std::string> Arguments, StringRef Output,
                       IntrusiveRefCntPtr<SourceView> Files) {
  Observations Seen;
  // Forced includes are looked for in the working directory first.
  const std::string Folder = installPrefix() + "/share/launchlint";
  std::ignore = Files->setCurrentWorkingDirectory(Folder);
  std::shared_ptr<CompilerInvocation> Invocation =
      invocationFor(Arguments, Folder + "/prelude.cu", Seen, Files);
  if (!Invocation)
    return firstError(Seen);
  Invocation->getFrontendOpts().OutputFile = Output;
  // Nothing but system headers is read.
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  GeneratePCHAction Action;
  execute(std::move(Invocation), Action, Seen, std::move(Files));
  const bool GaveUp = llvm::any_of(
      Seen.Errors, [](const ParseError &Error) { return Error.IsFatal; });
  return !GaveUp && llvm::sys::fs::exists(Output) ? llvm::Error::success()
                                                  : firstError(Seen);
}

} // namespace launchlint
