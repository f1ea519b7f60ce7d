// Proves what it can, and tells faults from contracts in the rest.
#include "Facts/Agreement.h"
#include "Symbolic/Polynomial.h"
#include "launchlint/Launch.h"

using namespace llvm;

namespace launchlint {

const Term *Agreement::goalOf(Harm Kind, const BoundAccess &A) {
  TermPool &Pool = K.Pool;
  const auto Number = [&](int64_t N) { return Pool.constant(N, LongType); };
  const KernelAccess &Own = *A.Own;
  if (Kind == Harm::PastRow)
    return Own.RowLength == 0 || !Own.Shared
               ? Pool.boolean(false)
               : Pool.binary(Op::Less,
                             Number(static_cast<int64_t>(Own.RowLength) - 1),
                             K.ofKernel(Own.Index));
  if (Kind == Harm::Misaligned) {
    // A library takes what no one instruction can move in parts of its choice.
    constexpr int64_t WidestAccess = 16;
    if (Own.Is == Act::Presumed && Own.Type->Bytes > WidestAccess)
      return Pool.boolean(false);
    const int64_t Alignment = std::max<int64_t>(Own.Type->Alignment, 1);
    const Polynomial Offset = polynomialOf(Pool, A.Offset);
    Polynomial Rest;
    for (const auto &[Product, Coefficient] : Offset.parts())
      Rest = Rest + Polynomial(Product) * (Coefficient % Alignment);
    return Pool.convert(
        Pool.binary(Op::Rem, Offset.isValid() ? Rest.toTerm(Pool) : A.Offset,
                    Number(Alignment)),
        BoolType);
  }
  const Term *IsOutside =
      !A.Size ? Pool.boolean(false)
              : Pool.either(Pool.binary(Op::Less, A.Offset, Number(0)),
                            Pool.binary(Op::Less,
                                        Pool.binary(Op::Sub, A.Size,
                                                    Number(std::max<int64_t>(
                                                        Own.Type->Bytes, 1))),
                                        A.Offset));
  return Kind == Harm::Outside ? IsOutside : Pool.negate(IsOutside);
}

void Agreement::leaveOpen(Location At, const Twine &Why) {
  if (const std::string Text = Why.str();
      Open.size() < KernelJudgement::MostReasons &&
      none_of(Open, [&](const Remark &Each) { return Each.Text == Text; }))
    Open.push_back({At.place(), Text});
}

static const Loss *lossIn(ArrayRef<const Term *> Terms) {
  const auto *Found = find_if(Terms, [](const Term *T) { return T && T->Why; });
  return Found == Terms.end() ? nullptr : (*Found)->Why;
}

void Agreement::examineMemory(const BoundAccess &A, Harm Kind) {
  const Term *Goal = goalOf(Kind, A);
  if (Goal->isFalse())
    return;
  SmallVector<const Term *> Terms = A.terms();
  Terms.push_back(Goal);
  append_range(Terms, concat<const Term *>(K.Terms.Grid, K.Terms.Block));
  // With no inputs, the search decides.
  if (Scenario *Only =
          freeInputsOf(Terms).empty() ? K.Choices->kind() : nullptr) {
    const Search Tried = K.find(A, Goal, *Only);
    if (!Tried.Found && !Tried.IsOpen)
      return;
    if (Tried.Found)
      return Suspects.push_back({Kind, &A, {}});
  }
  // Once the whole cannot be proved, a search tells faults for less.
  if (!Suspects.empty() ||
      (!Open.empty() && K.Proofs >= limitOf(Tuning::ProofsInPart)))
    Suspects.push_back({Kind, &A, {}, /*AwaitsProof=*/true});
  else if (!K.refutes(A, Goal))
    Suspects.push_back({Kind, &A, {}});
}

std::optional<Disagreement> Agreement::show(const Suspect &Each,
                                            Scenario &Under) {
  Search Tried =
      Each.Kind == Harm::LeftOut
          ? leftOut(Each.Bound, Under)
          : K.find(*Each.Access, goalOf(Each.Kind, *Each.Access), Under);
  if (!Tried.Found)
    return std::nullopt;
  return Disagreement{Each.Kind, std::move(*Tried.Found), Each.Bound};
}

std::optional<Disagreement> Agreement::show(const IndexBound &Bound,
                                            Scenario &Under) {
  return show({Harm::LeftOut, Bound.Access, Bound}, Under);
}

bool Agreement::confirms(Disagreement &Found) {
  // The first element past the end says most.
  if (const BoundAccess &A = *Found.Shown.Access; Found.Kind == Harm::Outside)
    if (Search Nearest = K.find(A, K.Pool.binary(Op::Equal, A.Offset, A.Size),
                                *Found.Shown.Under);
        Nearest.Found)
      Found.Shown = std::move(*Nearest.Found);
  return K.confirms(
      Found.Shown, [&](const BoundAccess &A) { return goalOf(Found.Kind, A); });
}

Disagreement Agreement::leastOf(const Disagreement &Found) {
  Disagreement Least = Found;
  Least.Shown =
      K.leastOf(Found.Shown, [&](Scenario &Under) -> std::optional<Witness> {
        std::optional<Disagreement> Again =
            show({Found.Kind, Found.Shown.Access, Found.Bound}, Under);
        return Again ? std::optional(std::move(Again->Shown)) : std::nullopt;
      });
  return Least.Shown.Under == Found.Shown.Under || confirms(Least) ? Least
                                                                   : Found;
}

/// The inputs that say how much there is for the kernel.
InputSet Agreement::provisionsOf(const Suspect &Each) const {
  if (Each.Kind != Harm::LeftOut)
    return freeInputsOf(Each.Kind == Harm::Outside ? Each.Access->Size
                                                   : nullptr);
  return freeInputsOf(
      to_vector(concat<const Term *const>(K.Terms.Grid, K.Terms.Block)));
}

/// Those that say how much it wants.
InputSet Agreement::demandsOf(const Suspect &Each) const {
  SmallVector<const Term *> Terms = Each.Access->terms();
  for (const Term *Coordinate : K.coordinates())
    if (Each.Kind != Harm::LeftOut && mentions(Each.Access->Offset, Coordinate))
      Terms.push_back(K.extentOf(Coordinate));
  return freeInputsOf(Terms);
}

/// The inputs that do nothing but select the branch of the access, each with
/// the value that does.
static DenseMap<const Term *, int64_t> modesOf(const BoundKernel &K,
                                               const BoundAccess &A) {
  SmallVector<const Term *> Sizes{A.Offset, K.Terms.SharedBytes};
  append_range(Sizes, K.Terms.Sizes);
  append_range(Sizes, concat<const Term *const>(K.Terms.Grid, K.Terms.Block));
  DenseMap<const Term *, int64_t> Modes;
  for (const Term *Test : A.Conditions)
    if (Test->is(Op::Equal) && Test->Operands[1]->isConstant())
      if (const Term *Input = Test->Operands[0];
          Input->is(Op::Symbol) && Input->Sources == Source::Input &&
          Input->Type != SizeType && !freeInputsOf(Sizes).contains(Input))
        Modes[Input] = Test->Operands[1]->Number;
  return Modes;
}

/// Whether the harm stays however a caller makes the inputs suit each other.
bool Agreement::needsNoUnkindness(const Suspect &Each, Scenario &Under) {
  constexpr int64_t Larger = 4, Ample = 1024;
  const BoundAccess &A = *Each.Access;
  const auto Modes = modesOf(K, A);
  const InputSet Provisions = provisionsOf(Each);
  InputSet Demands = demandsOf(Each);
  Demands.remove_if([&](const Term *Input) { return Modes.contains(Input); });
  const InputSet OfOffset = freeInputsOf(A.Offset);
  // A caller can make such a buffer or grid as large as it needs to be.
  if (any_of(Provisions, [&](const Term *Input) {
        return Input->has(Source::Input) && !Demands.contains(Input);
      }))
    return false;
  InputSet Unrelated = Demands;
  Unrelated.set_subtract(Provisions);
  // Where every block does the same, the grid's count is no limit of its own.
  if (Each.Kind != Harm::LeftOut && A.Own->Shared && A.Rounds.empty())
    for (const Term *Count : freeInputsOf(K.Terms.Grid))
      if (!OfOffset.contains(Count) &&
          !freeInputsOf(K.Terms.Block).contains(Count))
        Unrelated.remove(Count);
  if (Each.Kind == Harm::Misaligned) {
    const auto IsOdd = [&](const Term *Input) {
      return Under.numberOf(K.ofHost(Input)).value_or(0) %
                 A.Own->Type->Alignment !=
             0;
    };
    // A caller may lay a tensor out otherwise than is supposed.
    if (any_of(OfOffset, IsOdd) ||
        any_of(K.namedInputsOf(A), [&](const Term *Input) {
          return isStride(Input) && IsOdd(Input);
        }))
      return false;
    Unrelated.set_subtract(OfOffset);
  }
  // A case may hold an input up, and the caller is free to take another. Only a
  // cap on the grid is there to be exceeded.
  InputSet Held = freeInputsOf(K.Terms.Chosen);
  if (Each.Kind == Harm::LeftOut)
    for (const Value &Axis : K.Launch.Grid)
      Held.set_subtract(freeInputsOf(K.related(Axis.T)));
  if (any_of(Unrelated, [&](const Term *One) {
        return Held.contains(One) && One->Type != BoolType &&
               K.Choices
                       ->varied(Under,
                                [&](const Term *Input, int64_t Old) {
                                  return Input == One ? 1 : Old;
                                })
                       ->numberOf(One) != 1;
      }))
    return false;
  Scenario &Kind = *K.Choices->kind();
  const auto Stays = [&](function_ref<int64_t(const Term *, int64_t)> Wish) {
    return show(Each, *K.Choices->varied(Under,
                                         [&](const Term *Input, int64_t Old) {
                                           return Modes.contains(Input)
                                                      ? Old
                                                      : Wish(Input, Old);
                                         }))
        .has_value();
  };
  const auto Grown = [&](const Term *Input, int64_t Old, int64_t Times) {
    const int64_t Whole =
        std::min(Kind.numberOf(Input).value_or(0), int64_t{INT32_MAX});
    return Old + Whole * (Times - 1);
  };
  InputSet All = Demands;
  All.set_union(Provisions);
  if (All.size() > limitOf(Tuning::VariedInputs) ||
      !all_of(All,
              [&](const Term *Input) { return K.Choices->isKind(Input); }) ||
      !Stays([&](const Term *Input, int64_t Old) {
        return Grown(Input, Old, 2);
      }) ||
      !Stays([&](const Term *Input, int64_t Old) {
        return Unrelated.contains(Input) ? 1 : Old;
      }))
    return false;
  return all_of(All, [&](const Term *One) {
    const auto StaysAt = [&](int64_t Number) {
      return Stays([&](const Term *Input, int64_t Old) {
        return Input == One ? Number : Old;
      });
    };
    const int64_t Old = Under.numberOf(One).value_or(0);
    const bool IsUnrelated = Unrelated.contains(One);
    return StaysAt(Grown(One, Old, Larger)) &&
           (!Provisions.contains(One) || StaysAt(Grown(One, Old, Ample))) &&
           (!IsUnrelated || StaysAt(1)) &&
           ((One->Type != BoolType &&
             !(IsUnrelated && OfOffset.contains(One))) ||
            StaysAt(0));
  });
}

void Agreement::trace(const Suspect &Each, StringRef Outcome) const {
  const Options &Opts = K.Env.Opts;
  if (!Opts.Debug || K.Body.Kernel->Name != Opts.DebugFunction)
    return;
  const BoundAccess &A = *Each.Access;
  raw_ostream &Out = *Opts.Debug;
  Out << Outcome << ": not proved "
      << std::array{"inside", "in its row", "aligned",
                    "reached"}[static_cast<size_t>(Each.Kind)]
      << ", '" << A.Own->name() << "' on line " << A.Own->At.Line << " at "
      << describe(A.Offset) << " of " << (A.Size ? describe(A.Size) : "?")
      << " bytes";
  for (const Term *Condition : A.Conditions)
    Out << "; " << describe(Condition);
  Out << "\n";
}

std::optional<Disagreement> Agreement::faultOf(const Suspect &Each) {

  Scenario *Kind = K.Choices->kind();
  if (Each.Kind == Harm::Outside && Each.Access->IsSizeSupposed)
    return std::nullopt;
  if (const auto Modes = modesOf(K, *Each.Access); Kind && !Modes.empty())
    Kind = K.Choices->varied(*Kind, [&](const Term *Input, int64_t Old) {
      return Modes.contains(Input) ? Modes.lookup(Input) : Old;
    });
  std::optional<Disagreement> Found = Kind ? show(Each, *Kind) : std::nullopt;
  if (Kind && !Found && Each.Kind != Harm::Misaligned) {
    const bool IsTested = Each.Kind == Harm::LeftOut;
    Scenario &Odd =
        *K.Choices->withRemainders(*Kind, /*WithProducts=*/IsTested);
    // The code provides for a remainder if it tests for it, or rounds up.
    if (&Odd != Kind &&
        (IsTested || any_of(K.Terms.Grid, [&](const Term *Axis) {
           return Odd.numberOf(Axis) > Kind->numberOf(Axis);
         })))
      Found = show(Each, Odd);
    if (Found)
      Found->NeedsRemainder = true;
  }
  const StringRef Obstacle = !Kind    ? "no inputs"
                             : !Found ? "no witness"
                             : !needsNoUnkindness(Each, *Found->Shown.Under)
                                 ? "unkind inputs"
                             : !confirms(*Found) ? "not confirmed"
                                                 : "";
  trace(Each, Obstacle.empty() ? "a fault" : Obstacle);
  return Obstacle.empty() ? Found : std::nullopt;
}

void Agreement::examine() {
  if (std::exchange(IsExamined, true))
    return;
  if (K.Covered == Scope::SharedMemory)
    leaveOpen(K.Body.Kernel->At,
              "all but its shared memory is beyond the budget '" +
                  nameOf(Budget::KernelWork) + "'");
  if (!K.Body.Gap.Text.empty())
    Open.push_back(K.Body.Gap);
  else if (K.Body.HasUnparsed)
    leaveOpen(K.Body.Kernel->At, "some of the kernel did not parse");
  for (const BoundAccess &A : K.Accesses) {
    if (!A.Size || A.IsSizeSupposed)
      leaveOpen(A.Own->At,
                A.Own->Pointer && A.Own->Pointer->Why
                    ? "a pointer comes from " + describe(*A.Own->Pointer->Why)
                    : "the size of '" + A.Own->name() + "' is not known");
    if (!A.Own->IsCertain)
      leaveOpen(A.Own->At, "the GPU may run other code than was read");
    for (const Harm Kind : {Harm::Outside, Harm::PastRow, Harm::Misaligned})
      examineMemory(A, Kind);
  }
  for (const IndexBound &Bound : bounds())
    if (!isReached(Bound, {}))
      Suspects.push_back({Harm::LeftOut, Bound.Access, Bound});

  std::set<std::pair<Harm, const void *>> Harmed;
  for (const Suspect &Each : Suspects) {
    const BoundAccess &A = *Each.Access;
    const std::pair Key(Each.Kind, Each.Kind == Harm::LeftOut
                                       ? Each.Bound.Coordinate
                                       : A.space());
    if (Harmed.contains(Key))
      continue;
    if (std::optional<Disagreement> Found = faultOf(Each)) {
      Harmed.insert(Key);
      Faults.push_back(std::move(*Found));
      continue;
    }
    if (Each.AwaitsProof)
      continue;
    const std::string Name = "'" + A.Own->name() + "'";
    if (const Loss *Why = lossIn(A.Offset))
      leaveOpen(A.Own->At,
                "an index into " + Name + " comes from " + describe(*Why));
    else if (const Loss *Why = lossIn(A.Size))
      leaveOpen(A.Own->At,
                "the size of " + Name + " comes from " + describe(*Why));
    else
      leaveOpen(A.Own->At,
                Each.Kind == Harm::LeftOut
                    ? "the launch is not shown to reach all of " + Name
                    : "an access to " + Name + " is not shown to " +
                          (Each.Kind == Harm::Misaligned ? "be aligned"
                                                         : "stay inside"));
  }
}

MutableArrayRef<Disagreement> Agreement::faults() {
  examine();
  return Faults;
}

ArrayRef<Remark> Agreement::openQuestions() {
  examine();
  return Open;
}

bool Agreement::isRuledOut(const Disagreement &Found,
                           ArrayRef<const Term *> Guards) {
  const BoundAccess &A = *Found.Shown.Access;
  return Found.Kind == Harm::LeftOut
             ? isReached(Found.Bound, Guards)
             : K.refutes(A, goalOf(Found.Kind, A), Guards);
}

/// \p From, without the optional arguments that would make the access depend on
/// what is in memory.
Scenario &Agreement::withoutData(const BoundAccess &A, Scenario &From) {
  const auto Badness = [&](Scenario &Under) {
    size_t Sum = 0;
    for (const Term *Each : A.terms())
      if (const Term *Settled = Under(Each);
          Each != A.Offset && Settled->isFalse())
        Sum += 2;
      else
        anyPart(Settled, [&](const Term *Part) {
          Sum += Part->is(Op::Symbol) && Part->has(Lost | Opaque);
          return false;
        });
    return Sum;
  };
  Scenario *Best = &From;
  for (const Term *One : freeInputsOf(A.terms()))
    if (Badness(*Best) != 0 && (One->Type == BoolType || One->Type == SizeType))
      if (Scenario *Without = K.Choices->varied(
              *Best, [&](const Term *Input,
                         int64_t Old) { return Input == One ? 0 : Old; });
          Badness(*Without) < Badness(*Best))
        Best = Without;
  return *Best;
}

MutableArrayRef<Disagreement> Agreement::contracts() {
  if (Contracts)
    return *Contracts;
  Contracts.emplace();
  Scenario *Kind =
      faults().empty() && K.Covered == Scope::All ? K.Choices->kind() : nullptr;
  std::set<Location> Shown;
  // No caller can make up for a lack in the kernel's own memory, so that comes
  // first.
  std::ranges::stable_partition(
      Suspects, [](const Suspect &Each) { return !Each.Access->Base; });
  for (const Suspect &Each : Kind ? ArrayRef(Suspects) : ArrayRef<Suspect>()) {
    InputSet Inputs = demandsOf(Each);
    Inputs.set_union(provisionsOf(Each));
    Scenario &Start = withoutData(*Each.Access, *Kind);
    if (Inputs.empty() ||
        (Inputs.size() > 1 && any_of(Inputs,
                                     [&](const Term *Input) {
                                       return K.relations().isDerived(Input);
                                     })) ||
        any_of(Each.Access->terms(),
               [&](const Term *T) { return Start(T)->has(Lost | Opaque); }) ||
        Shown.contains(Each.Access->Own->At) ||
        Contracts->size() == limitOf(Tuning::Notes) ||
        (Each.AwaitsProof &&
         K.refutes(*Each.Access, goalOf(Each.Kind, *Each.Access))))
      continue;
    const auto Shows = [&](const Term *One, int64_t Times, int64_t Plus) {
      std::optional<Disagreement> Found = show(
          Each, *K.Choices->varied(Start, [&](const Term *Input, int64_t Old) {
            return Input->has(Device) || (One ? Input != One : Old == 0)
                       ? Old
                       : std::min<int64_t>(Old, INT32_MAX) * Times + Plus;
          }));
      if (!Found || !confirms(*Found))
        return false;
      trace(Each, "a contract");
      Shown.insert(Each.Access->Own->At);
      Contracts->push_back(std::move(*Found));
      return true;
    };
    constexpr int64_t Larger = 2, Large = 256;
    Inputs.remove_if(
        [&](const Term *Input) { return Start.numberOf(Input) == 0; });
    if (!Shows(nullptr, 1, 0) && !Shows(nullptr, 1, 1))
      for (const Term *One :
           Inputs.getArrayRef().take_front(2 * limitOf(Tuning::VariedInputs)))
        if (One->Type == BoolType
                ? Shows(One, 0, 0)
                : Shows(One, Larger, 0) || Shows(One, 1, 1) ||
                      Shows(One, 0, 1) || Shows(One, Large, 0) ||
                      Shows(One, Large, 1))
          break;
  }
  return *Contracts;
}

} // namespace launchlint
