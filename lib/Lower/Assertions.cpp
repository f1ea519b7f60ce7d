// Reads the condition of an assertion that is compiled out from its text.
#include "Lower/BodyLowering.h"
#include "Syntax/SourceText.h"
#include "Syntax/Types.h"
#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace launchlint {

using ir::Opcode;
using ir::ValueId;

/// Lowers numbers, variables, members and built-in operators from tokens.
class AssertionLowering {
public:
  AssertionLowering(BodyLowering &Body, const Expr &Code)
      : Body(Body), Context(Body.Context), Code(Code) {}

  /// Expands the macros that take no arguments.
  void append(ArrayRef<Token> Tokens, unsigned Depth = 0) {
    Preprocessor &PP = Body.All.Macros;
    for (const Token &T : Tokens) {
      std::string Text = Lexer::getSpelling(T, Context.getSourceManager(),
                                            Context.getLangOpts());
      const MacroInfo *Macro =
          T.isAnyIdentifier() && Depth < limitOf(Tuning::MacroDepth)
              ? macroAt(*PP.getIdentifierInfo(Text), Code.getEndLoc(), PP)
              : nullptr;
      if (Macro && Macro->isObjectLike())
        append(Macro->tokens(), Depth + 1);
      else
        Words.emplace_back(T.getKind(), std::move(Text));
    }
  }

  void assume() {
    if (const Operand Whole = Words.size() <= limitOf(Tuning::ConditionTokens)
                                  ? expression(prec::LogicalOr)
                                  : Operand();
        Whole && (take(tok::r_paren) || take(tok::comma))) {
      Body.emit({.Kind = Opcode::Require, .Operands = {Whole.Id}});
      return;
    }
    ir::Instruction Tested{.Kind = Opcode::AssumeTested,
                           .At = Body.at(Code.getExprLoc()),
                           .Text = "an assertion that is compiled out"};
    for (const std::string &Word : llvm::make_second_range(Words))
      if (const Operand Place = variableNamed(Word))
        Tested.Operands.push_back(read(Place).Id);
    Body.emit(std::move(Tested));
  }

private:
  /// A value or an address; empty for what is not understood.
  struct Operand {
    ValueId Id = ir::NoValue;
    QualType Type;
    bool IsNumber = false;

    explicit operator bool() const { return Id != ir::NoValue; }
  };

  tok::TokenKind peek() const {
    return Next < Words.size() ? Words[Next].first : tok::eof;
  }
  bool take(tok::TokenKind Kind) { return peek() == Kind && ++Next; }
  Operand read(Operand Place) {
    return {Body.emit({.Kind = Opcode::Read,
                       .Type = Body.typeFor(Place.Type),
                       .Operands = {Place.Id}}),
            Place.Type};
  }

  Operand variableNamed(StringRef Name) {
    for (const VarDecl *Local : llvm::reverse(Body.Locals))
      if (Local->getIdentifier() && Local->getName() == Name) {
        const Operand Place{Body.addressOf(*Local, Local->hasGlobalStorage()),
                            Local->getType()};
        return {Place.Type->isReferenceType() ? read(Place).Id : Place.Id,
                Place.Type.getNonReferenceType()};
      }
    for (const DeclContext *Scope = Body.Function; Scope;
         Scope = Scope->getParent())
      for (const NamedDecl *Named :
           Scope->isFileContext() || Scope->isRecord()
               ? Scope->lookup(&Context.Idents.get(Name))
               : DeclContext::lookup_result()) {
        if (const auto *Variable = dyn_cast<VarDecl>(Named))
          return {Body.addressOf(*Variable, true), Variable->getType()};
        if (const auto *Field = dyn_cast<FieldDecl>(Named);
            Field && Body.HasThis && !isLambda(*Body.Function))
          return {Body.fieldOf(Body.lowerThis(), *Field),
                  Field->getType().getNonReferenceType()};
      }
    return {};
  }

  Operand variable() {
    Operand Place = variableNamed(Words[Next++].second);
    while (Place && (peek() == tok::period || peek() == tok::arrow) &&
           Next + 1 < Words.size()) {
      if (Words[Next++].first == tok::arrow)
        Place = {read(Place).Id, Place.Type->getPointeeType()};
      const FieldDecl *Field = fieldNamed(Place.Type, Words[Next++].second);
      Place = Field ? Operand{Body.fieldOf(Place.Id, *Field),
                              Field->getType().getNonReferenceType()}
                    : Operand();
    }
    return Place && intTypeOf(Place.Type, Context).Bits ? read(Place)
                                                        : Operand();
  }

  Operand operand() {
    if (take(tok::exclaim)) {
      const Operand Test = operand();
      return Test ? Operand{Body.emit(
                                {.Kind = Opcode::Not, .Operands = {Test.Id}}),
                            Context.BoolTy}
                  : Test;
    }
    if (take(tok::l_paren)) {
      const Operand Inner = expression(prec::LogicalOr);
      return take(tok::r_paren) ? Inner : Operand();
    }
    if (take(tok::string_literal))
      return {Body.number(1, Context.BoolTy), Context.BoolTy};
    if (int64_t Number = 0; take(tok::numeric_constant)) {
      if (!llvm::to_integer(StringRef(Words[Next - 1].second).rtrim("uUlL"),
                            Number))
        return {};
      const QualType Type = Number > INT32_MAX ? Context.LongTy : Context.IntTy;
      return {Body.number(Number, Type), Type, /*IsNumber=*/true};
    }
    return tok::isAnyIdentifier(peek()) ? variable() : Operand();
  }

  Operand apply(StringRef Operator, Operand A, Operand B) {
    const QualType Wider = A.IsNumber || intTypeOf(B.Type, Context).Bits >
                                             intTypeOf(A.Type, Context).Bits
                               ? B.Type
                               : A.Type;
    for (unsigned Kind = BO_Mul; Kind <= BO_LOr; ++Kind)
      if (const auto Known = static_cast<BinaryOperatorKind>(Kind);
          Known != BO_Cmp && BinaryOperator::getOpcodeStr(Known) == Operator) {
        const QualType Common =
            BinaryOperator::isLogicalOp(Known) ? Context.BoolTy : Wider;
        const QualType Result =
            BinaryOperator::isComparisonOp(Known) ? Context.BoolTy : Common;
        const ValueId Left = Body.convert(A.Id, Common);
        return {Body.compute(Known, Left, Body.convert(B.Id, Common),
                             Context.LongTy, Context.LongTy,
                             {.Type = Body.typeFor(Result)}),
                Result, A.IsNumber && B.IsNumber};
      }
    return {};
  }

  Operand expression(int Loosest) {
    Operand Left = operand();
    while (Left) {
      const prec::Level Level = getBinOpPrecedence(
          peek(), /*GreaterThanIsOperator=*/true, /*CPlusPlus11=*/true);
      if (Level < Loosest)
        break;
      const StringRef Operator = Words[Next++].second;
      const Operand Right = expression(Level + 1);
      Left = Right ? apply(Operator, Left, Right) : Right;
    }
    return Left;
  }

  BodyLowering &Body;
  ASTContext &Context;
  const Expr &Code;
  std::vector<std::pair<tok::TokenKind, std::string>> Words;
  size_t Next = 0;
};

void BodyLowering::assumeDisabledAssertion(const CastExpr &Discard) {
  const SourceManager &SM = All.SM;
  if (!Function || !Discard.getEndLoc().isMacroID() ||
      !isa<IntegerLiteral>(Discard.getSubExpr()->IgnoreParens()))
    return;
  // The use of the macro may itself be in the argument of another.
  CharSourceRange Use;
  for (SourceLocation Loc = Discard.getEndLoc(); Loc.isMacroID();
       Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (!SM.isMacroArgExpansion(Loc))
      Use = SM.getImmediateExpansionRange(Loc);
  const std::vector<Token> Tokens = tokensOf(
      {SM.getFileLoc(Use.getBegin()), SM.getFileLoc(Use.getEnd())}, Context);
  if (Tokens.size() < 4 || Tokens.front().isNot(tok::raw_identifier) ||
      !Tokens.front().getRawIdentifier().contains_insensitive("assert"))
    return;
  AssertionLowering Reader(*this, Discard);
  Reader.append(ArrayRef(Tokens).drop_front(2));
  Reader.assume();
}

} // namespace launchlint
