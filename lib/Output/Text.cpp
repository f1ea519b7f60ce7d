#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"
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
  for (const Problem &Found : Result.Problems) {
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

void printSummary(const Outcome &Result, size_t Baselined, Presenter &Show,
                  raw_ostream &Out) {
  constexpr size_t MostListed = 20;
  size_t Lost = 0;
  for (const LaunchRecord &Launch : Result.Launches)
    if (!Launch.Obstacle.empty() && ++Lost <= MostListed)
      Out << Show.text(Launch.At)
          << ": note: launch not analysed: " << printable(Launch.Obstacle)
          << "\n";
  if (Lost > MostListed)
    Out << "launchlint: and " << Lost - MostListed
        << " more; --format=json lists them all\n";
  if (!Result.MissingHeaders.empty())
    Out << "launchlint: it would help to have these headers, or their folders "
           "after `-- -I`: "
        << printable(
               join(Result.MissingHeaders.begin(),
                    std::next(Result.MissingHeaders.begin(),
                              static_cast<ptrdiff_t>(std::min(
                                  Result.MissingHeaders.size(), MostListed))),
                    ", "))
        << "\n";
  else if (Lost != 0)
    Out << "launchlint: it would help to give the build's flags, with -p or "
           "after `--`\n";

  if (Result.Launches.empty() && Result.Failures.empty()) {
    Out << "launchlint: no CUDA kernel launches in "
        << counted(Result.Covered.size(), "source file") << "\n";
    return;
  }
  Out << "launchlint: "
      << (Result.Problems.empty() ? "no findings"
                                  : counted(Result.Problems.size(), "finding"))
      << " in " << counted(Result.Launches.size() - Lost, "launch", "launches")
      << " analysed";
  if (Baselined != 0)
    Out << "; " << Baselined << " in the baseline";
  if (Lost != 0)
    Out << "; " << counted(Lost, "launch", "launches") << " not analysed";
  if (Result.OverBudget != 0)
    Out << "; " << counted(Result.OverBudget, "function")
        << " too large to follow in full";
  if (!Result.Failures.empty())
    Out << "; incomplete, with " << counted(Result.Failures.size(), "error");
  Out << "\n";
}

} // namespace launchlint
