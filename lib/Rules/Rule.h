// What a rule is given, and what it gives back.
#ifndef LAUNCHLINT_RULES_RULE_H
#define LAUNCHLINT_RULES_RULE_H

#include "Fix/CheckMacros.h"
#include "Facts/Explorer.h"
#include "Facts/Origin.h"
#include "Program/Declaration.h"
#include "Facts/KernelFacts.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint {

/// Everything that is known about the translation unit.
struct Facts {
  explicit Facts(Session &Shared)
      : Shared(Shared), Explored(explore(Shared)), Kernels(Shared),
        Edit(Shared.Context), Macros(Shared, Edit) {}

  Session &Shared;
  Exploration Explored;
  KernelCache Kernels;
  Editor Edit;
  CheckMacros Macros;
};

/// A finding before it has a place.
struct Fault {
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Fix> Repair;
  Proviso Unless;
  /// The calls that led to the launch.
  const CallStep *Stack = nullptr;
  /// The call that brought the bad value into the launch's header, if any.
  const CallStep *Blamed = nullptr;
};

/// One visit to a launch, as a rule looks at it.
class Inspection {
public:
  Inspection(Facts &Known, const Visit &V)
      : Known(Known), V(V), Site(*V.Site), Pool(Known.Shared.Pool), C(Pool, V) {
  }

  /// The first fault that \p Judge finds in a case of the values \p Of.
  std::optional<Fault> search(llvm::ArrayRef<Value> Of,
                              llvm::function_ref<std::optional<Fault>()> Judge,
                              llvm::function_ref<bool()> IsHarmless = nullptr);
  /// A fault in the current case, with notes that trace the \p Culprits.
  Fault fault(std::string Message, llvm::ArrayRef<Value> Culprits);

  /// The kernel of the current case, or null.
  const clang::FunctionDecl *kernel();
  /// The target with the tightest limits on a launch's shape.
  const Target &oldestTarget() const { return Known.Shared.Targets.front(); }
  /// The least block that the code spells out; unknown axes count as 1.
  Shape leastBlock();
  /// Whether no case of the block can have more threads than \p Limit.
  bool blockFits(uint64_t Limit);
  bool blockMayBecomeKnown() {
    return llvm::all_of(V.Block,
                        [&](Value Size) { return C.mayBecomeKnown(Size); });
  }
  /// The most threads that the target and the kernel allow.
  uint64_t mostThreads();
  llvm::SmallVector<Value, 4> kernelAndBlock() const {
    return {V.Kernel, V.Block[0], V.Block[1], V.Block[2]};
  }
  /// The condition that \p T, in 64 bits, is greater than \p Number.
  const Term *exceeds(const Term *T, uint64_t Number);

  Facts &Known;
  const Visit &V;
  const LaunchSite &Site;
  TermPool &Pool;
  Case C;
};

/// Which of a launch's visits a rule is asked about.
enum class Judges : uint8_t {
  EveryVisit,
  /// Its finding depends on inputs, which a caller in another file may guard.
  RealVisits,
  FirstVisit,
};

struct Rule {
  Check Info;
  std::optional<Fault> (*Inspect)(Inspection &);
  Judges When;
  /// The checks that it silences at the same place, separated by spaces.
  llvm::StringRef Replaces;
};

llvm::ArrayRef<Rule> allRules();

#define LAUNCHLINT_RULE(Function, ...)                                         \
  std::optional<Fault> Function(Inspection &I);
#include "Rules/Rules.def"

/// "2048 threads (64 x 32)".
std::string threadsText(const Shape &Block);
inline char axisName(unsigned Axis) { return "xyz"[Axis]; }

} // namespace launchlint

#endif
