#include "Frontend/Lexical.h"
#include "Platform/RuntimeCalls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <bitset>
#include <cstring>

using namespace llvm;

namespace launchlint {

constexpr size_t None = StringRef::npos;

/// In lower case; for a template such as a.cu.in, that of the file it becomes.
static std::string extensionOf(StringRef Path) {
  Path.consume_back(".in");
  return sys::path::extension(Path).lower();
}

bool isHeaderName(StringRef Path) {
  return is_contained({".h", ".cuh", ".hpp", ".hh", ".hxx", ".h++", ".inl",
                       ".inc", ".ipp", ".tpp", ".tcc", ".txx", ".cuinl"},
                      StringRef(extensionOf(Path)));
}

bool isSourceName(StringRef Path) {
  return is_contained({".cu", ".hip", ".cpp", ".cc", ".cxx", ".c++", ".c"},
                      StringRef(extensionOf(Path)));
}

bool isHipSourceName(StringRef Path) { return extensionOf(Path) == ".hip"; }

bool isCudaSourceName(StringRef Path) {
  return extensionOf(Path) == ".cu" || isHipSourceName(Path);
}

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || !isASCII(C);
}

std::vector<Include> includesIn(StringRef Text) {
  std::vector<Include> Includes;
  for (size_t At = Text.find('#'); At != None; At = Text.find('#', At + 1)) {
    StringRef Rest = Text.drop_front(At + 1).ltrim(" \t");
    const StringRef Before = Text.take_front(At).rtrim(" \t");
    if (!Rest.consume_front("include") ||
        !(Before.empty() || Before.ends_with("\n") || Before.ends_with("\xbf")))
      continue;
    Rest.consume_front("_next");
    Rest = Rest.ltrim(" \t");
    const bool IsQuoted = Rest.consume_front("\"");
    const bool IsSpelled = IsQuoted || Rest.consume_front("<");
    Includes.push_back(
        {IsSpelled ? Rest.take_front(Rest.find_first_of("\">\n")) : "",
         IsQuoted});
  }
  return Includes;
}

std::vector<StringRef> testedWordsIn(StringRef Text) {
  std::vector<StringRef> Words;
  for (size_t At = Text.find('#'); At != None; At = Text.find('#', At + 1)) {
    StringRef Rest = Text.drop_front(At + 1).ltrim(" \t");
    if (!Rest.starts_with("if") && !Rest.starts_with("elif"))
      continue;
    Rest = Rest.drop_while(isWordCharacter);
    while (!Rest.empty() && Rest.front() != '\n' && Rest.front() != '#') {
      const StringRef Word = Rest.take_while(isWordCharacter);
      if (!Word.empty())
        Words.push_back(Word);
      if (!Rest.consume_front("\\\n") && !Rest.consume_front("\\\r\n"))
        Rest = Rest.drop_front(std::max<size_t>(Word.size(), 1));
    }
  }
  sort(Words);
  Words.erase(unique(Words), Words.end());
  return Words;
}

std::vector<StringRef> systemPragmasIn(StringRef Text) {
  constexpr StringLiteral Name = "system_header";
  std::vector<StringRef> Pragmas;
  for (size_t At = Text.find(Name); At != None; At = Text.find(Name, At + 1)) {
    StringRef Before = Text.take_front(At).rtrim(" \t");
    if ((Before.consume_back("GCC") || Before.consume_back("clang")) &&
        Before.rtrim(" \t(\"").ends_with_insensitive("pragma"))
      Pragmas.push_back(Text.substr(At, Name.size()));
  }
  return Pragmas;
}

/// The end of three of \p Chevron from \p At on, with blanks between, or None.
static size_t endOfChevrons(StringRef Text, size_t At, char Chevron) {
  for (int Count = 0; Count < 3; ++Count, ++At) {
    At = Count ? Text.find_first_not_of(" \t", At) : At;
    if (At >= Text.size() || Text[At] != Chevron)
      return None;
  }
  return At;
}

static size_t findOpeningChevrons(StringRef Text, size_t From) {
  for (size_t At = Text.find('<', From); At != None;
       At = Text.find('<', At + 1))
    if (const size_t End = endOfChevrons(Text, At, '<');
        End != None && !Text.drop_front(End).starts_with("<") &&
        !Text.take_front(At).ends_with("<") &&
        !Text.take_front(At).rtrim().ends_with("operator"))
      return At;
  return None;
}

bool mayLaunch(StringRef Text) {
  return findOpeningChevrons(Text, 0) != None || mayNameLaunchCall(Text);
}

/// The chevrons that close a launch's settings, which start at \p At.
static size_t findClosingChevrons(StringRef Text, size_t At) {
  for (At = Text.find_first_of(">;\"", At); At != None && Text[At] == '>';
       At = Text.find_first_of(">;\"", At + 1))
    if (const size_t End = endOfChevrons(Text, At, '>');
        End != None && Text.drop_front(End).ltrim(" \t\r\n\\").starts_with("("))
      return At;
  return None;
}

std::vector<size_t> chevronLaunchesIn(StringRef Text) {
  std::vector<size_t> Offsets;
  for (size_t At = findOpeningChevrons(Text, 0); At != None;
       At = findOpeningChevrons(Text, At + 1))
    if (findClosingChevrons(Text, At) != None)
      Offsets.push_back(At);
  return Offsets;
}

bool looksLikeCuda(StringRef Text) { return !chevronLaunchesIn(Text).empty(); }

bool needsCxx20(StringRef Text) {
  bool Needs = any_of(includesIn(Text), [](const Include &Included) {
    return !Included.IsQuoted &&
           is_contained({"concepts", "ranges", "span", "numbers", "compare",
                         "source_location"},
                        Included.Name);
  });
  forEachMention(
      Text, {"concept", "consteval"}, [&](StringRef Word, size_t Offset) {
        const StringRef Before = Text.take_front(Offset);
        const bool StartsLine =
            Before.substr(Before.rfind('\n') + 1).trim().empty();
        const StringRef Rest = Text.drop_front(Offset + Word.size()).ltrim();
        Needs |=
            Word == "concept"
                ? Before.rtrim().ends_with(">") &&
                      Rest.drop_while(isWordCharacter).ltrim().starts_with("=")
                : StartsLine;
      });
  return Needs;
}

std::optional<std::string> joinChevrons(StringRef Text) {
  std::optional<std::string> Joined;
  const auto Join = [&](size_t At) {
    const size_t Length = endOfChevrons(Text, At, Text[At]) - At;
    if (Length == 3)
      return;
    if (!Joined)
      Joined = Text.str();
    // The blanks go inside, where no token can run into a chevron.
    const std::string Blanks(Length - 3, ' ');
    Joined->replace(At, Length,
                    Text[At] == '<' ? "<<<" + Blanks : Blanks + ">>>");
  };
  for (size_t At = findOpeningChevrons(Text, 0); At != None;
       At = findOpeningChevrons(Text, At + 1))
    if (const size_t Closing = findClosingChevrons(Text, At); Closing != None) {
      Join(At);
      Join(Closing);
    }
  return Joined;
}

/// The C library's search is several times as fast as StringRef's.
static size_t findFast(StringRef Text, StringRef Word, size_t From) {
  const auto *Found = static_cast<const char *>(
      memmem(Text.data() + From, Text.size() - From, Word.data(), Word.size()));
  return Found ? Found - Text.data() : None;
}

void forEachMention(StringRef Text, const StringSet<> &Names,
                    function_ref<void(StringRef, size_t)> Action) {
  constexpr size_t FewNames = 6;
  if (Names.size() <= FewNames) {
    for (const StringRef Name : Names.keys())
      for (size_t At = findFast(Text, Name, 0); At != None && !Name.empty();
           At = findFast(Text, Name, At + 1))
        if ((At == 0 || !isWordCharacter(Text[At - 1])) &&
            Text.drop_front(At).take_while(isWordCharacter) == Name)
          Action(Name, At);
    return;
  }
  // Most words are ruled out by their first letter and their length.
  const auto Sign = [](StringRef Word) {
    return static_cast<uint8_t>(Word.front()) * 64 + Word.size() % 64;
  };
  std::bitset<size_t{256} * 64> Signs;
  for (const StringRef Name : Names.keys())
    if (!Name.empty())
      Signs.set(Sign(Name));
  for (size_t At = 0; At < Text.size(); ++At) {
    const size_t Start = At;
    while (At < Text.size() && isWordCharacter(Text[At]))
      ++At;
    if (const StringRef Word = Text.slice(Start, At);
        !Word.empty() && Signs[Sign(Word)] && Names.contains(Word))
      Action(Word, Start);
  }
}

/// What follows the parentheses with which \p Text starts.
static StringRef afterParentheses(StringRef Text) {
  int Depth = 0;
  for (const auto [At, C] : enumerate(Text)) {
    Depth += (C == '(') - (C == ')');
    if (Depth == 0 || C == ';')
      return Text.drop_front(At + 1).ltrim();
  }
  return "";
}

/// Whether the text ends in what can only be a declaration's return type.
static bool endsInType(StringRef Before) {
  const StringRef Line = Before.substr(Before.rfind('\n') + 1);
  const StringRef Statement = Line.substr(Line.find_last_of(";{}") + 1).trim();
  const StringRef Last = Statement.substr(Statement.find_last_of(" \t") + 1);
  if (Statement.empty() || Statement.find_first_of("=(#/") != None ||
      Statement.contains("->") || Statement.contains("return") ||
      is_contained({"else", "do", "new", "throw", "&&", "<<", ">>"}, Last))
    return false;
  return isWordCharacter(Statement.back()) ||
         StringRef("*&>").contains(Statement.back());
}

Mention classifyMention(StringRef Text, size_t Offset) {
  const StringRef After =
      Text.drop_front(Offset).drop_while(isWordCharacter).ltrim();
  const StringRef Before = Text.take_front(Offset);
  if (const StringRef Line = Before.substr(Before.rfind('\n') + 1);
      Line.take_front(Line.find('"')).contains("//"))
    return Mention::Comment;
  if (!After.starts_with("("))
    return Mention::Use;
  const StringRef Tail = afterParentheses(After);
  if (const size_t Stop = Tail.find_first_of("{;),");
      Tail.starts_with(":") || (Stop != None && Tail[Stop] == '{'))
    return Before.rtrim().ends_with("?") ? Mention::Use : Mention::Definition;
  return endsInType(Before.rtrim()) ? Mention::Declaration : Mention::Use;
}

std::vector<StringRef> functionsDefinedIn(StringRef Text) {
  std::vector<StringRef> Names;
  for (size_t At = Text.find('('); At != None; At = Text.find('(', At + 1)) {
    const StringRef Before = Text.take_front(At).rtrim();
    size_t Start = Before.size();
    while (Start != 0 && isWordCharacter(Before[Start - 1]))
      --Start;
    if (Start != Before.size() &&
        classifyMention(Text, Start) == Mention::Definition)
      Names.push_back(Before.drop_front(Start));
  }
  return Names;
}

bool definesConstant(StringRef Text, size_t Offset) {
  const StringRef Before = Text.take_front(Offset);
  const StringRef Line = Before.substr(Before.rfind('\n') + 1);
  const StringRef After =
      Text.drop_front(Offset).drop_while(isWordCharacter).ltrim();
  return Line.contains("const") && Line.find_first_of("=(") == None &&
         After.take_front().find_first_of("={([") == 0;
}

std::vector<std::pair<StringRef, StringRef>> macrosIn(StringRef Text) {
  constexpr StringLiteral Define = "define";
  std::vector<std::pair<StringRef, StringRef>> Macros;
  for (size_t At = Text.find(Define); At != None;
       At = Text.find(Define, At + 1)) {
    if (!Text.take_front(At).rtrim(" \t").ends_with("#"))
      continue;
    const StringRef Rest = Text.drop_front(At + Define.size()).ltrim(" \t");
    size_t End = Rest.find('\n');
    while (End != None && Rest.take_front(End).rtrim('\r').ends_with("\\"))
      End = Rest.find('\n', End + 1);
    const StringRef Name = Rest.take_while(isWordCharacter);
    Macros.emplace_back(Name, Rest.slice(Name.size(), End));
  }
  return Macros;
}

std::vector<StringRef> calledWordsIn(StringRef Text) {
  std::vector<StringRef> Words;
  while (!(Text = Text.drop_until(isWordCharacter)).empty()) {
    const StringRef Word = Text.take_while(isWordCharacter);
    Text = Text.drop_front(Word.size()).ltrim();
    if (Text.empty() || Text.starts_with("(") || Text.starts_with(";"))
      Words.push_back(Word);
  }
  return Words;
}

StringRef enclosingMacro(StringRef Text, size_t Offset) {
  size_t Start = Text.rfind('\n', Offset);
  while (Start != None && Text.take_front(Start).rtrim('\r').ends_with("\\"))
    Start = Text.rfind('\n', Start);
  StringRef Line = Text.drop_front(Start + 1).ltrim();
  if (!Line.consume_front("#"))
    return "";
  Line = Line.ltrim();
  return Line.consume_front("define") ? Line.ltrim().take_while(isWordCharacter)
                                      : "";
}

} // namespace launchlint
