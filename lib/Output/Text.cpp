#include "Output/Formats.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace launchlint {

static void printLine(const Place &At, StringRef Kind,
                      raw_ostream::Colors Colour, const Twine &Message,
                      const Presenter &Show, raw_ostream &Out) {
  Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << Show.text(At) << ": ";
  Out.changeColor(Colour, /*Bold=*/true) << Kind << ": ";
  Out.resetColor() << printable(Message.str()) << "\n";
}

static void printSnippet(const Place &At, const Presenter &Show,
                         raw_ostream &Out) {
  constexpr size_t LongestLine = 400;
  const StringRef Line = Show.lineOf(At);
  if (Line.empty() || Line.size() > LongestLine)
    return;
  std::string Indent;
  for (const char C : printable(Line.take_front(At.Column - 1)))
    if ((static_cast<unsigned char>(C) & 0xC0) != 0x80)
      Indent += C == '\t' ? '\t' : ' ';
  Out << format_decimal(At.Line, 5) << " | " << printable(Line) << "\n      | "
      << Indent;
  Out.changeColor(raw_ostream::GREEN, /*Bold=*/true) << "^";
  Out.resetColor() << "\n";
}

/// Tools that read a compiler's output look for the word "warning".
static void printHeadline(const Finding &Found, const Presenter &Show,
                          raw_ostream &Out) {
  const Level Severity = Found.level();
  printLine(Found.At, Out.is_displayed() ? levelName(Severity) : "warning",
            Severity == Level::Error     ? raw_ostream::RED
            : Severity == Level::Warning ? raw_ostream::MAGENTA
                                         : raw_ostream::BLUE,
            Found.Message + " [" + Found.Check + "]", Show, Out);
}

static void printFinding(const Finding &Found, const Presenter &Show,
                         raw_ostream &Out) {
  printHeadline(Found, Show, Out);
  printSnippet(Found.At, Show, Out);
  for (const Remark &Note : Found.Notes) {
    printLine(Note.At, "note", raw_ostream::CYAN, Note.Text, Show, Out);
    if (Note.At.File != Found.At.File || Note.At.Line != Found.At.Line)
      printSnippet(Note.At, Show, Out);
  }
  if (!Found.Edits.empty())
    printLine(
        Show.placeOf(Found.Edits.front().File, Found.Edits.front().Offset),
        "note", raw_ostream::CYAN,
        (Found.FixIsSafe ? "--fix will " : "--fix-notes will ") +
            Found.FixTitle,
        Show, Out);
}

void printText(const Outcome &Result, const Presenter &Show, raw_ostream &Out) {
  for (const Finding &Found : Result.Problems)
    printFinding(Found, Show, Out);
}

void printConcise(const Outcome &Result, const Presenter &Show,
                  raw_ostream &Out) {
  for (const Finding &Found : Result.Problems)
    printHeadline(Found, Show, Out);
}

void printFolded(const Outcome &Result, const Presenter &Show,
                 raw_ostream &Out) {
  // The first note is where the value came from. With none, only the function
  // tells.
  using Cause = std::tuple<std::string, std::string, Place, std::string>;
  MapVector<Cause, std::vector<const Finding *>, std::map<Cause, unsigned>>
      ByCause;
  for (const Finding &Found : Result.Problems)
    ByCause[Found.Notes.empty()
                ? Cause(Found.Check, Found.Message, {Found.At.File},
                        Found.Function)
                : Cause(Found.Check, Found.Message, Found.Notes.front().At,
                        Found.Notes.front().Text)]
        .push_back(&Found);
  for (const ArrayRef<const Finding *> Alike : make_second_range(ByCause)) {
    printFinding(*Alike.front(), Show, Out);
    for (const Finding *Other : Alike.drop_front())
      printLine(Other->At, "note", raw_ostream::CYAN, "the same here", Show,
                Out);
  }
}

} // namespace launchlint
