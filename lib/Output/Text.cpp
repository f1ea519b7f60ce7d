#include "Output/Formats.h"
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

/// Tools that read a compiler's output know only errors and warnings.
static void printHeadline(const Finding &Found, Level Severity,
                          StringRef Message, const Presenter &Show,
                          raw_ostream &Out) {
  printLine(Found.At,
            Severity == Level::Advice && !Out.is_displayed()
                ? "warning"
                : levelName(Severity),
            Severity == Level::Error     ? raw_ostream::RED
            : Severity == Level::Warning ? raw_ostream::MAGENTA
                                         : raw_ostream::BLUE,
            Message + " [" + Found.Check + "]", Show, Out);
}

void printFinding(const Finding &Found, Level Severity, const Presenter &Show,
                  raw_ostream &Out) {
  printHeadline(Found, Severity, Found.Message, Show, Out);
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
  for (const FindingGroup &Group : groupsOf(Result)) {
    const Level Severity = Group.front()->level();
    printFinding(*Group.front(), Severity, Show, Out);
    // A tool must still find each place, and a person need not.
    for (const Finding *Other : drop_begin(Group))
      if (Out.is_displayed())
        printLine(Other->At, "note", raw_ostream::CYAN, "the same here", Show,
                  Out);
      else
        printHeadline(*Other, Severity, "the same here", Show, Out);
  }
}

void printConcise(const Outcome &Result, const Presenter &Show,
                  raw_ostream &Out) {
  for (const GroupedFinding &Each : findingsInOrder(Result, Show))
    printHeadline(*Each.Found, Each.Found->level(), Each.Found->Message, Show,
                  Out);
}

} // namespace launchlint
