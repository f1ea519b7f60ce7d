// The values that one file can tell another, as plain data: the arguments of
// its calls, the results of its functions, and what its kernels do.
//
// A path names a value in a call: "result", "this" or a parameter's index, then
// ".field" for a member and "[0]" for what a pointer or a reference leads to.
#ifndef LAUNCHLINT_VALUES_H
#define LAUNCHLINT_VALUES_H

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace launchlint {

/// Lines and columns count from 1; columns count bytes.
struct Place {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Place &) const = default;
};

struct Remark {
  Place At;
  std::string Text;
};

/// One node of a formula. Only the build that wrote it can read it.
struct FormulaNode {
  uint8_t Operator = 0;
  uint8_t Bits = 0;
  bool Signed = false;
  /// For a symbol: its source, and why it is lost.
  uint8_t Source = 0;
  uint8_t Cause = 0;
  int64_t Number = 0;
  /// Indices of earlier nodes.
  std::vector<uint32_t> Operands;
  /// The path of a symbol that is an input, or "".
  std::string Path;
  /// What the cause names.
  std::string Detail;
};

struct PathValue {
  std::string Path;
  uint32_t Node = 0;
  /// How it came to be, earliest first.
  std::vector<Remark> Notes;
};

/// The arguments of one call, or the results of a function or a constant.
struct ValueSet {
  std::string Key;
  /// Tells apart the instances of a template, which share their key.
  std::string Instance;
  /// For a call: the key of the function whose inputs the formulas name.
  std::string Caller;
  std::vector<FormulaNode> Nodes;
  std::vector<PathValue> Values;
  /// They hold at the call, or when the function returns.
  std::vector<uint32_t> Conditions;
  /// The objects in which a function changes nothing but Values.
  std::vector<std::string> Kept;
  /// For a call: the condition, in words, on which it has these arguments.
  std::string When = {};
};

/// A __shared__ variable.
struct SharedVariable {
  std::string Name;
  /// 0 if it is dynamic, or if its size is not known.
  uint64_t Bytes = 0;
  bool IsDynamic = false;
  bool IsArray = false;
  /// How many more bytes it may have, as its type is not wholly known.
  uint64_t UncountedBytes = 0;
};

/// What the threads of a kernel do together.
struct Teamwork {
  bool WaitsForGrid = false;
  /// The name of a block-wide primitive, or "", and the block it is built for.
  std::string Primitive;
  uint64_t X = 0, Y = 0, Z = 0;
  /// It is right for a smaller block too, or for each row of a block.
  bool TakesFewer = false, TakesRows = false;
};

struct AccessSummary {
  static constexpr uint32_t None = ~0U;

  /// An index among the kernel's shared variables.
  uint32_t Shared = None;
  /// Nodes.
  uint32_t Pointer = None, End = None, Index = None;
  std::vector<uint32_t> Conditions;
  uint64_t RowLength = 0;
  Place At;
  bool Writes = false;
  bool IsCertain = false;
  Teamwork Team = {};
};

struct KernelSummary {
  /// Mangled, so that each instance has its own.
  std::string Name;
  std::string Identifier;
  std::vector<FormulaNode> Nodes;
  std::vector<SharedVariable> Shared;
  std::vector<AccessSummary> Accesses;
  std::vector<uint32_t> Strides;
  /// A bit for each axis.
  uint8_t ReadsGridDim = 0;
  bool IsWhole = false;
  /// Its definition has __launch_bounds__.
  bool IsBounded = false;
  /// A rough guess at how many registers it would like.
  uint32_t Registers = 0;
};

struct ValueSummary {
  std::vector<ValueSet> Calls;
  std::vector<ValueSet> Results;
  std::vector<KernelSummary> Kernels;
  /// Identifiers of large functions, whose results are worked out only on
  /// request. A file lists those that it left out, and is told which are
  /// wanted.
  std::vector<std::string> Large = {};
};

/// What other files could tell about a file's launches.
struct ValueNeeds {
  /// The identifiers of the functions and constants that sizes come from, and
  /// of the kernels whose bodies are missing.
  std::vector<std::string> Definitions;
  /// For each input that reaches a size: its function's key, and its path.
  std::vector<std::pair<std::string, std::string>> Inputs;
};

} // namespace launchlint

#endif
