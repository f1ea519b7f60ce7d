// Writes a compile database that stock clang-tidy and clangd accept.
#include "Commands.h"
#include "Config/Paths.h"
#include "Workspace/AtomicFile.h"
#include "Workspace/StandIns.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

/// The headers that the unit needs are written to a folder of its own.
static Expected<json::Object> entryOf(const Unit &Each, Workspace &Project,
                                      StringRef Output) {
  ClangCommand Command =
      Project.toolchain().commandFor(Each.Flags, Each.IsCuda);
  const StandIns Generated(Project.tree(), Each.File, Each.Flags, Command,
                           Each.Assumed);
  const std::string Folder =
      Generated.folderUnder(realPath(Output) + "/headers");
  if (Error Bad = Generated.write(Folder))
    return Bad;
  append_range(Command.Prelude, Generated.argumentsFor(Folder));

  json::Array Words{"clang++"};
  // A C file keeps its language, which only our own parser may ignore.
  const bool IsC = !Each.IsCuda && StringRef(Each.File).ends_with(".c");
  for (const std::string &Word : Command.all())
    if (!IsC || !StringRef(Word).starts_with("-std="))
      Words.push_back(IsC && Word == "c++" ? "c" : asUtf8(Word));
  Words.push_back("-c");
  Words.push_back(asUtf8(Each.File));
  return json::Object{{"directory", asUtf8(Each.Directory)},
                      {"file", asUtf8(Each.File)},
                      {"arguments", std::move(Words)}};
}

Status runTranslate(const Arguments &Args, Workspace &Project) {
  const Presenter Show(Project.tree(), Project.anchor());
  const std::string Path = Args.Output + "/compile_commands.json";
  const std::string Given = Args.Project.DatabasePath;
  const std::string Original = Given.empty() ? findDatabase(Project.root())
                               : sys::fs::is_directory(Given)
                                   ? Given + "/compile_commands.json"
                                   : Given;
  const bool IsOurs =
      StringRef(expectedToOptional(readTextFile(Path)).value_or(""))
          .contains("__LAUNCHLINT_TARGETS__");
  if (!Original.empty() && realPath(Original) == realPath(Path) && !IsOurs)
    return failure(
        Path +
        " is the database that would be translated; choose another folder");
  if (Project.database().empty() && printErrors(Project.problems(), Show))
    return Failed;

  std::set<std::string> Files;
  for (const auto &[File, Entries] : Project.database())
    if (Args.Project.Paths.empty()
            ? isSourceName(File) && !Project.isLeftOut(File)
            : Project.selection().contains(File))
      Files.insert(File);
  // A database may lack all the CUDA files, as that of CMake's FindCUDA does.
  const bool ListsCuda =
      any_of(make_first_range(Project.database()), isCudaSourceName);
  for (const std::string &File : Project.selection())
    if (Project.database().empty() ? isSourceName(File)
                                   : Project.compiledFiles().contains(File) ||
                                         (!ListsCuda && isCudaSourceName(File)))
      Files.insert(File);
  json::Array Entries;
  for (const std::string &File : Files)
    for (const Unit &Each : Project.unitsOf(File)) {
      Expected<json::Object> Entry = entryOf(Each, Project, Args.Output);
      if (!Entry)
        return Entry.takeError();
      Entries.push_back(std::move(*Entry));
    }

  const size_t Count = Entries.size();
  if (const std::error_code Code = sys::fs::create_directories(Args.Output))
    return failure(Args.Output + ": " + Code.message());
  if (Error Bad = writeAtomically(
          Path, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return Bad;
  errs() << "launchlint: wrote " << counted(Count, "command") << " to "
         << printable(Path) << "\n";
  return printErrors(Project.problems(), Show) ? Failed : Clean;
}

} // namespace launchlint
