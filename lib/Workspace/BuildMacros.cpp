#include "Workspace/BuildMacros.h"
#include "Support/Budget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static bool hasWord(StringRef Name, std::initializer_list<StringRef> Words) {
  const std::string Capitals = Name.upper();
  return any_of(split(Capitals, '_'),
                [&](StringRef Word) { return is_contained(Words, Word); });
}

static bool isForAnotherPlatform(StringRef Name) {
  return hasWord(Name,
                 {"HIP",   "HIPCC",  "ROCM",   "AMD",     "MUSA",   "MACA",
                  "MLU",   "NPU",    "XPU",    "XLA",     "MPS",    "METAL",
                  "SYCL",  "DPCPP",  "OPENCL", "OCL",     "VULKAN", "ASCEND",
                  "CANN",  "WIN32",  "WIN64",  "WINDOWS", "MSVC",   "MSC",
                  "MINGW", "CYGWIN", "APPLE",  "MACOS",   "DARWIN", "ANDROID",
                  "QNX",   "TEGRA",  "NVRTC"});
}

/// Whether the compiler, the system or a library decides the macro.
static bool isReserved(StringRef Name) {
  return Name.starts_with("_") ||
         hasWord(Name, {"VERSION", "VER", "MAJOR", "MINOR", "ARCH", "CUDART",
                        "LINUX", "UNIX", "NDEBUG"});
}

static bool isGpuSwitch(StringRef Name) {
  bool SaysOn = false;
  for (const StringRef End : {"_ENABLED", "_SUPPORT", "_FOUND", "_AVAILABLE"})
    SaysOn |= Name.consume_back(End);
  if (!Name.consume_back("CUDA") && !Name.consume_back("GPU"))
    return false;
  if (Name.empty())
    return true;
  if (!Name.consume_back("_") ||
      hasWord(Name, {"NO", "NOT", "DONT", "WITHOUT", "DISABLE", "DEBUG",
                     "MULTI", "MULTIPLE"}))
    return false;
  return SaysOn ||
         hasWord(Name.substr(Name.rfind('_') + 1),
                 {"WITH", "USE", "USING", "HAVE", "HAS", "ENABLE", "BUILD"});
}

bool BuildMacros::defines(
    StringRef Name,
    function_ref<bool(const SourceFile &, const Definition &)> Passes) const {
  return any_of(Closure, [&](const SourceFile *File) {
    return File->text().contains(Name) &&
           any_of(File->outline().Definitions, [&](const Definition &Macro) {
             return Macro.Name == Name && Passes(*File, Macro) &&
                    !File->outline().isDead(Macro.Begin);
           });
  });
}

bool BuildMacros::isLeftToBuild(StringRef Name) {
  const auto [Slot, IsNew] = LeftToBuild.try_emplace(Name, false);
  if (!IsNew || !isAlpha(Name.front()) || Name == "defined" ||
      isKeyword(Name) || isReserved(Name) || isForAnotherPlatform(Name) ||
      Flags.setsMacro(Name))
    return Slot->second;
  const auto IsUsedIn = [&](const SourceFile *File) {
    return File->text().contains(Name) &&
           is_contained(File->outline().Words, Name);
  };
  return Slot->second =
             none_of(Closure, IsUsedIn) &&
             !defines(Name, [](const SourceFile &, const Definition &Macro) {
               return !Macro.IsDefault;
             });
}

MacroSet BuildMacros::gpuSwitches() {
  MacroSet Switches;
  for (const SourceFile *File : Closure)
    for (const StringRef Name : File->outline().Tested)
      if (isGpuSwitch(Name) && isLeftToBuild(Name))
        Switches.emplace(Name, 1);
  return Switches;
}

MacroSet BuildMacros::partOf(const MacroSet &Other) {
  MacroSet Part = Other;
  std::erase_if(Part, [&](const auto &Macro) {
    return none_of(Closure,
                   [&](const SourceFile *File) {
                     return is_contained(File->outline().Tested, Macro.first);
                   }) ||
           !isLeftToBuild(Macro.first);
  });
  return Part;
}

MacroState BuildMacros::stateOf(StringRef Name, const MacroSet &Defined) {
  if (const auto Found = Defined.find(Name); Found != Defined.end())
    return {true, Found->second};
  const bool IsAbsent = isLeftToBuild(Name) || Name == "__CUDA_ARCH__" ||
                        (isForAnotherPlatform(Name) && !Flags.setsMacro(Name));
  return IsAbsent ? MacroState::undefined() : MacroState();
}

bool BuildMacros::mayCompile(Spot At, const MacroSet &Defined) {
  return none_of(At.File->outline().branchesAround(At.Offset),
                 [&](const Branch *Arm) {
                   return Arm->isTaken([&](StringRef Name) {
                     return stateOf(Name, Defined);
                   }) == false;
                 });
}

static MacroSet unionOf(MacroSet Some, const MacroSet &More) {
  Some.insert(More.begin(), More.end());
  return Some;
}

/// A smallest set that lets the place be compiled; empty if none is known.
MacroSet BuildMacros::macrosFor(Spot At, const MacroSet &Given) {
  // Then the place was skipped for a reason that we cannot change.
  if (mayCompile(At, Given))
    return {};
  SetVector<StringRef> Names;
  std::set<int64_t> Values{1};
  for (const Branch *Arm : At.File->outline().branchesAround(At.Offset))
    for (; Arm; Arm = Arm->Previous)
      for (const StringRef Token : Arm->Condition) {
        if (const int64_t Value = literalValueOf(Token).value_or(0))
          Values.insert(Value);
        else if (isLeftToBuild(Token) && !Given.contains(Token))
          Names.insert(Token);
      }
  std::vector<MacroSet> Queue(1);
  for (size_t Next = 0;
       Next < std::min<size_t>(Queue.size(), limitOf(Tuning::MacroAttempts)) &&
       Queue[Next].size() < limitOf(Tuning::GuessedMacros);
       ++Next)
    for (const StringRef Name : Names)
      for (const int64_t Value : Values) {
        MacroSet Larger = Queue[Next];
        if (Queue.size() == limitOf(Tuning::MacroAttempts) ||
            !Larger.emplace(Name, Value).second)
          continue;
        if (mayCompile(At, unionOf(Larger, Given)))
          return Larger;
        Queue.push_back(std::move(Larger));
      }
  return {};
}

std::vector<MacroSet> BuildMacros::configurationsFor(ArrayRef<Spot> Wanted,
                                                     const MacroSet &Given) {
  std::vector<std::pair<MacroSet, Spot>> Needs;
  for (const Spot At : Wanted)
    if (MacroSet Needed = macrosFor(At, Given); !Needed.empty())
      Needs.emplace_back(std::move(Needed), At);
  stable_sort(Needs, [](const auto &A, const auto &B) {
    return A.first.size() > B.first.size();
  });
  // Macros are combined only where the text tests them together: two that seem
  // independent may exclude each other.
  std::vector<MacroSet> Chosen;
  for (const auto &[Needed, At] : Needs)
    if (Chosen.size() < limitOf(Tuning::GuessedConfigurations) &&
        none_of(Chosen, [&](const MacroSet &Other) {
          return mayCompile(At, unionOf(Other, Given));
        }))
      Chosen.push_back(Needed);
  return Chosen;
}

} // namespace launchlint
