// The three ways in which command lines are cut into words.
#include "Command/CompileCommand.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static std::vector<std::string> splitWords(StringRef Text, StringRef Quotes,
                                           bool IsShell) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Open = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (!Open && isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    const char Next = I + 1 < Text.size() ? Text[I + 1] : '\0';
    const bool Escapes =
        IsShell ? !Open || (Open == '"' && StringRef("\"\\$`").contains(Next))
                : Next == '"' || Next == '\\';
    if (C == '\\' && Next && Escapes)
      Words.back() += Text[++I];
    else if (Open ? C == Open : Quotes.contains(C))
      Open = Open ? '\0' : C;
    else
      Words.back() += C;
  }
  return Words;
}

std::vector<std::string> splitShellWords(StringRef Command) {
  return splitWords(Command, "\"'", true);
}

std::vector<std::string> splitOptionsFile(StringRef Text) {
  return splitWords(Text, "\"", false);
}

std::vector<std::string> splitCommaList(StringRef List) {
  std::vector<std::string> Items(1);
  bool IsQuoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List[I] == '\\' && I + 1 < List.size() &&
        (List[I + 1] == ',' || List[I + 1] == '"')) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !IsQuoted) {
      Items.emplace_back();
    } else {
      IsQuoted ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  erase(Items, "");
  return Items;
}

} // namespace launchlint
