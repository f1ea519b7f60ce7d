#include "Syntax/IncludePlace.h"
#include "Syntax/SourceLines.h"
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

IncludePlace placeForInclude(SourceLines &All, SourceLocation User,
                             const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Outermost = outermostStartOf(Function);
  const ArrayRef<SourceLine> Lines = All.upTo(User);
  const auto IsAlwaysRead = [&](const SourceLine &Line) {
    return ArrayRef(Lines.back().Branches).take_front(Line.Branches.size()) ==
           ArrayRef(Line.Branches);
  };
  IncludePlace Place;
  // Fixes add only the headers of the C library and of PyTorch.
  const ArrayRef<size_t> Directives = All.directivesUpTo(User);
  for (const size_t Index : Directives)
    if (const StringRef Header = headerOf(Lines[Index], SM);
        (Header.contains("stdio") || Header.contains("assert") ||
         Header.contains("cuda/")) &&
        IsAlwaysRead(Lines[Index]))
      Place.Present.push_back(Header);
  // The file itself may be included in a namespace.
  if (!SM.isWrittenInSameFile(Outermost, User))
    return Place;
  const auto IsAbove = [&](size_t Index) {
    return Index < Lines.size() &&
           Lines[Index].Tokens.front().getLocation() <= Outermost;
  };
  size_t First = 0;
  bool HasIncludes = false;
  for (const size_t Index : Directives) {
    if (!IsAbove(Index) || (HasIncludes && !Lines[Index - 1].isDirective()))
      break;
    const bool Includes =
        Lines[Index].directive() == "include" && Lines[Index].IsAtFileScope;
    if (Includes || (!HasIncludes && precedesIncludes(Lines[Index])))
      First = Index + 1;
    HasIncludes |= Includes;
  }
  for (size_t Index = First; IsAbove(Index) && Place.Loc.isInvalid(); ++Index)
    if (Lines[Index].IsAtFileScope && IsAlwaysRead(Lines[Index]))
      Place.Loc = Index == 0
                      ? Lines.front().Tokens.front().getLocation()
                      : locationAfter(Lines[Index - 1], Lines[Index], SM);
  return Place;
}

} // namespace launchlint
