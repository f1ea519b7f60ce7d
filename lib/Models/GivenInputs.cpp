// Turns what a user writes for an input of a trial into its value.
#include "Engine/Environment.h"
#include "Models/Model.h"
#include "Models/ModelTable.h"
#include "Models/Tensors.h"
#include "Platform/ElementTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static Error unlike(const Twine &Wanted) {
  return createStringError(inconvertibleErrorCode(), "takes " + Wanted);
}

static Expected<Value> elementTypeOf(TermPool &Pool, StringRef Name) {
  Name.consume_front("torch.");
  for (const ElementType &Each : ElementTypes)
    if (Name == Each.Name || Name == Each.OtherName)
      return Value{Pool.constant(Each.Number, ScalarType)};
  return unlike(
      "one of the types " +
      join(map_range(ElementTypes, std::mem_fn(&ElementType::Name)), ", "));
}

static Expected<Value> numberOf(TermPool &Pool, StringRef Text, TypeRef Type) {
  if (Type->Name == "ScalarType")
    return elementTypeOf(Pool, Text);
  for (const auto &[Name, Number] : Type->Enumerators)
    if (Name == Text)
      return Value{Pool.constant(Number, Type->Integer)};
  if (Type->Integer == BoolType &&
      (Text.equals_insensitive("true") || Text.equals_insensitive("false")))
    return Value{Pool.boolean(Text.equals_insensitive("true"))};
  const auto [Bits, Signed] = Type->Integer;
  const int64_t Least = Signed ? minIntN(Bits) : 0;
  const int64_t Most = maxIntN(std::min(Bits + !Signed, 64));
  if (int64_t Number = 0;
      to_integer(Text, Number, 10) && Number >= Least && Number <= Most)
    return Value{Pool.constant(Number, Type->Integer)};
  return unlike(Type->Enumerators.empty()
                    ? "a whole number from " + itostr(Least) + " to " +
                          itostr(Most)
                    : "a number, or one of " +
                          join(make_first_range(Type->Enumerators), ", "));
}

/// "2x3" or "2,3". A tensor with no axes has "()".
static Expected<SmallVector<Value>> numbersOf(TermPool &Pool, StringRef Text,
                                              IntType Type, int64_t Least) {
  SmallVector<Value> All;
  int64_t Product = 1;
  if (Text == "()")
    return All;
  for (const StringRef Part : split(Text, Text.contains(',') ? ',' : 'x')) {
    int64_t Number = 0;
    if (!to_integer(Part.trim(), Number, 10) || Number < Least ||
        Type.wrap(Number) != Number ||
        (Least == 0 &&
         MulOverflow(Product, std::max<int64_t>(Number, 1), Product)))
      return unlike("extents such as 2x64x16");
    All.push_back({Pool.constant(Number, Type)});
  }
  return All;
}

static Expected<Value> tensorOf(TermPool &Pool, StringRef Text,
                                const Term *Identity) {
  const auto [Extents, TypeName] = Text.split(':');
  Value Type;
  if (Error Bad = Text.contains(':')
                      ? elementTypeOf(Pool, TypeName).moveInto(Type)
                      : Error::success())
    return Bad;
  Expected<SmallVector<Value>> Axes = numbersOf(Pool, Extents, LongType, 0);
  if (!Axes)
    return Axes.takeError();
  return denseTensor(Pool, Identity, arrayOf(Pool, *Axes), Type);
}

static Expected<Value> valueOf(TermPool &Pool, StringRef Text, TypeRef Type,
                               const Term *Input) {
  const bool IsNone = Text.equals_insensitive("none");
  // The characters that a pointer leads to.
  if (Type.isNull())
    return Value{Pool.text(Text)};
  if (Type->isInteger())
    return numberOf(Pool, Text, Type);
  if (double Number = 0; Type->isFloating())
    return to_float(Text, Number) ? Expected<Value>(Value{Pool.real(Number)})
                                  : unlike("a number");
  if (Type->isPointer() && IsNone)
    return Value{Pool.constant(0, SizeType)};
  if (Type->isPointer() && Type->Element->is(ir::TypeKind::Char)) {
    TermPool::keepNonZero(Input);
    return Value{Input};
  }
  if (isString(Type))
    return stringOf(Pool, {Pool.text(Text)});
  if (Type->has(ir::Type::System) &&
      is_contained({"Tensor", "TensorView"}, Type->Name))
    return tensorOf(Pool, Text, Input);
  const TypeRef Held = Type->argument(0);
  if (Type->Name == "optional" && IsNone)
    return optionalOf(Pool, {});
  if (Type->Name == "optional") {
    Expected<Value> Content =
        valueOf(Pool, Text, Held,
                Pool.symbol(Source::Input, Held->Integer, describe(Input)));
    return Content ? optionalOf(Pool, *Content) : std::move(Content);
  }
  if (Held->isInteger() && is_contained({"vector", "ArrayRef"}, Type->Name)) {
    Expected<SmallVector<Value>> All =
        numbersOf(Pool, Text, Held->Integer, INT64_MIN);
    if (!All)
      return All.takeError();
    return Type->Name == "vector" ? vectorOf(Pool, *All)
                                  : listOfSizes(Pool, arrayOf(Pool, *All));
  }
  return unlike(
      Type->isPointer()
          ? "only 'none'; what it points to can be given as NAME[0] or "
            "NAME->FIELD"
          : "no value as a whole; its fields can be given as NAME.FIELD");
}

Value ModelTable::given(Environment &Env, const Term *Input, TypeRef Type) {
  const std::string Name = wordsFor(Input);
  if (Name.empty() || Type->isReference())
    return {};
  std::string &Problem = Env.TrialInputs[Name];
  const auto &Given = Env.Opts.Tried->Inputs;
  // An optional parameter often ends in an underscore that Python's lacks.
  const auto Found = Given.contains(Name)
                         ? Given.find(Name)
                         : Given.find(StringRef(Name).rtrim('_').str());
  if (Found == Given.end())
    return {};
  Expected<Value> Made =
      launchlint::valueOf(Env.Pool, Found->second, Type, Input);
  if (Made)
    return *Made;
  const std::string Why = toString(Made.takeError());
  if (Problem.empty())
    Problem = "'" + Name + "' " + Why + ", not '" + Found->second + "'";
  return {};
}

} // namespace launchlint
