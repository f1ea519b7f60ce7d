#include "Workspace/Related.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

ArrayRef<const SourceFile *> RelatedFiles::allFiles() {
  if (!AllFiles.empty())
    return AllFiles;
  std::set<std::string> Paths = Project.tree().files();
  Paths.insert(Project.selection().begin(), Project.selection().end());
  Paths.insert(Project.compiledFiles().begin(), Project.compiledFiles().end());
  for (const std::string &Path : Paths)
    AllFiles.push_back(&Project.tree().read(Path));
  return AllFiles;
}

/// Whether the word stands in a statement such as `template void f<int>();`.
static bool isInstantiated(const SourceFile &File, const Word &Name) {
  const StringRef Before =
      File.text().take_front(File.outline().offsetOf(Name));
  const StringRef Statement = Before.substr(Before.find_last_of(";{}") + 1);
  const auto [Head, Rest] = Statement.rsplit("template");
  const StringRef Type = Rest.ltrim(" \t\r\n\\");
  return Type.size() != Rest.size() && !Type.starts_with('<') &&
         (Head.empty() || isSpace(Head.back())) &&
         !Head.rtrim().ends_with("extern");
}

/// The word before `::` in each of the file's definitions of \p Name, or "" if
/// there is none.
static SmallVector<StringRef> scopesDefining(const SourceFile &File,
                                             StringRef Name) {
  SmallVector<StringRef> Scopes;
  for (const Word &Each : File.mentionsOf(Name)) {
    if (Each.Is != Word::Role::Definition)
      continue;
    StringRef Before = File.text().take_front(File.outline().offsetOf(Each));
    if (!Before.consume_back("::"))
      Before = "";
    for (int Open = 0; Before.ends_with('>') || (Open > 0 && !Before.empty());
         Before = Before.drop_back())
      Open += (Before.back() == '>') - (Before.back() == '<');
    size_t Start = Before.size();
    while (Start != 0 &&
           (isAlnum(Before[Start - 1]) || Before[Start - 1] == '_'))
      --Start;
    Scopes.push_back(Before.drop_front(Start));
  }
  return Scopes;
}

RelatedFiles::Mentions &RelatedFiles::mentionsOf(StringRef Name) {
  const auto [Slot, IsNew] = ByName.try_emplace(Name);
  Mentions &Found = Slot->second;
  if (!IsNew)
    return Found;
  for (const SourceFile *Source : allFiles()) {
    if (!Source->mayHave(Name))
      continue;
    const std::string &File = Source->Path;
    const Outline &Text = Source->outline();
    const bool IsHeader = isHeaderName(File);
    if (is_contained(
            map_range(Text.Definitions, std::mem_fn(&Definition::Name)), Name))
      Found.Files.insert(Source);
    for (const Word &Each : Source->mentionsOf(Name)) {
      using enum Word::Role;
      Found.Files.insert(Source);
      if (const auto *Macro =
              IsHeader ? Text.definitionAround(Text.offsetOf(Each)) : nullptr) {
        Found.Macros.insert(Macro->Name.str());
        continue;
      }
      if (!IsHeader && Each.Is == Definition)
        Found.Definers.insert(File);
      else if (!IsHeader && Each.Is == Constant)
        Found.Constants.insert(File);
      else if (!IsHeader && isInstantiated(*Source, Each))
        Found.Instantiators.insert(File);
      // In a source file, a wrong guess must not hide a caller.
      if (IsHeader ? Each.Is == Use || Each.Is == Constant
                   : Each.Is != Standard &&
                         !(Each.Is == Definition && Each.IsAtMargin))
        Found.Users.insert(File);
    }
  }
  return Found;
}

/// The nearest folder above the file in which some file defines main, or "".
StringRef RelatedFiles::programFolderOf(StringRef File) {
  if (!ProgramFolders) {
    ProgramFolders.emplace();
    for (const std::string &Main : mentionsOf("main").Definers)
      ProgramFolders->insert(sys::path::parent_path(Main));
  }
  while (!File.empty() && !ProgramFolders->contains(File))
    File = sys::path::parent_path(File);
  return File;
}

/// The files that include one of this name, or one in a folder of this name,
/// which then ends in a slash.
ArrayRef<StringRef> RelatedFiles::includersOf(StringRef Name) {
  if (!Includers) {
    Includers.emplace();
    for (const SourceFile *Each : allFiles())
      for (const Include &Included : Each->outline().Includes)
        for (const std::string &Key :
             {sys::path::filename(Included.Name).str(),
              sys::path::filename(sys::path::parent_path(Included.Name)).str() +
                  "/"})
          (*Includers)[Key].push_back(Each->Path);
  }
  return (*Includers)[Name];
}

ProgramKind RelatedFiles::programOf(StringRef File) {
  const StringRef Folder = programFolderOf(File);
  if (Folder.empty())
    return ProgramKind::Library;
  const auto IsInside = [&](StringRef Path) { return isUnder(Path, Folder); };
  // A library may have a tool or a test beside its sources.
  return count_if(mentionsOf("main").Definers, IsInside) == 1 &&
                 all_of(includersOf(sys::path::filename(Folder).str() + "/"),
                        IsInside)
             ? ProgramKind::Whole
             : ProgramKind::Shared;
}

/// Whether \p User is part of another program, which has its own.
bool RelatedFiles::meansAnother(StringRef User, const Subject &Used) {
  const std::set<std::string> &Definers = mentionsOf(Used.Identifier).Definers;
  if (Used.Definer.empty())
    return false;
  if (User != Used.Definer &&
      (Definers.contains(User.str()) ||
       mentionsOf("main").Definers.contains(Used.Definer)) &&
      areApart(User, Used.Definer))
    return true;
  const StringRef Own = programFolderOf(Used.Definer);
  const StringRef Other = programFolderOf(User);
  if (!isUnder(User, Own) && programOf(Used.Definer) == ProgramKind::Whole)
    return true;
  return !isUnder(Own, Other) && !isUnder(Other, Own) &&
         any_of(Definers, [&](const std::string &Rival) {
           return closeness(Rival, User) > closeness(Used.Definer, User);
         });
}

/// Whether no program links both files.
bool RelatedFiles::areApart(StringRef A, StringRef B) {
  const StringRef Own = programFolderOf(A);
  const StringRef Other = programFolderOf(B);
  const std::set<std::string> &Mains = mentionsOf("main").Definers;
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

/// Many classes have a method of one name, and most files know few of them.
bool RelatedFiles::mayKnow(const std::string &File,
                           ArrayRef<std::string> Scopes) {
  // A header may count on what its includer has declared.
  if (Scopes.empty() || isHeaderName(File))
    return true;
  return any_of(Scopes, [&](const std::string &Scope) {
    const auto &Spellers = mentionsOf(Scope).Files;
    // A scope that no file spells comes from a macro or from a library.
    return Spellers.empty() || Spellers.contains(&Project.tree().read(File)) ||
           closureOf(File).empty() ||
           any_of(closureOf(File), [&](const SourceFile *Part) {
             return Part->outline().HasComputedInclude ||
                    Spellers.contains(Part);
           });
  });
}

std::vector<std::string> RelatedFiles::usersOf(const Subject &Used) {
  std::vector<std::string> Users;
  for (const std::string &User : mentionsOf(Used.Identifier).Users) {
    // A header that only a source or two include is read with those.
    ArrayRef<StringRef> Readers = includersOf(sys::path::filename(User));
    const StringRef Itself = User;
    if (!isHeaderName(User) || Readers.empty() || Readers.size() > 2 ||
        any_of(Readers, [&](StringRef Each) {
          return isHeaderName(Each) ||
                 !is_contained(closureOf(Each.str()),
                               &Project.tree().read(User));
        }))
      Readers = Itself;
    for (const StringRef Each : Readers)
      if (!meansAnother(Each, Used) && mayKnow(Each.str(), Used.Scopes))
        Users.push_back(Each.str());
  }
  SetVector<StringRef> Macros(from_range, mentionsOf(Used.Identifier).Macros);
  for (size_t Next = 0; Next < Macros.size(); ++Next) {
    const StringRef Macro = Macros[Next];
    Macros.insert_range(mentionsOf(Macro).Macros);
    append_range(Users, mentionsOf(Macro).Users);
  }
  const auto Rank = [&](const std::string &User) {
    return std::tuple(isHeaderName(User),
                      mentionsOf(Used.Identifier).Definers.contains(User),
                      Project.tree().read(User).text().size(), StringRef(User));
  };
  sort(Users, [&](const std::string &A, const std::string &B) {
    return Rank(A) < Rank(B);
  });
  Users.erase(llvm::unique(Users), Users.end());
  return Users;
}

std::vector<std::string> RelatedFiles::definersOf(const Subject &Sought,
                                                  StringRef User) {
  std::vector<std::string> Definers;
  const Mentions &Found = mentionsOf(Sought.Identifier);
  for (const std::string &File : concat<const std::string>(
           Found.Definers, Found.Constants, Found.Instantiators))
    if (File != User && !areApart(File, User) &&
        !is_contained(Definers, File) && mayKnow(File, Sought.Scopes))
      Definers.push_back(File);
  // A macro may stand for the class, and then no definer spells it.
  const auto SpellsScope = [&](const std::string &File) {
    return any_of(Sought.Scopes, [&](const std::string &Scope) {
      return mentionsOf(Scope).Files.contains(&Project.tree().read(File));
    });
  };
  if (!Sought.IsVirtual && any_of(Definers, SpellsScope))
    erase_if(Definers, std::not_fn(SpellsScope));
  // The files that use a class often have methods of their own by that name.
  const auto HasOnlyOthers = [&](const std::string &File) {
    const SourceFile &Source = Project.tree().read(File);
    const auto Scopes = scopesDefining(Source, Sought.Identifier);
    return !Found.Constants.contains(File) &&
           !Found.Instantiators.contains(File) && !is_contained(Scopes, "") &&
           none_of(Sought.Scopes, [&](StringRef Scope) {
             return is_contained(Scopes, Scope);
           });
  };
  if (!Sought.IsVirtual && !Sought.Scopes.empty() &&
      !all_of(Definers, HasOnlyOthers))
    erase_if(Definers, HasOnlyOthers);
  stable_sort(Definers, [&](const std::string &A, const std::string &B) {
    return closeness(A, User) > closeness(B, User);
  });
  return Definers;
}

/// Whether the head of a definition keeps the host's code of other files from
/// calling it.
static bool isKeptToItsFile(const SourceFile &File, const Word &Name) {
  const Outline &Text = File.outline();
  const unsigned End = Text.offsetOf(Name);
  const auto Head =
      Text.wordsIn(File.text().take_front(End).find_last_of(";{}") + 1, End);
  const auto Has = [&](StringRef Keyword) {
    return any_of(Head, [&](const Word &Each) {
      return Each == Keyword && !Text.definitionAround(Text.offsetOf(Each));
    });
  };
  return Has("static") || (Has("__device__") && !Has("__host__"));
}

std::vector<StringRef> RelatedFiles::functionDefinersOf(StringRef Name,
                                                        StringRef User) {
  if (!DefinersOfFunctions) {
    DefinersOfFunctions.emplace();
    for (const SourceFile *File : allFiles())
      if (!isHeaderName(File->Path))
        for (const Word &Function : File->outline().Words)
          if (Function.Is == Word::Role::Definition &&
              !isKeptToItsFile(*File, Function))
            if (auto &Files = (*DefinersOfFunctions)[Function];
                Files.empty() || Files.back() != File->Path)
              Files.emplace_back(File->Path);
  }
  std::vector<StringRef> Definers = DefinersOfFunctions->lookup(Name);
  if (is_contained(Definers, User))
    return {};
  erase_if(Definers, [&](StringRef File) { return areApart(File, User); });
  return Definers;
}

std::optional<std::vector<std::string>>
RelatedFiles::wordsOfMacro(StringRef Name) {
  std::optional<std::vector<std::string>> Words;
  for (const SourceFile *File : mentionsOf(Name).Files)
    for (const Definition &Macro : File->outline().Definitions) {
      if (Macro.Name != Name || Macro.Undefines)
        continue;
      std::vector<std::string> &Known = Words ? *Words : Words.emplace();
      for (const Word &Each : File->outline().wordsOf(Macro))
        if (Each.MayBeCalled && !is_contained(Known, StringRef(Each)))
          Known.push_back(Each.str());
    }
  return Words;
}

} // namespace launchlint
