// How code is written, as far as a fix or a rule needs that once the syntax
// tree is gone.
#ifndef LAUNCHLINT_IR_SYNTAX_H
#define LAUNCHLINT_IR_SYNTAX_H

#include "IR/Types.h"

namespace launchlint::ir {

/// The characters that spell an expression.
struct Excerpt {
  /// Null if they are not the project's to edit, or if a macro hides them.
  const File *In = nullptr;
  uint32_t Offset = 0, Length = 0;
  llvm::StringRef Text;
  /// It has no errors and no side effects, so it can be evaluated twice.
  bool IsRepeatable = false;
  /// It needs no parentheses as an operand.
  bool BindsTightly = false;
  /// The code has the expression, whatever is known of its text.
  bool IsWritten = false;

  auto fields() {
    return std::tie(In, Offset, Length, Text, IsRepeatable, BindsTightly,
                    IsWritten);
  }
};

/// The statement that holds a launch.
struct StatementPlace {
  /// Null if nothing can be put beside it.
  const File *In = nullptr;
  /// The end is just past the semicolon.
  uint32_t Begin = 0, End = 0;
  /// Past the comment that follows it; 0 if more code shares its line.
  uint32_t LineEnd = 0;
  bool NeedsBraces = false;
  /// The launch is all of it.
  bool IsWhole = false;
  /// The line break and the indentation before it, or a space.
  llvm::StringRef Separator;

  auto fields() {
    return std::tie(In, Begin, End, LineEnd, NeedsBraces, IsWhole, Separator);
  }
};

/// Where an #include can go, so that the file compiles in every configuration.
struct IncludePlace {
  /// Null if there is no safe place.
  const File *In = nullptr;
  uint32_t Offset = 0;
  llvm::StringRef LineBreak;
  /// The headers that are included whenever the code is compiled.
  std::vector<llvm::StringRef> Present;

  auto fields() { return std::tie(In, Offset, LineBreak, Present); }
};

/// What the tokens of a macro, and of those that it uses, do.
struct MacroShape {
  /// It has a `return` or a `goto`.
  bool Leaves = false;
  /// It has a `break` or a `continue` for a loop around it.
  bool Breaks = false;
  bool Throws = false;
  /// It is several statements, or a declaration.
  bool NeedsBraces = false;

  auto fields() { return std::tie(Leaves, Breaks, Throws, NeedsBraces); }
};

/// A macro or a function that a fix may call to check an error.
struct Checker {
  /// It ends in "()" if it is called on its own.
  llvm::StringRef Name;
  MacroShape Shape;
  /// The header that a new use needs, or "".
  llvm::StringRef Header;
  /// Invalid unless the main file defines it.
  Location Defined;

  auto fields() { return std::tie(Name, Shape, Header, Defined); }
};

/// A block of OpenMP or OpenACC, which no jump and no exception may leave.
enum class ParallelRegion : uint8_t { None, Structured, ListsItsVariables };

/// One launch as it is written, which the instances of a template share.
struct WrittenLaunch : Entity {
  /// Its start, or the use of the macro that holds it; and just past its end.
  Location At, End;
  /// Where each macro on the way spells it.
  std::vector<Location> InMacros;
  /// Tells apart the launches of one macro's use.
  unsigned Ordinal = 0;
  /// From its start to the end of the statement that runs next.
  LocationRange WithNextStatement;
  /// Its tokens.
  llvm::StringRef Code;
  Excerpt Kernel, Grid, Block, SharedBytes;
  /// The kernel's arguments; one that is more than a name has no excerpt.
  std::vector<Excerpt> Arguments;
  /// The last of the settings between the chevrons.
  Excerpt LastSetting;
  /// The axes that the launch itself lists, or else its dim3 variable.
  std::array<Excerpt, 3> GridAxes;
  Excerpt GridVariable;
  /// The block without its conversion to a dim3.
  Excerpt BareBlock;
  bool BlockIsDim3 = false, BlockIsConstant = false;
  /// Of the variable or the macro that is all of the argument.
  llvm::StringRef GridName, BlockName;
  /// The kernel's name needs no deduction.
  bool NamesOneFunction = false;
  StatementPlace Statement;
  /// The `if` chain or the `switch` of which it ends one arm, and other
  /// launches end others.
  StatementPlace Choice;
  IncludePlace Includes;
  ParallelRegion Region = ParallelRegion::None;
  /// Code beside it may throw, or may run on the GPU.
  bool MayThrow = false, MayRunOnDevice = false;
  /// The check that the file uses most, of those that are valid here.
  Checker Check;
  /// The project's own assertion that is valid here, or "".
  llvm::StringRef Assertion;
  bool AssertionTakesMessage = false;

  auto fields() {
    return std::tie(At, End, InMacros, Ordinal, WithNextStatement, Code, Kernel,
                    Grid, Block, SharedBytes, Arguments, LastSetting, GridAxes,
                    GridVariable, BareBlock, BlockIsDim3, BlockIsConstant,
                    GridName, BlockName, NamesOneFunction, Statement, Choice,
                    Includes, Region, MayThrow, MayRunOnDevice, Check,
                    Assertion, AssertionTakesMessage);
  }
};

/// What only some instructions have.
struct Detail {
  // For a launch, and for a call that may lead to one:
  Location Begin, End;
  /// Its tokens, if a finding may stand on it.
  llvm::StringRef Code;
  /// A live local stream, or else a parameter or a member that is one.
  const Variable *Stream = nullptr;
  /// One of PyTorch's device guards is alive, or code that did not parse may
  /// make one.
  bool MayHoldDeviceGuard = false;
  /// The numbers that the cases and branches around it pick.
  std::vector<uint64_t> DispatchedOn;

  /// A literal; the two sides of a division; a comma's parentheses; the pointer
  /// and the size of an allocation. In device code, the first operand of 32-bit
  /// arithmetic, and the type of a 32-bit variable that is initialised.
  std::vector<Excerpt> Excerpts;

  auto fields() {
    return std::tie(Begin, End, Code, Stream, MayHoldDeviceGuard, DispatchedOn,
                    Excerpts);
  }
};

} // namespace launchlint::ir

#endif
