// Shows a body to a person, and checks its shape.
#include "IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint::ir {

namespace {
struct OpcodeInfo {
  llvm::StringLiteral Name;
  unsigned Operands;
};
} // namespace

static const OpcodeInfo &infoOf(Opcode Kind) {
  static constexpr OpcodeInfo All[] = {
#define LAUNCHLINT_OPCODE(Name, Operands, Meaning) {#Name, Operands},
#include "IR/Opcodes.def"
  };
  return All[static_cast<size_t>(Kind)];
}

void print(const Function &Defined, llvm::raw_ostream &Out) {
  const Body &Code = *Defined.body();
  Out << "function " << Defined.DisplayName << "\n";
  for (const auto [Index, Each] : llvm::enumerate(Code.Blocks)) {
    Out << "block " << Index << ":\n";
    for (ValueId Id = Each.First; Id != Each.End; ++Id) {
      const Instruction &Step = Code.Code[Id];
      Out << llvm::formatv("  %{0} = {1}", Id, infoOf(Step.Kind).Name);
      for (const ValueId Operand : Step.Operands)
        Out << (Operand == NoValue ? " -" : " %" + std::to_string(Operand));
      if (Step.Number != 0 || Step.is(Opcode::Constant))
        Out << " " << Step.Number;
      for (const llvm::StringRef Name :
           {Step.Named ? Step.Named->Name : "",
            Step.Callee ? Step.Callee->Name : "", Step.Text})
        if (!Name.empty())
          Out << " '" << Name << "'";
      Out << ", line " << Step.At.Line << "\n";
    }
    if (Each.Test != NoValue)
      Out << "  test %" << Each.Test << "\n";
    for (const Edge &Way : Each.Next)
      if (Way.To != NoBlock)
        Out << "  to block " << Way.To << "\n";
  }
}

bool isWellFormed(const Body &Code) {
  for (const auto [Id, Step] : llvm::enumerate(Code.Code))
    for (const ValueId Operand : Step.Operands)
      if (Step.Operands.size() < infoOf(Step.Kind).Operands ||
          (Operand >= Id && (Operand != NoValue || !Step.is(Opcode::Launch))))
        return false;
  return llvm::all_of(Code.Blocks, [&](const Block &Each) {
    const bool Tests =
        Each.Leaves == Exit::Branch || Each.Leaves == Exit::Switch;
    return Each.First <= Each.End && Each.End <= Code.Code.size() &&
           Each.Loop < Code.Loops.size() &&
           (!Tests || Each.Test < Code.Code.size()) &&
           llvm::all_of(
               Each.Next,
               [&](const Edge &Way) {
                 return Way.To == NoBlock || Way.To < Code.Blocks.size();
               });
  });
}

} // namespace launchlint::ir
