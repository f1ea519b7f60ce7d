#include "Facts/Branches.h"
#include "Platform/ElementTypes.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

SmallVector<const Term *> branchesOf(TermPool &Pool, Case &Current,
                                     const Path *Taken) {
  SmallVector<const Term *> Tests;
  for (const Path *Step : stepsOf(Taken))
    if (!Step->isAsserted() && Step->Share < 1)
      addConjuncts(Pool, Current(Step->Condition), Tests);
  for (const Term *Choice : Current.choices())
    addConjuncts(Pool, Choice, Tests);
  erase_if(Tests, [](const Term *Test) { return !Test->has(Input | Device); });
  return Tests;
}

static std::string textOf(const Term *Test) {
  const Term *Positive = Test->is(Op::Not) ? Test->Operands[0] : Test;
  if (Positive->is(Op::Equal) && Positive->Operands[1]->isConstant()) {
    const std::string Left = wordsFor(Positive->Operands[0]);
    StringRef Tensor = Left;
    if (const ElementType *Type =
            elementTypeNumbered(Positive->Operands[1]->Number);
        Type && Tensor.consume_back(".scalar_type()"))
      return (Tensor + (Positive == Test ? " is " : " is not ") + Type->Name)
          .str();
  }
  const std::string Text = wordsFor(Test);
  return Test->is(Op::Or) && !Text.empty() ? "(" + Text + ")" : Text;
}

std::vector<std::string> branchTexts(ArrayRef<const Term *> Tests) {
  std::vector<std::string> Texts;
  for (const Term *Test : Tests)
    if (std::string Text = textOf(Test);
        !Text.empty() && !is_contained(Texts, Text))
      Texts.push_back(std::move(Text));
  return Texts;
}

} // namespace launchlint
