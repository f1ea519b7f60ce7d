#include "Config/Renaming.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace launchlint {

static bool isInWord(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

/// A word, a number, a string, or one other character.
static StringRef firstPieceOf(StringRef Code) {
  if (Code.starts_with("\"")) {
    size_t End = 1;
    while (End < Code.size() && Code[End] != '"')
      End += Code[End] == '\\' ? 2 : 1;
    return Code.take_front(End + 1);
  }
  const StringRef Word = Code.take_while(isInWord);
  return Word.empty() ? Code.take_front() : Word;
}

/// Where the brackets that \p Code starts with end, or the argument that it
/// starts with, if \p Stop is a comma.
static size_t endOfNest(StringRef Code, char Stop) {
  int Depth = 0;
  return Code.find_if([&](char C) {
    Depth += (C == '(' || C == '<') - (C == ')' || C == '>');
    return C == Stop && Depth <= 0;
  });
}

/// Whether the word, with \p Rest after it, may name a variable.
static bool mayBeVariable(StringRef Word, StringRef Rest) {
  // Keywords that follow each other have run together.
  static const Regex Reserved(
      "^(const|unsigned|signed|long|short|int|char|float|double|bool|void)+$|"
      "^(true|false|nullptr|NULL|this)$|_t$");
  if (Word.empty() || !isInWord(Word.front()) || isDigit(Word.front()) ||
      Reserved.match(Word))
    return false;
  if (const size_t End = Rest.starts_with("<") && !Rest.starts_with("<<")
                             ? endOfNest(Rest, '>')
                             : StringRef::npos;
      End != StringRef::npos)
    Rest = Rest.drop_front(End + 1);
  return !Rest.starts_with("(") && !Rest.starts_with("{") &&
         !Rest.starts_with("::");
}

/// The part that names the kernel, or "" for a call that only leads to a
/// launch.
static StringRef kernelIn(StringRef Code) {
  if (Code.contains("<<<"))
    return Code.split("<<<").first;
  auto [Callee, Arguments] = Code.split('(');
  // Apart from these, a function that launches takes the kernel first.
  if (Callee.contains("LaunchKernelEx"))
    Arguments = Arguments.substr(endOfNest(Arguments, ',')).substr(1);
  return Callee.contains("LaunchKernel") ||
                 Callee.contains("LaunchCooperative") ||
                 Callee.contains("LAUNCH")
             ? Arguments.take_front(endOfNest(Arguments, ','))
             : "";
}

RenamableCode::RenamableCode(StringRef Code, StringRef KernelVariable) {
  // The arguments of a kernel's template may be variables.
  const StringRef Kernel = kernelIn(Code);
  const StringRef Name =
      Kernel.contains("_cast<") ? Kernel : Kernel.split('<').first;
  const bool IsNameFixed =
      KernelVariable.empty() || KernelVariable.contains('<');
  for (StringRef Rest = Code; !Rest.empty();) {
    const StringRef Before = Code.drop_back(Rest.size()),
                    Text = firstPieceOf(Rest);
    Rest = Rest.drop_front(Text.size());
    const bool IsMember = Before.ends_with(".") || Before.ends_with("->");
    const bool NamesKernel = IsNameFixed && !Name.empty() &&
                             Name.begin() <= Text.begin() &&
                             Text.end() <= Name.end();
    const bool IsAxis = IsMember && is_contained({"x", "y", "z"}, Text);
    Pieces.push_back(
        {Text, !NamesKernel && !IsAxis && mayBeVariable(Text, Rest), IsMember});
  }
}

std::optional<unsigned> RenamableCode::renamedSince(StringRef Old) const {
  // A member may share its name with a variable.
  std::map<std::pair<StringRef, bool>, StringRef> OldNames, NewNames;
  for (const auto &[Text, IsVariable, IsMember] : Pieces) {
    const StringRef Was = firstPieceOf(Old);
    Old = Old.drop_front(Was.size());
    if (Was != Text && !(IsVariable && mayBeVariable(Was, Old)))
      return std::nullopt;
    if (IsVariable &&
        (OldNames.try_emplace({Text, IsMember}, Was).first->second != Was ||
         NewNames.try_emplace({Was, IsMember}, Text).first->second != Text))
      return std::nullopt;
  }
  if (!Old.empty())
    return std::nullopt;
  return count_if(OldNames, [](const auto &Each) {
    return Each.first.first != Each.second;
  });
}

} // namespace launchlint
