#include "Rules/Rule.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {

llvm::ArrayRef<Rule> allRules() {
  using enum RuleId;
  static const Rule Rules[] = {
#define LAUNCHLINT_LIST(...) {__VA_ARGS__}
#define LAUNCHLINT_RULE(Id, Name, Severity, When, Replaces, Summary)           \
  {Id,                                                                         \
   {Name, Level::Severity, Summary},                                           \
   check##Id,                                                                  \
   Judges::When,                                                               \
   LAUNCHLINT_LIST Replaces},
#include "Rules/Rules.def"
  };
  return Rules;
}

std::vector<const Rule *> enabledRules(const Options &Opts) {
  std::vector<const Rule *> Enabled;
  for (const Rule &Each : allRules())
    if (Opts.Checks.contains(Each.Info.Name))
      Enabled.push_back(&Each);
  return Enabled;
}

bool judgesLimits(RuleId Id) {
  using enum RuleId;
  return llvm::is_contained(
      {BlockLimit, GridLimit, Empty, Bounds, SharedMemory, Cluster, Registers},
      Id);
}

bool runsBlocks(RuleId Id) {
  using enum RuleId;
  return llvm::is_contained({SharedRace, DivergentBarrier, PartialWarp}, Id);
}

bool findsDisagreement(RuleId Id) {
  using enum RuleId;
  return runsBlocks(Id) ||
         llvm::is_contained({SharedOverrun, BufferOverrun, Misaligned,
                             ShortGrid, TruncatedGrid, AxisMismatch,
                             DanglingBuffer},
                            Id);
}

bool examinesKernel(RuleId Id) {
  using enum RuleId;
  return findsDisagreement(Id) ||
         llvm::is_contained({OversizedGrid, UnguardedTail, IndexOverflow,
                             AssumedShape, StridedTensor},
                            Id);
}

bool isOnlyOfKernel(RuleId Id) {
  using enum RuleId;
  return runsBlocks(Id) ||
         llvm::is_contained({BufferOverrun, Misaligned, ShortGrid,
                             DanglingBuffer, ArgumentOrder, DispatchGap,
                             AssumedShape, StridedTensor},
                            Id);
}

bool readsSizes(RuleId Id) {
  using enum RuleId;
  return !isOnlyOfKernel(Id) &&
         !llvm::is_contained({UncheckedError, ArgumentMismatch, HostPointer,
                              Cooperative, Capture, CommaDim, DefaultStream,
                              WrongDevice},
                             Id);
}

llvm::ArrayRef<Check> allChecks() {
  static const auto Checks =
      llvm::map_to_vector(allRules(), [](const Rule &R) { return R.Info; });
  return Checks;
}

llvm::SmallVector<llvm::StringRef, 2> silencersOf(llvm::StringRef Name) {
  llvm::SmallVector<llvm::StringRef, 2> Names{Name};
  for (const Rule &Each : allRules())
    if (Each.Info.Name == Name && isOnlyOfKernel(Each.Id))
      for (const RuleId Older : Each.Replaces)
        if (!isOnlyOfKernel(Older))
          Names.push_back(allRules()[static_cast<size_t>(Older)].Info.Name);
  return Names;
}

const Check *findCheck(llvm::StringRef Name) {
  const auto *Found = llvm::find_if(
      allChecks(), [&](const Check &C) { return C.Name == Name; });
  return Found == allChecks().end() ? nullptr : Found;
}

llvm::StringRef levelName(Level Severity) {
  static constexpr std::array Names{"advice", "warning", "error"};
  return Names[static_cast<size_t>(Severity)];
}

std::optional<Level> parseLevel(llvm::StringRef Name) {
  for (const Level Severity : {Level::Advice, Level::Warning, Level::Error})
    if (levelName(Severity) == Name)
      return Severity;
  return std::nullopt;
}

} // namespace launchlint
