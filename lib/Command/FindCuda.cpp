#include "Command/FindCuda.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// The items of the list that the script sets on a line of its own.
static SmallVector<StringRef> listIn(StringRef Script, StringRef Variable) {
  StringRef Value = Script.split(("\nset(" + Variable + " ").str()).second;
  Value = Value.split('\n').first.rsplit(") #").first;
  const bool IsQuoted =
      (Value.consume_front("[==[") && Value.consume_back("]==]")) ||
      (Value.consume_front("\"") && Value.consume_back("\""));
  SmallVector<StringRef> Items;
  SplitString(Value, Items, IsQuoted ? ";" : "; ");
  return Items;
}

static void addCommandOf(StringRef Script, StringRef Folder, Database &Into) {
  const SmallVector<StringRef> Source = listIn(Script, "source_file");
  DatabaseEntry Entry{Folder.str()};
  for (const auto &[Variable, Option] :
       {std::pair("CUDA_NVCC_EXECUTABLE", ""), std::pair("nvcc_flags", ""),
        std::pair("CUDA_NVCC_FLAGS", ""),
        std::pair("CUDA_NVCC_INCLUDE_DIRS", "-I"),
        std::pair("CUDA_NVCC_COMPILE_DEFINITIONS", "-D")})
    for (const StringRef Item : listIn(Script, Variable))
      Entry.Command.push_back(Option + Item.str());
  if (Source.size() == 1 && !Entry.Command.empty())
    Into[realPath(Source.front(), Folder)].push_back(std::move(Entry));
}

void addFindCudaCommands(StringRef BuildFolder, Database &Into) {
  const auto TextOf = [](const Twine &Path) {
    return expectedToOptional(readTextFile(Path.str())).value_or("");
  };
  if (!StringRef(TextOf(BuildFolder + "/CMakeCache.txt"))
           .contains("CUDA_NVCC_EXECUTABLE"))
    return;
  std::vector<std::string> Scripts;
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator
           It(BuildFolder, Code, /*follow_symlinks=*/false),
       End;
       It != End && !Code; It.increment(Code))
    if (const StringRef Name = sys::path::filename(It->path());
        Name.contains("_generated_") && Name.ends_with(".cmake"))
      Scripts.push_back(It->path());
  sort(Scripts);
  for (const std::string &Path : Scripts)
    addCommandOf(TextOf(Path), BuildFolder, Into);
}

} // namespace launchlint
