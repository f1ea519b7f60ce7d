// The options that print something about the program and run nothing.
#include "Commands.h"
#include "Config/Paths.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

static void printHelp(Command Chosen) {
  constexpr unsigned NameWidth = 24;
  outs() << "Finds CUDA kernel launches that the GPU will reject or run "
            "wrongly.\n\n"
            "usage: launchlint [OPTION...] [PATH...] [-- COMPILER FLAG...]\n"
            "       launchlint init [PATH...]              set the project up, "
            "with a hook and a CI job\n"
            "       launchlint try FUNCTION NAME=VALUE...  run an entry point, "
            "as in `try fwd x=2x64:half`\n"
            "       launchlint report [PATH...]            list every launch, "
            "with its occupancy\n"
            "       launchlint limits [PATH...]            list the inputs "
            "that each entry point can take\n"
            "       launchlint occupancy --arch A --block B   work out the "
            "occupancy of one block\n"
            "       launchlint server --stdio              be an editor's "
            "language server\n"
            "       launchlint translate -p DIR -o DIR     turn nvcc's compile "
            "database into Clang's\n\n"
            "A PATH is a file or a folder; with none, the current project is "
            "linted.\n\n";
  for (const Option &Each : allOptions())
    if ((Each.Commands & Chosen) != 0)
      outs() << "  "
             << left_justify((Each.Name + " " + Each.Value).str(), NameWidth)
             << Each.Help << "\n";
  outs() << "\nExit status: 0 no finding, 1 findings, 2 bad usage or a file "
            "that could not be analysed.\n";
}

static void printChecks() {
  constexpr unsigned NameWidth = 31;
  constexpr unsigned LevelWidth = 9;
  for (const Check &Each : allChecks())
    outs() << left_justify(Each.Name, NameWidth)
           << left_justify(levelName(Each.Severity), LevelWidth) << Each.Summary
           << (Each.Name.starts_with(DefaultChecks.drop_back())
                   ? "\n"
                   : " (opt-in)\n");
}

static Error explain(StringRef Name) {
  for (const StringRef Prefix : {"", "cuda-launch-", "cuda-risk-"})
    if (const Check *Kind = findCheck((Prefix + Name).str())) {
      Expected<std::string> Page = pageOf(*Kind);
      if (Page)
        outs() << *Page;
      return Page.takeError();
    }
  return failure("unknown check '" + Name + "'; --list-checks names them all");
}

static Error printCompletion(StringRef Shell) {
  const std::string Commands = join(make_first_range(allCommands()), " ");
  const std::string Checks =
      join(map_range(allChecks(), [](const Check &C) { return C.Name; }), " ");
  const std::map<StringRef, std::string> Choices{
      {"--arch",
       join(map_range(knownTargets(), [](const Target &T) { return T.name(); }),
            " ")},
      {"--checks", Checks},
      {"--explain", Checks},
      {"--color", "auto always never"},
      {"--completion", "bash zsh fish"},
      {"--fail-on", "advice warning error never"},
      {"--format", "text concise json sarif github gitlab html"}};
  if (Shell == "fish") {
    outs() << "complete -c launchlint -n __fish_use_subcommand -a '" << Commands
           << "'\n";
    for (const Option &Each : allOptions())
      outs() << "complete -c launchlint "
             << (Each.Name.size() == 2 ? "-s " : "-l ") << Each.Name.ltrim('-')
             << (Each.Value.empty() ? "" : " -r")
             << (Choices.contains(Each.Name)
                     ? " -f -a '" + Choices.at(Each.Name) + "'"
                     : "")
             << " -d \"" << Each.Help << "\"\n";
    return Error::success();
  }
  if (Shell != "bash" && Shell != "zsh")
    return failure("--completion: '" + Shell +
                   "' is none of bash, zsh and fish");
  if (Shell == "zsh")
    outs() << "autoload -U +X bashcompinit && bashcompinit\n";
  outs() << "_launchlint() {\n"
            "  local word=${COMP_WORDS[COMP_CWORD]} "
            "option=${COMP_WORDS[COMP_CWORD-1]} choices=\n"
            "  [ \"$option\" = = ] && option=${COMP_WORDS[COMP_CWORD-2]}\n"
            "  [ \"$word\" = = ] && word=\n"
            "  case $option in\n";
  for (const auto &[Name, Words] : Choices)
    outs() << "    " << Name << ") choices='" << Words << "' ;;\n";
  outs() << "    *) case $COMP_CWORD$word in\n"
         << "         [0-9]-* | [0-9][0-9]-*) choices='"
         << join(
                map_range(allOptions(), [](const Option &O) { return O.Name; }),
                " ")
         << "' ;;\n"
         << "         1[a-z]*) choices='" << Commands << "' ;;\n"
         << "       esac ;;\n"
            "  esac\n"
            "  COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
            "}\n"
            "complete -o default -F _launchlint launchlint\n";
  return Error::success();
}

static Error printPluginPath() {
  const std::string Path = installPrefix() + "/lib/LaunchLint.so";
  if (!sys::fs::exists(Path))
    return failure("this installation has no clang-tidy plugin; 'tools/dev "
                   "build --llvm N' builds one from the sources");
  outs() << Path << "\n";
  return Error::success();
}

Status answerQuestion(const Arguments &Args) {
  if (Args.Question == "--help")
    printHelp(Args.Chosen);
  else if (Args.Question == "--version")
    outs() << "launchlint " << productVersion() << " (Clang "
           << CLANG_VERSION_STRING << ")\n";
  else if (Args.Question == "--list-checks")
    printChecks();
  else if (Error Bad = Args.Question == "--plugin-path" ? printPluginPath()
                       : Args.Question == "--explain"
                           ? explain(Args.Subject)
                           : printCompletion(Args.Subject))
    return Bad;
  return Clean;
}

} // namespace launchlint
