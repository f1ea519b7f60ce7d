#include "Text/SourceFile.h"
#include "Config/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

static Expected<std::unique_ptr<MemoryBuffer>> bytesOf(StringRef Path,
                                                       const Overlay &Texts) {
  if (const auto Other = Texts.find(Path.str()); Other != Texts.end()) {
    if (const std::optional<std::string> &Text = Other->second)
      return MemoryBuffer::getMemBufferCopy(*Text);
    return errorCodeToError(
        std::make_error_code(std::errc::no_such_file_or_directory));
  }
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Path, Status))
    return errorCodeToError(Code);
  if (!sys::fs::is_regular_file(Status))
    return failure("not a regular file");
  if (Status.getSize() > LargestSource)
    return failure("the file is over the limit of 64 MiB");
  return errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
      /*IsVolatile=*/true));
}

bool mayReachALaunch(ArrayRef<const SourceFile *> Closure) {
  SetVector<StringRef> Macros;
  for (const SourceFile *File : Closure) {
    if (File->outline().MayLaunchDirectly)
      return true;
    for (const Definition &Macro : File->outline().Definitions)
      if (Macro.MayLaunch)
        Macros.insert(Macro.Name);
  }
  for (size_t Next = 0; Next < Macros.size(); ++Next)
    for (const SourceFile *File : Closure)
      for (const Word &Use : File->mentionsOf(Macros[Next])) {
        const Outline &Text = File->outline();
        const Definition *Around = Text.definitionAround(Text.offsetOf(Use));
        if (!Around)
          return true;
        Macros.insert(Around->Name);
      }
  return false;
}

SourceFile readSource(StringRef Path, const Overlay &Texts) {
  SourceFile File{Path.str()};
  File.Problem = toString(bytesOf(Path, Texts).moveInto(File.Buffer));
  if (File.Buffer)
    File.Problem = encodingProblemOf(File.text());
  if (!File.Problem.empty())
    File.Buffer.reset();
  return File;
}

bool SourceFile::mayHave(StringRef Name) const {
  const auto BitOf = [&](StringRef Each) {
    return xxh3_64bits(Each) & (WordBits.size() - 1);
  };
  if (WordBits.empty()) {
    constexpr size_t BitsPerWord = 16;
    const Outline &Text = outline();
    WordBits.resize(NextPowerOf2(
        BitsPerWord * (Text.Words.size() + Text.Definitions.size())));
    for (const StringRef Each : Text.Words)
      WordBits.set(BitOf(Each));
    for (const Definition &Macro : Text.Definitions)
      WordBits.set(BitOf(Macro.Name));
  }
  return WordBits.test(BitOf(Name));
}

SmallVector<Word> SourceFile::mentionsOf(StringRef Name) const {
  if (!mayHave(Name))
    return {};
  const auto &Words = outline().Words;
  if (NextMention.empty()) {
    NextMention.resize(Words.size());
    for (size_t Place = Words.size(); Place != 0; --Place)
      NextMention[Place - 1] =
          std::exchange(FirstMention[Words[Place - 1]], Place);
  }
  SmallVector<Word> Found;
  for (unsigned Place = FirstMention.lookup(Name); Place != 0;
       Place = NextMention[Place - 1])
    Found.push_back(Words[Place - 1]);
  return Found;
}

const Outline &SourceFile::outline() const {
  if (!Lexed)
    Lexed = std::make_unique<Outline>(text());
  return *Lexed;
}

const Sketch &SourceFile::sketch() const {
  if (!Sketched)
    Sketched = std::make_unique<Sketch>(text());
  return *Sketched;
}

static ArrayRef<unsigned> lineStartsOf(const SourceFile &File) {
  std::vector<unsigned> &Starts = File.LineStarts;
  if (!Starts.empty())
    return Starts;
  const StringRef Text = File.text();
  Starts.push_back(0);
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && Text.substr(At + 1, 1) != "\n"))
      Starts.push_back(At + 1);
  return Starts;
}

StringRef SourceFile::line(unsigned Number) const {
  return text().substr(offsetOf({"", Number, 1})).take_until([](char C) {
    return C == '\n' || C == '\r';
  });
}

Place SourceFile::placeOf(unsigned Offset) const {
  const ArrayRef<unsigned> Starts = lineStartsOf(*this);
  const auto Line =
      static_cast<unsigned>(upper_bound(Starts, Offset) - Starts.begin());
  return {Path, Line, Offset - Starts[Line - 1] + 1};
}

unsigned SourceFile::offsetOf(const Place &At) const {
  const ArrayRef<unsigned> Starts = lineStartsOf(*this);
  return At.Line == 0 || At.Line > Starts.size()
             ? text().size()
             : Starts[At.Line - 1] + At.Column - 1;
}

} // namespace launchlint
