#include "Text/Chevrons.h"

using namespace llvm;

namespace launchlint {

constexpr size_t None = StringRef::npos;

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

} // namespace launchlint
