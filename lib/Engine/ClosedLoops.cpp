// Runs a kernel's loop once, for a round whose number is a symbol. A variable
// to which each round adds the same amount is then known in all of them.
#include "Engine/Interpreter.h"
#include "Symbolic/Bisection.h"
#include "Symbolic/Polynomial.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

constexpr Provenance Varying = unmodelled("a variable that a loop changes");

namespace {
/// What a round adds to a number, or to a pointer to these Elements.
struct Stride {
  const Term *Amount = nullptr;
  TypeRef Elements;
};

class ClosedLoopRunner : public Component {
public:
  ClosedLoopRunner(Interpreter &I, uint32_t Index)
      : Component(I, I.M), Active{Index} {}
  bool run(const State &Entry);
  void runLast(const State &First, const State &Second);

private:
  std::optional<State> runRound();
  Stride strideBetween(const Term *Old, const Term *New);
  const Term *advanced(const Term *From, Stride By, const Term *Times);
  bool close(const State &First, State Second);
  void leave(const Path *Entered, bool IsClosed);
  void note(Act Is) {
    M.notify(&Observer::acted, nullptr,
             Access{.Taken = Head.Taken,
                    .Stack = M.Top->Step,
                    .Is = Is,
                    .Content = Round});
  }
  SmallVector<size_t, 2> marks() const {
    return map_to_vector<2>(M.Observers, std::mem_fn(&Observer::mark));
  }
  void rewind(ArrayRef<size_t> Marks) {
    for (const auto [Watching, Mark] : zip(M.Observers, Marks))
      Watching->rewind(Mark);
    Active.Exits.clear();
  }

  LoopRun Active;
  const Term *Round = nullptr, *Continues = nullptr;
  /// The state that starts that round.
  State Head;
  /// For the closed form of each variable in it, the first value and the
  /// stride.
  DenseMap<const Term *, std::pair<const Term *, Stride>> Guesses;
};
} // namespace

/// The condition on which a path that has come \p From there goes \p To there.
static const Term *conditionBetween(TermPool &Pool, const Path *From,
                                    const Path *To) {
  const Term *All = Pool.boolean(true);
  for (; To && To != From; To = To->Before)
    All = Pool.both(To->Condition, All);
  return All;
}

/// The state that starts the next round, if there is one.
std::optional<State> ClosedLoopRunner::runRound() {
  const SaveAndRestore Inside(M.Top->Innermost, &Active);
  Active.Back.clear();
  I.Exec.runBlocks(Active.Index, Head);
  if (Active.Back.empty() || M.Result.Aborted)
    return std::nullopt;
  State Next = Store.merge(std::move(Active.Back));
  // What a round declares does not come round again.
  erase_if(Next.Store, [&](const Binding &Now) {
    return none_of(Head.Store,
                   [&](const Binding &Then) { return Then.Root == Now.Root; });
  });
  return Next;
}

Stride ClosedLoopRunner::strideBetween(const Term *Old, const Term *New) {
  TypeRef Elements;
  if (New->is(Op::Address)) {
    const Region *To = New->Place;
    const Region *From =
        Old->is(Op::Select) ? nullptr : Store.target(Old, To->Type);
    if (!From || To->Kind != Storage::Element)
      return {};
    if (To->Parent == From)
      return {To->Index, To->Type};
    if (From->Kind != Storage::Element || From->Parent != To->Parent ||
        (From->Type != To->Type && !From->Index->isFalse()))
      return {};
    std::tie(Old, New, Elements) = std::tuple(From->Index, To->Index, To->Type);
  }
  if (Old->Type.Bits <= 1 || New->Type != Old->Type || Old->is(Op::Address))
    return {};
  if (New->is(Op::Add) && !Old->isConstant() &&
      is_contained(New->inputs(), Old))
    return {New->Operands[New->Operands[0] == Old], Elements};
  const Polynomial Added = polynomialOf(Pool, New) - polynomialOf(Pool, Old);
  return {Added.isValid() ? Added.toTerm(Pool) : nullptr, Elements};
}

const Term *ClosedLoopRunner::advanced(const Term *From, Stride By,
                                       const Term *Times) {
  const IntType Type = By.Elements.isNull() ? From->Type : LongType;
  const Term *Distance = Pool.binary(Op::Mul, Pool.convert(Times, Type),
                                     Pool.convert(By.Amount, Type));
  return By.Elements.isNull() ? Pool.binary(Op::Add, From, Distance)
                              : Store.advance(From, Distance, By.Elements);
}

/// Guesses the strides from the step to the \p Second round, and keeps those
/// that any round bears out. Fails if the loop's end depends on another
/// computation.
bool ClosedLoopRunner::close(const State &First, State Second) {
  Round = Pool.symbol(Thread, LongType, "iteration");
  TermPool::keepNonNegative(Round);
  SmallPtrSet<const Term *, 8> Forgotten, Computed;
  const auto Forget = [&](const Term *New, bool WasCounter) {
    const Term *Unknown = New->Why && New->Why->Kind != Cause::Unmodelled
                              ? Pool.lostAfter(New, New->Type, Varying)
                              : Pool.symbol(Varying, New->Type);
    Forgotten.insert(Unknown);
    if (WasCounter && !New->has(Lost))
      Computed.insert(Unknown);
    return Value{Unknown};
  };
  Head = std::move(Second);
  Head.Taken = First.Taken;
  Store.mapChanges(First, Head, [&](Value Old, Value New) {
    const Stride By = strideBetween(Old.T, New.T);
    if (!By.Amount || By.Amount->has(Lost))
      return Forget(New.T, false);
    const Term *Closed = advanced(Old.T, By, Round);
    Guesses[Closed] = {Old.T, By};
    return Value{Closed};
  });
  const auto Marks = marks();
  for (unsigned Tries = 1; !exceeds(Tries, Budget::WideningRounds); ++Tries) {
    rewind(Marks);
    note(Act::LoopStart);
    std::optional<State> Next = runRound();
    if (!Next)
      return M.Result.Aborted.has_value();
    bool IsStable = true;
    Store.mapChanges(Head, *Next, [&](Value Old, Value New) {
      const Stride Guess = Guesses.lookup(Old.T).second;
      const Stride By = Guess.Amount ? strideBetween(Old.T, New.T) : Stride();
      if (Forgotten.contains(Old.T) ||
          (By.Amount && By.Elements == Guess.Elements &&
           polynomialOf(Pool, By.Amount) == polynomialOf(Pool, Guess.Amount)))
        return Old;
      IsStable = false;
      return Forget(New.T, Guess.Amount != nullptr);
    });
    Continues = conditionBetween(Pool, Head.Taken, Next->Taken);
    if (anyPart(Continues,
                [&](const Term *Part) { return Computed.contains(Part); }))
      return false;
    if (IsStable) {
      note(Act::LoopEnd);
      M.Result.Loops[Round] = {Continues, M.Result.Accesses.size()};
      return true;
    }
    Head.Store = std::move(Next->Store);
  }
  return false;
}

/// The loop ends at some point, so its ways out together constrain nothing.
void ClosedLoopRunner::leave(const Path *Entered, bool IsClosed) {
  const auto ShareOf = [&](const Edge &Exit) {
    double Share = 1;
    for (const Path *Step = Exit.Carried.Taken; Step && Step != Entered;
         Step = Step->Before)
      Share *= Step->Share;
    return Share;
  };
  double Sum = 0;
  for (const Edge &Exit : Active.Exits)
    Sum += ShareOf(Exit);
  for (Edge &Exit : Active.Exits) {
    const Path *&Taken = Exit.Carried.Taken;
    if (IsClosed)
      Taken =
          Active.Exits.size() == 1
              ? Entered
              : extend(Pool, Entered, conditionBetween(Pool, Entered, Taken),
                       ShareOf(Exit) / Sum);
    I.Exec.send(Exit.From, Exit.To, std::move(Exit.Carried));
  }
}

bool ClosedLoopRunner::run(const State &Entry) {
  const auto AtEntry = marks();
  Head = Entry;
  for (unsigned Done = 1;; ++Done) {
    const auto Marks = marks();
    std::optional<State> Next = runRound();
    if (!Next) {
      leave(Head.Taken, /*IsClosed=*/false);
      return true;
    }
    if (M.Settings.Given && Active.Exits.empty() &&
        Done < limitOf(Tuning::ExactRounds) && M.Steps < M.Settings.Steps / 2) {
      Head = std::move(*Next);
      continue;
    }
    rewind(Marks);
    if (!close(State(Head), std::move(*Next))) {
      rewind(AtEntry);
      return false;
    }
    leave(Head.Taken, /*IsClosed=*/true);
    return true;
  }
}

void ClosedLoopRunner::runLast(const State &First, const State &Second) {
  const size_t Launches = M.Result.Launches.size(),
               Misses = M.Result.Misses.size();
  const auto Marks = marks();
  const bool IsClosed = close(First, Second) && !M.Result.Aborted;
  rewind(Marks);
  M.Result.Launches.resize(Launches);
  M.Result.Misses.resize(Misses);
  SmallVector<const Term *> Tests;
  if (IsClosed)
    addConjuncts(Pool, Pool.assumingSuccess(Continues), Tests);
  const Term *Stops = Pool.boolean(false);
  for (const Term *Test : Tests)
    if (Test->has(Thread))
      Stops = Pool.either(Stops, Pool.negate(Test));
  unsigned Boxes = 0;
  std::optional<Model> End =
      Stops->Sources == Thread
          ? bisect(Pool, {}, Stops, {{Round, 1, INT32_MAX / 2}}, Boxes).Inputs
          : std::nullopt;
  if (!End)
    return;
  const Term *Last =
      Pool.constant(End->evaluate(Round).value_or(1) - 1, LongType);
  Store.mapChanges(First, Head, [&](Value Old, Value New) {
    const auto [From, By] = Guesses.lookup(New.T);
    return From ? Value{advanced(From, By, Last), Old.Why} : New;
  });
  runRound();
  rewind(Marks);
}

void runLastRound(Interpreter &I, uint32_t Loop, const State &First,
                  const State &Second) {
  ClosedLoopRunner(I, Loop).runLast(First, Second);
}

bool runClosedLoop(Interpreter &I, uint32_t Loop, const State &Entry) {
  return ClosedLoopRunner(I, Loop).run(Entry);
}

} // namespace launchlint
