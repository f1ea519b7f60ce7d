#include "Parse/Invocation.h"
#include "Config/Paths.h"
#include "Syntax/Unparsed.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace launchlint {

std::shared_ptr<CompilerInvocation>
invocationFor(const ParseRequest &Request, Observations &Seen,
              IntrusiveRefCntPtr<SourceView> Files) {
  // The folder of a database from another machine may not exist.
  std::ignore = Files->setCurrentWorkingDirectory(Request.Directory);
  for (const auto &[Path, Text] : Request.Generated)
    Files->provide(Path, Text);
  if (Request.Edited)
    Files->show(*Request.Edited);
  for (const std::string &Path : Request.Claimed)
    Files->claim(Path);

  const std::vector<std::string> Arguments = Request.Command.all();
  const std::string Resources = "-resource-dir=" + clangResourceFolder().str();
  const std::string Program =
      clangResourceFolder().str() + "/../../../bin/clang++";
  const std::string Unparsed =
      "-D" + UnparsedToken.str() + "=" + UnparsedCallee.str() + "()";

  // A guessed spelling would stand in the AST as if it had been written.
  std::vector<const char *> Words{
      Program.c_str(),       "--no-default-config", "-fsyntax-only", "-w",
      "-fno-spell-checking", Resources.c_str(),     Unparsed.c_str()};
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());
  Words.push_back(Request.File.c_str());

  DiagnosticOptions Quiet;
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(*Files, Quiet, &Seen,
                                                  /*ShouldOwnClient=*/false);
  How.Diags->setIgnoreAllWarnings(true);
  How.VFS = std::move(Files);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Words, How);
  if (!Invocation)
    return nullptr;
  // A worker goes on to other files.
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Invocation->getLangOpts().PCHInstantiateTemplates = false;
  Invocation->getFrontendOpts().SkipFunctionBodies = !Request.InFull;
  Invocation->getFrontendOpts().ModuleFileExtensions = {Seen.carrier()};
  PreprocessorOptions &Preprocessing = Invocation->getPreprocessorOpts();
  Preprocessing.AllowPCHWithCompilerErrors = true;
  if (!Request.InFull && !Request.Precompiled.empty()) {
    Preprocessing.ImplicitPCHInclude = Request.Precompiled;
    // The cache has compared the contents, which Clang would do by date.
    Preprocessing.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
    llvm::erase_if(Preprocessing.Includes, [&](const std::string &Name) {
      return !llvm::is_contained(Request.Command.Project, "--include=" + Name);
    });
  }
  return Invocation;
}

void execute(std::shared_ptr<CompilerInvocation> Invocation,
             FrontendAction &Action, Observations &Seen,
             IntrusiveRefCntPtr<SourceView> Files) {
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(std::move(Files));
  Compiler.createDiagnostics(&Seen, /*ShouldOwnClient=*/false);
  Compiler.createFileManager();
  Compiler.ExecuteAction(Action);
}

llvm::Error firstError(const Observations &Seen) {
  return failure(Seen.Errors.empty() ? "Clang could not be started for it"
                                     : Seen.Errors.front().Message);
}

} // namespace launchlint
