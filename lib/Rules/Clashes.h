// Words what goes wrong between the threads of a block.
#ifndef LAUNCHLINT_RULES_CLASHES_H
#define LAUNCHLINT_RULES_CLASHES_H

#include "Facts/Agreement.h"
#include "Facts/Teamwork.h"
#include "Rules/Rule.h"

namespace launchlint {

/// "5", or "(5, 1)".
std::string tupleText(llvm::ArrayRef<int64_t> Numbers);
/// A group for the findings that one statement of a kernel causes.
std::string groupAt(Location At);
/// "thread 32", or "thread (0, 1)".
std::string threadText(BoundKernel &K, const ShownClash &Found, unsigned Rank);
/// " in round 2", or "" outside a loop.
std::string roundText(const BoundKernel &K, const Occasion &When);
/// " of block 3" for any but the first, and " when 'n' is 256" for the inputs;
/// may be "".
std::string settingText(Teamwork &Team, const ShownClash &Found);

/// The draft that \p Word makes of the first real fault of this kind.
std::optional<Draft> draftClash(
    Inspection &I, ClashKind Kind,
    llvm::function_ref<Draft(BoundKernel &, Teamwork &, const ShownClash &)>
        Word);
/// The message ends in \p Outcome.
Draft draftPartialWarp(Inspection &I, BoundKernel &K, Teamwork &Team,
                       const ShownClash &Found, llvm::StringRef Outcome);

} // namespace launchlint

#endif
