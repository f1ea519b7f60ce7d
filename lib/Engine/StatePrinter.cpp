#include "Engine/StatePrinter.h"
#include "Symbolic/Bounds.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static std::string placeText(Location Loc) {
  return Loc.place().File + ":" + std::to_string(Loc.Line) + ":" +
         std::to_string(Loc.Column);
}

void StatePrinter::started(State & /*S*/, const Position &At) {
  if (const ir::Function &Root = *At.Stack->Function;
      !Root.Name.empty() && Root.Name == Env.Opts.DebugFunction)
    print(Root, *Env.Opts.Debug);
}

std::string StatePrinter::beliefOf(const Term *T) const {
  if (T->is(Op::Aggregate))
    return "{" +
           llvm::join(llvm::map_range(T->Members,
                                      [&](const Member &Part) {
                                        return beliefOf(Part.Content.T);
                                      }),
                      ", ") +
           "}";
  if (const ir::Function *Function = functionOf(T))
    return Function->Name.str();
  if (T->is(Op::Address))
    return T->Place->root()->Decl
               ? "an address in " + T->Place->root()->Decl->Name.str()
               : "an address";
  if (!(T->ValueSources & (Lost | Opaque)))
    return describe(T);
  const Location Loc = locationOf(*T->Why);
  return "unknown: " + describe(*T->Why) +
         (Loc.isValid() ? ", at line " + std::to_string(Loc.Line) : "");
}

void StatePrinter::explained(const State &S, const Term *T,
                             const Position &At) {
  SuccessAssumption Success(Env.Pool, S.Taken);
  // One write, as workers share the stream.
  *Env.Opts.Debug << placeText(At.Loc) +
                         ": value: " + beliefOf(Success.apply(T)) + "\n";
}

void StatePrinter::enteredBlock(const State &S, uint32_t Block,
                                const Position &At) {
  const ir::Function &Function = *At.Stack->Function;
  if (Env.Opts.DebugFunction.empty() ||
      Function.Name.str() != Env.Opts.DebugFunction)
    return;
  std::string Text =
      placeText(At.Loc.isValid() ? At.Loc : Function.Extent.Last) +
      ": state at block " + std::to_string(Block) + "\n";
  for (const Term *Condition : conditionsOf(S.Taken))
    Text += "  given " + describe(Condition) + "\n";
  for (const Binding &B : S.Store)
    if (B.Root->Decl &&
        (B.Root->Frame == At.Depth || B.Root->Kind == Storage::Global))
      Text += "  " + B.Root->Decl->Name.str() + " = " + beliefOf(B.Content.T) +
              "\n";
  for (const PendingError &Error : S.Errors)
    Text += "  error " + std::to_string(Error.Source) + " is unread" +
            (Error.Unread->isTrue() ? "" : " if " + describe(Error.Unread)) +
            "\n";
  *Env.Opts.Debug << Text;
}

} // namespace launchlint
