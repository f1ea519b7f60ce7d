// Gives each expression its value from those of its parts. The value of a
// glvalue is its address.
#ifndef LAUNCHLINT_ENGINE_EVALUATOR_H
#define LAUNCHLINT_ENGINE_EVALUATOR_H

#include "Engine/Machine.h"
#include "clang/AST/ExprCXX.h"

namespace launchlint {

class Evaluator : public Component {
public:
  using Component::Component;

  /// The values of the operands are in the frame already.
  Value evaluate(const clang::Expr &E);
  /// For an expression that is in no control-flow graph, such as a default
  /// argument.
  Value evaluateDetached(const clang::Expr &E);

  /// The value that \p E was last given.
  Value valueOf(const clang::Expr *E);
  Value rvalueOf(const clang::Expr *E);
  const Term *conditionOf(const clang::Expr *E);
  /// As Clang folds it.
  Value constantAt(const clang::Expr &E, Step Kind = Step::Written);
  /// \p Ours, unless Clang can evaluate \p E and gets something else.
  Value preferConstant(const clang::Expr &E, Value Ours);

private:
  /// Empty for a kind of value that terms do not hold.
  Value fromConstant(const clang::APValue &Known, clang::QualType Type);
  Value evaluateMemberPointer(const clang::BinaryOperator &E);
  Value evaluateName(const clang::ValueDecl &Named, const clang::Expr &Code);
  Value evaluateVariable(const clang::VarDecl &Variable,
                         const clang::Expr &Code);
  Value evaluateMember(const clang::MemberExpr &E);
  Value evaluateCoordinate(const clang::PseudoObjectExpr &E);
  Value evaluateThis();

  Value evaluateCast(const clang::CastExpr &E);
  Value evaluateConditional(const clang::AbstractConditionalOperator &E);
  Value evaluateUnary(const clang::UnaryOperator &E);
  Value evaluateBinary(const clang::BinaryOperator &E);
  Value evaluateAssignment(const clang::BinaryOperator &E);
  Value evaluateBroken(const clang::Expr &E);
};

/// Why an expression that the evaluator cannot read has no known value.
Provenance whyUnread(const clang::Expr &E);

} // namespace launchlint

#endif
