#include "Project/SourceFile.h"
#include "Config/Paths.h"
#include "llvm/Support/FileSystem.h"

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

static void findLaunches(SourceFile &File) {
  const StringRef Text = File.text();
  File.MayLaunch = mayLaunch(Text);
  if (!File.MayLaunch)
    return;
  size_t Start = 0;
  for (const auto &[Name, Body] : macrosIn(Text)) {
    if (mayLaunch(Body))
      File.LaunchingMacros.push_back(Name);
    File.MayLaunchDirectly |=
        mayLaunch(Text.slice(Start, Body.data() - Text.data()));
    Start = std::max<size_t>(Start, Body.end() - Text.data());
  }
  File.MayLaunchDirectly |= mayLaunch(Text.drop_front(Start));
}

bool mayReachALaunch(ArrayRef<const SourceFile *> Closure) {
  StringSet<> Macros;
  for (const SourceFile *File : Closure) {
    if (File->MayLaunchDirectly)
      return true;
    Macros.insert_range(File->LaunchingMacros);
  }
  bool IsUsed = false;
  for (size_t Before = 0;
       !IsUsed && std::exchange(Before, Macros.size()) != Macros.size();) {
    const StringSet<> Known = Macros;
    for (const SourceFile *File : Closure)
      forEachMention(File->text(), Known, [&](StringRef, size_t Offset) {
        const StringRef Around = enclosingMacro(File->text(), Offset);
        IsUsed |= Around.empty();
        Macros.insert(Around);
      });
  }
  return IsUsed;
}

SourceFile loadSource(StringRef Path, const Overlay &Texts) {
  SourceFile File{Path.str()};
  File.Problem = toString(bytesOf(Path, Texts).moveInto(File.Buffer));
  if (File.Buffer)
    File.Problem = encodingProblemOf(File.text());
  if (!File.Problem.empty())
    File.Buffer.reset();
  return File;
}

void survey(SourceFile &File) {
  if (std::exchange(File.IsSurveyed, true))
    return;
  File.Includes = includesIn(File.text());
  File.HasComputedInclude = any_of(
      File.Includes, [](const Include &Each) { return Each.Name.empty(); });
  File.Tested = testedWordsIn(File.text());
  findLaunches(File);
  File.NeedsCxx20 = needsCxx20(File.text());
  File.HasSystemPragma = !systemPragmasIn(File.text()).empty();
}

SourceFile readSource(StringRef Path, const Overlay &Texts) {
  SourceFile File = loadSource(Path, Texts);
  survey(File);
  return File;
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
