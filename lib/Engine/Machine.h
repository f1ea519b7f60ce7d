// The state of a run: memory, path, frames and steps. It decides nothing about
// what code means.
#ifndef LAUNCHLINT_ENGINE_MACHINE_H
#define LAUNCHLINT_ENGINE_MACHINE_H

#include "Engine/ErrorTracker.h"
#include "Engine/Memory.h"
#include "Engine/Slice.h"
#include <map>

namespace launchlint {

struct LoopRun;

constexpr Provenance IrregularFlow =
    unmodelled("a function whose control flow is not followed");

/// One active call.
struct Frame {
  const CallStep *Step = nullptr;
  const ir::Body *Code = nullptr;
  Frame *Caller = nullptr;
  unsigned Depth = 0;
  const Term *This = nullptr;
  /// Null if all of it is run.
  const Slice *Part = nullptr;
  const Path *Entered = nullptr;
  LoopRun *Innermost = nullptr;
  /// What each instruction last gave.
  std::vector<Value> Values;
  llvm::DenseMap<uint32_t, std::vector<State>> Waiting{};
  std::vector<State> Returning;
};

struct Edge {
  uint32_t From, To;
  State Carried;
};

/// One active loop, or a function's body.
struct LoopRun {
  /// Among its body's loops.
  uint32_t Index = 0;
  std::vector<State> Back;
  std::vector<Edge> Exits;
  /// An exit test was decided by values that the code spells out.
  bool HasSpelledBound = false;
  /// The state stands for all later iterations.
  bool IsWidened = false;
};

class Machine {
public:
  Machine(Environment &Env, const RunSettings &Settings,
          Memory::Contents Initially);

  /// Lost if the instruction has not run.
  Value valueOf(ir::ValueId Id) {
    const Value Known = Top->Values[Id];
    return Known ? Known : nothing(Top->Code->Code[Id]);
  }
  /// The instruction that gave an argument of the running function's call, or
  /// null.
  const ir::Instruction *writtenAt(const Invocation &Call, size_t Index) const {
    return Index < Call.Written.size() ? &Top->Code->Code[Call.Written[Index]]
                                       : nullptr;
  }
  /// The instruction's Number, as the code spells it.
  Value constant(const ir::Instruction &Code);
  /// Whether it is followed however large it is.
  bool isRelevant(const ir::Function &Body) const;
  /// Null unless it is a caller of which a part will do.
  const Slice *sliceFor(const ir::Function &Body);
  /// Whether it is a trial's run, which enters every file and keeps all
  /// launches.
  bool isTrial() const { return Env.Opts.Tried && Settings.IsInFull; }
  /// In a kernel, this path makes the step. The address is null if it is no
  /// access.
  void act(const Term *Address, Access Step);
  /// An assignment: it is traced, and may let addresses escape.
  void store(const Term *Address, TypeRef Type, Value Content, Location Loc);
  const Term *fieldAddress(const Term *Object, const ir::Variable &Field,
                           bool ThroughReference = true);
  /// The address of a temporary for \p E that holds \p Content.
  Value temporary(const ir::Instruction &E, Value Content);
  /// An unknown that can stand for the value of \p E.
  Value unknown(const ir::Instruction &E, Provenance From);
  /// The value of an expression that has none, or of a constructor's call.
  Value nothing(const ir::Instruction &E) {
    return unknown(E, unmodelled("an expression with no value"));
  }

  /// Runs both arms of a choice, and joins their states and values.
  Value fork(const Term *Condition, llvm::function_ref<Value(bool)> Arm);

  Position positionOf(Location Loc) const {
    return {Loc, Top->Step, Top->Depth};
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
  void require(const Term *Condition, Location At);
  /// The path goes on only if some unknown test of these values holds.
  void assumeUnknownTest(llvm::ArrayRef<Value> Tested, Provenance From);
  /// Ends the whole run, for want of this budget.
  void abort(Budget Spent) {
    giveUp(Spent);
    Result.Aborted = lostTo(Spent);
    Result.OverBudget = true;
  }

  Environment &Env;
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
  /// How deep loops and calls are on the native stack.
  unsigned Nesting = 0;
  /// The unknown results of pure operations, by the operation and its operands.
  std::map<std::vector<const void *>, const Term *> PureResults;

private:
  std::map<const ir::Function *, std::optional<Slice>> Slices;
};

struct Interpreter;

/// What each part of the interpreter works with.
class Component {
public:
  Component(Interpreter &I, Machine &M)
      : I(I), M(M), Pool(M.Pool), Store(M.Store) {}

protected:
  Interpreter &I;
  Machine &M;

  TermPool &Pool;
  Memory &Store;
};

} // namespace launchlint

#endif
