#include "Facts/Scenarios.h"
#include "Symbolic/Bounds.h"
#include "Symbolic/Polynomial.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;

namespace launchlint {

/// A warp, which is also wider than any vector.
constexpr int64_t LeastTile = 32;
constexpr int64_t LargestTile = 1 << 24;

static bool isFree(const Term *Symbol) {
  return Symbol->has(Input | Device) && Symbol->isInteger();
}

InputSet freeInputsOf(ArrayRef<const Term *> Terms) {
  SmallVector<const Term *> Found;
  if (any_of(Terms, [](const Term *T) { return T && T->has(Input | Device); }))
    forEachSymbol(Terms, [&](const Term *Symbol) {
      if (isFree(Symbol))
        Found.push_back(Symbol);
    });
  sort(Found, [](const Term *A, const Term *B) { return A->Id < B->Id; });
  return {Found.begin(), Found.end()};
}

void shrink(Model &Numbers, ArrayRef<const Term *> Inputs,
            function_ref<bool(Model &)> StillFails) {
  for (const Term *Input : Inputs) {
    int64_t Least = Numbers.evaluate(Input).value_or(0);
    const auto Try = [&](int64_t Number) {
      Numbers.set(Input, Number);
      const bool Fails = Number >= Bounds().least(Input) &&
                         Number <= Bounds().greatest(Input) &&
                         StillFails(Numbers);
      Numbers.set(Input, Least = Fails ? Number : Least);
      return Fails;
    };
    if (Input->Type == BoolType || Input->Type == TextType ||
        Input->has(Device) || Least == 1 || Try(1) || Least <= 0)
      continue;
    // Steps that are powers of two keep a multiple of a tile what it is.
    for (int64_t Step = bit_floor<uint64_t>(Least); Step != 0; Step /= 2)
      if (Step < Least)
        Try(Least - Step);
  }
}

std::string inputsText(ArrayRef<const Term *> Inputs,
                       function_ref<int64_t(const Term *)> NumberOf) {
  SmallVector<std::string> Parts;
  for (const Term *Input : Inputs)
    if (const std::string Name = wordsFor(Input); !Name.empty())
      Parts.push_back("'" + Name + "' is " + itostr(NumberOf(Input)));
  return join(Parts, " and ");
}

Scenario::Scenario(TermPool &Pool, Model Numbers)
    : Inputs(std::move(Numbers)),
      Settle(Pool, [this, &Pool](const Term *T) -> const Term * {
        if (T->is(Op::AfterLoop))
          return Settle.apply(T->Operands[0]);
        if (!T->has(Input | Device | TripCount))
          return T;
        return T->is(Op::Symbol) && isFree(T)
                   ? Pool.constant(Inputs.evaluate(T).value_or(0), T->Type)
                   : nullptr;
      }) {}

Scenarios::Scenarios(TermPool &Pool, const Target &Limits, int64_t DeviceMemory,
                     const LaunchTerms &Launch, ArrayRef<const Term *> InKernel)
    : Pool(Pool), Launch(Launch) {
  SmallVector<const Term *> Sizes(Launch.Sizes);
  append_range(Sizes, Launch.Grid);
  append_range(Sizes, Launch.Block);
  Sizes.push_back(Launch.SharedBytes);
  SmallVector<const Term *> All(InKernel);
  append_range(All, Sizes);
  Inputs = freeInputsOf(All);
  Admitted.Tolerated = Launch.Guards;
  const auto Confine = [&](const Term *Size, int64_t Least, uint64_t Most) {
    Size = Pool.convert(Size, LongType);
    if (!Size->has(Lost | Opaque))
      Admitted.Tolerated.append(
          {Pool.binary(Op::Less, Pool.constant(Least - 1, LongType), Size),
           Pool.binary(
               Op::Less, Size,
               Pool.constant(static_cast<int64_t>(Most) + 1, LongType))});
  };
  const Term *Threads = Pool.constant(1, LongType);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Confine(Launch.Grid[Axis], 1, Limits.Grid[Axis]);
    Confine(Launch.Block[Axis], 1, Limits.Block[Axis]);
    Threads = Pool.binary(Op::Mul, Threads, Launch.Block[Axis]);
  }
  Confine(Threads, 1, Limits.ThreadsPerBlock);
  if (!Launch.SharedBytes->isConstant())
    Confine(Launch.SharedBytes, 0, MostOrdinaryShared);
  const Term *Bytes = Pool.constant(0, LongType);
  for (const Term *Size : Launch.Sizes)
    if (Size->Sources == Input)
      Bytes = Pool.binary(Op::Add, Bytes, Size);
  Confine(Bytes, 0, DeviceMemory);
  for (const Term *Size : Sizes)
    if (Size->has(Input) && !Size->has(Lost | Opaque))
      Unwrapped.push_back(Pool.binary(Op::Equal, Pool.widened(Size), Size));
  findTiles(All);
}

/// A tile is what the code divides an input by, or what a thread's index is
/// made of where it is compared with the input.
void Scenarios::findTiles(ArrayRef<const Term *> InKernel) {
  const auto Note = [&](const Term *Of, int64_t Tile) {
    for (const Term *Input : freeInputsOf(Of))
      if (int64_t &Known = Tiles[Input]; Tile > 0 && Tile <= LargestTile &&
                                         std::lcm(Known, Tile) <= LargestTile)
        Known = std::lcm(Known, Tile);
  };
  for (const Term *Input : Inputs)
    Tiles[Input] = LeastTile;
  SmallVector<const Term *> Tiled;
  anyPart(InKernel, [&](const Term *Part) {
    if (Part->has(Input) && (constantDivisorOf(Part) != 0 ||
                             (Part->is(Op::Less) && Part->has(Thread))))
      Tiled.push_back(Part);
    return false;
  });
  for (const Term *Part : Tiled) {
    if (!Part->is(Op::Less)) {
      // In `n / 4 / 256` the tile is the product.
      int64_t Tile = constantDivisorOf(Part);
      anyPart(Part->Operands[0], [&](const Term *Inner) {
        const int64_t Divisor = constantDivisorOf(Inner);
        Tile *= Divisor != 0 && Divisor < LargestTile ? Divisor : 1;
        return Divisor != 0;
      });
      // A kind block has whole warps.
      Note(Part, mentions(Launch.Block[0], Part) ? Tile * LeastTile : Tile);
      continue;
    }
    for (const Term *Side : Part->inputs())
      for (const Polynomial Sum = polynomialOf(Pool, Side);
           const auto &[Product, Coefficient] : Sum.parts())
        if (!Product.empty())
          Note(Part, std::abs(Coefficient));
    for (const Term *Width : Launch.Block)
      Note(Part, Width->isConstant() ? Width->Number : 0);
  }
}

/// Code that halves wants a power of two as well.
bool Scenarios::isRound(const Term *Input, int64_t Number) const {
  return Number > 0 && Number % tileOf(Input) == 0 &&
         (isPowerOf2_64(Number / tileOf(Input)) || Number == Common);
}

bool Scenarios::admits(Model &Numbers) const {
  return Admitted.isSatisfiedBy(Numbers) &&
         all_of(Unwrapped,
                [&](const Term *Each) { return Numbers.holds(Each); });
}

Scenario *Scenarios::intern(Model Numbers) {
  std::vector<int64_t> Key;
  for (const Term *Input : Inputs)
    Key.push_back(Numbers.evaluate(Input).value_or(0));
  return &Made.try_emplace(Key, Pool, std::move(Numbers)).first->second;
}

Scenario *Scenarios::varied(Scenario &From,
                            function_ref<int64_t(const Term *, int64_t)> Wish) {
  SmallVector<int64_t> Wishes;
  Model Numbers = From.Inputs;
  for (const Term *Input : Inputs) {
    Bounds Always;
    Wishes.push_back(
        std::clamp(Wish(Input, From.Inputs.evaluate(Input).value_or(0)),
                   Always.least(Input), Always.greatest(Input)));
    Numbers.set(Input, Wishes.back());
  }
  if (admits(Numbers))
    return intern(std::move(Numbers));
  Numbers = From.Inputs;
  // One input's change may make room for an earlier one's.
  for (unsigned Pass = 0; Pass < 2; ++Pass)
    for (const auto [Input, Wished] : zip(Inputs, Wishes)) {
      const int64_t Old = Numbers.evaluate(Input).value_or(0);
      SmallVector<int64_t> Tries{Wished};
      if (Old > Wished && !isRound(Input, Old) && Wished % Tiles[Input] == 0 &&
          Wished > 0 && Old < INT32_MAX - LargestTile)
        Tries.push_back(Wished * static_cast<int64_t>(
                                     PowerOf2Ceil(divideCeil(Old, Wished))));
      for (int64_t Half = Wished / 2 + Wished % 2;
           Half > std::max<int64_t>(Old, 1); Half /= 2)
        Tries.push_back(Half);
      for (int64_t Twice = Wished == 1 ? 2 : Old;
           Twice < std::min(Old, LargestTile); Twice *= 2)
        Tries.push_back(Twice);
      if (Old != Wished && none_of(Tries, [&](int64_t Number) {
            Numbers.set(Input, Number);
            return admits(Numbers);
          }))
        Numbers.set(Input, Old);
    }
  return admits(Numbers) ? intern(std::move(Numbers)) : &From;
}

Scenario &Scenarios::least(Scenario &From,
                           function_ref<bool(Scenario &)> StillFails) {
  Model Numbers = From.Inputs;
  // The youngest are the axes that no code names.
  shrink(Numbers, to_vector(reverse(Inputs)), [&](Model &Smaller) {
    return admits(Smaller) && StillFails(*intern(Smaller));
  });
  return *intern(std::move(Numbers));
}

static bool isCount(const Term *Input) {
  return Input->Type.Bits >= AxisType.Bits && !Input->has(Device);
}

Scenario *Scenarios::kind() {
  if (Kind)
    return *Kind;
  Solution Any = solve(Admitted);
  if (!Any.Inputs)
    return *(Kind = nullptr);
  // An option that is given has guards of its own, on inputs that are never
  // varied.
  Query WithOptions = Admitted;
  for (const Term *Flag : Inputs)
    if (Flag->Type == BoolType) {
      WithOptions.Required.push_back(Flag);
      if (Any.Inputs->holds(Flag))
        continue;
      if (Solution Given = solve(WithOptions); Given.Inputs)
        Any = std::move(Given);
      else
        WithOptions.Required.pop_back();
    }
  Scenario Least(Pool, std::move(*Any.Inputs));
  Common = LeastTile;
  for (const Term *Input : Inputs)
    Common = std::min(std::lcm(Common, Tiles[Input]), LargestTile + 1);
  // Equal inputs suit each other best.
  Model Equal = Least.Inputs;
  for (const Term *Input : Inputs)
    Equal.set(Input, std::min(Common, Bounds().greatest(Input)));
  Scenario *Found =
      Common <= LargestTile && admits(Equal) &&
              none_of(Inputs,
                      [](const Term *Each) { return Each->has(Device); })
          ? intern(std::move(Equal))
          : varied(Least,
                   [&](const Term *Input, int64_t) { return Tiles[Input]; });
  // A guard may tie an input to one that the launch does not use, which must
  // then move with it.
  if (any_of(Inputs, [&](const Term *Input) {
        return isCount(Input) && Found->numberOf(Input) == 1;
      })) {
    for (const Term *Input : Inputs)
      if (isCount(Input))
        WithOptions.Required.push_back(Pool.binary(
            Op::Equal, Input, Pool.constant(Tiles[Input], Input->Type)));
    if (Solution Whole = solve(WithOptions);
        Whole.Inputs && admits(*Whole.Inputs))
      Found = intern(std::move(*Whole.Inputs));
  }
  return *(Kind = Found == &Least ? nullptr : Found);
}

bool Scenarios::isKind(const Term *Input) {
  Model Numbers = kind()->Inputs;
  const int64_t Number = Numbers.evaluate(Input).value_or(0);
  const int64_t Tile = Tiles[Input];
  if (isRound(Input, Number) || Input->has(Device) ||
      Bounds().greatest(Input) < Tile)
    return true;
  if (Number >= Tile || (Number != 0 && !isPowerOf2_64(Number)))
    return false;
  Numbers.set(Input, Tile);
  return freeInputsOf(Launch.Block).contains(Input) ||
         !all_of(Launch.Guards,
                 [&](const Term *Guard) { return Numbers.mayHold(Guard); });
}

Scenario *Scenarios::withRemainders(Scenario &From, bool WithProducts) {
  SmallVector<const Term *> Quotients;
  anyPart(Launch.Grid, [&](const Term *Part) {
    if (Part->is(Op::Div) || Part->is(Op::Shr))
      Quotients.push_back(Part);
    return false;
  });
  DenseMap<const Term *, int64_t> Extra;
  for (const Term *Quotient : Quotients) {
    const int64_t Divisor =
        Quotient->is(Op::Shr)
            ? constantDivisorOf(Quotient)
            : From.numberOf(Quotient->Operands[1]).value_or(0);
    InputSet Factors = freeInputsOf(Quotient->Operands[0]);
    Factors.set_subtract(freeInputsOf(Quotient->Operands[1]));
    for (const Term *Input : Factors)
      Extra[Input] = std::max<int64_t>(
          Extra[Input], Factors.size() == 1 ? Divisor / 2 : WithProducts);
  }
  return varied(From, [&](const Term *Input, int64_t Old) {
    return Old + Extra.lookup(Input);
  });
}

} // namespace launchlint
