// Whether a map or a set that comes from outside has a key. That is one more
// input, and the same however the code asks.
#include "Models/Model.h"

using namespace clang;

namespace launchlint {

constexpr HiddenPart IsAtEnd{""};

/// Null unless the object is such a map or set.
static const Term *givenMap(CallContext &Call) {
  const Term *Map = Call.load(Call.object(), Call.objectType()).T;
  return llvm::is_contained(
             {"map", "unordered_map", "set", "unordered_set"},
             Call.objectType()->getAsCXXRecordDecl()->getName()) &&
                 Map->is(Op::Symbol) && Map->Sources == Input
             ? Map
             : nullptr;
}

/// Null unless the key is a constant: two unknown keys may be the same.
static const Term *hasKey(CallContext &Call) {
  const Term *Map = givenMap(Call);
  if (!Map)
    return nullptr;
  const Value Text = textOfArgument(Call, 0);
  const Term *Key = Text ? Text.T : Call.value(0).T;
  if (!Key->isText() && !Key->isConstant())
    return nullptr;
  // Code that was not followed may have added the key, or erased it.
  return Map->Choice == Freedom::Free
             ? Call.property(Map, "contains", BoolType, Key)
             : Call.Pool.symbol(PresumedInput, BoolType,
                                "contains(" + describe(Key) + ")");
}

static Value contains(CallContext &Call) { return {hasKey(Call)}; }

static Value iteratorOf(CallContext &Call, const Term *AtEnd) {
  return {Call.Pool.aggregate(Call.Pool.symbol(Input, NoType),
                              {{&IsAtEnd, {AtEnd}}})};
}

static Value findKey(CallContext &Call) {
  const Term *Has = hasKey(Call);
  return Has ? iteratorOf(Call, Call.Pool.negate(Has)) : Value();
}

static Value endOfMap(CallContext &Call) {
  return givenMap(Call) ? iteratorOf(Call, Call.Pool.boolean(true)) : Value();
}

static Value compareWithEnd(CallContext &Call) {
  const auto AtEnd = [&](unsigned Index) -> const Term * {
    const Term *Iterator = Call.value(Index).T;
    return Iterator->is(Op::Aggregate) && Iterator->Members.size() == 1 &&
                   Iterator->Members[0].Key == &IsAtEnd
               ? Iterator->Members[0].Content.T
               : nullptr;
  };
  const Term *A = AtEnd(0);
  const Term *B = AtEnd(1);
  if (!A || !B || (!A->isTrue() && !B->isTrue()))
    return {};
  const Term *Same = Call.Pool.both(A, B);
  return {Call.callee().getOverloadedOperator() == OO_EqualEqual
              ? Same
              : Call.Pool.negate(Same)};
}

ArrayRef<ModelRow> mapModels() {
  static constexpr ModelRow Rows[] = {
      {"std::*::count", contains, 1},    {"std::*::contains", contains, 1},
      {"std::*::find", findKey, 1},      {"std::*::end", endOfMap, 0},
      {"std::*::cend", endOfMap, 0},     {"operator==", compareWithEnd, 2},
      {"operator!=", compareWithEnd, 2},
  };
  return Rows;
}

} // namespace launchlint
