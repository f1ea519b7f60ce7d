// Gives each input to every parser that we wrote ourselves.
#include "Command/Database.h"
#include "Config/Baseline.h"
#include "Text/Chevrons.h"
#include "Text/Outline.h"
#include "launchlint/Resources.h"
#include <cstdlib>

using namespace launchlint;
using llvm::StringRef;

static void require(bool Holds) {
  if (!Holds)
    std::abort();
}

/// The first line is the command, and the rest is every response file.
static void fuzzCommand(StringRef Text) {
  const auto [Line, Rest] = Text.split('\n');
  const auto Flags = llvm::expectedToOptional(translateCommand(
      splitShellWords(Line), "/w",
      [&](StringRef) -> llvm::Expected<std::string> { return Rest.str(); }));
  if (Flags)
    for (const StringRef Argument : Flags->Arguments)
      require(Argument.starts_with("-") && !Argument.starts_with("-X") &&
              !Argument.starts_with("-fplugin"));
}

static void fuzzBaseline(StringRef Text) {
  if (const auto Entries = llvm::expectedToOptional(parseBaseline(Text)))
    require(llvm::expectedToOptional(parseBaseline(baselineText(*Entries))) ==
            Entries);
}

static void fuzzSource(StringRef Text) {
  require(joinChevrons(Text).value_or(Text.str()).size() == Text.size());
  const Outline Model(Text);
  require(Model.wordsIn(0, Text.size()).size() == Model.Words.size());
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const StringRef Text(Data, Size);
  fuzzCommand(Text);
  fuzzBaseline(Text);
  fuzzSource(Text);
  llvm::consumeError(parseDatabase(Text, "/w").takeError());
  if (const auto Table = llvm::expectedToOptional(ResourceTable::parse(Text)))
    Table->lookup(Text);
  return 0;
}
