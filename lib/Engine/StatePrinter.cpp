#include "Engine/StatePrinter.h"
#include "Symbolic/Bounds.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

std::string StatePrinter::placeText(SourceLocation Loc) const {
  const SourceManager &SM = File.Context.getSourceManager();
  return SM.getFileLoc(Loc).printToString(SM);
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
  if (const FunctionDecl *Function = functionOf(T))
    return Function->getNameAsString();
  if (T->is(Op::Address))
    return T->Place->root()->Decl
               ? "an address in " + T->Place->root()->Decl->getNameAsString()
               : "an address";
  if (!(T->ValueSources & (Lost | Opaque)))
    return describe(T);
  const SourceLocation Loc = locationOf(*T->Why);
  return "unknown: " + describe(*T->Why) +
         (Loc.isValid()
              ? ", at line " + std::to_string(File.Context.getSourceManager()
                                                  .getExpansionLineNumber(Loc))
              : "");
}

void StatePrinter::explained(const State &S, const Term *T,
                             const Position &At) {
  SuccessAssumption Success(File.Pool, S.Taken);
  // One write, as workers share the stream.
  *File.Opts.Debug << placeText(At.Loc) +
                          ": value: " + beliefOf(Success.apply(T)) + "\n";
}

void StatePrinter::enteredBlock(const State &S, const CFGBlock &Block,
                                const Position &At) {
  const FunctionDecl &Function = *At.Stack->Function;
  if (File.Opts.DebugFunction.empty() ||
      Function.getNameAsString() != File.Opts.DebugFunction)
    return;
  const auto First =
      Block.empty() ? std::nullopt : Block.front().getAs<CFGStmt>();
  std::string Text = placeText(First ? First->getStmt()->getBeginLoc()
                                     : Function.getEndLoc()) +
                     ": state at block " + std::to_string(Block.getBlockID()) +
                     "\n";
  for (const Term *Condition : conditionsOf(S.Taken))
    Text += "  given " + describe(Condition) + "\n";
  for (const Binding &B : S.Store)
    if (B.Root->Decl &&
        (B.Root->Frame == At.Depth || B.Root->Kind == Storage::Global))
      Text += "  " + B.Root->Decl->getNameAsString() + " = " +
              beliefOf(B.Content.T) + "\n";
  for (const PendingError &Error : S.Errors)
    Text += "  error " + std::to_string(Error.Source) + " is unread" +
            (Error.Unread->isTrue() ? "" : " if " + describe(Error.Unread)) +
            "\n";
  *File.Opts.Debug << Text;
}

} // namespace launchlint
