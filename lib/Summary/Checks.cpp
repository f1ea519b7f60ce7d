// The call graph's part that says whether a call reads the error.
#include "Platform/RuntimeCalls.h"
#include "Summary/Keys.h"
#include "Support/Budget.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint {

static bool speaksOfACheck(StringRef Name) {
  return any_of(
      std::array{"check", "chk", "err", "status"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

CallGraph::Answer CallGraph::checkByPaths(const UnreadPaths &Paths,
                                          StringRef From, unsigned Depth) {
  const Doubt Before = std::exchange(LastDoubt, {});
  const bool Reads = !staysUnread(Paths, From, Depth + 1);
  const Doubt Met = std::exchange(LastDoubt, Before);
  return Reads || !Met ? Answer{Reads, {}} : Answer{true, Met};
}

CallGraph::Answer CallGraph::checkByBody(const Definition &D, unsigned Depth) {
  const std::string Name = "'" + qualifiedNameOf(D.Function->Key).str() + "'";
  if (exceeds(Depth, Budget::WrapperDepth))
    return {true,
            {Doubt::Cause::Budget,
             Name + " may read the error, beyond the budget '" +
                 nameOf(Budget::WrapperDepth).str() + "'"}};
  if (!D.Function->Analysed)
    return {true,
            {Doubt::Cause::Unmodelled,
             Name + " may read the error, and was not analysed"}};
  return checkByPaths(D.Function->Entry, D.File->File, Depth);
}

CallGraph::Answer CallGraph::checkByName(StringRef Key, StringRef From,
                                         unsigned Depth) {
  const StringRef Name = identifierOf(Key);
  const std::vector<Definition> &Bodies = resolve(Key, From);
  const auto Words = Bodies.empty() && WordsOf ? WordsOf(Name) : std::nullopt;
  const bool IsHanded = formOf(Key) == CallForm::HandedTheError;
  if (Bodies.empty() && !Words) {
    if (!IsHanded &&
        (formOf(Key) != CallForm::Statement || !speaksOfACheck(Name)))
      return {};
    return {
        true,
        {Doubt::Cause::Elsewhere,
         ("'" + Name + "' may check the error, but is defined nowhere").str()}};
  }
  if (IsHanded)
    return {true, {}};
  if (Words) {
    std::vector<std::string> Called;
    for (const std::string &Word : *Words)
      Called.push_back(keyOfName(Word));
    return any_of(*Words, isErrorRead) ? Answer{true, {}}
                                       : checkByPaths({Called}, From, Depth);
  }
  Answer Any;
  bool All = true;
  for (const Definition &D : Bodies) {
    const Answer One = checkByBody(D, Depth);
    All &= One.Reads;
    Any = One.Reads && !Any.Unsure ? One : Any;
  }
  if (Any.Reads && !All)
    Any.Unsure = {
        Doubt::Cause::Unparsed,
        ("a call of '" + Name +
         "' did not resolve, and only some functions of that name check")
            .str()};
  return Any;
}

CallGraph::Answer CallGraph::checkByPointer(StringRef Key, unsigned Depth) {
  bool Any = false;
  bool All = true;
  for (const auto &[File, Use] : AddressUses)
    if (Use->Pointer == Key) {
      const bool Reads = checks(Use->Function, File->File, Depth + 1);
      Any |= Reads;
      All &= Reads;
    }
  if (!Any || All)
    return {Any, {}};
  return {
      true,
      {Doubt::Cause::Unmodelled,
       "only some of the functions that a pointer may hold check the error"}};
}

CallGraph::Answer CallGraph::answerFor(StringRef Key, StringRef From,
                                       unsigned Depth) {
  if (const Doubt Why = doubtIn(Key))
    return {true, Why};
  if (isPointerKey(Key))
    return checkByPointer(Key, Depth);
  if (const Doubt Why =
          resolve(Key, From).empty()
              ? DoubtAbout(identifierOf(Key), /*AsDefinition=*/true)
              : Doubt())
    return {true, Why};
  if (formOf(Key))
    return checkByName(Key, From, Depth);
  std::vector<Definition> Bodies = resolve(Key, From);
  for (const Definition &D : Overriders.lookup(identifierOf(Key)))
    if (any_of(D.Function->Overrides,
               [&](StringRef Base) { return mayBeSame(Base, Key); }))
      Bodies.push_back(D);
  Answer Best;
  for (const Definition &D : Bodies)
    if (const Answer One = checkByBody(D, Depth);
        One.Reads && (!Best.Reads || !One.Unsure))
      Best = One;
  if (Best.Reads && !IsStrict)
    Checkers.insert(Key.str());
  return Best;
}

bool CallGraph::checks(StringRef Key, StringRef From, unsigned Depth) {
  // While it is being worked out, a recursive call counts as no check.
  const auto [Slot, IsNew] =
      CheckVerdicts[IsStrict].try_emplace((Key + "\n" + From).str());
  Answer &Known = Slot->second;
  if (IsNew)
    Known = answerFor(Key, From, Depth);
  if (!IsStrict || !Known.Unsure)
    return Known.Reads;
  LastDoubt = Known.Unsure;
  return false;
}

bool CallGraph::staysUnread(const UnreadPaths &Paths, StringRef From,
                            unsigned Depth) {
  return any_of(Paths, [&](const std::vector<std::string> &Called) {
    return none_of(Called, [&](const std::string &Key) {
      return checks(Key, From, Depth);
    });
  });
}

} // namespace launchlint
