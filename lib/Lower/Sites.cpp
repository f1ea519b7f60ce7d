// The entries for launches, and the places where a fix may edit.
#include "Lower/Entities.h"
#include "Syntax/AssertionMacros.h"
#include "Syntax/Choices.h"
#include "Syntax/IncludePlace.h"
#include "Syntax/SourceText.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

const ir::File *Entities::fileFor(FileID File) {
  const auto [Slot, IsNew] = Files.try_emplace(File);
  if (!IsNew)
    return Slot->second;
  const SourceLocation Start = SM.getLocForStartOfFile(File);
  const std::string Path = pathOf(Start, SM);
  if (Path.empty())
    return nullptr;
  // A header may be read more than once.
  if (const auto [First, IsFirst] = FilesByPath.try_emplace(Path, File);
      !IsFirst)
    return Slot->second = Files.lookup(First->second);
  ir::File &Made = Module.add<ir::File>();
  Made.Path = Path;
  Made.IsSystem = SM.isInSystemHeader(Start);
  Made.IsMain = File == SM.getMainFileID();
  Made.Hash =
      Opts.HashOf && !Made.IsSystem ? Opts.HashOf(SM.getFilename(Start)) : 0;
  return Slot->second = &Made;
}

Location Entities::locationOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  const ir::File *In = fileFor(File);
  return In ? Location{In, SM.getLineNumber(File, Offset),
                       SM.getColumnNumber(File, Offset)}
            : Location();
}

ir::Excerpt Entities::excerptOf(SourceRange Range) {
  ir::Excerpt Made{.Text = Module.keep(textOf(Range, Context)),
                   .IsWritten = true};
  if (const std::optional<CharSourceRange> Own =
          editableRangeOf(Range, Context)) {
    Made.In = fileFor(SM.getFileID(Own->getBegin()));
    Made.Offset = SM.getFileOffset(Own->getBegin());
    Made.Length = SM.getFileOffset(Own->getEnd()) - Made.Offset;
  }
  return Made;
}

ir::Excerpt Entities::excerptOf(const Expr *E) {
  if (!E)
    return {};
  ir::Excerpt Made = excerptOf(E->getSourceRange());
  if (E->containsErrors())
    Made.In = nullptr;
  Made.IsRepeatable =
      !E->containsErrors() && !E->IgnoreUnlessSpelledInSource()->HasSideEffects(
                                  Context, /*IncludePossibleEffects=*/false);
  Made.BindsTightly =
      isa<DeclRefExpr, IntegerLiteral, MemberExpr, ParenExpr, CallExpr,
          ArraySubscriptExpr, SubstNonTypeTemplateParmExpr>(
          E->IgnoreImplicitAsWritten());
  return Made;
}

ir::Excerpt Entities::typeExcerptOf(const VarDecl &Variable) {
  const TypeLoc Type =
      Variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  const Decl *Next = Variable.getNextDeclInContext();
  const std::optional<Token> After =
      Lexer::findNextToken(Type.getEndLoc(), SM, Context.getLangOpts());
  if (!After || After->getLocation() != Variable.getLocation() ||
      (Next && Next->getBeginLoc() == Variable.getBeginLoc()) ||
      Variable.getType()->getAs<SubstTemplateTypeParmType>())
    return {};
  return excerptOf(Type.getSourceRange());
}

static StringRef lineBreakOf(StringRef Text) {
  return Text.take_front(Text.find('\n')).ends_with("\r") ? "\r\n" : "\n";
}

/// The place of a statement in a block, which has these bounds in the text.
static ir::StatementPlace placeIn(ir::Module &Module, const ir::File *In,
                                  StringRef Text, uint32_t Begin,
                                  uint32_t End) {
  const StringRef Indent = Text.slice(Text.rfind('\n', Begin) + 1, Begin);
  const StringRef Rest = Text.drop_front(End).take_until(
      [](char C) { return C == '\r' || C == '\n'; });
  const bool EndsLine =
      Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"));
  return {.In = In,
          .Begin = Begin,
          .End = End,
          .LineEnd = EndsLine ? End + static_cast<uint32_t>(Rest.size()) : 0,
          .Separator = Indent.trim().empty()
                           ? Module.keep(lineBreakOf(Text) + Indent)
                           : " "};
}

/// Past the semicolon, which the range of a statement may leave out.
static uint32_t endOf(const Stmt &S, StringRef Text, uint32_t End) {
  const size_t Next = Text.find_first_not_of(" \t\r\n", End);
  return !isa<DeclStmt>(S) && Next != StringRef::npos && Text[Next] == ';'
             ? Next + 1
             : End;
}

ir::StatementPlace Entities::placeAfter(const Stmt &First, const Stmt &Second) {
  const auto *Hinted = dyn_cast<AttributedStmt>(&First);
  const std::optional<CharSourceRange> Range = editableRangeOf(
      (Hinted ? Hinted->getSubStmt() : &First)->getSourceRange(), Context);
  if (!Range)
    return {};
  const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
  const StringRef Text = SM.getBufferData(File);
  const uint32_t End = endOf(First, Text, SM.getFileOffset(Range->getEnd()));
  // In another configuration, other code may stand there.
  return llvm::is_contained({';', '}'}, Text[End - 1]) &&
                 !Text.slice(Begin, SM.getFileOffset(SM.getExpansionLoc(
                                        Second.getBeginLoc())))
                      .contains("#e")
             ? placeIn(Module, fileFor(File), Text, Begin, End)
             : ir::StatementPlace();
}

static bool standsInBlock(const Stmt &S, const ParentMap &Map) {
  const Stmt *Parent = Map.getParent(&S);
  while (isa_and_nonnull<SwitchCase, LabelStmt>(Parent))
    Parent = Map.getParent(Parent);
  return isa_and_nonnull<CompoundStmt>(Parent);
}

ir::StatementPlace Entities::statementOf(const LaunchSite &Launch) {
  const FunctionDecl &Function = *Launch.Function;
  const ParentMap &Map = Parents.parentsIn(Function);
  // Inside a macro, climb to the statement that the macro's use stands for.
  for (const Stmt *S = Launch.Call; S; S = Map.getParent(S)) {
    if (!Parents.isStatement(S, Function))
      continue;
    const bool IsFromMacro = S->getBeginLoc().isMacroID();
    if (const std::optional<CharSourceRange> Range =
            editableRangeOf(S->getSourceRange(), Context);
        Range && (isa<Expr, DeclStmt>(S) ||
                  (IsFromMacro && isa<DoStmt, CompoundStmt>(S)))) {
      const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
      const StringRef Text = SM.getBufferData(File);
      const uint32_t End = endOf(*S, Text, SM.getFileOffset(Range->getEnd()));
      // Another configuration may begin or end the statement elsewhere.
      if (Text[End - 1] == ';' && !hasDirective(Text.slice(Begin, End))) {
        ir::StatementPlace Found =
            placeIn(Module, fileFor(File), Text, Begin, End);
        Found.NeedsBraces =
            !standsInBlock(*S, Map) ||
            (!isa<DeclStmt>(*S) && Around.mayBeABody(Range->getBegin()));
        Found.IsWhole = S == Launch.Call ||
                        (isa<FullExpr>(S) && S == Map.getParent(Launch.Call));
        return Found;
      }
    }
    if (!IsFromMacro)
      break;
  }
  return {};
}

static bool namesVariable(const MacroInfo *Macro, const VarDecl &Variable) {
  return Macro && Variable.getIdentifier() &&
         llvm::any_of(Macro->tokens(),
                      [&](const Token &T) {
                        return T.is(tok::identifier) &&
                               T.getIdentifierInfo() ==
                                   Variable.getIdentifier();
                      }) &&
         !llvm::is_contained(Macro->params(), Variable.getIdentifier());
}

ir::StatementPlace Entities::choiceOf(const LaunchSite &Launch,
                                      StringRef Check) {
  const MacroInfo *Macro = macroAt(*Macros.getIdentifierInfo(Check.rtrim("()")),
                                   SM.getFileLoc(Launch.Token), Macros);
  // The check may use a variable whose scope ends with the arm.
  const auto LocalsUsedAt = [&](const Stmt &Code) {
    return llvm::count_if(
        Parents.localsAt(Code, *Launch.Function),
        [&](const VarDecl *Local) { return namesVariable(Macro, *Local); });
  };
  const ParentMap &Map = Parents.parentsIn(*Launch.Function);
  ir::StatementPlace Found;
  size_t Covered = 1;
  for (const Stmt *S = Launch.Call; S; S = Map.getParent(S)) {
    if (Around.regionOpenedBy(*S, Map.getParent(S)) != ir::ParallelRegion::None)
      break;
    if (!isa<IfStmt, SwitchStmt>(S) || !standsInBlock(*S, Map))
      continue;
    const SmallVector<const LaunchSite *> Last = launchesEnding(*S, Scan, SM);
    if (!llvm::is_contained(Last, &Launch) ||
        LocalsUsedAt(*S) != LocalsUsedAt(*Launch.Call))
      break;
    const std::optional<CharSourceRange> Range =
        editableRangeOf(S->getSourceRange(), Context);
    if (Last.size() == Covered || !Range ||
        Around.mayBeABody(Range->getBegin()))
      continue;
    const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
    const StringRef Text = SM.getBufferData(File);
    const uint32_t End = endOf(*S, Text, SM.getFileOffset(Range->getEnd()));
    // Another configuration may have other arms, in it or after it.
    const std::optional<Token> Next = Lexer::findNextToken(
        SM.getComposedLoc(File, End - 1), SM, Context.getLangOpts());
    if (!llvm::is_contained({';', '}'}, Text[End - 1]) || !Next ||
        Next->is(tok::hash) || hasDirective(Text.slice(Begin, End)))
      break;
    Found = placeIn(Module, fileFor(File), Text, Begin, End);
    Covered = Last.size();
  }
  return Found;
}

ir::IncludePlace Entities::includePlaceAt(SourceLocation User,
                                          const FunctionDecl &Function) {
  const IncludePlace Found = placeForInclude(Lines, User, Function);
  ir::IncludePlace Made{.LineBreak =
                            lineBreakOf(SM.getBufferData(SM.getFileID(User)))};
  for (const StringRef Header : Found.Present)
    Made.Present.push_back(Module.keep(Header));
  if (Found.Loc.isValid())
    std::tie(Made.In, Made.Offset) = std::pair(fileFor(SM.getFileID(Found.Loc)),
                                               SM.getFileOffset(Found.Loc));
  return Made;
}

void Entities::describeStart(const FunctionDecl &Function, ir::Function &Made) {
  const auto *Body = dyn_cast<CompoundStmt>(Function.getBody());
  if (!Body || Body->body_empty() || Body->getLBracLoc().isMacroID())
    return;
  Made.Includes = includePlaceAt(Body->getLBracLoc(), Function);
  Made.BodyStart = excerptOf(Body->getLBracLoc());
  ++Made.BodyStart.Offset;
  Made.BodyStart.Text = Module.keep(
      Made.Includes.LineBreak +
      Lexer::getIndentationForLine(
          SM.getExpansionLoc(Body->body_front()->getBeginLoc()), SM));
}

/// Whether the launch names the kernel in a way that needs no deduction.
static bool namesOneFunction(const Expr *Kernel) {
  const auto *Name = dyn_cast<DeclRefExpr>(Kernel->IgnoreParenCasts());
  if (!Name || Name->hadMultipleCandidates())
    return false;
  const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
  const TemplateArgumentList *Arguments =
      Function ? Function->getTemplateSpecializationArgs() : nullptr;
  return !Arguments || Arguments->size() == Name->getNumTemplateArgs();
}

static std::string nameIn(ArrayRef<const Expr *> Written,
                          const ASTContext &Context) {
  const NamedDecl *Variable =
      Written.size() == 1 ? variableIn(*Written.front()) : nullptr;
  return Variable ? Variable->getNameAsString()
                  : macroNameOf(Written, Context).str();
}

unsigned Entities::ordinalOf(SourceLocation Loc, SourceLocation Token) {
  // A macro that repeats its argument does not make one written launch two.
  std::vector<SourceLocation> Spelled;
  for (; Token.isMacroID(); Token = SM.getImmediateMacroCallerLoc(Token))
    if (!SM.isMacroArgExpansion(Token))
      Spelled.push_back(SM.getSpellingLoc(Token));
  auto &Here = Ordinals[SM.getFileLoc(Loc)];
  return Here.try_emplace(Spelled, Here.size()).first->second;
}

const ir::WrittenLaunch &Entities::writtenFor(const LaunchSite &Launch) {
  if (const ir::WrittenLaunch *Known = Written.lookup(Launch.Token))
    return *Known;
  ir::WrittenLaunch &Made = Module.add<ir::WrittenLaunch>();
  Written[Launch.Token] = &Made;
  const FunctionDecl &Function = *Launch.Function;
  const SourceLocation Token = SM.getFileLoc(Launch.Token);
  const SourceLocation Loc = SM.getSpellingLoc(Launch.Token) == Token
                                 ? SM.getFileLoc(Launch.Call->getBeginLoc())
                                 : Token;
  Made.At = locationOf(Loc);
  for (SourceLocation Each = Launch.Token; Each.isMacroID();
       Each = SM.getImmediateExpansionRange(Each).getBegin())
    if (const Location Spelled = locationOf(SM.getSpellingLoc(Each));
        Spelled.isValid())
      Made.InMacros.push_back(Spelled);
  Made.End = locationOf(endOf(Loc, Launch.Call->getEndLoc(), Context));
  Made.Ordinal = ordinalOf(Loc, Launch.Token);
  Made.WithNextStatement =
      rangeOf({Launch.Call->getBeginLoc(), Parents.endOfNextStatement(Launch)});
  Made.Code = Module.keep(codeOf(Launch.Call->getSourceRange(), Context));
  Made.Kernel = excerptOf(Launch.Kernel);
  if (Opts.TextBefore && Made.Kernel.Text == UnparsedToken)
    Made.Kernel.Text =
        Module.keep(Opts.TextBefore(SM.getSpellingLoc(Launch.Token)));
  Made.NamesOneFunction = namesOneFunction(Launch.Kernel);
  Made.SharedBytes = excerptOf(Launch.SharedBytes);
  for (const Expr *Argument : Launch.Arguments)
    Made.Arguments.push_back(
        isa<DeclRefExpr, MemberExpr>(Argument->IgnoreUnlessSpelledInSource())
            ? excerptOf(Argument)
            : ir::Excerpt());
  if (Launch.usesChevrons() && Launch.Token.isFileID())
    Made.LastSetting = excerptOf(Launch.lastSetting()->getSourceRange());
  for (const auto [Axis, Size] : llvm::enumerate(Made.GridAxes))
    Size = excerptOf(writtenAxis(Launch, Axis));
  if (Launch.Grid.size() == 1) {
    const Expr *Block = Launch.Block.front();
    Made.Grid = excerptOf(Launch.Grid.front());
    Made.GridVariable = excerptOf(gridVariableOf(Launch));
    Made.Block = excerptOf(Block);
    Made.BareBlock = excerptOf(Block->IgnoreUnlessSpelledInSource());
    Made.BlockIsDim3 = isDim3(Block->IgnoreUnlessSpelledInSource()->getType());
    Made.BlockIsConstant = !Function.isTemplateInstantiation() &&
                           !Block->isValueDependent() &&
                           Block->isEvaluatable(Context);
  }
  Made.GridName = Module.keep(nameIn(Launch.Grid, Context));
  Made.BlockName = Module.keep(nameIn(Launch.Block, Context));
  Made.Statement = statementOf(Launch);
  Made.Includes = includePlaceAt(Token, Function);
  const ParentMap &Map = Parents.parentsIn(Function);
  for (const Stmt *S = Launch.Call; S; S = Map.getParent(S))
    Made.Region =
        std::max(Made.Region, Around.regionOpenedBy(*S, Map.getParent(S)));
  Made.MayThrow = mayThrow(Function) && Made.Region == ir::ParallelRegion::None;
  Made.MayRunOnDevice = mayRunOnDevice(Function);
  Made.Check = Checks.checkFor(Launch, Made);
  Made.Choice = choiceOf(Launch, Made.Check.Name);
  const StringRef Torch =
      Module.Platform.UsesStableAbi ? "STD_TORCH_CHECK" : "TORCH_CHECK";
  Made.AssertionTakesMessage = Made.MayThrow && shapeOf(Torch, Token, Macros);
  Made.Assertion =
      Made.AssertionTakesMessage ? Torch
      : Made.MayRunOnDevice
          ? ""
          : assertionMacroAt(Launch, Made.MayThrow, Opts.MacroNames, Macros);
  return Made;
}

ir::Site &Entities::siteFor(const LaunchSite &Launch) {
  if (ir::Site *Known = Sites.lookup(&Launch))
    return *Known;
  ir::Site &Made = Module.add<ir::Site>();
  Sites[&Launch] = &Made;
  Made.Written = &writtenFor(Launch);
  Made.In = functionFor(*Launch.Function);
  Made.ApiName = Launch.Api ? Launch.Api->Name : "";
  Made.Alone = synthetic(&Launch, {});
  Made.Start = startOf(Launch.Call->getBeginLoc());
  Made.HasStream = Launch.Stream != nullptr;
  Made.HasConfig = Launch.Config != nullptr;
  Made.UsesResult =
      Launch.Api &&
      Parents.parentsIn(*Launch.Function).isConsumedExpr(Launch.Call);
  return Made;
}

} // namespace launchlint
