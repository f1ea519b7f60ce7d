// Runs one function, and again with what it lacked.
#include "Facts/Runs.h"
#include "Engine/Engine.h"
#include "Facts/LeastInputs.h"
#include "Facts/Turns.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

uint64_t stepsFor(const Function &Root) {
  return limitOf(Budget::FunctionSteps) +
         uint64_t{limitOf(Tuning::StepsPerNode)} * Root.Size;
}

Runs::Runs(Environment &Env)
    : Readers(Env), Env(Env),
      Kind(Env.Linked.Files.programOf(Env.Linked.Home.path())) {
  Towards.IsExact = isWholeProgram();
  if (isWholeProgram())
    Towards.MayRead = std::bind_front(&ErrorReaders::mayRead, &Readers);
}

FunctionRun &Runs::runOf(const Function &Root) {
  FunctionRun *&Known = ByRoot[&Root];
  if (!Known)
    Known = &All.emplace_back(
        &Root,
        RunSettings{.Steps = stepsFor(Root) + limitOf(Tuning::EntrySteps),
                    .IsSliced = !isWholeProgram()});
  return *Known;
}

FunctionRun &Runs::addOwn(const Function &Root, const RunSettings &Settings) {
  FunctionRun &Node = runOf(Root);
  Node.Settings = Settings;
  Node.IsOwn = true;
  Node.IsEntry = Settings.Kind == Certainty::Real;
  run(Node);
  return Node;
}

/// Whether a greater effort may bring back a size that the run lost.
bool Runs::isCutShort(const Run &Outcome) const {
  const auto IsSpent = [](Cause Kind, StringRef Detail) {
    return Kind == Cause::Budget &&
           is_contained({nameOf(Budget::FunctionSteps),
                         nameOf(Budget::HelperSize),
                         nameOf(Budget::IdleLoopSteps)},
                        Detail);
  };
  for (const LaunchState &Launch : Outcome.Launches)
    for (const Value &Size : Launch.sizes())
      if (const Loss *Why = hidingLossIn(Size.T);
          Why && IsSpent(Why->Kind, Why->Detail))
        return true;
  return (Outcome.Aborted && Outcome.Aborted->Kind == Cause::Budget) ||
         any_of(Outcome.NotFollowed, [&](const auto &Skipped) {
           return IsSpent(Skipped.second.Why.Kind, Skipped.second.Why.Detail) &&
                  ((Skipped.first->does(ir::Launches) &&
                    Skipped.first->Owner == &Env.Linked.Home) ||
                   Towards.has(*Skipped.first));
         });
}

/// Says whether that is news, and whether there is a definition to follow.
bool Runs::want(const ir::Declaration &Named) {
  if (Env.Wanted.contains(Named.key()))
    return false;
  if (Named.Is == ir::Declaration::Role::Function)
    return Env.Linked.definitionOf(static_cast<const Function &>(Named)) &&
           Env.Wanted.insert(Named.key()).second;
  const auto &Global = static_cast<const ir::Variable &>(Named);
  const size_t Before = Env.Wanted.size();
  Env.Wanted.insert(Global.key());
  if (Env.Linked.constantOf(Global, /*Thoroughly=*/true))
    return true;
  if (Global.Is == ir::Declaration::Role::Global)
    wantWriters(Global);
  return Env.Wanted.size() > Before + 1;
}

/// Those that set it, and whatever leads to them.
void Runs::wantWriters(const ir::Variable &Global) {
  for (std::vector<const Function *> Work = Env.Linked.writersOf(Global);
       !Work.empty();) {
    const Function &Writer = *Work.back();
    Work.pop_back();
    Env.Wanted.insert(Writer.key());
    if (Env.Setters.insert(Writer.key()).second)
      for (const Caller &Each : Env.Linked.allCallersOf(Writer).Found)
        Work.push_back(Each.Function);
  }
}

bool Runs::mayBeCaptured(const LaunchState &Launch) {
  if (!Launch.Stream.T->isConstant() &&
      (!Launch.Stream.T->has(Input) || !Launch.Stream.T->is(Op::Symbol)))
    return false;
  if (!HasCaptures) {
    HasCaptures = false;
    for (const StringRef Name :
         {"cudaStreamBeginCapture", "hipStreamBeginCapture",
          "cuStreamBeginCapture"})
      for (const ir::Module *In :
           Env.Linked.usersOf(Name, Env.Linked.Home.path()))
        for (const Function *Each : In->Definitions)
          if (Each->does(ir::OptsIn) && In->calls(CallRole::BeginCapture)) {
            HasCaptures = true;
            Env.Setters.insert(Each->key());
            if (!Each->does(ir::Launches))
              Env.Wanted.insert(Each->key());
          }
  }
  return *HasCaptures;
}

static bool mayChangeItsInputs(const Function &Body) {
  return (Body.has(Function::Method) && !Body.has(Function::Const)) ||
         any_of(Body.Parameters, [](const ir::Variable *Each) {
           return Each->Type->leadsToMutable() &&
                  Each->Type->Element->isClass();
         });
}

/// Says whether other files can tell more of the run's launches.
bool Runs::wantMore(const Run &Outcome, bool OnlySizes) {
  SmallVector<const Term *> Sizes, Others, Given;
  DenseSet<const Path *> Steps;
  size_t EarlierCalls = 0;
  const size_t WantedBefore = Env.Wanted.size();
  for (const LaunchState &Launch : Outcome.Launches) {
    for (const Value &Size : Launch.sizes())
      Sizes.push_back(Size.T);
    Others.append({Launch.Kernel.T, Launch.Cluster[0].T});
    for (const Value &Argument : Launch.Arguments)
      if (Argument.T->is(Op::Symbol) && Argument.T->Type == SizeType &&
          !Argument.T->Operands[0])
        Others.push_back(Argument.T);
    // A program's own globals and helpers say what its kernels are given.
    for (const Value &Argument :
         isWholeProgram() ? Launch.Arguments : ArrayRef<Value>())
      if (Argument.T->isInteger())
        Given.append({baseOf(Argument.T),
                      Launch.Log->Buffers.lookup(baseOf(Argument.T)).Bytes.T});
    for (const Path *Step = Launch.Taken; Step && Steps.insert(Step).second;
         Step = Step->Before)
      Others.push_back(Step->Condition);
    EarlierCalls = std::max(EarlierCalls, Launch.EarlierCalls);
    mayBeCaptured(Launch);
  }
  bool IsNews = Env.Wanted.size() != WantedBefore;
  const auto WantSource = [&](const Term *Symbol) {
    if (Symbol->Why && (Symbol->Why->Kind == Cause::Elsewhere ||
                        (Symbol->Why->Kind == Cause::SideEffect && !OnlySizes)))
      for (const ir::Declaration *Each :
           to_vector(Env.declarationsIn(*Symbol->Why)))
        // What the route leaves in an object is data.
        if (Symbol == wholeOf(Symbol) || isWholeProgram() ||
            Each->Is != ir::Declaration::Role::Function ||
            !Towards.mayLeadTo(static_cast<const Function &>(*Each)))
          IsNews |= want(*Each);
    if (const ir::Variable *Global = Env.GlobalOf.lookup(Symbol))
      IsNews |= want(*Global);
  };
  DenseSet<const Term *> Origins;
  forEachOrigin(Sizes, [&](const Term *Symbol) {
    Origins.insert(Symbol);
    WantSource(Symbol);
    return true;
  });
  forEachOrigin(Given, [&](const Term *Symbol) {
    WantSource(Symbol);
    return true;
  });
  forEachSymbol(Others, [&](const Term *Symbol) {
    if (Symbol->Why && !OnlySizes)
      WantSource(Symbol);
  });
  // A helper that is handed a size's origin may test it, or set it.
  for (const auto &[Callee, Handed] :
       ArrayRef(Outcome.Log->Unfollowed).take_front(EarlierCalls))
    if (!Env.Wanted.contains(Callee->key()) &&
        anyPart(Handed,
                [&](const Term *Part) { return Origins.contains(Part); }))
      if (const Function *Body = Env.Linked.definitionOf(*Callee);
          Body && !Body->does(ir::Launches) && !Towards.has(*Body) &&
          (isWholeProgram() || (!OnlySizes && mayChangeItsInputs(*Body)) ||
           Env.Unrun.influenceIn(*Body) == Influence::Refusal))
        IsNews |= want(*Callee);
  return IsNews;
}

/// Most runs need little, so only one that lacked something gets more.
void Runs::run(FunctionRun &Node) {
  RunSettings &Settings = Node.Settings;
  Settings.Towards = &Towards;
  // In a library, the callers' checks are sought by runs of their own.
  Settings.FollowsErrors = Node.IsOwn || isWholeProgram();
  unsigned Rounds = 0;
  // A function of the file's own counts as a caller when it is run for guards.
  const bool IsCaller = !Node.IsOwn || Settings.SeeksGuards;
  bool IsRepeated = !IsCaller || !exceeds(CallerSteps, Budget::CallerSteps);
  if (!IsRepeated && Node.RanAt == 0)
    Node.Outcome.Aborted = lostTo(Budget::CallerSteps);
  while (IsRepeated) {
    IsRepeated = false;
    Node.Outcome =
        runFunction(Env, *Node.Root, Settings, [&](const Run &Outcome) {
          CallerSteps += IsCaller ? Outcome.Steps : 0;
          if (Settings.Kind == Certainty::Hypothetical ||
              (IsCaller && exceeds(CallerSteps, Budget::CallerSteps)))
            return false;
          if (wantMore(Outcome,
                       Settings.IsSliced && !isWholeProgram() &&
                           Outcome.Steps > limitOf(Tuning::ShortRunSteps)) &&
              !exceeds(++Rounds, Budget::LinkRounds))
            return IsRepeated = true;
          if (Settings.Effort != 1 || Node.GivesData ||
              Settings.Arguments.From == Lost || !isCutShort(Outcome) ||
              exceeds(SecondRunSteps, Budget::SecondRunSteps))
            return false;
          Settings.Effort = limitOf(Tuning::SecondRunEffort);
          Settings.Steps *= Settings.Effort;
          Settings.IsSliced = !Node.IsOwn;
          return IsRepeated = true;
        });
  }
  SecondRunSteps += Settings.Effort != 1 ? Node.Outcome.Steps : 0;
  if (Env.Opts.Debug)
    *Env.Opts.Debug << "ran " << Node.Outcome.Steps << " steps, "
                    << Rounds + Settings.Effort
                    << (Settings.IsInFull   ? " in full: "
                        : Settings.IsSliced ? " sliced: "
                                            : " rounds: ")
                    << Node.Root->QualifiedName
                    << (Node.Outcome.Aborted
                            ? ", given up at " +
                                  Node.Outcome.Aborted->Detail.str()
                        : Node.Outcome.OverBudget ? ", over budget"
                                                  : "")
                    << "\n";
  if (!Env.Opts.Ranges.empty() && !Env.Opts.Tried)
    for (LaunchState &Launch : Node.Outcome.Launches)
      confine(Env.Pool, Launch, Env.Opts.Ranges);
  giveTurns(Node.Outcome.Launches);
  Node.RanAt = ++Clock;
  findInterest(Node);
}

} // namespace launchlint
