#include "Store/ModuleStore.h"
#include "Support/Bytes.h"

#include "Config/Paths.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

void ModuleStore::keep(const ParseJob &Done, ParseResult Result) {
  Parsed.push_back(Done.Key);
  if (Result.Failure.empty()) {
    append_range(Result.Dependencies,
                 Layers.sourcesOf(Done.Request.Precompiled));
    Stored.store(Done.Key, pack(Result, Project.anchor()));
  } else {
    FailuresByFile[Done.Source->File] = Result.Failure;
  }
  Result.Dependencies = {};
  Results[Done.Source] = std::make_unique<ParseResult>(std::move(Result));
}

const ParseJob &ModuleStore::jobFor(const Unit &Each) {
  if (const auto Known = JobsByUnit.find(&Each); Known != JobsByUnit.end())
    return Known->second;
  SourceTree &Tree = Project.tree();
  ParseRequest Request{
      .File = Each.File,
      .Directory = Each.Directory,
      .Command = Project.toolchain().commandFor(Each.Flags, Each.IsCuda),
      .InFull = Opts.ParseInFull};
  StandIns Generated(Tree, Each.File, Each.Flags, Request.Command,
                     Each.Assumed);
  Request.Generated = Generated.filesIn(GeneratedFolder);
  Request.MacrosIfNeeded = Each.MacrosIfNeeded;
  const std::vector<std::string> First =
      Generated.argumentsFor(GeneratedFolder);
  Request.Command.Project.insert(Request.Command.Project.begin(), First.begin(),
                                 First.end());
  Request.Edited = &Tree.overlay();
  // An overlaid file gets an entry of its own, beside that of the file on disk.
  bool IsOverlaid = false;
  // These paths do not move with the checkout.
  std::vector<std::string> Fixed;
  std::vector<std::string> Inputs = Request.Command.all();
  for (const SourceFile *File : Tree.closureOf(Each.File, Each.Flags)) {
    // A precompiled header was looked for in the folders of another file.
    Inputs.push_back(File->Path);
    if (!isUnder(File->Path, Project.anchor()) ||
        any_of(File->outline().Includes, [](const Include &Included) {
          return sys::path::is_absolute(Included.Name);
        }))
      Fixed.push_back(File->Path);
    IsOverlaid |= Tree.overlay().contains(File->Path);
    if (!File->outline().SystemPragmas.empty() &&
        Tree.files().contains(File->Path))
      Request.Claimed.push_back(File->Path);
  }

  Inputs.insert(Inputs.end(),
                {Each.File, Each.Directory, itostr(Opts.ParseInFull),
                 itostr(IsOverlaid), itostr(static_cast<int>(Each.Pass))});
  append_range(Inputs, Each.Kernels);
  for (const auto &Texts : {Request.Generated, Request.MacrosIfNeeded})
    for (const auto &[Name, Text] : Texts)
      Inputs.insert(Inputs.end(), {Name, Text});
  append_range(Inputs, Request.Claimed);
  for (std::string &Input : Inputs)
    Input = withoutCheckout(Input, Project.anchor());
  append_range(Inputs, Fixed);
  return JobsByUnit
      .try_emplace(&Each, ParseJob{&Each, std::move(Request),
                                   std::move(Generated), Stored.keyFor(Inputs)})
      .first->second;
}

LowerOptions ModuleStore::loweringOf(const Unit &Each) {
  LowerOptions Made{Each.Pass, Each.Kernels};
  Made.IsHeader = isHeaderName(Each.File);
  Made.ReadsAllInstances = Opts.ParseInFull;
  // An option may name any of them, and no option may need a parse.
  for (const SourceFile *File : Project.tree().closureOf(Each.File, Each.Flags))
    for (const Definition &Macro : File->outline().Definitions)
      if (!Macro.Undefines)
        Made.MacroNames.push_back(Macro.Name.str());
  return Made;
}

const ParseResult *ModuleStore::find(const Unit &Each) {
  if (const auto *Known = Results.find(&Each); Known != Results.end())
    return Known->second.get();
  const std::optional<std::string> Bytes = Stored.load(keyOf(Each));
  if (!Bytes)
    return nullptr;
  auto Earlier =
      std::make_unique<ParseResult>(unpack(*Bytes, Project.anchor()));
  return Stored.areCurrent(std::exchange(Earlier->Dependencies, {}))
             ? (Results[&Each] = std::move(Earlier)).get()
             : nullptr;
}

void ModuleStore::run(ArrayRef<const Unit *> Units) {
  const SetVector<const Unit *> Distinct(from_range, Units);
  const auto Keys =
      map_to_vector(Distinct, [&](const Unit *Each) { return keyOf(*Each); });
  Stored.provide(
      Keys, [&](size_t Index) { return find(*Distinct[Index]) != nullptr; },
      [&](ArrayRef<size_t> Missing) {
        std::vector<ParseJob> Jobs;
        for (const size_t Index : Missing) {
          ParseJob &Job = Jobs.emplace_back(jobFor(*Distinct[Index]));
          Job.IsEdited = Stored.isPersistent() &&
                         Missing.size() <= limitOf(Tuning::EditedFiles) &&
                         (Project.tree().overlay().contains(Job.Source->File) ||
                          Stored.has(Job.Key));
        }
        parse(Jobs, [&](const ParseJob &Done, ParseResult Result) {
          keep(Done, std::move(Result));
        });
      });
  // An interruption leaves some without a result.
  for (const Unit *Each : Distinct)
    Results.try_emplace(Each, std::make_unique<ParseResult>());
}

std::vector<ParseResult> ModuleStore::tryOut(ArrayRef<const Unit *> Units,
                                             const Overlay &Texts) {
  std::vector<ParseJob> Jobs;
  for (const Unit *Each : Units)
    Jobs.emplace_back(jobFor(*Each)).Request.Edited = &Texts;
  std::vector<ParseResult> Tried(Units.size());
  parse(Jobs, [&](const ParseJob &Done, ParseResult Result) {
    Tried[llvm::find(Units, Done.Source) - Units.begin()] = std::move(Result);
  });
  return Tried;
}

std::string ModuleStore::failureOf(StringRef File) const {
  return FailuresByFile.contains(File) ? FailuresByFile.lookup(File)
                                       : Project.commandProblems().lookup(File);
}

void ModuleStore::parse(std::vector<ParseJob> &Jobs, Finisher Finish) {
  if (!Opts.ParseInFull)
    Layers.prepare(Jobs);

  // Large files go first, so that no worker is left alone with one at the end.
  stable_sort(Jobs, [&](const ParseJob &A, const ParseJob &B) {
    return Project.tree().read(A.Source->File).text().size() >
           Project.tree().read(B.Source->File).text().size();
  });
  parseInWorkers(Jobs, Finish);
}

void ModuleStore::parseInWorkers(ArrayRef<ParseJob> Jobs, Finisher Finish) {
  std::vector<ParseJob> Again;
  runInWorkers(
      Jobs.size(), Opts.Limits,
      [&](size_t Index) {
        const Unit &Source = *Jobs[Index].Source;
        const auto Start = std::chrono::steady_clock::now();
        ParseResult Result = parseUnit(Jobs[Index].Request, loweringOf(Source),
                                       Project.anchor());
        // Workers' standard error is shown only with LAUNCHLINT_DEBUG.
        errs() << formatv("{0,6:ms} {1}\n",
                          std::chrono::steady_clock::now() - Start, Source.File)
                      .str();
        return pack(Result);
      },
      [&](size_t Index, Expected<std::string> Output) {
        ParseResult Result = Output ? unpack(*Output)
                                    : ParseResult{toString(Output.takeError())};
        // Clang is less robust when it reads back code that had errors.
        if (Result.Failure.starts_with(ParserCrashed) &&
            !Jobs[Index].Request.Precompiled.empty()) {
          errs() << (std::getenv("LAUNCHLINT_DEBUG")
                         ? "crashed with precompiled headers\n"
                         : "");
          ParseRequest &Plain = Again.emplace_back(Jobs[Index]).Request;
          Plain.Precompiled = Plain.PrecompiledLibraries = "";
        } else {
          Finish(Jobs[Index], std::move(Result));
        }
      },
      [&](size_t Finished, size_t Index) {
        if (Opts.Progress)
          Opts.Progress("parsing", Finished, Jobs.size(),
                        Jobs[Index].Source->File);
      });
  if (!Again.empty())
    parseInWorkers(Again, Finish);
}

} // namespace launchlint
