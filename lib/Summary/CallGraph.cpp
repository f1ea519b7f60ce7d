// Follows an unread error up through the callers.
#include "Platform/RuntimeCalls.h"
#include "Summary/Keys.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

/// The folder of the nearest `main` above the file, or "".
template <typename Range>
static StringRef programOf(StringRef File, const Range &Mains) {
  StringRef Program;
  for (const auto &Main : Mains)
    if (const StringRef Folder =
            StringRef(Main.File->File)
                .take_front(Main.File->File.rfind('/') + 1);
        Folder.size() > Program.size() && File.starts_with(Folder))
      Program = Folder;
  return Program;
}

CallGraph::CallGraph(ArrayRef<const FileSummary *> Files, Vouched CallersCheck,
                     MacroWords WordsOf, Unanalysed DoubtAbout)
    : CallersCheck(std::move(CallersCheck)), WordsOf(std::move(WordsOf)),
      DoubtAbout(DoubtAbout ? std::move(DoubtAbout)
                            : [](StringRef, bool) { return Doubt(); }) {
  for (const FileSummary *File : Files) {
    for (const std::string &Kernel : File->OptIns)
      OptIns[identifierOf(Kernel)].push_back(File);
    for (const AddressUse &Use : File->AddressUses)
      AddressUses.emplace_back(File, &Use);
    for (const FunctionSummary &Function : File->Functions) {
      const Definition Here{File, &Function};
      Definitions[identifierOf(Function.Key)].push_back(Here);
      for (const std::string &Base : Function.Overrides)
        Overriders[identifierOf(Base)].push_back(Here);
      for (const CallSummary &Summary : Function.Calls)
        Calls[identifierOf(Summary.Callee)].push_back({Here, &Summary});
    }
  }
  for (const FileSummary *File : Files) {
    const StringRef Program = programOf(File->File, Definitions["main"]);
    for (const std::string &Name : File->UnparsedCalls) {
      UnparsedCalls.insert(Name);
      UnparsedCalls.insert((Name + "\n" + Program).str());
    }
  }
}

std::vector<CallGraph::Definition>
CallGraph::definitionsOf(StringRef Key) const {
  std::vector<Definition> Found;
  if (const auto Named = Definitions.find(identifierOf(Key));
      Named != Definitions.end())
    copy_if(Named->second, std::back_inserter(Found), [&](const Definition &D) {
      return formOf(Key) ? mayBeNamed(D.Function->Key, qualifiedNameOf(Key))
                         : mayBeSame(D.Function->Key, Key);
    });
  return Found;
}

/// A project can hold many programs that reuse a name; the nearest is meant.
const std::vector<CallGraph::Definition> &CallGraph::resolve(StringRef Key,
                                                             StringRef From) {
  const auto [Slot, IsNew] = Resolved.try_emplace((Key + "\n" + From).str());
  std::vector<Definition> &Nearest = Slot->second;
  if (!IsNew)
    return Nearest;
  Nearest = definitionsOf(Key);
  // Only its own file can name a local function.
  erase_if(Nearest, [&](const Definition &D) {
    return formOf(Key) && isLocalKey(D.Function->Key) && D.File->File != From;
  });
  size_t Best = 0;
  for (const Definition &D : Nearest)
    Best = std::max(Best, closeness(D.File->File, From));
  erase_if(Nearest, [&](const Definition &D) {
    return closeness(D.File->File, From) < Best;
  });
  Lookups[{Key.str(), From.str()}] =
      Nearest.empty() ? std::nullopt : std::optional(Best);
  return Nearest;
}

/// Other files can call a local function only if a header defines it.
static bool isShared(const FunctionSummary &Function, const FileSummary &File) {
  return !isLocalKey(Function.Key) || Function.File != File.File;
}

void CallGraph::seekUsersOf(Definition Callee) {
  const FunctionSummary &Function = *Callee.Function;
  if (isShared(Function, *Callee.File))
    Subjects.insert(
        {identifierOf(Function.Key).str(), Function.File, scopesOf(Function)});
}

void CallGraph::seekUsersOf(StringRef Identifier) {
  Consulted.emplace(Identifier, "");
  Subjects.insert({Identifier.str(), "", {}});
}

/// The calls that may reach the function: direct, virtual, unresolved, or
/// through a pointer.
std::vector<CallGraph::Call> CallGraph::callsOf(Definition Callee,
                                                bool &IsBound) {
  const FunctionSummary &Function = *Callee.Function;
  const auto Means = [&](StringRef Key, const FileSummary *From) {
    // Files can see one type in two ways, as when a header is missing.
    if (!isLocalKey(Key) && !formOf(Key) &&
        mayBeSame(Key.take_front(Key.find(':', Key.rfind('/'))),
                  Function.Key) &&
        definitionsOf(Key).empty())
      return true;
    if (formOf(Key) ? !mayBeNamed(Function.Key, qualifiedNameOf(Key))
                    : !mayBeSame(Key, Function.Key))
      return false;
    if (isLocalKey(Function.Key))
      return From == Callee.File;
    return any_of(resolve(Key, From->File), [&](const Definition &D) {
      return D.Function->File == Function.File;
    });
  };
  std::vector<Call> Found;
  for (const Call &C : Calls[identifierOf(Function.Key)])
    if (Means(C.Summary->Callee, C.Caller.File))
      Found.push_back(C);
  for (const std::string &Base : Function.Overrides)
    for (const Call &C : Calls[identifierOf(Base)])
      if (mayBeSame(C.Summary->Callee, Base))
        Found.push_back(C);
  for (const auto &[File, Use] : AddressUses) {
    if (!Means(Use->Function, File))
      continue;
    IsBound |= Use->Pointer.empty();
    if (Use->Pointer.empty())
      continue;
    // No name leads to such calls, but those that check read the error.
    for (const RuntimeCall &Api : runtimeCalls())
      if (isErrorRead(Api.Name))
        seekUsersOf(Api.Name);
    // As with names, the nearest are taken to be in the same program.
    const std::vector<Call> &Indirect = Calls[identifierOf(Use->Pointer)];
    size_t Best = 0;
    for (const Call &C : Indirect)
      Best = std::max(Best, closeness(C.Caller.File->File, File->File + "/"));
    for (const Call &C : Indirect)
      if (closeness(C.Caller.File->File, File->File + "/") + 1 >= Best)
        Found.push_back(C);
  }
  erase_if(Found,
           [&](const Call &C) { return C.Caller.Function == &Function; });
  return Found;
}

/// Whether an error that the function leaves is never read. Adds the callers
/// that pass it on.
bool CallGraph::isOutermost(Definition Callee,
                            std::vector<Definition> &Forgetting) {
  const FunctionSummary &Function = *Callee.Function;
  const StringRef Name = identifierOf(Function.Key);
  const bool IsLocal = isLocalKey(Function.Key);
  const bool IsShared = isShared(Function, *Callee.File);
  if (IsShared)
    Consulted.emplace(Name, Function.File);

  bool IsBound = false;
  const std::vector<Call> Known = callsOf(Callee, IsBound);
  const auto IsAmbiguous = [&](const Call &C) {
    return formOf(C.Summary->Callee) &&
           any_of(resolve(C.Summary->Callee, C.Caller.File->File),
                  [&](const Definition &D) {
                    return qualifiedNameOf(D.Function->Key) !=
                           qualifiedNameOf(Function.Key);
                  });
  };
  // If it has no other caller, the error is unread whichever function is meant.
  const bool HasSureCallers =
      !all_of(Known, IsAmbiguous) ||
      any_of(definitionsOf(Function.Key), [&](const Definition &D) {
        return D.Function->File == Function.File && D.Function->CalledHere;
      });
  if (!HasSureCallers)
    seekUsersOf(Callee);
  for (const Call &C : Known) {
    const bool IsDoubtful = HasSureCallers && IsAmbiguous(C);
    if ((IsDoubtful && !IsStrict) ||
        !staysUnread(C.Summary->Unread, C.Caller.File->File, 0))
      continue;
    if (IsDoubtful)
      LastDoubt = {Doubt::Cause::Unparsed,
                   ("a call of '" + Name + "' in '" +
                    qualifiedNameOf(C.Caller.Function->Key) +
                    "' did not resolve, and may lead to the launch")
                       .str()};
    Forgetting.push_back(C.Caller);
  }
  bool HasCallers = !Known.empty();
  Doubt Unknown = IsShared ? DoubtAbout(Name, /*AsDefinition=*/false) : Doubt();
  for (const Definition &D : definitionsOf(Function.Key))
    if (D.Function->File == Function.File) {
      HasCallers |= D.Function->CalledHere;
      if (D.Function->HasUnknownCallers)
        Unknown = {
            Doubt::Cause::Elsewhere,
            ("the error is left to the library that calls '" + Name + "'")
                .str()};
    }
  // What one program names is not another program's function.
  const auto IsNamedInItsProgram = [&] {
    const StringRef Program = programOf(Function.File, Definitions["main"]);
    return Program.empty() || UnparsedCalls.contains((Name + "\n").str()) ||
           UnparsedCalls.contains((Name + "\n" + Program).str());
  };
  if (IsLocal ? is_contained(Callee.File->UnparsedCalls, Name)
              : UnparsedCalls.contains(Name) && IsNamedInItsProgram())
    Unknown = {Doubt::Cause::Unparsed,
               ("the error is left to the callers of '" + Name +
                "', which code that did not parse names")
                   .str()};
  if (Unknown && IsStrict)
    LastDoubt = Unknown;
  return IsBound || (Unknown ? IsStrict : !HasCallers);
}

bool CallGraph::escapes(Definition Start) {
  std::vector<Definition> Work{Start};
  DenseSet<const FunctionSummary *> Seen;
  std::vector<Definition> Asked;
  DenseMap<const FunctionSummary *, Definition> CalleeOf{{Start.Function, {}}};
  while (!Work.empty()) {
    const Definition Next = Work.back();
    Work.pop_back();
    if (Contained[IsStrict].contains(Next.Function) ||
        !Seen.insert(Next.Function).second ||
        (CallersCheck && CallersCheck(*Next.Function)))
      continue;
    const size_t Known = Work.size();
    if (isOutermost(Next, Work)) {
      Forgetful = Next.File == Start.File ? nullptr : Next.Function;
      seekUsersOf(Next);
      for (Definition Link = Next; Link.File; Link = CalleeOf[Link.Function])
        ChainFiles.insert(Link.File->File);
      return true;
    }
    for (const Definition &Caller : drop_begin(Work, Known))
      CalleeOf.try_emplace(Caller.Function, Next);
    Asked.push_back(Next);
  }
  for (const Definition &Each : Asked)
    seekUsersOf(Each);
  Contained[IsStrict].insert(Seen.begin(), Seen.end());
  return false;
}

bool CallGraph::hasUnguardedCaller(Definition Start) {
  std::vector<Definition> Work{Start};
  DenseSet<const FunctionSummary *> Seen{Start.Function};
  while (!Work.empty()) {
    const Definition Next = Work.back();
    Work.pop_back();
    const StringRef Name = identifierOf(Next.Function->Key);
    if (isShared(*Next.Function, *Next.File))
      Consulted.emplace(Name, Next.Function->File);
    seekUsersOf(Next);
    bool IsBound = false;
    const std::vector<Call> Known = callsOf(Next, IsBound);
    // No name leads to a call through a pointer, but one with a guard names
    // that.
    if (any_of(make_second_range(AddressUses), [&](const AddressUse *Use) {
          return !Use->Pointer.empty() && identifierOf(Use->Function) == Name;
        }))
      for (const StringRef Guard :
           {"DeviceGuard", "OptionalDeviceGuard", "CUDAGuard",
            "OptionalCUDAGuard", "cudaSetDevice", "set_device"})
        seekUsersOf(Guard);
    // A caller in the same file has made the function's calls its own.
    const bool IsCalledHere =
        Next.Function != Start.Function && Next.Function->CalledHere;
    if (IsBound ||
        (Known.empty() && !IsCalledHere && !UnparsedCalls.contains(Name) &&
         !DoubtAbout(Name, /*AsDefinition=*/false)))
      return true;
    for (const Call &C : Known)
      if (!C.Caller.Function->SetsDevice &&
          Seen.insert(C.Caller.Function).second)
        Work.push_back(C.Caller);
  }
  return false;
}

bool CallGraph::stands(const LatentCondition &Unless, StringRef File) {
  Forgetful = nullptr;
  if (!Unless.GuardedFunction.empty())
    return any_of(definitionsOf(Unless.GuardedFunction),
                  [&](const Definition &D) {
                    return D.File->File == File && hasUnguardedCaller(D);
                  });
  if (!Unless.OptInKernel.empty()) {
    const StringRef Name = identifierOf(Unless.OptInKernel);
    const auto IsTheKernel = [&](StringRef Kernel) {
      return mayBeSame(Kernel, Unless.OptInKernel);
    };
    seekUsersOf(Name);
    if (any_of(OptIns[Name], [&](const FileSummary *Other) {
          return Other->File != File && any_of(Other->OptIns, IsTheKernel);
        }))
      return false;
    if (const Doubt Why = DoubtAbout(Name, /*AsDefinition=*/false)) {
      LastDoubt = Why;
      return IsStrict;
    }
  }
  return Unless.Escapes.empty() || any_of(Unless.Escapes, [&](const Escape &E) {
           if (!staysUnread(E.Unread, File, 0))
             return false;
           return E.Function.empty() ||
                  any_of(definitionsOf(E.Function), [&](const Definition &D) {
                    return D.File->File == File && escapes(D);
                  });
         });
}

Verdict CallGraph::judge(const LatentCondition &Unless, StringRef File,
                         Doubt &Why) {
  if (stands(Unless, File))
    return Verdict::Fault;
  const SaveAndRestore Mode(IsStrict, true);
  if (!stands(Unless, File))
    return Verdict::Fine;
  assert(LastDoubt && "only a doubt tells the two modes apart");
  Why = LastDoubt;
  return Verdict::Undecided;
}

} // namespace launchlint
