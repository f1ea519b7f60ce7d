#include "Facts/TextEdges.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

TextEdges::TextEdges(FileContext &File, SummaryOf Summary)
    : File(File), Summary(std::move(Summary)) {
  for (const FunctionInfo *Info : File.Functions.functions())
    for (const FunctionInfo *Used :
         llvm::concat<FunctionInfo *const>(Info->Callees, Info->Mentioned))
      Users[Used].push_back(Info);
}

UnreadPaths TextEdges::unreadAfter(const FunctionInfo &Function,
                                   SourceLocation Loc) {
  PossibleChecks Later = callsAfter(File, Function, Loc);
  if (const auto Why = Doubts.find(&Function);
      Later.Reads && Why != Doubts.end())
    return {{keyOfDoubt(Why->second)}};
  return Later.unreadPaths();
}

/// Of several calls the last is followed by the fewest checks.
void TextEdges::note(LastCalls &Calls, std::string Key,
                     SourceLocation Loc) const {
  const SourceManager &SM = File.Context.getSourceManager();
  SourceLocation &Last = Calls[std::move(Key)];
  if (Loc.isValid() && (Last.isInvalid() ||
                        SM.isBeforeInTranslationUnit(SM.getExpansionLoc(Last),
                                                     SM.getExpansionLoc(Loc))))
    Last = Loc;
}

void TextEdges::add(const FunctionInfo &Caller, const LastCalls &Calls) {
  bool LeavesAny = false;
  for (const auto &[Key, Loc] : Calls) {
    UnreadPaths Unread = unreadAfter(Caller, Loc);
    LeavesAny |= !Unread.empty();
    Summary(Caller).Calls.push_back({Key, std::move(Unread)});
  }
  if (LeavesAny)
    addCallersOf(Caller);
}

void TextEdges::addUnresolved(const FunctionInfo &Caller,
                              llvm::function_ref<bool(StringRef)> Wanted) {
  LastCalls Calls;
  if (llvm::any_of(Caller.UnresolvedCallees, Wanted))
    forEachCall(
        File, Caller,
        [&](const FunctionDecl *Callee, StringRef Name, const Stmt &Code) {
          if (!Callee && !Name.empty() &&
              Wanted(Name.substr(Name.rfind(':') + 1)))
            note(Calls, keyOfName(Name), Code.getEndLoc());
        });
  for (const DroppedCall &Call : File.gapsOf(*Caller.Decl).droppedCalls())
    if (Wanted(Call.Name))
      note(Calls, keyOfName(Call.Name), Call.Loc);
  add(Caller, Calls);
}

void TextEdges::addResolved(
    const FunctionInfo &Caller,
    llvm::function_ref<bool(const FunctionDecl &)> Wanted) {
  LastCalls Calls;
  forEachCall(File, Caller,
              [&](const FunctionDecl *Callee, StringRef, const Stmt &Code) {
                if (Callee && Wanted(*Callee))
                  note(Calls, keyOf(*Callee), Code.getEndLoc());
              });
  add(Caller, Calls);
}

void TextEdges::addCallersOf(const FunctionInfo &Callee) {
  if (!Linked.insert(&Callee).second)
    return;
  // Chains of calls can be longer than the native stack allows.
  Waiting.push_back(&Callee);
  if (Waiting.size() > 1)
    return;
  for (size_t Next = 0; Next < Waiting.size(); ++Next) {
    const FunctionInfo *Used = Waiting[Next];
    for (const FunctionInfo *User : Users.lookup(Used))
      addResolved(*User, [&](const FunctionDecl &Called) {
        return declaresSameEntity(&Called, Used->Decl);
      });
    if (isLambda(*Used->Decl))
      addIfDropped(*Used);
  }
  Waiting.clear();
}

bool TextEdges::addIfDropped(const FunctionInfo &Lambda) {
  bool IsDropped = false;
  for (const FunctionInfo *User : Users.lookup(&Lambda)) {
    bool IsInTree = false;
    forEachCall(File, *User,
                [&](const FunctionDecl *Callee, StringRef, const Stmt &) {
                  IsInTree |= declaresSameEntity(Callee, Lambda.Decl);
                });
    if (!IsInTree && File.Context.getDiagnostics().hasErrorOccurred())
      add(*User, {{keyOf(*Lambda.Decl), Lambda.Decl->getEndLoc()}});
    IsDropped |= !IsInTree;
  }
  return IsDropped;
}

} // namespace launchlint
