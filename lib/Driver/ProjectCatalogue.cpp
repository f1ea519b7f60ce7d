#include "Driver/ProjectCatalogue.h"
#include "Driver/Guesses.h"
#include "IR/Module.h"
#include "Support/Bytes.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

using Topic = Inquiry::Topic;

std::vector<const Unit *> ProjectCatalogue::unitsOf(StringRef File,
                                                    bool Thoroughly) {
  std::vector<const Unit *> Units;
  for (const Unit &Each : Project.unitsOf(File))
    Units.push_back(variantUnder(Project, Each, Guessed, Thoroughly));
  return Units;
}

/// False if that takes a parse and none is allowed.
bool ProjectCatalogue::findModules(const Inquiry &Question, bool MayParse,
                                   Answer &Into) {
  const auto Get = [&](const Unit *Each) {
    if (MayParse)
      Parses.run(Each);
    return Parses.find(*Each);
  };
  std::vector<const Unit *> Wanted =
      unitsOf(Question.File, Question.IsThorough);
  for (size_t Next = 0; Next < Wanted.size(); ++Next) {
    const Unit *Each = Wanted[Next];
    const ParseResult *Result = Get(Each);
    // A variant's base is needed only to judge a sign of trouble.
    if (Result && Each->Base && !isPlausible(*Result, {}))
      if (const ParseResult *Base = Get(Each->Base);
          !Base || !isPlausible(*Result, *Base))
        std::tie(Each, Result) = std::pair(Each->Base, Base);
    if (!Result)
      return false;
    if (is_contained(Into.Units, Each))
      continue;
    Into.Units.push_back(Each);
    Into.Words.push_back(utohexstr(Result->Digest) + Result->Failure);
    append_range(Wanted, variantsForCalls(Project, *Each, *Result,
                                          Question.About.Identifier));
  }
  Into.Words.push_back(Project.commandProblems().lookup(Question.File));
  return true;
}

const ProjectCatalogue::Answer *
ProjectCatalogue::answer(const Inquiry &Question, bool MayParse) {
  const auto [Slot, IsNew] = Answers.try_emplace(Question);
  Answer &Found = Slot->second;
  std::vector<std::string> &Words = Found.Words;
  const StringRef Name = Question.About.Identifier;
  if (IsNew) {
    switch (Question.Kind) {
    case Topic::Users:
      Words = Related.usersOf(Question.About);
      break;
    case Topic::Definers:
      Words = Related.definersOf(Question.About, Question.File);
      break;
    case Topic::MacroWords:
      if (const auto Called = Related.wordsOfMacro(Name))
        std::tie(Found.IsYes, Words) = std::pair(true, *Called);
      break;
    case Topic::Program:
      Found.Program = Related.programOf(Question.File);
      break;
    case Topic::Modules:
      if (!findModules(Question, MayParse, Found)) {
        Answers.erase(Slot);
        return nullptr;
      }
      break;
    case Topic::Vouching:
      const auto &Vouches =
          Project.settingsOf(Question.File).Analysis.CallersCheck;
      Found.IsYes = Vouches && Vouches(Question.File, Name);
      break;
    }
    auto Told = std::tie(Words, Found.IsYes, Found.Program);
    Found.Digest = xxh3_64bits(serialise(Told, Project.anchor()));
  }
  Asked[Question] = Found.Digest;
  Consulted.insert_range(Found.Units);
  return &Found;
}

std::optional<std::vector<std::string>>
ProjectCatalogue::wordsOfMacro(StringRef Name) {
  const Answer &Found = ask({Topic::MacroWords, {Name.str()}});
  return Found.IsYes ? std::optional(Found.Words) : std::nullopt;
}

ProgramKind ProjectCatalogue::programOf(StringRef File) {
  return ask({Topic::Program, {}, File.str()}).Program;
}

const ir::Module &ProjectCatalogue::moduleOf(const Unit &Each) {
  std::unique_ptr<ir::Module> &Decoded = Modules[&Each];
  if (!Decoded)
    Decoded =
        ir::Module::decode(Parses.resultOf(Each).Module, Project.anchor());
  return *Decoded;
}

std::vector<const ir::Module *>
ProjectCatalogue::load(ArrayRef<std::string> Files, StringRef Name) {
  // Files that are parsed together share their precompiled headers.
  std::vector<const Unit *> Units;
  for (const std::string &File : Files)
    if (!Home || File != Home->path())
      append_range(Units, unitsOf(File, Confirming.contains(File)));
  if (std::getenv("LAUNCHLINT_DEBUG") && !Units.empty())
    errs() << "loading " << Units.size() << " for '" << Name << "', from "
           << Units.front()->File << "\n";
  Parses.run(Units);
  std::vector<const ir::Module *> Loaded;
  for (const std::string &File : Files)
    if (Home && File == Home->path())
      Loaded.push_back(Home);
    else if (const Answer *Found = answer({Topic::Modules,
                                           {Name.str()},
                                           File,
                                           Confirming.contains(File)},
                                          /*MayParse=*/true))
      for (const Unit *Each : Found->Units)
        if (!Parses.resultOf(*Each).Module.empty())
          Loaded.push_back(&moduleOf(*Each));
  return Loaded;
}

Doubt ProjectCatalogue::failureOf(StringRef File, StringRef Name) {
  const std::string Failure = Parses.failureOf(File);
  if (Failure.empty())
    return {};
  return {Doubt::Cause::Unreadable,
          ("it depends on '" + Name + "' in " +
           relativePath(File, Project.anchor()) +
           ", which could not be analysed: " + Failure)
              .str()};
}

bool ProjectCatalogue::stillAnswers(const Inquiries &Earlier) {
  return all_of(Earlier, [&](const auto &Each) {
    const Answer *Now = answer(Each.first, /*MayParse=*/false);
    return Now && Now->Digest == Each.second;
  });
}

} // namespace launchlint
