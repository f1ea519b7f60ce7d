#include "Text/Condition.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace launchlint {

using Tokens = ArrayRef<StringRef>;
using Number = std::optional<int64_t>;

Number literalValueOf(StringRef Token) {
  int64_t Value = 0;
  if (Token == "true" || Token == "false")
    return Token == "true";
  return Token.rtrim("uUlL").getAsInteger(0, Value) ? Number() : Value;
}

/// Lower binds more loosely. Operators that we do not evaluate are listed too,
/// so that their operands are not taken for those of a neighbour.
static int precedenceOf(StringRef Token) {
  return StringSwitch<int>(Token)
      .Cases({"?", ":", ","}, 1)
      .Cases({"||", "or"}, 2)
      .Cases({"&&", "and"}, 3)
      .Cases({"|", "^", "&"}, 4)
      .Cases({"==", "!="}, 5)
      .Cases({"<", ">", "<=", ">="}, 6)
      .Cases({"<<", ">>", "+", "-", "*", "/", "%"}, 7)
      .Default(INT_MAX);
}

/// The index of the binary operator that is applied last, if there is one.
static std::optional<size_t> outermostOperator(Tokens All) {
  std::optional<size_t> Found;
  int Depth = 0;
  int Loosest = INT_MAX - 1;
  for (const auto [Index, Token] : enumerate(All)) {
    Depth += (Token == "(") - (Token == ")");
    if (Depth == 0 && precedenceOf(Token) <= Loosest) {
      Loosest = precedenceOf(Token);
      Found = Index;
    }
  }
  return Found;
}

static Number apply(StringRef Operator, Number Left, Number Right) {
  const bool IsOr = Operator == "||" || Operator == "or";
  if (IsOr || Operator == "&&" || Operator == "and") {
    // One operand can settle it, whatever the other is.
    if ((Left && (*Left != 0) == IsOr) || (Right && (*Right != 0) == IsOr))
      return IsOr;
    return Left && Right ? Number(!IsOr) : Number();
  }
  if (!Left || !Right)
    return std::nullopt;
  return StringSwitch<Number>(Operator)
      .Case("==", *Left == *Right)
      .Case("!=", *Left != *Right)
      .Case("<", *Left < *Right)
      .Case(">", *Left > *Right)
      .Case("<=", *Left <= *Right)
      .Case(">=", *Left >= *Right)
      .Default(std::nullopt);
}

static Number evaluate(Tokens All, MacroLookup Lookup) {
  if (All.empty())
    return std::nullopt;
  if (const std::optional<size_t> At = outermostOperator(All))
    return apply(All[*At], evaluate(All.take_front(*At), Lookup),
                 evaluate(All.drop_front(*At + 1), Lookup));
  if (All.front() == "!" || All.front() == "not")
    return apply("==", evaluate(All.drop_front(), Lookup), 0);
  if (All.front() == "(" && All.back() == ")")
    return evaluate(All.drop_front().drop_back(), Lookup);
  if (All.front() == "defined" && (All.size() == 2 || All.size() == 4))
    return Lookup(All[All.size() / 2]).IsDefined;
  if (All.size() != 1)
    return std::nullopt;
  const Number Literal = literalValueOf(All.front());
  return Literal ? Literal : Lookup(All.front()).Value;
}

std::optional<bool> evaluateCondition(Tokens All, MacroLookup Lookup) {
  const Number Value = All.size() > limitOf(Tuning::ConditionTokens)
                           ? Number()
                           : evaluate(All, Lookup);
  return Value ? std::optional(*Value != 0) : std::nullopt;
}

} // namespace launchlint
