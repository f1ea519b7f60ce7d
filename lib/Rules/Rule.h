// What a rule is given, and what it gives back.
#ifndef LAUNCHLINT_RULES_RULE_H
#define LAUNCHLINT_RULES_RULE_H

#include "Facts/LaunchView.h"
#include "Fix/Editor.h"
#include "Fix/Repairs.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint {

enum class RuleId : uint8_t {
#define LAUNCHLINT_RULE(Id, ...) Id,
#include "Rules/Rules.def"
};

/// A finding before it has a place.
struct Draft {
  std::string Message;
  std::vector<Remark> Notes;
  std::optional<Fix> Repair;
  /// The callers that pass an unread error on.
  std::vector<const ir::Function *> Forgetful;
  /// The numbers that are at fault, or "".
  std::string Values;
  /// The places in the kernel that are at fault, if the finding is the same for
  /// all its launches.
  std::vector<Location> Cause;
  /// These two are as in a Finding.
  std::string Group;
  std::optional<uint64_t> InputBytes;
  /// What it asks of the inputs, in the place of a finding, for `limits`.
  std::vector<InputLimit> Limits;
  /// The calls that led to the launch.
  const CallStep *Stack = nullptr;
  /// The call that brought the bad value into the launch's header, if any.
  const CallStep *Blamed = nullptr;
};

constexpr Loss UnreadKernelCode{
    Cause::Unmodelled,
    "code in the kernel that did not parse, or that only the GPU's pass sees",
    nullptr};

constexpr Loss UnknownShape{Cause::Unmodelled,
                            "a tensor whose shape is not followed", nullptr};

struct Rule;

/// A view of a launch state, with the means to word a finding and to fix it.
class Inspection : public LaunchView {
public:
  using LaunchView::LaunchView;

  /// The first draft that \p Judge finds in a case of the values \p Of. One
  /// that rests on what was not evaluated becomes a doubt.
  std::optional<Draft> search(llvm::ArrayRef<Value> Of,
                              llvm::function_ref<std::optional<Draft>()> Judge,
                              llvm::function_ref<bool()> IsHarmless = nullptr);
  /// The same for each case of the kernel and the sizes, held against each
  /// other. If that \p IsWide, no number wraps.
  std::optional<Draft>
  examine(llvm::function_ref<std::optional<Draft>(Agreement &)> Judge,
          llvm::function_ref<bool()> IsHarmless = nullptr, bool IsWide = false);
  /// Whether that has met a case with no known kernel since the last call.
  bool takeUnknownKernel() { return std::exchange(HasUnknownKernel, false); }
  /// Whether it has met a kernel that is only declared, which is not judged.
  bool lacksKernelBody() const { return LacksKernelBody; }
  /// A draft for the current case, with notes that trace the \p Culprits.
  Draft draft(std::string Message, llvm::ArrayRef<Value> Culprits);
  /// The same, with their values. If it \p StatesCase, the message gets the
  /// condition of the case before its last clause.
  Draft fault(std::string Message, llvm::ArrayRef<Value> Culprits,
              bool StatesCase = true);

  /// A group for the findings that these inputs of the entry point cause. All
  /// the methods of a class share what \p IsOfObject.
  std::string groupFor(llvm::StringRef Inputs, bool IsOfObject = false) const;

  /// The rule would report the launch, but for something that is not known.
  void suspect(const Loss &Why, llvm::StringRef What = "a test on the way");
  /// Whether the kernel is known to lack an opt-in in every file. If it only
  /// may,
  /// that is a suspicion.
  bool lacksOptIn();
  /// Whether the GPU surely makes an access that would be a fault. If it only
  /// may, that is a suspicion.
  bool isCertain(const KernelAccess &A);
  /// Why the last rule could not decide, if it could not.
  Doubt takeSuspicion() { return std::exchange(Suspicion, {}); }

  /// A rule may leave a case to one that replaces it, if that one is on.
  bool isEnabled(RuleId Id) const;

  /// The rule whose turn it is.
  const Rule *Asked = nullptr;

private:
  Doubt Suspicion;
  bool HasUnknownKernel = false, LacksKernelBody = false;
};

/// Which of a launch's states a rule is asked about.
enum class Judges : uint8_t {
  EveryState,
  /// Its finding depends on inputs, which a caller may guard.
  RealStates,
  /// The same, but only the runs of the launch's own file.
  OwnEntries,
  /// Only its first state, even if the callers that the file shows never get
  /// there.
  AnyState,
};

struct Rule {
  RuleId Id;
  Check Info;
  std::optional<Draft> (*Inspect)(Inspection &);
  Judges When;
  /// The checks that it silences at the same place.
  std::vector<RuleId> Replaces;

  bool isRisk() const { return Info.Name.starts_with("cuda-risk-"); }
};

llvm::ArrayRef<Rule> allRules();
std::vector<const Rule *> enabledRules(const Options &Opts);
/// Whether the rule holds sizes against a limit of the GPU.
bool judgesLimits(RuleId Id);
/// Whether its finding says that a kernel does not agree with its launch.
bool findsDisagreement(RuleId Id);
/// Whether it runs a block of the launch.
bool runsBlocks(RuleId Id);
/// Whether it holds the kernel's accesses against the launch.
bool examinesKernel(RuleId Id);
/// Whether what it cannot decide leaves the sizes of the launch decided.
bool isOnlyOfKernel(RuleId Id);
/// Whether a size that was lost may hide one of the rule's findings.
bool readsSizes(RuleId Id);

#define LAUNCHLINT_RULE(Id, ...) std::optional<Draft> check##Id(Inspection &I);
#include "Rules/Rules.def"

} // namespace launchlint

#endif
