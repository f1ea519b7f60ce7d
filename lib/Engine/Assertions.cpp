#include "Engine/Assertions.h"
#include "Engine/Operators.h"
#include "Program/SourceText.h"
#include "Program/Types.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

namespace {

/// Evaluates numbers, variables, members and built-in operators from tokens.
/// Anything else gives an empty value.
class ConditionReader {
public:
  ConditionReader(Machine &M, const Expr &Code) : M(M), Code(Code) {}

  /// Expands the macros that take no arguments.
  void append(ArrayRef<Token> Tokens, unsigned Depth = 0) {
    const ASTContext &Context = M.File.Context;
    Preprocessor *PP = M.File.Opts.Macros;
    for (const Token &T : Tokens) {
      std::string Text = Lexer::getSpelling(T, Context.getSourceManager(),
                                            Context.getLangOpts());
      const MacroInfo *Macro =
          PP && T.isAnyIdentifier() && Depth < limitOf(Tuning::MacroDepth)
              ? macroAt(*PP->getIdentifierInfo(Text), Code.getEndLoc(), *PP)
              : nullptr;
      if (Macro && Macro->isObjectLike())
        append(Macro->tokens(), Depth + 1);
      else
        Words.emplace_back(T.getKind(), std::move(Text));
    }
  }

  Value condition() {
    const Value Whole = Words.size() <= limitOf(Tuning::ConditionTokens)
                            ? expression(prec::LogicalOr)
                            : Value();
    return take(tok::r_paren) || take(tok::comma) ? Whole : Value();
  }

  SmallVector<Value> namedValues() {
    SmallVector<Value> Values;
    for (const std::string &Word : llvm::make_second_range(Words))
      if (const Region *Place = variableNamed(Word))
        Values.push_back(M.Store.read(M.S, Place));
    return Values;
  }

private:
  tok::TokenKind peek() const {
    return Next < Words.size() ? Words[Next].first : tok::eof;
  }
  bool take(tok::TokenKind Kind) { return peek() == Kind && ++Next; }

  const Region *variableNamed(StringRef Name) {
    for (const Binding &B : llvm::reverse(M.S.Store))
      if (const Region *Place = B.Root;
          Place->Kind == Storage::Local && Place->Frame == M.Top->Depth &&
          Place->Decl->getIdentifier() && Place->Decl->getName() == Name)
        return Place->Type->isReferenceType()
                   ? M.Store.target(B.Content.T,
                                    Place->Type.getNonReferenceType())
                   : Place;
    for (const DeclContext *Scope = M.Top->Step->Function; Scope;
         Scope = Scope->getParent())
      for (const NamedDecl *Named :
           Scope->isFileContext() || Scope->isRecord()
               ? Scope->lookup(&M.File.Context.Idents.get(Name))
               : DeclContext::lookup_result()) {
        if (const auto *Variable = dyn_cast<VarDecl>(Named))
          return M.Store.global(*Variable);
        if (const auto *Field = dyn_cast<FieldDecl>(Named);
            Field && M.Top->This && !isLambda(*M.Top->Step->Function))
          return M.Store.target(M.fieldAddress(M.Top->This, *Field),
                                Field->getType());
      }
    return nullptr;
  }

  Value variable() {
    const Region *Place = variableNamed(Words[Next++].second);
    while (Place && (peek() == tok::period || peek() == tok::arrow) &&
           Next + 1 < Words.size()) {
      if (Words[Next++].first == tok::arrow)
        Place = Place->Type->isPointerType()
                    ? M.Store.target(M.Store.read(M.S, Place).T,
                                     Place->Type->getPointeeType())
                    : nullptr;
      const FieldDecl *Field =
          Place ? fieldNamed(Place->Type, Words[Next++].second) : nullptr;
      Place = Field ? M.Store.field(Place, Field) : nullptr;
    }
    const Value Content = Place ? M.Store.read(M.S, Place) : Value();
    return Content && Content.T->isInteger() && !Content.T->is(Op::Address)
               ? Content
               : Value();
  }

  Value operand() {
    if (take(tok::exclaim)) {
      const Value Test = operand();
      return {Test ? M.Pool.negate(Test.T) : nullptr};
    }
    if (take(tok::l_paren)) {
      const Value Inner = expression(prec::LogicalOr);
      return take(tok::r_paren) ? Inner : Value();
    }
    if (take(tok::string_literal))
      return {M.Pool.boolean(true)};
    if (int64_t Number = 0; take(tok::numeric_constant))
      return {llvm::to_integer(StringRef(Words[Next - 1].second).rtrim("uUlL"),
                               Number)
                  ? M.Pool.constant(Number, Number > INT32_MAX
                                                ? LongType
                                                : IntType{32, true})
                  : nullptr};
    return tok::isAnyIdentifier(peek()) ? variable() : Value();
  }

  Value apply(StringRef Operator, const Term *A, const Term *B) {
    if (Operator == "&&" || Operator == "||") {
      A = M.Pool.convert(A, BoolType);
      B = M.Pool.convert(B, BoolType);
      return {Operator == "&&" ? M.Pool.both(A, B) : M.Pool.either(A, B)};
    }
    const IntType Common =
        A->isConstant() || B->Type.Bits > A->Type.Bits ? B->Type : A->Type;
    const QualType Integer = M.File.Context.LongTy;
    for (unsigned Kind = BO_Mul; Kind <= BO_Or; ++Kind)
      if (const auto Opcode = static_cast<BinaryOperatorKind>(Kind);
          Opcode != BO_Cmp && BinaryOperator::getOpcodeStr(Opcode) == Operator)
        return compute(M, Opcode, {M.Pool.convert(A, Common)},
                       {M.Pool.convert(B, Common)}, Integer, Integer, Code);
    return {};
  }

  Value expression(int Loosest) {
    Value Left = operand();
    while (Left) {
      const prec::Level Level = getBinOpPrecedence(
          peek(), /*GreaterThanIsOperator=*/true, /*CPlusPlus11=*/true);
      if (Level < Loosest)
        break;
      const StringRef Operator = Words[Next++].second;
      const Value Right = expression(Level + 1);
      Left = Right ? apply(Operator, Left.T, Right.T) : Right;
    }
    return Left;
  }

  Machine &M;
  const Expr &Code;
  std::vector<std::pair<tok::TokenKind, std::string>> Words;
  size_t Next = 0;
};

} // namespace

void assumeDisabledAssertion(Machine &M, const CastExpr &Discard) {
  const SourceManager &SM = M.File.Context.getSourceManager();
  if (!Discard.getEndLoc().isMacroID() ||
      !isa<IntegerLiteral>(Discard.getSubExpr()->IgnoreParens()))
    return;
  // The use of the macro may itself be in the argument of another.
  SourceLocation Loc = Discard.getEndLoc();
  CharSourceRange Use;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (!SM.isMacroArgExpansion(Loc))
      Use = SM.getImmediateExpansionRange(Loc);
  const std::vector<Token> Tokens =
      tokensOf({SM.getFileLoc(Use.getBegin()), SM.getFileLoc(Use.getEnd())},
               M.File.Context);
  if (Tokens.size() < 4 || Tokens.front().isNot(tok::raw_identifier) ||
      !Tokens.front().getRawIdentifier().contains_insensitive("assert"))
    return;
  ConditionReader Reader(M, Discard);
  Reader.append(ArrayRef(Tokens).drop_front(2));
  const Value Stated = Reader.condition();
  const Term *Holds = Stated ? M.Pool.convert(Stated.T, BoolType) : nullptr;
  if (!Holds)
    M.assumeUnknownTest(
        Reader.namedValues(),
        opaque(Cause::Unmodelled, "an assertion that is compiled out"));
  else
    M.require(Holds);
}

} // namespace launchlint
