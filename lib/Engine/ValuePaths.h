// Reads and writes the values that the paths of launchlint/Values.h name.
#ifndef LAUNCHLINT_ENGINE_VALUEPATHS_H
#define LAUNCHLINT_ENGINE_VALUEPATHS_H

#include "Engine/Machine.h"

namespace launchlint {

/// "this", or a parameter's index, with its value.
struct PathRoot {
  std::string Name;
  clang::QualType Type;
  Value Content;
};
llvm::SmallVector<PathRoot> rootsOf(const clang::FunctionDecl &Function,
                                    const Term *This,
                                    llvm::ArrayRef<Value> Arguments);
/// The root that \p Path starts with, or null. Leaves the steps in \p Path.
PathRoot *takeRoot(llvm::MutableArrayRef<PathRoot> Roots,
                   llvm::StringRef &Path);

/// Empty if the type has no such steps.
Value readPath(Memory &Store, const State &S, Value From, clang::QualType Type,
               llvm::StringRef Steps);
/// \p Whole with a number at the end of the steps.
Value writePath(Machine &M, Value Whole, clang::QualType Type,
                llvm::StringRef Steps, Value Content);

/// Adds the numbers in \p Whole, and what the rest of each struct comes from.
void flatten(Machine &M, const State &S, Value Whole, clang::QualType Type,
             const std::string &Path, std::vector<ValueAtPath> &Into,
             unsigned Depth = 0);

} // namespace launchlint

#endif
