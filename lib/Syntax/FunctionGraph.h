// A function's CFG, arranged for running it in one pass with its loops nested.
#ifndef LAUNCHLINT_SYNTAX_FUNCTIONGRAPH_H
#define LAUNCHLINT_SYNTAX_FUNCTIONGRAPH_H

#include "Syntax/FileScan.h"
#include "Syntax/Unparsed.h"
#include "clang/Analysis/CFG.h"
#include <deque>

namespace launchlint {

struct Loop {
  /// Null for the outermost "loop", the function itself.
  const clang::CFGBlock *Header = nullptr;
  const Loop *Parent = nullptr;
  /// In an order that runs each after its predecessors. A nested loop is
  /// represented by its header.
  std::vector<const clang::CFGBlock *> Blocks;
  bool LaunchesKernels = false;

  /// It multiplies, divides or shifts a variable, so it ends soon if at all.
  bool Scales = false;
  /// Its counter is used for nothing but counting, as in a timing loop.
  bool OnlyCounts = false;
};

class FunctionGraph {
public:
  FunctionGraph(const clang::FunctionDecl &Function, FileScan &Functions,
                bool HasDroppedLabels);

  /// False if Clang made no CFG, or if a goto enters a loop.
  bool isUsable() const { return Usable; }
  const clang::CFG &cfg() const { return *Graph; }
  /// The blocks that can be reached, each after its predecessors.
  llvm::ArrayRef<const clang::CFGBlock *> order() const { return Order; }
  /// The first is the function itself.
  const std::deque<Loop> &loops() const { return Loops; }
  const Loop &loopOf(const clang::CFGBlock &Block) const {
    return *LoopByBlock[Block.getBlockID()];
  }

  /// Whether every way on from the block throws, or ends the program with a
  /// failure.
  bool neverReturns(const clang::CFGBlock &Block) const {
    return !Returns[Block.getBlockID()];
  }
  /// The part of the block's condition that the block itself tests.
  const clang::Expr *conditionOf(const clang::CFGBlock &Block) const;
  /// The variable that this constructor call initialises, if any.
  const clang::VarDecl *variableMadeBy(const clang::Expr *Construct) const {
    return Constructed.lookup(Construct);
  }

private:
  void linkUnlabelledCases(const clang::SourceManager &SM);
  std::vector<const clang::CFGBlock *> orderBlocks() const;
  bool findLoops();
  void readElements(const clang::CFGBlock &Block, FileScan &Functions);
  void findReturningBlocks();

  std::unique_ptr<clang::CFG> Graph;
  std::vector<const clang::CFGBlock *> Order;
  std::deque<Loop> Loops;
  std::vector<Loop *> LoopByBlock;
  std::vector<bool> Returns;
  llvm::DenseSet<const clang::Stmt *> LogicalValues;
  llvm::DenseMap<const clang::Expr *, const clang::VarDecl *> Constructed;

  bool Usable = false;
};

} // namespace launchlint

#endif
