// The executor's part that moves states along the edges of a body.
#include "Engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

bool Executor::runBody(Frame &Callee) {
  const SaveAndRestore Active(M.Top, &Callee);
  LoopRun Whole;
  Callee.Innermost = &Whole;
  Callee.Entered = M.S.Taken;
  Callee.Values.resize(Callee.Code->Code.size());
  runBlocks(0, std::move(M.S));
  Callee.Innermost = nullptr;
  assert(Whole.Back.empty() && Whole.Exits.empty() && "a body is no loop");
  M.Alive = !Callee.Returning.empty() && !M.Result.Aborted;
  M.S = M.Alive ? Store.merge(std::move(Callee.Returning)) : State();
  if (M.Alive)
    M.notify(&Observer::returned, M.S, M.positionOf(Callee.Step->Function->At));
  return M.Alive;
}

void Executor::runBlocks(uint32_t Loop, State Entry) {
  const ArrayRef<uint32_t> Blocks = M.Top->Code->Loops[Loop].Blocks;
  M.S = std::move(Entry);
  runBlock(Blocks.front());
  for (const uint32_t Block : Blocks.drop_front()) {
    if (M.Result.Aborted)
      return;
    const auto Waiting = M.Top->Waiting.find(Block);
    if (Waiting == M.Top->Waiting.end())
      continue;
    State Merged = Store.merge(std::move(Waiting->second));
    M.Top->Waiting.erase(Waiting);
    if (const uint32_t Own = M.Top->Code->Blocks[Block].Loop; Own != Loop) {
      runLoop(I, Own, Merged);
    } else {
      M.S = std::move(Merged);
      runBlock(Block);
    }
  }
}

void Executor::runBlock(uint32_t Index) {
  const ir::Body &Body = *M.Top->Code;
  const ir::Block &Block = Body.Blocks[Index];
  M.Alive = true;
  const Slice *Part = M.Top->Part;
  M.Steps += Part ? 1 : 1 + Block.End - Block.First;
  if (M.Steps > M.HardLimit) {
    M.abort(M.Settings.stepBudget());
    return;
  }
  M.notify(&Observer::enteredBlock, M.S, Index,
           M.positionOf(Block.First == Block.End ? Location()
                                                 : Body.Code[Block.First].At));
  for (ir::ValueId Id = Block.First; Id != Block.End && M.Alive; ++Id) {
    if (Part && !Part->IsNeeded.test(Id))
      continue;
    M.Steps += Part != nullptr;
    moveTo(Pool, &Body.Code[Id]);
    const Value Computed = I.Eval.evaluate(Body.Code[Id]);
    M.Top->Values[Id] = M.Alive ? Computed : Value();
  }
  if (Part && M.Alive && Block.Test != ir::NoValue &&
      !Part->IsNeeded.test(Block.Test)) {
    const auto *Way = find_if(Block.Next, [&](const ir::Edge &Each) {
      return Each.To != ir::NoBlock && Part->Onward[Each.To] != ir::NoBlock;
    });
    return send(Index, Way == Block.Next.end() ? ir::NoBlock : Way->To,
                std::move(M.S));
  }
  switch (M.Alive ? Block.Leaves : ir::Exit::None) {
  case ir::Exit::None:
    return;
  case ir::Exit::Jump:
    return send(Index, Block.Next.front().To, std::move(M.S));
  case ir::Exit::Branch:
    return branch(Index);
  case ir::Exit::Switch:
    return dispatch(Index);
  case ir::Exit::Irregular:
    M.Result.Aborted = IrregularFlow;
  }
}

/// A function may return in thousands of places, so each keeps only what the
/// caller can see.
State Executor::leaveFrame(State Returning) {
  llvm::erase_if(Returning.Store, [&](const Binding &B) {
    return B.Root->Kind == Storage::Local && B.Root->Frame == M.Top->Depth;
  });
  if (Returning.Taken &&
      Pool.assumingSuccess(Returning.Taken->Condition)->isFalse())
    llvm::erase_if(Returning.Errors, std::mem_fn(&PendingError::IsOrdinary));
  // A copy has no spare room.
  return State(Returning);
}

void Executor::noteMiss(uint32_t From, uint32_t To, const Path *Taken) {
  const ir::Function &Running = *M.Top->Step->Function;
  if (Running.Names.Sites.size() < 2 ||
      (Running.Owner != &M.Env.Linked.Home && !M.isTrial()))
    return;
  const auto [Slot, IsNew] = M.Env.Dispatches.try_emplace(&Running);
  if (IsNew)
    Slot->second = dispatchesIn(Running);
  for (const Dispatch &Each : Slot->second)
    if (Each.From == From && Each.To == To)
      M.Result.Misses.push_back({Each.First, M.valueOf(Each.Selector),
                                 Each.Labels, Taken, M.Top->Step,
                                 M.Top->Code->Code[Each.Selector].At});
}

void Executor::send(uint32_t From, uint32_t To, State Carried) {
  noteMiss(From, To, Carried.Taken);
  const ir::Body &Body = *M.Top->Code;
  if (const ir::Block &Left = Body.Blocks[From];
      M.isTrial() && Left.Returns && Left.Test != ir::NoValue &&
      To != ir::NoBlock && !Body.Blocks[To].Returns)
    M.Result.Refusals.push_back({Body.Code[Left.Test].At, Carried.Taken,
                                 M.valueOf(Left.Test).T->isConstant()});
  LoopRun &Active = *M.Top->Innermost;
  if (To != ir::NoBlock && M.Top->Part)
    To = M.Top->Part->Onward[To];
  if (To == ir::NoBlock)
    return;
  if (!Body.contains(Active.Index, To))
    Active.Exits.push_back({From, To, std::move(Carried)});
  else if (Active.Index != 0 && To == Body.Loops[Active.Index].Blocks.front())
    Active.Back.push_back(std::move(Carried));
  else if (To == Body.ExitBlock)
    M.Top->Returning.push_back(leaveFrame(std::move(Carried)));
  else
    M.Top->Waiting[To].push_back(std::move(Carried));
}

static bool returns(const ir::Body &Body, const ir::Edge &Way) {
  return Way.To != ir::NoBlock && Body.Blocks[Way.To].Returns;
}

void Executor::branch(uint32_t Index) {
  const ir::Body &Body = *M.Top->Code;
  const ir::Block &Block = Body.Blocks[Index];
  LoopRun &Active = *M.Top->Innermost;
  const Term *Tested = Pool.convert(M.valueOf(Block.Test).T, BoolType);
  M.use(Tested);
  const Term *Condition = decide(Pool, M.S.Taken, Tested);
  // A call out of sight leaves an input as it is, and yet may end the loop.
  if (Condition->isTrue() && !Tested->isTrue() && Active.IsWidened &&
      Block.TestsLoop)
    Condition = Pool.symbol(lostTo(Budget::OpenIterations), BoolType);
  // A `?:` or `&&` reads this later, and must not see an arm that never ran.
  if (Condition != Tested && Body.Code[Block.Test].termType() == BoolType)
    M.Top->Values[Block.Test] = {Condition};
  if (Tested->isConstant() && !Block.TestsLiteral)
    for (const ir::Edge &Way : Block.Next)
      Active.HasSpelledBound |=
          returns(Body, Way) && !Body.contains(Active.Index, Way.To);
  if (Condition->isConstant()) {
    send(Index, Block.Next[Condition->isFalse()].To, std::move(M.S));
    return;
  }
  const auto Go = [&](bool Truth, State Carried) {
    const ir::Edge &Own = Block.Next[!Truth];
    const ir::Edge &Other = Block.Next[Truth];
    // A failed call that ends the program says nothing about the way on.
    const bool IsAsserted = Other.To != ir::NoBlock && !returns(Body, Other);
    if (Condition->Sources != Assumed || !IsAsserted)
      Carried.Taken = extend(Pool, Carried.Taken,
                             Truth ? Condition : Pool.negate(Condition), 0.5,
                             IsAsserted && returns(Body, Own));
    // Code that did not parse may be a throw, so what follows it is in doubt.
    if (Own.MayLeave)
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Index, Own.To, std::move(Carried));
  };
  Go(true, M.S);
  Go(false, std::move(M.S));
}

void Executor::dispatch(uint32_t Index) {
  const ir::Body &Body = *M.Top->Code;
  const ir::Block &Block = Body.Blocks[Index];
  const Term *Selector = M.valueOf(Block.Test).T;
  M.use(Selector);
  const auto Label = [&](int64_t Number) {
    return Pool.convert(Pool.constant(Number, LongType), Selector->Type);
  };
  const double Share = 1.0 / static_cast<double>(Block.Next.size());
  const auto Survivors = static_cast<double>(count_if(
      Block.Next, [&](const ir::Edge &Way) { return returns(Body, Way); }));
  const auto Go = [&](const ir::Edge &Way, ArrayRef<const Term *> Conditions) {
    State Carried = M.S;
    for (const Term *Condition : Conditions)
      Carried.Taken = extend(Pool, Carried.Taken, Condition,
                             Condition == Conditions.front() ? Share : 1,
                             1 / std::max(Survivors, 1.0));
    if (Way.MayLeave)
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Index, Way.To, std::move(Carried));
  };
  SmallVector<std::pair<const ir::Edge *, const Term *>> Cases;
  for (const ir::Edge &Way : drop_end(Block.Next)) {
    if (Way.To == ir::NoBlock)
      continue;
    if (!Way.Labels) {
      Cases.emplace_back(&Way, Pool.symbol(lostTo(Cause::Unparsed), BoolType));
      continue;
    }
    const auto [Least, Most] = *Way.Labels;
    const Term *Matches = decide(
        Pool, M.S.Taken,
        Least == Most ? Pool.binary(Op::Equal, Selector, Label(Least))
                      : Pool.negate(Pool.either(
                            Pool.binary(Op::Less, Selector, Label(Least)),
                            Pool.binary(Op::Less, Label(Most), Selector))));
    if (Matches->isTrue()) {
      Go(Way, {});
      return;
    }
    if (!Matches->isFalse())
      Cases.emplace_back(&Way, Matches);
  }
  SmallVector<const Term *> Misses;
  for (const auto &[Way, Matches] : Cases) {
    Go(*Way, Matches);
    Misses.push_back(Pool.negate(Matches));
  }
  Go(Block.Next.back(), Misses);
}

} // namespace launchlint
