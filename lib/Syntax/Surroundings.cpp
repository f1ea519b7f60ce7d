#include "Syntax/Surroundings.h"
#include "Syntax/SourceLines.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

void Surroundings::Lead::add(const Lead &Other) {
  IsOpen |= Other.IsOpen;
  MayBeMacro |= Other.MayBeMacro;
  Opens = std::max(Opens, Other.Opens);
}

static ir::ParallelRegion regionOfPragma(const SourceLine &Line) {
  if (Line.word(2) != "omp" && Line.word(2) != "acc")
    return ir::ParallelRegion::None;
  for (size_t Index = 0; Index < Line.Tokens.size(); ++Index)
    if (Line.word(Index) == "default" && Line.word(Index + 2) == "none")
      return ir::ParallelRegion::ListsItsVariables;
  return ir::ParallelRegion::Structured;
}

void Surroundings::scan(FileID File) {
  struct Conditional {
    Lead Before;
    Lead AfterBranches;
    bool HasElse = false;
  };
  SmallVector<Conditional> Open;
  Lead Now;
  for (const SourceLine &Line : Lines.of(File)) {
    if (Line.opensConditional()) {
      Open.push_back({Now, {}});
    } else if (Line.startsOtherBranch() && !Open.empty()) {
      Open.back().AfterBranches.add(std::exchange(Now, Open.back().Before));
      Open.back().HasElse = Line.directive() == "else";
    } else if (Line.directive() == "endif" && !Open.empty()) {
      const Conditional Closed = Open.pop_back_val();
      Now.add(Closed.AfterBranches);
      Now.add(Closed.HasElse ? Lead() : Closed.Before);
    } else if (Line.directive() == "pragma") {
      Now.add({/*IsOpen=*/true, /*MayBeMacro=*/false, regionOfPragma(Line)});
    } else if (!Line.isDirective()) {
      for (const Token &T : Line.Tokens) {
        if (Now.IsOpen)
          Leads[T.getLocation()] = Now;
        Now = {!T.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::colon),
               T.isOneOf(tok::raw_identifier, tok::r_paren)};
      }
    }
  }
}

Surroundings::Lead Surroundings::leadOf(SourceLocation Loc) {
  const SourceManager &SM = Context.getSourceManager();
  Loc = SM.getFileLoc(Loc);
  if (Loc.isValid() && Scanned.insert(SM.getFileID(Loc)).second)
    scan(SM.getFileID(Loc));
  return Leads.lookup(Loc);
}

bool Surroundings::mayBeABody(SourceLocation Begin) {
  return leadOf(Begin).IsOpen;
}

ir::ParallelRegion Surroundings::regionOpenedBy(const Stmt &Code,
                                                const Stmt *Parent) {
  const Lead Before = leadOf(Code.getBeginLoc());
  // A macro with no semicolon after it may be a pragma in another build.
  const bool FollowsMacro = Before.MayBeMacro &&
                            Code.getBeginLoc().isFileID() &&
                            isa_and_nonnull<CompoundStmt>(Parent);
  return std::max(Before.Opens, FollowsMacro ? ir::ParallelRegion::Structured
                                             : ir::ParallelRegion::None);
}

} // namespace launchlint
