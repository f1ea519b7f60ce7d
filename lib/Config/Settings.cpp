#include "Config/Settings.h"
#include "Config/Paths.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::GlobList;

namespace launchlint {

Error PathGlobs::add(StringRef Glob, StringRef Base) {
  const StringRef Given = Glob;
  Glob = relativePath(Glob.rtrim('/'), Base);
  const bool IsAnchored = Glob.contains('/') || Given.starts_with("/");
  Glob.consume_front("./");
  const bool AnyDepth = Glob.consume_front("**/") || !IsAnchored;
  const std::array<StringRef, 2> Prefixes{"", "*/"};
  for (const StringRef Prefix :
       ArrayRef(Prefixes).take_front(AnyDepth ? 2 : 1)) {
    auto Text = std::make_shared<std::string>((Prefix + Glob).str());
    Expected<GlobPattern> Compiled = GlobPattern::create(*Text);
    if (!Compiled)
      return failure("bad glob '" + Given +
                     "': " + toString(Compiled.takeError()));
    Patterns.push_back({std::move(Text), std::move(*Compiled),
                        Glob.starts_with("/") ? "" : Base.str()});
  }
  return Error::success();
}

bool PathGlobs::matches(StringRef Path) const {
  return any_of(Patterns, [&](const Pattern &P) {
    for (StringRef Part = P.Base.empty() ? Path : relativePath(Path, P.Base);
         !Part.empty(); Part = sys::path::parent_path(Part))
      if (P.Compiled.match(Part))
        return true;
    return false;
  });
}

ArrayRef<StringLiteral> optionNames() {
  static constexpr StringLiteral Names[] = {
      "TargetArch",       "ErrorCheckMacro",
      "ErrorCheckScope",  "ErrorCheckFunctions",
      "CheckedFunctions", "CheckedPaths",
      "Exclude",          "Baseline",
      "Resources",        "PageableMemoryAccess",
      "DeviceMemory",     "InputRanges"};
  return Names;
}

static SmallVector<StringRef> itemsOf(StringRef List) {
  SmallVector<StringRef> Items;
  SplitString(List, Items, ";,\n");
  for (StringRef &Item : Items)
    Item = Item.trim();
  erase(Items, "");
  return Items;
}

static std::string folderThatNames(StringRef Option, StringRef Folder,
                                   FileReader Read) {
  const auto IsTheOption = [&](StringRef Key) {
    return Key == Option || (Option != "Exclude" && Key.starts_with("cuda-") &&
                             Key.rsplit('.').second == Option);
  };
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Text =
        expectedToOptional(Read((Folder + "/.clang-tidy").str())).value_or("");
    if (const auto Own = clang::tidy::parseConfigurationWithDiags(
            MemoryBufferRef(Text, ""), [](const SMDiagnostic &) {});
        Own && any_of(Own->CheckOptions.keys(), IsTheOption))
      return Folder.str();
  }
  return realPath(".");
}

/// Matches a qualified name, or its last parts, against a list of globs.
static std::function<bool(StringRef)> nameMatcher(StringRef List) {
  std::string Globs;
  for (StringRef Item : itemsOf(List))
    Globs += Item.consume_front("::") ? (Item + ",").str()
                                      : (Item + ",*::" + Item + ",").str();
  auto Text = std::make_shared<std::string>(std::move(Globs));
  return [Text, Matcher = std::make_shared<GlobList>(*Text)](StringRef Name) {
    return !Text->empty() && Matcher->contains(Name);
  };
}

Expected<ResourceTable> readResources(StringRef Path, FileReader Read) {
  Expected<std::string> Text = Read(Path);
  if (!Text)
    return Text.takeError();
  Expected<ResourceTable> Table = ResourceTable::parse(*Text);
  if (!Table)
    return failure(Path + ": " + toString(Table.takeError()));
  return Table;
}

using GivenOptions =
    std::map<StringRef, clang::tidy::ClangTidyOptions::ClangTidyValue>;

static Expected<GivenOptions>
findOurOptions(const clang::tidy::ClangTidyOptions &Tidy) {
  GivenOptions Given;
  for (const auto &[Key, Value] : Tidy.CheckOptions) {
    const auto [Check, Name] = Key.contains('.')
                                   ? Key.rsplit('.')
                                   : std::pair<StringRef, StringRef>("", Key);
    if (!Check.empty() && !Check.starts_with("cuda-"))
      continue;
    if (!Check.empty() && !findCheck(Check))
      return failure("unknown check '" + Check + "' in the option '" + Key +
                     "'");
    if (is_contained(optionNames(), Name)) {
      if (const auto [Slot, IsNew] =
              Given.try_emplace(Name == "Exclude" ? Key : Name, Value);
          Slot->second.Priority < Value.Priority)
        Slot->second = Value;
      continue;
    }
    // A global option may be another tool's, unless it is a slip for one of
    // ours.
    const auto *Meant = find_if(optionNames(), [&](StringRef Known) {
      return Known.edit_distance_insensitive(Name) <= 2;
    });
    if (Meant != optionNames().end())
      return failure("unknown option '" + Key + "'; did you mean '" + *Meant +
                     "'?");
    if (!Check.empty())
      return failure("unknown option '" + Key + "'");
  }
  return Given;
}

/// Such as "80GB", "24 GiB" or a number of bytes.
static Error readBytes(StringRef Text, int64_t &Into) {
  constexpr int64_t MostBytes = int64_t{1} << 50;
  StringRef Unit = Text;
  int64_t Bytes = 0;
  const bool IsNumber = !Unit.consumeInteger(10, Bytes);
  Unit = Unit.ltrim();
  const int64_t Base = Unit.consume_back_insensitive("iB") ? 1024 : 1000;
  Unit.consume_back_insensitive("B");
  const size_t Power = Unit.size() > 1
                           ? StringRef::npos
                           : StringRef(" KMGT").find_insensitive(Unit);
  for (size_t Step = 0;
       Power != StringRef::npos && Step < Power && Bytes <= MostBytes; ++Step)
    Bytes *= Base;
  if (!IsNumber || Power == StringRef::npos || Bytes <= 0 || Bytes > MostBytes)
    return failure("DeviceMemory: '" + Text +
                   "' is not a size such as 80GB or 24GiB");
  Into = Bytes;
  return Error::success();
}

/// "[FUNCTION: ]INPUT = [LEAST]..[MOST]", or one number for both.
static Error readRange(StringRef Text, std::vector<InputRange> &Into) {
  static const Regex Form(
      "^((.*[^:]):)?([^:=]+)= *((-?[0-9]+)? *\\.\\. *(-?[0-9]+)?|(-?[0-9]+))$");
  SmallVector<StringRef> Parts;
  InputRange &Range = Into.emplace_back();
  const auto Reads = [&](size_t Index, int64_t &Number) {
    const StringRef Digits = Parts[Index].empty() ? Parts.back() : Parts[Index];
    return Digits.empty() || to_integer(Digits, Number, 10);
  };
  if (!Form.match(Text, &Parts) || !Reads(5, Range.Least) ||
      !Reads(6, Range.Most) || Range.Least > Range.Most)
    return failure("InputRanges: '" + Text +
                   "' is not a range such as x.size(1) = 1..4096");
  Range.Function = Parts[2].trim();
  Range.Input = Parts[3].trim();
  return Error::success();
}

static Error readAnalysisOptions(GivenOptions &Given, Options &Analysis) {
  Expected<std::vector<Target>> Targets =
      parseTargets(Given["TargetArch"].Value);
  if (!Targets)
    return failure("TargetArch: " + toString(Targets.takeError()));
  Analysis.Targets = std::move(*Targets);
  Analysis.ErrorCheckMacro = StringRef(Given["ErrorCheckMacro"].Value).trim();
  StringRef Macro = Analysis.ErrorCheckMacro;
  Macro.consume_back("()");
  if (!all_of(Macro, [](char C) { return isAlnum(C) || C == '_' || C == ':'; }))
    return failure("ErrorCheckMacro: '" + Analysis.ErrorCheckMacro +
                   "' is not a name, or a name followed by ()");
  if (!Given["ErrorCheckFunctions"].Value.empty())
    Analysis.IsCheckFunction = nameMatcher(Given["ErrorCheckFunctions"].Value);

  const std::string Scope = StringRef(Given["ErrorCheckScope"].Value).lower();
  if (Scope == "statement" || Scope == "function")
    Analysis.Scope =
        Scope == "statement" ? CheckScope::Statement : CheckScope::Function;
  else if (!Scope.empty() && Scope != "callers")
    return failure("ErrorCheckScope: '" + Scope +
                   "' is none of statement, function and callers");

  if (const StringRef Size = Given["DeviceMemory"].Value; !Size.empty())
    if (Error Bad = readBytes(Size.trim(), Analysis.DeviceMemory))
      return Bad;
  for (const StringRef Item : itemsOf(Given["InputRanges"].Value))
    if (Error Bad = readRange(Item, Analysis.Ranges))
      return Bad;

  const StringRef Pageable = Given["PageableMemoryAccess"].Value;
  if (!Pageable.empty() && Pageable != "0" && Pageable != "1" &&
      !yaml::parseBool(Pageable))
    return failure("PageableMemoryAccess: '" + Pageable +
                   "' is neither true nor false");
  Analysis.PageableMemoryAccess =
      yaml::parseBool(Pageable).value_or(Pageable == "1");
  return Error::success();
}

Expected<Settings> readSettings(const clang::tidy::ClangTidyOptions &Tidy,
                                StringRef Folder, FileReader Read) {
  Expected<GivenOptions> Given = findOurOptions(Tidy);
  if (!Given)
    return Given.takeError();
  Settings Result;
  for (const auto &[Name, Option] : *Given) {
    Result.Given[Name.str()] = Option.Value;
    Result.Digest += (Name + "=" + Option.Value + "\n").str();
  }
  if (Error Bad = readAnalysisOptions(*Given, Result.Analysis))
    return Bad;

  PathGlobs CheckedPaths;
  std::vector<std::pair<StringRef, PathGlobs *>> Lists{
      {"Exclude", &Result.Exclude}, {"CheckedPaths", &CheckedPaths}};
  for (const StringRef Key : make_first_range(*Given))
    if (Key.ends_with(".Exclude"))
      Lists.emplace_back(Key, &Result.ExcludeByCheck[Key.rsplit('.').first]);
  for (const auto &[Name, Globs] : Lists) {
    const SmallVector<StringRef> Items = itemsOf((*Given)[Name].Value);
    const std::string Base =
        Items.empty() ? "" : folderThatNames(Name, Folder, Read);
    for (const StringRef Glob : Items)
      if (Error Bad = Globs->add(Glob, Base))
        return failure(Name + ": " + toString(std::move(Bad)));
  }
  for (const auto &[Name, File] :
       {std::pair("Baseline", &Result.BaselineFile),
        std::pair("Resources", &Result.ResourcesFile)})
    if (const StringRef Path = (*Given)[Name].Value; !Path.empty())
      *File = absolutePath(Path, folderThatNames(Name, Folder, Read));
  Result.Analysis.CallersCheck =
      [CheckedPaths, IsNamed = nameMatcher((*Given)["CheckedFunctions"].Value)](
          StringRef File, StringRef Function) {
        return CheckedPaths.matches(File) || IsNamed(Function);
      };
  return Result;
}

static bool isOurs(StringRef Glob) {
  return Glob.ltrim('-').ltrim().starts_with("cuda");
}

std::string withDefaultChecks(StringRef Configured) {
  SmallVector<StringRef> Globs = itemsOf(Configured);
  // "-*" alone is there for clang-tidy's own defaults. Followed by a choice of
  // our checks, it is meant for ours as well.
  const auto Reset = find(reverse(Globs), "-*").base();
  const bool Chooses = Reset != Globs.begin() &&
                       std::any_of(Reset, Globs.end(), [](StringRef Glob) {
                         return Glob.starts_with("cuda");
                       });
  if (!Chooses)
    Globs.insert(Reset, DefaultChecks);
  return join(Globs, ",");
}

Error validateChecks(StringRef Globs) {
  for (const StringRef Glob : itemsOf(Globs)) {
    const GlobList Matcher(Glob.ltrim('-'));
    if (isOurs(Glob) && none_of(allChecks(), [&](const Check &C) {
          return Matcher.contains(C.Name);
        }))
      return failure("unknown check '" + Glob.ltrim('-') +
                     "'; --list-checks names them all");
  }
  return Error::success();
}

} // namespace launchlint
