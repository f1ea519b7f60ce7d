#include "launchlint/Resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace launchlint {

static std::optional<uint64_t> numberAfter(StringRef Line, StringRef Marker) {
  StringRef Rest = Line.split(Marker).second;
  uint64_t Number = 0;
  if (Rest.consumeInteger(10, Number) || Number > UINT32_MAX)
    return std::nullopt;
  return Number;
}

/// Old versions of ptxas print a sum: "16+1024 bytes smem".
static uint64_t sharedBytesIn(StringRef Line) {
  const size_t End = Line.find(" bytes smem");
  if (End == StringRef::npos)
    return 0;
  uint64_t Total = 0;
  for (const StringRef Part :
       llvm::split(Line.take_front(End).rsplit(' ').second, '+')) {
    uint32_t Bytes = 0;
    if (!Part.getAsInteger(10, Bytes))
      Total += Bytes;
  }
  return Total;
}

/// nvcc and Clang mangle lambdas, static functions and some templates each in
/// its own way, so names are compared as they are written.
static std::string normalise(StringRef Name) {
  // Demangling takes far more than linear time.
  constexpr size_t LongestName = 2000;
  if (Name.starts_with("__nv_static_") && Name.contains("__Z"))
    Name = Name.drop_front(Name.rfind("__Z") + 1);
  std::string Mangled = Name.str();
  llvm::ItaniumPartialDemangler Parts;
  if (Name.size() > LongestName || Parts.partialDemangle(Mangled.c_str()) ||
      !Parts.isFunction())
    return Mangled;
  using Owned = std::unique_ptr<char, decltype(&std::free)>;
  const Owned Function(Parts.getFunctionName(nullptr, nullptr), std::free);
  const Owned Parameters(Parts.getFunctionParameters(nullptr, nullptr),
                         std::free);
  static const llvm::Regex MadeUp(
      R"(_INTERNAL_[[:alnum:]_]*::|\$_[0-9]+|'lambda[0-9]*'\([^()]*\))");
  std::string Written = std::string(Function.get()) + Parameters.get();
  while (MadeUp.match(Written))
    Written = MadeUp.sub("", Written);
  return Written;
}

void ResourceTable::add(StringRef MangledName, const KernelResources &Figures) {
  std::vector<KernelResources> &Known = Kernels[normalise(MangledName)];
  for (KernelResources &Earlier : Known) {
    if (Earlier.Capability != Figures.Capability)
      continue;
    // Kernels in different files can share a name: only the least is certain.
    Earlier.Registers = std::min(Earlier.Registers, Figures.Registers);
    Earlier.StaticShared = std::min(Earlier.StaticShared, Figures.StaticShared);
    return;
  }
  Known.push_back(Figures);
}

void ResourceTable::addLinked(StringRef MangledName,
                              const KernelResources &Figures) {
  bool IsKnown = false;
  for (KernelResources &Compiled : Kernels[normalise(MangledName)])
    if (Figures.Capability == 0 || Compiled.Capability == Figures.Capability) {
      Compiled.Registers = Figures.Registers;
      IsKnown = true;
    }
  if (!IsKnown)
    add(MangledName, Figures);
}

/// From sm_90 on, cuobjdump counts the bytes that the system keeps.
static uint64_t withoutReserved(uint64_t Bytes, unsigned Capability) {
  constexpr uint64_t Reserved = 1024;
  return Capability >= 90 && Bytes >= Reserved ? Bytes - Reserved : Bytes;
}

llvm::Expected<ResourceTable> ResourceTable::parse(StringRef Text) {
  constexpr uint64_t MostRegisters = 1024;
  ResourceTable Table;
  StringRef Kernel;
  unsigned Capability = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.trim();
    if (Line.contains("Compiling entry function '")) {
      Kernel = Line.split("entry function '").second.split('\'').first;
      Capability = numberAfter(Line, "for 'sm_").value_or(0);
    } else if (Line.contains("Function properties for '")) {
      Kernel = Line.split('\'').second.split('\'').first;
      Capability = numberAfter(Line, "(target: sm_").value_or(0);
    } else if (Line.starts_with("arch = sm_")) {
      Capability = numberAfter(Line, "sm_").value_or(0);
    } else if (Line.starts_with("Function ") && Line.ends_with(":")) {
      Kernel = Line.split(' ').second.drop_back();
    }

    const bool IsLinked = Line.contains("nvlink");
    const bool IsDump = !Line.contains(" registers");
    const std::optional<uint64_t> Registers =
        numberAfter(Line, IsDump     ? "REG:"
                          : IsLinked ? "used "
                                     : "Used ");
    if (!Registers || *Registers > MostRegisters || Kernel.empty())
      continue;
    const KernelResources Figures{
        Capability, static_cast<unsigned>(*Registers),
        IsDump ? withoutReserved(numberAfter(Line, "SHARED:").value_or(0),
                                 Capability)
               : sharedBytesIn(Line)};
    if (IsLinked)
      Table.addLinked(Kernel, Figures);
    else
      Table.add(Kernel, Figures);
    Kernel = "";
  }
  if (Table.empty())
    return llvm::createStringError(
        llvm::inconvertibleErrorCode(),
        "no register figures: expected the output of 'nvcc -Xptxas -v' (which "
        "goes to stderr) or of 'cuobjdump -res-usage'");
  return Table;
}

std::vector<KernelResources>
ResourceTable::lookup(StringRef MangledName) const {
  return Kernels.lookup(normalise(MangledName));
}

} // namespace launchlint
