// The patterns in our own tables of names.
#ifndef LAUNCHLINT_SUPPORT_WILDCARD_H
#define LAUNCHLINT_SUPPORT_WILDCARD_H

#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// One `*` in \p Pattern stands for any text.
inline bool matchesWildcard(llvm::StringRef Pattern, llvm::StringRef Name) {
  const size_t Star = Pattern.find('*');
  if (Star == llvm::StringRef::npos)
    return Name == Pattern;
  return Name.consume_front(Pattern.take_front(Star)) &&
         Name.ends_with(Pattern.drop_front(Star + 1));
}

} // namespace launchlint

#endif
