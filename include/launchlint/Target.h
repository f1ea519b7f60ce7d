// The hardware limits of each compute capability.
#ifndef LAUNCHLINT_TARGET_H
#define LAUNCHLINT_TARGET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

constexpr unsigned WarpSize = 32;

/// A GPU that has more shared memory gives it only in its oversized mode.
constexpr uint64_t MostOrdinaryShared = uint64_t{227} * 1024;

/// The x, y and z of a grid, a block or a cluster.
using Shape = std::array<uint64_t, 3>;

constexpr unsigned FirstAmd = 0x10000;

/// One GPU generation. A resource figure of zero means "not known".
struct Target {
  /// Ten times the compute capability: 86 for sm_86. For an AMD GPU, FirstAmd
  /// plus its name's digits in hexadecimal: 0x90a for gfx90a.
  unsigned Capability = 0;
  /// No target was named, so this one stands for any current GPU.
  bool Assumed = false;

  uint64_t ThreadsPerBlock = 0;
  Shape Block = {};
  Shape Grid = {};

  /// Static plus dynamic bytes for one block, without and with an opt-in.
  uint64_t SharedDefault = 0;
  uint64_t SharedMax = 0;
  uint64_t SharedPerSM = 0;

  unsigned RegistersPerSM = 0;
  unsigned RegistersPerBlock = 0;
  unsigned RegistersPerThread = 0;
  /// False where no source confirms RegistersPerBlock: no finding rests on it.
  bool RegistersConfirmed = false;

  unsigned ThreadsPerSM = 0;
  unsigned BlocksPerSM = 0;

  /// In a warp or a wavefront.
  unsigned Lanes = WarpSize;
  /// The limit on grid times block along one axis, or 0 if there is none.
  uint64_t ThreadsPerAxis = 0;

  bool isAmd() const { return Capability >= FirstAmd; }
  /// "sm_86" or "gfx90a".
  std::string processor() const;
  /// The same, or "current GPU" for an assumed target.
  std::string name() const;
};

// A translated command passes on in these macros what only its compiler's flags
// tell: the lanes in a wavefront, the bound of a kernel that declares none, and
// the most registers of a thread.
constexpr llvm::StringLiteral WavefrontMacro = "__LAUNCHLINT_WAVEFRONT__";
constexpr llvm::StringLiteral DefaultBoundMacro = "__LAUNCHLINT_BOUND__";
constexpr llvm::StringLiteral MostRegistersMacro = "__LAUNCHLINT_REGISTERS__";

/// Every capability in the table, oldest first.
llvm::ArrayRef<Target> knownTargets();

/// A capability newer than the table gets today's launch shape and no resource
/// figures. One that never existed gives nothing.
std::optional<Target> targetFor(unsigned Capability);

/// The target used when none is named: what some current GPU accepts.
Target assumedTarget();
Target assumedAmdTarget();

/// Those of \p Named that apply to a file, or the assumed one. A project may
/// list the targets of both vendors for all its files, and CUDA with only AMD
/// targets is to be hipified.
std::vector<Target> targetsFor(std::vector<Target> Named, bool IsHip);

/// Reads a list such as "sm_80,compute_90a;8.6,gfx90a", split at commas,
/// semicolons or spaces. The result is sorted and has no duplicates.
llvm::Expected<std::vector<Target>> parseTargets(llvm::StringRef List);

} // namespace launchlint

#endif
