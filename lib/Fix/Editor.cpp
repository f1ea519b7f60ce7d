#include "Fix/Editor.h"

using namespace llvm;

namespace launchlint {

static TextEdit editOf(const ir::File &In, uint32_t Offset, const Twine &Text,
                       uint32_t Length = 0) {
  return {In.Path, Offset, Length, Text.str(), In.Hash};
}

static TextEdit insertionOf(const ir::File &In, uint32_t Offset,
                            const Twine &Text, EditRank Rank) {
  return {In.Path, Offset, 0, Text.str(), In.Hash, Rank};
}

Edits joined(ArrayRef<TextEdit> Changes) {
  Edits Sorted = Changes.vec(), All;
  sort(Sorted);
  for (TextEdit &Edit : Sorted)
    if (!All.empty() && All.back().File == Edit.File &&
        All.back().Offset == Edit.Offset && All.back().Length == 0) {
      All.back().Text += Edit.Text;
      All.back().Length = Edit.Length;
    } else {
      All.push_back(std::move(Edit));
    }
  return All;
}

std::optional<Fix> fixOf(const Twine &Title, Edits Changes, bool IsSafe) {
  return Changes.empty()
             ? std::nullopt
             : std::optional(Fix{Title.str(), IsSafe, std::move(Changes)});
}

std::string operandText(const ir::Excerpt &Code) {
  const StringRef Text = repeatableText(Code);
  return Text.empty() || Code.BindsTightly ? Text.str()
                                           : ("(" + Text + ")").str();
}

Edits replace(const ir::Excerpt &Code, const Twine &With) {
  return Code.In ? Edits{editOf(*Code.In, Code.Offset, With, Code.Length)}
                 : Edits();
}

Edits prepend(const ir::Excerpt &Code, const Twine &Text) {
  return Code.In ? Edits{editOf(*Code.In, Code.Offset, Text)} : Edits();
}

Edits append(const ir::Excerpt &Code, const Twine &Text) {
  return Code.In ? Edits{editOf(*Code.In, Code.Offset + Code.Length, Text)}
                 : Edits();
}

/// The braces are edits of their own, so that all the fixes of one launch share
/// one pair.
static Edits braced(const ir::StatementPlace &At, Edits Inside) {
  if (At.NeedsBraces) {
    Inside.push_back(insertionOf(*At.In, At.Begin, "{ ", OpeningBrace));
    Inside.push_back(insertionOf(*At.In, At.End, " }", ClosingBrace));
  }
  return Inside;
}

Edits insertAfter(const ir::StatementPlace &At, StringRef Statement,
                  EditRank Rank) {
  if (!At.In)
    return {};
  // A comment that ends the line stays with the launch.
  return braced(At, {At.NeedsBraces || At.LineEnd == 0 || At.Separator == " "
                         ? insertionOf(*At.In, At.End, " " + Statement, Rank)
                         : insertionOf(*At.In, At.LineEnd,
                                       At.Separator + Statement, Rank)});
}

static Edits lead(const ir::StatementPlace &At, const Twine &Text,
                  EditRank Rank) {
  return At.In && At.IsWhole
             ? braced(At, {insertionOf(*At.In, At.Begin, Text, Rank)})
             : Edits();
}

Edits insertBefore(const ir::StatementPlace &At, StringRef Statement,
                   EditRank Rank) {
  return lead(At, Statement + (At.NeedsBraces ? " " : At.Separator), Rank);
}

Edits guard(const ir::StatementPlace &At, StringRef Condition) {
  return lead(At, "if (" + Condition + ") ", ConditionRank);
}

Edits wrap(const ir::StatementPlace &At, StringRef Before, StringRef After) {
  Edits Both = lead(At, Before, WrapperRank);
  if (!Both.empty())
    Both.push_back(editOf(*At.In, At.End - 1, After, 1));
  return Both;
}

Edits including(ArrayRef<StringRef> Headers, const ir::IncludePlace &At,
                const ir::Platform &Built, Edits Change) {
  if (Change.empty() ||
      (Headers.back().starts_with("c10/") && Built.UsesStableAbi))
    return {};
  if (any_of(Headers,
             [&](StringRef Each) { return is_contained(At.Present, Each); }))
    return Change;
  if (!At.In)
    return {};
  Change.push_back(insertionOf(
      *At.In, At.Offset, "#include <" + Headers.front() + ">" + At.LineBreak,
      IncludeRank));
  return Change;
}

} // namespace launchlint
