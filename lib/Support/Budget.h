// The limits on the analysis's work, and the count of those that ran out.
#ifndef LAUNCHLINT_SUPPORT_BUDGET_H
#define LAUNCHLINT_SUPPORT_BUDGET_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace launchlint {

enum class Budget : uint8_t {
#define LAUNCHLINT_BUDGET(Id, ...) Id,
#include "Support/Budgets.def"
};

enum class Tuning : uint8_t {
#define LAUNCHLINT_TUNING(Id, ...) Id,
#include "Support/Budgets.def"
};

struct BudgetInfo {
  Budget Id;
  llvm::StringLiteral Name;
  unsigned Limit;
};

inline constexpr std::array AllBudgets{
#define LAUNCHLINT_BUDGET(Id, Name, Limit, Reason)                             \
  BudgetInfo{Budget::Id, Name, Limit},
#include "Support/Budgets.def"
};

constexpr llvm::StringRef nameOf(Budget Which) {
  return AllBudgets[static_cast<size_t>(Which)].Name;
}
constexpr unsigned limitOf(Budget Which) {
  return AllBudgets[static_cast<size_t>(Which)].Limit;
}
constexpr unsigned limitOf(Tuning Which) {
  constexpr std::array Limits{
#define LAUNCHLINT_TUNING(Id, Limit, Reason) unsigned{Limit},
#include "Support/Budgets.def"
  };
  return Limits[static_cast<size_t>(Which)];
}

/// Counts the budgets that run out on this thread for as long as it lives. An
/// inner ledger's counts go to the outer one too.
class BudgetLedger {
public:
  BudgetLedger();
  ~BudgetLedger();
  BudgetLedger(const BudgetLedger &) = delete;
  BudgetLedger &operator=(const BudgetLedger &) = delete;

  /// Adds the counts that are not zero, by name.
  void addTo(std::map<std::string, unsigned> &Totals) const;
  bool ranOut(Budget Which) const {
    return Counts[static_cast<size_t>(Which)] != 0;
  }

private:
  friend void giveUp(Budget Which);

  BudgetLedger *Outer;
  std::array<unsigned, AllBudgets.size()> Counts = {};
};

/// Records that some work is left undone for want of this budget.
void giveUp(Budget Which);

/// Whether \p Amount is over the limit. If so, the caller must give up.
inline bool exceeds(uint64_t Amount, Budget Which) {
  if (Amount <= limitOf(Which))
    return false;
  giveUp(Which);
  return true;
}

} // namespace launchlint

#endif
