// How a value came to be. Notes, fixes and the rules that care about the shape
// of a computation read it; it keeps what constant folding drops.
#ifndef LAUNCHLINT_ENGINE_TRACE_H
#define LAUNCHLINT_ENGINE_TRACE_H

#include "Symbolic/Term.h"

#include "IR/Declarations.h"

namespace launchlint {

enum class Step : uint8_t {
  /// A literal or another constant, spelled at Code.
  Written,
  /// A constant that depends on template arguments.
  Instantiated,
  /// From was stored in Name.
  Assigned,
  /// From was the argument for the parameter Name.
  Passed,
  /// The function Name returned From.
  Returned,
  /// From was converted from a signed to an unsigned type.
  MadeUnsigned,
  /// From is the right side of the comma expression Code, taken as a dim3.
  Comma,
  /// From, a floating-point value, was rounded up.
  Ceiling,
  /// Operator was applied to From and Other.
  Computed,
  /// From if Condition holds, else Other.
  Chosen,

};

struct Trace {
  Step Kind;
  Op Operator = Op::Constant;
  Location Loc;
  Value From;
  Value Other;
  const ir::Instruction *Code = nullptr;
  const ir::Declaration *Name = nullptr;
  const Term *Condition = nullptr;
};

/// \p A where \p Condition holds, else \p B. Aggregates are chosen member by
/// member.
Value choose(TermPool &Pool, const Term *Condition, Value A, Value B);

/// The choice between what \p Change makes of each value that \p Whole chooses
/// from. It gets a choice itself only if that is too deep.
Value mapChoices(TermPool &Pool, Value Whole,
                 llvm::function_ref<Value(Value)> Change);
/// Whether \p T is a choice that is shallow enough for that.
bool isFollowedChoice(const Term *T);

/// \p Content with one more step in its trace, or in those of its members.
Value through(TermPool &Pool, Step Kind, Value Content, Location Loc,
              const ir::Declaration *Name,
              const ir::Instruction *Code = nullptr);

/// The member that an aggregate lists under \p Key, or null.
const Member *findMember(const Term *Aggregate, const void *Key);

} // namespace launchlint

#endif
