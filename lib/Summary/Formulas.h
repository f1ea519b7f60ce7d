// Terms as plain data, and back.
#ifndef LAUNCHLINT_SUMMARY_FORMULAS_H
#define LAUNCHLINT_SUMMARY_FORMULAS_H

#include "Symbolic/Term.h"
#include "launchlint/Summary.h"

namespace launchlint {

/// Why \p What, such as "block.x", is undecided if it comes from this loss.
Doubt doubtOf(const Loss &Why, const llvm::Twine &What);

class FormulaWriter {
public:
  /// Gives the path of a symbol that is an input, or "".
  using Namer = std::function<std::string(const Term *)>;

  FormulaWriter(std::vector<FormulaNode> &Nodes, Namer PathOf)
      : Nodes(Nodes), PathOf(std::move(PathOf)) {}

  /// The index of its node. What cannot travel becomes a lost symbol.
  uint32_t write(const Term *T);

private:
  std::vector<FormulaNode> &Nodes;
  Namer PathOf;
  llvm::DenseMap<const Term *, uint32_t> Written;
};

bool isConstant(const FormulaNode &Node);
/// The nodes without operands that the one at \p Root is made of.
std::vector<const FormulaNode *> leavesOf(llvm::ArrayRef<FormulaNode> Nodes,
                                          uint32_t Root);

/// A term for each node. \p InputAt gives the term at a path, or null. \p Nodes
/// must outlive the terms.
std::vector<const Term *>
readFormulas(TermPool &Pool, llvm::ArrayRef<FormulaNode> Nodes,
             llvm::function_ref<const Term *(llvm::StringRef Path)> InputAt);

} // namespace launchlint

#endif
