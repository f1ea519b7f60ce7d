#include "launchlint/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {
namespace {

constexpr unsigned K = 1024;

/// Shared memory is in KiB and register files in K. docs/limits.md names the
/// sources.
struct Row {
  unsigned Capability;
  unsigned SharedMax, SharedPerSM;
  unsigned RegistersPerSM, RegistersPerBlock, RegistersPerThread;
  unsigned ThreadsPerSM, BlocksPerSM;
  bool RegistersConfirmed;
};

// clang-format off
constexpr Row Rows[] = {
    { 10,  16,  16,   8,  8, 128,  768,  8, true},
    { 11,  16,  16,   8,  8, 128,  768,  8, true},
    { 12,  16,  16,  16, 16, 128, 1024,  8, false},
    { 13,  16,  16,  16, 16, 128, 1024,  8, false},
    { 20,  48,  48,  32, 32,  63, 1536,  8, true},
    { 21,  48,  48,  32, 32,  63, 1536,  8, true},
    { 30,  48,  48,  64, 64,  63, 2048, 16, true},
    { 32,  48,  48,  64, 32, 255, 2048, 16, false},
    { 35,  48,  48,  64, 64, 255, 2048, 16, true},
    { 37,  48, 112, 128, 64, 255, 2048, 16, true},
    { 50,  48,  64,  64, 64, 255, 2048, 32, true},
    { 52,  48,  96,  64, 64, 255, 2048, 32, true},
    { 53,  48,  64,  64, 32, 255, 2048, 32, true},
    { 60,  48,  64,  64, 64, 255, 2048, 32, true},
    { 61,  48,  96,  64, 64, 255, 2048, 32, true},
    { 62,  48,  64,  64, 32, 255, 2048, 32, true},
    { 70,  96,  96,  64, 64, 255, 2048, 32, true},
    { 72,  96,  96,  64, 64, 255, 2048, 32, true},
    { 75,  64,  64,  64, 64, 255, 1024, 16, true},
    { 80, 163, 164,  64, 64, 255, 2048, 32, true},
    { 86,  99, 100,  64, 64, 255, 1536, 16, true},
    { 87, 163, 164,  64, 64, 255, 1536, 16, true},
    { 88,  99, 100,  64, 64, 255, 1536, 16, false},
    { 89,  99, 100,  64, 64, 255, 1536, 24, true},
    { 90, 227, 228,  64, 64, 255, 2048, 32, true},
    {100, 227, 228,  64, 64, 255, 2048, 32, true},
    {101, 227, 228,  64, 64, 255, 1536, 24, true},
    {103, 227, 228,  64, 64, 255, 2048, 32, true},
    {107, 327, 328,  64, 64, 255,    0,  0, true},
    {110, 227, 228,  64, 64, 255, 1536, 24, true},
    {120,  99, 100,  64, 64, 255, 1536, 24, true},
    {121,  99, 100,  64, 64, 255, 1536, 24, true},
};
// clang-format on

} // namespace

static Target launchShapeOf(unsigned Capability) {
  Target T;
  T.Capability = Capability;
  const bool FirstGeneration = Capability < 20;
  T.ThreadsPerBlock = FirstGeneration ? 512 : 1024;
  T.Block = {T.ThreadsPerBlock, T.ThreadsPerBlock, 64};
  T.Grid = {Capability < 30 ? 65535U : 2147483647U, 65535,
            FirstGeneration ? 1U : 65535U};
  T.SharedDefault = uint64_t{FirstGeneration ? 16U : 48U} * K;
  return T;
}

static Target targetOf(const Row &R) {
  Target T = launchShapeOf(R.Capability);
  T.SharedMax = uint64_t{R.SharedMax} * K;
  T.SharedPerSM = uint64_t{R.SharedPerSM} * K;
  T.RegistersPerSM = R.RegistersPerSM * K;
  T.RegistersPerBlock = R.RegistersPerBlock * K;
  T.RegistersPerThread = R.RegistersPerThread;
  T.RegistersConfirmed = R.RegistersConfirmed;
  T.ThreadsPerSM = R.ThreadsPerSM;
  T.BlocksPerSM = R.BlocksPerSM;
  return T;
}

/// docs/limits.md names the sources.
static std::optional<Target> amdTarget(unsigned Processor) {
  const unsigned Generation = Processor >> 8;
  if (!(Generation >= 7 && Generation <= 9) &&
      !(Generation >= 0x10 && Generation <= 0x13))
    return std::nullopt;
  Target T;
  T.Capability = FirstAmd + Processor;
  T.ThreadsPerBlock = 1024;
  T.Block = {1024, 1024, 1024};
  T.ThreadsPerAxis = UINT32_MAX;
  T.Grid = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
  T.Lanes = Generation <= 9 ? 64 : 32;
  T.SharedDefault = T.SharedMax = uint64_t{K} * (Processor >= 0x1250  ? 320
                                                 : Processor == 0x950 ? 160
                                                                      : 64);
  return T;
}

std::string Target::processor() const {
  return isAmd() ? "gfx" + llvm::utohexstr(Capability - FirstAmd,
                                           /*LowerCase=*/true)
                 : "sm_" + std::to_string(Capability);
}

std::string Target::name() const {
  return !Assumed ? processor() : isAmd() ? "current AMD GPU" : "current GPU";
}

llvm::ArrayRef<Target> knownTargets() {
  static const auto Table = llvm::to_vector(llvm::map_range(Rows, targetOf));
  return Table;
}

std::optional<Target> targetFor(unsigned Capability) {
  for (const Target &T : knownTargets())
    if (T.Capability == Capability)
      return T;
  if (Capability == FirstAmd)
    return assumedAmdTarget();
  if (Capability > FirstAmd)
    return amdTarget(Capability - FirstAmd);
  // Families from 10.0 on still gain members.
  if (Capability > 100 && Capability < 300)
    return launchShapeOf(Capability);
  return std::nullopt;
}

Target assumedTarget() {
  Target T = targetOf(
      *llvm::find_if(Rows, [](const Row &R) { return R.Capability == 90; }));
  T.Assumed = true;
  return T;
}

Target assumedAmdTarget() {
  Target T = amdTarget(0x950).value_or(Target());
  T.Lanes = 32;
  T.Assumed = true;
  return T;
}

/// Takes "gfx90a:xnack-" and "gfx10-3-generic" too.
static std::optional<Target> parseAmdTarget(llvm::StringRef Name) {
  Name = Name.split(':').first;
  std::string Digits = Name.str();
  if (Name.consume_back("-generic")) {
    const auto [Major, Minor] = Name.split('-');
    Digits = (Major + (Minor.empty() ? "0" : Minor) + "0").str();
  }
  uint16_t Processor = 0;
  return llvm::to_integer(Digits, Processor, 16) ? amdTarget(Processor)
                                                 : std::nullopt;
}

static std::optional<Target> parseTarget(llvm::StringRef Name) {
  if (Name.consume_front("gfx"))
    return parseAmdTarget(Name);
  if (!Name.consume_front("sm_") && !Name.consume_front("compute_"))
    Name.consume_front("lto_");
  if (!Name.consume_back("-real") && !Name.consume_back("-virtual"))
    Name.consume_back("+PTX");
  if (!Name.consume_back("a"))
    Name.consume_back("f");
  const auto [Major, Minor] = Name.split('.');
  unsigned Capability = 0;
  if (Minor.size() > 1 ||
      llvm::StringRef((Major + Minor).str()).getAsInteger(10, Capability))
    return std::nullopt;
  return Capability < FirstAmd ? targetFor(Capability) : std::nullopt;
}

llvm::Expected<std::vector<Target>> parseTargets(llvm::StringRef List) {
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SplitString(List, Names, ",; \t\r\n");
  std::vector<Target> Targets;
  for (const llvm::StringRef Name : Names) {
    const std::optional<Target> T = parseTarget(Name);
    if (!T)
      return llvm::createStringError(
          llvm::inconvertibleErrorCode(),
          "unknown target '" + Name +
              "': expected a name such as sm_86 or gfx90a");
    const auto Place = llvm::partition_point(Targets, [&](const Target &Other) {
      return Other.Capability < T->Capability;
    });
    if (Place == Targets.end() || Place->Capability != T->Capability)
      Targets.insert(Place, *T);
  }
  return Targets;
}

std::vector<Target> targetsFor(std::vector<Target> Named, bool IsHip) {
  const auto IsOthers = [&](const Target &T) { return T.isAmd() != IsHip; };
  if (IsHip || !llvm::all_of(Named, IsOthers))
    llvm::erase_if(Named, IsOthers);
  return !Named.empty()
             ? Named
             : std::vector{IsHip ? assumedAmdTarget() : assumedTarget()};
}

} // namespace launchlint
