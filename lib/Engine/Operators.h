// Built-in operators and conversions, on values.
#ifndef LAUNCHLINT_ENGINE_OPERATORS_H
#define LAUNCHLINT_ENGINE_OPERATORS_H

#include "Engine/Machine.h"

namespace launchlint {

/// The number that \p T is, if it is known.
std::optional<double> realOf(const Term *T);

Value convert(TermPool &Pool, Value From, IntType To, Location Loc);
Value convert(TermPool &Pool, Value From, TypeRef To, Location Loc);
/// \p T as a floating-point type holds it.
const Term *roundedTo(TermPool &Pool, const Term *T, TypeRef Type);
/// The x, y and z of a struct.
Axes axesOf(Machine &M, Value Dim3, TypeRef Type);

/// \p Kind is Less or Equal.
const Term *compare(Machine &M, Op Kind, const Term *A, const Term *B);
const Term *compare(Machine &M, const Term *A, const Term *B,
                    const ir::Instruction &Code);
/// The number of elements from one pointer or iterator up to another.
const Term *distance(Machine &M, const Term *First, const Term *Last);
/// For an Arithmetic instruction.
Value compute(Machine &M, Value A, Value B, const ir::Instruction &Code);

} // namespace launchlint

#endif
