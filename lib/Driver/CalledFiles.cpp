#include "Driver/CalledFiles.h"
#include "Text/RawTokens.h"

using namespace llvm;

namespace launchlint {
namespace {

/// The name of what may run though nothing names it.
constexpr StringLiteral Anywhere = "*";

/// A file's words, by the name through which they come to run.
struct Pieces {
  explicit Pieces(const Outline &Text);

  StringMap<SmallVector<ArrayRef<Word>, 1>> ByName;
  StringSet<> Macros, Followed;
};

} // namespace

/// A piece goes from one statement in the first column to the next.
Pieces::Pieces(const Outline &Text) {
  for (const Definition &Macro : Text.Definitions) {
    Macros.insert(Macro.Name);
    ByName[Macro.Name].push_back(Text.wordsOf(Macro));
  }
  StringRef LastFunction = Anywhere;
  for (ArrayRef<Word> Rest = Text.Words; !Rest.empty();) {
    const auto Head = Rest.take_while(std::mem_fn(&Word::IsAtMargin));
    const auto Body =
        Rest.drop_front(Head.size()).take_until(std::mem_fn(&Word::IsAtMargin));
    const auto Piece = Rest.take_front(Head.size() + Body.size());
    Rest = Rest.drop_front(Piece.size());
    SmallVector<StringRef> Names;
    for (const Word &Each : Piece)
      if (Each.Is == Word::Role::Definition && !isKeyword(Each)) {
        Names.push_back(Each);
        LastFunction = Each.IsAtMargin ? StringRef(Each) : LastFunction;
      } else if (Each.Is == Word::Role::Constant && Each.IsAtMargin) {
        Names.push_back(Each);
      }
    // A table of functions, or a class.
    if (!Head.empty())
      Names.push_back(Head.back());
    if (is_contained(Piece, "operator"))
      Names.push_back(Anywhere);
    // A constant may be a local of a function that is not indented.
    Names.push_back(LastFunction);
    for (const StringRef Name : Names)
      ByName[Name].push_back(Piece);
  }
}

std::set<std::string> withCalledFiles(SourceTree &Tree, RelatedFiles &Related,
                                      const std::set<std::string> &Callers) {
  std::map<StringRef, Pieces> Files;
  std::vector<std::pair<StringRef, StringRef>> Work;
  const auto Follow = [&](StringRef File, StringRef Name) {
    Pieces &Own =
        Files.try_emplace(File, Tree.read(File).outline()).first->second;
    if (!isKeyword(Name) && Name != "main" && Own.Followed.insert(Name).second)
      Work.emplace_back(File, Name);
  };
  for (const std::string &File : Callers)
    for (const Word &Each : Tree.read(File).outline().Words)
      Follow(File, Each);
  while (!Work.empty()) {
    const auto [File, Name] = Work.back();
    Work.pop_back();
    const Pieces &Own = Files.at(File);
    for (const ArrayRef<Word> Piece : Own.ByName.lookup(Name))
      for (const Word &Each : Piece)
        if (!Each.IsAtMargin || Each.Is != Word::Role::Declaration)
          Follow(File, Each);
    if (!Own.Macros.contains(Name))
      for (const StringRef Callee : Related.functionDefinersOf(Name, File)) {
        Follow(Callee, Name);
        Follow(Callee, Anywhere);
      }
  }
  std::set<std::string> Reached = Callers;
  for (const StringRef File : make_first_range(Files))
    Reached.insert(File.str());
  return Reached;
}

} // namespace launchlint
