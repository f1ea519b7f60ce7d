#include "Support/Budget.h"
#include "launchlint/Summary.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace launchlint {

StringRef qualifiedNameOf(StringRef Key) {
  Key = Key.take_front(Key.rfind('/'));
  return Key.drop_front(Key.rfind('#') + 1);
}

StringRef identifierOf(StringRef Key) {
  llvm::SmallVector<StringRef> Parts;
  qualifiedNameOf(Key).split(Parts, "::");
  const auto IsIdentifier = [](StringRef Part) {
    return llvm::all_of(Part, [](char C) {
      return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
    });
  };
  const auto Found = llvm::find_if(llvm::reverse(Parts), IsIdentifier);
  return Found == Parts.rend() ? Parts.back() : *Found;
}

static StringRef withoutSignature(StringRef Key) {
  return Key.take_front(Key.find(':', Key.rfind('/')));
}

static bool mayBeSame(StringRef A, StringRef B) {
  return A == B || withoutSignature(A) == B || A == withoutSignature(B);
}

CallGraph::CallGraph(llvm::ArrayRef<const FileSummary *> Files,
                     Vouched CallersCheck)
    : CallersCheck(std::move(CallersCheck)) {
  for (const FileSummary *File : Files) {
    UnparsedCalls.insert_range(File->UnparsedCalls);
    for (const std::string &Kernel : File->OptIns)
      OptIns[withoutSignature(Kernel)].push_back(File);
    for (const FunctionSummary &Function : File->Functions) {
      const Definition Here{File, &Function};
      Definitions[withoutSignature(Function.Key)].push_back(Here);
      for (const std::string &Base : Function.Overrides)
        Overriders[withoutSignature(Base)].push_back(Here);
      for (const CallSummary &Summary : Function.Calls)
        Calls[withoutSignature(Summary.Callee)].push_back({Here, &Summary});
    }
  }
}

size_t closeness(StringRef A, StringRef B) {
  if (A == B)
    return SIZE_MAX;
  return std::count(A.begin(),
                    std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first,
                    '/');
}

std::vector<CallGraph::Definition>
CallGraph::definitionsOf(StringRef Key) const {
  std::vector<Definition> Found = Definitions.lookup(withoutSignature(Key));
  llvm::erase_if(Found, [&](const Definition &D) {
    return !mayBeSame(D.Function->Key, Key);
  });
  return Found;
}

/// A project can hold many programs that reuse a name; the nearest is meant.
std::vector<CallGraph::Definition> CallGraph::resolve(StringRef Key,
                                                      StringRef From) {
  std::vector<Definition> Nearest = definitionsOf(Key);
  size_t Best = 0;
  for (const Definition &D : Nearest)
    Best = std::max(Best, closeness(D.File->File, From));
  llvm::erase_if(Nearest, [&](const Definition &D) {
    return closeness(D.File->File, From) < Best;
  });
  Lookups[{Key.str(), From.str()}] =
      Nearest.empty() ? std::nullopt : std::optional(Best);
  return Nearest;
}

bool CallGraph::checks(StringRef Key, StringRef From, unsigned Depth) {
  const std::string Question = (Key + "\n" + From).str();
  if (const auto [Known, IsNew] = CheckVerdicts.try_emplace(Question, false);
      !IsNew)
    return Known->second;
  std::vector<Definition> Bodies = resolve(Key, From);
  const auto IsKey = [&](StringRef Other) { return mayBeSame(Other, Key); };
  for (const Definition &D : Overriders.lookup(withoutSignature(Key)))
    if (llvm::any_of(D.Function->Overrides, IsKey))
      Bodies.push_back(D);
  const bool Verdict = llvm::any_of(Bodies, [&](const Definition &D) {
    return !D.Function->Analysed || exceeds(Depth, Budget::WrapperDepth) ||
           !staysUnread(D.Function->Entry, D.File->File, Depth + 1);
  });
  if (Verdict)
    Checkers.insert(Key.str());
  return CheckVerdicts[Question] = Verdict;
}

bool CallGraph::staysUnread(const UnreadPaths &Paths, StringRef From,
                            unsigned Depth) {
  return llvm::any_of(Paths, [&](const std::vector<std::string> &Called) {
    return llvm::none_of(Called, [&](const std::string &Key) {
      return checks(Key, From, Depth);
    });
  });
}

/// Whether nothing calls the function. Adds the callers that do not check.
bool CallGraph::isOutermost(Definition Callee,
                            std::vector<Definition> &Forgetting) {
  const FunctionSummary &Function = *Callee.Function;
  const auto IsSame = [&](const Definition &D) {
    return D.Function->File == Function.File;
  };
  const bool IsLocal = StringRef(Function.Key).contains('#');
  // Other files can call a local function only if a header defines it.
  if (!IsLocal || Function.File != Callee.File->File)
    Consulted.emplace(identifierOf(Function.Key), Function.File);
  bool HasCallers =
      llvm::is_contained(Callee.File->UnparsedCalls,
                         identifierOf(Function.Key)) ||
      (!IsLocal && UnparsedCalls.contains(identifierOf(Function.Key)));
  for (const Definition &D : definitionsOf(Function.Key))
    HasCallers |=
        IsSame(D) && (D.Function->CalledHere || D.Function->HasUnknownCallers);

  std::vector<std::string> Keys = Function.Overrides;
  Keys.push_back(Function.Key);
  for (const std::string &Key : Keys)
    for (const Call &C : Calls[withoutSignature(Key)]) {
      const StringRef From = C.Caller.File->File;
      if (C.Caller.Function == &Function ||
          !mayBeSame(C.Summary->Callee, Key) ||
          (Key == Function.Key &&
           (IsLocal ? C.Caller.File != Callee.File
                    : llvm::none_of(resolve(Key, From), IsSame))))
        continue;
      HasCallers = true;
      if (staysUnread(C.Summary->Unread, From, 0))
        Forgetting.push_back(C.Caller);
    }
  return !HasCallers;
}

bool CallGraph::escapes(Definition Start) {
  std::vector<Definition> Work{Start};
  llvm::DenseSet<const FunctionSummary *> Seen;
  while (!Work.empty()) {
    const Definition Next = Work.back();
    Work.pop_back();
    if (Contained.contains(Next.Function) ||
        !Seen.insert(Next.Function).second ||
        (CallersCheck && CallersCheck(*Next.Function)))
      continue;
    if (isOutermost(Next, Work)) {
      Forgetful = Next.File == Start.File ? nullptr : Next.Function;
      return true;
    }
  }
  Contained.insert(Seen.begin(), Seen.end());
  return false;
}

bool CallGraph::stands(const LatentCondition &Unless, StringRef File) {
  Forgetful = nullptr;
  if (!Unless.OptInKernel.empty()) {
    Consulted.emplace(identifierOf(Unless.OptInKernel), "");
    if (llvm::any_of(
            OptIns[withoutSignature(Unless.OptInKernel)],
            [&](const FileSummary *Other) {
              return Other->File != File &&
                     llvm::any_of(Other->OptIns, [&](StringRef Kernel) {
                       return mayBeSame(Kernel, Unless.OptInKernel);
                     });
            }))
      return false;
  }
  return Unless.Escapes.empty() ||
         llvm::any_of(Unless.Escapes, [&](const Escape &E) {
           if (!staysUnread(E.Unread, File, 0))
             return false;
           return E.Function.empty() ||
                  llvm::any_of(definitionsOf(E.Function),
                               [&](const Definition &D) {
                                 return D.File->File == File && escapes(D);
                               });
         });
}

} // namespace launchlint
