#include "launchlint/Resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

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

/// nvcc gives an anonymous namespace a name with a hash in it, and with
/// relocatable device code it puts a prefix before static kernels.
static std::string normalise(StringRef Name) {
  if (Name.starts_with("__nv_static_") && Name.contains("__Z"))
    Name = Name.drop_front(Name.rfind("__Z") + 1);
  std::string Result = Name.str();
  // Clang marks a function of internal linkage with 'L', and nvcc does not.
  if (Name.starts_with("_ZL"))
    Result.erase(2, 1);
  size_t Marker = 0;
  while ((Marker = Result.find("_GLOBAL__N_", Marker)) != std::string::npos) {
    const size_t Digits =
        StringRef(Result).take_front(Marker).rtrim("0123456789").size();
    size_t Length = 0;
    if (StringRef(Result).slice(Digits, Marker).getAsInteger(10, Length) ||
        Length > Result.size() - Marker)
      break;
    Result.replace(Digits, Marker + Length - Digits, "@");
    Marker = Digits;
  }
  return Result;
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
    } else if (Line.starts_with("arch = sm_")) {
      Capability = numberAfter(Line, "sm_").value_or(0);
    } else if (Line.starts_with("Function ") && Line.ends_with(":")) {
      Kernel = Line.split(' ').second.drop_back();
    }

    const bool FromPtxas = Line.contains(" registers");
    const std::optional<uint64_t> Registers =
        numberAfter(Line, FromPtxas ? "Used " : "REG:");
    if (!Registers || *Registers > MostRegisters || Kernel.empty())
      continue;
    Table.add(Kernel, {Capability, static_cast<unsigned>(*Registers),
                       FromPtxas ? sharedBytesIn(Line)
                                 : numberAfter(Line, "SHARED:").value_or(0)});
    Kernel = "";
  }
  if (Table.empty())
    return llvm::createStringError(
        "no register figures: expected the output of 'nvcc -Xptxas -v' (which "
        "goes to stderr) or of 'cuobjdump -res-usage'");
  return Table;
}

std::vector<KernelResources>
ResourceTable::lookup(StringRef MangledName) const {
  return Kernels.lookup(normalise(MangledName));
}

} // namespace launchlint
