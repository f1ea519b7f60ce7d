// What LLVM 22's containers offer and LLVM 18's do not, as the plugin builds
// with both.
#ifndef LAUNCHLINT_SUPPORT_PORTABLE_H
#define LAUNCHLINT_SUPPORT_PORTABLE_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace launchlint {

template <typename Item> const Item &takeFirst(llvm::ArrayRef<Item> &List) {
  return std::exchange(List, List.drop_front()).front();
}

template <typename Set, typename Range>
void insertAll(Set &Into, const Range &Items) {
  Into.insert(Items.begin(), Items.end());
}

template <typename Range, typename Test>
auto filtered(const Range &Items, Test Keeps) {
  return llvm::to_vector(llvm::make_filter_range(Items, Keeps));
}

/// Cuts or extends the value to \p Bits.
inline llvm::APInt withWidth(unsigned Bits, uint64_t Value, bool IsSigned) {
  const llvm::APInt Whole(64, Value);
  return IsSigned ? Whole.sextOrTrunc(Bits) : Whole.zextOrTrunc(Bits);
}

} // namespace launchlint

#endif
