#include "Project/Related.h"
#include "Config/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

std::set<std::string> RelatedFiles::allFiles() {
  std::set<std::string> Files = Project.tree().files();
  Files.insert(Project.selection().begin(), Project.selection().end());
  Files.insert(Project.compiledFiles().begin(), Project.compiledFiles().end());
  return Files;
}

void RelatedFiles::search(const StringSet<> &Names) {
  StringSet<> New;
  for (const StringRef Name : Names.keys())
    if (ByName.try_emplace(Name).second)
      New.insert(Name);
  if (New.empty())
    return;
  for (const std::string &File : allFiles()) {
    const StringRef Text = Project.tree().read(File).text();
    const bool IsHeader = isHeaderName(File);
    forEachMention(Text, New, [&](StringRef Name, size_t Offset) {
      Mentions &Found = ByName[Name];
      const Mention Kind = classifyMention(Text, Offset);
      if (Kind == Mention::Comment)
        return;
      const StringRef Macro = IsHeader ? enclosingMacro(Text, Offset) : "";
      if (!Macro.empty())
        Found.Macros.insert(Macro.str());
      else if (Kind == Mention::Definition && !IsHeader)
        Found.Definers.insert(File);
      else if (!IsHeader && definesConstant(Text, Offset))
        Found.Constants.insert(File);
      // In a source file, a wrong guess must not hide a caller.
      if (Macro.empty() && (!IsHeader || Kind == Mention::Use))
        Found.Users.insert(File);
    });
  }
}

/// The nearest folder above the file in which some file defines main, or "".
StringRef RelatedFiles::programOf(StringRef File) {
  if (!ProgramFolders) {
    search({"main"});
    ProgramFolders.emplace();
    for (const std::string &Main : ByName["main"].Definers)
      ProgramFolders->insert(sys::path::parent_path(Main));
  }
  while (!File.empty() && !ProgramFolders->contains(File))
    File = sys::path::parent_path(File);
  return File;
}

/// Whether \p User is part of another program, which has its own \p Name.
bool RelatedFiles::meansAnother(StringRef User, StringRef Name,
                                StringRef Definer) {
  const auto IsNearer = [&](const std::string &Other) {
    return closeness(Other, User) > closeness(Definer, User);
  };
  if (Definer.empty() || none_of(ByName[Name].Definers, IsNearer))
    return false;
  const StringRef Own = programOf(Definer);
  const StringRef Other = programOf(User);
  return !isUnder(Own, Other) && !isUnder(Other, Own);
}

/// Whether no program links both files.
bool RelatedFiles::areApart(StringRef A, StringRef B) {
  const StringRef Own = programOf(A);
  const StringRef Other = programOf(B);
  const std::set<std::string> &Mains = ByName["main"].Definers;
  return (Mains.contains(A.str()) && Mains.contains(B.str())) ||
         (!Own.empty() && !Other.empty() && !isUnder(Own, Other) &&
          !isUnder(Other, Own) &&
          (Mains.contains(A.str()) || Mains.contains(B.str())));
}

std::vector<std::string> RelatedFiles::usersOf(StringRef Name,
                                               StringRef Definer) {
  std::vector<std::string> Users;
  for (const std::string &User : ByName[Name].Users)
    if (User != Definer && !isHeaderName(User) &&
        !meansAnother(User, Name, Definer) &&
        !(ByName[Name].Definers.contains(User) && areApart(User, Definer)))
      Users.push_back(User);
  return Users;
}

std::vector<std::string> RelatedFiles::definersOf(StringRef Name,
                                                  StringRef User) {
  std::vector<std::string> Definers;
  const Mentions &Found = ByName[Name];
  for (const std::string &File :
       concat<const std::string>(Found.Definers, Found.Constants))
    if (File != User && !areApart(File, User) && !is_contained(Definers, File))
      Definers.push_back(File);
  stable_sort(Definers, [&](const std::string &A, const std::string &B) {
    return closeness(A, User) > closeness(B, User);
  });
  return Definers;
}

std::optional<std::vector<std::string>>
RelatedFiles::wordsOfMacro(StringRef Name) {
  if (!MacroBodies) {
    MacroBodies.emplace();
    for (const std::string &File : allFiles())
      for (const auto &[Macro, Body] :
           macrosIn(Project.tree().read(File).text()))
        (*MacroBodies)[Macro].push_back(Body);
  }
  const auto Bodies = MacroBodies->find(Name);
  if (Bodies == MacroBodies->end())
    return std::nullopt;
  std::vector<std::string> Words;
  for (const StringRef Body : Bodies->second)
    for (const StringRef Word : calledWordsIn(Body))
      if (!is_contained(Words, Word))
        Words.push_back(Word.str());
  return Words;
}

std::set<std::string>
RelatedFiles::neededBy(const CallGraph &Graph,
                       function_ref<bool(StringRef)> IsLoaded) {
  StringSet<> All;
  All.insert_range(make_first_range(Graph.namesConsulted()));
  for (const auto &[Question, Nearest] : Graph.definitionsSought())
    if (Nearest != SIZE_MAX)
      All.insert(identifierOf(Question.first));
  search(All);

  std::set<std::string> Needed;
  StringSet<> SeenMacros;
  for (auto Wave = Graph.namesConsulted(); !Wave.empty();) {
    StringSet<> Macros;
    for (const auto &[Name, Definer] : std::exchange(Wave, {})) {
      copy_if(ByName[Name].Users, std::inserter(Needed, Needed.end()),
              [&](const std::string &User) {
                return !meansAnother(User, Name, Definer);
              });
      for (const std::string &Macro : ByName[Name].Macros)
        if (SeenMacros.insert(Macro).second) {
          Macros.insert(Macro);
          Wave.emplace(Macro, "");
        }
    }
    search(Macros);
  }

  // Only the nearest definition counts, so files are tried from near to far.
  for (const auto &[Question, Nearest] : Graph.definitionsSought()) {
    if (Nearest == SIZE_MAX)
      continue;
    const auto ClosenessOf = [&](const std::string &File) {
      return IsLoaded(File) ? 0 : closeness(File, Question.second);
    };
    const std::set<std::string> &Candidates =
        ByName[identifierOf(Question.first)].Definers;
    size_t Best = Nearest.value_or(1);
    for (const std::string &File : Candidates)
      Best = std::max(Best, ClosenessOf(File));
    for (const std::string &File : Candidates)
      if (ClosenessOf(File) == Best)
        Needed.insert(File);
  }
  std::erase_if(Needed, IsLoaded);
  return Needed;
}

} // namespace launchlint
