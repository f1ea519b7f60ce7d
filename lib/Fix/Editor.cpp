#include "Fix/Editor.h"

using namespace llvm;

namespace launchlint {

static TextEdit editOf(const ir::File &In, uint32_t Offset, const Twine &Text,
                       uint32_t Length = 0) {
  return {In.Path, Offset, Length, Text.str(), In.Hash};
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

Edits insertAfter(const ir::StatementPlace &At, StringRef Statement) {
  if (!At.In)
    return {};
  if (At.NeedsBraces)
    return {editOf(*At.In, At.Begin, "{ "),
            editOf(*At.In, At.End, " " + Statement + " }")};
  // A comment that ends the line stays with the launch.
  return {At.LineEnd == 0 || At.Separator == " "
              ? editOf(*At.In, At.End, " " + Statement)
              : editOf(*At.In, At.LineEnd, At.Separator + Statement)};
}

static Edits lead(const ir::StatementPlace &At, StringRef Text,
                  StringRef Separator) {
  if (!At.In || !At.IsWhole)
    return {};
  if (At.NeedsBraces)
    return {editOf(*At.In, At.Begin, "{ " + Text + " "),
            editOf(*At.In, At.End, " }")};
  return {editOf(*At.In, At.Begin, Text + Separator)};
}

Edits insertBefore(const ir::StatementPlace &At, StringRef Statement) {
  return lead(At, Statement, At.Separator);
}

Edits guard(const ir::StatementPlace &At, StringRef Condition) {
  return lead(At, ("if (" + Condition + ")").str(), " ");
}

Edits wrap(const ir::StatementPlace &At, StringRef Before, StringRef After) {
  if (!At.In || !At.IsWhole)
    return {};
  return {editOf(*At.In, At.Begin, (At.NeedsBraces ? "{ " : "") + Before),
          editOf(*At.In, At.End - 1, After + (At.NeedsBraces ? " }" : ""), 1)};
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
  Change.push_back(editOf(*At.In, At.Offset,
                          "#include <" + Headers.front() + ">" + At.LineBreak));
  return Change;
}

} // namespace launchlint
