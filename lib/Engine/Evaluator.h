// Gives each instruction its value from those of its operands.
#ifndef LAUNCHLINT_ENGINE_EVALUATOR_H
#define LAUNCHLINT_ENGINE_EVALUATOR_H

#include "Engine/Machine.h"

namespace launchlint {

class Evaluator : public Component {
public:
  using Component::Component;

  /// Empty for an instruction that gives nothing.
  Value evaluate(const ir::Instruction &Code);
  /// \p Which is as for the instruction of that name.
  Value coordinate(int64_t Which);
  Value initialValueOf(const ir::Variable &Global);
  void destroy(const Term *Object, TypeRef Type, Location Loc);
  /// \p Ours, unless the compiler's own result, \p Known, is something else.
  Value prefer(Value Ours, Value Known) const;

private:
  Value operand(const ir::Instruction &Code, unsigned Index) {
    return M.valueOf(Code.Operands[Index]);
  }
  const Term *pointer(const ir::Instruction &Code, unsigned Index) {
    return Pool.convert(operand(Code, Index).T, SizeType);
  }

  Value array(const ir::Instruction &Code);
  Value pointedMember(const ir::Instruction &Code);
  Value allocate(const ir::Instruction &Code);
  Value load(const ir::Instruction &Code);
  Value logical(const ir::Instruction &Code);
  Value select(const ir::Instruction &Code);
  Value evaluateAddress(const ir::Instruction &Code);
  void perform(const ir::Instruction &Code);
  void initialiseStatic(const ir::Variable &Variable, Value Content);
  void giveResult(const ir::Instruction &Code);
  const Region *madeFlagOf(const ir::Instruction &Mark);
};

/// For an instruction whose Variant is a Cause.
Provenance lossOf(const ir::Instruction &Code, llvm::StringRef Detail);

} // namespace launchlint

#endif
