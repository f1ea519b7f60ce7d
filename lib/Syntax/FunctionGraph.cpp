#include "Syntax/FunctionGraph.h"
#include "Support/Budget.h"
#include "Syntax/LibraryCalls.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Clang leaves out the default of a switch that lists every enumerator. A
/// launch that is written there is still to be judged.
static void linkLaunchingDefaults(CFG &Graph) {
  const auto IsLaunch = [](const CFGElement &Element) {
    const std::optional<CFGStmt> Code = Element.getAs<CFGStmt>();
    return Code && isa<CUDAKernelCallExpr>(Code->getStmt());
  };
  for (CFGBlock *Default : Graph)
    if (isa_and_nonnull<DefaultStmt>(Default->getLabel()) &&
        llvm::any_of(*Default, IsLaunch))
      for (CFGBlock::AdjacentBlock &Edge : Default->preds())
        if (CFGBlock *Switch = Edge.getPossiblyUnreachableBlock();
            Switch && !Edge.getReachableBlock()) {
          Edge = {Switch, true};
          *Switch->succ_rbegin() = {Default, true};
        }
}

FunctionGraph::FunctionGraph(const FunctionDecl &Function, FileScan &Functions,
                             bool HasDroppedLabels) {
  CFG::BuildOptions Options;
  Options.setAllAlwaysAdd();
  Options.AddInitializers = true;
  Options.AddImplicitDtors = !Function.isTemplated();
  Options.AddTemporaryDtors = !Function.isTemplated();
  // The interpreter decides conditions itself, and needs their values.
  Options.PruneTriviallyFalseEdges = false;
  Graph = CFG::buildCFG(&Function, Function.getBody(),
                        &Function.getASTContext(), Options);
  if (!Graph)
    return;
  linkLaunchingDefaults(*Graph);
  if (HasDroppedLabels)
    linkUnlabelledCases(Function.getASTContext().getSourceManager());
  Order = orderBlocks();
  if (!findLoops())
    return;
  for (const CFGBlock *Block : Order)
    readElements(*Block, Functions);
  findReturningBlocks();
  Usable = true;
}

/// Clang drops a label that did not parse, which leaves no way to its case.
void FunctionGraph::linkUnlabelledCases(const SourceManager &SM) {
  for (CFGBlock *Case : *Graph) {
    const std::optional<CFGStmt> First =
        Case->empty() ? std::nullopt : Case->front().getAs<CFGStmt>();
    if (!Case->pred_empty() || !First)
      continue;
    // An outer switch gets its block first, so the last one is the nearest.
    const auto Around =
        llvm::find_if(llvm::reverse(*Graph), [&](const CFGBlock *Block) {
          const Stmt *Switch = Block->getTerminatorStmt();
          return isa_and_nonnull<SwitchStmt>(Switch) &&
                 SM.isPointWithin(First->getStmt()->getBeginLoc(),
                                  Switch->getBeginLoc(), Switch->getEndLoc());
        });
    if (Around == Graph->rend())
      continue;
    CFGBlock &Switch = **Around;
    Switch.addSuccessor({Case, true}, Graph->getBumpVectorContext());
    // The default stays last.
    std::iter_swap(Switch.succ_end() - 1, Switch.succ_end() - 2);
  }
}

/// Reverse post-order, with the true side of each branch first.
std::vector<const CFGBlock *> FunctionGraph::orderBlocks() const {
  std::vector<const CFGBlock *> Blocks;
  std::vector<bool> Seen(Graph->getNumBlockIDs());
  std::vector<std::pair<const CFGBlock *, unsigned>> Stack{
      {&Graph->getEntry(), 1}};
  while (!Stack.empty()) {
    auto &[Block, Remaining] = Stack.back();
    if (Remaining == 0) {
      Blocks.push_back(Block);
      Stack.pop_back();
      continue;
    }
    const CFGBlock *Next = Block->succ_begin()[--Remaining];
    if (Next && !Seen[Next->getBlockID()]) {
      Seen[Next->getBlockID()] = true;
      Stack.emplace_back(Next, Next->succ_size());
    }
  }
  std::ranges::reverse(Blocks);
  return Blocks;
}

static bool onlyCounts(const CFGBlock &Latch) {

  const auto *For = dyn_cast_or_null<ForStmt>(Latch.getLoopTarget());
  const auto *Step =
      For ? dyn_cast_or_null<UnaryOperator>(For->getInc()) : nullptr;
  const auto *Counter =
      Step ? dyn_cast<DeclRefExpr>(Step->getSubExpr()) : nullptr;
  const auto *Start =
      For ? dyn_cast_or_null<DeclStmt>(For->getInit()) : nullptr;
  if (!Counter || !Start ||
      !llvm::is_contained(Start->decls(), Counter->getDecl()))
    return false;
  SmallVector<const Stmt *> Work{For->getBody()};
  for (unsigned Seen = 0; !Work.empty(); ++Seen) {
    const Stmt *S = Work.pop_back_val();
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
    if (Seen == limitOf(Tuning::CountingLoopSize) ||
        (Name && Name->getDecl() == Counter->getDecl()))
      return false;
    if (S)
      llvm::append_range(Work, S->children());
  }
  return true;
}

bool FunctionGraph::findLoops() {
  constexpr unsigned Unreached = UINT_MAX;
  std::vector<unsigned> Position(Graph->getNumBlockIDs(), Unreached);
  for (const auto [Index, Block] : llvm::enumerate(Order))
    Position[Block->getBlockID()] = Index;
  const auto PositionOf = [&](const CFGBlock *Block) {
    return Block ? Position[Block->getBlockID()] : Unreached;
  };

  Loop &Body = Loops.emplace_back();
  LoopByBlock.assign(Graph->getNumBlockIDs(), &Body);
  // Inner headers come later in the order, so inner loops are found first.
  for (const CFGBlock *Header : llvm::reverse(Order)) {
    SmallVector<const CFGBlock *> Work;
    for (const CFGBlock *Before : Header->preds())
      if (PositionOf(Before) != Unreached &&
          PositionOf(Before) >= PositionOf(Header))
        Work.push_back(Before);
    if (Work.empty())
      continue;
    Loop &L = Loops.emplace_back();
    L.Header = Header;
    L.Parent = &Body;
    L.OnlyCounts = onlyCounts(*Work.front());
    LoopByBlock[Header->getBlockID()] = &L;
    while (!Work.empty()) {
      const CFGBlock *Block = Work.pop_back_val();
      if (PositionOf(Block) == Unreached)
        continue;
      if (PositionOf(Block) < PositionOf(Header))
        return false;
      Loop *Outermost = LoopByBlock[Block->getBlockID()];
      while (Outermost != &Body && Outermost->Parent != &Body)
        Outermost = LoopByBlock[Outermost->Parent->Header->getBlockID()];
      if (Outermost == &L)
        continue;
      if (Outermost == &Body) {
        LoopByBlock[Block->getBlockID()] = &L;
      } else {
        Outermost->Parent = &L;
        Block = Outermost->Header;
      }
      llvm::append_range(Work, Block->preds());
    }
  }
  for (const CFGBlock *Block : Order) {
    Loop *Own = LoopByBlock[Block->getBlockID()];
    Own->Blocks.push_back(Block);
    if (Own->Header == Block)
      (Own->Parent == &Body ? &Body
                            : LoopByBlock[Own->Parent->Header->getBlockID()])
          ->Blocks.push_back(Block);
  }
  return true;
}

static const Expr *constructorIn(const Expr *Initializer) {
  const Expr *Before = nullptr;
  while (Initializer != Before) {
    Before = Initializer;
    Initializer = Initializer->IgnoreImplicit()->IgnoreParens();
    if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Initializer))
      Initializer = Cast->getSubExpr();
  }
  return dyn_cast<CXXConstructExpr>(Initializer);
}

void FunctionGraph::readElements(const CFGBlock &Block, FileScan &Functions) {
  Loop Found;
  for (const CFGElement &Element : Block) {
    const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
    const Stmt *S = Statement ? Statement->getStmt() : nullptr;
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(S)) {
      if (Binary->isLogicalOp())
        LogicalValues.insert(S);
      Found.Scales |= Binary->isShiftAssignOp() ||
                      Binary->getOpcode() == BO_MulAssign ||
                      Binary->getOpcode() == BO_DivAssign;
    } else if (const auto *Call = dyn_cast_or_null<CallExpr>(S)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      const FunctionInfo *Info =
          Callee && !Functions.isSystem(Callee) && !isDeviceOnly(*Callee)
              ? Functions.infoOf(Callee)
              : nullptr;

      Found.LaunchesKernels |=
          Functions.siteOf(Call) || (Info && Info->does(ir::Launches));
    } else if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(S)) {
      const auto *Variable = dyn_cast<VarDecl>(*Declaration->decl_begin());
      if (Variable && Variable->hasLocalStorage() && Variable->getInit() &&
          Variable->getType()->isRecordType())
        if (const Expr *Construct = constructorIn(Variable->getInit()))
          Constructed[Construct] = Variable;
    }
  }
  Loop *L = LoopByBlock[Block.getBlockID()];
  L->Scales |= Found.Scales;
  while (L->Header && Found.LaunchesKernels && !L->LaunchesKernels) {
    L->LaunchesKernels = true;
    L = L->Parent->Header ? LoopByBlock[L->Parent->Header->getBlockID()]
                          : &Loops.front();
  }
}

static bool endsInFailure(const CFGBlock &Block) {
  if (Block.hasNoReturnElement()) {
    const std::optional<CFGStmt> Last = Block.back().getAs<CFGStmt>();
    const auto *Call = Last ? dyn_cast<CallExpr>(Last->getStmt()) : nullptr;
    return !Call || !mayExitWithSuccess(*Call);
  }
  return llvm::any_of(Block, [](const CFGElement &Element) {
    const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
    return Statement && isa<CXXThrowExpr>(Statement->getStmt());
  });
}

void FunctionGraph::findReturningBlocks() {
  Returns.resize(Graph->getNumBlockIDs());
  SmallVector<const CFGBlock *> Work{&Graph->getExit()};
  while (!Work.empty()) {
    const CFGBlock *Block = Work.pop_back_val();
    if (!Block || Returns[Block->getBlockID()] || endsInFailure(*Block))
      continue;
    Returns[Block->getBlockID()] = true;
    llvm::append_range(Work, Block->preds());
  }
}

const Expr *FunctionGraph::conditionOf(const CFGBlock &Block) const {
  const auto *Condition =
      dyn_cast_or_null<Expr>(Block.getTerminatorCondition());
  while (const auto *Logical = dyn_cast_or_null<BinaryOperator>(Condition)) {
    if (!Logical->isLogicalOp() || LogicalValues.contains(Logical))
      break;
    Condition = Logical->getRHS()->IgnoreParens();
  }
  return Condition;
}

} // namespace launchlint
