// The executor's part that moves states along the edges of a CFG.
#include "Engine/Interpreter.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

bool Executor::runBody(Frame &Callee) {
  const llvm::SaveAndRestore Active(M.Top, &Callee);
  LoopRun Whole{&Callee.Graph->body(), {}, {}};
  Callee.Innermost = &Whole;
  Callee.Entered = M.S.Taken;
  runBlocks(Callee.Graph->body(), std::move(M.S));
  Callee.Innermost = nullptr;
  assert(Whole.Back.empty() && Whole.Exits.empty() && "a body is no loop");
  M.Alive = !Callee.Returning.empty() && !M.Result.Aborted;
  M.S = M.Alive ? Store.merge(std::move(Callee.Returning)) : State();
  if (M.Alive)
    M.notify(&Observer::returned, M.S,
             M.positionOf(Callee.Step->Function->getLocation()));
  return M.Alive;
}

void Executor::runBlocks(const Loop &L, State Entry) {
  M.S = std::move(Entry);
  runBlock(*L.Blocks.front());
  for (const CFGBlock *Block : llvm::drop_begin(L.Blocks)) {
    if (M.Result.Aborted)
      return;
    const auto Waiting = M.Top->Waiting.find(Block);
    if (Waiting == M.Top->Waiting.end())
      continue;
    State Merged = Store.merge(std::move(Waiting->second));
    M.Top->Waiting.erase(Waiting);
    if (const Loop &Own = M.Top->Graph->loopOf(*Block); &Own != &L) {
      runLoop(I, Own, Merged);
    } else {
      M.S = std::move(Merged);
      runBlock(*Block);
    }
  }
}

void Executor::runBlock(const CFGBlock &Block) {
  M.Alive = true;
  M.Steps += 1 + Block.size();
  if (M.Steps > M.HardLimit) {
    M.abort(M.Settings.stepBudget());
    return;
  }
  M.notify(&Observer::enteredBlock, M.S, Block, M.positionOf({}));
  for (const CFGElement &Element : Block) {
    runElement(Element);
    if (!M.Alive)
      return;
  }
  if (!Block.hasNoReturnElement())
    leave(Block);
}

void Executor::runElement(const CFGElement &Element) {
  if (const auto Initializer = Element.getAs<CFGInitializer>()) {
    I.Lifetimes.initialiseMember(*Initializer->getInitializer());
    return;
  }
  if (const auto Destructor = Element.getAs<CFGImplicitDtor>()) {
    I.Lifetimes.destroy(*Destructor);
    return;
  }
  if (const auto Cleanup = Element.getAs<CFGCleanupFunction>()) {
    const VarDecl &Variable = *Cleanup->getVarDecl();
    invoke({Cleanup->getFunctionDecl(),
            nullptr,
            {{Pool.address(Store.local(Variable, M.Top->Depth))}},
            nullptr,
            {},
            Variable.getLocation()});
    return;
  }
  const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
  const Stmt *Code = Statement ? Statement->getStmt() : nullptr;
  moveTo(Pool, Code);
  if (const auto *E = dyn_cast_or_null<Expr>(Code)) {
    const Value Computed = I.Eval.evaluate(*E);
    M.Top->Values[E] = Computed;
  } else if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Code)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        I.Lifetimes.declare(*Variable);
  } else if (const auto *Return = dyn_cast_or_null<ReturnStmt>(Code);
             Return && Return->getRetValue()) {
    const FunctionDecl *Function = M.Top->Step->Function;
    const QualType Type = Function->getReturnType();
    const Value Returned = Type->isReferenceType()
                               ? I.Eval.valueOf(Return->getRetValue())
                               : I.Eval.rvalueOf(Return->getRetValue());
    M.use(Returned.T, M.Top->Depth);
    Store.write(M.S, Store.returnSlot(*Function, M.Top->Depth),
                through(Pool, Step::Returned, Returned, Return->getReturnLoc(),
                        Function));
  } else if (const auto *Assembly = dyn_cast_or_null<AsmStmt>(Code)) {
    runAssembly(*Assembly);
  }
}

void Executor::runAssembly(const AsmStmt &Assembly) {
  constexpr Provenance Unread = unmodelled("inline assembly");
  for (const Expr *Output : Assembly.outputs())
    Store.havoc(M.S, I.Eval.valueOf(Output).T, Unread, false);
  const auto *Written = dyn_cast<GCCAsmStmt>(&Assembly);
#if LLVM_VERSION_MAJOR >= 21
  const std::string Text = Written ? Written->getAsmString() : "";
#else
  const StringRef Text = Written ? Written->getAsmString()->getString() : "";
#endif
  if (!StringRef(Text).contains("exit;") && !StringRef(Text).contains("trap;"))
    return;
  // With a predicate, only some threads end.
  if (StringRef(Text).contains('@'))
    M.S.Taken =
        extend(Pool, M.S.Taken, Pool.symbol(Unread, BoolType), /*Share=*/1);
  else
    M.Alive = false;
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

void Executor::send(const CFGBlock &From, const CFGBlock *To, State Carried) {
  LoopRun &Active = *M.Top->Innermost;
  if (!To)
    return;
  if (!M.Top->Graph->contains(*Active.Shape, *To))
    Active.Exits.push_back({&From, To, std::move(Carried)});
  else if (To == Active.Shape->Header)
    Active.Back.push_back(std::move(Carried));
  else if (To == &M.Top->Graph->cfg().getExit())
    M.Top->Returning.push_back(leaveFrame(std::move(Carried)));
  else
    M.Top->Waiting[To].push_back(std::move(Carried));
}

void Executor::leave(const CFGBlock &Block) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator)) {
    dispatch(Block, *Switch);
  } else if (Block.succ_size() == 1) {
    send(Block, *Block.succ_begin(), std::move(M.S));
  } else if (Block.succ_size() != 2 ||
             isa_and_nonnull<CXXTryStmt, IndirectGotoStmt, AsmStmt>(
                 Terminator)) {
    if (Block.succ_size() != 0)
      M.Result.Aborted = IrregularFlow;
  } else if (Block.getTerminator().isTemporaryDtorsBranch()) {
    const Region *Made = I.Lifetimes.madeFlagOf(Terminator);
    const Term *Condition = Store.read(M.S, Made).T;
    Store.write(M.S, Made, {Pool.boolean(false)});
    branch(Block, Condition);
  } else if (const Expr *Test = Block.getTerminator().isStmtBranch()
                                    ? M.Top->Graph->conditionOf(Block)
                                    : nullptr) {
    const Term *Tested = I.Eval.conditionOf(Test);
    M.use(Tested);
    const Term *Condition = decide(Pool, M.S.Taken, Tested);
    // A call out of sight leaves an input as it is, and yet may end the loop.
    if (Condition->isTrue() && !Tested->isTrue() &&
        M.Top->Innermost->IsWidened &&
        isa<ForStmt, WhileStmt, DoStmt>(Terminator))
      Condition = Pool.symbol(lostTo(Budget::OpenIterations), BoolType);
    // A `?:` or `&&` reads this later, and must not see an arm that never ran.
    if (Condition != Tested && !isa<BinaryConditionalOperator>(Terminator))
      M.Top->Values[Test->IgnoreParens()] = {Condition};
    const Loop &Own = *M.Top->Innermost->Shape;
    if (Tested->isConstant() &&
        !isa<CXXBoolLiteralExpr, IntegerLiteral>(Test->IgnoreParenImpCasts()))
      for (const CFGBlock *Next : Block.succs())
        M.Top->Innermost->HasSpelledBound |=
            Next && !M.Top->Graph->contains(Own, *Next) &&
            !M.Top->Graph->neverReturns(*Next);
    branch(Block, Condition);
  } else {
    branch(Block, Pool.boolean(true));
  }
}

void Executor::branch(const CFGBlock &Block, const Term *Condition) {
  const CFGBlock *Then = Block.succ_begin()[0];
  const CFGBlock *Else = Block.succ_begin()[1];
  if (Condition->isConstant()) {
    send(Block, Condition->isTrue() ? Then : Else, std::move(M.S));
    return;
  }
  const auto *If = dyn_cast_or_null<IfStmt>(Block.getTerminatorStmt());
  const auto Go = [&](bool Truth, State Carried) {
    // A failed call that ends the program says nothing about the way on.
    const CFGBlock *Other = Truth ? Else : Then;
    const CFGBlock *Own = Truth ? Then : Else;
    const bool IsAsserted = Other && M.Top->Graph->neverReturns(*Other);
    if (Condition->Sources != Assumed || !IsAsserted)
      Carried.Taken = extend(
          Pool, Carried.Taken, Truth ? Condition : Pool.negate(Condition), 0.5,
          IsAsserted && Own && !M.Top->Graph->neverReturns(*Own));
    // Code that did not parse may be a throw, so what follows it is in doubt.
    if (If && M.Top->Graph->unparsed().mayLeave(Truth ? If->getThen()
                                                      : If->getElse()))
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Block, Own, std::move(Carried));
  };
  Go(true, M.S);
  Go(false, std::move(M.S));
}

void Executor::dispatch(const CFGBlock &Block, const SwitchStmt &Switch) {
  const Term *Selector = I.Eval.rvalueOf(Switch.getCond()).T;
  M.use(Selector);
  const auto Label = [&](const Expr *E) {
    return Pool.convert(I.Eval.constantAt(*E).T, Selector->Type);
  };
  const double Share = 1.0 / Block.succ_size();
  const size_t Survivors =
      llvm::count_if(Block.succs(), [&](const CFGBlock *To) {
        return To && !M.Top->Graph->neverReturns(*To);
      });
  const auto Go = [&](const CFGBlock *To, ArrayRef<const Term *> Conditions) {
    State Carried = M.S;
    for (const Term *Condition : Conditions)
      Carried.Taken = extend(Pool, Carried.Taken, Condition,
                             Condition == Conditions.front() ? Share : 1,
                             1.0 / std::max<size_t>(Survivors, 1));
    if (To && M.Top->Graph->unparsed().mayLeave(To->getLabel()))
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Block, To, std::move(Carried));
  };

  SmallVector<std::pair<const CFGBlock *, const Term *>> Cases;
  for (const CFGBlock *To : llvm::drop_end(Block.succs())) {
    if (!To)
      continue;
    const auto *Case = dyn_cast_or_null<CaseStmt>(To->getLabel());
    if (!Case) {
      Cases.emplace_back(To, Pool.symbol(lostTo(Cause::Unparsed), BoolType));
      continue;
    }
    const Term *Matches =
        Pool.binary(Op::Equal, Selector, Label(Case->getLHS()));
    if (Case->getRHS())
      Matches = Pool.negate(
          Pool.either(Pool.binary(Op::Less, Selector, Label(Case->getLHS())),
                      Pool.binary(Op::Less, Label(Case->getRHS()), Selector)));
    Matches = decide(Pool, M.S.Taken, Matches);
    if (Matches->isTrue()) {
      Go(To, {});
      return;
    }
    if (!Matches->isFalse())
      Cases.emplace_back(To, Matches);
  }
  SmallVector<const Term *> Misses;
  for (const auto &[To, Matches] : Cases) {
    Go(To, Matches);
    Misses.push_back(Pool.negate(Matches));
  }
  // Clang leaves out the edge past a switch that lists every enumerator.
  const CFGBlock::AdjacentBlock &Default = *Block.succ_rbegin();
  Go(Default.getReachableBlock(), Misses);
}

} // namespace launchlint
