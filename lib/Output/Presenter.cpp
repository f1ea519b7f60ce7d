#include "Config/Paths.h"
#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

Presenter::Presenter(SourceTree &Tree, std::string Anchor)
    : Tree(Tree), Anchor(std::move(Anchor)), Here(realPath(".")) {}

StringRef Presenter::forUser(StringRef File) const {
  return Here == "/" ? File : relativePath(File, Here);
}
StringRef Presenter::forMachine(StringRef File) const {
  return relativePath(File, Anchor);
}

std::string Presenter::text(const Place &At) const {
  return printable(forUser(At.File)) + ":" + std::to_string(At.Line) + ":" +
         std::to_string(At.Column);
}

std::string Presenter::shortened(std::string Text) const {
  for (size_t At = 0;
       Here != "/" && (At = Text.find(Here + "/", At)) != std::string::npos;
       ++At)
    if (At == 0 || Text[At - 1] == ' ')
      Text.erase(At, Here.size() + 1);
  return printable(Text);
}

std::string printable(StringRef Text) {
  std::string Safe = asUtf8(Text);
  for (char &C : Safe)
    if (isASCII(C) && !isPrint(C) && C != '\t')
      C = '?';
  return Safe;
}

std::string counted(size_t Count, StringRef Singular, StringRef Plural) {
  return std::to_string(Count) + " " +
         (Count == 1       ? Singular.str()
          : Plural.empty() ? Singular.str() + "s"
                           : Plural.str());
}

Expected<std::string> pageOf(const Check &Kind) {
  return readTextFile(pagePathOf(Kind.Name));
}

} // namespace launchlint
