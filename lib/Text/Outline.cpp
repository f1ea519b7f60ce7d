#include "Text/Outline.h"
#include "Command/Libraries.h"
#include "Platform/RuntimeCalls.h"
#include "Text/Chevrons.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace llvm;

namespace launchlint {

static std::string spell(RawTokens Tokens) {
  std::string Line;
  for (const RawToken &T : Tokens)
    Line += (T.FollowsBlank && Line.size() > 1 ? " " : "") + T.Text.str();
  return Line;
}

class Outline::Reader {
public:
  explicit Reader(Outline &Into) : Into(Into) {}

  /// Says whether it may launch.
  bool readCode(RawTokens Code);
  void readDirective(RawTokens Line);

private:
  void openBranch(RawTokens Line, const Branch *Previous);
  void define(RawTokens Line);
  void noteCall(RawTokens Code, size_t Index);

  Outline &Into;
  SmallVector<Branch *> Open;
};

Include Include::of(RawTokens Line) {
  const StringRef Spelled =
      StringRef(Line[1].Text.end(), Line.back().Text.end() - Line[1].Text.end())
          .ltrim();
  const bool IsQuoted = Spelled.starts_with("\"");
  return {IsQuoted || Spelled.starts_with("<")
              ? Spelled.slice(1, Spelled.find_first_of("\">", 1))
              : "",
          IsQuoted};
}

static RawToken tokenAt(RawTokens Code, size_t Index) {
  return Index < Code.size() ? Code[Index] : RawToken();
}

/// For a word before a `(`. \p Head is what its statement has before it.
static Word::Role roleOfCallee(RawTokens Head, RawTokens Rest) {
  size_t After = 0;
  for (int Depth = 0; After < Rest.size() && (After == 0 || Depth != 0) &&
                      Rest[After].Kind != tok::semi;
       ++After)
    Depth +=
        (Rest[After].Kind == tok::l_paren) - (Rest[After].Kind == tok::r_paren);
  const RawTokens Tail =
      Rest.drop_front(After).drop_until([](const RawToken &T) {
        return llvm::is_contained(
            {tok::l_brace, tok::semi, tok::r_paren, tok::comma}, T.Kind);
      });
  const RawToken Before = tokenAt(Head, Head.size() - 1);
  if (tokenAt(Rest, After).Kind == tok::colon ||
      tokenAt(Tail, 0).Kind == tok::l_brace)
    // A member's initialiser and an arm of `?:` look the same from the right.
    return Before.Kind == tok::comma ||
                   llvm::any_of(Head,
                                [](const RawToken &T) {
                                  return T.Kind == tok::question;
                                })
               ? Word::Role::Use
               : Word::Role::Definition;
  const bool EndsInType =
      (Before.isWord() ||
       llvm::is_contained({tok::star, tok::amp, tok::greater}, Before.Kind)) &&
      !llvm::is_contained({"else", "do", "new", "throw"}, Before.Text) &&
      llvm::none_of(Head, [](const RawToken &T) {
        return llvm::is_contained({"=", "(", "/", "->", "return", "<<"},
                                  T.Text);
      });
  return EndsInType ? Word::Role::Declaration : Word::Role::Use;
}

/// \p Start is where the word's statement, or else its line, begins.
static Word wordAt(RawTokens Code, size_t Start, size_t Index) {
  const RawTokens Head = Code.slice(Start, Index - Start);
  const RawToken Next = tokenAt(Code, Index + 1);
  const bool IsPlain = llvm::none_of(Head, [](const RawToken &T) {
    return T.Kind == tok::equal || T.Kind == tok::l_paren ||
           T.Kind == tok::r_paren;
  });
  Word Found{Code[Index].Text};
  Found.IsAtMargin = IsPlain && !Head.empty() && Head.front().StartsLine &&
                     !Head.front().FollowsBlank;
  Found.MayBeCalled =
      llvm::is_contained({tok::l_paren, tok::semi, tok::eof}, Next.Kind);
  if (tokenAt(Code, Index - 1).Kind == tok::coloncolon &&
      tokenAt(Code, Index - 2).Text == "std")
    Found.Is = Word::Role::Standard;
  else if (IsPlain &&
           (llvm::is_contained({tok::equal, tok::l_brace, tok::l_square},
                               Next.Kind) ||
            (Next.Kind == tok::l_paren &&
             tokenAt(Code, Index + 2).Kind == tok::numeric_constant)) &&
           llvm::any_of(Head, [](const RawToken &T) {
             return T.Text.contains("const");
           }))
    Found.Is = Word::Role::Constant;
  else if (Next.Kind == tok::l_paren)
    Found.Is = roleOfCallee(Head, Code.drop_front(Index + 1));
  return Found;
}

void Outline::Reader::noteCall(RawTokens Code, size_t Index) {
  const StringRef Name = Code[Index].Text;
  const size_t Start = Index - (tokenAt(Code, Index - 1).Text == "template");
  const RawToken Before = tokenAt(Code, Start - 1);
  const bool IsDeclared =
      Before.isWord() && !llvm::is_contained({"return", "else"}, Before.Text);
  if (Before.Kind == tok::period || Before.Kind == tok::arrow)
    Into.Members.insert(Name);
  else if (Before.Kind == tok::coloncolon &&
           isLibraryNamespace(tokenAt(Code, Start - 2).Text))
    Into.Qualified.insert(Name);
  else if (!IsDeclared && (findLaunchCall(Name) || isUnreadLaunchCall(Name)))
    Into.Launches.push_back(Into.offsetOf(Name));
}

bool Outline::Reader::readCode(RawTokens Code) {
  // A longer head tells no more, and would take quadratic time.
  constexpr size_t LongestHead = 48;
  const size_t Earlier = Into.Launches.size();
  bool NamesALaunch = false;
  size_t Start = 0;
  for (const auto [I, T] : llvm::enumerate(Code)) {
    const RawToken Before = tokenAt(Code, I - 1), Next = tokenAt(Code, I + 1);
    if (T.StartsLine || I - Start > LongestHead ||
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace},
                           Before.Kind))
      Start = I;
    // Not `operator<<<T>`, nor the marker of a merge conflict.
    if (T.Kind == tok::lesslessless && Before.Text != "operator" &&
        !Before.Text.ends_with("<") && !Next.Text.starts_with("<"))
      Into.Launches.push_back(Into.offsetOf(T.Text));
    if (T.Kind == tok::string_literal && T.Text.ends_with(" system_header\""))
      Into.SystemPragmas.push_back(Into.offsetOf(T.Text.rsplit(' ').second));
    if (!T.isWord())
      continue;
    Into.Words.push_back(wordAt(Code, Start, I));
    NamesALaunch |= mayNameLaunchCall(T.Text);
    Into.NeedsCxx20 |= T.Text == "concept"
                           ? Before.Text.ends_with(">") &&
                                 tokenAt(Code, I + 2).Kind == tok::equal
                           : T.Text == "consteval" && T.StartsLine;
    if (Next.Kind == tok::l_paren ||
        (Next.Kind == tok::less && !Next.FollowsBlank))
      noteCall(Code, I);
  }
  const bool MayLaunch = NamesALaunch || Into.Launches.size() != Earlier;
  Into.MayLaunch |= MayLaunch;
  return MayLaunch;
}

void Outline::Reader::readDirective(RawTokens Line) {
  const StringRef Name = tokenAt(Line, 1).Text;
  if (Name.starts_with("include")) {
    const Include Added = Into.Includes.emplace_back(Include::of(Line));
    Into.HasComputedInclude |= Added.Name.empty();
    Into.NeedsCxx20 |=
        !Added.IsQuoted &&
        llvm::is_contained({"concepts", "ranges", "span", "numbers", "compare",
                            "source_location"},
                           Added.Name);
  } else if (Name == "pragma" && tokenAt(Line, 3).Text == "system_header") {
    Into.SystemPragmas.push_back(Into.offsetOf(Line[3].Text));
  } else if (Name.starts_with("if")) {
    openBranch(Line, nullptr);
  } else if ((Name.starts_with("el") || Name == "endif") && !Open.empty()) {
    Branch *Closed = Open.pop_back_val();
    Closed->End = Into.offsetOf(Line.front().Text);
    if (Name != "endif")
      openBranch(Line, Closed);
  } else if ((Name == "define" || Name == "undef") && Line.size() > 2) {
    define(Line);
  }
}

void Outline::Reader::openBranch(RawTokens Line, const Branch *Previous) {
  Branch &New = Into.Branches.emplace_back();
  New.Begin = Into.offsetOf(Line.front().Text);
  New.Directive = spell(Line);
  New.Previous = Previous;
  Open.push_back(&New);
  const StringRef Name = Line[1].Text;
  if (Name == "else")
    return;
  if (Name.ends_with("ndef"))
    New.Condition.emplace_back("!");
  if (Name.ends_with("def"))
    New.Condition.emplace_back("defined");
  for (const RawToken &T : Line.drop_front(2)) {
    New.Condition.push_back(T.Text);
    if (T.isWord())
      Into.Tested.push_back(T.Text);
  }
}

void Outline::Reader::define(RawTokens Line) {
  const RawTokens Body = Line.drop_front(3);
  Definition New{Line[2].Text, Into.offsetOf(Line.front().Text),
                 Into.offsetOf(Line.back().Text.take_back(0))};
  const RawTokens Value =
      Body.drop_while([](const RawToken &T) { return T.Kind == tok::l_paren; });
  New.IsNumber = !Value.empty() && Body.front().FollowsBlank &&
                 Value.front().Kind == tok::numeric_constant;
  const ArrayRef<StringRef> Guard =
      Open.empty() ? ArrayRef<StringRef>() : ArrayRef(Open.back()->Condition);
  New.IsDefault = New.IsNumber && Guard.size() <= 5 &&
                  Guard.take_front(2).equals({"!", "defined"}) &&
                  llvm::is_contained(Guard, New.Name);
  New.Undefines = Line[1].Text == "undef";
  New.MayLaunch = readCode(Body);
  Into.Definitions.push_back(New);
}

Outline::Outline(StringRef Source)
    : Text(joinChevrons(Source).value_or(Source.str())) {
  Reader Own(*this);
  readRawTokens(
      Text, [&](RawTokens Line) { Own.readDirective(Line); },
      [&](RawTokens Code) { MayLaunchDirectly |= Own.readCode(Code); });
  llvm::sort(Tested);
  Tested.erase(llvm::unique(Tested), Tested.end());
}

ArrayRef<Word> Outline::wordsIn(size_t Begin, size_t End) const {
  const auto From = [&](size_t Offset) {
    return llvm::partition_point(ArrayRef(Words), [&](StringRef Each) {
      return offsetOf(Each) < Offset;
    });
  };
  return {From(Begin), From(std::max(Begin, End))};
}

std::optional<bool> Branch::isTaken(MacroLookup Lookup) const {
  std::optional<bool> Taken =
      Condition.empty() ? true : evaluateCondition(Condition, Lookup);
  for (const Branch *Arm = Previous; Arm && Taken != false;
       Arm = Arm->Previous) {
    const std::optional<bool> Earlier =
        evaluateCondition(Arm->Condition, Lookup);
    if (Earlier != false)
      Taken = Earlier ? std::optional(false) : std::nullopt;
  }
  return Taken;
}

SmallVector<const Branch *> Outline::branchesAround(unsigned Offset) const {
  SmallVector<const Branch *> Around;
  for (const Branch &Arm : Branches)
    if (Arm.Begin < Offset && Offset < Arm.End)
      Around.push_back(&Arm);
  return Around;
}

bool Outline::isDead(unsigned Offset) const {
  return llvm::any_of(branchesAround(Offset), [](const Branch *Arm) {
    return Arm->isTaken([](StringRef) { return MacroState(); }) == false;
  });
}

const Definition *Outline::definitionAround(unsigned Offset) const {
  const auto Found = llvm::partition_point(
      Definitions, [&](const Definition &D) { return D.End <= Offset; });
  return Found != Definitions.end() && Found->Begin <= Offset ? &*Found
                                                              : nullptr;
}

} // namespace launchlint
