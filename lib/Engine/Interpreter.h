// Runs a function on symbolic values, through branches, loops and calls.
//
// The value of a glvalue expression is its address. Each group of methods below
// is defined in the file that its heading names.
#ifndef LAUNCHLINT_ENGINE_INTERPRETER_H
#define LAUNCHLINT_ENGINE_INTERPRETER_H

#include "Engine/ErrorStatus.h"
#include "Engine/Memory.h"
#include "Engine/Session.h"
#include "clang/AST/ExprCXX.h"

namespace launchlint {

struct RunSettings {
  /// After this many steps no further call is followed.
  uint64_t Budget = 0;
  /// What the function's parameters are taken to be.
  Source Arguments = Input;
  Certainty Kind = Certainty::Real;
  /// Also follow the errors that a caller or an unseen callee may leave.
  bool Summarise = false;
  /// Record what a kernel does with memory.
  bool InKernel = false;
  /// The kernel's blockDim, if it is to be a constant.
  std::optional<Shape> Block;
};

class Interpreter {
public:
  Interpreter(Session &Shared, const RunSettings &Settings);

  Run run(const FunctionInfo &Function);
  /// For a launch that no run gets to: only constants are known.
  Run runAlone(const LaunchSite &Site);

private:
  struct Edge {
    const clang::CFGBlock *From;
    const clang::CFGBlock *To;
    State Carried;
  };
  struct LoopRun {
    const Loop *Shape;
    std::vector<State> Back;
    std::vector<Edge> Exits;
    /// An exit test was decided by values that the code spells out.
    bool HasSpelledBound = false;
    /// Lost values from this Id on were made inside the loop.
    uint32_t FirstWidened = 0;
  };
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
  /// A call whose callee is known.
  struct Invocation {
    const clang::FunctionDecl *Callee = nullptr;
    const Term *This = nullptr;
    /// Addresses for the parameters that are references.
    llvm::SmallVector<Value, 6> Arguments;
    /// Null for a destructor, or a callback from a library.
    const clang::Expr *Code = nullptr;
    llvm::ArrayRef<const clang::Expr *> Written;
    clang::SourceLocation Loc;
  };

  // Control.cpp
  bool runBody(Frame &Callee);
  void runBlocks(const Loop &L, State Entry);
  void runBlock(const clang::CFGBlock &Block);
  void runElement(const clang::CFGElement &Element);
  void leave(const clang::CFGBlock &Block);
  void branch(const clang::CFGBlock &Block, const Term *Condition);
  void dispatch(const clang::CFGBlock &Block, const clang::SwitchStmt &Switch);
  void send(const clang::CFGBlock &From, const clang::CFGBlock *To,
            State Carried);
  void fork(const Term *Condition, llvm::function_ref<Value(bool)> Arm,
            Value &Result);
  State mergeAll(std::vector<State> States);
  Position positionOf(clang::SourceLocation Loc) const;

  // Loops.cpp
  void runLoop(const Loop &L, const State &Entry);
  bool unroll(LoopRun &Active, State &Next);
  void widen(LoopRun &Active, State Next);
  unsigned countKnownChanges(const State &Before, State &After);
  void markTripCount(const State &Before, State &After);

  // Expressions.cpp
  Value evaluate(const clang::Expr &E);
  Value evaluateDetached(const clang::Expr &E);
  Value valueOf(const clang::Expr *E);
  Value rvalueOf(const clang::Expr *E);
  const Term *conditionOf(const clang::Expr *E);
  Value load(const Term *Address, clang::QualType Type,
             const clang::Expr &Code);
  void store(const Term *Address, clang::QualType Type, Value Content,
             clang::SourceLocation Loc);
  void noteAccess(const Term *Address, clang::QualType Type,
                  clang::SourceLocation Loc, bool Writes);
  Value constantAt(const clang::Expr &E, Step Kind = Step::Written);
  Value evaluateName(const clang::ValueDecl &Named, const clang::Expr &Code);
  Value evaluateVariable(const clang::VarDecl &Variable,
                         const clang::Expr &Code);
  Value evaluateMember(const clang::MemberExpr &E);
  Value evaluateCast(const clang::CastExpr &E);
  Value evaluateConditional(const clang::AbstractConditionalOperator &E);
  Value evaluateCoordinate(const clang::PseudoObjectExpr &E);
  Value evaluateThis();
  Value evaluateBroken(const clang::Expr &E);
  Value lost(const clang::Expr &E);
  Value temporary(const clang::Expr &E, Value Content);
  const Term *fieldAddress(const Term *Object, const clang::FieldDecl &Field);

  // Operators.cpp
  Value evaluateUnary(const clang::UnaryOperator &E);
  Value evaluateBinary(const clang::BinaryOperator &E);
  Value evaluateAssignment(const clang::BinaryOperator &E);
  Value compute(clang::BinaryOperatorKind Operator, Value A, Value B,
                clang::QualType Left, clang::QualType Right,
                const clang::Expr &Code);
  Value computeReal(Op Kind, Value A, Value B, const clang::Expr &Code);
  Value traced(const Term *Result, Op Kind, Value A, Value B,
               const clang::Expr &Code);
  const Term *compare(Op Kind, const Term *A, const Term *B);
  Value convert(Value From, clang::QualType To, clang::SourceLocation Loc);
  Value convert(Value From, IntType To, clang::SourceLocation Loc);

  // Objects.cpp
  void declare(const clang::VarDecl &Variable);
  Value initialiserOf(const clang::VarDecl &Variable, bool Detached);
  Value initialValueOf(const clang::VarDecl &Global);
  void initialiseMember(const clang::CXXCtorInitializer &Initializer);
  Value construct(const clang::CXXConstructExpr &E);
  Value makeDim3(llvm::ArrayRef<const clang::Expr *> Arguments,
                 clang::QualType Type);
  Value evaluateList(const clang::Expr &E,
                     llvm::ArrayRef<const clang::Expr *> Entries);
  Value evaluateLambda(const clang::LambdaExpr &E);
  Value evaluateNew(const clang::CXXNewExpr &E);
  const Region *allocate(const clang::Expr &Code, clang::QualType Type);
  Value bindTemporary(const clang::CXXBindTemporaryExpr &E);
  const Region *madeFlagOf(const clang::Stmt *Temporary);
  void destroy(const clang::CFGImplicitDtor &Element);
  void destroy(const Term *Object, clang::QualType Type,
               clang::SourceLocation Loc);

  // Calls.cpp
  Value evaluateCall(const clang::CallExpr &E);
  Value callThrough(const Term *Pointer, Invocation Call,
                    clang::QualType Returned);
  Value invoke(const Invocation &Call);
  bool mayFollow(const FunctionInfo &Body);
  Value follow(const FunctionInfo &Body, const Invocation &Call);
  Value skip(const Invocation &Call, const FunctionInfo *Body);
  void handOver(const Invocation &Call, Source From, bool Escapes);
  void handOver(const Term *Argument, const Invocation &Call, Source From,
                bool Escapes);
  Value resultOfUnseen(const Invocation &Call, Source From);
  Value callUnresolved(const clang::Expr &E, llvm::StringRef Name,
                       llvm::ArrayRef<const clang::Expr *> Arguments);
  Value argumentValue(const Invocation &Call, unsigned Index);

  // StandardLibrary.cpp
  Value callLibrary(const Invocation &Call);
  Value modelFunction(const Invocation &Call, llvm::StringRef Name);
  Value modelMath(llvm::StringRef Name, llvm::ArrayRef<Value> Arguments,
                  const clang::Expr &Code);

  // StandardClasses.cpp
  Value modelTuple(const Invocation &Call, llvm::StringRef Name);
  Value modelVector(const Invocation &Call, const clang::CXXRecordDecl &Vector);
  Value modelIterator(const Invocation &Call);
  Value modelFunctionObject(const Invocation &Call);

  // CudaRuntime.cpp
  Value callRuntime(const Invocation &Call, llvm::StringRef Name);
  bool modelQuery(const Invocation &Call, llvm::StringRef Name);
  void optIn(const Term *Kernel, Value Bytes);
  Value sharedLimitOf(const Term *Kernel);
  void markRegistered(const Term *Pointer);
  Value unlessRegistered(Value Pointer);

  // Launches.cpp
  Value launch(const LaunchSite &Site);
  Axes axesOf(llvm::ArrayRef<const clang::Expr *> Written);
  Axes axesOf(Value Dim3, clang::QualType Type);
  void readConfig(Visit &V);
  void readClusterAttribute(Visit &V, Value Config, clang::QualType Type);
  uint64_t entriesFrom(const Region &First);
  void readArgumentArray(Visit &V);

  Session &Shared;
  clang::ASTContext &Context;
  TermPool &Pool;
  const RunSettings Settings;
  Memory Store;
  ErrorStatus Status;
  Run Result;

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
  std::map<std::vector<const void *>, const Term *> PureResults;
};

/// The number that \p T is, if it is known.
std::optional<double> realOf(const Term *T);
bool isDim3(clang::QualType Type);
/// Whether the type is the result of a CUDA library call.
bool isStatus(clang::QualType Type);

} // namespace launchlint

#endif
