// The lowering's part for blocks, edges and loops.
#include "Lower/BodyLowering.h"

using namespace clang;

namespace launchlint {

using ir::Opcode;

BodyLowering::BodyLowering(Entities &All, const FunctionInfo *Info)
    : All(All), Context(All.Context), Info(Info),
      Function(Info ? Info->Decl : nullptr),
      Gaps(Info && !All.Scan.isSystem(Function) ? &All.gapsOf(*Function)
                                                : nullptr),
      IsQuiet(Info && isDeviceOnly(*Function) && !Info->does(ir::Launches)),
      HasThis(isa_and_nonnull<CXXMethodDecl>(Function)) {}

void BodyLowering::lowerAssembly(const AsmStmt &Assembly) {
  constexpr Provenance Unread = unmodelled("inline assembly");
  for (const Expr *Output : Assembly.outputs())
    havoc(valueOf(Output), Unread);
  const auto *Written = dyn_cast<GCCAsmStmt>(&Assembly);
#if LLVM_VERSION_MAJOR >= 21
  const std::string Text = Written ? Written->getAsmString() : "";
#else
  const StringRef Text = Written ? Written->getAsmString()->getString() : "";
#endif
  if (StringRef(Text).contains("bar"))
    emit({.Kind = Opcode::MayWait});
  // With a predicate, only some threads end.
  if (StringRef(Text).contains("exit;") || StringRef(Text).contains("trap;"))
    emit({.Kind = Opcode::End,
          .Variant = llvm::to_underlying(Unread.Kind),
          .Number = StringRef(Text).contains('@'),
          .Text = Unread.Detail});
}

/// These have no effects, and many are never asked for their values.
static bool isLoweredOnUse(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (wrappedBy(&E) || isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(E) ||
      (Call && !Call->getType().isNull() && configuresLaunch(*Call)))
    return true;
  const Expr *Bare = E.IgnoreImpCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(Bare);
  const auto *Member = dyn_cast<MemberExpr>(Bare);
  return isa<OverloadExpr>(Bare) ||
         isa_and_nonnull<FunctionDecl>(Name     ? Name->getDecl()
                                       : Member ? Member->getMemberDecl()
                                                : nullptr);
}

/// Whether the first thing that it does is done once, and only after the
/// statement before it.
static bool startsOnce(const Stmt *S) {
  if (const auto *Hinted = dyn_cast<AttributedStmt>(S))
    S = Hinted->getSubStmt();
  const auto *For = dyn_cast<ForStmt>(S);
  return For ? For->getInit() != nullptr
             : !isa<WhileStmt, DoStmt, LabelStmt, SwitchCase>(S);
}

void BodyLowering::markGapsBefore(const Stmt &Code) {
  const ParentMap &Map = All.parentsIn(*Function);
  for (const Stmt *S = &Code; S && Started.insert(S).second;
       S = Map.getParent(S)) {
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Map.getParent(S));
    if (!Block || Block->body_front() == S || !startsOnce(S))
      continue;
    if (const ir::StatementPlace Before =
            All.placeAfter(**std::prev(llvm::find(Block->body(), S)), *S);
        Before.In) {
      emit({.Kind = Opcode::Gap,
            .Number = static_cast<int64_t>(Out->Gaps.size())});
      Out->Gaps.push_back(Before);
    }
  }
}

void BodyLowering::lowerElement(const CFGElement &Element) {
  if (const auto Initializer = Element.getAs<CFGInitializer>())
    return initialiseMember(*Initializer->getInitializer());
  if (const auto Destructor = Element.getAs<CFGImplicitDtor>())
    return destroy(*Destructor);
  if (const auto Cleanup = Element.getAs<CFGCleanupFunction>()) {
    const VarDecl &Variable = *Cleanup->getVarDecl();
    emit({.Kind = Opcode::Call,
          .At = at(Variable.getLocation()),
          .Operands = {addressOf(Variable, false)},
          .Callee = All.functionFor(*Cleanup->getFunctionDecl())});
    return;
  }
  const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
  const Stmt *Code = Statement ? Statement->getStmt() : nullptr;
  if (Code && Info && Info->NamesShared && Function->hasAttr<CUDAGlobalAttr>())
    markGapsBefore(*Code);
  if (const auto *E = dyn_cast_or_null<Expr>(Code)) {
    if (!isLoweredOnUse(*E)) {
      const ValueId Made = lower(*E);
      Values[E] = Made;
    }
  } else if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Code)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const auto *Return = dyn_cast_or_null<ReturnStmt>(Code);
             Return && Return->getRetValue()) {
    emit({.Kind = Opcode::Return,
          .At = at(Return->getReturnLoc()),
          .Operands = {Function->getReturnType()->isReferenceType()
                           ? valueOf(Return->getRetValue())
                           : rvalueOf(Return->getRetValue())}});
  } else if (const auto *Assembly = dyn_cast_or_null<AsmStmt>(Code)) {
    lowerAssembly(*Assembly);
  }
}

static std::optional<std::pair<int64_t, int64_t>>
labelsOf(const CFGBlock *Block, const ASTContext &Context) {
  const auto *Case =
      Block ? dyn_cast_or_null<CaseStmt>(Block->getLabel()) : nullptr;
  Expr::EvalResult Least, Most;
  const auto Folds = [&](const Expr *E, Expr::EvalResult &Into) {
    return !E->isValueDependent() && E->EvaluateAsInt(Into, Context);
  };
  if (!Case || !Folds(Case->getLHS(), Least) ||
      !Folds(Case->getRHS() ? Case->getRHS() : Case->getLHS(), Most))
    return std::nullopt;
  return std::pair(Least.Val.getInt().extOrTrunc(64).getSExtValue(),
                   Most.Val.getInt().extOrTrunc(64).getSExtValue());
}

void BodyLowering::lowerExit(const CFGBlock &Block, ir::Block &Made) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  // Clang leaves out the edge past a switch that lists every enumerator.
  for (const CFGBlock *To : Block.succs())
    Made.Next.push_back({To ? BlockIndices[To->getBlockID()] : ir::NoBlock});
  Made.Leaves = ir::Exit::Jump;
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator)) {
    Made.Leaves = ir::Exit::Switch;
    Made.Test = rvalueOf(Switch->getCond());
    for (const auto [Way, Next] : llvm::zip(Made.Next, Block.succs())) {
      const CFGBlock *To = Next;
      Way.Labels = labelsOf(To, Context);
      Way.MayLeave = To && Gaps && Gaps->mayLeave(To->getLabel());
    }
  } else if (Block.succ_size() == 1) {
    return;
  } else if (Block.succ_size() != 2 ||
             isa_and_nonnull<CXXTryStmt, IndirectGotoStmt, AsmStmt>(
                 Terminator)) {
    Made.Leaves = Block.succ_empty() ? ir::Exit::None : ir::Exit::Irregular;
  } else if (Block.getTerminator().isTemporaryDtorsBranch()) {
    const auto Known = Temporaries.find(Terminator);
    Made.Leaves = ir::Exit::Branch;
    Made.TestsLiteral = true;
    Made.Test = Known == Temporaries.end()
                    ? number(0, Context.BoolTy)
                    : emit({.Kind = Opcode::TakeMade,
                            .Type = typeFor(Context.BoolTy),
                            .Number = Known->second.second});
  } else if (const Expr *Test = Block.getTerminator().isStmtBranch()
                                    ? Graph->conditionOf(Block)
                                    : nullptr) {
    Made.Leaves = ir::Exit::Branch;
    Made.Test = rvalueOf(Test);
    Made.TestsLoop =
        isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Terminator);
    Made.TestsLiteral =
        isa<CXXBoolLiteralExpr, IntegerLiteral>(Test->IgnoreParenImpCasts());
    if (const auto *If = dyn_cast<IfStmt>(Terminator); If && Gaps) {
      Made.Next[0].MayLeave = Gaps->mayLeave(If->getThen());
      Made.Next[1].MayLeave = Gaps->mayLeave(If->getElse());
    }
  }
}

void BodyLowering::lowerBlock(const CFGBlock &Block, ir::Block &Made) {
  Made.First = Out->Code.size();
  for (const CFGElement &Element : Block)
    lowerElement(Element);
  if (!Block.hasNoReturnElement())
    lowerExit(Block, Made);
  Made.End = Out->Code.size();
  Made.Returns = !Graph->neverReturns(Block);
}

void BodyLowering::lowerLoops() {
  llvm::DenseMap<const Loop *, uint32_t> Indices;
  for (const Loop &Each : Graph->loops())
    Indices.try_emplace(&Each, Indices.size());
  for (const Loop &Each : Graph->loops()) {
    ir::Loop &Made =
        Out->Loops.emplace_back(ir::Loop{{},
                                         Indices.lookup(Each.Parent),
                                         Each.LaunchesKernels,
                                         Each.Scales,
                                         Each.OnlyCounts});
    for (const CFGBlock *Block : Each.Blocks)
      Made.Blocks.push_back(BlockIndices[Block->getBlockID()]);
  }
  for (const auto [Block, Made] : llvm::zip(Graph->order(), Out->Blocks))
    Made.Loop = Indices.lookup(&Graph->loopOf(*Block));
}

void BodyLowering::describeDeviceCode() {
  constexpr unsigned NodesPerRegister = 32;
  // Local arrays live in registers, and longer code keeps more values alive.
  Out->Registers += Info->Size / NodesPerRegister;
  Out->MayReadGridDim = Gaps->mentions().contains("gridDim");
  Out->DropsCode =
      Gaps->mentions().contains("asm") ||
      llvm::any_of(Gaps->droppedCalls(), [](const DroppedCall &Call) {
        return !Call.Name.ends_with("assert");
      });
  SourceLocation Detour = Gaps->firstDetour();
  if (All.Opts.Pass < PassKind::Device) {
    const PassConditionals &Tests = All.Pass.conditionalsIn(*Function);
    Detour = Detour.isValid() && Tests.FirstDetour.isValid()
                 ? std::min(Detour, Tests.FirstDetour)
             : Detour.isValid() ? Detour
                                : Tests.FirstDetour;
    for (const SourceRange Range : Tests.Ranges)
      Out->PassConditionals.push_back(All.rangeOf(Range));
    Out->ConstantsMayDiffer |= All.Pass.mayDiffer(Function->getBody());
  }
  Out->FirstDetour = All.locationOf(Detour);
}

std::unique_ptr<ir::Body> BodyLowering::lowerFunction(bool WithCode) {
  if (Gaps && !IsQuiet) {
    Out->Calls = All.textCallsOf(*Function);
    for (SmallVector<const Stmt *, 64> Work{Function->getBody()};
         !Work.empty();)
      if (const Stmt *S = Work.pop_back_val(); S && !isa<Expr>(S)) {
        if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S))
          Out->LoopStatements.push_back(All.rangeOf(S->getSourceRange()));
        llvm::append_range(Work, S->children());
      }
  }
  if (!WithCode || !Graph
                        .emplace(*Function, All.Scan,
                                 Gaps && Gaps->mentions().contains("case"))
                        .isUsable())
    return std::move(Out);
  Locals.assign(Function->param_begin(), Function->param_end());
  BlockIndices.assign(Graph->cfg().getNumBlockIDs(), ir::NoBlock);
  for (const auto [Index, Block] : llvm::enumerate(Graph->order()))
    BlockIndices[Block->getBlockID()] = Index;
  Out->ExitBlock = BlockIndices[Graph->cfg().getExit().getBlockID()];
  Out->Blocks.resize(Graph->order().size());
  for (const auto [Block, Made] : llvm::zip(Graph->order(), Out->Blocks))
    lowerBlock(*Block, Made);
  lowerLoops();
  if (Gaps && (Function->hasAttr<CUDADeviceAttr>() ||
               Function->hasAttr<CUDAGlobalAttr>()))
    describeDeviceCode();
  return std::move(Out);
}

std::unique_ptr<ir::Body> BodyLowering::finishStraight() {
  const auto End = static_cast<ValueId>(Out->Code.size());
  Out->Blocks = {
      {.End = End, .Leaves = ir::Exit::Jump, .Next = {{1}}, .Returns = true},
      {.First = End, .End = End, .Returns = true}};
  Out->ExitBlock = 1;
  Out->Loops.push_back({{0, 1}});
  return std::move(Out);
}

std::unique_ptr<ir::Body>
BodyLowering::lowerInitialiser(const ValueDecl &Named) {
  ValueId Content = 0;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Named))
    Content = valueOf(Parameter->getDefaultArg());
  else if (const auto *Variable = dyn_cast<VarDecl>(&Named))
    Content = initialiserOf(*Variable);
  else if (Content =
               lost(Named.getType(), unmodelled("a member's initialiser"));
           const Expr *Init = cast<FieldDecl>(Named).getInClassInitializer())
    Content = preferConstant(*Init, Content);
  emit({.Kind = Opcode::Return, .Operands = {Content}});
  return finishStraight();
}

std::unique_ptr<ir::Body> BodyLowering::lowerAlone(const LaunchSite &Launch) {
  lowerLaunch(Launch);
  return finishStraight();
}

} // namespace launchlint
