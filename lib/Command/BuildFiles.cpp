#include "Command/BuildFiles.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// Variables can multiply each other; no real flags come near these.
constexpr size_t LongestExpansion = 1 << 16;
constexpr unsigned DeepestExpansion = 8;
constexpr unsigned MostReferences = 100000;
/// From here on, all targets allow the same grids and blocks.
constexpr unsigned OldestOrdinary = 30;

/// In the order in which they prevail.
constexpr StringLiteral BuildFileNames[] = {"CMakeLists.txt", "GNUmakefile",
                                            "Makefile", "makefile", "setup.py"};

bool isBuildFile(StringRef Path) {
  return is_contained(BuildFileNames, sys::path::filename(Path));
}

namespace {

/// What a build file passes to its tools, if its conditional parts are all
/// taken, or all left out.
class Script {
public:
  explicit Script(bool WithConditional) : WithConditional(WithConditional) {}

  std::string readMakefile(StringRef Text);
  std::string readCMake(StringRef Text);

private:
  void readMakeLine(StringRef Line);
  void readCMakeCommand(StringRef Name, StringRef Arguments);
  std::string expand(StringRef Text, unsigned Level = 0);
  bool isActive() const { return WithConditional || Depth == 0; }

  const bool WithConditional;
  int Depth = 0;
  unsigned References = 0;
  StringMap<std::string> Variables;
  std::string Used;
};

} // namespace

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

static std::string withoutComments(StringRef Text) {
  std::string Kept;
  for (const StringRef Line : split(Text, '\n'))
    Kept += Line.split('#').first.rtrim().str() + "\n";
  return Kept;
}

static std::vector<std::string> wordsOf(std::string Passed) {
  erase_if(Passed, [](char C) { return StringRef("\\\"'").contains(C); });
  SmallVector<StringRef> Words;
  SplitString(Passed, Words, "; \t\r\n<>:");
  return {Words.begin(), Words.end()};
}

/// Turns a list such as "70;80-real" or "7.0 8.0+PTX" into nvcc's options.
static std::string optionsFor(StringRef List, bool PlainMeansPtx) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, "; \t\n\"");
  std::string Options;
  for (StringRef Name : Names) {
    const bool IsReal = Name.consume_back("-real");
    const bool HasPtx = Name.consume_back("-virtual") ||
                        Name.consume_back("+PTX") || (PlainMeansPtx && !IsReal);
    std::string Number = Name.str();
    erase(Number, '.');
    if (!Name.empty() && isDigit(Name.front()))
      Options += (HasPtx ? " -code=compute_" : " -code=sm_") + Number;
    else if (is_contained({"all", "all-major", "native"}, Name) ||
             Name.contains('$'))
      Options += " -arch=" + Name.str();
    else
      break;
  }
  return Options + " ";
}

/// A reference to an unknown variable stays, as a sign that something is open.
std::string Script::expand(StringRef Text, unsigned Level) {
  std::string Whole;
  while (!Text.empty() && Whole.size() < LongestExpansion) {
    const StringRef Plain = Text.take_until([](char C) { return C == '$'; });
    Whole += Plain;
    Text = Text.drop_front(Plain.size());
    const StringRef Name = Text.substr(2).take_while(isNameCharacter);
    const auto Known = Variables.find(Name);
    if (Known == Variables.end() || Level == DeepestExpansion ||
        ++References > MostReferences) {
      Whole += Text.take_front();
      Text = Text.substr(1);
    } else {
      Whole += expand(Known->second, Level + 1);
      Text = Text.substr(Name.size() + 3);
    }
  }
  return Whole;
}

void Script::readMakeLine(StringRef Line) {
  StringRef Rest = Line.ltrim();
  if (Rest.consume_front("export ") || Rest.consume_front("override "))
    Rest = Rest.ltrim();
  const StringRef Name = Rest.take_while(isNameCharacter);
  Rest = Rest.drop_front(Name.size()).ltrim();
  Depth += is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Name) -
           (Name == "endif");
  if (!isActive())
    return;
  if (Rest.consume_front("+="))
    Variables[Name] += " " + Rest.trim().str();
  else if (Rest.consume_front("?="))
    Variables.try_emplace(Name, Rest.trim());
  else if (Rest.consume_front(":="))
    Variables[Name] = expand(Rest.trim());
  else if (Rest.consume_front("="))
    Variables[Name] = Rest.trim();
  else if (Line.starts_with("\t") && Name != "echo" && !Line.contains("@echo"))
    Used += Line.str() + "\n";
}

std::string Script::readMakefile(StringRef Text) {
  std::string Line;
  const std::string Code = withoutComments(Text);
  for (StringRef Part : split(Code, '\n')) {
    const bool Continues = Part.consume_back("\\");
    Line += Part.str() + " ";
    if (!Continues)
      readMakeLine(std::exchange(Line, ""));
  }
  // The recipes that use these may stand in an included file.
  Used += "$(NVCCFLAGS) $(NVCC_FLAGS) $(CUFLAGS) $(CUDAFLAGS) $(CUDA_FLAGS) "
          "$(CPPFLAGS)";
  std::string Passed;
  for (const StringRef Recipe : split(Used, '\n'))
    Passed += expand(Recipe) + "\n";
  return Passed;
}

void Script::readCMakeCommand(StringRef Name, StringRef Arguments) {
  const bool Ends = Name.consume_front("end");
  if (is_contained({"if", "foreach", "while", "function", "macro"}, Name)) {
    Depth += Ends ? -1 : 1;
    return;
  }
  if (!isActive() || is_contained({"message", "option", "elseif"}, Name))
    return;
  Arguments = Arguments.trim();
  const bool Appends = Arguments.consume_front("APPEND");
  if (Name == "set" || Appends) {
    const auto [Variable, Rest] = getToken(Arguments);
    const std::string Value =
        expand(Rest.split(" CACHE ").first.trim().trim('"'));
    Variables[Variable] = Appends ? Variables[Variable] + " " + Value : Value;
  } else if (Name.ends_with("compile_definitions")) {
    for (const std::string &Word : wordsOf(expand(Arguments)))
      Used += " -D" + Word + " ";
  } else if (Name != "list" && Name != "string") {
    const std::string Passed = expand(Arguments);
    Used += Passed + " " +
            optionsFor(StringRef(Passed).split("CUDA_ARCHITECTURES").second,
                       /*PlainMeansPtx=*/true);
  }
}

std::string Script::readCMake(StringRef Text) {
  const std::string Code = withoutComments(Text);
  for (StringRef Rest = Code; Rest.contains('(');) {
    const StringRef Name = Rest.split('(').first.trim();
    Rest = Rest.drop_front(Rest.find('('));
    int Open = 0;
    const StringRef Call = Rest.take_while(
        [&](char C) { return (Open += (C == '(') - (C == ')')) > 0; });
    readCMakeCommand(Name.lower(), Call.drop_front());
    Rest = Rest.substr(Call.size() + 1);
  }
  return Used + expand("${CMAKE_CUDA_FLAGS} ${CUDA_NVCC_FLAGS}") +
         optionsFor(Variables.lookup("CMAKE_CUDA_ARCHITECTURES"),
                    /*PlainMeansPtx=*/true);
}

/// The script's string literals. Which of them are used, only running it tells.
static std::string readPython(StringRef Text) {
  std::string Passed;
  StringRef Previous;
  const std::string Code = withoutComments(Text);
  for (StringRef Rest = Code; Rest.find_first_of("\"'") != StringRef::npos;) {
    const size_t Start = Rest.find_first_of("\"'");
    const char Stops[] = {Rest[Start], '\n', '\0'};
    const StringRef Literal =
        Rest.slice(Start + 1, Rest.find_first_of(Stops, Start + 1));
    Rest = Rest.substr(Start + Literal.size() + 2);
    Passed += Previous == "TORCH_CUDA_ARCH_LIST"
                  ? optionsFor(Literal, /*PlainMeansPtx=*/false)
                  : Literal.str() + " ";
    Previous = Literal;
  }
  return Passed;
}

static void addTargets(ArrayRef<Target> More, CompileFlags &Into) {
  for (const Target &T : More)
    if (const auto Place = partition_point(
            Into.Targets,
            [&](const Target &Old) { return Old.Capability < T.Capability; });
        Place == Into.Targets.end() || Place->Capability != T.Capability)
      Into.Targets.insert(Place, T);
}

static CompileFlags targetsAmong(ArrayRef<std::string> Words) {
  CompileFlags Found;
  for (const auto [Index, Word] : enumerate(Words)) {
    if (!is_contained({"-arch", "--gpu-architecture", "-code", "--gpu-code",
                       "-gencode", "--generate-code"},
                      StringRef(Word).split('=').first))
      continue;
    std::vector<std::string> Command{"nvcc", Word};
    if (!is_contained(Word, '=') && Index + 1 < Words.size())
      Command.push_back(Words[Index + 1]);
    const CompileFlags One =
        expectedToOptional(
            translateCommand(Command, "/",
                             [](StringRef) -> Expected<std::string> {
                               return failure("not read");
                             }))
            .value_or(CompileFlags());
    addTargets(One.Targets, Found);
    // A target that is chosen at build time may be any.
    Found.SuitsNewer |= One.SuitsNewer || One.Targets.empty();
  }
  return Found;
}

static std::vector<std::string> wordsPassedBy(StringRef Name, StringRef Text,
                                              bool WithConditional) {
  if (Name.ends_with(".py"))
    return wordsOf(WithConditional ? readPython(Text) : "");
  Script Build(WithConditional);
  return wordsOf(Name.ends_with(".txt") ? Build.readCMake(Text)
                                        : Build.readMakefile(Text));
}

CompileFlags targetsSpelledIn(StringRef Name, StringRef Text) {
  const CompileFlags Plain = targetsAmong(wordsPassedBy(Name, Text, false));
  const CompileFlags Conditional =
      targetsAmong(wordsPassedBy(Name, Text, true));
  CompileFlags Both;
  addTargets(Plain.Targets, Both);
  addTargets(Conditional.Targets, Both);
  const auto IsDoubtful = [&](const Target &T) {
    const auto IsSame = [&](const Target &Other) {
      return Other.Capability == T.Capability;
    };
    return none_of(Plain.Targets, IsSame) ||
           none_of(Conditional.Targets, IsSame);
  };
  Both.SuitsNewer = Plain.SuitsNewer || Conditional.SuitsNewer ||
                    any_of(Both.Targets, IsDoubtful);
  erase_if(Both.Targets, [&](const Target &T) {
    return T.Capability < OldestOrdinary && IsDoubtful(T);
  });
  return Both;
}

MacroTexts macrosSpelledIn(StringRef Name, StringRef Text) {
  MacroTexts Macros;
  StringSet<> Open;
  for (const bool WithConditional : {false, true})
    for (const std::string &Word : wordsPassedBy(Name, Text, WithConditional)) {
      auto [Macro, Value] = StringRef(Word).split('=');
      if (!Macro.consume_front("-D") || Macro.empty() ||
          !all_of(Macro, isNameCharacter))
        continue;
      if (Value.empty())
        Value = "1";
      if (Macros.try_emplace(Macro.str(), Value).first->second != Value ||
          !all_of(Value, [](char C) { return isNameCharacter(C) || C == '.'; }))
        Open.insert(Macro);
    }
  std::erase_if(Macros,
                [&](const auto &Macro) { return Open.contains(Macro.first); });
  return Macros;
}

static std::vector<std::string> foldersSpelledIn(StringRef Name, StringRef Text,
                                                 StringRef Base) {
  std::vector<std::string> Folders;
  for (const std::string &Word : wordsPassedBy(Name, Text, true))
    if (StringRef Folder = Word; Folder.consume_front("-I") &&
                                 !Folder.empty() &&
                                 sys::path::is_relative(Folder))
      Folders.push_back(realPath((Base + "/" + Folder).str()));
  return Folders;
}

void rewindFlags(CompileFlags &Flags, const SpelledBuild &Now,
                 const SpelledBuild &Then) {
  for (const auto &[Name, Value] : Now.Macros) {
    const auto Earlier = Then.Macros.find(Name);
    if (!Flags.setsMacro(Name) ||
        (Earlier != Then.Macros.end() && Earlier->second == Value))
      continue;
    Flags.Arguments.push_back("-U" + Name);
    if (Earlier != Then.Macros.end())
      Flags.Arguments.push_back("-D" + Name + "=" + Earlier->second);
  }
  for (const auto &[Name, Value] : Then.Macros)
    if (!Now.Macros.contains(Name) && !Flags.setsMacro(Name))
      Flags.Arguments.push_back(("-D" + Twine(Name) + "=" + Value).str());
  if (!std::ranges::equal(Now.Targets.Targets, Then.Targets.Targets, {},
                          &Target::Capability, &Target::Capability)) {
    Flags.Targets = Then.Targets.Targets;
    Flags.SuitsNewer = Then.Targets.SuitsNewer;
  }
}

SpelledBuild buildAround(StringRef Folder, StringRef Root, FileReader Read) {
  SpelledBuild Found;
  for (; !Folder.empty() && isUnder(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    for (const StringRef Name : BuildFileNames)
      if (const std::optional<std::string> Text =
              expectedToOptional(Read((Folder + "/" + Name).str()))) {
        Found.Macros.merge(macrosSpelledIn(Name, *Text));
        append_range(Found.Folders, foldersSpelledIn(Name, *Text, Folder));
        if (Found.Targets.Targets.empty())
          Found.Targets = targetsSpelledIn(Name, *Text);
      }
  if (Found.Targets.Targets.empty())
    Found.Targets = {};
  return Found;
}

} // namespace launchlint
