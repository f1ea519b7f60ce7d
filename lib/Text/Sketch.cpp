#include "Text/Sketch.h"
#include "Text/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace launchlint {

class Sketch::Reader {
public:
  explicit Reader(Sketch &Into) : Into(Into) {}

  void readDirective(RawTokens Line);
  void readCode(RawTokens Code);
  void finish();

private:
  enum class Scope : uint8_t { Namespace, Enumeration, Other };
  enum class Guard : uint8_t { None, Tested, Open, Closed };

  void followGuard(StringRef Directive, RawTokens Line);
  void addInclude(RawTokens Line);
  void readOutsideBodies(const RawToken &T, const RawToken &Next);
  void openScope();
  void declare(StringRef Name) { Into.Declared[Outermost].emplace_back(Name); }

  Sketch &Into;
  bool IsOpening = true;
  unsigned Conditions = 0;
  Guard Guarding = Guard::None;
  StringRef GuardName;
  /// The leading includes under what may yet turn out to be no guard.
  SmallVector<size_t> UnderGuard;

  SmallVector<Scope> Scopes;
  StringRef Outermost;
  /// The tokens of the current declaration, but for its template parameters and
  /// what stands in parentheses.
  SmallVector<StringRef> Head;
  bool IsNamed = false;
  int Parentheses = 0, Angles = 0;
};

void Sketch::Reader::followGuard(StringRef Directive, RawTokens Line) {
  const Guard Before = std::exchange(Guarding, Guard::None);
  if (Before == Guard::None && Conditions == 0 && IsOpening &&
      Into.Macros.empty() && Into.Includes.empty()) {
    const RawTokens Test = Line.drop_back(Line.back().Kind == tok::r_paren);
    GuardName = Test.back().Text;
    constexpr size_t LongestTest = 6;
    if (Directive == "ifndef" ||
        (Directive == "if" && Test.size() > 4 && Test.size() <= LongestTest &&
         Test[2].Text == "!" && Test[3].Text == "defined"))
      Guarding = Guard::Tested;
  } else if (Before == Guard::Tested) {
    if (Directive == "define" && Line.size() > 2 && Line[2].Text == GuardName)
      Guarding = Guard::Open;
  } else if (Before == Guard::Open &&
             (Conditions > 1 || !Directive.starts_with("el"))) {
    Guarding =
        Conditions == 1 && Directive == "endif" ? Guard::Closed : Guard::Open;
  }
}

void Sketch::Reader::addInclude(RawTokens Line) {
  const bool IsUnderGuard = Conditions == 1 && Guarding == Guard::Open;
  if (IsUnderGuard)
    UnderGuard.push_back(Into.Includes.size());
  Into.Includes.push_back(
      {Line[1].Text == "include" ? Include::of(Line) : Include(),
       IsOpening && (Conditions == 0 || IsUnderGuard), Into.Macros.size(),
       Into.OpeningWords.size(),
       static_cast<unsigned>(Line[1].Text.end() - Into.Text.data())});
}

void Sketch::Reader::readDirective(RawTokens Line) {
  const StringRef Name = Line.size() > 1 ? Line[1].Text : "";
  const StringRef First = Line.size() > 2 ? Line[2].Text : "";
  Into.TokenCount += Line.size();
  if (Name == "pragma" && First == "once") {
    Into.IsGuarded |=
        Conditions == 0 || (Conditions == 1 && Guarding == Guard::Open);
    return;
  }
  followGuard(Name, Line);
  if (Name.starts_with("include") || Name == "import") {
    addInclude(Line);
    return;
  }
  if (Name.starts_with("if"))
    ++Conditions;
  else if (Name == "endif" && Conditions != 0)
    --Conditions;
  else if (Name == "define" || Name == "undef")
    Into.Macros.emplace_back(First);
  // Other pragmas, such as `pack`, may change the meaning of what follows.
  else if (Name == "pragma")
    IsOpening &= any_of(Line, [](const RawToken &T) {
      return T.Text.contains("diag") || T.Text == "warning" ||
             T.Text == "comment";
    });
  for (const RawToken &T : Line)
    if (T.isWord()) {
      Into.Words.insert(Word(T.Text));
      if (IsOpening)
        Into.OpeningWords.emplace_back(T.Text);
    }
}

void Sketch::Reader::openScope() {
  const auto *Keyword = find(Head, "namespace");
  if (Keyword != Head.end() && Scopes.empty() && Keyword + 1 != Head.end())
    Outermost = Keyword[1];
  const bool IsLinkage = !Head.empty() && Head.back().starts_with("\"C");
  Scopes.push_back(Keyword != Head.end() || IsLinkage ? Scope::Namespace
                   : is_contained(Head, "enum")       ? Scope::Enumeration
                                                      : Scope::Other);
}

void Sketch::Reader::readOutsideBodies(const RawToken &T,
                                       const RawToken &Next) {
  const StringRef Before = Head.empty() ? "" : Head.back();
  if (Parentheses == 0 && (Angles != 0 || Before == "template")) {
    Angles += (T.Kind == tok::less) - (T.Kind == tok::greater) -
              2 * (T.Kind == tok::greatergreater);
    if (Angles > 0)
      return;
    Angles = 0;
  }
  // The name of a pointer to a function stands in parentheses.
  if (Parentheses == 1 && !IsNamed && T.isWord() && Next.Kind == tok::r_paren &&
      is_contained(Head, "typedef"))
    declare(T.Text);
  Parentheses += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
  if (Parentheses != 0)
    return;
  Head.push_back(T.Text);
  Into.HasUsingDirective |= Before == "using" && T.Text == "namespace";
  const bool IsMacroCall =
      Next.Kind == tok::l_paren &&
      (T.Text.starts_with("__") || none_of(T.Text, isLower));
  if (IsNamed || !T.isWord() || IsMacroCall || Before == "namespace" ||
      (!is_contained({tok::l_paren, tok::l_brace, tok::l_square, tok::semi,
                      tok::equal, tok::colon},
                     Next.Kind) &&
       Next.Text != "final") ||
      isKeyword(T.Text))
    return;
  IsNamed = true;
  if (Before != "::" || Head.front() == "using")
    declare(T.Text);
}

void Sketch::Reader::readCode(RawTokens Code) {
  IsOpening = false;
  Into.TokenCount += Code.size();
  if (Guarding != Guard::Open)
    Guarding = Guard::None;
  for (const auto [Index, T] : enumerate(Code)) {
    if (T.isWord())
      Into.Words.insert(Word(T.Text));
    const Scope Around = Scopes.empty() ? Scope::Namespace : Scopes.back();
    if (T.Kind == tok::l_brace && Around == Scope::Namespace)
      openScope();
    else if (T.Kind == tok::l_brace)
      Scopes.push_back(Scope::Other);
    else if (T.Kind == tok::r_brace && !Scopes.empty())
      Scopes.pop_back();
    else if (Around == Scope::Enumeration && T.isWord())
      declare(T.Text);
    else if (Around == Scope::Namespace)
      readOutsideBodies(T,
                        Index + 1 < Code.size() ? Code[Index + 1] : RawToken());
    if (!is_contained({tok::l_brace, tok::r_brace, tok::semi}, T.Kind))
      continue;
    Head.clear();
    IsNamed = false;
    Parentheses = Angles = 0;
    if (Scopes.empty())
      Outermost = "";
  }
}

void Sketch::Reader::finish() {
  Into.HasGuardMacro = Guarding == Guard::Closed;
  Into.IsGuarded |= Into.HasGuardMacro;
  if (!Into.HasGuardMacro)
    for (const size_t Index : UnderGuard)
      Into.Includes[Index].IsLeading = false;
}

Sketch::Sketch(StringRef Source) : Text(Source.str()) {
  Reader Own(*this);
  readRawTokens(
      Text, [&](RawTokens Line) { Own.readDirective(Line); },
      [&](RawTokens Code) { Own.readCode(Code); });
  Own.finish();
}

bool Sketch::mentionsAny(ArrayRef<Word> Names) const {
  return any_of(Names, [&](Word Name) { return Words.contains(Name); });
}

bool Sketch::defines(Word Macro) const {
  return Words.contains(Macro) &&
         any_of(Macros, [&](Word Own) { return Own.val() == Macro.val(); });
}

bool Sketch::affects(const Sketch &Later) const {
  return HasUsingDirective || Later.mentionsAny(Macros) ||
         mentionsAny(Later.Macros) || any_of(Declared, [&](const auto &Names) {
           return (Names.first().empty() ||
                   Later.mentionsAny(Word(Names.first()))) &&
                  Later.mentionsAny(Names.second);
         });
}

} // namespace launchlint
