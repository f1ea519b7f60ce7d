#include "Output/Formats.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace launchlint {

static void printLine(const Place &At, StringRef Kind,
                      raw_ostream::Colors Colour, const Twine &Message,
                      Presenter &Show, raw_ostream &Out) {
  Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << Show.text(At) << ": ";
  Out.changeColor(Colour, /*Bold=*/true) << Kind << ": ";
  Out.resetColor() << printable(Message.str()) << "\n";
}

static void printSnippet(const Place &At, Presenter &Show, raw_ostream &Out) {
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

void printText(const Outcome &Result, Presenter &Show, raw_ostream &Out) {
  for (const FindingRecord &Found : Result.Problems) {
    printLine(Found.At, "warning", raw_ostream::MAGENTA,
              Found.Message + " [" + Found.Check + "]", Show, Out);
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
}

} // namespace launchlint
