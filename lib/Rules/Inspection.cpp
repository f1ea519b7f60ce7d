#include "Facts/Agreement.h"
#include "Facts/LostSizes.h"
#include "Facts/Notes.h"
#include "Rules/Rule.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft>
Inspection::search(ArrayRef<Value> Of,
                   llvm::function_ref<std::optional<Draft>()> Judge,
                   llvm::function_ref<bool()> IsHarmless) {
  std::optional<Draft> Found;
  const auto Decide = [&] {
    Found = Judge();
    if (const auto Why =
            Found ? C.findUnevaluated(Asked->isRisk() ? Supposing::RunTimeTests
                                      : examinesKernel(Asked->Id)
                                          ? Supposing::TestsOfData
                                          : Supposing::Assertions)
                  : std::nullopt) {
      // Such a size is a run-time value, which only a limit may have to fear.
      if (judgesLimits(Asked->Id) || !C.isChosenAtRunTime())
        suspect(*Why);
      Found.reset();
    }
    return Found.has_value();
  };
  C.split(Of, Decide, IsHarmless);
  return Found;
}

std::optional<Draft>
Inspection::examine(function_ref<std::optional<Draft>(Agreement &)> Judge,
                    function_ref<bool()> IsHarmless, bool IsWide) {
  std::optional<Budget> Spent;
  if (Launch.Against == Turn::PassedOver)
    Spent = Budget::KernelCases;
  SmallVector<Value> Of{Launch.Kernel};
  append_range(Of, Launch.sizes());
  // Advice needs no witness, so it need not rest on how a lost test chose an
  // argument.
  const bool IsAdvice = Asked && Asked->Info.Severity == Level::Advice;
  copy_if(Launch.Arguments, std::back_inserter(Of), [&](Value Argument) {
    return !(IsAdvice && Argument.T->has(Lost)) && Argument.T->Type.Bits > 1 &&
           Argument.T->Type != SizeType && maySpellOut(Argument.T);
  });
  C.preferSpelled(true);
  std::optional<Draft> Found = search(
      Of,
      [&]() -> std::optional<Draft> {
        HasUnknownKernel |= !kernel();
        if (!kernel())
          return std::nullopt;
        if (isUnread(*kernel())) {
          giveUp(Budget::KernelInstances);
          C.leaveOpen(Budget::KernelInstances);
          return std::nullopt;
        }
        const auto Case = agreement(IsWide);
        if (const auto *Limit = std::get_if<Budget>(&Case))
          Spent = *Limit;
        else if (Agreement &Judged = *std::get<Agreement *>(Case);
                 Judged.K.Body.Kernel)
          return Judge(Judged);
        else
          LacksKernelBody = true;
        return std::nullopt;
      },
      [&] {
        return Spent || Launch.Against == Turn::Repeated ||
               (IsHarmless && IsHarmless()) || C.isContradictory();
      });
  C.preferSpelled(false);
  if (Spent)
    C.leaveOpen(*Spent);
  return Found;
}

std::string Inspection::groupFor(StringRef Inputs, bool IsOfObject) const {
  const ir::Function &Entry = *Launch.Stack->root().Function;
  return (Entry.At.place().File + ": " +
          (IsOfObject ? Entry.scope() : Entry.QualifiedName) + ": " + Inputs)
      .str();
}

bool Inspection::isCertain(const KernelAccess &A) {
  if (A.IsCertain)
    return true;
  suspect(UnreadKernelCode);
  return false;
}

void Inspection::suspect(const Loss &Why, StringRef What) {

  if (!Suspicion)
    Suspicion = doubtAt(Why, What);
}

bool Inspection::lacksOptIn() {
  if (mayBeOptedInElsewhere())
    return false;
  const Doubt Why = doubtAboutOptIn();
  Suspicion = Suspicion ? Suspicion : Why;
  return !Why;
}

bool Inspection::isEnabled(RuleId Id) const {
  return options().Checks.contains(
      allRules()[static_cast<size_t>(Id)].Info.Name);
}

/// Leads outwards from the template in which an argument was used at \p Use.
static void noteInstantiation(const CallStep *Stack, Location Use,
                              std::vector<Remark> &Notes) {
  const CallStep *Step = Stack;
  while (Step && !Step->Function->Extent.contains(Use))
    Step = Step->Caller;
  Step = Step ? Step : Stack;
  for (unsigned Level = 0;
       Step && Step->Function->has(ir::Function::IsInstance) &&
       Level < limitOf(Tuning::InstantiationNotes);
       Step = Step->Caller, ++Level)
    if (const Location Loc =
            Step->Caller ? Step->Loc : Step->Function->Instantiated;
        Loc.isValid())
      Notes.push_back(
          {Loc.place(), "'" + Step->Function->outermost().DisplayName.str() +
                            "' is instantiated here"});
}

Draft Inspection::draft(std::string Message, ArrayRef<Value> Culprits) {
  Draft Found;
  Found.Message = std::move(Message);
  Found.Stack = Launch.Stack;
  auto [Notes, Files, Instantiated] = historyOf(C, Culprits);
  Found.Notes = std::move(Notes);
  if (Instantiated.isValid())
    noteInstantiation(Launch.Stack, Instantiated, Found.Notes);
  std::reverse(Found.Notes.begin(), Found.Notes.end());

  // Of the calls that lead into another file, the outermost that had a hand in
  // the value. A template argument comes from the nearest.
  const ir::File *Inner = Site.Written->At.File;
  for (const CallStep *Step : callsAcrossFiles(Launch)) {
    if (!Inner || Inner->IsMain)
      break;
    Inner = Step->Loc.File;
    if (Files.contains(Inner) || (Instantiated.isValid() && !Found.Blamed))
      Found.Blamed = Step;
  }
  return Found;
}

Draft Inspection::fault(std::string Message, ArrayRef<Value> Culprits,
                        bool StatesCase) {
  const std::string When = StatesCase ? C.conditionOf(Culprits) : "";
  if (!When.empty())
    Message.insert(std::min(Message.rfind("; "), Message.size()), " " + When);
  Draft Found = draft(std::move(Message), Culprits);
  for (const Value &Culprit : Culprits)
    if (const std::optional<uint64_t> Number = C.exact(Culprit))
      Found.Values += (Found.Values.empty() ? "" : ",") +
                      std::to_string(static_cast<int64_t>(*Number));
  return Found;
}

} // namespace launchlint
