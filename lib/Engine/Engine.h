// Runs a function on symbolic values, through branches, loops and calls.
#ifndef LAUNCHLINT_ENGINE_ENGINE_H
#define LAUNCHLINT_ENGINE_ENGINE_H

#include "Engine/FileContext.h"

namespace launchlint {

/// A run for which \p IsDiscarded holds is spared the work on its errors.
Run runFunction(FileContext &File, const FunctionInfo &Function,
                const RunSettings &Settings,
                llvm::function_ref<bool(const Run &)> IsDiscarded = nullptr);

/// For a launch that no run gets to: only constants are known.
Run runLaunchAlone(FileContext &File, const LaunchSite &Site,
                   const RunSettings &Settings);

/// The numbers in a global constant, at paths from "result".
std::vector<ValueAtPath> valuesOf(FileContext &File,
                                  const clang::VarDecl &Constant);

/// The path of a symbol that is a parameter of the run or a part of one, or "".
std::string pathOfInput(const Run &Body, const Term *Symbol);

} // namespace launchlint

#endif
