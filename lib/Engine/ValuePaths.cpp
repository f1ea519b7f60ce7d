#include "Engine/ValuePaths.h"
#include "Engine/Engine.h"
#include "Engine/Operators.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

SmallVector<PathRoot> rootsOf(const FunctionDecl &Function, const Term *This,
                              ArrayRef<Value> Arguments) {
  SmallVector<PathRoot> Roots;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      This && Method && Method->isImplicitObjectMemberFunction())
    Roots.push_back({"this", Method->getThisType(), {This}});
  for (const auto [Parameter, Argument] :
       llvm::zip(Function.parameters(), Arguments))
    Roots.push_back({std::to_string(Parameter->getFunctionScopeIndex()),
                     Parameter->getType(), Argument});
  return Roots;
}

PathRoot *takeRoot(MutableArrayRef<PathRoot> Roots, StringRef &Path) {
  const StringRef Name = Path.take_while(llvm::isAlnum);
  Path = Path.drop_front(Name.size());
  PathRoot *Found = llvm::find_if(
      Roots, [&](const PathRoot &Root) { return Root.Name == Name; });
  return Found == Roots.end() ? nullptr : Found;
}

/// Those of its bases too, which a value holds as its own.
static SmallVector<const FieldDecl *> fieldsOf(QualType Type) {
  SmallVector<const FieldDecl *> Fields;
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->isUnion() ||
      Record->isInvalidDecl())
    return Fields;
  llvm::append_range(Fields, Record->getDefinition()->fields());
  for (const CXXBaseSpecifier &Base : Record->bases())
    llvm::append_range(Fields, fieldsOf(Base.getType()));
  return Fields;
}

static const FieldDecl *takeField(QualType Type, StringRef &Steps) {
  const StringRef Name = Steps.drop_front().take_until(
      [](char C) { return C == '.' || C == '['; });
  Steps = Steps.drop_front(1 + Name.size());
  for (const FieldDecl *Field : fieldsOf(Type))
    if (Field->getName() == Name)
      return Field;
  return nullptr;
}

Value readPath(Memory &Store, const State &S, Value From, QualType Type,
               StringRef Steps) {
  if (Steps.empty())
    return From;
  if (Steps.consume_front("[0]")) {
    const QualType Pointee = Type->getPointeeType();
    return Pointee.isNull() || From.T->Type != SizeType
               ? Value()
               : readPath(Store, S, Store.load(S, From.T, Pointee), Pointee,
                          Steps);
  }
  const FieldDecl *Field = takeField(Type, Steps);
  return Field ? readPath(Store, S, Store.memberOf(From, Field),
                          Field->getType(), Steps)
               : Value();
}

Value writePath(Machine &M, Value Whole, QualType Type, StringRef Steps,
                Value Content) {
  if (Steps.empty())
    return Type->isIntegralOrEnumerationType() && Content.T->isInteger()
               ? convert(M, Content, Type, {})
               : Whole;
  if (Steps.consume_front("[0]")) {
    if (const QualType Pointee = Type->getPointeeType();
        !Pointee.isNull() && Whole.T->Type == SizeType)
      M.Store.store(M.S, Whole.T, Pointee,
                    writePath(M, M.Store.load(M.S, Whole.T, Pointee), Pointee,
                              Steps, Content));
    return Whole;
  }
  const FieldDecl *Field = takeField(Type, Steps);
  if (!Field || Field->isBitField())
    return Whole;
  return M.Store.withMember(Whole, memberKeyOf(Field),
                            writePath(M, M.Store.memberOf(Whole, Field),
                                      Field->getType(), Steps, Content));
}

void flatten(Machine &M, const State &S, Value Whole, QualType Type,
             const std::string &Path, std::vector<ValueAtPath> &Into,
             unsigned Depth) {
  const Term *T = Whole.T;
  if (Type->isIntegralOrEnumerationType()) {
    if (T->isInteger())
      Into.emplace_back(Path, Whole);
    return;
  }
  // A pointer to numbers is an array more often than not.
  if (const QualType Pointee = Type->getPointeeType(); !Pointee.isNull()) {
    if (Depth == 0 && T->Type == SizeType && !T->isConstant() &&
        (Pointee->isRecordType() || Type->isReferenceType()))
      flatten(M, S, M.Store.load(S, T, Pointee), Pointee, Path + "[0]", Into,
              1);
    return;
  }
  if (!Type->isRecordType() || Depth > limitOf(Tuning::ExportedNesting) ||
      (M.File.Functions.isSystem(Type->getAsRecordDecl()) && !isDim3(Type)))
    return;
  const Term *Rest = T->is(Op::Aggregate) ? T->Operands[0] : T;
  const bool HasUnknownRest = Rest && Rest->is(Op::Symbol);
  if (HasUnknownRest)
    Into.emplace_back(Path, Value{Rest});
  for (const FieldDecl *Field :
       T->is(Op::Symbol) ? SmallVector<const FieldDecl *>() : fieldsOf(Type))
    if (Field->getIdentifier() &&
        (!HasUnknownRest || findMember(T, memberKeyOf(Field))))
      flatten(M, S, M.Store.memberOf(Whole, Field), Field->getType(),
              Path + "." + Field->getNameAsString(), Into, Depth + 1);
}

std::string pathOfInput(const Run &Body, const Term *Symbol) {
  if (Symbol == Body.This)
    return "this";
  if (const auto Parameter = llvm::find(Body.Parameters, Symbol);
      Parameter != Body.Parameters.end())
    return std::to_string(Parameter - Body.Parameters.begin());
  const StringRef Step = Symbol->Name;
  const bool IsStep = Step.empty() || Step == "[0]" ||
                      (Step.starts_with(".") && !Step.contains('('));
  const std::string Whole =
      Symbol->is(Op::Symbol) && Symbol->Operands[0] && IsStep
          ? pathOfInput(Body, Symbol->Operands[0])
          : "";
  return Whole.empty() ? Whole : Whole + Step.str();
}

} // namespace launchlint
