// A kernel with the values of one launch in the place of its parameters.
#ifndef LAUNCHLINT_FACTS_BOUNDKERNEL_H
#define LAUNCHLINT_FACTS_BOUNDKERNEL_H

#include "Facts/KernelFacts.h"
#include "Facts/Relations.h"
#include "Facts/Scenarios.h"
#include "Symbolic/Bisection.h"

namespace launchlint {

struct BoundAccess {
  const KernelAccess *Own;
  /// The pointer that the host gave, without its offset; null for a variable.
  const Term *Base = nullptr;
  /// What the host knows of that.
  const Buffer *Known = nullptr;
  /// In bytes from the start. The size is null if it is not known.
  const Term *Offset = nullptr, *Size = nullptr;
  /// The tensor's elements are taken to be of the type that the kernel reads.
  bool IsSizeSupposed = false;
  /// Conjuncts.
  llvm::SmallVector<const Term *> Conditions;
  /// The rounds that those mention, outermost first, each with the condition on
  /// which another follows.
  llvm::SmallVector<std::pair<const Term *, const Term *>, 2> Rounds;

  /// The same for all accesses to one buffer or variable.
  const void *space() const {
    return Base ? static_cast<const void *>(Base) : Own->Named;
  }
  llvm::SmallVector<const Term *> terms() const;
};

/// A thread that makes an access, with the inputs and the rounds.
struct Witness {
  const BoundAccess *Access;
  Scenario *Under;
  Model At;

  int64_t numberOf(const Term *T) {
    return At.evaluate((*Under)(T)).value_or(0);
  }
};

struct Search {
  std::optional<Witness> Found;
  /// With no witness: whether there may be one all the same.
  bool IsOpen = false;
};

/// The condition on which an access is what is sought.
using AccessGoal = llvm::function_ref<const Term *(const BoundAccess &)>;

struct SearchOptions {
  /// What is read from memory may go the way that leads there.
  bool DataMayLead = false;
  /// A coordinate that lies just outside the launch.
  const Term *Beyond = nullptr;
};

/// What of a kernel is held against its launch.
enum class Scope : uint8_t {
  All,
  /// All, with numbers that are what they would be if nothing wrapped.
  Unwrapped,
  SharedMemory,
};

class BoundKernel {
public:
  BoundKernel(Environment &Env, const Target &Limits, const KernelFacts &Kernel,
              Case &Current, const LaunchState &Launch, Scope Covered);

  /// A term of the kernel's, or of the host's, in the launch's free inputs.
  const Term *ofKernel(const Term *T);
  const Term *ofHost(const Term *T);

  /// The same in any case.
  const Term *related(const Term *T) { return asMeant((*Relate)(T)); }
  const Relations &relations() const { return *Relate; }

  /// Whether the goal holds for no inputs and no thread. \p Assuming are
  /// further guards.
  bool refutes(const BoundAccess &A, const Term *Goal,
               llvm::ArrayRef<const Term *> Assuming = {},
               const Term *Beyond = nullptr);
  Search find(const BoundAccess &A, const Term *Goal, Scenario &Under,
              SearchOptions Options = {});
  /// Runs the witness's thread, and says whether it then meets the goal at the
  /// same place.
  bool confirms(Witness &Candidate, AccessGoal Goal);

  /// The axis of the grid or the block that a coordinate counts along.
  const Term *extentOf(const Term *Coordinate) const;
  /// The blocks' and then the threads'.
  std::array<const Term *, 6> coordinates() const;
  /// A term of the kernel's, in the inputs as the code names them.
  const Term *asWritten(const Term *T) {
    return Pool.widened(Bind.apply(Pool.widened(T)));
  }
  /// Those that have a hand in the access.
  InputSet namedInputsOf(const BoundAccess &A, bool WithSize = true);
  /// "when 'n' is 256", for the inputs of the access; "" if it has none.
  std::string conditionOf(Witness &Found, bool WithSize = true);
  /// The witness with the least inputs for which \p Show still gives one.
  Witness leastOf(Witness Found,
                  llvm::function_ref<std::optional<Witness>(Scenario &)> Show);
  /// What its buffers take, if each holds what the last block accesses.
  int64_t bytesNeeded(Witness &Found);

  Environment &Env;
  TermPool &Pool;
  const KernelFacts &Kernel;
  const KernelBody &Body;
  const LaunchState Launch;
  const Scope Covered;
  /// Any case that gives the launch the same values.
  Case *C;
  LaunchTerms Terms;
  std::vector<BoundAccess> Accesses;
  std::optional<Scenarios> Choices;
  /// How many have been tried, and how many boxes the searches have looked at.
  unsigned Proofs = 0, Boxes = 0;

private:
  const Term *asMeant(const Term *T);
  void addAccesses(const KernelBody &From, std::vector<BoundAccess> &Into);
  void place(BoundAccess A, const Term *Pointer,
             std::vector<BoundAccess> &Into);
  void addRounds(BoundAccess &A, const KernelBody &From);
  int64_t lastRound(const Term *Round, const Term *Continues, Scenario &Under,
                    const Box &Outer);
  bool reachesItsRounds(Witness &Found, const Box &Within);

  Substitution Bind;
  std::optional<Relations> Relate;
  /// The guards that bear on the kernel's terms.
  llvm::SmallVector<const Term *> Premises;
  /// The conditions of the last proof, and the ranges that they give.
  llvm::SmallVector<const Term *> LastGiven;
  std::optional<Bounds> Ranges;
};

} // namespace launchlint

#endif
