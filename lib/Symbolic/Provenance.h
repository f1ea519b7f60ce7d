// Where an unknown value comes from, and why a lost one was lost.
#ifndef LAUNCHLINT_SYMBOLIC_PROVENANCE_H
#define LAUNCHLINT_SYMBOLIC_PROVENANCE_H

#include "Support/Budget.h"

namespace launchlint {

/// Why a value is not a constant. A term carries a mask of these.
enum Source : uint8_t {
  /// Chosen at run time by a caller or a user.
  Input = 1,
  /// Computed by code that is not seen, which may well keep it in bounds.
  Opaque = 2,
  /// A property of the GPU.
  Device = 4,
  /// Zero unless the path needs otherwise: a CUDA status, "called before".
  Assumed = 8,
  /// Given up on. Nothing may be concluded from it.
  Lost = 16,
  /// A thread's coordinates inside a kernel, and the rounds of its loops.
  Thread = 32,
  /// See Op::AfterLoop.
  TripCount = 64,
};

/// Why a value is Lost or Opaque.
enum class Cause : uint8_t {
  None,
  /// A budget ran out. The detail is its name.
  Budget,
  /// The detail is the name of the callee, if there is one.
  Unparsed,
  /// The template has no instance in this file.
  Dependent,
  /// The detail names a function or a variable that is defined elsewhere.
  Elsewhere,
  /// The detail is a phrase, such as "a bit-field".
  Unmodelled,
  /// Nothing is lost that the code spells out: only a run can tell the value.
  RunTime,
  /// Memory that a function elsewhere may have changed, though it was not given
  /// it. The detail names the function, whose summary would not tell either.
  SideEffect,
};

/// Whether a finding may suppose any value for an unknown that is no loss.
enum class Freedom : uint8_t {
  Free,
  /// A function that was not evaluated gave it for the symbol's Members. It is
  /// free only as long as nothing else is supposed of those.
  Derived,
  /// It varies at run time, in a way that was not evaluated.
  Presumed,
};

struct Provenance {
  Source From;
  Freedom Choice = Freedom::Free;
  Cause Kind = Cause::None;
  /// Must outlive the terms.
  llvm::StringRef Detail;

  constexpr Provenance(Source From) : From(From) {}
  constexpr Provenance(Source From, Cause Kind, llvm::StringRef Detail)
      : From(From), Kind(Kind), Detail(Detail) {}

  constexpr Provenance with(Freedom Other) const {
    Provenance Copy = *this;
    Copy.Choice = Other;
    return Copy;
  }
};

constexpr Provenance lostTo(Cause Kind, llvm::StringRef Detail = "") {
  return {Lost, Kind, Detail};
}
constexpr Provenance lostTo(Budget Spent) {
  return lostTo(Cause::Budget, nameOf(Spent));
}
constexpr Provenance unmodelled(llvm::StringRef What) {
  return lostTo(Cause::Unmodelled, What);
}
constexpr Provenance opaque(Cause Kind, llvm::StringRef Detail) {
  return {Opaque, Kind, Detail};
}

constexpr Provenance RunTimeValue = opaque(Cause::RunTime, "");
constexpr Provenance PresumedInput = Provenance(Input).with(Freedom::Presumed);
constexpr Provenance DeviceData =
    unmodelled("what the kernel reads from memory");
constexpr Provenance VolatileData = unmodelled("volatile memory");
constexpr Provenance Unset = unmodelled("memory that was never set");

/// A place in the source, in an encoding that only the engine reads.
using SourcePoint = const void *;

/// The cause and the place of a Lost or Opaque value.
struct Loss {
  Cause Kind;
  llvm::StringRef Detail;
  SourcePoint At;
};

/// A phrase that follows "comes from", such as "code that did not parse".
std::string describe(const Loss &Why);

} // namespace launchlint

#endif
