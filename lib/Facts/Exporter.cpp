#include "Facts/Exporter.h"
#include "Engine/Engine.h"
#include "Facts/Story.h"
#include "Summary/Formulas.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

template <typename Item> static void addOnce(std::vector<Item> &All, Item New) {
  if (!llvm::is_contained(All, New))
    All.push_back(std::move(New));
}

ValueSet Exporter::setOf(Case &C, const Run &Outcome,
                         ArrayRef<ValueAtPath> Values,
                         ArrayRef<const Term *> Conditions) {
  const SourceManager &SM = File.Context.getSourceManager();
  ValueSet Set;
  FormulaWriter Writer(Set.Nodes, [&](const Term *Symbol) {
    return pathOfInput(Outcome, Symbol);
  });
  for (const auto &[Path, Content] : Values) {
    PathValue &Told = Set.Values.emplace_back(Path, Writer.write(C(Content)));
    if (!C(Content)->isConstant() && Outcome.Results.empty())
      continue;
    const Story Steps = storyOf(C, Content, SM);
    // The reader knows better where a parameter's value came from.
    for (const Note &Each : llvm::reverse(Steps.Notes))
      if (!StringRef(Each.Text).ends_with("comes from the caller"))
        Told.Notes.push_back({Each.Elsewhere.File.empty()
                                  ? placeOf(Each.Loc, SM)
                                  : Each.Elsewhere,
                              Each.Text});
  }
  for (const Term *Condition : Conditions)
    if (!Condition->isTrue())
      Set.Conditions.push_back(Writer.write(Condition));
  return Set;
}

void Exporter::addCall(const FunctionDecl &Root, const Run &Outcome,
                       const OutgoingCall &Call) {
  Case C(File.Pool, Call.Taken);
  SmallVector<Value> Chosen;
  for (const Value &Argument : llvm::make_second_range(Call.Arguments))
    if (Argument.T->isInteger() && C(Argument)->HasSelect &&
        C.mayBecomeKnown(Argument))
      Chosen.push_back(Argument);
  auto &Earlier = Seen[Call.Callee];
  C.split(Chosen, [&] {
    std::vector<const Term *> Terms;
    SmallVector<Value> Known;
    for (const Value &Argument : llvm::make_second_range(Call.Arguments)) {
      Terms.push_back(C(Argument));
      if (Terms.back()->isConstant())
        Known.push_back(Argument);
    }
    const auto IsFallback = [&](Value Argument) {
      return C(Argument)->Number <= 0 && C.isFallback(Argument);
    };
    if (Earlier.contains(Terms) || llvm::any_of(Known, IsFallback))
      return false;
    if (exceeds(Earlier.size() + 1, Budget::ExportedCalls))
      return true;
    Earlier.insert(Terms);
    if (!Known.empty() && !C.reach(Known))
      return false;
    SmallVector<const Term *> Conditions(C.choices());
    for (const Term *Condition : conditionsOf(Call.Taken))
      Conditions.push_back(C(Condition));
    // The others were just found to be possible, and say nothing of the callee.
    llvm::erase_if(Conditions, [&](const Term *Condition) {
      return Known.empty() || llvm::none_of(Terms, [&](const Term *T) {
               return !T->isConstant() && shareSymbols(T, Condition);
             });
    });
    if (const std::optional<Loss> Why = C.findUnevaluated())
      Conditions.push_back(File.Pool.symbol(C.findUnevaluated(/*AsRisk=*/true)
                                                ? lostTo(Why->Kind, Why->Detail)
                                                : lostTo(Cause::RunTime),
                                            BoolType));
    ValueSet &Set = Summary.Values.Calls.emplace_back(
        setOf(C, Outcome, Call.Arguments, Conditions));
    Set.Key = keyOf(*Call.Callee);
    Set.Instance = instanceNameOf(*Call.Callee);
    Set.Caller = isOpen(Root) ? keyOf(Root) : "";
    Set.When = C.conditionOf(Known);
    const Place Here = placeOf(Call.Loc, File.Context.getSourceManager());
    for (PathValue &Told : Set.Values)
      if (Set.Nodes[Told.Node].Source == 0 &&
          (Told.Notes.empty() ||
           !StringRef(Told.Notes.back().Text).contains(" is passed as ")))
        Told.Notes.push_back(
            {Here, "'" + Call.Callee->getNameAsString() + "' is called here"});
    return false;
  });
}

void Exporter::addNeeds(const FunctionDecl &Root, const Run &Outcome) {
  llvm::SetVector<const Term *> Sizes;
  for (const LaunchState &Launch : Outcome.Launches) {
    for (const Value &Size : Launch.sizes())
      Sizes.insert(Size.T);
    const FunctionDecl *Kernel = functionOf(Launch.Kernel.T);
    const FunctionDecl *Pattern =
        Kernel ? Kernel->getTemplateInstantiationPattern() : nullptr;
    if (Kernel && !(Pattern ? Pattern : Kernel)->isDefined() &&
        !File.Functions.isSystem(Kernel))
      addOnce(Summary.Needs.Definitions, Kernel->getNameAsString());
  }
  forEachSymbol(Sizes.getArrayRef(), [&](const Term *Symbol) {
    if (std::string Path = pathOfInput(Outcome, Symbol);
        !Path.empty() && isOpen(Root) && !Root.isMain())
      addOnce(Summary.Needs.Inputs, std::pair(keyOf(Root), std::move(Path)));
    if (Symbol->Why && Symbol->Why->Kind == Cause::Elsewhere)
      addOnce(Summary.Needs.Definitions, Symbol->Why->Detail.str());
  });
}

void Exporter::addRun(const FunctionDecl &Root, const Run &Outcome,
                      Certainty Kind) {
  addNeeds(Root, Outcome);
  if (Kind != Certainty::Hypothetical || isOpen(Root))
    for (const OutgoingCall &Call : Outcome.Calls)
      addCall(Root, Outcome, Call);
}

void Exporter::addDefinitions() {
  for (const FunctionInfo *Info : File.Functions.functions()) {
    const FunctionDecl &Function = *Info->Decl;
    if (!isOpen(Function) || isInHeader(Function) || isDeviceOnly(Function) ||
        Function.isTemplated() || Function.isMain() ||
        Function.isInvalidDecl() || Info->does(Launches))
      continue;
    RunSettings Settings{.Steps = limitOf(Budget::FunctionSteps),
                         .RecordResults = true};
    const std::string Key = keyOf(Function);
    if (llvm::is_contained(File.Opts.Imported.Large, identifierOf(Key))) {
      Settings.Effort = limitOf(Tuning::SecondRunEffort);
      Settings.Steps += limitOf(Tuning::EntrySteps);
    } else if (Info->Size > limitOf(Budget::HelperSize)) {
      addOnce(Summary.Values.Large, identifierOf(Key).str());
      continue;
    }
    const Run Outcome = runFunction(File, *Info, Settings);
    if (Outcome.Steps > Settings.Steps / 2 || Outcome.Aborted)
      addOnce(Summary.Values.Large, identifierOf(Key).str());
    if (Outcome.Aborted || (Outcome.Results.empty() && Outcome.Kept.empty()))
      continue;
    Case C(File.Pool, Outcome.Returning);
    SmallVector<const Term *> Conditions;
    for (const Term *Condition : conditionsOf(Outcome.Returning))
      Conditions.push_back(C(Condition));
    ValueSet &Set = Summary.Values.Results.emplace_back(
        setOf(C, Outcome, Outcome.Results, Conditions));
    Set.Key = Key;
    Set.Instance = instanceNameOf(Function);
    if (File.gapsOf(Function).isEmpty())
      Set.Kept = Outcome.Kept;
  }
  for (const VarDecl *Constant : File.Functions.constants())
    if (const std::vector<ValueAtPath> Values = valuesOf(File, *Constant);
        !Values.empty()) {
      Case C(File.Pool, nullptr);
      Summary.Values.Results.emplace_back(setOf(C, Run(), Values, {})).Key =
          keyOf(*Constant);
    }
}

} // namespace launchlint
