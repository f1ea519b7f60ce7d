// A function's CFG, arranged for running it in one pass with its loops nested.
#ifndef LAUNCHLINT_PROGRAM_FUNCTIONGRAPH_H
#define LAUNCHLINT_PROGRAM_FUNCTIONGRAPH_H

#include "Program/Program.h"
#include "Program/Unparsed.h"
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
  bool HasCalls = false;
  /// It multiplies, divides or shifts a variable, so it ends soon if at all.
  bool Scales = false;
  /// Its counter is used for nothing but counting, as in a timing loop.
  bool OnlyCounts = false;
};

class FunctionGraph {
public:
  FunctionGraph(const clang::FunctionDecl &Function, Program &Functions);

  /// False if Clang made no CFG, or if a goto enters a loop.
  bool isUsable() const { return Usable; }
  const clang::CFG &cfg() const { return *Graph; }
  const Loop &body() const { return Loops.front(); }
  const Loop &loopOf(const clang::CFGBlock &Block) const {
    return *LoopByBlock[Block.getBlockID()];
  }
  bool contains(const Loop &L, const clang::CFGBlock &Block) const;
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
  /// False for a launch that only an exception or a dropped label leads to.
  bool reaches(const LaunchSite &Site) const { return Reached.contains(&Site); }
  const Unparsed &unparsed() const { return Gaps; }

private:
  void linkUnlabelledCases(const clang::SourceManager &SM);
  std::vector<const clang::CFGBlock *> orderBlocks() const;
  bool findLoops(llvm::ArrayRef<const clang::CFGBlock *> Order);
  void readElements(const clang::CFGBlock &Block, Program &Functions);
  void findReturningBlocks();

  std::unique_ptr<clang::CFG> Graph;
  Unparsed Gaps;
  std::deque<Loop> Loops;
  std::vector<Loop *> LoopByBlock;
  std::vector<bool> Returns;
  llvm::DenseSet<const clang::Stmt *> LogicalValues;
  llvm::DenseMap<const clang::Expr *, const clang::VarDecl *> Constructed;
  llvm::DenseSet<const LaunchSite *> Reached;
  bool Usable = false;
};

} // namespace launchlint

#endif
