// Joins the lists of values with which a launch goes wrong.
#ifndef LAUNCHLINT_SUPPORT_VARIANTS_H
#define LAUNCHLINT_SUPPORT_VARIANTS_H

#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace launchlint {

/// An empty list stands for any values, and so does the result then.
template <typename Variant>
void mergeVariants(std::vector<Variant> &Into,
                   const std::vector<Variant> &More) {
  if (More.empty())
    Into.clear();
  for (const Variant &New : More)
    if (!Into.empty() && llvm::none_of(Into, [&](const Variant &Old) {
          return Old.Values == New.Values;
        }))
      Into.push_back(New);
}

} // namespace launchlint

#endif
