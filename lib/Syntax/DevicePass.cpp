#include "Syntax/DevicePass.h"
#include "Syntax/SourceText.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

static SmallVector<StringRef> wordsOf(StringRef Text) {
  const auto IsLetter = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  SmallVector<StringRef> Words;
  while (!(Text = Text.drop_until(IsLetter)).empty()) {
    Words.push_back(Text.take_while(IsLetter));
    Text = Text.drop_while(IsLetter);
  }
  return Words;
}

/// Adds, for each word, the macros whose definition has it or stands under it.
static void readDefinitions(StringRef Text,
                            llvm::StringMap<SmallVector<StringRef>> &Dependents,
                            llvm::StringSet<> &Defined) {
  SmallVector<SmallVector<StringRef>> Open;
  while (!Text.empty()) {
    size_t End = Text.find('\n');
    while (End != StringRef::npos &&
           Text.take_front(End).rtrim().ends_with("\\") &&
           Text.ltrim().starts_with("#"))
      End =
          Text.find('\n', End + 1 + Text.drop_front(End + 1).starts_with("\n"));
    const StringRef Line = Text.take_front(End).ltrim();
    Text = Text.substr(End).substr(1);
    const SmallVector<StringRef> Words =
        wordsOf(Line.starts_with("#") ? Line.split("//").first : "");
    const StringRef Directive = Words.empty() ? "" : Words.front();
    if (Directive.starts_with("if"))
      Open.emplace_back();
    if (!Open.empty() &&
        (Directive.starts_with("if") || Directive.starts_with("elif")))
      llvm::append_range(Open.back(), llvm::drop_begin(Words));
    if (any_of(Words,
               [](StringRef Word) { return Word.starts_with("__CUDA_ARCH"); }))
      Defined.insert("__CUDA_ARCH__");
    if (Directive == "endif" && !Open.empty())
      Open.pop_back();
    if (Directive != "define" || Words.size() < 2)
      continue;
    Defined.insert(Words[1]);
    for (const StringRef Word : llvm::drop_begin(Words, 2))
      Dependents[Word].push_back(Words[1]);
    for (const SmallVector<StringRef> &Tested : Open)
      for (const StringRef Word : Tested)
        Dependents[Word].push_back(Words[1]);
  }
}

void DevicePass::findPassMacros() {
  const SourceManager &SM = Context.getSourceManager();
  llvm::StringMap<SmallVector<StringRef>> Dependents;
  for (const FileID File : Precompiled)
    readDefinitions(SM.getBufferData(File), Dependents, Defined);
  for (unsigned Index = 0; Index < SM.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
        Entry.isFile() &&
        Entry.getFile().getFileCharacteristic() == SrcMgr::C_User)
      readDefinitions(
          Entry.getFile().getContentCache().getBufferDataIfLoaded().value_or(
              ""),
          Dependents, Defined);
  PassMacros.emplace();
  for (SmallVector<StringRef> Work{"__CUDA_ARCH__"}; !Work.empty();)
    if (const StringRef Name = Work.pop_back_val();
        PassMacros->insert(Name).second)
      llvm::append_range(Work, Dependents.lookup(Name));
}

bool DevicePass::matters() {
  if (!PassMacros)
    findPassMacros();
  return Defined.contains("__CUDA_ARCH__") ||
         Context.getSourceManager().getPreambleFileID().isValid();
}

bool DevicePass::isSpecific(SourceLocation Loc) {
  const SourceManager &SM = Context.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const auto [Slot, IsNew] = Specific.try_emplace(File);
  const StringRef Text = IsNew && !SM.isInSystemHeader(SM.getSpellingLoc(Loc))
                             ? SM.getBufferDataOrNone(File).value_or("")
                             : "";
  // For each open conditional: where it starts to test the pass.
  SmallVector<size_t> Open;
  for (const StringRef Line :
       llvm::split(Text.contains("__CUDA_ARCH__") ? Text : "", '\n')) {
    const StringRef Directive = directiveOf(Line);
    const size_t Here = Directive.contains("__CUDA_ARCH__")
                            ? Line.data() - Text.data()
                            : SIZE_MAX;
    if (Directive.starts_with("if"))
      Open.push_back(Here);
    else if (Directive.starts_with("elif") && !Open.empty())
      Open.back() = std::min(Open.back(), Here);
    else if (Directive.starts_with("endif") && !Open.empty())
      if (const size_t Start = Open.pop_back_val(); Start != SIZE_MAX)
        Slot->second.emplace_back(Start, Line.data() - Text.data());
  }
  return llvm::any_of(Slot->second, [&](const auto &Range) {
    return Range.first <= Offset && Offset < Range.second;
  });
}

namespace {
/// Gathers the expressions in the aliases through which a name is qualified.
struct AliasReader : RecursiveASTVisitor<AliasReader> {
  explicit AliasReader(SmallVectorImpl<const Stmt *> &Into) : Into(Into) {}
  bool TraverseStmt(Stmt *S) {
    Into.push_back(S);
    return true;
  }
  // NOLINTNEXTLINE(*-shadowing-base-method): the visitor calls it by name.
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) {
    const TypeSourceInfo *Meaning =
        Name.getTypePtr()->getDecl()->getTypeSourceInfo();
    return !Meaning || !Seen.insert(Meaning).second ||
           TraverseTypeLoc(Meaning->getTypeLoc());
  }

  SmallVectorImpl<const Stmt *> &Into;
  llvm::DenseSet<const TypeSourceInfo *> Seen;
};
} // namespace

bool DevicePass::mayDiffer(const ValueDecl &Named) {
  const SourceManager &SM = Context.getSourceManager();
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (!(Variable && Variable->hasGlobalStorage()) &&
      !(Function && Function->isConstexpr()))
    return false;
  if (const auto [Slot, IsNew] = Differing.try_emplace(&Named); !IsNew)
    return Slot->second;
  const bool Differs =
      Named.getLocation().isValid() &&
      !SM.isInSystemHeader(SM.getExpansionLoc(Named.getLocation())) &&
      (isSpecific(Named.getLocation()) ||
       (hasConditionalCode(Named.getSourceRange(), Context) &&
        namesPassMacro(Named.getSourceRange())) ||
       mayDiffer(Variable ? Variable->getAnyInitializer()
                          : Function->getBody()));
  return Differing[&Named] = Differs;
}

bool DevicePass::mayDiffer(const Stmt *Code) {
  SmallVector<const Stmt *> Work{matters() ? Code : nullptr};
  AliasReader Aliases(Work);
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    llvm::append_range(Work, S->children());
    if (const auto *Literal = dyn_cast<IntegerLiteral>(S);
        Literal && Literal->getLocation().isMacroID() &&
        isSpecific(Literal->getLocation()))
      return true;
    if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      if (Reference->hasQualifier())
        Aliases.TraverseNestedNameSpecifierLoc(Reference->getQualifierLoc());
      if (mayDiffer(*Reference->getDecl()))
        return true;
    }
  }
  return false;
}

bool DevicePass::namesPassMacro(SourceRange Range) {
  return matters() &&
         llvm::any_of(tokensOf(Range, Context), [&](const Token &T) {
           return T.is(tok::raw_identifier) &&
                  (T.getRawIdentifier().starts_with("__CUDA_ARCH") ||
                   PassMacros->contains(T.getRawIdentifier()));
         });
}

bool DevicePass::dependsOnPass(StringRef Macro) {
  // An editor keeps the headers in a preamble, whose text is not at hand.
  const bool IsOutOfSight =
      Context.getSourceManager().getPreambleFileID().isValid() &&
      Macro != "defined" && !Defined.contains(Macro);
  return IsOutOfSight || Macro.starts_with("__CUDA_ARCH") ||
         PassMacros->contains(Macro);
}

/// Whether the token at \p At of a conditional's text can change what follows.
static bool isDetour(ArrayRef<Token> Tokens, size_t At,
                     const FunctionDecl &Function) {
  const Token &T = Tokens[At];
  if (T.isNot(tok::raw_identifier))
    return T.isOneOf(tok::l_brace, tok::r_brace);
  const StringRef Word = T.getRawIdentifier();
  if (llvm::is_contained({"return", "break", "continue", "goto", "if", "else",
                          "for", "while", "do", "switch", "asm", "__trap",
                          "__shared__", "gridDim", "using", "typedef"},
                         Word) ||
      Function.getASTContext().Idents.get(Word).hadMacroDefinition())
    return true;
  const bool MayBeSet =
      Tokens[At - 1].isOneOf(tok::amp, tok::plusplus, tok::minusminus) ||
      (At + 1 < Tokens.size() &&
       Tokens[At + 1].isOneOf(
           tok::equal, tok::plusequal, tok::minusequal, tok::starequal,
           tok::slashequal, tok::percentequal, tok::ampequal, tok::pipeequal,
           tok::caretequal, tok::lesslessequal, tok::greatergreaterequal,
           tok::plusplus, tok::minusminus));
  return MayBeSet && llvm::any_of(Function.decls(), [&](const Decl *D) {
           const auto *Variable = dyn_cast<VarDecl>(D);
           return Variable && Variable->getIdentifier() &&
                  Variable->getName() == Word &&
                  !Variable->getType()->isFloatingType();
         });
}

const PassConditionals &
DevicePass::conditionalsIn(const FunctionDecl &Instance) {
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  const FunctionDecl &Function = Pattern ? *Pattern : Instance;
  const auto [Slot, IsNew] = Found.try_emplace(&Function);
  PassConditionals &Result = Slot->second;
  if (!IsNew || !Function.getBody() || !matters())
    return Result;
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Body =
      SM.getExpansionLoc(Function.getBody()->getBeginLoc());
  if (isSpecific(Function.getLocation()))
    return Result = {{}, Body};
  if (!hasConditionalCode(Function.getSourceRange(), Context))
    return Result;

  const std::vector<Token> Tokens =
      tokensOf(Function.getSourceRange(), Context);
  // For each open conditional: where it starts, and whether it depends on the
  // pass.
  SmallVector<std::pair<size_t, bool>> Open;
  StringRef Directive;
  for (const auto [At, T] : llvm::enumerate(Tokens)) {
    const StringRef Word =
        T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
    const bool IsName = Directive == "#" && !T.isAtStartOfLine();
    if (IsName)
      Directive = Word;
    if (T.isAtStartOfLine())
      Directive = T.is(tok::hash) ? "#" : "";
    else if (IsName && Directive.starts_with("if"))
      Open.emplace_back(At - 1, false);
    else if (Open.empty())
      continue;
    else if (Directive.starts_with("if") || Directive.starts_with("elif"))
      Open.back().second |=
          !Word.empty() && Word != Directive && dependsOnPass(Word);
    if (Directive != "endif" || Word != Directive || Open.empty())
      continue;
    const auto [Start, Differs] = Open.pop_back_val();
    if (!Differs)
      continue;
    const SourceLocation Begin = Tokens[Start].getLocation();
    Result.Ranges.emplace_back(Begin, T.getLocation());
    bool Detours = Begin < Body;
    bool InDirective = false;
    for (size_t Inner = Start; Inner < At; ++Inner) {
      InDirective = Tokens[Inner].isAtStartOfLine()
                        ? Tokens[Inner].is(tok::hash)
                        : InDirective;
      Detours |= !InDirective && isDetour(Tokens, Inner, Function);
    }
    if (Detours &&
        (Result.FirstDetour.isInvalid() || Begin < Result.FirstDetour))
      Result.FirstDetour = Begin;
  }
  return Result;
}

} // namespace launchlint
