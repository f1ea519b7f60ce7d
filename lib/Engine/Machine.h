// The state of a run: memory, path, frames and steps. It decides nothing about
// what code means.
#ifndef LAUNCHLINT_ENGINE_MACHINE_H
#define LAUNCHLINT_ENGINE_MACHINE_H

#include "Engine/ErrorTracker.h"
#include "Engine/Memory.h"
#include <map>

namespace launchlint {

struct LoopRun;

constexpr Provenance IrregularFlow =
    unmodelled("a function whose control flow is not followed");

/// One active call.
struct Frame {
  const CallStep *Step = nullptr;
  /// Null where an expression is evaluated on its own.
  const FunctionGraph *Graph = nullptr;
  Frame *Caller = nullptr;
  unsigned Depth = 0;
  const Term *This = nullptr;
  const Path *Entered = nullptr;
  LoopRun *Innermost = nullptr;
  llvm::DenseMap<const clang::Stmt *, Value> Values;
  llvm::DenseMap<const clang::CFGBlock *, std::vector<State>> Waiting;
  std::vector<State> Returning;
};

struct Edge {
  const clang::CFGBlock *From;
  const clang::CFGBlock *To;
  State Carried;
};

/// One active loop, or a function's body.
struct LoopRun {
  const Loop *Shape;
  std::vector<State> Back;
  std::vector<Edge> Exits;
  /// An exit test was decided by values that the code spells out.
  bool HasSpelledBound = false;
  /// The state stands for all later iterations.
  bool IsWidened = false;
};

class Machine {
public:
  Machine(FileContext &File, const RunSettings &Settings,
          Memory::Contents Initially);

  Value load(const Term *Address, clang::QualType Type,
             const clang::Expr &Code);
  /// An assignment: it is traced, and may let addresses escape.
  void store(const Term *Address, clang::QualType Type, Value Content,
             clang::SourceLocation Loc);
  const Term *fieldAddress(const Term *Object, const clang::FieldDecl &Field);
  /// The address of a temporary for \p E that holds \p Content.
  Value temporary(const clang::Expr &E, Value Content);
  /// An unknown that can stand for the value of \p E.
  Value unknown(const clang::Expr &E, Provenance From);
  /// The value of an expression that has none, or of a constructor's call.
  Value nothing(const clang::Expr &E) {
    return unknown(E, unmodelled("an expression with no value"));
  }

  /// Runs both arms of a choice, and joins their states and values.
  Value fork(const Term *Condition, llvm::function_ref<Value(bool)> Arm);

  Position positionOf(clang::SourceLocation Loc) const {
    return {Loc, Top->Step, Top->Depth, Top->Graph};
  }
  template <typename Event, typename... Args>
  void notify(Event Happened, Args &&...Details) {
    for (Observer *Watching : Observers)
      (Watching->*Happened)(Details...);
  }
  /// \p T is tested or handed on.
  void use(const Term *T, unsigned Depth = 0) {
    if (T->has(Assumed))
      notify(&Observer::used, S, T, Depth);
  }
  /// The path goes on only where this holds; elsewhere the program fails.
  void require(const Term *Condition);
  /// The path goes on only if some unknown test of these values holds.
  void assumeUnknownTest(llvm::ArrayRef<Value> Tested, Provenance From);
  /// Ends the whole run, for want of this budget.
  void abort(Budget Spent) {
    giveUp(Spent);
    Result.Aborted = lostTo(Spent);
    Result.OverBudget = true;
  }

  FileContext &File;
  TermPool &Pool;
  const RunSettings Settings;
  Memory Store;
  ErrorTracker Errors;
  llvm::SmallVector<Observer *, 2> Observers;
  Run Result;
  const std::shared_ptr<RunLog> Log = std::make_shared<RunLog>();

  State S;
  /// False once the current path has thrown or ended the program.
  bool Alive = true;
  Frame *Top = nullptr;
  uint64_t Steps = 0;
  /// The run is aborted after this many steps.
  uint64_t HardLimit = 0;
  /// Steps spent on unrolling loops that launch nothing.
  uint64_t IdleSteps = 0;
  /// How deep loops, calls and detached expressions are on the native stack.
  unsigned Nesting = 0;
  /// The unknown results of pure operations, by the operation and its operands.
  std::map<std::vector<const void *>, const Term *> PureResults;
};

struct Interpreter;

/// What each part of the interpreter works with.
class Component {
public:
  Component(Interpreter &I, Machine &M)
      : I(I), M(M), Context(M.File.Context), Pool(M.Pool), Store(M.Store) {}

protected:
  Interpreter &I;
  Machine &M;
  clang::ASTContext &Context;
  TermPool &Pool;
  Memory &Store;
};

} // namespace launchlint

#endif
