// LLVM's own definitions of these need Z3, of which Debian has no archive. Only
// the static analyser's refutation calls them, and it is never run.
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SMTAPI.h"

llvm::SMTSolverRef llvm::CreateZ3Solver() {
  report_fatal_error("launchlint has no Z3");
}
void llvm::SMTSort::dump() const {}
void llvm::SMTExpr::dump() const {}
void llvm::SMTSolver::dump() const {}
void llvm::SMTSolverStatistics::dump() const {}
