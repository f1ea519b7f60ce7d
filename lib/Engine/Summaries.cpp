#include "Engine/Summaries.h"
#include "Engine/Interpreter.h"
#include "Summary/Formulas.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

static const ValueSet *resultsOf(const Machine &M, const NamedDecl &Named) {
  const std::vector<ValueSet> &Told = M.File.Opts.Imported.Results;
  if (Told.empty())
    return nullptr;
  const FunctionDecl *Function = Named.getAsFunction();
  const std::string Key =
      Function ? keyOf(*Function) : keyOf(cast<VarDecl>(Named));
  const auto Found = llvm::find_if(Told, [&](const ValueSet &Set) {
    return mayBeSame(Set.Key, Key) &&
           (!Function || Set.Instance == instanceNameOf(*Function));
  });
  return Found == Told.end() ? nullptr : &*Found;
}

/// The value with a trace of its notes, which leads on to \p Inputs.
static Value tracedValue(TermPool &Pool, const Term *T, const PathValue &Told,
                         ArrayRef<Value> Inputs) {
  Value Traced{T};
  const auto Add = [&](Value Other, const Remark *Note) {
    Traced.Why = Pool.make<Trace>(Trace{
        .Kind = Step::Imported, .From = Traced, .Other = Other, .Told = Note});
  };
  for (const Value &Input : Inputs)
    Add(Input, nullptr);
  for (const Remark &Note : Told.Notes)
    Add({}, &Note);
  return Traced;
}

/// Writes the set's values to \p Roots, and assumes its conditions.
static void apply(Machine &M, const ValueSet &Told,
                  ArrayRef<const Term *> Terms, MutableArrayRef<PathRoot> Roots,
                  ArrayRef<Value> Inputs) {
  for (const PathValue &Each : Told.Values) {
    StringRef Steps = Each.Path;
    const Term *T = Terms[Each.Node];
    const FormulaNode &Node = Told.Nodes[Each.Node];
    const ArrayRef<Value> Used =
        Node.Operands.empty() && Node.Path.empty() ? ArrayRef<Value>() : Inputs;
    if (PathRoot *Root = takeRoot(Roots, Steps))
      Root->Content = writePath(M, Root->Content, Root->Type, Steps,
                                tracedValue(M.Pool, T, Each, Used));
  }
  for (const uint32_t Node : Told.Conditions) {
    M.Alive &= !Terms[Node]->isFalse();
    if (!Terms[Node]->isConstant())
      M.S.Taken = extend(M.Pool, M.S.Taken, Terms[Node]);
  }
}

static const Term *noInput(StringRef /*Path*/) { return nullptr; }

Value callElsewhere(Interpreter &I, const Invocation &Call) {
  Machine &M = I.M;
  const FunctionDecl &Callee = *Call.Callee;
  const Provenance From = definedElsewhere(M.Pool, Callee);
  M.notify(&Observer::callingElsewhere, M.S, Call, M.positionOf(Call.Loc));
  const ValueSet *Told = resultsOf(M, Callee);
  if (!Told && Callee.getReturnType()->isVoidType())
    I.Unseen.suspectGuard(Call.Written, From);
  if (!Told) {
    for (const Value &Argument : Call.Arguments)
      if (Argument.T->isInteger() && !Argument.T->isConstant())
        M.Log->HandedAway.try_emplace(M.Pool.widened(Argument.T),
                                      M.Pool.symbol(From, NoType)->Why);
    return I.Unseen.skip(Call, nullptr, From);
  }

  SmallVector<PathRoot> Roots = rootsOf(Callee, Call.This, Call.Arguments);
  SmallVector<Value> Inputs;

  std::vector<const Term *> Terms =
      readFormulas(M.Pool, Told->Nodes, [&](StringRef Path) -> const Term * {
        const PathRoot *Root = takeRoot(Roots, Path);
        const Value Input =
            Root ? readPath(M.Store, M.S, Root->Content, Root->Type, Path)
                 : Value();
        if (Input)
          Inputs.push_back(Input);
        return Input.T;
      });
  SmallVector<std::pair<const PathRoot *, Value>> Before;
  for (const PathRoot &Root : Roots)
    if (const Value Object =
            llvm::is_contained(Told->Kept, Root.Name)
                ? readPath(M.Store, M.S, Root.Content, Root.Type, "[0]")
                : Value())
      Before.emplace_back(&Root, Object);

  const Value Unknown = I.Unseen.skip(Call, nullptr, From);
  for (const auto &[Root, Object] : Before)
    M.Store.store(M.S, Root->Content.T, Root->Type->getPointeeType(), Object);
  // Two calls that gave one unknown still give one value, guards and all.
  if (const Term *&Earlier = M.PureResults[{Told, Unknown.T}];
      !Told->Values.empty() && Told->Values.front().Path == "result")
    Terms[Told->Values.front().Node] = Earlier =
        Earlier ? Earlier : Terms[Told->Values.front().Node];
  Roots.push_back({"result", Callee.getReturnType(), Unknown});
  apply(M, *Told, Terms, Roots, Inputs);
  return Roots.back().Content;
}

Value importConstant(Machine &M, const VarDecl &Global) {
  const ValueSet *Told =
      Global.getType().isConstQualified() ? resultsOf(M, Global) : nullptr;
  if (!Told)
    return {};
  PathRoot Root{"result", Global.getType(),
                M.Store.unknown(definedElsewhere(M.Pool, Global),
                                Global.getType(), Global.getName())};
  apply(M, *Told, readFormulas(M.Pool, Told->Nodes, noInput), Root, {});
  return Root.Content;
}

void importArguments(Machine &M, const ValueSet &Call,
                     MutableArrayRef<PathRoot> Roots) {
  apply(M, Call, readFormulas(M.Pool, Call.Nodes, noInput), Roots, {});
}

void recordResults(Machine &M, const FunctionDecl &Function,
                   ArrayRef<PathRoot> Roots) {
  Run &Result = M.Result;
  Result.Returning = M.S.Taken;
  if (const QualType Type = Function.getReturnType();
      Type->getPointeeType().isNull() && !isStatus(Type))
    flatten(M, M.S, M.Store.read(M.S, M.Store.returnSlot(Function, 0)), Type,
            "result", Result.Results);
  for (const PathRoot &Root : Roots) {
    const Region *Object =
        Root.Content.T->is(Op::Address) ? Root.Content.T->Place : nullptr;
    if (!Object || Object->Type->isVoidType() || Object->Type->isFunctionType())
      continue;
    const Value Now = M.Store.read(M.S, Object);
    const Term *Then = M.Store.read(State(), Object).T;
    std::vector<ValueAtPath> Changes;
    if (Now.T != Then)
      flatten(M, M.S, Now, Object->Type, Root.Name + "[0]", Changes, 1);
    // A member that is no number may have changed too, and nothing would say
    // so.
    const auto IsTold = [&](const Member &Part) {
      return llvm::any_of(Changes,
                          [&](const ValueAtPath &Change) {
                            return Change.second.T == Part.Content.T;
                          }) ||
             (Part.Content.T->is(Op::Aggregate) &&
              !Part.Content.T->Operands[0] &&
              isDim3(static_cast<const ValueDecl *>(Part.Key)->getType()));
    };
    if (!Object->root()->Escaped &&
        (Now.T == Then ||
         (Now.T->is(Op::Aggregate) && Now.T->Operands[0] == Then &&
          Object->Type->isRecordType() &&
          !M.File.Functions.isSystem(Object->Type->getAsRecordDecl()) &&
          llvm::all_of(Now.T->Members, IsTold))))
      Result.Kept.push_back(Root.Name);
    llvm::append_range(Result.Results, Changes);
  }
}

void CallRecorder::callingElsewhere(const State &S, const Invocation &Call,
                                    const Position & /*At*/) {
  OutgoingCall Made{Call.Callee, S.Taken, Call.Loc, {}};
  for (const PathRoot &Root :
       rootsOf(*Call.Callee, Call.This, Call.Arguments)) {
    Value Argument = Root.Content;
    if (unsigned Index = 0; llvm::to_integer(Root.Name, Index) &&
                            Index < Call.Written.size() &&
                            !isa<CXXDefaultArgExpr>(Call.Written[Index]))
      Argument = through(M.Pool, Step::Passed, Argument,
                         Call.Written[Index]->getExprLoc(),
                         Call.Callee->getParamDecl(Index));
    flatten(M, S, Argument, Root.Type, Root.Name, Made.Arguments);
  }
  if (!Made.Arguments.empty())
    M.Result.Calls.push_back(std::move(Made));
}

} // namespace launchlint
