// Whether a map or a set has a key. If the code lists its entries, they tell.
// If it comes from outside, that is one more input, and the same however the
// code asks.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

constexpr HiddenPart IsAtEnd{""};
constexpr HiddenPart Pointee{""};
/// Two arrays in the order of the list, of the keys' terms and of the entries.
constexpr HiddenPart Keys{""};
constexpr HiddenPart Entries{"a map's entries"};

/// Whether the object is a map or a set that compares its keys plainly.
static bool isPlainMap(const CallContext &Call) {
  const TypeRef Class = Call.objectType();
  return is_contained({"map", "unordered_map", "set", "unordered_set"},
                      Class->Name) &&
         !Class->Element.isNull() &&
         all_of(
             drop_begin(Class->Arguments, Class->Name.ends_with("map") ? 2 : 1),
             [](const ir::TemplateArgument &Policy) {
               return Policy.Type->has(ir::Type::Standard);
             });
}

/// Null unless the object is such a map or set, and comes from outside.
static const Term *givenMap(CallContext &Call) {
  const Term *Map = Call.load(Call.object(), Call.objectType()).T;
  return isPlainMap(Call) && Map->is(Op::Symbol) && Map->Sources == Input
             ? Map
             : nullptr;
}

/// The keys of the list that the object was made from, if it still has those.
static const Term *listedKeys(CallContext &Call) {
  const Member *Own =
      listed(Call.load(Call.object(), Call.objectType()).T, Keys);
  return Own && Own->Content.T->is(Op::Aggregate) ? Own->Content.T : nullptr;
}

/// The type of the entries, as the iterators or the list give it.
static TypeRef entryTypeOf(const CallContext &Call) {
  return Call.objectType()->Element;
}

/// A map's entry is a pair, and a set's is the key itself: then this is null.
static const ir::Variable *fieldOfEntry(const CallContext &Call,
                                        unsigned Index) {
  return Call.objectType()->Name.ends_with("map")
             ? entryTypeOf(Call)->field(Index == 0 ? "first" : "second")
             : nullptr;
}

static Value makeFromList(CallContext &Call) {
  const Value List =
      Call.size() != 0 && isPlainMap(Call) ? Call.listAt(0) : Value();
  if (!List || List.T->Members.size() > limitOf(Budget::TableEntries))
    return {};
  const TypeRef KeyType = Call.objectType()->argument(0);
  SmallVector<Member> Listed;
  for (const Member &Entry : List.T->Members) {
    Value Key = Entry.Content;
    if (const ir::Variable *First = fieldOfEntry(Call, 0))
      Key = Call.Store.partOf(Key, memberKeyOf(First), KeyType->Integer, "");
    if (isString(KeyType))
      Key = textOfString(Call, Key);
    if (KeyType->isPointer() || (!Key.T->isText() && !Key.T->isConstant()))
      return {};
    Listed.push_back({Entry.Key, Key});
  }
  Call.store(Call.object(), Call.objectType(),
             {Call.Pool.aggregate(
                 nullptr, {{&Keys, {Call.Pool.aggregate(nullptr, Listed)}},
                           {&Entries, List}})});
  return {Call.object()};
}

static const Term *keyAskedFor(CallContext &Call) {
  const Value Text = textOfArgument(Call, 0);
  return Text ? Text.T : Call.value(0).T;
}

namespace {
struct Lookup {
  const Term *Has = nullptr;
  /// The entry's address. It means nothing unless the key is there.
  const Term *Entry = nullptr;
};
} // namespace

static Lookup lookUpInList(CallContext &Call, const Term &Listed) {
  TermPool &Pool = Call.Pool;
  const Term *Key = keyAskedFor(Call);
  const Term *Has = Pool.boolean(false);
  const Term *Index = Pool.constant(0, LongType);
  // Of two equal keys the first counts.
  for (const Member &Each : llvm::reverse(Listed.Members)) {
    if (Each.Content.T->Type != Key->Type)
      return {};
    const Term *IsIt = Pool.binary(Op::Equal, Key, Each.Content.T);
    Has = Pool.either(IsIt, Has);
    Index = Pool.select(IsIt, static_cast<const Term *>(Each.Key), Index);
  }
  return {Has, Call.Store.mapPointer(Call.object(), Call.objectType(),
                                     [&](const Region *Whole) {
                                       return Call.Store.element(
                                           Call.Store.hidden(Whole, Entries),
                                           Index, entryTypeOf(Call));
                                     })};
}

static Lookup lookUp(CallContext &Call) {
  if (const Term *Listed = listedKeys(Call))
    return lookUpInList(Call, *Listed);
  const Term *Map = givenMap(Call);
  const Term *Key = Map ? keyAskedFor(Call) : nullptr;
  // Two unknown keys may be the same.
  if (!Key || (!Key->isText() && !Key->isConstant()))
    return {};
  // Code that was not followed may have added the key, or erased it.
  return {Map->Choice == Freedom::Free
              ? Call.property(Map, "contains", BoolType, Key)
              : Call.Pool.symbol(PresumedInput, BoolType,
                                 "contains(" + describe(Key) + ")")};
}

static Value contains(CallContext &Call) { return {lookUp(Call).Has}; }

/// For a missing key `at` throws, and `operator[]` adds an entry.
template <bool Throws> static Value mappedValue(CallContext &Call) {
  const Lookup Found = listedKeys(Call) ? lookUp(Call) : Lookup();
  if (!Found.Entry || (!Throws && !Found.Has->isTrue()))
    return {};
  Call.require(Found.Has);
  return {Call.Store.mapPointer(
      Found.Entry, entryTypeOf(Call), [&](const Region *Entry) {
        return Call.Store.field(Entry, fieldOfEntry(Call, 1));
      })};
}

static Value iteratorOf(CallContext &Call, const Term *AtEnd,
                        const Term *Entry = nullptr) {
  SmallVector<Member, 2> Parts{{&IsAtEnd, {AtEnd}}};
  if (Entry)
    Parts.push_back({&Pointee, {Entry}});
  const Provenance Rest =
      listedKeys(Call) ? unmodelled("a walk through a map") : Input;
  return {Call.Pool.aggregate(Call.Pool.symbol(Rest, NoType), Parts)};
}

/// Null unless it is one of the iterators that are made here.
static const Term *partOfIterator(const Term *Iterator,
                                  const HiddenPart &Wanted) {
  const Member *Part = listed(Iterator, Wanted);
  return Part ? Part->Content.T : nullptr;
}

static Value findKey(CallContext &Call) {
  const Lookup Found = lookUp(Call);
  return Found.Has ? iteratorOf(Call, Call.Pool.negate(Found.Has), Found.Entry)
                   : Value();
}

static Value endOfMap(CallContext &Call) {
  return givenMap(Call) || listedKeys(Call)
             ? iteratorOf(Call, Call.Pool.boolean(true))
             : Value();
}

static Value entryAt(CallContext &Call) {
  return {dereferences(Call)
              ? partOfIterator(Call.load(Call.object(), Call.objectType()).T,
                               Pointee)
              : nullptr};
}

static Value compareWithEnd(CallContext &Call) {
  const Term *A = partOfIterator(Call.value(0).T, IsAtEnd);
  const Term *B = partOfIterator(Call.value(1).T, IsAtEnd);
  if (!A || !B || (!A->isTrue() && !B->isTrue()))
    return {};
  const Term *Same = Call.Pool.both(A, B);
  return {Call.callee().Name == "operator==" ? Same : Call.Pool.negate(Same)};
}

ArrayRef<ModelRow> mapModels() {
  static constexpr ModelRow Rows[] = {
      {"std::*map::*map", makeFromList},
      {"std::*set::*set", makeFromList},
      {"std::*map::at", mappedValue<true>, 1},
      {"std::*map::operator[]", mappedValue<false>, 1},
      {"*iterator::operator*", entryAt, 0},
      {"std::*::count", contains, 1},
      {"std::*::contains", contains, 1},
      {"std::*::find", findKey, 1},
      {"std::*::end", endOfMap, 0},
      {"std::*::cend", endOfMap, 0},
      {"operator==", compareWithEnd, 2},
      {"operator!=", compareWithEnd, 2},
  };
  return Rows;
}

} // namespace launchlint
