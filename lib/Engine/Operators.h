// Built-in operators and conversions, on values.
#ifndef LAUNCHLINT_ENGINE_OPERATORS_H
#define LAUNCHLINT_ENGINE_OPERATORS_H

#include "Engine/Machine.h"

namespace launchlint {

/// The number that \p T is, if it is known.
std::optional<double> realOf(const Term *T);

Value convert(TermPool &Pool, Value From, IntType To,
              clang::SourceLocation Loc);
Value convert(Machine &M, Value From, clang::QualType To,
              clang::SourceLocation Loc);
/// \p T as a floating-point type holds it.
const Term *roundedTo(TermPool &Pool, const Term *T, clang::QualType Type);
/// The x, y and z of a struct.
Axes axesOf(Machine &M, Value Dim3, clang::QualType Type);

/// \p Kind is Less or Equal.
const Term *compare(Machine &M, Op Kind, const Term *A, const Term *B);
/// The number of elements from one pointer or iterator up to another.
const Term *distance(Machine &M, const Term *First, const Term *Last);
Value compute(Machine &M, clang::BinaryOperatorKind Operator, Value A, Value B,
              clang::QualType Left, clang::QualType Right,
              const clang::Expr &Code);
/// \p Result, with a trace that says how it was computed.
Value traced(Machine &M, const Term *Result, Op Kind, Value A, Value B,
             const clang::Expr &Code);

} // namespace launchlint

#endif
