#include "Frontend/Outline.h"
#include "Command/Libraries.h"
#include "Frontend/Lexical.h"
#include "Platform/RuntimeCalls.h"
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

  void readCode(RawTokens Code);
  void readDirective(RawTokens Line);

private:
  void openBranch(RawTokens Line, const Branch *Previous);
  void define(RawTokens Line);

  Outline &Into;
  SmallVector<Branch *> Open;
};

void Outline::Reader::readCode(RawTokens Code) {
  const auto At = [&](size_t Index) {
    return Index < Code.size() ? Code[Index] : RawToken();
  };
  for (const auto [I, T] : llvm::enumerate(Code)) {
    // Not `operator<<<T>`, nor the marker of a merge conflict.
    if (T.Kind == tok::lesslessless && At(I - 1).Text != "operator" &&
        !At(I - 1).Text.ends_with("<") && !At(I + 1).Text.starts_with("<"))
      Into.Launches.push_back(Into.offsetOf(T.Text));
    if (!T.isWord())
      continue;
    Into.Words.push_back(T.Text);
    const RawToken Next = At(I + 1);
    if (Next.Kind != tok::l_paren &&
        (Next.Kind != tok::less || Next.FollowsBlank))
      continue;
    const size_t Start = I - (At(I - 1).Text == "template");
    const RawToken Before = At(Start - 1);
    const bool IsDeclared =
        Before.isWord() && !llvm::is_contained({"return", "else"}, Before.Text);
    if (Before.Kind == tok::period || Before.Kind == tok::arrow)
      Into.Members.insert(T.Text);
    else if (Before.Kind == tok::coloncolon &&
             isLibraryNamespace(At(Start - 2).Text))
      Into.Qualified.insert(T.Text);
    else if (!IsDeclared &&
             (findLaunchCall(T.Text) || isUnreadLaunchCall(T.Text)))
      Into.Launches.push_back(Into.offsetOf(T.Text));
  }
}

void Outline::Reader::readDirective(RawTokens Line) {
  const StringRef Name = Line.size() > 1 ? Line[1].Text : "";
  if (Name.starts_with("if")) {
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
  for (const RawToken &T : Line.drop_front(2))
    New.Condition.push_back(T.Text);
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
  Into.Definitions.push_back(New);
  readCode(Body);
}

Outline::Outline(StringRef Source)
    : Text(joinChevrons(Source).value_or(Source.str())) {
  Reader Own(*this);
  readRawTokens(
      Text, [&](RawTokens Line) { Own.readDirective(Line); },
      [&](RawTokens Code) { Own.readCode(Code); });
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
