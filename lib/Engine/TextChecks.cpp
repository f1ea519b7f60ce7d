#include "Engine/TextChecks.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

using ir::CallForm;
using ir::Function;

static void addCallee(Environment &Env, const Function &Callee, bool IsVirtual,
                      PossibleChecks &Into) {
  if (Callee.has(Function::System))
    Into.Reads |= isErrorRead(Callee.apiName()) ||
                  Callee.TakesError >= ir::ErrorUse::Returns;
  else if (Env.isVouchedCheck(Callee.QualifiedName) ||
           (!IsVirtual && Callee.does(ir::ReadsError)))
    Into.Reads = true;
  else
    Into.Others.insert(Env.intern({.Callee = &Callee, .IsVirtual = IsVirtual}));
}

static void addName(Environment &Env, const ir::Module &From, StringRef Scoped,
                    CallForm Form, PossibleChecks &Into, unsigned Depth) {
  const StringRef Name = unqualified(Scoped);
  if (isErrorRead(Name) || Env.isVouchedCheck(Name)) {
    Into.Reads = true;
    return;
  }
  static const ir::UnresolvedName Nothing;
  const ir::UnresolvedName &Meaning =
      From.unresolved(Name) ? *From.unresolved(Name) : Nothing;
  const auto Bodies =
      filtered(Env.Linked.named(Name, From), [&](const Function *Body) {
        return Body->Name == Name && mayBeNamed(*Body, Scoped);
      });
  if (Form == CallForm::HandedTheError &&
      (Meaning.MacroCalls || !Bodies.empty() || Meaning.IsDeclared)) {
    Into.Reads = true;
  } else if (Meaning.MacroCalls) {
    for (const StringRef Called : *Meaning.MacroCalls)
      if (Depth < limitOf(Tuning::MacroDepth))
        addName(Env, From, Called, Form, Into, Depth + 1);
  } else if (!Bodies.empty()) {
    for (const Function *Body : Bodies)
      addCallee(Env, *Body, false, Into);
  } else if (const bool IsKnown = Meaning.IsDeclared && Scoped == Name;
             !IsKnown || !Meaning.IsSystem) {
    Into.Others.insert(Env.intern({.Name = Scoped,
                                   .From = &From,
                                   .Form = IsKnown ? CallForm::Plain : Form}));
  }
}

void addUnresolved(Environment &Env, const ir::Module &From, StringRef Name,
                   CallForm Form, PossibleChecks &Into) {
  if (!Name.empty())
    addName(Env, From, Name, Form, Into, 0);
}

static bool isAfter(const ir::TextCall &Call, Location Loc) {
  return !Call.End.Last.isValid() || !Call.End.Last.isBefore(Loc);
}

PossibleChecks droppedAfter(Environment &Env, const Function &Body,
                            Location Loc) {
  PossibleChecks Found;
  for (const ir::TextCall &Call : Body.body()->Calls)
    if (Call.IsDropped && isAfter(Call, Loc) && Call.End.Last != Loc)
      addUnresolved(Env, *Body.Owner, Call.Name, Call.Form, Found);
  return Found;
}

PossibleChecks callsAfter(Environment &Env, const Function &Body, Location Loc,
                          function_ref<bool(const ir::TextCall &)> IsLeftOut) {
  // A function that ends the program with a failure leaves no error to anyone.
  PossibleChecks Found{.Reads = Body.has(Function::EndsInFailure)};
  // A loop comes round again.
  for (const LocationRange &Loop : Body.body()->LoopStatements)
    if (Loop.contains(Loc))
      Loc = Loop.First;
  for (const ir::TextCall &Call : Body.body()->Calls)
    if (Found.Reads || !isAfter(Call, Loc) || (IsLeftOut && IsLeftOut(Call)))
      continue;
    else if (Call.Callee)
      addCallee(Env, *Call.Callee, Call.IsVirtual, Found);
    else if (Call.Signature != 0)
      Found.Others.insert(
          Env.intern({.Pointer = Call.Signature, .From = Body.Owner}));
    else
      addUnresolved(Env, *Body.Owner, Call.Name, Call.Form, Found);
  return Found;
}

} // namespace launchlint
