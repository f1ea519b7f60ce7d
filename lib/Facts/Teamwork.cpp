#include "Facts/Teamwork.h"

using namespace llvm;

namespace launchlint {

constexpr int64_t Larger = 4;

static int64_t grown(const Term *Input, int64_t Old) {
  return Input->has(Device) ? Old : std::min<int64_t>(Old, INT32_MAX) * Larger;
}

std::optional<BlockOutcome> Teamwork::run(const BlockSettings &Settings) {
  const auto LeaveOpen = [&](Location At, const Twine &Why) {
    if (Open.Text.empty())
      Open = {At.place(), Why.str()};
  };
  const auto LeaveTo = [&](Budget Spent) {
    LeaveOpen(K.Body.Kernel->At, "the run of a block is beyond the budget '" +
                                     nameOf(Spent) + "'");
  };
  if (any_of(K.Terms.Block, [&](const Term *Axis) {
        return !Settings.Under->numberOf(Axis);
      })) {
    LeaveOpen(K.Body.Kernel->At, "no block was run, as its size is not known");
    return std::nullopt;
  }
  if (exceeds(Work, Budget::BlockRuns)) {
    LeaveTo(Budget::BlockRuns);
    return std::nullopt;
  }
  BlockOutcome Result = runBlock(K, Settings);
  Work += Result.Work;
  if (const Options &Opts = K.Env.Opts;
      Opts.Debug && K.Body.Kernel->Name == Opts.DebugFunction) {
    *Opts.Debug << "ran a block, " << Result.Work << " values";
    for (const Term *Input : K.Choices->inputs())
      *Opts.Debug << "; " << describe(Input) << " = "
                  << Settings.Under->numberOf(Input).value_or(0);
    *Opts.Debug << "\n";
  }
  if (exceeds(Result.Work, Budget::BlockWork))
    LeaveTo(Budget::BlockWork);
  if (const KernelAccess *Step = Result.Unjudged)
    LeaveOpen(Step->At, "an access to '" + Step->name() +
                            "' is not shown to be free of races");
  return Result;
}

InputSet Teamwork::inputsOf(const Clash &Found) {
  SmallVector<const Term *> Terms(K.Terms.Block.begin(), K.Terms.Block.end());
  for (const KernelAccess *Step : {Found.First.Step, Found.Second.Step}) {
    if (Step->Shared)
      Terms.push_back(K.ofKernel(Step->Offset));
    for (const Term *Condition : conditionsOf(Step->Taken))
      Terms.push_back(K.ofKernel(Condition));
  }
  return freeInputsOf(Terms);
}

/// Whether it stays when any one input is larger, or is the only one that is
/// not.
bool Teamwork::needsNoUnkindness(ClashKind Kind, const ShownClash &Found) {
  const InputSet Inputs = inputsOf(Found);
  const auto Stays = [&](function_ref<bool(const Term *)> Grows) {
    BlockSettings Varied = Found.Where;
    Varied.Under = K.Choices->varied(
        *Found.Where.Under, [&](const Term *Input, int64_t Old) {
          return Grows(Input) ? grown(Input, Old) : Old;
        });
    if (Varied.Under == Found.Where.Under)
      return true;
    const std::optional<BlockOutcome> Result = run(Varied);
    return Result && (*Result)[Kind];
  };
  return Inputs.size() <= limitOf(Tuning::VariedInputs) &&
         all_of(Inputs,
                [&](const Term *One) {
                  return (Kind == ClashKind::Race ||
                          Found.Where.Under->numberOf(One).value_or(0) %
                                  Lanes ==
                              0 ||
                          One->Type == BoolType) &&
                         Stays([&](const Term *Input) { return Input == One; });
                }) &&
         Stays([&](const Term *Input) { return Inputs.contains(Input); });
}

void Teamwork::seek(Scenario &Under) {
  Shape Last{};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (any_of(K.Body.Accesses, [&](const KernelAccess &Step) {
          return Step.Taken &&
                 mentions(Step.Taken->Condition, K.Body.Thread.BlockIdx[Axis]);
        }))
      Last[Axis] = Under.numberOf(K.Terms.Grid[Axis]).value_or(1) - 1;
  for (const Shape &Position : std::set{Shape{}, Last}) {
    const BlockSettings Settings{&Under, Position, Lanes};
    const std::optional<BlockOutcome> Result = run(Settings);
    for (const ClashKind Kind :
         {ClashKind::Race, ClashKind::DivergentBarrier, ClashKind::PartialWarp})
      if (auto &Kept = Faults[static_cast<size_t>(Kind)];
          !Kept && Result && (*Result)[Kind])
        if (ShownClash Found{*(*Result)[Kind], Settings};
            needsNoUnkindness(Kind, Found))
          Kept = std::move(Found);
  }
}

Teamwork::Teamwork(BoundKernel &K, unsigned Lanes, uint64_t &Work)
    : K(K), Lanes(Lanes), Work(Work) {
  if (!needsBlockRun(K.Body))
    return;
  Scenario *Kind = K.Body.ShowsBarriers ? K.Choices->kind() : nullptr;
  if (!Kind) {
    Open = {
        K.Body.Kernel->At.place(),
        K.Body.ShowsBarriers
            ? "no block was run, as no inputs were found for the launch"
            : "no block was run, as code that was not read may hold a barrier"};
    return;
  }
  seek(*Kind);
  // A race may need a second warp, or a second round.
  if (Scenario *More = K.Choices->varied(*Kind, grown);
      More != Kind && !fault(ClashKind::Race))
    seek(*More);
}

std::optional<ShownClash> Teamwork::contract() {
  Scenario *Kind = K.Body.ShowsBarriers && !fault(ClashKind::PartialWarp) &&
                           any_of(K.Body.Accesses,
                                  [](const KernelAccess &Step) {
                                    return Step.Is == Act::Shuffle;
                                  })
                       ? K.Choices->kind()
                       : nullptr;
  for (const Term *One : Kind ? freeInputsOf(K.Terms.Block) : InputSet())
    for (const int64_t Tile = K.Choices->tileOf(One);
         const int64_t Number : {Tile + Tile / 2, Tile / 2, Tile / 4}) {
      const BlockSettings Settings{
          K.Choices->varied(*Kind,
                            [&](const Term *Input, int64_t Old) {
                              return Input == One ? Number : Old;
                            }),
          {},
          Lanes};
      if (const std::optional<BlockOutcome> Result = run(Settings);
          Result && (*Result)[ClashKind::PartialWarp])
        return ShownClash{*(*Result)[ClashKind::PartialWarp], Settings};
    }
  return std::nullopt;
}

SmallVector<int64_t> Teamwork::barriersFor(const ShownClash &Race) {
  BlockSettings Mended = Race.Where;
  for (std::optional<Clash> Left = Race; Left;) {
    if (Left->Gaps.empty() ||
        Mended.Barriers.size() == limitOf(Tuning::AddedBarriers) ||
        is_contained(Mended.Barriers, Left->Gaps.back()))
      return {};
    Mended.Barriers.push_back(Left->Gaps.back());
    const std::optional<BlockOutcome> Result = run(Mended);
    if (!Result || Result->Work > limitOf(Budget::BlockWork) ||
        (*Result)[ClashKind::DivergentBarrier])
      return {};
    Left = (*Result)[ClashKind::Race];
  }
  return Mended.Barriers;
}

} // namespace launchlint
