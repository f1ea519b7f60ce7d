// Strings, as far as code compares, measures and parses them. The array of a
// string's characters holds the whole text as one term.
#include "Models/Model.h"
#include "Symbolic/Spelled.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

constexpr HiddenPart Characters{"a std::string's data"};
constexpr HiddenPart WholeText{""};
constexpr Provenance UnknownText = unmodelled("a string that is not followed");

bool isString(TypeRef Type) {
  const TypeRef Class = Type.withoutReference();
  return Class->has(ir::Type::Standard) &&
         is_contained({"basic_string", "basic_string_view"}, Class->Name) &&
         Class->argument(0)->is(ir::TypeKind::Char);
}

static bool pointsToCharacters(TypeRef Type) {
  return Type->isPointer() && Type.pointee()->is(ir::TypeKind::Char);
}

static Value textIn(CallContext &Call, Value Array) {
  return mapChoices(Call.Pool, Array, [&](Value Arm) -> Value {
    if (Arm.T->Type == TextType)
      return Arm;
    // Nothing is lost of what an unknown array holds.
    return {Arm.T->is(Op::Symbol)
                ? Call.Pool.part(Arm.T, &WholeText, TextType, "")
                : Call.Pool.lostAfter(Arm.T, TextType, UnknownText)};
  });
}

Value textOfString(CallContext &Call, Value String) {
  return mapChoices(Call.Pool, String, [&](Value Arm) {
    return textIn(Call, Call.Store.partOf(Arm, &Characters, NoType, ""));
  });
}

static Value textAt(CallContext &Call, Value Pointer) {
  return mapChoices(Call.Pool, Pointer, [&](Value Arm) -> Value {
    const Region *First = Arm.T->is(Op::Select)
                              ? nullptr
                              : Call.Store.target(Arm.T, &ir::CharType);
    if (!First || First->Kind != Storage::Element ||
        !First->Index->isConstant())
      return {Call.Pool.lostAfter(Arm.T, TextType, UnknownText)};
    const Value Whole = textIn(Call, Call.read(First->Parent));
    if (!Whole.T->isText())
      return First->Index->isFalse()
                 ? Whole
                 : Value{Call.Pool.lostAfter(Whole.T, TextType, UnknownText)};
    const StringRef Rest = Whole.T->Name.substr(First->Index->Number);
    return {Call.Pool.text(Rest.take_front(Rest.find('\0')))};
  });
}

Value textOfArgument(CallContext &Call, unsigned Index) {
  const TypeRef Type = Call.parameterType(Index);
  if (Type.isNull() || (!isString(Type) && !pointsToCharacters(Type)))
    return {};
  return isString(Type) ? textOfString(Call, Call.value(Index))
                        : textAt(Call, Call.argument(Index));
}

/// The operands' texts, with a method's object first. Fewer if one is no
/// string.
static SmallVector<Value, 2> textsOf(CallContext &Call, size_t Wanted) {
  SmallVector<Value, 2> Texts;
  if (Call.object() && !Call.callee().has(ir::Function::Constructor) &&
      Call.callee().Name != "operator=") {
    if (!isString(Call.objectType()))
      return {};
    Texts.push_back(
        textOfString(Call, Call.load(Call.object(), Call.objectType())));
  }
  for (unsigned Index = 0; Index < Call.size() && Texts.size() < Wanted;
       ++Index) {
    const Value Text = textOfArgument(Call, Index);
    if (!Text)
      break;
    Texts.push_back(Text);
  }
  return Texts;
}

/// What \p Change makes of each constant that \p Text chooses from; empty if it
/// may be any other text.
static Value mapTexts(CallContext &Call, Value Text,
                      llvm::function_ref<Value(StringRef)> Change) {
  return mapChoices(Call.Pool, Text, [&](Value Arm) {
    return Arm.T->isText() ? Change(Arm.T->Name) : Value();
  });
}

Value stringOf(TermPool &Pool, Value Text) {
  return {Pool.aggregate(nullptr, {{&Characters, Text}})};
}

static Value setString(CallContext &Call) {
  const auto IsGiven = [&](unsigned Index) {
    return Index < Call.size() && !Call.isDefault(Index);
  };
  const SmallVector<Value, 2> Texts = textsOf(Call, 1);
  if (!isString(Call.objectType()) || IsGiven(1) ||
      (Texts.empty() && Call.size() != 0))
    return {};
  Call.assign(Call.object(), Call.objectType(),
              stringOf(Call.Pool,
                       Texts.empty() ? Value{Call.Pool.text("")} : Texts[0]));
  return {Call.object()};
}

static Value convertString(CallContext &Call) {
  return Call.callee().has(ir::Function::Conversion) &&
                 isString(Call.objectType())
             ? stringOf(Call.Pool, textsOf(Call, 1)[0])
             : Value();
}

/// Also `operator[]` and `at`.
static Value characterAt(CallContext &Call) {
  if (!isString(Call.objectType()))
    return {};
  const Term *Index =
      Call.size() == 0 ? Call.Pool.constant(0, LongType) : Call.argument(0).T;
  return {Call.Store.mapPointer(
      Call.object(), Call.objectType(), [&](const Region *Whole) {
        return Call.Store.element(Call.Store.hidden(Whole, Characters), Index,
                                  &ir::CharType);
      })};
}

static Value length(CallContext &Call) {
  const SmallVector<Value, 2> Texts = textsOf(Call, 1);
  return Texts.empty()
             ? Value()
             : mapTexts(Call, Texts[0], [&](StringRef Text) {
                 return Value{Call.Pool.constant(Text.size(), SizeType)};
               });
}

static Value isEmpty(CallContext &Call) {
  const SmallVector<Value, 2> Texts = textsOf(Call, 1);
  return {Texts.empty()
              ? nullptr
              : Call.Pool.binary(Op::Equal, Texts[0].T, Call.Pool.text(""))};
}

/// For two texts that are both spelled out.
static Value mapPair(CallContext &Call,
                     llvm::function_ref<Value(StringRef, StringRef)> Change) {
  const SmallVector<Value, 2> Texts = textsOf(Call, 2);
  if (Texts.size() != 2)
    return {};
  return mapTexts(Call, Texts[0], [&](StringRef A) {
    return mapTexts(Call, Texts[1], [&](StringRef B) { return Change(A, B); });
  });
}

template <bool Wanted> static Value equality(CallContext &Call) {
  const SmallVector<Value, 2> Texts = textsOf(Call, 2);
  if (Texts.size() != 2)
    return {};
  const Term *Same = Call.Pool.binary(Op::Equal, Texts[0].T, Texts[1].T);
  return {Wanted ? Same : Call.Pool.negate(Same)};
}

/// Only the sign of the result is meant.
static Value order(CallContext &Call) {
  constexpr IntType Int{32, true};
  TermPool &Pool = Call.Pool;
  if (const Value Known = mapPair(Call, [&](StringRef A, StringRef B) {
        return Value{Pool.constant(A.compare(B), Int)};
      }))
    return Known;
  const Value Same = equality<true>(Call);
  if (!Same)
    return {};
  const bool IsOfInputs = llvm::any_of(
      textsOf(Call, 2), [](Value Text) { return isRunTimeValue(Text.T); });
  const Term *IsBefore = Pool.symbol(
      IsOfInputs ? RunTimeValue : unmodelled("the order of two strings"),
      BoolType);
  return {Pool.select(
      Same.T, Pool.constant(0, Int),
      Pool.select(IsBefore, Pool.constant(-1, Int), Pool.constant(1, Int)))};
}

static Value concatenate(CallContext &Call) {
  const Value Text = mapPair(Call, [&](StringRef A, StringRef B) {
    return Value{Call.Pool.text((A + B).str())};
  });
  if (!Text || !Call.object())
    return Text ? stringOf(Call.Pool, Text) : Text;
  Call.assign(Call.object(), Call.objectType(), stringOf(Call.Pool, Text));
  return {Call.object()};
}

/// In base ten, and with no interest in where the number ends.
static Value parseInteger(CallContext &Call) {
  const IntType Type = Call.type()->Integer;
  const SmallVector<Value, 2> Texts = textsOf(Call, 1);
  const bool IsPlain =
      !Texts.empty() && (Call.size() < 2 || Call.argument(1).T->isFalse()) &&
      (Call.size() < 3 ||
       Call.argument(2).T == Call.Pool.constant(10, {32, true}));
  const Value Known =
      !IsPlain ? Value() : mapTexts(Call, Texts[0], [&](StringRef Text) {
        int64_t Number = 0;
        Text = Text.ltrim();
        return !Text.consumeInteger(10, Number) && Type.wrap(Number) == Number
                   ? Value{Call.Pool.constant(Number, Type)}
                   : Value();
      });
  return Known ? Known : Call.extracted();
}

ArrayRef<ModelRow> stringModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"std::basic_string*::basic_string*", setString},
      {"std::basic_string*::operator=", setString, 1},
      {"std::basic_string::operator *", convertString, 0},
      {"std::basic_string*::c_str", characterAt, 0},
      {"std::basic_string*::data", characterAt, 0},
      {"std::basic_string*::front", characterAt, 0},
      {"std::basic_string*::at", characterAt, 1},
      {"std::basic_string*::operator[]", characterAt, 1},
      {"std::basic_string*::size", length, 0},
      {"std::basic_string*::length", length, 0},
      {"std::basic_string*::empty", isEmpty, 0},
      {"std::basic_string*::compare", order, 1},
      {"std::basic_string::operator+=", concatenate, 1},
      {"std::basic_string::append", concatenate, 1},
      {"std::operator==", equality<true>, 2},
      {"std::operator!=", equality<false>, 2},
      {"std::operator+", concatenate, 2},
      {"strlen", length, 1},
      {"strcmp", order, 2},
      {"atoi", parseInteger, 1},
      {"atol", parseInteger, 1},
      {"atoll", parseInteger, 1},
      {"std::stoi", parseInteger},
      {"std::stol", parseInteger},
      {"std::stoll", parseInteger},
      {"std::stoul", parseInteger},
      {"std::stoull", parseInteger},
      {"strtol", parseInteger, 3},
      {"strtoll", parseInteger, 3},
      {"strtoul", parseInteger, 3},
      {"strtoull", parseInteger, 3},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
