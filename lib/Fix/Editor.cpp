#include "Fix/Editor.h"
#include "Fix/IncludePlace.h"
#include "Fix/MacroUse.h"
#include "Program/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace launchlint {

static StringRef lineBreakOf(StringRef Text) {
  return Text.take_front(Text.find('\n')).ends_with("\r") ? "\r\n" : "\n";
}

ParallelRegion Editor::regionOf(const LaunchSite &Site) const {
  const ParentMap &Map = Written.parentsIn(*Site.Function);
  ParallelRegion Found = ParallelRegion::None;
  for (const Stmt *S = Site.Call; S; S = Map.getParent(S))
    Found = std::max(Found, Around.regionOpenedBy(*S, Map.getParent(S)));
  return Found;
}

bool Editor::mayThrowAt(const LaunchSite &Site) const {
  return mayThrow(*Site.Function) && regionOf(Site) == ParallelRegion::None;
}

std::optional<CharSourceRange> Editor::rangeOf(SourceRange Range) const {
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, Context.getLangOpts());
  if (InFile.isInvalid() || SM.isInSystemHeader(InFile.getBegin()) ||
      !SM.getFileEntryRefForID(SM.getFileID(InFile.getBegin())))
    return std::nullopt;
  return InFile;
}

StringRef Editor::repeatableText(const Expr *E) const {
  if (!E || E->containsErrors() ||
      E->IgnoreUnlessSpelledInSource()->HasSideEffects(
          Context, /*IncludePossibleEffects=*/false))
    return "";
  return textOf(E->getSourceRange(), Context);
}

std::string Editor::operandText(const Expr *E) const {
  const StringRef Text = repeatableText(E);
  if (Text.empty() ||
      isa<DeclRefExpr, IntegerLiteral, MemberExpr, ParenExpr, CallExpr,
          ArraySubscriptExpr, SubstNonTypeTemplateParmExpr>(
          E->IgnoreImplicitAsWritten()))
    return Text.str();
  return ("(" + Text + ")").str();
}

std::optional<FixItHint> Editor::replace(const Expr *E, StringRef With) const {
  const std::optional<CharSourceRange> Range =
      E && !E->containsErrors() ? rangeOf(E->getSourceRange()) : std::nullopt;
  return Range ? std::optional(FixItHint::CreateReplacement(*Range, With))
               : std::nullopt;
}

std::optional<Editor::Placement>
Editor::place(const Stmt *Code, const FunctionDecl &Function) const {
  const ParentMap &Map = Written.parentsIn(Function);
  // Inside a macro, climb to the statement that the macro's use stands for.
  for (const Stmt *S = Code; S; S = Map.getParent(S)) {
    if (!Written.isStatement(S, Function))
      continue;
    const bool IsFromMacro = S->getBeginLoc().isMacroID();
    if (const std::optional<CharSourceRange> Range =
            rangeOf(S->getSourceRange());
        Range && (isa<Expr, DeclStmt>(S) ||
                  (IsFromMacro && isa<DoStmt, CompoundStmt>(S)))) {
      const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
      const StringRef Text = SM.getBufferData(File);
      size_t End = SM.getFileOffset(Range->getEnd());
      const size_t Next = Text.find_first_not_of(" \t\r\n", End);
      if (!isa<DeclStmt>(S) && Next != StringRef::npos && Text[Next] == ';')
        End = Next + 1;
      // Another configuration may begin or end the statement elsewhere.
      if (Text[End - 1] == ';' && !hasDirective(Text.slice(Begin, End))) {
        const Stmt *Parent = Map.getParent(S);
        while (isa_and_nonnull<SwitchCase, LabelStmt>(Parent))
          Parent = Map.getParent(Parent);
        const StringRef Indent = Text.slice(Text.rfind('\n', Begin) + 1, Begin);
        return Placement{
            Range->getBegin(),
            Range->getBegin().getLocWithOffset(static_cast<int>(End - Begin)),
            !isa_and_nonnull<CompoundStmt>(Parent) ||
                (!isa<DeclStmt>(S) && Around.mayBeABody(Range->getBegin())),
            Indent.trim().empty() ? (lineBreakOf(Text) + Indent).str() : " "};
      }
    }
    if (!IsFromMacro)
      break;
  }
  return std::nullopt;
}

std::optional<Editor::Placement>
Editor::placeWhole(const Stmt *Code, const FunctionDecl &Function) const {
  if (const Stmt *Parent = Written.parentsIn(Function).getParent(Code);
      isa_and_nonnull<FullExpr>(Parent))
    Code = Parent;
  return Written.isStatement(Code, Function) && rangeOf(Code->getSourceRange())
             ? place(Code, Function)
             : std::nullopt;
}

Edits Editor::insertAfter(const Stmt *Code, const FunctionDecl &Function,
                          StringRef Statement) const {
  const std::optional<Placement> At = place(Code, Function);
  if (!At)
    return {};
  if (At->NeedsBraces)
    return {
        FixItHint::CreateInsertion(At->Begin, "{ "),
        FixItHint::CreateInsertion(At->End, (" " + Statement + " }").str())};
  // A comment that ends the line stays with the launch.
  const auto [File, Offset] = SM.getDecomposedLoc(At->End);
  const StringRef Rest = SM.getBufferData(File).drop_front(Offset).take_until(
      [](char C) { return C == '\r' || C == '\n'; });
  const bool EndsLine =
      Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"));
  if (!EndsLine || At->Separator == " ")
    return {FixItHint::CreateInsertion(At->End, (" " + Statement).str())};
  return {FixItHint::CreateInsertion(
      At->End.getLocWithOffset(static_cast<int>(Rest.size())),
      At->Separator + Statement.str())};
}

Edits Editor::insertAtStart(const FunctionDecl &Function,
                            StringRef Statement) const {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function.getBody());
  if (!Body || Body->body_empty() || Body->getLBracLoc().isMacroID() ||
      !rangeOf(Body->getLBracLoc()))
    return {};
  const StringRef Indent = Lexer::getIndentationForLine(
      SM.getExpansionLoc(Body->body_front()->getBeginLoc()), SM);
  const StringRef Break =
      lineBreakOf(SM.getBufferData(SM.getFileID(Body->getLBracLoc())));
  return {FixItHint::CreateInsertion(Body->getLBracLoc().getLocWithOffset(1),
                                     (Break + Indent + Statement).str())};
}

Edits Editor::insertBefore(const Stmt *Code, const FunctionDecl &Function,
                           StringRef Statement) const {
  const std::optional<Placement> At = placeWhole(Code, Function);
  if (!At)
    return {};
  if (At->NeedsBraces)
    return {
        FixItHint::CreateInsertion(At->Begin, ("{ " + Statement + " ").str()),
        FixItHint::CreateInsertion(At->End, " }")};
  return {
      FixItHint::CreateInsertion(At->Begin, Statement.str() + At->Separator)};
}

Edits Editor::guard(const Stmt *Code, const FunctionDecl &Function,
                    StringRef Condition) const {
  const std::optional<Placement> At = placeWhole(Code, Function);
  if (!At)
    return {};
  const std::string Test = ("if (" + Condition + ") ").str();
  if (At->NeedsBraces)
    return {FixItHint::CreateInsertion(At->Begin, "{ " + Test),
            FixItHint::CreateInsertion(At->End, " }")};
  return {FixItHint::CreateInsertion(At->Begin, Test)};
}

Edits Editor::wrap(const Stmt *Code, const FunctionDecl &Function,
                   StringRef Before, StringRef After) const {
  const std::optional<Placement> At = placeWhole(Code, Function);
  if (!At)
    return {};
  return {
      FixItHint::CreateInsertion(
          At->Begin, ((At->NeedsBraces ? "{ " : "") + Before).str()),
      FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(At->End.getLocWithOffset(-1), At->End),
          (After + (At->NeedsBraces ? " }" : "")).str())};
}

Edits Editor::including(ArrayRef<StringRef> Headers,
                        const FunctionDecl &Function, Edits Change) const {
  const bool IsOfAten = Headers.back().starts_with("c10/");
  if (Change.empty() || (IsOfAten && usesStableAbi(Macros)))
    return {};
  const SourceLocation User = Change.front().RemoveRange.getBegin();
  const IncludePlace Place = placeForInclude(Headers, User, Function);
  if (Place.IsThere)
    return Change;
  if (Place.Loc.isInvalid())
    return {};
  Change.push_back(FixItHint::CreateInsertion(
      Place.Loc, ("#include <" + Headers.front() + ">" +
                  lineBreakOf(SM.getBufferData(SM.getFileID(User))))
                     .str()));
  return Change;
}

} // namespace launchlint
