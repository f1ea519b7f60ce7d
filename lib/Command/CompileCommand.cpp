#include "Command/CompileCommand.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace launchlint {

/// Response files can multiply each other; no real command comes near this.
constexpr size_t MaxWords = 200000;

void CompileFlags::append(const CompileFlags &Later) {
  append_range(Arguments, Later.Arguments);
  append_range(QuoteFolders, Later.QuoteFolders);
  append_range(Folders, Later.Folders);
  append_range(SystemFolders, Later.SystemFolders);
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  if (!Later.Targets.empty()) {
    Targets = Later.Targets;
    SuitsNewer = Later.SuitsNewer;
  }
  if (!Later.Toolkit.empty())
    Toolkit = Later.Toolkit;
  if (Later.IsCuda)
    IsCuda = Later.IsCuda;
  IsNvcc |= Later.IsNvcc;
  IsClang |= Later.IsClang;
  IsHip |= Later.IsHip;
}

bool CompileFlags::setsMacro(StringRef Name) const {
  return any_of(Arguments, [&](StringRef Word) {
    return (Word.consume_front("-D") || Word.consume_front("-U")) &&
           Word.take_front(Word.find_first_of("=(")) == Name;
  });
}

/// Whether the value of this option of nvcc's asks for PTX that newer GPUs can
/// load, which that of compute_90a or compute_100f is not.
static bool embedsPtx(StringRef Name, StringRef Value) {
  if (Name == "-arch")
    return Value.starts_with("sm_") || Value.starts_with("compute_") ||
           Value.starts_with("all");
  if (Name != "-code" && Name != "-gencode")
    return false;
  SmallVector<StringRef> Codes;
  SplitString(Name == "-code" ? Value : Value.split("code=").second, Codes,
              ",[]\"\\ ");
  return any_of(Codes, [](StringRef Code) {
    return Code.starts_with("compute_") && isDigit(Code.back());
  });
}

/// The short name of one of nvcc's long options, or \p Name itself.
static StringRef shortNameOf(StringRef Name) {
  static const StringMap<StringRef> Names = {
      {"--include-path", "-I"},
      {"--system-include", "-isystem"},
      {"--define-macro", "-D"},
      {"--undefine-macro", "-U"},
      {"--pre-include", "-include"},
      {"--options-file", "-optf"},
      {"--gpu-architecture", "-arch"},
      {"--gpu-code", "-code"},
      {"--generate-code", "-gencode"},
      {"--compiler-options", "-Xcompiler"},
      {"--std", "-std"},
      {"--maxrregcount", "-maxrregcount"},
      {"--x", "-x"},
      {"--relocatable-device-code", "-rdc"},
      {"--default-stream", "-default-stream"},
      {"--device-c", "-dc"},
      {"--device-debug", "-G"},
      {"--no-exceptions", "-noeh"},
      {"--extensible-whole-program", "-ewp"},
      {"--extended-lambda", "-extended-lambda"},
      {"--expt-extended-lambda", "-extended-lambda"},
      {"-expt-extended-lambda", "-extended-lambda"},
      {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr"}};
  return Names.contains(Name) ? Names.lookup(Name) : Name;
}

/// Whether the next word is the option's value. Those that we ignore are listed
/// only if their value can look like an option.
static bool takesValue(StringRef Name) {
  return is_contained({"-I", "-isystem", "-D", "-U", "-include", "-optf",
                       "-arch", "-code", "-gencode", "-Xcompiler", "-std", "-x",
                       "-rdc", "-default-stream", "-maxrregcount", "-run-args",
                       "--run-args", "-o"},
                      Name) ||
         Name.starts_with("-X") ||
         (Name.starts_with("--") && Name.ends_with("-options"));
}

namespace {

class Translator {
public:
  Translator(StringRef Directory, FileReader Read)
      : Directory(Directory), Read(Read) {}

  Error readNvcc(ArrayRef<std::string> Words);
  Error readHost(ArrayRef<std::string> Words, CompileFlags &Into);
  Expected<CompileFlags> finish();

  CompileFlags Own;

private:
  Error readResponseFile(StringRef Name, bool IsNvcc, CompileFlags &Into);
  Error readNvccOption(StringRef Name, StringRef Value);
  void addSetting(StringRef Name, StringRef Value, CompileFlags &Into) const;
  void addTargets(StringRef List);
  void addCodes(StringRef Name, StringRef Value);
  void dropTargets(StringRef List);

  StringRef Directory;
  FileReader Read;
  /// What nvcc passes to the host compiler, which comes before its own flags.
  std::vector<std::string> HostWords;
  bool ForwardsUnknown = false;
  std::vector<std::string> OpenFiles;
  size_t WordsRead = 0;
  /// The last -arch wins; -gencode and -code add up.
  std::string Architecture;
  std::string Codes;
  /// With -code, -arch no longer says what is embedded.
  bool HasCode = false;
};

} // namespace

Error Translator::readResponseFile(StringRef Name, bool IsNvcc,
                                   CompileFlags &Into) {
  const std::string Path = absolutePath(Name, Directory);
  if (is_contained(OpenFiles, Path))
    return failure("response file " + Path + " includes itself");
  if (OpenFiles.size() == MaxResponseDepth)
    return failure("response file " + Path + " is nested more than " +
                   Twine(MaxResponseDepth) + " deep");
  Expected<std::string> Text = Read(Path);
  if (!Text)
    return failure("response file " + toString(Text.takeError()));
  const std::vector<std::string> Words =
      IsNvcc ? splitOptionsFile(*Text) : splitShellWords(*Text);
  WordsRead += 1 + Words.size();
  if (WordsRead > MaxWords)
    return failure("response file " + Path + " takes the command over " +
                   Twine(MaxWords) + " arguments");
  OpenFiles.push_back(Path);
  Error Outcome = IsNvcc ? readNvcc(Words) : readHost(Words, Into);
  OpenFiles.pop_back();
  return Outcome;
}

void Translator::addSetting(StringRef Name, StringRef Value,
                            CompileFlags &Into) const {
  if (Value.empty())
    return;
  if (Name == "-D" || Name == "-U") {
    Into.Arguments.push_back((Name + Value).str());
  } else if (Name == "-include" || Name == "-imacros") {
    // Joined, so that no value is ever read as an option or a response file.
    Into.Arguments.push_back(("-" + Name + "=" + Value.trim('"')).str());
  } else if (Name == "-std") {
    if (Value.contains("++") &&
        all_of(Value, [](char C) { return isAlnum(C) || C == '+'; }))
      Into.Standard = Value;
  } else if (Name == "-x") {
    Into.IsCuda = Value == "cu" || Value == "cuda" || Value == "hip";
    Into.IsHip = Value == "hip";
  } else if (Name == "--cuda-path" || Name == "--rocm-path" ||
             Name == "--hip-path") {
    Into.Toolkit = absolutePath(Value, Directory);
  } else if (Name == "--sysroot" || Name == "--gcc-toolchain") {
    Into.Arguments.push_back(
        (Name + "=" + absolutePath(Value, Directory)).str());
  } else {
    auto &Folders = Name == "-I"        ? Into.Folders
                    : Name == "-iquote" ? Into.QuoteFolders
                                        : Into.SystemFolders;
    Folders.push_back(absolutePath(Value.trim('"'), Directory));
  }
}

void Translator::addTargets(StringRef List) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, ",=[]\"\\ ");
  for (const StringRef Name : Names)
    if (Name != "arch" && Name != "code" && Name != "native")
      Codes += " " + Name.str();
}

void Translator::dropTargets(StringRef List) {
  SmallVector<StringRef> Kept;
  SplitString(Codes, Kept);
  erase_if(Kept, [&](StringRef Name) {
    return List == "all" || is_contained(split(List, ','), Name);
  });
  Codes = join(Kept, " ");
}

void Translator::addCodes(StringRef Name, StringRef Value) {
  // The virtual architecture only says what the code is compiled from.
  addTargets(Name == "-gencode" && Value.contains("code=")
                 ? Value.split("code=").second.split("arch=").first
                 : Value);
  HasCode |= Name == "-code";
  Own.SuitsNewer |= embedsPtx(Name, Value);
}

/// The analysis reads such a setting from a macro, which also reaches the
/// plugin.
static void passOn(StringRef Macro, StringRef Number, CompileFlags &Into) {
  if (!Number.empty() && all_of(Number, isDigit))
    append_range(
        Into.Arguments,
        std::array{("-U" + Macro).str(), ("-D" + Macro + "=" + Number).str()});
}

Error Translator::readNvccOption(StringRef Name, StringRef Value) {
  static const StringMap<StringRef> Implied = {
      {"-dc", "-D__CUDACC_RDC__"},
      {"-extended-lambda", "-D__CUDACC_EXTENDED_LAMBDA__"},
      {"-G", "-D__CUDACC_DEBUG__"},
      {"-expt-relaxed-constexpr", "-D__CUDACC_RELAXED_CONSTEXPR__"},
      {"-ewp", "-D__CUDACC_EWP__"},
      {"-rdctrue", "-D__CUDACC_RDC__"},
      {"-noeh", "-fno-exceptions"},
      {"-default-streamper-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"}};
  if (const StringRef Flag = Implied.lookup((Name + Value).str());
      !Flag.empty())
    Own.Arguments.push_back(Flag.str());
  else if (Name == "-maxrregcount")
    passOn(MostRegistersMacro, Value, Own);
  else if (Name == "-arch")
    Architecture = Value;
  else if (Name == "-gencode" || Name == "-code")
    addCodes(Name, Value);
  else if (Name == "-Xcompiler")
    append_range(
        HostWords,
        splitShellWords(join(
            splitCommaList(Value.starts_with("\"") ? Value.trim('"') : Value),
            " ")));
  else if (is_contained({"-I", "-isystem", "-D", "-U", "-include", "-std", "-x",
                         "-optf"},
                        Name))
    for (const std::string &Item : splitCommaList(Value)) {
      if (Name != "-optf")
        addSetting(Name, Item, Own);
      else if (Error Bad =
                   readResponseFile(StringRef(Item).trim('"'), true, Own))
        return Bad;
    }
  return Error::success();
}

Error Translator::readNvcc(ArrayRef<std::string> Words) {
  while (!Words.empty()) {
    const StringRef Word = Words.consume_front();
    auto [Name, Value] = Word.split('=');
    Name = shortNameOf(Name);
    if (Name.size() > 2 &&
        is_contained({"-I", "-D", "-U"}, Name.take_front(2))) {
      Name = Word.take_front(2);
      Value = Word.drop_front(2);
    } else if (takesValue(Name) && !Word.contains('=') && !Words.empty()) {
      Value = Words.consume_front();
    }
    ForwardsUnknown |= Name.ltrim('-') == "forward-unknown-to-host-compiler" ||
                       Name.ltrim('-') == "forward-unknown-opts";
    if (ForwardsUnknown && !takesValue(Name) && !Word.starts_with("@"))
      HostWords.push_back(Word.str());
    if (Error Bad = Word.starts_with("@")
                        ? readResponseFile(Word.drop_front(), true, Own)
                        : readNvccOption(Name, Value))
      return Bad;
  }
  return Error::success();
}

/// The words with the options that only pass others on taken away.
static std::vector<std::string> unwrapped(ArrayRef<std::string> Words) {
  std::vector<std::string> Plain;
  for (StringRef Word : Words) {
    const auto [Name, Value] = Word.split('=');
    if (Word.consume_front("-Wp,")) {
      append_range(Plain, splitCommaList(Word));
    } else if (is_contained({"--define-macro", "--undefine-macro",
                             "--include-directory", "--include"},
                            Name)) {
      Plain.push_back(Name == "--include" ? "-include"
                      : Name == "--include-directory"
                          ? "-I"
                          : shortNameOf(Name).str());
      if (!Value.empty())
        Plain.push_back(Value.str());
    } else if (!is_contained({"-Xclang", "-Xpreprocessor", "-Xarch_host"},
                             Word)) {
      Word.consume_front("-Xclang=");
      Plain.push_back(Word.str());
    }
  }
  return Plain;
}

Error Translator::readHost(ArrayRef<std::string> Given, CompileFlags &Into) {
  const std::vector<std::string> Plain = unwrapped(Given);
  ArrayRef<std::string> Words = Plain;
  static constexpr StringLiteral Settings[] = {"-I",
                                               "-D",
                                               "-U",
                                               "-isystem",
                                               "-iquote",
                                               "-idirafter",
                                               "-include",
                                               "-imacros",
                                               "-x",
                                               "-std",
                                               "--std",
                                               "--sysroot",
                                               "--gcc-toolchain",
                                               "--cuda-path",
                                               "--rocm-path",
                                               "--hip-path"};
  static constexpr StringLiteral Switches[] = {
      "-fno-exceptions", "-fno-rtti",      "-funsigned-char",
      "-fsigned-char",   "-fshort-enums",  "-fms-extensions",
      "-fdeclspec",      "-stdlib=libc++", "-fno-char8_t"};
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    const auto ValueAfter = [&](StringRef Name) -> StringRef {
      if (Word == Name)
        return Words.empty() ? "" : StringRef(Words.consume_front());
      Word = Word.drop_front(Name.size());
      Word.consume_front("=");
      return Word;
    };
    const StringRef Name = Word.split('=').first;
    const auto *Setting = find_if(
        Settings, [&](StringRef Known) { return Word.starts_with(Known); });
    if (Word.starts_with("@")) {
      if (Error Bad = readResponseFile(Word.drop_front(), false, Into))
        return Bad;
    } else if (Name.starts_with("-X") ||
               is_contained(
                   {"-o", "-MF", "-MT", "-MQ", "-mllvm", "-include-pch"},
                   Name)) {
      ValueAfter(Name);
    } else if (Setting != std::end(Settings)) {
      addSetting(*Setting == "--std" ? "-std" : StringRef(*Setting),
                 ValueAfter(*Setting), Into);
    } else if (is_contained({"--cuda-gpu-arch", "--offload-arch",
                             "--amdgpu-target", "-gencode", "-arch"},
                            shortNameOf(Name))) {
      // Apple's -arch names a CPU.
      if (const StringRef List = ValueAfter(Name); List.contains("sm_") ||
                                                   List.contains("compute_") ||
                                                   List.contains("gfx"))
        addCodes(shortNameOf(Name), List);
    } else if (Name == "--no-offload-arch" || Name == "--no-cuda-gpu-arch") {
      dropTargets(ValueAfter(Name));
    } else if (Word == "-mwavefrontsize64") {
      passOn(WavefrontMacro, "64", Into);
    } else if (Word == "-mno-wavefrontsize64") {
      Into.Arguments.push_back(("-U" + WavefrontMacro).str());
    } else if (Name == "--gpu-max-threads-per-block") {
      passOn(DefaultBoundMacro, ValueAfter(Name), Into);
    } else if (Word == "-cuda") {
      Into.IsCuda = true;
    } else if (Name == "-gpu") {
      // nvc++ mixes its targets with other settings.
      for (StringRef Item : split(Word.split('=').second, ','))
        if (Item.consume_front("cc") && all_of(Item, isDigit))
          addTargets(("sm_" + Item).str());
    } else if (is_contained(Switches, Word)) {
      Into.Arguments.push_back(Word.str());
    }
  }
  return Error::success();
}

Expected<CompileFlags> Translator::finish() {
  Own.SuitsNewer |= !HasCode && embedsPtx("-arch", Architecture);
  if (Architecture == "all")
    addTargets("75,80,86,87,88,89,90,100,103,110,120,121");
  else if (Architecture == "all-major")
    addTargets("75,80,90,100,110,120");
  else if (!HasCode)
    addTargets(Architecture);
  if (Error Bad = parseTargets(Codes).moveInto(Own.Targets))
    return Bad;
  Own.IsHip |= any_of(Own.Targets, std::mem_fn(&Target::isAmd));
  CompileFlags Host;
  if (Error Bad = readHost(HostWords, Host))
    return Bad;
  Host.IsCuda.reset();
  Host.append(Own);

  return std::move(Host);
}

/// What the words before the compiler, or else the environment, set it to.
static std::string valueOf(StringRef Variable, ArrayRef<std::string> Programs) {
  std::string Text = sys::Process::GetEnv(Variable).value_or("");
  for (const StringRef Word : Programs)
    if (Word.split('=').first == Variable)
      Text = Word.split('=').second;
  return Text;
}

/// The compiler's arguments, with those that it takes from variables.
static std::vector<std::string> withVariables(ArrayRef<std::string> Command,
                                              ArrayRef<std::string> Programs,
                                              const CompileFlags &Kind) {
  std::vector<std::string> Words;
  if (Kind.IsNvcc)
    Words = splitOptionsFile(valueOf("NVCC_PREPEND_FLAGS", Programs));
  append_range(Words, Command.drop_front());
  if (Kind.IsNvcc)
    append_range(Words,
                 splitOptionsFile(valueOf("NVCC_APPEND_FLAGS", Programs)));
  if (!Kind.IsHip)
    return Words;
  append_range(
      Words, splitShellWords(valueOf("HIPCC_COMPILE_FLAGS_APPEND", Programs)));
  if (none_of(Words, [](StringRef Word) {
        return Word.starts_with("--offload-arch") ||
               Word.starts_with("--amdgpu-target");
      }))
    Words.push_back("--offload-arch=" + valueOf("HCC_AMDGPU_TARGET", Programs));
  return Words;
}

Expected<CompileFlags> translateCommand(ArrayRef<std::string> Command,
                                        StringRef Directory, FileReader Read) {
  if (Command.empty())
    return failure("the command is empty");
  // Whatever stands before nvcc only starts it: ccache, env, a variable.
  const ArrayRef<std::string> Programs =
      Command.take_while([](StringRef Word) { return !Word.starts_with("-"); });
  const auto Find = [&](StringRef Name) -> const std::string * {
    const auto *Found = find_if(Programs, [&](StringRef Word) {
      return !Word.contains('=') && sys::path::filename(Word).starts_with(Name);
    });
    return Found == Programs.end() ? nullptr : Found;
  };
  const std::string *Nvcc = Find("nvcc");
  // A wrapper script under another name gives itself away by its options.
  const bool IsWrapped = any_of(Command, [](StringRef Word) {
    return is_contained({"-gencode", "-optf", "-Xcompiler",
                         "-forward-unknown-to-host-compiler"},
                        shortNameOf(Word.split('=').first));
  });

  Translator Reader(Directory, Read);
  CompileFlags &Own = Reader.Own;
  Own.IsNvcc = Nvcc || IsWrapped;
  Own.IsHip = !Own.IsNvcc && Find("hipcc");
  Own.IsClang = !Own.IsNvcc && Find("clang");
  if (const std::string *Driver = Nvcc ? Nvcc : Find("hipcc");
      Driver && sys::path::is_absolute(*Driver))
    Own.Toolkit = sys::path::parent_path(sys::path::parent_path(*Driver));
  const std::vector<std::string> Words = withVariables(Command, Programs, Own);
  if (Error Bad =
          Own.IsNvcc ? Reader.readNvcc(Words) : Reader.readHost(Words, Own))
    return Bad;
  return Reader.finish();
}

Expected<CompileFlags> translateFlags(ArrayRef<std::string> Flags,
                                      StringRef Directory, FileReader Read) {
  Translator Reader(Directory, Read);
  if (Error Bad = Reader.readHost(Flags, Reader.Own))
    return Bad;
  return Reader.finish();
}

} // namespace launchlint
