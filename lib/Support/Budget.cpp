#include "Support/Budget.h"
#include <cassert>
#include <utility>

namespace launchlint {

// The editor analyses files on many threads.
static thread_local BudgetLedger *Innermost = nullptr;

BudgetLedger::BudgetLedger() : Outer(std::exchange(Innermost, this)) {}

BudgetLedger::~BudgetLedger() {
  assert(Innermost == this && "ledgers nest");
  Innermost = Outer;
}

void giveUp(Budget Which) {
  for (BudgetLedger *Ledger = Innermost; Ledger; Ledger = Ledger->Outer)
    ++Ledger->Counts[static_cast<size_t>(Which)];
}

void BudgetLedger::addTo(std::map<std::string, unsigned> &Totals) const {
  for (const BudgetInfo &Each : AllBudgets)
    if (ranOut(Each.Id))
      Totals[Each.Name.str()] += Counts[static_cast<size_t>(Each.Id)];
}

} // namespace launchlint
