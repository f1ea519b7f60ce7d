#include "Parse/Recovery.h"
#include "Syntax/Unparsed.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

namespace {

/// What the project's code, templates' patterns included, has in the AST.
struct Survey : DynamicRecursiveASTVisitor {
  explicit Survey(ASTContext &Context) {
    const SourceManager &SM = Context.getSourceManager();
    for (Decl *D : Context.getTraversalScope())
      if (D->getLocation().isValid() &&
          !SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation())))
        DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    if (Launch->getConfig())
      Accounted.insert(Launch->getConfig()->getCallee()->getBeginLoc());
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    Accounted.insert(Name->getLocation());
    return true;
  }
  bool VisitOverloadExpr(OverloadExpr *Name) override {
    Accounted.insert(Name->getNameLoc());
    return true;
  }
  bool VisitNamedDecl(NamedDecl *D) override {
    Declared.insert(D->getLocation());
    if (D->isInvalidDecl() && D->getIdentifier() &&
        isa<VarDecl, TypedefNameDecl>(D))
      BrokenNames.insert(D->getName());
    return true;
  }

  bool VisitIfStmt(IfStmt *If) override {
    if (If->isConstexpr())
      Discardable.push_back(If->getSourceRange());
    return true;
  }

  std::vector<SourceRange> Discardable;
  llvm::DenseSet<SourceLocation> Accounted, Declared;
  llvm::StringSet<> BrokenNames;
};

} // namespace

/// The error that is nearest to the launch, and how many lines away.
static std::pair<const ParseError *, unsigned>
nearestError(const Parsed &Unit, SourceLocation Token) {
  const SourceManager &SM = Unit.Context.getSourceManager();
  const SourceLocation Here = SM.getFileLoc(Token);
  const auto *Own = llvm::find_if(Unit.Errors, [&](const ParseError &Error) {
    return Error.Loc.isInvalid() ||
           !SM.isInSystemHeader(SM.getExpansionLoc(Error.Loc));
  });
  std::pair<const ParseError *, unsigned> Nearest{
      Own == Unit.Errors.end() ? nullptr : Own, UINT_MAX};
  for (const ParseError &Error : Unit.Errors)
    if (const SourceLocation There = SM.getFileLoc(Error.Loc);
        There.isValid() && SM.isWrittenInSameFile(Here, There))
      if (const unsigned Lines = llvm::AbsoluteDifference(
              SM.getSpellingLineNumber(Here), SM.getSpellingLineNumber(There));
          Lines < Nearest.second)
        Nearest = {&Error, Lines};
  return Nearest;
}

std::vector<LostLaunch> findLostLaunches(const Parsed &Unit,
                                         ArrayRef<SourceLocation> Lowered) {
  constexpr unsigned SameStatement = 4;
  llvm::DenseSet<SourceLocation> Settled(llvm::from_range, Lowered);
  std::optional<Survey> InAst;
  std::vector<LostLaunch> Lost;
  for (const SourceLocation Token : Unit.LaunchTokens) {
    if (!Settled.insert(Token).second)
      continue;
    if (!InAst)
      InAst.emplace(Unit.Context);
    const auto [Error, Lines] = nearestError(Unit, Token);
    const bool IsChevrons =
        *Unit.Context.getSourceManager().getCharacterData(Token) == '<';
    if (InAst->Declared.contains(Token))
      continue;
    const SourceManager &SM = Unit.Context.getSourceManager();
    const bool MayBeDiscarded =
        llvm::any_of(InAst->Discardable, [&](SourceRange If) {
          return SM.isPointWithin(Token, If.getBegin(), If.getEnd());
        });
    if (InAst->Accounted.contains(Token) && IsChevrons && !MayBeDiscarded &&
        Lines > SameStatement)
      Lost.push_back({Token,
                      "it stands in an initialiser or a default "
                      "argument that no function runs",
                      true});
    else if (InAst->Accounted.contains(Token) ? Lines <= SameStatement
                                              : IsChevrons || Error)
      Lost.push_back(
          {Token, Error ? Error->Message : "the parser dropped the statement"});
  }
  return Lost;
}

namespace {

using Span = ArrayRef<Token>;

/// The parts of `kernel<<<settings>>>(arguments)`, as raw tokens.
struct LaunchText {
  Span Kernel;
  SmallVector<Span> Settings;
  SmallVector<Span> Arguments;
};

class Patcher {
public:
  Patcher(const Parsed &Unit, bool Boldly)
      : Unit(Unit), SM(Unit.Context.getSourceManager()), Boldly(Boldly),
        InAst(Unit.Context) {
    for (const ParseError &Error : Unit.Errors) {
      InAst.BrokenNames.insert(Error.missingName());
      for (SourceLocation Loc = Error.Loc; Loc.isValid();
           Loc = Loc.isMacroID() ? SM.getImmediateMacroCallerLoc(Loc)
                                 : SourceLocation())
        ErrorPlaces.insert(SM.getSpellingLoc(Loc));
    }
  }

  void patch(SourceLocation Chevrons);

  std::vector<Patch> Patches;

private:
  Span tokensOfFile(FileID File);
  bool isBroken(Span Part) const;
  void blank(Span Part);

  const Parsed &Unit;
  const SourceManager &SM;
  bool Boldly;
  Survey InAst;
  llvm::DenseSet<SourceLocation> ErrorPlaces;
  std::map<FileID, std::vector<Token>> Lexed;
};

} // namespace

static int nestingOf(const Token &T) {
  return static_cast<int>(
             T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) -
         static_cast<int>(T.isOneOf(tok::r_paren, tok::r_square, tok::r_brace));
}

/// Splits a list at its commas, and drops it and its \p Closer from \p Rest.
static std::optional<SmallVector<Span>> takeList(Span &Rest,
                                                 tok::TokenKind Closer) {
  SmallVector<Span> Items;
  int Depth = 0;
  int Angles = 0;
  for (size_t I = 0, Start = 0; I < Rest.size() && Rest[I].isNot(tok::hash);
       ++I) {
    if (Depth == 0 &&
        (Rest[I].is(Closer) || (Rest[I].is(tok::comma) && Angles == 0))) {
      if (I > Start)
        Items.push_back(Rest.slice(Start, I - Start));
      Start = I + 1;
      if (Rest[I].is(Closer)) {
        Rest = Rest.drop_front(Start);
        return Items;
      }
    }
    // A `<` that touches the name before it opens template arguments.
    if (Depth == 0 && Rest[I].is(tok::less) && !Rest[I].hasLeadingSpace())
      ++Angles;
    else if (Depth == 0 && Rest[I].isOneOf(tok::greater, tok::greatergreater))
      Angles = std::max(0, Angles - static_cast<int>(Rest[I].getLength()));
    Depth += nestingOf(Rest[I]);
    if (Depth < 0 || (Depth == 0 && Rest[I].is(tok::semi)))
      break;
  }
  return std::nullopt;
}

/// The name that ends \p Before, with its qualifier and template arguments.
static Span trailingName(Span Before) {
  size_t Start = Before.size();
  while (Start > 0) {
    for (int Depth = 0;
         Start > 0 && (Depth > 0 || Before[Start - 1].isOneOf(
                                        tok::greater, tok::greatergreater,
                                        tok::greatergreatergreater));
         --Start) {
      const Token &T = Before[Start - 1];
      if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
        return {};
      Depth += T.isOneOf(tok::greater, tok::greatergreater,
                         tok::greatergreatergreater)
                   ? static_cast<int>(T.getLength())
                   : -static_cast<int>(T.is(tok::less));
    }
    if (Start == 0 || Before[Start - 1].isNot(tok::raw_identifier))
      return {};
    --Start;
    if (Start == 0 || Before[Start - 1].isNot(tok::coloncolon))
      break;
    --Start;
    if (Start == 0 ||
        !Before[Start - 1].isOneOf(tok::raw_identifier, tok::greater))
      break;
  }
  return Before.drop_front(Start);
}

static std::optional<LaunchText> readLaunch(Span Tokens, size_t Chevrons) {
  Span Rest = Tokens.drop_front(Chevrons + 1);
  const auto Settings = takeList(Rest, tok::greatergreatergreater);
  if (!Settings || Rest.empty() || Rest.consume_front().isNot(tok::l_paren))
    return std::nullopt;
  const auto Arguments = takeList(Rest, tok::r_paren);
  return LaunchText{trailingName(Tokens.take_front(Chevrons)), *Settings,
                    Arguments.value_or(SmallVector<Span>())};
}

Span Patcher::tokensOfFile(FileID File) {
  const auto [Slot, IsNew] = Lexed.try_emplace(File);
  Lexer Raw(File, SM.getBufferOrFake(File), SM, Unit.Context.getLangOpts());
  for (Token T; IsNew && (Raw.LexFromRawLexer(T), T.isNot(tok::eof));)
    Slot->second.push_back(T);
  return Slot->second;
}

bool Patcher::isBroken(Span Part) const {
  return llvm::any_of(Part, [&](const Token &T) {
    return ErrorPlaces.contains(T.getLocation()) ||
           (T.is(tok::raw_identifier) &&
            InAst.BrokenNames.contains(T.getRawIdentifier()));
  });
}

void Patcher::blank(Span Part) {
  if (Part.empty() || (Part.front().is(tok::raw_identifier) &&
                       Part.front().getRawIdentifier() == UnparsedToken))
    return;
  const auto [File, Begin] = SM.getDecomposedLoc(Part.front().getLocation());
  std::string Text =
      SM.getBufferData(File)
          .slice(Begin, SM.getFileOffset(Part.back().getEndLoc()))
          .str();
  // Line breaks stay, and so do the backslashes that continue a macro.
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] != '\n' && Text[I] != '\r' &&
        !(Text[I] == '\\' && (Text[I + 1] == '\n' || Text[I + 1] == '\r')))
      Text[I] = ' ';
  Text.replace(0, UnparsedToken.size(), UnparsedToken);
  Patches.push_back({SM.getFilename(Part.front().getLocation()).str(), Begin,
                     std::move(Text)});
}

/// HIP's macro takes the kernel, the four settings and the arguments in one
/// list.
static std::optional<LaunchText> readLaunchMacro(Span Rest) {
  constexpr size_t FirstArgument = 5;
  if (Rest.size() < 2 || Rest[1].isNot(tok::l_paren))
    return std::nullopt;
  Rest = Rest.drop_front(2);
  const std::optional<SmallVector<Span>> Items = takeList(Rest, tok::r_paren);
  if (!Items || Items->size() < FirstArgument)
    return std::nullopt;
  return LaunchText{
      Items->front(),
      SmallVector<Span>(ArrayRef(*Items).slice(1, FirstArgument - 1)),
      SmallVector<Span>(ArrayRef(*Items).drop_front(FirstArgument))};
}

void Patcher::patch(SourceLocation Chevrons) {
  const bool IsLibraryMacro = SM.isInSystemMacro(Chevrons);
  const SourceLocation Spelled = SM.getSpellingLoc(
      IsLibraryMacro ? SM.getImmediateMacroCallerLoc(Chevrons) : Chevrons);
  const Span Tokens = tokensOfFile(SM.getFileID(Spelled));
  const auto *At = llvm::partition_point(
      Tokens, [&](const Token &T) { return T.getLocation() < Spelled; });
  const std::optional<LaunchText> Launch =
      IsLibraryMacro ? readLaunchMacro({At, Tokens.end()})
      : At != Tokens.end() && At->is(tok::lesslessless)
          ? readLaunch(Tokens, At - Tokens.begin())
          : std::nullopt;
  if (!Launch)
    return;
  const size_t Before = Patches.size();
  for (const Span Part : Launch->Settings)
    if (isBroken(Part) || (Boldly && llvm::any_of(Part, [](const Token &T) {
                             return T.isOneOf(tok::coloncolon, tok::arrow);
                           })))
      blank(Part);
  for (const Span Part : Launch->Arguments)
    if (isBroken(Part) || Boldly)
      blank(Part);
  if (isBroken(Launch->Kernel) || Boldly || Patches.size() == Before)
    blank(Launch->Kernel);
}

std::vector<Patch> patchesFor(const Parsed &Unit, ArrayRef<LostLaunch> Lost,
                              bool Boldly) {
  Patcher Text(Unit, Boldly);
  for (const LostLaunch &Launch : Lost)
    if (!Launch.IsIntact)
      Text.patch(Launch.Token);
  return std::move(Text.Patches);
}

} // namespace launchlint
