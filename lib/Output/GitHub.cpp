#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

/// Text with a line break in it could otherwise start a command of its own.
static std::string escaped(StringRef Text, StringRef Special) {
  std::string Safe;
  for (const char C : asUtf8(Text))
    Safe +=
        Special.contains(C) ? "%" + toHex(StringRef(&C, 1)) : std::string(1, C);
  return Safe;
}

static void annotate(StringRef Kind, const Place &At, StringRef Title,
                     StringRef Message, const Presenter &Show,
                     raw_ostream &Out) {
  Out << "::" << Kind << " ";
  if (!At.File.empty())
    Out << "file=" << escaped(Show.forMachine(At.File), "%\r\n:,")
        << ",line=" << At.Line << ",col=" << At.Column << ",";
  // A job's log shows only the text.
  const std::string Where =
      At.File.empty() ? ""
                      : formatv("{0}:{1}:{2}: ", Show.forMachine(At.File),
                                At.Line, At.Column)
                            .str();
  Out << "title=" << Title << "::" << escaped(Where + Message.str(), "%\r\n")
      << "\n";
}

void printGitHub(const Outcome &Result, const Presenter &Show,
                 raw_ostream &Out) {
  for (const Finding &Found : Result.Problems) {
    std::string Message = Found.Message;
    for (const Remark &Note : Found.Notes)
      Message += "\n" + Show.forMachine(Note.At.File).str() + ":" +
                 std::to_string(Note.At.Line) + ": " + Note.Text;
    annotate(Found.level() == Level::Advice ? "notice"
                                            : levelName(Found.level()),
             Found.At, Found.Check, Message, Show, Out);
  }
  for (const Remark &Open : remarksOnUndecided(Result))
    annotate("notice", Open.At, "launchlint", Open.Text, Show, Out);
  for (const std::string &Failure : Result.Failures)
    annotate("error", {}, "launchlint", Show.shortened(Failure), Show, Out);
}

} // namespace launchlint
