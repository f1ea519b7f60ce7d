#include "Facts/ErrorReaders.h"
#include "Engine/Engine.h"
#include "Engine/TextChecks.h"
#include "Facts/Runs.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

Verdict ErrorReaders::judge(const UnreadPaths &Paths, Doubt &Why,
                            unsigned Depth) {
  Verdict Worst = Verdict::Fine;
  for (const auto &Called : Paths) {
    Doubt Unsure;
    if (any_of(Called, [&](const PossibleCheck *Each) {
          const Answer &One = answerFor(*Each, Depth);
          Unsure = One.Unsure ? One.Unsure : Unsure;
          return One.Reads && !One.Unsure;
        }))
      continue;
    if (!Unsure)
      return Verdict::Fault;
    Worst = Verdict::Undecided;
    Why = Unsure;
  }
  return Worst;
}

/// True for a sure check, and false for what may take the error unread.
std::optional<bool> ErrorReaders::readsOrDrops(const ir::Body &Code,
                                               ir::ValueId Id) {
  const ir::Instruction &Call = Code.Code[Id];
  const Function *Callee = Call.is(ir::Opcode::Call) ? Call.Callee : nullptr;
  if (!Callee || Call.has(ir::Instruction::Virtual))
    return std::nullopt;
  if (Callee->has(Function::System))
    return isErrorRead(Callee->apiName()) ||
                   Callee->TakesError != ir::ErrorUse::None
               ? std::optional(false)
               : std::nullopt;
  if (!Callee->does(ir::ReadsError))
    return std::nullopt;
  const Answer Own = byBody(*Callee, 0);
  return Own.Reads && !Own.Unsure && Callee->Type->is(ir::TypeKind::Void);
}

bool ErrorReaders::mustReadAfter(const Function &Body, const Function &Callee) {
  const ir::Body &Code = *Body.body();
  // Where a way goes on: a block, and an instruction in it.
  SetVector<std::pair<uint32_t, ir::ValueId>> Ways;
  for (const auto [Index, Each] : enumerate(Code.Blocks))
    for (ir::ValueId Id = Each.First; Id != Each.End; ++Id)
      if (Code.Code[Id].Callee == &Callee)
        Ways.insert({Index, Id + 1});
  for (size_t Next = 0; Next < Ways.size(); ++Next) {
    auto [Index, Id] = Ways[Next];
    const ir::Block &Each = Code.Blocks[Index];
    std::optional<bool> Reads;
    for (; Id != Each.End && !Reads; ++Id)
      Reads = readsOrDrops(Code, Id);
    if (!Reads.value_or(!Each.Returns || !Each.Next.empty()))
      return false;
    for (const ir::Edge &Way : Each.Next)
      if (!Reads && Way.To != ir::NoBlock)
        Ways.insert({Way.To, Code.Blocks[Way.To].First});
  }
  return !Ways.empty() && !Body.Owner->Platform.ForgetsErrors;
}

bool ErrorReaders::mayRead(const Function &Callee, bool IsVirtual) {
  if (Callee.has(Function::System))
    return isErrorRead(Callee.apiName()) ||
           Callee.TakesError != ir::ErrorUse::None ||
           (Callee.Owner->Platform.ForgetsErrors && isRuntimeName(Callee.Name));
  return Callee.does(ir::ReadsError) || Callee.has(Function::Skipped) ||
         Env.isVouchedCheck(Callee.QualifiedName) ||
         answerFor(*Env.intern({.Callee = &Callee, .IsVirtual = IsVirtual}), 0)
             .Reads;
}

bool ErrorReaders::mayReadAfter(const Function &Body, const Function &Callee) {
  const ArrayRef<ir::TextCall> Calls = Body.body()->Calls;
  const auto *First = find_if(
      Calls, [&](const ir::TextCall &Call) { return Call.Callee == &Callee; });
  // As with a check that only a debug switch turns on.
  const auto NeverMust = [&](const ir::TextCall &Call) {
    const Function *Helper = Call.Callee;
    return Helper && !Call.IsVirtual && Helper->does(ir::ReadsError) &&
           Helper->Type->is(ir::TypeKind::Void) &&
           !Env.isVouchedCheck(Helper->QualifiedName) &&
           Env.Unrun.influenceIn(*Helper) == Influence::None &&
           !byBody(*Helper, 0).Reads;
  };
  return byPaths(
             callsAfter(Env, Body,
                        First == Calls.end() ? Location() : First->End.First,
                        NeverMust)
                 .unreadPaths(),
             0)
      .Reads;
}

ErrorReaders::Answer ErrorReaders::byPaths(const UnreadPaths &Paths,
                                           unsigned Depth) {
  Doubt Why;
  const Verdict Left = judge(Paths, Why, Depth + 1);
  return {Left != Verdict::Fault, Left == Verdict::Undecided ? Why : Doubt()};
}

ErrorReaders::Answer ErrorReaders::byBody(const Function &Body,
                                          unsigned Depth) {
  if (exceeds(Depth, Budget::WrapperDepth))
    return {
        true,
        {Doubt::Cause::Budget, ("'" + Body.QualifiedName +
                                "' may read the error, beyond the budget '" +
                                nameOf(Budget::WrapperDepth) + "'")
                                   .str()}};
  // While it is being worked out, a recursive call counts as no check.
  const auto [Slot, IsNew] = OfBodies.try_emplace(&Body);
  if (!IsNew || (Body.Effects == 0 && !Body.has(Function::HasGaps)))
    return Body.has(Function::EndsInFailure) ? Answer{true} : Slot->second;
  // Most functions call nothing that could, and need no run.
  const Answer OnSomePath =
      byPaths(callsAfter(Env, Body, {}).unreadPaths(), Depth);
  if (!OnSomePath.Reads || !Body.body()->isUsable())
    return Slot->second = OnSomePath;
  const Run Outcome = runFunction(
      Env, Body, {.Steps = stepsFor(Body), .StartsWithError = true});
  if (Outcome.Aborted)
    return Slot->second = {true, doubtOf({Outcome.Aborted->Kind,
                                          Outcome.Aborted->Detail, nullptr},
                                         "whether every path reads the error")};
  return Slot->second = byPaths(Outcome.Errors.front().Unread, Depth);
}

/// For a call that runs one of \p Bodies.
ErrorReaders::Answer ErrorReaders::byAny(ArrayRef<const Function *> Bodies,
                                         const Doubt &IfOnlySome,
                                         unsigned Depth) {
  Answer Any;
  bool All = true;
  for (const Function *Body : Bodies) {
    const Answer One = byBody(*Body, Depth);
    All &= One.Reads;
    Any = One.Reads && !Any.Unsure ? One : Any;
  }
  if (Any.Reads && !All && IfOnlySome)
    Any.Unsure = IfOnlySome;
  return Any;
}

ErrorReaders::Answer ErrorReaders::byCallee(const PossibleCheck &Check,
                                            unsigned Depth) {
  const Function &Callee = *Check.Callee;
  const Definitions &Found = Env.Linked.definitionsOf(Callee);
  if (Found.Unsure)
    return {true, Found.Unsure};
  auto Bodies = Found.Bodies;
  if (const Function *Exact = Env.Linked.definitionOf(Callee))
    Bodies = {Exact};
  Doubt IfOnlySome;
  if (Check.IsVirtual) {
    append_range(Bodies, Env.Linked.overridersOf(Callee));
    IfOnlySome = {Doubt::Cause::Unmodelled,
                  ("only some of the methods that a call of '" + Callee.Name +
                   "' may run check the error")
                      .str()};
  }
  const Answer Result = byAny(Bodies, IfOnlySome, Depth);
  if (Result.Reads && !Callee.has(Function::Defined))
    Checkers.insert(Callee.QualifiedName.str());
  return Result;
}

static bool speaksOfACheck(StringRef Name) {
  return any_of(
      std::array{"check", "chk", "err", "status"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

ErrorReaders::Answer ErrorReaders::byName(const PossibleCheck &Check,
                                          unsigned Depth) {
  const StringRef Name = unqualified(Check.Name);
  const bool IsHanded = Check.Form == ir::CallForm::HandedTheError;
  // Once two of them differ, no third can settle it.
  std::set<bool> Reads;
  const Definitions Found = Env.Linked.definitionsOf(
      Check.Name, *Check.From, [&](const Function &Body) {
        Reads.insert(IsHanded || byBody(Body, Depth).Reads);
        return IsHanded || Reads.size() == 2;
      });
  if (Found.Unsure)
    return {true, Found.Unsure};
  const auto Words =
      Found.Bodies.empty() ? Env.Linked.Files.wordsOfMacro(Name) : std::nullopt;
  if (Found.Bodies.empty() && !Words)
    return IsHanded || (Check.Form == ir::CallForm::Statement &&
                        speaksOfACheck(Name))
               ? Answer{true,
                        {Doubt::Cause::Elsewhere,
                         ("'" + Name +
                          "' may check the error, but is defined nowhere")
                             .str()}}
               : Answer();
  if (IsHanded || (Words && any_of(*Words, isErrorRead)))
    return {true, {}};
  if (!Words)
    return byAny(
        Found.Bodies,
        {Doubt::Cause::Unparsed,
         ("a call of '" + Name +
          "' did not resolve, and only some functions of that name check")
             .str()},
        Depth);
  UnreadPaths Called(1);
  for (const std::string &Word : *Words)
    Called.front().push_back(Env.intern(
        {.Name = Env.Pool.copy(StringRef(Word)), .From = Check.From}));
  return byPaths(Called, Depth);
}

ErrorReaders::Answer ErrorReaders::byPointer(const PossibleCheck &Check,
                                             unsigned Depth) {
  SmallVector<const Function *> Bodies;
  for (const ir::Module *In :
       {Check.From,
        Check.From == &Env.Linked.Home ? nullptr : &Env.Linked.Home})
    for (const auto &[Taken, IsBound] :
         In ? ArrayRef(In->AddressUses) : decltype(ArrayRef(In->AddressUses))())
      if (!IsBound && Taken->Prototype->Id == Check.Pointer)
        append_range(Bodies, Env.Linked.definitionsOf(*Taken).Bodies);
  return byAny(
      Bodies,
      {Doubt::Cause::Unmodelled,
       "only some of the functions that a pointer may hold check the error"},
      Depth);
}

const ErrorReaders::Answer &ErrorReaders::answerFor(const PossibleCheck &Check,
                                                    unsigned Depth) {
  const auto [Slot, IsNew] = Answers.try_emplace(&Check);
  if (IsNew)
    Slot->second = Check.Unsure         ? Answer{true, Check.Unsure}
                   : Check.Callee       ? byCallee(Check, Depth)
                   : Check.Pointer != 0 ? byPointer(Check, Depth)
                                        : byName(Check, Depth);
  return Slot->second;
}

} // namespace launchlint
