#include "Fix/IncludePlace.h"
#include "Fix/SourceLines.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Where the declaration at file scope begins that holds the function.
static SourceLocation outermostStartOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const Decl *Outer = Pattern ? Pattern : &Function;
  while (!Outer->getLexicalDeclContext()->isTranslationUnit())
    Outer = cast<Decl>(Outer->getLexicalDeclContext());
  return Outer->getASTContext().getSourceManager().getExpansionLoc(
      Outer->getBeginLoc());
}

static StringRef headerOf(const SourceLine &Line, const SourceManager &SM) {
  if (Line.directive() != "include" || Line.Tokens.size() < 3)
    return "";
  const auto [File, Offset] = SM.getDecomposedLoc(Line.Tokens[2].getLocation());
  return SM.getBufferData(File).substr(Offset + 1).take_until([](char C) {
    return C == '>' || C == '"' || C == '\n';
  });
}

/// `#pragma once`, a guard's definition, or a macro such as `_GNU_SOURCE`.
static bool precedesIncludes(const SourceLine &Line) {
  if (Line.directive() == "pragma")
    return Line.word(2) == "once";
  return (Line.directive() == "define" || Line.directive() == "undef") &&
         (Line.word(2).starts_with("_") || Line.Tokens.size() == 3);
}

/// The start of the line below, but above any comment there.
static SourceLocation locationAfter(const SourceLine &Line,
                                    const SourceLine &Next,
                                    const SourceManager &SM) {
  const SourceLocation End = Line.Tokens.back().getEndLoc();
  const StringRef Between =
      SM.getBufferData(SM.getFileID(End))
          .slice(SM.getFileOffset(End),
                 SM.getFileOffset(Next.Tokens.front().getLocation()));
  const StringRef Rest = Between.split('\n').first;
  return Rest == Between || Rest.contains("/*") || Rest.contains('\\')
             ? Next.Tokens.front().getLocation()
             : End.getLocWithOffset(static_cast<int>(Rest.size()) + 1);
}

IncludePlace placeForInclude(ArrayRef<StringRef> Headers, SourceLocation User,
                             const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Outermost = outermostStartOf(Function);
  const std::vector<SourceLine> Lines = linesUpTo(User, Context);

  /// The state before a line. A branch is named by the index of its directive.
  struct Point {
    SmallVector<size_t, 2> Branches;
    bool IsAtFileScope;
  };
  std::vector<Point> Points;
  Point Now{{}, true};
  int Depth = 0;
  for (const auto [Index, Line] : llvm::enumerate(Lines)) {
    Points.push_back(Now);
    if (!Now.Branches.empty() &&
        (Line.startsOtherBranch() || Line.directive() == "endif"))
      Now.Branches.pop_back();
    if (Line.opensConditional() || Line.startsOtherBranch())
      Now.Branches.push_back(Index);
    if (Line.isDirective())
      continue;
    for (const Token &T : Line.Tokens)
      Depth += static_cast<int>(T.is(tok::l_brace)) -
               static_cast<int>(T.is(tok::r_brace));
    Now.IsAtFileScope =
        Depth == 0 && Line.Tokens.back().isOneOf(tok::semi, tok::r_brace);
  }
  const auto IsAlwaysRead = [&](size_t Index) {
    const ArrayRef<size_t> Own = Points[Index].Branches;
    return ArrayRef(Now.Branches).take_front(Own.size()) == Own;
  };
  for (const auto [Index, Line] : llvm::enumerate(Lines))
    if (llvm::is_contained(Headers, headerOf(Line, SM)) && IsAlwaysRead(Index))
      return {/*IsThere=*/true, {}};
  // The file itself may be included in a namespace.
  if (!SM.isWrittenInSameFile(Outermost, User))
    return {};

  const auto IsAbove = [&](size_t Index) {
    return Index < Lines.size() &&
           Lines[Index].Tokens.front().getLocation() <= Outermost;
  };
  size_t First = 0;
  bool HasIncludes = false;
  for (size_t Index = 0;
       IsAbove(Index) && (!HasIncludes || Lines[Index].isDirective());
       ++Index) {
    const bool Includes =
        Lines[Index].directive() == "include" && Points[Index].IsAtFileScope;
    if (Includes || (!HasIncludes && precedesIncludes(Lines[Index])))
      First = Index + 1;
    HasIncludes |= Includes;
  }
  for (size_t Index = First; IsAbove(Index); ++Index)
    if (Points[Index].IsAtFileScope && IsAlwaysRead(Index))
      return {/*IsThere=*/false,
              Index == 0 ? Lines.front().Tokens.front().getLocation()
                         : locationAfter(Lines[Index - 1], Lines[Index], SM)};
  return {};
}

} // namespace launchlint
