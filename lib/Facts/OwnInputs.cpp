#include "Facts/OwnInputs.h"
#include "Engine/Route.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {

static const Term *asInput(TermPool &Pool, const Term *Symbol,
                           llvm::DenseMap<const Term *, const Term *> &Made) {
  if (const Term *Known = Made.lookup(Symbol))
    return Known;
  const Term *Whole = Symbol->Operands[0];
  const Term *Twin =
      Whole ? Pool.part(asInput(Pool, Whole, Made), Symbol->PartKey,
                        Symbol->Type, Symbol->Name)
            : Pool.symbol(Input, Symbol->Type,
                          Symbol->Name.empty() ? "a caller's value"
                                               : Symbol->Name);
  return Made[Symbol] = Twin;
}

const CallStep &launchingCallOf(const LaunchState &Launch) {
  const CallStep *Step = Launch.Stack;
  while (Step->Caller && Step->Function->has(ir::Function::Lambda))
    Step = Step->Caller;
  return *Step;
}

std::optional<OwnInputs> withOwnInputs(TermPool &Pool,
                                       const LaunchState &Launch) {
  const CallStep *Step = &launchingCallOf(Launch);
  llvm::DenseMap<const Term *, const Term *> Twins;
  forEachSymbol(
      llvm::map_to_vector(Launch.sizes(), [](Value Size) { return Size.T; }),
      [&](const Term *Symbol) {
        // A number that is lost to a budget may well be a constant.
        const bool MayBeSpelled = Symbol->Why &&
                                  Symbol->Why->Kind != Cause::RunTime &&
                                  !Symbol->Operands[0];
        if (Symbol->has(Lost | Opaque) &&
            wholeOf(Symbol)->Id < Step->FirstTerm && !MayBeSpelled)
          asInput(Pool, Symbol, Twins);
      });
  if (Twins.empty())
    return std::nullopt;
  Substitution Rewrite(Pool, [&](const Term *T) {
    return T->has(Lost | Opaque) ? Twins.lookup(T) : T;
  });
  OwnInputs Own{Launch, Step->Function};
  for (Value &Each : llvm::concat<Value>(Own.Launch.Grid, Own.Launch.Block,
                                         Own.Launch.Arguments))
    if (Each.T->isInteger())
      Each.T = Rewrite.apply(Each.T);
  Own.Launch.SharedBytes.T = Rewrite.apply(Launch.SharedBytes.T);
  Own.Launch.Taken = nullptr;
  for (const Path *Step : stepsOf(Launch.Taken))
    Own.Launch.Taken =
        extend(Pool, Own.Launch.Taken, Rewrite.apply(Step->Condition),
               Step->Share, Step->ShareOfSurvivors);
  return Own;
}

} // namespace launchlint
