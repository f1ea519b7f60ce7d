// Moves states along the edges of a CFG.
#include "Engine/Interpreter.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

Interpreter::Interpreter(Session &Shared, const RunSettings &Settings)
    : Shared(Shared), Context(Shared.Context), Pool(Shared.Pool),
      Settings(Settings),
      Store(Context, Pool, Shared.Device,
            [this](const VarDecl &Global) { return initialValueOf(Global); }),
      Status(Pool) {}

Run Interpreter::run(const FunctionInfo &Function) {
  constexpr uint64_t StepsPerNode = 20;
  HardLimit = 2 * Settings.Budget +
              (Settings.InKernel ? 0 : StepsPerNode * Function.Size);
  Frame Root;
  Root.Step = Pool.make<CallStep>(nullptr, Function.Decl, SourceLocation());
  Root.Graph = &Shared.graphOf(*Function.Decl);
  if (!Root.Graph->isUsable()) {
    Result.Aborted = true;
    return std::move(Result);
  }
  if (isa<CXXMethodDecl>(Function.Decl))
    Root.This = Pool.symbol(Settings.Arguments, SizeType, "this");
  for (const ParmVarDecl *Parameter : Function.Decl->parameters()) {
    const Value Argument = Store.unknown(
        Settings.Arguments, Parameter->getType(), Parameter->getNameAsString());
    Result.Parameters.push_back(Argument.T);
    Store.write(S,
                Store.root(Storage::Local,
                           static_cast<const ValueDecl *>(Parameter),
                           Parameter->getType()),
                through(Pool, Step::Assigned, Argument,
                        Parameter->getLocation(), Parameter));
  }
  if (Settings.Summarise)
    Status.raise(S, nullptr, "", {{}, {}, Root.Step, 0});
  const bool Returns = runBody(Root);
  Result.Steps = Steps;
  if (!Result.Aborted)
    Result.Errors = Status.finish(Returns ? &S : nullptr);
  return std::move(Result);
}

Run Interpreter::runAlone(const LaunchSite &Site) {
  HardLimit = 2 * Settings.Budget;
  Frame Root;
  Root.Step = Pool.make<CallStep>(nullptr, Site.Function, SourceLocation());
  Top = &Root;
  launch(Site);
  Top = nullptr;
  return std::move(Result);
}

Position Interpreter::positionOf(SourceLocation Loc) const {
  SourceLocation Outermost = Loc;
  for (const CallStep *Step = Top->Step; Step->Caller; Step = Step->Caller)
    Outermost = Step->Loc;
  return {Loc, Outermost, Top->Step, Top->Depth};
}

bool Interpreter::runBody(Frame &Callee) {
  const llvm::SaveAndRestore Active(Top, &Callee);
  LoopRun Whole{&Callee.Graph->body(), {}, {}};
  Callee.Innermost = &Whole;
  Callee.Entered = S.Taken;
  runBlocks(Callee.Graph->body(), std::move(S));
  Callee.Innermost = nullptr;
  Alive = !Callee.Returning.empty() && !Result.Aborted;
  S = Alive ? mergeAll(std::move(Callee.Returning)) : State();
  if (Alive && Callee.Graph->unparsed().mayCheckAfter({}) && Callee.Caller)
    Status.forgive(S, positionOf(Callee.Step->Function->getLocation()));
  return Alive;
}

/// Later states part from each other later, so joining from the back lets each
/// pair of opposite conditions cancel.
State Interpreter::mergeAll(std::vector<State> States) {
  for (size_t I = States.size() - 1; I > 0; --I)
    Store.merge(States[I - 1], States[I]);
  return std::move(States.front());
}

void Interpreter::runBlocks(const Loop &L, State Entry) {
  S = std::move(Entry);
  runBlock(*L.Blocks.front());
  for (const CFGBlock *Block : llvm::drop_begin(L.Blocks)) {
    if (Result.Aborted)
      return;
    const auto Waiting = Top->Waiting.find(Block);
    if (Waiting == Top->Waiting.end())
      continue;
    State Merged = mergeAll(std::move(Waiting->second));
    Top->Waiting.erase(Waiting);
    if (const Loop &Own = Top->Graph->loopOf(*Block); &Own != &L) {
      runLoop(Own, Merged);
    } else {
      S = std::move(Merged);
      runBlock(*Block);
    }
  }
}

void Interpreter::runBlock(const CFGBlock &Block) {
  Alive = true;
  Steps += 1 + Block.size();
  if (Steps > HardLimit) {
    Result.Aborted = Result.OverBudget = true;
    return;
  }
  for (const CFGElement &Element : Block) {
    runElement(Element);
    if (!Alive)
      return;
  }
  if (!Block.hasNoReturnElement())
    leave(Block);
}

void Interpreter::runElement(const CFGElement &Element) {
  if (const auto Initializer = Element.getAs<CFGInitializer>()) {
    initialiseMember(*Initializer->getInitializer());
    return;
  }
  if (const auto Destructor = Element.getAs<CFGImplicitDtor>()) {
    destroy(*Destructor);
    return;
  }
  const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
  const Stmt *Code = Statement ? Statement->getStmt() : nullptr;
  if (const auto *E = dyn_cast_or_null<Expr>(Code)) {
    const Value Computed = evaluate(*E);
    Top->Values[E] = Computed;
  } else if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Code)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const auto *Return = dyn_cast_or_null<ReturnStmt>(Code);
             Return && Return->getRetValue()) {
    const FunctionDecl *Function = Top->Step->Function;
    const QualType Type = Function->getReturnType();
    const Value Returned = Type->isReferenceType()
                               ? valueOf(Return->getRetValue())
                               : rvalueOf(Return->getRetValue());
    Status.use(S, Returned.T, Top->Depth);
    Store.write(S, Store.root(Storage::Temporary, Function, Type, Top->Depth),
                through(Pool, Step::Returned, Returned, Return->getReturnLoc(),
                        Function));
  } else if (const auto *Assembly = dyn_cast_or_null<AsmStmt>(Code)) {
    for (const Expr *Output : Assembly->outputs())
      Store.scramble(S, valueOf(Output).T, Lost, false);
  }
}

void Interpreter::send(const CFGBlock &From, const CFGBlock *To,
                       State Carried) {
  LoopRun &Active = *Top->Innermost;
  if (!To)
    return;
  if (!Top->Graph->contains(*Active.Shape, *To))
    Active.Exits.push_back({&From, To, std::move(Carried)});
  else if (To == Active.Shape->Header)
    Active.Back.push_back(std::move(Carried));
  else if (To == &Top->Graph->cfg().getExit())
    Top->Returning.push_back(std::move(Carried));
  else
    Top->Waiting[To].push_back(std::move(Carried));
}

void Interpreter::leave(const CFGBlock &Block) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator)) {
    dispatch(Block, *Switch);
  } else if (Block.succ_size() == 1) {
    send(Block, *Block.succ_begin(), std::move(S));
  } else if (Block.succ_size() != 2 ||
             isa_and_nonnull<CXXTryStmt, IndirectGotoStmt, AsmStmt>(
                 Terminator)) {
    Result.Aborted |= Block.succ_size() != 0;
  } else if (Block.getTerminator().isTemporaryDtorsBranch()) {
    const Region *Made = madeFlagOf(Terminator);
    const Term *Condition = Store.read(S, Made).T;
    Store.write(S, Made, {Pool.boolean(false)});
    branch(Block, Condition);
  } else if (const Expr *Test = Block.getTerminator().isStmtBranch()
                                    ? Top->Graph->conditionOf(Block)
                                    : nullptr) {
    const Term *Tested = conditionOf(Test);
    Status.use(S, Tested);
    const Term *Condition = decide(Pool, S.Taken, Tested);
    // A `?:` or `&&` reads this later, and must not see an arm that never ran.
    if (Condition != Tested && !isa<BinaryConditionalOperator>(Terminator))
      Top->Values[Test->IgnoreParens()] = {Condition};
    const Loop &Own = *Top->Innermost->Shape;
    if (Tested->isConstant() &&
        !isa<CXXBoolLiteralExpr, IntegerLiteral>(Test->IgnoreParenImpCasts()))
      for (const CFGBlock *Next : Block.succs())
        Top->Innermost->HasSpelledBound |= Next &&
                                           !Top->Graph->contains(Own, *Next) &&
                                           !Top->Graph->neverReturns(*Next);
    branch(Block, Condition);
  } else {
    branch(Block, Pool.boolean(true));
  }
}

void Interpreter::branch(const CFGBlock &Block, const Term *Condition) {
  const CFGBlock *Then = Block.succ_begin()[0];
  const CFGBlock *Else = Block.succ_begin()[1];
  if (Condition->isConstant()) {
    send(Block, Condition->isTrue() ? Then : Else, std::move(S));
    return;
  }
  const auto *If = dyn_cast_or_null<IfStmt>(Block.getTerminatorStmt());
  const auto Go = [&](bool Truth, State Carried) {
    // A failed call that ends the program says nothing about the way on.
    const CFGBlock *Other = Truth ? Else : Then;
    if (Condition->Sources != Assumed || !Other ||
        !Top->Graph->neverReturns(*Other))
      Carried.Taken = extend(Pool, Carried.Taken,
                             Truth ? Condition : Pool.negate(Condition));
    // Code that did not parse may be a throw, so what follows it is in doubt.
    if (If &&
        Top->Graph->unparsed().mayLeave(Truth ? If->getThen() : If->getElse()))
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Block, Truth ? Then : Else, std::move(Carried));
  };
  Go(true, S);
  Go(false, std::move(S));
}

void Interpreter::dispatch(const CFGBlock &Block, const SwitchStmt &Switch) {
  const Term *Selector = rvalueOf(Switch.getCond()).T;
  Status.use(S, Selector);
  const auto Label = [&](const Expr *E) {
    return Pool.convert(constantAt(*E).T, Selector->Type);
  };
  const double Share = 1.0 / Block.succ_size();
  const auto Go = [&](const CFGBlock *To, ArrayRef<const Term *> Conditions) {
    State Carried = S;
    for (const Term *Condition : Conditions)
      Carried.Taken = extend(Pool, Carried.Taken, Condition,
                             Condition == Conditions.front() ? Share : 1);
    if (To && Top->Graph->unparsed().mayLeave(To->getLabel()))
      Carried.Taken =
          extend(Pool, Carried.Taken, Pool.symbol(Assumed, BoolType));
    send(Block, To, std::move(Carried));
  };

  SmallVector<std::pair<const CFGBlock *, const Term *>> Cases;
  for (const CFGBlock *To : llvm::drop_end(Block.succs())) {
    const auto *Case =
        To ? dyn_cast_or_null<CaseStmt>(To->getLabel()) : nullptr;
    if (!Case)
      continue;
    const Term *Matches =
        Pool.binary(Op::Equal, Selector, Label(Case->getLHS()));
    if (Case->getRHS())
      Matches = Pool.negate(
          Pool.either(Pool.binary(Op::Less, Selector, Label(Case->getLHS())),
                      Pool.binary(Op::Less, Label(Case->getRHS()), Selector)));
    Matches = decide(Pool, S.Taken, Matches);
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

void Interpreter::fork(const Term *Condition,
                       llvm::function_ref<Value(bool)> Arm, Value &Chosen) {
  Condition = decide(Pool, S.Taken, Condition);
  if (Condition->isConstant()) {
    Chosen = Arm(Condition->isTrue());
    return;
  }
  const State Before = S;
  std::vector<State> Ends;
  SmallVector<Value, 2> Results;
  for (const bool Truth : {true, false}) {
    S = Before;
    S.Taken = extend(Pool, S.Taken, Truth ? Condition : Pool.negate(Condition));
    Alive = true;
    Chosen = Arm(Truth);
    if (Alive) {
      Ends.push_back(std::move(S));
      Results.push_back(Chosen);
    }
  }
  Alive = !Ends.empty();
  S = Alive ? mergeAll(std::move(Ends)) : State();
  if (Alive)
    Chosen = choose(Pool, Condition, Results.front(), Results.back());
}

} // namespace launchlint
