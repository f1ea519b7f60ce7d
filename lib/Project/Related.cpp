#include "Project/Related.h"
#include "Config/Paths.h"
#include "Summary/Keys.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

const std::set<std::string> &RelatedFiles::allFiles() {
  if (AllFiles.empty()) {
    AllFiles = Project.tree().files();
    AllFiles.insert(Project.selection().begin(), Project.selection().end());
    AllFiles.insert(Project.compiledFiles().begin(),
                    Project.compiledFiles().end());
  }
  return AllFiles;
}

void RelatedFiles::search(const StringSet<> &Names) {
  StringSet<> New;
  for (const StringRef Name : Names.keys())
    if (ByName.try_emplace(Name).second)
      New.insert(Name);
  if (New.empty())
    return;
  for (const std::string &File : allFiles()) {
    const SourceFile &Source = Project.tree().load(File);
    const StringRef Text = Source.text();
    const bool IsHeader = isHeaderName(File);
    forEachMention(Text, New, [&](StringRef Name, size_t Offset) {
      Mentions &Found = ByName[Name];
      const Mention Kind = classifyMention(Text, Offset);
      if (Kind == Mention::Comment)
        return;
      Found.Files.insert(&Source);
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

ArrayRef<const SourceFile *> RelatedFiles::closureOf(const std::string &File) {
  const auto [Closure, IsNew] = Closures.try_emplace(File);
  if (IsNew)
    for (const Unit &Each : Project.unitsOf(File))
      append_range(Closure->second, Project.tree().closureOf(File, Each.Flags));
  return Closure->second;
}

/// Whether the file, or what it includes, has one of the words.
bool RelatedFiles::knowsAny(const std::string &File,
                            const std::set<std::string> &Names) {
  // A header may count on what its includer has declared.
  return isHeaderName(File) || closureOf(File).empty() ||
         any_of(closureOf(File), [&](const SourceFile *Part) {
           return Part->HasComputedInclude ||
                  any_of(Names, [&](const std::string &Name) {
                    return ByName[Name].Files.contains(Part);
                  });
         });
}

/// A name such as `Test` also stands in many strings and comments.
const std::set<std::string> &RelatedFiles::usersInCodeOf(StringRef Name) {
  Mentions &Found = ByName[Name];
  if (!std::exchange(Found.AreUsersInCode, true))
    std::erase_if(Found.Users, [&](const std::string &File) {
      return !is_contained(Project.tree().load(File).outline().Words, Name);
    });
  return Found.Users;
}

/// Many classes have a method of one name, and most files know few of them.
std::vector<std::string>
RelatedFiles::possibleUsersOf(const CallGraph::Subject &Callee) {
  // A scope that no file spells comes from a macro or from a library.
  const bool NeedsScope = !Callee.Scopes.empty() &&
                          none_of(Callee.Scopes, [&](const std::string &Scope) {
                            return ByName[Scope].Files.empty();
                          });
  std::vector<std::string> Users;
  for (const std::string &User : usersInCodeOf(Callee.Identifier))
    if (!meansAnother(User, Callee.Identifier, Callee.Definer) &&
        (!NeedsScope || knowsAny(User, Callee.Scopes)))
      Users.push_back(User);
  return Users;
}

/// A file that overrides a method knows the class that declares it, too.
std::vector<std::string> RelatedFiles::possibleDefinersOf(StringRef Key) {
  const std::string Scope = scopeOf(Key).str();
  const bool NeedsScope = !Scope.empty() && !ByName[Scope].Files.empty();
  std::vector<std::string> Definers;
  for (const std::string &File : ByName[identifierOf(Key)].Definers)
    if (!NeedsScope || knowsAny(File, {Scope}))
      Definers.push_back(File);
  return Definers;
}

std::vector<std::string>
RelatedFiles::usersOf(const CallGraph::Subject &Callee) {
  std::vector<std::string> Users = possibleUsersOf(Callee);
  erase_if(Users, [&](const std::string &User) {
    return User == Callee.Definer || isHeaderName(User) ||
           (ByName[Callee.Identifier].Definers.contains(User) &&
            areApart(User, Callee.Definer));
  });
  return Users;
}

std::vector<std::string>
RelatedFiles::definersOf(StringRef Name, StringRef User, StringRef Class) {
  std::vector<std::string> Definers;
  const Mentions &Found = ByName[Name];
  for (const std::string &File :
       concat<const std::string>(Found.Definers, Found.Constants))
    if (File != User && !areApart(File, User) && !is_contained(Definers, File))
      Definers.push_back(File);
  // A macro may stand for the class, and then no definer spells it.
  const auto SpellsClass = [&](const std::string &File) {
    return ByName[Class].Files.contains(&Project.tree().load(File));
  };
  if (!Class.empty() && any_of(Definers, SpellsClass))
    erase_if(Definers, std::not_fn(SpellsClass));
  stable_sort(Definers, [&](const std::string &A, const std::string &B) {
    return closeness(A, User) > closeness(B, User);
  });
  return Definers;
}

std::vector<StringRef> RelatedFiles::functionDefinersOf(StringRef Name,
                                                        StringRef User) {
  if (!DefinersOfFunctions) {
    DefinersOfFunctions.emplace();
    for (const std::string &File : allFiles())
      if (!isHeaderName(File))
        for (const StringRef Function :
             functionsDefinedIn(Project.tree().load(File).text()))
          if (auto &Files = (*DefinersOfFunctions)[Function];
              Files.empty() || Files.back() != File)
            Files.emplace_back(File);
  }
  std::vector<StringRef> Definers = DefinersOfFunctions->lookup(Name);
  if (is_contained(Definers, User))
    return {};
  erase_if(Definers, [&](StringRef File) { return areApart(File, User); });
  return Definers;
}

std::optional<std::vector<std::string>>
RelatedFiles::wordsOfMacro(StringRef Name) {
  if (!MacroBodies) {
    MacroBodies.emplace();
    for (const std::string &File : allFiles())
      for (const auto &[Macro, Body] :
           macrosIn(Project.tree().load(File).text()))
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

/// Those that call the function, or a macro that expands to it. The first are
/// the most likely to settle a question, and the cheapest.
std::vector<std::string>
RelatedFiles::usersThroughMacrosOf(const CallGraph::Subject &Callee) {
  std::vector<std::string> Users = possibleUsersOf(Callee);
  SetVector<StringRef> Names;
  Names.insert(Callee.Identifier);
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    const StringRef Name = Names[Next];
    search({Name});
    Names.insert_range(ByName[Name].Macros);
    if (Next > 0)
      append_range(Users, usersInCodeOf(Name));
  }
  const auto Rank = [&](const std::string &User) {
    return std::tuple(isHeaderName(User),
                      ByName[Callee.Identifier].Definers.contains(User),
                      Project.tree().load(User).text().size());
  };
  stable_sort(Users, [&](const std::string &A, const std::string &B) {
    return Rank(A) < Rank(B);
  });
  return Users;
}

std::set<std::string> RelatedFiles::neededBy(const CallGraph &Graph,
                                             FileTest IsLoaded,
                                             FileTest IsParsed) {
  StringSet<> All;
  for (const CallGraph::Subject &Callee : Graph.usersSought()) {
    All.insert(Callee.Identifier);
    All.insert_range(Callee.Scopes);
  }
  for (const auto &[Question, Nearest] : Graph.definitionsSought())
    if (Nearest != SIZE_MAX) {
      All.insert(identifierOf(Question.first));
      if (const StringRef Scope = scopeOf(Question.first); !Scope.empty())
        All.insert(Scope);
    }
  search(All);

  std::set<std::string> Needed;
  for (const CallGraph::Subject &Callee : Graph.usersSought()) {
    std::vector<std::string> Users = usersThroughMacrosOf(Callee);
    const size_t Count = Users.size();
    erase_if(Users, IsLoaded);
    // One user may settle it. If not, their number doubles in each round.
    const size_t Batch = std::max<size_t>(Count - Users.size(), 1);
    if (any_of(Users, IsParsed))
      copy_if(Users, std::inserter(Needed, Needed.end()), IsParsed);
    else
      copy(ArrayRef(Users).take_front(Batch),
           std::inserter(Needed, Needed.end()));
  }

  // Only the nearest definition counts, so files are tried from near to far.
  for (const auto &[Question, Nearest] : Graph.definitionsSought()) {
    if (Nearest == SIZE_MAX)
      continue;
    const auto ClosenessOf = [&](const std::string &File) {
      return IsLoaded(File) ? 0 : closeness(File, Question.second);
    };
    const std::vector<std::string> Candidates =
        possibleDefinersOf(Question.first);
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
