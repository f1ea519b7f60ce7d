#include "Project/Related.h"

using namespace llvm;

namespace launchlint {

void RelatedFiles::search(const StringSet<> &Names) {
  StringSet<> New;
  for (const StringRef Name : Names.keys())
    if (ByName.try_emplace(Name).second)
      New.insert(Name);
  if (New.empty())
    return;
  std::set<std::string> Files = Project.tree().files();
  Files.insert(Project.selection().begin(), Project.selection().end());
  for (const std::string &File : Files) {
    const StringRef Text = Project.tree().read(File).text();
    const bool IsHeader = isHeaderName(File);
    forEachMention(Text, New, [&](StringRef Name, size_t Offset) {
      Mentions &Found = ByName[Name];
      const Mention Kind = classifyMention(Text, Offset);
      const StringRef Macro = IsHeader ? enclosingMacro(Text, Offset) : "";
      if (!Macro.empty())
        Found.Macros.insert(Macro.str());
      else if (Kind == Mention::Definition && !IsHeader)
        Found.Definers.insert(File);
      // In a source file, a wrong guess must not hide a caller.
      if (Macro.empty() && (!IsHeader || Kind == Mention::Use))
        Found.Users.insert(File);
    });
  }
}

std::set<std::string> RelatedFiles::neededBy(const CallGraph &Graph, function_ref<bool(StringRef)> IsLoaded) {
  StringSet<> Called;
  Called.insert_range(Graph.namesConsulted());
  StringSet<> All = Called;
  for (const auto &[Question, Nearest] : Graph.definitionsSought())
    if (Nearest != SIZE_MAX)
      All.insert(identifierOf(Question.first));
  search(All);

  std::set<std::string> Needed;
  for (StringSet<> Wave = Called; !Wave.empty();) {
    StringSet<> Macros;
    for (const StringRef Name : Wave.keys()) {
      Needed.insert(ByName[Name].Users.begin(), ByName[Name].Users.end());
      for (const std::string &Macro : ByName[Name].Macros)
        if (Called.insert(Macro).second)
          Macros.insert(Macro);
    }
    search(Macros);
    Wave = std::move(Macros);
  }

  // Only the nearest definition counts, so files are tried from near to far.
  for (const auto &[Question, Nearest] : Graph.definitionsSought()) {
    if (Nearest == SIZE_MAX)
      continue;
    const Mentions &Found = ByName[identifierOf(Question.first)];
    const auto ClosenessOf = [&](const std::string &File) { return IsLoaded(File) ? 0 : closeness(File, Question.second); };
    const std::set<std::string> &Candidates = Found.Definers.empty() && !Nearest ? Found.Users : Found.Definers;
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
