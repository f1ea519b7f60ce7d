// The binary form in which results pass from a worker and rest in the cache.
// Unlike JSON it keeps bytes that are not UTF-8. Only the same build reads it.
#include "Project/Results.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace launchlint {

Fingerprint FindingRecord::fingerprint(llvm::StringRef Anchor) const {
  return Fingerprint{relativePath(At.File, Anchor).str(), Function, Code,
                     Occurrence, Check}
      .normalised();
}

const SkippedText *Reading::skipAround(unsigned Offset) const {
  const auto Found = llvm::partition_point(
      Skipped, [&](const SkippedText &Text) { return Text.End <= Offset; });
  return Found != Skipped.end() && Found->Begin <= Offset ? &*Found : nullptr;
}

/// No path and no source holds it.
constexpr llvm::StringRef CheckoutMark("\0", 1);

std::string withoutCheckout(llvm::StringRef Text, llvm::StringRef Checkout) {
  if (Checkout.size() <= 1)
    return Text.str();
  std::string Marked;
  for (size_t At = 0; (At = Text.find(Checkout)) != llvm::StringRef::npos;) {
    Marked += Text.take_front(At);
    Text = Text.drop_front(At + Checkout.size());
    Marked += Text.empty() || Text.front() == '/' ? CheckoutMark : Checkout;
  }
  return Marked.append(Text);
}

static auto fieldsOf(Place &X) { return std::tie(X.File, X.Line, X.Column); }
static auto fieldsOf(Remark &X) { return std::tie(X.At, X.Text); }
static auto fieldsOf(TextEdit &X) {
  return std::tie(X.File, X.Offset, X.Length, X.Text, X.FileHash);
}
static auto fieldsOf(Escape &X) { return std::tie(X.Function, X.Unread); }
static auto fieldsOf(LatentCondition &X) {
  return std::tie(X.Escapes, X.OptInKernel, X.GuardedFunction);
}
static auto fieldsOf(Extent &X) { return std::tie(X.Exact, X.Text); }
static auto fieldsOf(KernelResources &X) {
  return std::tie(X.Capability, X.Registers, X.StaticShared);
}
static auto fieldsOf(CallSummary &X) { return std::tie(X.Callee, X.Unread); }
static auto fieldsOf(FileSummary &X) {
  return std::tie(X.File, X.Functions, X.UnparsedCalls, X.OptIns, X.AddressUses,
                  X.Values, X.Needs);
}
static auto fieldsOf(Doubt &X) { return std::tie(X.Kind, X.Reason); }
static auto fieldsOf(AddressUse &X) { return std::tie(X.Function, X.Pointer); }
static auto fieldsOf(FormulaNode &X) {
  return std::tie(X.Operator, X.Bits, X.Signed, X.Source, X.Cause, X.Number,
                  X.Operands, X.Path, X.Detail);
}
static auto fieldsOf(PathValue &X) { return std::tie(X.Path, X.Node, X.Notes); }
static auto fieldsOf(ValueSet &X) {
  return std::tie(X.Key, X.Instance, X.Caller, X.Nodes, X.Values, X.Conditions,
                  X.Kept, X.When);
}
static auto fieldsOf(SharedVariable &X) {
  return std::tie(X.Name, X.Bytes, X.IsDynamic, X.IsArray, X.UncountedBytes);
}
static auto fieldsOf(Teamwork &X) {
  return std::tie(X.WaitsForGrid, X.Primitive, X.X, X.Y, X.Z, X.TakesFewer,
                  X.TakesRows);
}
static auto fieldsOf(AccessSummary &X) {
  return std::tie(X.Shared, X.Pointer, X.End, X.Index, X.Conditions,
                  X.RowLength, X.At, X.Writes, X.IsCertain, X.Team);
}
static auto fieldsOf(KernelSummary &X) {
  return std::tie(X.Name, X.Identifier, X.Nodes, X.Shared, X.Accesses,
                  X.Strides, X.ReadsGridDim, X.IsWhole, X.IsBounded,
                  X.Registers);
}
static auto fieldsOf(ValueSummary &X) {
  return std::tie(X.Calls, X.Results, X.Kernels, X.Large);
}
static auto fieldsOf(ValueNeeds &X) {
  return std::tie(X.Definitions, X.Inputs);
}
template <typename Second>
static auto fieldsOf(std::pair<std::string, Second> &X) {
  return std::tie(X.first, X.second);
}
static auto fieldsOf(SkippedText &X) {
  return std::tie(X.Begin, X.End, X.IsUnreadable);
}
static auto fieldsOf(Reading &X) {
  return std::tie(X.File, X.Skipped, X.LaunchTokens);
}
static auto fieldsOf(Dependency &X) {
  return std::tie(X.Path, X.Found, X.Hash);
}
static auto fieldsOf(std::array<Extent, 3> &X) {
  return std::tie(X[0], X[1], X[2]);
}
static auto fieldsOf(VariantRecord &X) {
  return std::tie(X.Values, X.Message, X.Notes);
}
static auto fieldsOf(FindingRecord &X) {
  return std::tie(X.Check, X.At, X.Message, X.Notes, X.FixTitle, X.FixIsSafe,
                  X.Edits, X.Function, X.Code, X.Occurrence, X.Unless, X.End,
                  X.Variants, X.Launch, X.CommentPlaces);
}
static auto fieldsOf(Configuration &X) {
  return std::tie(X.Kernel, X.Grid, X.Block, X.DynamicShared, X.StaticShared,
                  X.MaxThreads, X.GridStride, X.Resources);
}
static auto fieldsOf(InputLimit &X) {
  return std::tie(X.Function, X.Input, X.Least, X.Most, X.Size, X.Unless);
}
static auto fieldsOf(LaunchRecord &X) {
  return std::tie(X.At, X.Index, X.Obstacle, X.ObstacleKind, X.Function,
                  X.BlockKnown, X.CheckedAt, X.CheckedIn, X.Unread,
                  X.SizesDoubt, X.AwaitsInstance, X.SizedBy, X.IgnoresError,
                  X.Configurations, X.Targets, X.Limits, X.End);
}
static auto fieldsOf(FunctionSummary &X) {
  return std::tie(X.Key, X.File, X.Line, X.Column, X.Overrides, X.CalledHere,
                  X.HasUnknownCallers, X.Analysed, X.Entry, X.Calls,
                  X.SetsDevice);
}
static auto fieldsOf(UnitResult &X) {
  return std::tie(X.Failure, X.Problems, X.Launches, X.Summary,
                  X.MissingHeaders, X.Sources, X.ErrorDirectives, X.ParseErrors,
                  X.BuildMacros, X.CheckMacro, X.OverBudget, X.SpentBudgets,
                  X.Dependencies);
}

/// Copies between \p X and the bytes, in the direction that \p Bytes has.
template <typename Stream, typename T>
static void transfer(Stream &Bytes, T &X) {
  if constexpr (std::is_scalar_v<T>) {
    Bytes.copy(&X, sizeof X);
  } else if constexpr (std::is_same_v<T, std::optional<uint64_t>>) {
    bool IsSet = X.has_value();
    uint64_t Number = X.value_or(0);
    transfer(Bytes, IsSet);
    transfer(Bytes, Number);
    X = IsSet ? std::optional(Number) : std::nullopt;
  } else if constexpr (requires { typename T::mapped_type; }) {
    std::vector<std::pair<std::string, typename T::mapped_type>> Entries(
        X.begin(), X.end());
    transfer(Bytes, Entries);
    X = T(Entries.begin(), Entries.end());
  } else if constexpr (std::is_same_v<T, std::string>) {
    Bytes.copyText(X);
  } else if constexpr (requires { X.resize(0); }) {
    auto Size = static_cast<uint32_t>(X.size());
    transfer(Bytes, Size);
    X.resize(Bytes.plausible(Size));
    for (auto &Element : X)
      transfer(Bytes, Element);
  } else {
    std::apply([&](auto &...Fields) { (transfer(Bytes, Fields), ...); },
               fieldsOf(X));
  }
}

namespace {

struct Writer {
  llvm::StringRef Checkout;
  std::string Bytes;

  void copy(const void *From, size_t Size) {
    Bytes.append(static_cast<const char *>(From), Size);
  }
  static size_t plausible(size_t Count) { return Count; }
  void copyText(const std::string &Text) {
    const std::string Marked = withoutCheckout(Text, Checkout);
    const auto Size = static_cast<uint32_t>(Marked.size());
    copy(&Size, sizeof Size);
    Bytes += Marked;
  }
};

struct Reader {
  llvm::StringRef Bytes;
  llvm::StringRef Checkout;
  bool Failed = false;

  void copy(void *To, size_t Size) {
    if (plausible(Size) == 0)
      return;
    std::memcpy(To, Bytes.data(), Size);
    Bytes = Bytes.drop_front(Size);
  }
  size_t plausible(size_t Count) {
    Failed |= Count > Bytes.size();
    return Failed ? 0 : Count;
  }
  void copyText(std::string &Text) {
    uint32_t Size = 0;
    copy(&Size, sizeof Size);
    const llvm::StringRef Marked = Bytes.take_front(plausible(Size));
    Bytes = Bytes.drop_front(Marked.size());
    Text = Checkout.empty() || !Marked.contains(CheckoutMark)
               ? Marked.str()
               : llvm::join(llvm::split(Marked, CheckoutMark), Checkout);
  }
};

} // namespace

std::string serialise(const UnitResult &Result, llvm::StringRef Checkout) {
  Writer Out{Checkout};
  UnitResult Copy = Result;
  transfer(Out, Copy);
  const uint64_t Checksum = llvm::xxh3_64bits(Out.Bytes);
  Out.copy(&Checksum, sizeof Checksum);
  return std::move(Out.Bytes);
}

std::string serialise(const ValueSummary &Values, llvm::StringRef Checkout) {
  Writer Out{Checkout};
  ValueSummary Copy = Values;
  transfer(Out, Copy);
  return std::move(Out.Bytes);
}

std::optional<UnitResult> deserialise(llvm::StringRef Bytes,
                                      llvm::StringRef Checkout) {
  uint64_t Checksum = 0;
  if (Bytes.size() < sizeof Checksum)
    return std::nullopt;
  Reader{Bytes.take_back(sizeof Checksum)}.copy(&Checksum, sizeof Checksum);
  Reader In{Bytes.drop_back(sizeof Checksum), Checkout};
  if (Checksum != llvm::xxh3_64bits(In.Bytes))
    return std::nullopt;
  UnitResult Result;
  transfer(In, Result);
  return In.Failed ? std::nullopt : std::optional(std::move(Result));
}

} // namespace launchlint
