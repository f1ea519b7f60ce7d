#include "Driver/Guesses.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace launchlint {

static bool isCompiled(Spot At, const ParseResult &Result) {
  return any_of(Result.Sources, [&](const Reading &Read) {
    return Read.File == At.File->Path && !Read.skipAround(At.Offset);
  });
}

static std::vector<const Unit *>
variantsFor(ArrayRef<Spot> Wanted, Workspace &Project, const Unit &Base) {
  std::vector<const Unit *> Variants;
  if (!Wanted.empty())
    for (const MacroSet &Guessed :
         BuildMacros(Project.tree(), Base.File, Base.Flags)
             .configurationsFor(Wanted, Base.Assumed))
      Variants.push_back(&Project.variantOf(Base, Guessed));
  return Variants;
}

/// The skipped definitions of numbers that the file uses and nothing defines.
static std::vector<Spot> missingNumbers(SourceTree &Tree, const Unit &Base,
                                        const ParseResult &Result) {
  const SourceFile &Main = Tree.read(Base.File);
  const auto IsUsed = [&](StringRef Name) {
    return any_of(Main.mentionsOf(Name), [&](StringRef Word) {
      return isCompiled({&Main, Main.outline().offsetOf(Word)}, Result);
    });
  };
  const auto IsActive = [&](const SourceFile &File, const Definition &Macro) {
    return isCompiled({&File, Macro.Begin}, Result);
  };
  std::map<StringRef, std::vector<Spot>> ByName;
  for (const Reading &Read : Result.Sources) {
    if (Read.Skipped.empty())
      continue;
    const SourceFile &File = Tree.read(Read.File);
    for (const Definition &Macro : File.outline().Definitions)
      if (Macro.IsNumber && Read.skipAround(Macro.Begin) &&
          IsUsed(Macro.Name) &&
          !BuildMacros(Tree, Base.File, Base.Flags)
               .defines(Macro.Name, IsActive))
        ByName[Macro.Name].push_back({&File, Macro.Begin});
  }
  // Of rival definitions, the build's own files may pick one.
  MacroSet Spelled = Base.Assumed;
  for (const auto &[Name, Text] : Base.MacrosIfNeeded)
    Spelled.emplace(Name, literalValueOf(Text).value_or(1));
  std::vector<Spot> Missing;
  for (const std::vector<Spot> &Rivals : make_second_range(ByName)) {
    BuildMacros Macros(Tree, Base.File, Base.Flags);
    const auto Picked = filter_to_vector(
        Rivals, [&](Spot At) { return Macros.mayCompile(At, Spelled); });
    append_range(Missing, Picked.empty() ? ArrayRef(Rivals) : ArrayRef(Picked));
  }
  return Missing;
}

std::vector<const Unit *> variantsForLaunches(Workspace &Project,
                                              const Unit &Base,
                                              const ParseResult &Result,
                                              ArrayRef<Spot> Launches) {
  if (Base.IsListed)
    return {};
  std::vector<Spot> Wanted = Launches;
  if (Result.HasLaunches || !Result.LostLaunches.empty())
    append_range(Wanted, missingNumbers(Project.tree(), Base, Result));
  return variantsFor(Wanted, Project, Base);
}

std::vector<const Unit *> variantsForCalls(Workspace &Project, const Unit &Base,
                                           const ParseResult &Result,
                                           StringRef Function) {
  const auto Skips = [&](const Reading &Read) {
    return Read.File == Base.File && !Read.Skipped.empty();
  };
  if (Function.empty() || Base.IsListed || Base.Base ||
      none_of(Result.Sources, Skips))
    return {};
  const SourceFile &Main = Project.tree().read(Base.File);
  std::vector<Spot> Skipped;
  for (const Word &Mention : Main.mentionsOf(Function)) {
    const Spot At{&Main, Main.outline().offsetOf(Mention)};
    if (Mention.Is != Word::Role::Use)
      continue;
    if (isCompiled(At, Result))
      return {};
    Skipped.push_back(At);
  }
  return variantsFor(Skipped, Project, Base);
}

const Unit *variantUnder(Workspace &Project, const Unit &Base,
                         const MacroSet &Guessed, bool Thoroughly) {
  const auto IsGuessed = [&](StringRef Name) { return Guessed.contains(Name); };
  if (Base.IsListed || Guessed.empty() ||
      (!Thoroughly &&
       none_of(Project.tree().read(Base.File).outline().Tested, IsGuessed)))
    return &Base;
  const MacroSet Part =
      BuildMacros(Project.tree(), Base.File, Base.Flags).partOf(Guessed);
  return Part.empty() ? &Base : &Project.variantOf(Base, Part);
}

bool isPlausible(const ParseResult &Variant, const ParseResult &Base) {
  return Variant.Failure.empty() &&
         Variant.ErrorDirectives <= Base.ErrorDirectives;
}

bool isNews(const Finding &Found, ArrayRef<Finding> OfBase) {
  return none_of(OfBase, [&](const Finding &Old) {
    return Old.At == Found.At && Old.Check == Found.Check;
  });
}

bool isNews(const LaunchRecord &Launch, ArrayRef<LaunchRecord> OfBase) {
  // A launch that was not analysed is placed at its chevrons, not at its start.
  return none_of(OfBase, [&](const LaunchRecord &Old) {
    return Old.At.File == Launch.At.File && Old.At.Line == Launch.At.Line &&
           (Old.BlockKnown || !Launch.BlockKnown || Old.At != Launch.At);
  });
}

} // namespace launchlint
