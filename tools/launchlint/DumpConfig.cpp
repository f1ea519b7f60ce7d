// Prints the settings in force, in the form of a .clang-tidy.
#include "Commands.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace launchlint {

static std::string quoted(StringRef Text) {
  return "\"" + yaml::escape(asUtf8(Text), /*EscapePrintable=*/false) + "\"";
}

static std::map<std::string, std::string>
optionsOf(const FolderSettings &Configured, const Arguments &Args) {
  std::map<std::string, std::string> Options = Configured.Given;
  Options.insert(
      {{"ErrorCheckScope", "callers"}, {"PageableMemoryAccess", "false"}});
  for (const StringRef Name : optionNames())
    Options.try_emplace(Name.str());
  Options["TargetArch"] = join(
      map_range(Configured.Analysis.Targets, std::mem_fn(&Target::processor)),
      ",");
  Options["Resources"] = Configured.ResourcesFile;
  Options["Baseline"] = !Args.UseBaseline           ? ""
                        : Args.BaselineFile.empty() ? Configured.BaselineFile
                                                    : Args.BaselineFile;
  for (const std::string &Glob : Args.Project.Excludes)
    Options["Exclude"] += (Options["Exclude"].empty() ? "" : ";") + Glob;
  return Options;
}

Status dumpConfiguration(const Arguments &Args, Workspace &Project) {
  const std::string Path =
      realPath(Args.Project.Paths.empty() ? "." : Args.Project.Paths.front());
  const FolderSettings &Configured =
      Project.settingsOf(sys::fs::is_directory(Path) ? Path + "/." : Path);
  const Presenter Show(Project.tree(), Project.anchor());
  if (printErrors(Project.problems(), Show))
    return Failed;
  if (Error Bad = emit(Args, [&](raw_ostream &Out) {
        Out << "# root: " << printable(Project.root()) << "\n# database: "
            << (Project.databasePath().empty()
                    ? "none"
                    : printable(Project.databasePath()))
            << "\n# CUDA's headers: "
            << printable(Project.toolchain().cudaHeaders())
            << "\nChecks: >-\n  -*";
        for (const Check &Kind : allChecks())
          if (Configured.Analysis.Checks.contains(Kind.Name))
            Out << ",\n  " << Kind.Name;
        Out << "\nCheckOptions:\n";
        for (const auto &[Name, Value] : optionsOf(Configured, Args))
          Out << "  " << Name << ": " << quoted(Value) << "\n";
        std::vector<std::string> Last = Configured.ExtraArgs;
        append_range(Last, Args.Project.CompilerFlags);
        for (const auto &[Name, Flags] :
             {std::pair("ExtraArgsBefore", Configured.ExtraArgsBefore),
              std::pair("ExtraArgs", Last)})
          if (!Flags.empty())
            Out << Name << ": [" << join(map_range(Flags, quoted), ", ")
                << "]\n";
        return Error::success();
      }))
    return Bad;
  return Clean;
}

} // namespace launchlint
