// What a loop over run-time data leaves in the variables that it only fills in,
// as a loop over the command line does.
#ifndef LAUNCHLINT_ENGINE_SEARCHES_H
#define LAUNCHLINT_ENGINE_SEARCHES_H

#include "Engine/Memory.h"

namespace launchlint {

/// Such a variable keeps its value, or gets one input. Without this it would be
/// a choice between a value for each round, of which the last is lost.
class SearchResults {
public:
  explicit SearchResults(TermPool &Pool)
      : Pool(Pool), FirstTerm(Pool.nextId()) {}

  /// A round that stands for all later ones turns \p Old into \p New.
  void noteWidened(const Term *Old, const Term *New);
  /// \p Enters is the condition on which there is a first round.
  void simplify(Memory &Store, const State &Entry, State &Exit,
                const Term *Enters);

private:
  /// Nothing unless it is only filled in.
  std::optional<llvm::SmallVector<const Term *, 4>>
  inputsIn(const Term *Old, const Term *New) const;

  TermPool &Pool;
  const uint32_t FirstTerm;
  /// The forgotten values of the variables that any round only fills in.
  llvm::SmallPtrSet<const Term *, 8> FilledIn;
};

} // namespace launchlint

#endif
