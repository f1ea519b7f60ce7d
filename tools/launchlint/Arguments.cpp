#include "Arguments.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace launchlint {

constexpr unsigned DefaultSeconds = 300;
constexpr unsigned Analysing =
    Lint | Init | ShowReport | ShowLimits | Serve | Try;
constexpr unsigned Every = Analysing | Translate | ShowOccupancy;

template <typename Field, typename Type>
static Error set(Field &Into, Type Value) {
  Into = std::move(Value);
  return Error::success();
}

template <typename Number>
static Error setNumber(Number &Into, StringRef Text, uint64_t Least) {
  if (Text.getAsInteger(10, Into) || Into < Least || Into > INT32_MAX)
    return failure("'" + Text + "' is not a whole number from " + Twine(Least) +
                   " to " + Twine(INT32_MAX));
  return Error::success();
}

static Error setShard(Arguments &Args, StringRef Text) {
  const auto [Index, Count] = Text.split('/');
  if (Index.getAsInteger(10, Args.Part.Index) ||
      Count.getAsInteger(10, Args.Part.Count) || Args.Part.Index == 0 ||
      Args.Part.Index > Args.Part.Count)
    return failure("'" + Text + "' is not K/N with K from 1 to N");
  --Args.Part.Index;
  return Error::success();
}

static Error setBlock(Arguments &Args, StringRef Text) {
  SmallVector<StringRef> Parts;
  SplitString(Text, Parts, "xX,");
  if (Parts.empty() || Parts.size() > 3 || !isDigit(Text.back()))
    return failure("'" + Text + "' is not a size such as 256 or 16x12");
  Shape &Block = Args.Block.emplace(Shape{1, 1, 1});
  for (const auto [Axis, Part] : enumerate(Parts))
    if (Error Bad = setNumber(Block[Axis], Part, 1))
      return Bad;
  return Error::success();
}

static Error setFailOn(Arguments &Args, StringRef Text) {
  Args.FailOn = parseLevel(Text);
  return Args.FailOn || Text == "never"
             ? Error::success()
             : failure("'" + Text +
                       "' is none of error, warning, advice and never");
}

static Error setColour(Arguments &Args, StringRef Text) {
  if (!is_contained({"auto", "always", "never"}, Text))
    return failure("'" + Text + "' is none of auto, always and never");
  return set(Args.Colour,
             Text == "auto" ? std::nullopt : std::optional(Text == "always"));
}

static Error addTargets(Arguments &Args, StringRef List) {
  std::string All = List.str();
  for (const Target &Earlier : Args.Project.Targets)
    All += "," + Earlier.name();
  return parseTargets(All).moveInto(Args.Project.Targets);
}

static Error addExclude(Arguments &Args, StringRef Glob) {
  Args.Project.Excludes.push_back(Glob.str());
  return Error::success();
}

static Error addCompilerFlag(Arguments &Args, StringRef Flag) {
  Args.Project.CompilerFlags.push_back(Flag.str());
  return Error::success();
}

ArrayRef<Option> allOptions() {
  using A = Arguments &;
  using V = StringRef;
  static const Option Options[] = {
      {"-p", "DIR", Analysing | Translate,
       "the folder of compile_commands.json",
       [](A Args, V Text) { return set(Args.Project.DatabasePath, Text); }},
      {"--checks", "GLOBS", Lint | ShowReport | Serve,
       "checks to add, or with '-' to drop",
       [](A Args, V Text) {
         return set(Args.Project.Checks,
                    Args.Project.Checks + "," + Text.str());
       }},
      {"--arch", "LIST", Every, "the targets, such as sm_80,sm_90 or gfx90a",
       addTargets},
      {"--exclude", "GLOB", Analysing | Translate,
       "files or folders to leave out", addExclude},
      {"--extra-arg", "FLAG", Analysing | Translate,
       "a flag for the compiler; may be repeated", addCompilerFlag},
      {"--affected", "", Lint,
       "also report what the named files cause in others",
       [](A Args, V) { return set(Args.Affected, true); }},
      {"--since", "REV", Lint,
       "report only findings that this git revision did not have",
       [](A Args, V Text) { return set(Args.Since, Text); }},
      {"--no-toolkit", "", Analysing | Translate,
       "use the built-in CUDA declarations",
       [](A Args, V) { return set(Args.Project.UseToolkit, false); }},
      {"--resources", "FILE", Lint | ShowReport | Serve | Try,
       "the output of nvcc -Xptxas -v or cuobjdump -res-usage",
       [](A Args, V Text) { return set(Args.Project.ResourcesFile, Text); }},
      {"--fix", "", Lint, "apply the safe fixes",
       [](A Args, V) { return set(Args.Fix, true); }},
      {"--fix-notes", "", Lint, "also apply the fixes that may change results",
       [](A Args, V) { return set(Args.FixNotes, true); }},
      {"--diff", "", Lint, "print the fixes instead of applying them",
       [](A Args, V) { return set(Args.Diff, true); }},
      {"--add-nolint", "", Lint, "silence each finding with a comment",
       [](A Args, V) { return set(Args.AddNoLint, true); }},
      {"--unused-nolint", "", Lint,
       "also report NOLINT comments that are misspelt or silence nothing",
       [](A Args, V) { return set(Args.UnusedNoLint, true); }},
      {"--format", "FORMAT",
       Lint | ShowLimits | ShowReport | ShowOccupancy | Try,
       "text or json; concise, sarif, github or gitlab for findings; html for "
       "the report",
       [](A Args, V Text) { return set(Args.Format, Text); }},
      {"-o", "PATH", Lint | Try | ShowLimits | ShowReport | Translate,
       "write to this file; for translate, to this folder",
       [](A Args, V Text) { return set(Args.Output, Text); }},
      {"--color", "WHEN", Lint | Try, "auto, always or never", setColour},
      {"--statistics", "", Lint, "count the findings of each check",
       [](A Args, V) { return set(Args.Statistics, true); }},
      {"--quiet", "", Lint, "print no summary",
       [](A Args, V) { return set(Args.Quiet, true); }},
      {"--baseline", "FILE", Lint | Serve,
       "report only findings that are not in this baseline",
       [](A Args, V Text) { return set(Args.BaselineFile, Text); }},
      {"--no-baseline", "", Lint | Serve, "ignore the configured baseline",
       [](A Args, V) { return set(Args.UseBaseline, false); }},
      {"--write-baseline", "FILE", Lint, "record the findings as a baseline",
       [](A Args, V Text) { return set(Args.NewBaselineFile, Text); }},
      {"--fail-on", "LEVEL", Lint,
       "the least level that exits 1: advice, warning, error or never",
       setFailOn},
      {"--require-complete", "", Lint,
       "also exit 1 if a launch was not analysed",
       [](A Args, V) { return set(Args.RequireComplete, true); }},
      {"--require-decided", "", Lint,
       "also exit 1 if a launch's sizes or error are undecided",
       [](A Args, V) { return set(Args.RequireDecided, true); }},
      {"-j", "N", Analysing, "files to parse at a time",
       [](A Args, V Text) {
         return setNumber(Args.Schedule.Limits.Processes, Text, 0);
       }},
      {"--shard", "K/N", Lint, "lint the K-th of N parts", setShard},
      {"--timeout", "SECONDS", Analysing, "the time allowed for one file (300)",
       [](A Args, V Text) {
         return setNumber(Args.Schedule.Limits.Seconds, Text, 1);
       }},
      {"--cache-dir", "DIR", Analysing, "where to keep results between runs",
       [](A Args, V Text) {
         return set(Args.Schedule.CacheFolder, absolutePath(Text));
       }},
      {"--no-cache", "", Analysing, "neither read nor write the cache",
       [](A Args, V) { return set(Args.Schedule.CacheFolder, ""); }},
      {"--full-parse", "", Analysing,
       "parse as a compiler does, with no short cuts",
       [](A Args, V) { return set(Args.Schedule.ParseInFull, true); }},
      {"--config-only", "", Init,
       "write no risk checks, baseline, hook or CI job",
       [](A Args, V) { return set(Args.ConfigOnly, true); }},
      {"--wheel", "URL", Init, "where the hook and the CI job get launchlint",
       [](A Args, V Text) { return set(Args.Wheel, Text); }},
      {"--block", "SIZE", ShowOccupancy, "the block, such as 256 or 16x12",
       setBlock},
      {"--registers", "N", ShowOccupancy, "registers for each thread",
       [](A Args, V Text) { return setNumber(Args.Registers, Text, 0); }},
      {"--shared", "BYTES", ShowOccupancy,
       "static plus dynamic shared memory for each block",
       [](A Args, V Text) { return setNumber(Args.SharedBytes, Text, 0); }},
      {"--limits", "", Lint | ShowLimits,
       "print the limits on each entry point's inputs",
       [](A Args, V) { return set(Args.Chosen, ShowLimits); }},
      {"--function", "NAME", ShowLimits,
       "only this entry point, as C++ or Python calls it",
       [](A Args, V Text) { return set(Args.Function, Text); }},
      {"--stdio", "", Serve,
       "talk to the editor over standard input and output",
       [](A, V) -> Error { return Error::success(); }},
      {"--dump-config", "", Lint, "print the configuration that is in force",
       [](A Args, V) { return set(Args.DumpConfig, true); }},
      {"--list-checks", "", Lint, "list the checks", nullptr},
      {"--explain", "CHECK", Lint, "print a check's page", nullptr},
      {"--plugin-path", "", Lint, "print the path of the clang-tidy module",
       nullptr},
      {"--completion", "SHELL", Lint,
       "print a completion script for bash, zsh or fish", nullptr},
      {"--version", "", Every, "print the version", nullptr},
      {"--help", "", Every, "print this help", nullptr},
  };
  return Options;
}

ArrayRef<std::pair<StringRef, Command>> allCommands() {
  static const std::pair<StringRef, Command> Commands[] = {
      {"translate", Translate},
      {"init", Init},
      {"report", ShowReport},
      {"limits", ShowLimits},
      {"server", Serve},
      {"occupancy", ShowOccupancy},
      {"try", Try}};
  return Commands;
}

static Error readOption(StringRef Word, ArrayRef<StringRef> &Rest,
                        Arguments &Args) {
  auto [Name, Value] = Word.split('=');
  bool HasValue = Word.contains('=');
  if (Name.size() > 2 && Name.starts_with("-j") && isDigit(Name[2]))
    std::tie(Name, Value, HasValue) =
        std::tuple("-j", Word.drop_front(2), true);
  // clang-tidy's users write long options with one dash, too.
  const auto *Known = find_if(allOptions(), [&](const Option &O) {
    return O.Name == Name || O.Name.drop_front() == Name ||
           (Name == "-h" && O.Name == "--help") ||
           (Name == "-q" && O.Name == "--quiet");
  });
  if (Known == allOptions().end())
    return failure("unknown option '" + Name +
                   "'; --help lists them, and compiler flags go after --");
  if ((Known->Commands & Args.Chosen) == 0)
    return failure("the option '" + Name + "' does not apply to this command");
  if (!Known->Value.empty() && !HasValue && !Rest.empty())
    Value = Rest.consume_front();
  if (Known->Value.empty() ? HasValue
                           : Value.empty() && Known->Name != "--checks")
    return failure(
        "the option '" + Name +
        (Known->Value.empty() ? "' takes no value" : "' needs a value"));
  if (!Known->Store)
    std::tie(Args.Question, Args.Subject) = std::pair(Known->Name, Value);
  else if (Error Bad = Known->Store(Args, Value))
    return failure(Name + ": " + toString(std::move(Bad)));
  return Error::success();
}

static Error validate(const Arguments &Args) {
  const bool IsKnownFormat =
      Args.Format == "text" || Args.Format == "json" ||
      (Args.Chosen == ShowReport && Args.Format == "html") ||
      (Args.Chosen == Lint &&
       is_contained({"concise", "sarif", "github", "gitlab"},
                    StringRef(Args.Format)));
  if (!IsKnownFormat)
    return failure("--format: '" + Args.Format +
                   "' is not a format of this command");
  if (Args.Diff && Args.Format != "text")
    return failure("--diff and --format=" + Args.Format +
                   " both need standard output");
  if (!Args.NewBaselineFile.empty() &&
      (Args.Fix || Args.FixNotes || Args.Diff || Args.Part.Count > 1))
    return failure("--write-baseline cannot go with --fix, --fix-notes, --diff "
                   "or --shard");
  if (!Args.NewBaselineFile.empty() &&
      (!Args.Since.empty() || Args.AddNoLint || Args.UnusedNoLint))
    return failure("--write-baseline cannot go with --since, --add-nolint or "
                   "--unused-nolint");
  if (Args.AddNoLint &&
      (Args.Fix || Args.FixNotes || Args.UnusedNoLint || Args.Statistics))
    return failure("--add-nolint cannot go with --fix, --fix-notes, "
                   "--unused-nolint or --statistics");
  if (Args.Statistics &&
      (Args.Diff || (Args.Format != "text" && Args.Format != "concise" &&
                     Args.Format != "json")))
    return failure("--statistics prints text or json, and no diff");
  if (Args.Affected && Args.Part.Count > 1)
    return failure("--affected cannot go with --shard");
  if (Args.Chosen == Serve && !Args.Project.Paths.empty())
    return failure("the server takes no path; the editor names the files");
  if (Args.Chosen == Try && Args.Function.empty())
    return failure(
        "try needs a function, as in `launchlint try fwd x=2x64x16`");
  if (Args.Chosen == Translate && Args.Output.empty())
    return failure("translate needs -o DIR");
  if (Args.Chosen == ShowOccupancy &&
      (Args.Project.Targets.size() != 1 || !Args.Block ||
       !Args.Project.Paths.empty()))
    return failure("occupancy needs one target in --arch, and --block");
  return Error::success();
}

/// Takes the command's name off the words.
static Command commandOf(ArrayRef<StringRef> &Words) {
  const ArrayRef<StringRef> Own =
      Words.take_until([](StringRef Word) { return Word == "--"; });
  for (const auto &[Name, Chosen] : allCommands()) {
    // These were paths before they were commands.
    const bool IsPath =
        (Chosen == ShowLimits ||
         (Chosen == Try && (Own.size() < 2 || Own[1].starts_with("-") ||
                            sys::fs::exists(Own[1]))) ||
         (Chosen == Serve && !is_contained(Own, "--stdio"))) &&
        sys::fs::exists(Name);
    if (!Own.empty() && Own.front() == Name && !IsPath) {
      Words = Words.drop_front();
      return Chosen;
    }
  }
  return is_contained(Own, "--limits") ? ShowLimits : Lint;
}

/// pre-commit puts the files last, even after `--`.
static void readCompilerFlags(ArrayRef<StringRef> Words, Arguments &Args) {
  size_t Flags = Words.size();
  while (Flags != 0 && !Words[Flags - 1].starts_with("-") &&
         isCodeName(Words[Flags - 1]))
    --Flags;
  if (Flags != 0 && Flags != Words.size() &&
      is_contained({"-include", "--include", "--pre-include", "-imacros", "-D",
                    "--define-macro", "-c", "-o"},
                   Words[Flags - 1]))
    ++Flags;
  for (const auto [Index, Word] : enumerate(Words))
    (Index < Flags ? Args.Project.CompilerFlags : Args.Project.Paths)
        .push_back(Word.str());
}

/// The function comes first. A later word is an input, or else a path.
static Error readTrialWord(StringRef Word, Arguments &Args) {
  const auto [Name, Value] = Word.split('=');
  if (Args.Function.empty() && !Word.contains('='))
    Args.Function = Word;
  else if (!Word.contains('='))
    Args.Project.Paths.push_back(Word.str());
  else if (Name.empty() || !Args.Inputs.emplace(Name, Value).second)
    return failure(
        "'" + Word +
        (Name.empty() ? "' names no input" : "' gives an input a second time"));
  return Error::success();
}

Expected<Arguments> parseArguments(ArrayRef<StringRef> Words) {
  Arguments Args;
  Args.Schedule.Limits = {0, DefaultSeconds};
  Args.Schedule.CacheFolder = defaultCacheFolder();
  Args.Chosen = commandOf(Words);
  while (!Words.empty()) {
    const StringRef Word = Words.consume_front();
    if (Word == "--")
      readCompilerFlags(std::exchange(Words, {}), Args);
    else if (!Word.starts_with("-") && Args.Chosen != Try)
      Args.Project.Paths.push_back(Word.str());
    else if (Error Bad = Word.starts_with("-") ? readOption(Word, Words, Args)
                                               : readTrialWord(Word, Args))
      return Bad;
  }
  if (Args.Schedule.Limits.Processes == 0)
    Args.Schedule.Limits.Processes =
        hardware_concurrency().compute_thread_count();
  if (Error Bad = Args.Question.empty() ? validate(Args) : Error::success())
    return Bad;
  return Args;
}

} // namespace launchlint
