// Walking and printing terms.
#include "Symbolic/Term.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

namespace {

/// A set of terms. The outermost marks them, which is much faster than a table.
class Visited {
public:
  Visited() : Mark(Open++ == 0 ? ++LastMark : 0) {}
  ~Visited() { --Open; }
  Visited(const Visited &) = delete;
  Visited &operator=(const Visited &) = delete;

  bool add(const Term *T) {
    return Mark != 0 ? std::exchange(T->Visit, Mark) != Mark
                     : Table.insert(T).second;
  }

private:
  static inline thread_local unsigned Open = 0;
  static inline thread_local uint64_t LastMark = 0;

  const uint64_t Mark;
  llvm::SmallDenseSet<const Term *, 16> Table;
};

} // namespace

bool anyPart(llvm::ArrayRef<const Term *> Terms,
             llvm::function_ref<bool(const Term *)> Action) {
  llvm::SmallVector<const Term *, 16> Work(llvm::reverse(Terms));
  Visited Seen;
  while (!Work.empty()) {
    const Term *Next = Work.pop_back_val();
    if (!Seen.add(Next))
      continue;
    if (Action(Next))
      return true;
    for (const Term *Operand : llvm::reverse(Next->inputs()))
      Work.push_back(Operand);
    if (Next->is(Op::Aggregate))
      for (const Member &M : Next->Members)
        Work.push_back(M.Content.T);
  }
  return false;
}

void forEachSymbol(llvm::ArrayRef<const Term *> Terms,
                   llvm::function_ref<void(const Term *)> Action) {
  anyPart(Terms, [&](const Term *Part) {
    if (Part->is(Op::Symbol))
      Action(Part);
    return false;
  });
}

bool mentions(const Term *T, const Term *Part) {
  return Part && T && T->mayContain(Part) &&
         anyPart(T, [&](const Term *Other) { return Other == Part; });
}

static std::string nameOf(const Term *Symbol) {
  if (!Symbol->is(Op::Symbol) || Symbol->has(Lost))
    return "?";
  if (!Symbol->Operands[0])
    return Symbol->Name.empty() ? "?" : Symbol->Name.str();
  std::string Whole = nameOf(Symbol->Operands[0]);
  if (Whole == "?")
    return Whole;
  // What a pointer points to is its element 0. A reference is such a pointer.
  if (Whole.starts_with('&') && Symbol->Name == "[0]")
    return Whole.substr(1);
  if (Symbol->Name.starts_with(".") &&
      llvm::StringRef(Whole).ends_with("[0]")) {
    Whole.resize(Whole.size() - 3);
    return (Whole == "this" ? "" : Whole + "->") +
           Symbol->Name.drop_front().str();
  }
  return Whole + Symbol->Name.str();
}

namespace {
struct Spelling {
  const char *Operator;
  unsigned Precedence;
};
} // namespace

static Spelling spellingOf(Op Kind) {
  switch (Kind) {
  case Op::Mul:
    return {" * ", 9};
  case Op::Div:
  case Op::Ratio:
    return {" / ", 9};
  case Op::Rem:
    return {" % ", 9};
  case Op::Add:
    return {" + ", 8};
  case Op::Sub:
    return {" - ", 8};
  case Op::Shl:
    return {" << ", 7};
  case Op::Shr:
    return {" >> ", 7};
  case Op::Less:
    return {" < ", 6};
  case Op::Equal:
    return {" == ", 6};
  case Op::BitAnd:
    return {" & ", 5};
  case Op::BitXor:
    return {" ^ ", 4};
  case Op::BitOr:
    return {" | ", 3};
  case Op::And:
    return {" && ", 2};
  default:
    return {" || ", 1};
  }
}

static std::string print(const Term *T, unsigned Outer, unsigned Depth) {

  constexpr unsigned Unary = 10;
  if (T->isText())
    return '"' + T->Name.str() + '"';
  if (T->isConstant())
    return T->Type.Signed ? std::to_string(T->Number)
                          : std::to_string(static_cast<uint64_t>(T->Number));
  if (T->inputs().empty())
    return nameOf(T);
  if (Depth > limitOf(Tuning::FormulaDepth) || T->is(Op::AfterLoop))
    return "?";
  const auto [A, B, C] = T->Operands;
  const auto Part = [&](const Term *Operand, unsigned Precedence) {
    return print(Operand, Precedence, Depth + 1);
  };
  const auto Compare = [&](const Term *Left, const char *Operator,
                           const Term *Right) {
    const unsigned Own = spellingOf(Op::Less).Precedence;
    const std::string Text =
        Part(Left, Own + 1) + Operator + (Right ? Part(Right, Own + 1) : "0");
    return Own < Outer ? "(" + Text + ")" : Text;
  };
  if (T->is(Op::Convert))
    return T->Type == BoolType ? Compare(A, " != ", nullptr)
                               : print(A, Outer, Depth);
  const bool IsNot = T->is(Op::Not);
  const auto [Left, Right, Unused] = (IsNot ? A : T)->Operands;
  if ((IsNot ? A : T)->is(Op::Less))
    return Left->isConstant() ? Compare(Right, IsNot ? " <= " : " > ", Left)
                              : Compare(Left, IsNot ? " >= " : " < ", Right);
  if (IsNot && A->is(Op::Equal))
    return Compare(Left, " != ", Right);
  if (IsNot && (A->is(Op::Convert) || A->Type != BoolType))
    return Compare(A->is(Op::Convert) ? Left : A, " == ", nullptr);
  if (IsNot)
    return "!" + Part(A, Unary);
  if (T->is(Op::Select)) {
    const bool Less = A->is(Op::Less);
    if (Less && A->Operands[0] == B && A->Operands[1] == C)
      return "min(" + Part(C, 0) + ", " + Part(B, 0) + ")";
    if (Less && A->Operands[0] == C && A->Operands[1] == B)
      return "max(" + Part(C, 0) + ", " + Part(B, 0) + ")";
    const std::string Text =
        Part(A, 1) + " ? " + Part(B, 1) + " : " + Part(C, 0);
    return Outer ? "(" + Text + ")" : Text;
  }
  const Spelling S = spellingOf(T->Kind);
  const std::string Text =
      Part(A, S.Precedence) + S.Operator + Part(B, S.Precedence + 1);
  return S.Precedence < Outer ? "(" + Text + ")" : Text;
}

std::string describe(const Term *T) { return print(T, 0, 0); }

static bool isSourceText(llvm::StringRef Text) {
  // A choice has spaces on both sides of its question mark.
  for (size_t At = Text.find('?'); At != Text.npos; At = Text.find('?', At + 1))
    if (At < 2 || !Text.substr(At - 1).starts_with(" ? ") ||
        llvm::StringRef("+-*/%<>=&|^?:,").contains(Text[At - 2]))
      return false;
  return !Text.empty() && !Text.contains("...") && !Text.starts_with("&");
}

std::string wordsFor(const Term *T) {
  const std::string Text = describe(T);
  return Text.size() <= limitOf(Tuning::FormulaLength) && isSourceText(Text)
             ? Text
             : "";
}

void nameAfter(const Term *T, llvm::StringRef Variable) {
  if (T->is(Op::Convert) || (T->is(Op::Aggregate) && T->Operands[0]))
    return nameAfter(T->Operands[0], Variable);
  if (T->is(Op::Select) && !T->isInteger() &&
      T->Depth <= limitOf(Tuning::FormulaDepth))
    for (const Term *Arm : T->inputs().drop_front())
      nameAfter(Arm, Variable);
  if (T->is(Op::Symbol) && !T->Operands[0] && T->has(Input | Opaque) &&
      !T->Name.starts_with("&") && !isSourceText(T->Name))
    const_cast<Term *>(T)->Name = Variable;
}

std::string describe(const Loss &Why) {
  const std::string Quoted = "'" + Why.Detail.str() + "'";
  switch (Why.Kind) {
  case Cause::Budget:
    return "code beyond the budget " + Quoted;
  case Cause::Unparsed:
    return Why.Detail.empty() ? "code that did not parse"
                              : "a call of " + Quoted + " that did not parse";
  case Cause::Dependent:
    return "a template that nothing instantiates";
  case Cause::Elsewhere:
    return Quoted + ", whose definition was not seen";
  case Cause::SideEffect:
    return "memory that " + Quoted + " may have changed";
  case Cause::RunTime:
    return "a run-time value";
  case Cause::None:
  case Cause::Unmodelled:
    break;
  }
  return Why.Detail.str();
}

} // namespace launchlint
