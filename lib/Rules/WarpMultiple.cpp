#include "Fix/Resize.h"
#include "Facts/Origin.h"
#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static std::optional<uint64_t> constantOf(const Expr *E,
                                          const ASTContext &Context) {
  Expr::EvalResult Folded;
  if (E->isValueDependent() || !E->EvaluateAsInt(Folded, Context))
    return std::nullopt;
  return Folded.Val.getInt().getLimitedValue();
}

/// The label of the arm of a switch in which \p Child stands.
static const CaseStmt *labelBefore(const CompoundStmt &Body,
                                   const Stmt *Child) {
  const Stmt *Label = nullptr;
  for (const Stmt *S : Body.body()) {
    if (isa<SwitchCase>(S))
      Label = S;
    if (S == Child)
      break;
  }
  return dyn_cast_or_null<CaseStmt>(Label);
}

/// Whether \p Code stands in a case or a branch that picks this thread count.
static bool isDispatchArm(const Stmt *Code, const FunctionDecl &Function,
                          uint64_t Threads, Editor &Edit) {
  const ASTContext &Context = Function.getASTContext();
  const ParentMap &Parents = Edit.parentsIn(Function);
  for (const Stmt *Parent = nullptr; (Parent = Parents.getParent(Code));
       Code = Parent) {
    const auto *Label = dyn_cast<CaseStmt>(Parent);
    if (isa<CompoundStmt>(Parent) &&
        isa_and_nonnull<SwitchStmt>(Parents.getParent(Parent)))
      Label = labelBefore(*cast<CompoundStmt>(Parent), Code);
    if (Label && constantOf(Label->getLHS(), Context) == Threads)
      return true;
    const auto *If = dyn_cast<IfStmt>(Parent);
    const auto *Test =
        If && If->getCond()
            ? dyn_cast<BinaryOperator>(
                  If->getCond()->IgnoreImplicit()->IgnoreParens())
            : nullptr;
    if (!Test || !Test->isComparisonOp())
      continue;
    // The last arm of a chain has no test of its own.
    const bool IsLast =
        Code == If->getElse() && isa_and_nonnull<IfStmt>(Parents.getParent(If));
    const bool IsChain = If->getElse() ||
                         isa_and_nonnull<IfStmt>(Parents.getParent(If)) ||
                         Test->isEqualityOp();
    for (const Expr *Side : {Test->getLHS(), Test->getRHS()})
      if (const auto Number = constantOf(Side, Context);
          IsChain && (Number == Threads || (IsLast && Number == 2 * Threads)))
        return true;
  }
  return false;
}

/// Whether the size was doubled or halved to suit an input, which is then so
/// small that idle lanes do not matter.
static bool isFittedToInput(Inspection &I) {
  return !I.C.choices().empty() && llvm::any_of(I.V.Block, [&](Value Size) {
    const Trace *Why = originOf(I.C, Size).Why;
    return Why && Why->Kind == Step::Computed &&
           isa_and_nonnull<CompoundAssignOperator>(Why->Code) &&
           llvm::is_contained({Op::Mul, Op::Div, Op::Shl, Op::Shr},
                              Why->Operator);
  });
}

std::optional<Fault> checkWarpMultiple(Inspection &I) {
  return I.search(
      I.V.Block,
      [&]() -> std::optional<Fault> {
        const std::optional<Shape> Block = I.C.exact(I.V.Block);
        const uint64_t Threads = Block ? productOf(*Block) : 0;
        if (!Block || Threads % WarpSize == 0 || Threads == 1 ||
            Threads > INT32_MAX || isFittedToInput(I))
          return std::nullopt;
        const Stmt *Code = I.Site.Call;
        for (const CallStep *Step = I.V.Stack; Step && Code;
             Code = Step->Code, Step = Step->Caller)
          if (isDispatchArm(Code, *Step->Function, Threads, I.Known.Edit))
            return std::nullopt;
        if (!I.C.reach({}))
          return std::nullopt;
        const uint64_t Idle = WarpSize - Threads % WarpSize;
        Fault Found =
            I.fault(llvm::formatv("block of {0} is not a multiple of the warp "
                                  "size of 32; {1} of its last warp will idle",
                                  threadsText(*Block),
                                  Idle == 1 ? "1 lane"
                                            : std::to_string(Idle) + " lanes"),
                    I.V.Block);
        Found.Repair = resizeBlock(I.C, I.V, I.oldestTarget(), I.mostThreads(),
                                   I.Known.Edit);
        return Found;
      },
      [&] { return !I.blockMayBecomeKnown(); });
}

} // namespace launchlint
