// Writes one layer of precompiled headers.
#include "Parse/Instantiator.h"
#include "Parse/Invocation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace launchlint {

namespace {

struct LayerAttempt {
  bool IsEager = true;
  /// An instance had an error, perhaps only for being made early.
  bool WasTooEager = false;
};

class LayerFinisher : public Instantiator {
public:
  LayerFinisher(Observations &Seen, LayerAttempt &Attempt)
      : Seen(Seen), Attempt(Attempt) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    const size_t Before = Seen.Errors.size();
    finishLayer(Attempt.IsEager);
    Attempt.WasTooEager = Seen.Errors.size() != Before;
    Seen.noteFiles(Context.getSourceManager());
  }

private:
  Observations &Seen;
  LayerAttempt &Attempt;
};

class PrecompileAction : public GeneratePCHAction {
public:
  PrecompileAction(Observations &Seen, LayerAttempt &Attempt)
      : Seen(Seen), Attempt(Attempt) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Seen.watch(Compiler.getPreprocessor());
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(std::make_unique<LayerFinisher>(Seen, Attempt));
    Both.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    return Both.back() ? std::make_unique<MultiplexConsumer>(std::move(Both))
                       : nullptr;
  }

private:
  Observations &Seen;
  LayerAttempt &Attempt;
};

} // namespace

static llvm::Error precompile(const ParseRequest &Request, StringRef Output,
                              IntrusiveRefCntPtr<SourceView> Files,
                              LayerAttempt &Attempt) {
  Observations Seen;
  std::shared_ptr<CompilerInvocation> Invocation =
      invocationFor(Request, Seen, Files);
  if (!Invocation)
    return firstError(Seen);
  Invocation->getFrontendOpts().OutputFile = Output;
  // With them, a header that was touched would lose its `#pragma once`.
  Invocation->getFrontendOpts().IncludeTimestamps = false;
  // Clang then keeps the text in the output, as its readers lack the file.
  Invocation->getPreprocessorOpts().addRemappedFile(
      Request.File,
      llvm::MemoryBuffer::getMemBuffer(Request.Generated.at(Request.File))
          .release());
  PrecompileAction Action(Seen, Attempt);
  execute(std::move(Invocation), Action, Seen, std::move(Files));
  const bool GaveUp = llvm::any_of(
      Seen.Errors, [](const ParseError &Error) { return Error.IsFatal; });
  return !GaveUp && !Seen.HasClash && llvm::sys::fs::exists(Output)
             ? llvm::Error::success()
             : firstError(Seen);
}

llvm::Error precompile(const ParseRequest &Request, StringRef Output,
                       IntrusiveRefCntPtr<SourceView> Files) {
  LayerAttempt Attempt;
  llvm::Error Failed = precompile(Request, Output, Files, Attempt);
  if (!Attempt.WasTooEager)
    return Failed;
  llvm::consumeError(std::move(Failed));
  Attempt.IsEager = false;
  return precompile(Request, Output, std::move(Files), Attempt);
}

} // namespace launchlint
