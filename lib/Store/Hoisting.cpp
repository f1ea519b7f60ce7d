#include "Store/Hoisting.h"
#include "Store/HeaderCosts.h"
#include "Support/Budget.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

constexpr unsigned TokensPerMillisecond = 200;

static std::string directiveFor(StringRef Name) {
  return ("#include <" + Name + ">\n").str();
}

/// Follows the includes in the preprocessor's order. A header stays behind all
/// earlier text that may affect it, and is not hoistable if that text is not.
class Hoister::Walk {
public:
  Walk(Hoister &Owner, const ParseRequest &Request, const Unit &Source,
       const StandIns &Generated)
      : Owner(Owner), Tree(Owner.Tree), Request(Request), Flags(Source.Flags),
        Assumed(Source.Assumed), Generated(Generated),
        Macros(Tree, Source.File, Flags) {}

  std::vector<Hoistable> run();

private:
  /// A file that has been read. With no file, it is a header of the system, of
  /// which we know nothing.
  struct Part {
    const SourceFile *File = nullptr;
    uint64_t Identity = 0;
    /// No header passes it. So it is for a launch, as a fix may use any name
    /// that is known there.
    bool IsBarrier = false;
    /// The hoistable that has it. Until there is one, Depth is that of the open
    /// file that has it.
    std::optional<unsigned> Holder;
    size_t Depth = 0;
  };
  struct OpenFile {
    const SourceFile *File = nullptr;
    const Sketch::Inclusion *At = nullptr;
    SmallVector<uint64_t> Identities;
    BitVector Needs;
    unsigned Cost = 0;
    /// The least depth of an open file without which it cannot be read.
    size_t BoundTo = SIZE_MAX;
  };

  void addMovables();
  void include(const SourceFile &From, const Include &Included, bool IsLeading);
  void includeOther(StringRef Name, bool IsLeading);
  void includeAgain(const Part &Known);
  void includeUnknown();
  void includeAll(ArrayRef<Sketch::Inclusion> Includes, bool IsLeading);
  void read(const SourceFile &File, bool IsLeading);
  void close(Part Own, const std::string &Directive, bool IsLeading);
  bool mustPrecede(const Part &Earlier, const Part &Later);
  bool mustPrecede(const OpenFile &Includer, const Part &Later) const;
  bool launches(const SourceFile &File);
  void pin() { Open.back().BoundTo = 0; }

  Hoister &Owner;
  SourceTree &Tree;
  const ParseRequest &Request;
  const CompileFlags &Flags;
  const MacroSet &Assumed;
  const StandIns &Generated;
  BuildMacros Macros;

  std::vector<Hoistable> Result;
  StringMap<unsigned> Movables;
  /// The movable ones so far. Any later header may count on them.
  BitVector Met;
  std::vector<Part> Parts;
  StringMap<size_t> PartByName;
  std::vector<OpenFile> Open;
  std::vector<Sketch::Word> LaunchingMacros;
};

static void setIn(BitVector &Bits, unsigned Index) {
  Bits.resize(std::max(Bits.size(), Index + 1));
  Bits.set(Index);
}

void Hoister::Walk::addMovables() {
  std::set<std::string> Names = Tree.systemHeadersOf(Request.File, Flags);
  Generated.adjust(Names, Tree);
  const auto AddAll = [&](ArrayRef<StringLiteral> Bundle, unsigned Cost) {
    Hoistable All{.Cost = Cost, .IsMovable = true, .IsSpare = true};
    for (const StringRef Name : Bundle) {
      All.Directive += directiveFor(Name);
      All.IsSpare &= !Names.contains(Name.str());
      Movables[Name] = Result.size();
    }
    All.Identity = xxh3_64bits(All.Directive);
    Result.push_back(std::move(All));
  };
  constexpr unsigned CostOfCxx = 500, CostOfC = 15;
  AddAll(commonHeaders(), CostOfCxx);
  AddAll(commonHeadersOfC(), CostOfC);
  const auto Add = [&](StringRef Name) {
    if (const unsigned Cost = costOfMovable(Name);
        Cost != 0 && Movables.try_emplace(Name, Result.size()).second)
      Result.push_back(
          {directiveFor(Name), xxh3_64bits(Name), Cost, /*IsMovable=*/true});
  };
  for (const std::string &Name : Names) {
    Add(bulkOf(Name));
    Add(Name);
  }
  const bool HasRuntime =
      Request.Command.IsCuda || Names.contains("cuda_runtime.h");
  const std::vector<const SourceFile *> Closure =
      Tree.closureOf(Request.File, Flags);
  for (const SpareHeader &Spare : spareHeaders()) {
    const auto TestsIt = [&](const SourceFile *File) {
      return any_of(File->outline().Tested,
                    [&](StringRef Macro) { return Spare.mayDefine(Macro); });
    };
    if (Movables.contains(Spare.Name) ||
        (!Spare.MacroStems.empty() &&
         (!HasRuntime || any_of(Closure, TestsIt))))
      continue;
    Add(Spare.Name);
    Result.back().IsSpare = true;
  }
}

bool Hoister::Walk::launches(const SourceFile &File) {
  const bool UsesMacro = File.sketch().mentionsAny(LaunchingMacros);
  if (UsesMacro)
    append_range(LaunchingMacros, File.sketch().Macros);
  for (const Definition &Macro : File.outline().Definitions)
    if (Macro.MayLaunch)
      LaunchingMacros.emplace_back(Macro.Name);
  return UsesMacro || File.outline().MayLaunchDirectly;
}

bool Hoister::Walk::mustPrecede(const Part &Earlier, const Part &Later) {
  if (Earlier.IsBarrier || Later.IsBarrier)
    return true;
  // Libraries include what they need.
  if (!Earlier.File)
    return Later.File != nullptr;
  const Sketch &Text = Earlier.File->sketch();
  return Later.File ? Owner.affects(*Earlier.File, *Later.File)
                    : Text.Macros.size() > Text.HasGuardMacro;
}

bool Hoister::Walk::mustPrecede(const OpenFile &Includer,
                                const Part &Later) const {
  if (!Includer.At)
    return false;
  const Sketch &Text = Includer.File->sketch();
  const auto Defined =
      ArrayRef(Text.Macros).take_front(Includer.At->MacrosBefore);
  const bool DefinesAny = Defined.size() > Text.HasGuardMacro;
  if (!Later.File || (Later.IsBarrier && DefinesAny))
    return DefinesAny;
  const Sketch &Other = Later.File->sketch();
  return Other.mentionsAny(Defined) ||
         any_of(
             ArrayRef(Text.OpeningWords).take_front(Includer.At->WordsBefore),
             [&](Sketch::Word Tested) { return Other.defines(Tested); });
}

/// Ends the innermost open file. It becomes a hoistable, or else a part of its
/// includer.
void Hoister::Walk::close(Part Own, const std::string &Directive,
                          bool IsLeading) {
  OpenFile Closed = std::move(Open.back());
  Open.pop_back();
  const size_t Depth = Own.Depth = Open.size();
  Own.Identity = stable_hash_combine(Closed.Identities);
  Parts.push_back(Own);
  SmallVector<Part *> Group;
  for (Part &Each : Parts)
    if (!Each.Holder && Each.Depth == Depth)
      Group.push_back(&Each);
  const auto Precedes = [&](const auto &Earlier) {
    return any_of(
        Group, [&](const Part *Later) { return mustPrecede(Earlier, *Later); });
  };

  OpenFile &Includer = Open.back();
  Includer.Identities.push_back(Own.Identity);
  if (!IsLeading || Closed.BoundTo < Depth ||
      Result.size() >= limitOf(Tuning::HoistedHeaders) ||
      any_of(Open, Precedes) ||
      any_of(
          Parts,
          [&](const Part &Earlier) {
            return !Earlier.Holder && Earlier.Depth < Depth &&
                   Precedes(Earlier);
          })) {
    for (Part *Each : Group)
      --Each->Depth;
    Includer.Needs |= Closed.Needs;
    Includer.Cost += Closed.Cost;
    Includer.BoundTo = std::min(Includer.BoundTo, Closed.BoundTo);
    return;
  }
  Closed.Needs |= Met;
  Closed.Needs.resize(Result.size());
  for (const Part &Earlier : Parts)
    if (Earlier.Holder && !Closed.Needs[*Earlier.Holder] && Precedes(Earlier))
      Closed.Needs.set(*Earlier.Holder);
  for (Part *Each : Group)
    Each->Holder = Result.size();
  setIn(Includer.Needs, Result.size());
  Result.push_back({Directive, Own.Identity, Closed.Cost,
                    /*IsMovable=*/false, std::move(Closed.Needs)});
}

void Hoister::Walk::includeAgain(const Part &Known) {
  OpenFile &Includer = Open.back();
  Includer.Identities.push_back(Known.Identity);
  if (Known.Holder)
    setIn(Includer.Needs, *Known.Holder);
  else
    Includer.BoundTo = std::min(Includer.BoundTo, Known.Depth);
}

void Hoister::Walk::includeUnknown() {
  pin();
  Parts.push_back({.IsBarrier = true, .Depth = Open.size() - 1});
}

void Hoister::Walk::includeOther(StringRef Name, bool IsLeading) {
  std::string Meaning = Generated.meaningOf(Name);
  if (Meaning.empty() && Generated.has(Name)) {
    includeUnknown();
    return;
  }
  if (const auto Movable = Movables.find(Name);
      Meaning.empty() && Movable != Movables.end()) {
    setIn(Met, Movable->second);
    return;
  }
  if (Meaning.empty())
    Meaning = Tree.placeInSystem(Name, Flags);
  // A missing header brings nothing.
  if (Meaning.empty())
    return;
  if (const auto Known = PartByName.find(Meaning); Known != PartByName.end()) {
    includeAgain(Parts[Known->second]);
    return;
  }
  Open.push_back(
      {.Identities = {xxh3_64bits(Meaning)}, .Cost = costOfOther(Name)});
  close({}, directiveFor(Name), IsLeading);
  PartByName[Meaning] = Parts.size() - 1;
}

void Hoister::Walk::include(const SourceFile &From, const Include &Included,
                            bool IsLeading) {
  if (Included.Name.empty() || Open.size() > limitOf(Tuning::IncludeDepth)) {
    includeUnknown();
    return;
  }
  const SourceFile *Found = Tree.resolveOwn(From, Included, Flags);
  if (!Found) {
    includeOther(Included.Name, IsLeading);
    return;
  }
  const auto Again =
      find_if(Open, [&](const OpenFile &Each) { return Each.File == Found; });
  if (Again != Open.end())
    Open.back().BoundTo =
        std::min<size_t>(Open.back().BoundTo, Again - Open.begin());
  else if (const auto Known = PartByName.find(Found->Path);
           Known != PartByName.end())
    includeAgain(Parts[Known->second]);
  else
    read(*Found, IsLeading);
}

void Hoister::Walk::includeAll(ArrayRef<Sketch::Inclusion> Includes,
                               bool IsLeading) {
  const SourceFile &File = *Open.back().File;
  for (const Sketch::Inclusion &Included : Includes) {
    Open.back().At = &Included;
    if (Included.IsLeading ||
        Macros.mayCompile({&File, Included.Offset}, Assumed))
      include(File, Included, IsLeading && Included.IsLeading);
  }
}

void Hoister::Walk::read(const SourceFile &File, bool IsLeading) {
  const Sketch &Text = File.sketch();
  Open.push_back(
      {.File = &File,
       .Identities = {xxh3_64bits(File.Path), xxh3_64bits(File.text())},
       .Cost = Text.TokenCount / TokensPerMillisecond});
  if (Request.Edited->contains(File.Path) || !File.Problem.empty() ||
      File.Path.find_first_of("\"\n") != std::string::npos)
    pin();
  includeAll(Text.Includes, IsLeading);
  close({.File = &File, .IsBarrier = launches(File)},
        "#include \"" + File.Path + "\"\n", IsLeading && Text.IsGuarded);
  PartByName[File.Path] = Parts.size() - 1;
}

std::vector<Hoistable> Hoister::Walk::run() {
  addMovables();
  const SourceFile &Main = Tree.read(Request.File);

  Open.push_back({&Main});
  if (const std::string Path = Generated.assumedMacrosIn(GeneratedFolder);
      !Path.empty())
    read(Owner.generated(Path, Request.Generated.at(Path)), /*IsLeading=*/true);
  for (StringRef Argument : Flags.Arguments)
    if (Argument.consume_front("--include="))
      include(Main, {Argument, /*IsQuoted=*/true}, /*IsLeading=*/true);
    else if (Argument.starts_with("--i"))
      return std::move(Result);
  ArrayRef<Sketch::Inclusion> Includes = Main.sketch().Includes;
  while (!Includes.empty() && !Includes.back().IsLeading)
    Includes = Includes.drop_back();
  includeAll(Includes, /*IsLeading=*/true);
  return std::move(Result);
}

bool Hoister::affects(const SourceFile &Earlier, const SourceFile &Later) {
  const auto [Known, IsNew] = Affects.try_emplace({&Earlier, &Later});
  if (IsNew)
    Known->second = Earlier.sketch().affects(Later.sketch());
  return Known->second;
}

const SourceFile &Hoister::generated(const std::string &Path,
                                     const std::string &Text) {
  const auto [Known, IsNew] = Generated.try_emplace({Path, Text});
  if (IsNew)
    Known->second = readSource(Path, {{Path, Text}});
  return Known->second;
}

std::vector<Hoistable> Hoister::hoistablesOf(const ParseRequest &Request,
                                             const Unit &Source,
                                             const StandIns &Generated) {
  return Walk(*this, Request, Source, Generated).run();
}

} // namespace launchlint
