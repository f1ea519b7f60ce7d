// Finds the callers whose values can change a verdict, and runs them.
#include "Facts/Runs.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

/// How many pointers lie between an unknown and its whole. An element of an
/// array or a container counts as half of one.
static double distanceOf(const Term *Symbol) {
  double Distance = 0;
  for (; Symbol != wholeOf(Symbol); Symbol = Symbol->Operands[0])
    Distance += !Symbol->PartKey || Symbol->Name.starts_with("[") ? 0.5 : 0;
  return Distance;
}

void Runs::findInterest(FunctionRun &Node) {
  const Run &Outcome = Node.Outcome;
  Interest Found{Outcome.This, Outcome.Parameters, {}};
  const auto Add = [&](ArrayRef<const Term *> Terms, uint8_t MakesFaults,
                       bool WithTests = false) {
    forEachOrigin(
        Terms,
        [&](const Term *Symbol) {
          const Term *Root = wholeOf(Symbol);
          const bool IsGiven = Root == Outcome.This ||
                               is_contained(Outcome.Parameters, Root) ||
                               Env.GlobalOf.contains(Root);
          // A library's users choose what its objects and containers link to.
          const bool IsData =
              !isWholeProgram() &&
              (IsGiven
                   ? distanceOf(Symbol) > 1.5 ||
                         (Symbol != Root &&
                          Env.Linked.knownCallersOf(*Node.Root).IsWidelyUsed) ||
                         (!Symbol->isInteger() && !fieldKeysOf(Symbol).empty())
               : Root->Why ? Root->Why->Kind != Cause::Elsewhere
                           : distanceOf(Symbol) >= 1);
          if (IsGiven && !IsData)
            Found.Symbols[Symbol] |= MakesFaults;
          return !IsGiven && !IsData;
        },
        WithTests);
  };
  SmallVector<const Term *> Faulting, Buffers, Steering;
  DenseSet<const Path *> Steps;
  for (const LaunchState &Launch : Outcome.Launches) {
    for (const Value &Size : Launch.sizes())
      Faulting.push_back(Size.T);
    Faulting.append({Launch.Kernel.T, Launch.Cluster[0].T});
    // A pointer that is passed down may lead to the host's memory.
    for (const Value &Argument : Launch.Arguments) {
      const Term *T = Argument.T->is(Op::Address)
                          ? Argument.T->Place->root()->Pointer
                          : Argument.T;
      const auto Given = find(Outcome.Parameters, T ? wholeOf(T) : nullptr);
      const TypeRef Type =
          T && T->is(Op::Symbol) && Given != Outcome.Parameters.end()
              ? Node.Root->Parameters[Given - Outcome.Parameters.begin()]->Type
              : TypeRef();
      const bool IsPassed =
          !Type.isNull() && !Type->isArithmetic() &&
          (T->Type == SizeType || !T->isInteger()) &&
          (isWholeProgram() || distanceOf(T) <= Type->isReference());
      if (IsPassed)
        Buffers.push_back(T);
      else if (Argument.T->isInteger() && Argument.T->Type != SizeType)
        Steering.push_back(Argument.T);
    }
    for (const Path *Step = Launch.Taken; Step && Steps.insert(Step).second;
         Step = Step->Before)
      Steering.push_back(Step->Condition);
  }
  for (const auto &[Symbol, MakesFaults] : Outcome.PassedOn)
    Add(Symbol, MakesFaults);
  Add(Faulting, SpelledNumber);
  Add(Buffers, HostAddress);
  // What only chooses between sizes has been tried both ways, unless it says
  // how often a loop changes them.
  append_range(Steering, Faulting);
  Add(Steering,
      any_of(Faulting, [](const Term *T) { return T && T->has(TripCount); })
          ? SpelledNumber
          : 0,
      /*WithTests=*/true);
  Node.Inputs = std::move(Found);
}

bool Runs::needsCallers(const FunctionRun &Node) {
  return any_of(Node.Inputs.Symbols,
                [&](const auto &Each) {
                  return Each.second || isWholeProgram();
                }) ||
         any_of(Node.Outcome.Launches,
                [&](const LaunchState &Launch) {
                  return mayBeCaptured(Launch);
                }) ||
         (HasCaptures.value_or(false) && !Node.Outcome.Relayed.empty());
}

/// In a whole program every function is entered, as it would be in one file.
void Runs::join(FunctionRun &Node) {
  Towards.add(*Node.Root,
              {&Node.Inputs, isWholeProgram(), Node.Settings.IsSliced});
  Node.JoinedAt = ++Clock;
}

FunctionRun &Runs::through(const Function &Caller, const Function &Callee) {
  FunctionRun &Below = runOf(Callee);
  if (Below.JoinedAt == 0)
    join(Below);
  Towards.addLambdasAround(Caller);
  FunctionRun &Earlier = runOf(Caller.outermost());
  if (Earlier.RanAt != 0 &&
      (Earlier.Settings.SeeksGuards || isWholeProgram()) &&
      (Earlier.RanAt > Below.JoinedAt ||
       Earlier.Outcome.Followed.contains(&Callee)))
    return Earlier;
  // The launch states of the earlier run are still in use.
  FunctionRun &Node = All.emplace_back(Earlier.Root, Earlier.Settings);
  ByRoot[Node.Root] = &Node;
  Node.IsOwn = Earlier.IsOwn;
  Node.Settings.SeeksGuards = true;
  // An operator tests and makes tensors that reach no size, but do reach the
  // kernel. A slice would leave that out.
  if (Node.Root->takesTensors()) {
    const RunSettings Sliced = Node.Settings;
    Node.Settings.IsInFull = true;
    Node.Settings.IsSliced = false;
    Node.Settings.Effort = limitOf(Tuning::SecondRunEffort);
    // It may dispatch to every instance that has been run on its own.
    uint64_t Below = 0;
    for (const FunctionRun &Each : All)
      Below += Each.IsOwn ? Each.Outcome.Steps : 0;
    Node.Settings.Steps =
        2 * (stepsFor(*Node.Root) + limitOf(Tuning::EntrySteps) +
             std::min<uint64_t>(Below, limitOf(Tuning::EntrySteps)));
    run(Node);
    if (!Node.Outcome.Aborted && !Node.Outcome.OverBudget)
      return Node;
    Node.Settings = Sliced;
  }
  run(Node);
  return Node;
}

ArrayRef<Caller> Runs::callersOf(FunctionRun &Node) {
  if (Node.Callers || !needsCallers(Node))
    return Node.Callers ? ArrayRef(*Node.Callers) : ArrayRef<Caller>();
  using enum Caller::Way;
  const CallerSearch &Search = Env.Linked.allCallersOf(*Node.Root);
  bool HasCallers = false,
       HasUnseenCallers = Search.IsBound || Search.IsAddressTaken;
  std::vector<Caller> &Callers = Node.Callers.emplace();
  for (const Caller &Each : Search.Found) {
    HasCallers |=
        Each.How == Direct || Each.How == Virtual || Each.How == Sibling;
    HasUnseenCallers |= Each.How == Unresolved || Each.How == Alike;
    const bool IsSeen = Each.How == Direct &&
                        Each.Function->Owner == &Env.Linked.Home &&
                        Node.IsOwn && Each.Function->does(ir::Launches);
    if ((Each.How == Direct || Each.How == Virtual) && !IsSeen &&
        &Each.Function->outermost() != Node.Root)
      Callers.push_back(Each);
  }
  stable_sort(Callers, [](const Caller &A, const Caller &B) {
    return A.Function->outermost().Size < B.Function->outermost().Size;
  });
  Node.IsEntry &= !HasCallers || HasUnseenCallers;
  if (Search.Unknown.Kind == Doubt::Cause::Unreadable)
    Node.UnreadCaller = Search.Unknown;
  return Callers;
}

bool Runs::maySpell(const Caller &Each, const Function &Callee, bool OrSteers) {
  const Interest &Cares = runOf(Callee).Inputs;
  return any_of(Each.Function->body()->Code, [&](const ir::Instruction &Call) {
    return Call.is(ir::Opcode::Call) && Call.Callee == Each.Callee &&
           any_of(Cares.Symbols, [&](const auto &Input) {
             const std::optional<Inlet> Given = Cares.inletOf(Input.first);
             const uint8_t Kinds =
                 OrSteers ? uint8_t{SpelledNumber} : Input.second;
             return Kinds != 0 &&
                    (Given ? Env.Unrun.maySpell(*Each.Function, Call, *Given,
                                                Kinds)
                           : !Env.Setters.empty());
           });
  });
}

void Runs::climb() {
  SetVector<FunctionRun *> Wave;
  for (FunctionRun &Node : All)
    if (Node.Root->has(Function::Open) && !Node.Root->has(Function::Main) &&
        Node.Settings.Arguments.From == Input && needsCallers(Node)) {
      join(Node);
      Wave.insert(&Node);
    }
  DenseMap<const FunctionRun *, size_t> Faulting;
  while (!Wave.empty()) {
    SetVector<FunctionRun *> Stale;
    for (FunctionRun *Node : Wave.takeVector()) {
      for (const Caller &Each : callersOf(*Node)) {
        const bool MaySpell = maySpell(Each, *Node->Root, /*OrSteers=*/false);
        if (!MaySpell && !isWholeProgram() && !HasCaptures.value_or(false))
          continue;
        Towards.addLambdasAround(*Each.Function);
        FunctionRun &Above = runOf(Each.Function->outermost());
        Above.GivesData =
            !MaySpell && !Above.IsOwn &&
            (Above.GivesData || (Above.RanAt == 0 && !Stale.contains(&Above)));
        if (MaySpell)
          Node->Spellers.insert(&Above);
        if (Above.RanAt < Node->JoinedAt)
          Stale.insert(&Above);
      }
    }
    for (FunctionRun *Node : Stale) {
      run(*Node);
      if (!needsCallers(*Node))
        continue;
      // Its callers need another run only if it cares for more than it did.
      const size_t Count = 1 + count_if(make_second_range(Node->Inputs.Symbols),
                                        std::identity());
      if (size_t &Known = Faulting[Node];
          Known < Count && !exceeds(Node->Climbs++, Budget::LinkRounds)) {
        Known = Count;
        join(*Node);
        Wave.insert(Node);
      }
    }
  }
}

} // namespace launchlint
