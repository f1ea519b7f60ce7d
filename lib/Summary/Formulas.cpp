#include "Summary/Formulas.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/Twine.h"

namespace launchlint {

Doubt doubtOf(const Loss &Why, const llvm::Twine &What) {
  Doubt Result{Doubt::Cause::Unmodelled,
               (What + " comes from " + describe(Why)).str()};
  if (Why.Kind == Cause::Budget)
    Result.Kind = Doubt::Cause::Budget;
  else if (Why.Kind == Cause::Unparsed)
    Result.Kind = Doubt::Cause::Unparsed;
  else if (Why.Kind == Cause::Dependent)
    Result.Kind = Doubt::Cause::Template;
  else if (Why.Kind == Cause::Elsewhere || Why.Kind == Cause::SideEffect)
    Result.Kind = Doubt::Cause::Elsewhere;
  return Result;
}

uint32_t FormulaWriter::write(const Term *T) {
  if (const auto Known = Written.find(T); Known != Written.end())
    return Known->second;
  FormulaNode Node{static_cast<uint8_t>(T->Kind), T->Type.Bits, T->Type.Signed};
  const auto MakeSymbol = [&](Provenance From) {
    Node.Operator = static_cast<uint8_t>(Op::Symbol);
    Node.Source = From.From;
    Node.Cause = static_cast<uint8_t>(From.Kind);
    Node.Detail = From.Detail;
  };
  if (T->isText()) {
    Node.Detail = T->Name;
  } else if (T->isConstant() || T->is(Op::Real)) {
    Node.Number = T->Number;
  } else if (T->inputs().empty()) {
    // The reader has no way to tie any other input to what it knows.
    MakeSymbol(T->is(Op::Symbol) && T->Why
                   ? Provenance(T->has(Lost) ? Lost : Opaque, T->Why->Kind,
                                T->Why->Detail)
                   : RunTimeValue);
    Node.Path = T->is(Op::Symbol) ? PathOf(T) : "";
  } else if (exceeds(Nodes.size(), Budget::FormulaNodes)) {
    MakeSymbol(lostTo(Budget::FormulaNodes));
  } else {
    for (const Term *Operand : T->inputs())
      Node.Operands.push_back(write(Operand));
  }
  Nodes.push_back(std::move(Node));
  return Written[T] = Nodes.size() - 1;
}

std::vector<const Term *>
readFormulas(TermPool &Pool, llvm::ArrayRef<FormulaNode> Nodes,
             llvm::function_ref<const Term *(llvm::StringRef)> InputAt) {
  std::vector<const Term *> Terms;
  for (const FormulaNode &Node : Nodes) {
    Term Like;
    Like.Kind = static_cast<Op>(Node.Operator);
    Like.Type = {Node.Bits, Node.Signed};
    const Term *Given = Node.Path.empty() ? nullptr : InputAt(Node.Path);
    if (Given) {
      Terms.push_back(Pool.convert(Given, Like.Type));
    } else if (Like.is(Op::Symbol)) {
      Terms.push_back(Pool.symbol({static_cast<Source>(Node.Source),
                                   static_cast<Cause>(Node.Cause), Node.Detail},
                                  Like.Type));
    } else if (Like.isText()) {
      Terms.push_back(Pool.text(Node.Detail));
    } else if (Node.Operands.empty()) {
      Terms.push_back(Like.isConstant()
                          ? Pool.constant(Node.Number, Like.Type)
                          : Pool.real(llvm::bit_cast<double>(Node.Number)));
    } else {
      for (const auto [Operand, Index] :
           llvm::zip(Like.Operands, Node.Operands))
        Operand = Terms[Index];
      Terms.push_back(Pool.rebuild(&Like, Like.Operands));
    }
  }
  return Terms;
}

bool isConstant(const FormulaNode &Node) {
  return static_cast<Op>(Node.Operator) == Op::Constant;
}

std::vector<const FormulaNode *> leavesOf(llvm::ArrayRef<FormulaNode> Nodes,
                                          uint32_t Root) {
  std::vector<const FormulaNode *> Leaves;
  std::vector<bool> IsUsed(Root + 1);
  IsUsed[Root] = true;
  for (const uint32_t Index : llvm::reverse(llvm::seq(Root + 1))) {
    if (!IsUsed[Index])
      continue;
    if (Nodes[Index].Operands.empty())
      Leaves.push_back(&Nodes[Index]);
    for (const uint32_t Operand : Nodes[Index].Operands)
      IsUsed[Operand] = true;
  }
  return Leaves;
}

} // namespace launchlint
