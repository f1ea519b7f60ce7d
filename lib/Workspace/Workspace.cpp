#include "Workspace/Workspace.h"
#include "Config/Paths.h"
#include "Link/Catalogue.h"
#include "Workspace/TidyFiles.h"
#include "Workspace/Vendor.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace launchlint {

static Error readFilter(StringRef Name, const std::optional<std::string> &Text,
                        std::optional<Regex> &Into) {
  std::string Complaint;
  if (Text && !Text->empty() && !Into.emplace(*Text).isValid(Complaint))
    return failure(Name + ": " + Complaint);
  return Error::success();
}

Workspace::Workspace(const WorkspaceOptions &Opts, std::string Found)
    : Opts(Opts), Root(std::move(Found)), Anchor(anchorOf(Root)),
      Tools(Opts.UseToolkit), Tree(Root, Tools, Opts.Texts, Opts.Kept) {}

Expected<std::unique_ptr<Workspace>>
Workspace::open(const WorkspaceOptions &Opts) {
  const std::string Here = realPath(".");
  std::string Start;
  for (const std::string &Path : Opts.Paths) {
    const std::string Real = realPath(Path);
    if (Start.empty() && (sys::fs::exists(Real) || Opts.Texts.contains(Real)))
      Start = sys::fs::is_directory(Real) ? Real
                                          : sys::path::parent_path(Real).str();
    while (!Start.empty() && isUnder(Start, Here) && isUnder(Real, Here) &&
           !isUnder(Real, Start))
      Start = sys::path::parent_path(Start).str();
  }
  if (Start.empty())
    Start = Here;
  // A home folder is no project, however many lie under it.
  SmallString<128> Home;
  const bool IsHereAProject =
      isUnder(Start, Here) && Here != "/" &&
      !(sys::path::home_directory(Home) && Home == Here);
  std::unique_ptr<Workspace> Opened(new Workspace(
      Opts, findProjectRoot(Start, IsHereAProject ? Here : Start)));
  if (Error Bad = Opened->load())
    return Bad;
  return Opened;
}

Expected<std::unique_ptr<Workspace>>
Workspace::reopen(const std::set<std::string> &Files, Overlay Texts) const {
  WorkspaceOptions Other = Opts;
  Other.Paths.assign(Files.begin(), Files.end());
  Other.Texts = std::move(Texts);
  std::unique_ptr<Workspace> Opened(new Workspace(Other, Root));
  if (Error Bad = Opened->load())
    return Bad;
  return Opened;
}

Error Workspace::load() {
  if (Error Bad = joinErrors(Tools.verify(), validateChecks(Opts.Checks)))
    return Bad;
  if (Error Bad =
          translateFlags(Opts.CompilerFlags, realPath("."), Tree.reader())
              .moveInto(UserFlags))
    return Bad;
  for (const std::string &Glob : Opts.Excludes)
    for (const std::string &Base : {realPath("."), Root})
      if (Error Bad = Excluded.add(Glob, Base))
        return failure("--exclude: " + toString(std::move(Bad)));
  // Without its database a project is still linted, and the run fails.
  DatabasePath =
      Opts.DatabasePath.empty() ? findDatabase(Root) : Opts.DatabasePath;
  if (!DatabasePath.empty())
    if (Error Bad =
            readDatabase(DatabasePath, Tree.reader()).moveInto(Commands))
      Problems.insert(toString(std::move(Bad)));
  for (const auto &[File, Entries] : Commands)
    if (isUnder(File, Root) && !StringRef(File).contains("/CMakeFiles/") &&
        (isSourceName(File) ||
         any_of(Entries, std::mem_fn(&DatabaseEntry::forcesCuda))) &&
        sys::fs::is_regular_file(File))
      Compiled.insert(File);
  for (const std::string &Path :
       Opts.Paths.empty() ? std::vector{Root} : Opts.Paths)
    select(Path);
  settingsOf(Selected.empty() ? Root + "/." : *Selected.begin());
  return Error::success();
}

void Workspace::select(StringRef Path) {
  const std::string Real = realPath(Path);
  std::set<std::string> Files{Real};
  if (sys::fs::is_directory(Real)) {
    Files = Real == Root ? Tree.files() : Tree.filesUnder(Real);
    copy_if(Compiled, std::inserter(Files, Files.end()),
            [&](const std::string &File) { return isUnder(File, Real); });
    std::erase_if(Files,
                  [&](const std::string &File) { return isFilteredOut(File); });
  } else {
    Named.insert(Real);
  }
  for (const std::string &File : Files) {
    if (Excluded.matches(File) || settingsOf(File).Exclude.matches(File))
      continue;
    if (const std::string &Problem = Tree.read(File).Problem; !Problem.empty())
      Problems.insert((Twine(File) + ": " + Problem).str());
    else
      Selected.insert(File);
  }
}

void Workspace::extendSelection(const std::string &File) {
  if (!isLeftOut(File) && Tree.read(File).Problem.empty())
    Selected.insert(File);
}

const FolderSettings &Workspace::rulesFor(StringRef File) {
  return settingsOf(isUnder(File, Root) ? File.str() : Root + "/.");
}

bool Workspace::isFilteredOut(StringRef File) {
  const FolderSettings &Rules = rulesFor(File);
  // clang-tidy matches the path as it is spelled, which may be either.
  const auto Matches = [&](const Regex &Filter) {
    return Filter.match(File) || Filter.match(relativePath(File, Root));
  };
  return isHeaderName(File) &&
         ((Rules.HeaderFilter && !Matches(*Rules.HeaderFilter)) ||
          (Rules.ExcludeHeaderFilter && Matches(*Rules.ExcludeHeaderFilter)));
}

bool Workspace::isExcluded(StringRef File) {
  return Excluded.matches(File) || rulesFor(File).Exclude.matches(File) ||
         isFilteredOut(File);
}

bool Workspace::isLeftOut(StringRef File) {
  if (Selected.contains(File.str()))
    return false;
  return isExcluded(File) || (isUnder(File, Root) && isHeaderName(File) &&
                              !Tree.files().contains(File.str()));
}

Error Workspace::configure(StringRef Folder, FolderSettings &Into) {
  Expected<ClangTidyOptions> Tidy = readTidyOptions(Folder, Tree);
  if (!Tidy)
    return Tidy.takeError();

  Error Bad = validateChecks(Tidy->Checks.value_or(""));
  if (!Bad)
    Bad = readSettings(*Tidy, Folder, Tree.reader())
              .moveInto(static_cast<Settings &>(Into));
  if (!Bad)
    Bad = joinErrors(readFilter("HeaderFilterRegex", Tidy->HeaderFilterRegex,
                                Into.HeaderFilter),
                     readFilter("ExcludeHeaderFilterRegex",
                                Tidy->ExcludeHeaderFilterRegex,
                                Into.ExcludeHeaderFilter));
  if (Bad)
    return failure(Folder + "/.clang-tidy: " + toString(std::move(Bad)));
  Into.ExtraArgsBefore =
      Tidy->ExtraArgsBefore.value_or(ClangTidyOptions::ArgList());
  Into.ExtraArgs = Tidy->ExtraArgs.value_or(ClangTidyOptions::ArgList());

  const std::string Globs =
      withDefaultChecks(Tidy->Checks.value_or("")) + "," + Opts.Checks;
  const clang::tidy::GlobList Enabled(Globs);
  for (const Check &C : allChecks())
    if (Enabled.contains(C.Name)) {
      Into.Analysis.Checks.insert(C.Name);
      Into.Digest += C.Name;
    }
  if (!Opts.Targets.empty())
    Into.Analysis.Targets = Opts.Targets;
  if (!Opts.ResourcesFile.empty())
    Into.ResourcesFile = Opts.ResourcesFile;
  if (Into.ResourcesFile.empty())
    return Error::success();
  Into.Digest +=
      expectedToOptional(Tree.readText(Into.ResourcesFile)).value_or("");
  return readResources(Into.ResourcesFile, Tree.reader())
      .moveInto(Into.Analysis.Resources);
}

const FolderSettings &Workspace::settingsOf(StringRef File) {
  StringRef Folder = sys::path::parent_path(File);
  const FolderSettings *&Known = SettingsInForce[Folder];
  if (Known)
    return *Known;
  // Folders under one .clang-tidy share its settings.
  Folder = configuredFolderOf(Folder, Tree);
  const auto [Slot, IsNew] = SettingsByFolder.try_emplace(Folder);
  if (Error Bad = IsNew ? configure(Folder, Slot->second) : Error::success())
    Problems.insert(Slot->second.Problem = toString(std::move(Bad)));
  return *(Known = &Slot->second);
}

/// The flags of the nearest file that the database lists, of the same language
/// if it has one. With CMake's FindCUDA it has no CUDA file at all.
CompileFlags Workspace::borrowedFlags(StringRef File, bool IsCuda) {
  const DatabaseEntry *Nearest = nullptr;
  std::pair<bool, size_t> Best;
  for (const auto &[Path, Entries] : Commands)
    if (const std::pair Rank(isCudaSourceName(Path) == IsCuda,
                             closeness(Path, File));
        Rank > Best && (Rank.first || IsCuda) && isSourceName(Path)) {
      Best = Rank;
      Nearest = &Entries.front();
    }
  CompileFlags Flags = Nearest
                           ? expectedToOptional(Nearest->flags(Tree.reader()))
                                 .value_or(CompileFlags())
                           : CompileFlags();
  Flags.IsCuda.reset();
  // A project for both vendors may be configured for either.
  Flags.IsNvcc &= !isHipSourceName(File);
  return Flags;
}

const SpelledBuild &Workspace::buildOf(StringRef File) {
  const StringRef Folder = sys::path::parent_path(File);
  const auto [Spelled, IsNew] = BuildsByFolder.try_emplace(Folder);
  if (IsNew)
    Spelled->second = buildAround(Folder, Root, Tree.reader());
  return Spelled->second;
}

/// A database that is in no commit comes from the build files on disk.
bool Workspace::isDatabaseAhead() const {
  return !DatabasePath.empty() &&
         any_of(make_first_range(Opts.Texts), isBuildFile) &&
         none_of(make_first_range(Opts.Texts),
                 [](StringRef Path) { return Path.ends_with(DatabaseName); });
}

void Workspace::guessCommand(Unit &Each) {
  const SpelledBuild &Spelled = buildOf(Each.File);
  Tree.addIncludeFolders(Each.File, Each.Flags, Spelled.Folders);
  if (Each.Flags.Standard.empty() &&
      any_of(Tree.closureOf(Each.File, Each.Flags),
             [](const SourceFile *Part) { return Part->outline().NeedsCxx20; }))
    Each.Flags.Standard = "c++20";
  Each.Assumed = BuildMacros(Tree, Each.File, Each.Flags).gpuSwitches();
  Each.MacrosIfNeeded = Spelled.Macros;
  if (Each.Flags.Targets.empty())
    Each.Flags.append(Spelled.Targets);
}

static Error addExtraArgs(Unit &Each, StringRef Directory, FileReader Read) {
  CompileFlags All;
  CompileFlags After;
  if (Error Bad = joinErrors(
          translateFlags(Each.Configured->ExtraArgsBefore, Directory, Read)
              .moveInto(All),
          translateFlags(Each.Configured->ExtraArgs, Directory, Read)
              .moveInto(After)))
    return failure("ExtraArgs: " + toString(std::move(Bad)));
  All.append(Each.Flags);
  All.append(After);
  Each.Flags = std::move(All);
  return Error::success();
}

Expected<std::vector<Unit>> Workspace::makeUnits(const std::string &File) {
  const FolderSettings &Configured = settingsOf(File);
  const SourceFile &Source = Tree.read(File);
  if (!Configured.Problem.empty() || !Source.Problem.empty())
    return std::vector<Unit>();
  const bool SeemsCuda = isCudaSourceName(File) || !isSourceName(File) ||
                         looksLikeCuda(Source.text());
  std::vector<Unit> Units;
  const auto Listed = Commands.find(File);
  if (Listed == Commands.end())
    Units.push_back({File, sys::path::parent_path(File).str(),
                     borrowedFlags(File, SeemsCuda)});
  for (const DatabaseEntry &Entry : Listed == Commands.end()
                                        ? ArrayRef<DatabaseEntry>()
                                        : ArrayRef(Listed->second)) {
    Expected<CompileFlags> Flags = Entry.flags(Tree.reader());
    if (!Flags)
      return Flags.takeError();
    Units.push_back({File, Entry.Directory, std::move(*Flags)});
  }

  std::set<std::vector<std::string>> Seen;
  std::vector<Unit> Distinct;
  for (Unit &Each : Units) {
    Each.Configured = &Configured;
    Each.IsListed = Listed != Commands.end();
    if (isDatabaseAhead())
      rewindFlags(Each.Flags, buildAround(sys::path::parent_path(File), Root),
                  buildOf(File));
    if (Error Bad = addExtraArgs(Each, Each.IsListed ? Each.Directory : Root,
                                 Tree.reader()))
      return Bad;
    Each.Flags.append(UserFlags);
    if (!Configured.Analysis.Targets.empty()) {
      Each.Flags.Targets = Configured.Analysis.Targets;
      Each.Flags.SuitsNewer = false;
    }
    Tree.claimOwnFolders(Each.Flags);
    if (!Each.IsListed)
      guessCommand(Each);
    Each.Flags.IsHip = isBuiltForAmd(Tree, File, Each.Flags);
    Each.IsCuda = Each.Flags.IsCuda.value_or(SeemsCuda || Each.Flags.IsHip);
    if (Each.IsCuda && !Each.Flags.IsHip && !Each.Flags.Targets.empty())
      Each.Pass = PassKind::HostBeforeDevice;
    if (Units.size() == 1 ||
        Seen.insert(Tools.commandFor(Each.Flags, Each.IsCuda).all()).second)
      Distinct.push_back(std::move(Each));
  }
  return Distinct;
}

ArrayRef<Unit> Workspace::unitsOf(StringRef File) {
  const auto [Slot, IsNew] = UnitsByFile.try_emplace(File);
  if (Error Bad = IsNew ? makeUnits(File.str()).moveInto(Slot->second)
                        : Error::success())
    Problems.insert(File.str() + ": " +
                    (CommandProblems[File] = toString(std::move(Bad))));
  return Slot->second;
}

const Unit &Workspace::devicePassOf(const Unit &Host, unsigned Capability,
                                    PassKind Pass,
                                    ArrayRef<std::string> Kernels) {
  Unit &Device = DevicePasses.try_emplace({&Host, Capability, Kernels}, Host)
                     .first->second;
  Device.Assumed["__CUDA_ARCH__"] = int64_t{Capability} * 10;
  Device.Kernels = Kernels;
  Device.Pass = Pass;
  return Device;
}

const Unit &Workspace::variantOf(const Unit &Base, const MacroSet &Guessed) {
  const auto [Slot, IsNew] = Variants.try_emplace({&Base, Guessed}, Base);
  Unit &Variant = Slot->second;
  if (IsNew) {
    Variant.Base = &Base;
    Variant.Guessed = Guessed;
    Variant.Assumed.insert(Guessed.begin(), Guessed.end());
  }
  return Variant;
}

} // namespace launchlint
