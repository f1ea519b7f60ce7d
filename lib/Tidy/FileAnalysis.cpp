#include "Tidy/FileAnalysis.h"
#include "Analysis/Analysis.h"
#include "Config/Matching.h"
#include "Config/NoLint.h"
#include "Config/Paths.h"
#include "Fix/Editor.h"
#include "Lower/Lower.h"
#include "Tidy/SharedEdits.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace clang;

namespace launchlint {

std::shared_ptr<FileAnalysis> FileAnalysis::of(tidy::ClangTidyContext &Tidy) {
  // clangd makes checks on many threads.
  static std::mutex Lock;
  static std::map<const void *, std::weak_ptr<FileAnalysis>> Living;
  const std::scoped_lock Held(Lock);
  std::erase_if(Living,
                [](const auto &Entry) { return Entry.second.expired(); });
  std::shared_ptr<FileAnalysis> Shared = Living[&Tidy].lock();
  if (!Shared)
    Living[&Tidy] = Shared = std::make_shared<FileAnalysis>(Tidy);
  return Shared;
}

FileAnalysis::FileAnalysis(tidy::ClangTidyContext &Tidy)
    : Tidy(Tidy),
      Folder(llvm::sys::path::parent_path(
          realPath(Tidy.getCurrentFile(), Tidy.getCurrentBuildDirectory()))) {}

llvm::Error FileAnalysis::configure() {
  if (llvm::Error Bad =
          readSettings(Tidy.getOptions(), Folder).moveInto(Configured))
    return Bad;
  if (!Configured.ResourcesFile.empty())
    if (llvm::Error Bad = readResources(Configured.ResourcesFile)
                              .moveInto(Configured.Analysis.Resources))
      return Bad;
  return Configured.BaselineFile.empty()
             ? llvm::Error::success()
             : readBaseline(Configured.BaselineFile).moveInto(Accepted);
}

/// The targets of the compile command, which only macros tell in the host pass.
static std::vector<Target> targetsOf(Preprocessor &PP) {
  const MacroInfo *Translated =
      PP.getMacroInfo(PP.getIdentifierInfo("__LAUNCHLINT_TARGETS__"));
  const MacroInfo *List =
      Translated ? Translated
                 : PP.getMacroInfo(PP.getIdentifierInfo("__CUDA_ARCH_LIST__"));
  std::string Names;
  for (const Token &T : List ? List->tokens() : ArrayRef<Token>())
    if (unsigned Number = 0;
        !StringRef(PP.getSpelling(T)).getAsInteger(10, Number) && Number != 0)
      if (const std::optional<Target> Named = targetFor(Number / 10))
        Names += Named->processor() + " ";
  // Clang says 520 when no target was asked for.
  if (!Translated && Names == "sm_52 ")
    return {};
  return llvm::cantFail(parseTargets(Names));
}

/// Those that a fix may use. To list all would read a whole preamble.
static std::vector<std::string> macroNamesFor(const Options &Opts,
                                              const Preprocessor &PP) {
  std::vector<std::string> Names{
      StringRef(Opts.ErrorCheckMacro).rtrim("()").str()};
  for (const auto &Macro :
       PP.macros(Opts.Checks.contains("cuda-risk-unbounded")))
    if (mayNameACheck(Macro.first->getName()))
      Names.push_back(Macro.first->getName().str());
  return Names;
}

SourceLocation FileAnalysis::locationOf(const Place &At) const {
  const FileID File = FilesByPath.lookup(At.File);
  return File.isValid() ? Sources->translateLineCol(File, At.Line, At.Column)
                        : SourceLocation();
}

std::vector<FixItHint> FileAnalysis::hintsFor(const Finding &Found) const {
  std::vector<FixItHint> Hints;
  for (const TextEdit &Edit : joined(Found.Edits)) {
    const SourceLocation Begin =
        Sources->getComposedLoc(FilesByPath.lookup(Edit.File), Edit.Offset);
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(
            Begin, Begin.getLocWithOffset(static_cast<int>(Edit.Length))),
        Edit.Text));
  }
  return Hints;
}

ArrayRef<Finding> FileAnalysis::findings(ASTContext &Context,
                                         Preprocessor &Macros) {
  if (Findings)
    return *Findings;
  const SourceManager &SM = Context.getSourceManager();
  if (llvm::Error Bad = configure())
    Tidy.diag("clang-tidy-config", SM.getLocForStartOfFile(SM.getMainFileID()),
              "launchlint: %0", DiagnosticIDs::Error)
        << toString(std::move(Bad));
  Options &Opts = Configured.Analysis;
  for (const Check &C : allChecks())
    if (Tidy.isCheckEnabled(C.Name))
      Opts.Checks.insert(C.Name);
  if (Opts.Targets.empty()) {
    Opts.Targets = targetsOf(Macros);
    Opts.SuitsNewerTargets =
        Macros.isMacroDefined("__LAUNCHLINT_SUITS_NEWER__");
  }
  Opts.MainFileOnly = Tidy.areDiagsSelfContained();

  Lowering Lowered(Context, Macros,
                   {.MacroNames = macroNamesFor(Opts, Macros)});
  Catalogue NoOtherFiles;
  Program Linked(Lowered.module(), {}, /*AnyPassSuffices=*/false, NoOtherFiles);
  Report Result = analyze(Linked, Opts);
  Sources = &SM;
  FilesByPath = Lowered.filesByPath();

  tidy::NoLintDirectiveHandler Comments;
  const std::string Anchor =
      Accepted.empty()
          ? ""
          : anchorOf(findProjectRoot(
                Folder, llvm::sys::path::parent_path(Configured.BaselineFile)));
  Findings.emplace();
  for (Finding &Found : Result.Findings)
    if (!Configured.Exclude.matches(Found.Path) &&
        !Configured.excludesFrom(Found.Check, Found.Path) &&
        llvm::none_of(Found.CommentPlaces, [&](const Place &At) {
          return isSilenced(Found.Check, locationOf(At), SM, Comments);
        }))
      Findings->push_back(std::move(Found));
  dropMatched(*Findings, Accepted, Anchor);
  if (!Opts.MainFileOnly)
    shareEdits(*Findings, [&](StringRef File) {
      return SM.getBufferData(FilesByPath.lookup(File));
    });
  return *Findings;
}

} // namespace launchlint
