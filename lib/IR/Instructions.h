// A function's body: a graph of blocks, each a list of typed instructions.
#ifndef LAUNCHLINT_IR_INSTRUCTIONS_H
#define LAUNCHLINT_IR_INSTRUCTIONS_H

#include "IR/Syntax.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace launchlint::ir {

/// The index of the instruction that gives a value.
using ValueId = uint32_t;
constexpr ValueId NoValue = ~0U;

enum class Opcode : uint8_t {
#define LAUNCHLINT_OPCODE(Name, Operands, Meaning) Name,
#include "IR/Opcodes.def"
};

/// Where each part of a launch stands among its operands. Only Kernel is always
/// there.
enum LaunchOperand : uint8_t {
  KernelOperand,
  GridOperand,
  BlockOperand = GridOperand + 3,
  SharedOperand = BlockOperand + 3,
  StreamOperand,
  ConfigOperand,
  ArrayOperand,
  FirstArgumentOperand
};

/// Why a Traced instruction adds a step to a value's history.
enum class Traces : uint8_t { Assignment, Comma };

struct Instruction {
  enum Flag : uint16_t {
    /// It gives the address of an object of its Type.
    Address = 1 << 0,
    /// A Load of volatile memory, or one in code whose operand may be a value
    /// already.
    Volatile = 1 << 1,
    MayBeValue = 1 << 2,
    /// Arithmetic that is part of an assignment such as `+=`, or that a unary
    /// operator stands for.
    InPlace = 1 << 3,
    Unary = 1 << 4,
    /// A Compare gives the opposite.
    Negated = 1 << 5,
    /// A Call's operands start with a pointer to its callee; then with its
    /// object.
    Indirect = 1 << 6,
    HasObject = 1 << 7,
    Virtual = 1 << 8,
    /// Clang folds the Call to its Number.
    Folds = 1 << 9,
    /// A Constant that depends on template arguments.
    Instantiated = 1 << 10,
    /// A CallUnresolved stands as a statement; only reads through a parameter;
    /// is
    /// an operator that only reads its operands; has errors.
    Statement = 1 << 11,
    ReadsParameter = 1 << 12,
    Operator = 1 << 13,
    Broken = 1 << 14,
    /// The elements that an Array does not list are unset, and not zero.
    RestUnset = 1 << 15,
  };

  Opcode Kind = Opcode::Unknown;
  /// An Op, a Cause or a Traces, as the opcode says.
  uint8_t Variant = 0;
  uint16_t Flags = 0;
  TypeRef Type;
  Location At;
  llvm::SmallVector<ValueId, 2> Operands;
  // What the opcode needs besides.
  int64_t Number = 0;
  TypeRef Other;
  const Variable *Named = nullptr;
  const Function *Callee = nullptr;
  llvm::StringRef Text;
  std::unique_ptr<Detail> More;

  bool is(Opcode Wanted) const { return Kind == Wanted; }
  bool has(Flag Which) const { return (Flags & Which) != 0; }
  /// The term type of what it gives.
  IntType termType() const { return has(Address) ? SizeType : Type->Integer; }
  /// Empty if it has none.
  const Detail &detail() const;
  bool namesStaticShared() const;
  auto fields() {
    return std::tie(Kind, Variant, Flags, Type, At, Operands, Number, Other,
                    Named, Callee, Text, More);
  }
};

constexpr uint32_t NoBlock = ~0U;

struct Edge {
  /// NoBlock for a way that cannot be taken.
  uint32_t To = NoBlock;
  /// It leads through code that did not parse, and that may throw or return.
  bool MayLeave = false;
  /// The least and the greatest value of a case; nothing if its label did not
  /// parse.
  std::optional<std::pair<int64_t, int64_t>> Labels;

  auto fields() { return std::tie(To, MayLeave, Labels); }
};

enum class Exit : uint8_t {
  /// The program ends, or an exception leaves.
  None,
  Jump,
  /// To the first edge if Test holds, else to the second.
  Branch,
  /// The last edge is the default.
  Switch,
  /// A computed jump, or the entry of a handler.
  Irregular,
};

struct Block {
  ValueId First = 0, End = 0;
  Exit Leaves = Exit::None;
  ValueId Test = NoValue;
  llvm::SmallVector<Edge, 2> Next;
  /// The innermost that it lies in.
  uint32_t Loop = 0;
  /// False if every way on throws, or ends the program with a failure.
  bool Returns = false;
  /// Its test is that of a `for`, `while` or `do`; or is a literal.
  bool TestsLoop = false, TestsLiteral = false;

  auto fields() {
    return std::tie(First, End, Leaves, Test, Next, Loop, Returns, TestsLoop,
                    TestsLiteral);
  }
};

/// The first of a body's loops is the body itself.
struct Loop {
  /// In an order that runs each after its predecessors. A nested loop is
  /// represented by its first block.
  std::vector<uint32_t> Blocks;
  uint32_t Parent = 0;
  bool Launches = false;
  /// It multiplies, divides or shifts a variable, so it ends soon if at all.
  bool Scales = false;
  /// Its counter is used for nothing but counting, as in a timing loop.
  bool OnlyCounts = false;

  auto fields() {
    return std::tie(Blocks, Parent, Launches, Scales, OnlyCounts);
  }
};

/// How a call that did not resolve is written.
enum class CallForm : uint8_t { Plain, Statement, HandedTheError };

/// A call in the order of the text, whether a block holds it or not.
struct TextCall {
  /// Null if only its name is known.
  const Function *Callee = nullptr;
  /// "Class::name" where a dependent call tells the class; "" for a pointer.
  llvm::StringRef Name;
  /// For a call through a pointer, the Id of the function's type.
  uint64_t Signature = 0;
  CallForm Form = CallForm::Plain;
  /// The use of the macro that holds its end, or else that end. Invalid for a
  /// destructor, which runs last.
  LocationRange End;
  /// Clang dropped its statement.
  bool IsDropped = false;
  bool IsVirtual = false;

  auto fields() {
    return std::tie(Callee, Name, Signature, Form, End, IsDropped, IsVirtual);
  }
};

struct Body {
  std::vector<Instruction> Code;
  /// The first is the entry. None if its control flow is not followed, or if
  /// nothing in its module can run it.
  std::vector<Block> Blocks;
  uint32_t ExitBlock = NoBlock;
  std::vector<Loop> Loops;

  /// Only for host code.
  std::vector<TextCall> Calls;
  std::vector<LocationRange> LoopStatements;

  // The rest is for code that the GPU may run.
  /// The first place where code that did not parse, or that the GPU's pass may
  /// see otherwise, can return or guard what follows.
  Location FirstDetour;
  /// The conditionals that depend on the pass.
  std::vector<LocationRange> PassConditionals;
  /// A rough guess at how many it would like.
  uint32_t Registers = 0;
  bool ConstantsMayDiffer = false, MayReadGridDim = false, DropsCode = false;
  /// In a kernel with shared memory: the statements after which a barrier can
  /// be written.
  std::vector<StatementPlace> Gaps;

  bool isUsable() const { return !Blocks.empty(); }
  bool contains(uint32_t Outer, uint32_t BlockIndex) const;
  auto fields() {
    return std::tie(Code, Blocks, ExitBlock, Loops, Calls, LoopStatements,
                    FirstDetour, PassConditionals, Registers,
                    ConstantsMayDiffer, MayReadGridDim, DropsCode, Gaps);
  }
};

} // namespace launchlint::ir

#endif
