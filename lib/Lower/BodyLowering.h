// Turns one function's control-flow graph into blocks of instructions.
#ifndef LAUNCHLINT_LOWER_BODYLOWERING_H
#define LAUNCHLINT_LOWER_BODYLOWERING_H

#include "Lower/Entities.h"
#include "Syntax/FunctionGraph.h"

namespace launchlint {

class BodyLowering {
public:
  /// With no \p Info the code stands in no function, and has no branches.
  BodyLowering(Entities &All, const FunctionInfo *Info);

  std::unique_ptr<ir::Body> lowerFunction(bool WithCode);
  /// Of a variable, or the default of a field or a parameter.
  std::unique_ptr<ir::Body> lowerInitialiser(const clang::ValueDecl &Named);
  std::unique_ptr<ir::Body> lowerAlone(const LaunchSite &Launch);

private:
  using ValueId = ir::ValueId;
  using Expr = clang::Expr;
  friend class AssertionLowering;

  ValueId emit(ir::Instruction Step);
  /// With the type and the place of \p E.
  ValueId emit(const Expr &E, ir::Instruction Step);
  Location at(clang::SourceLocation Loc) {
    return IsQuiet ? Location() : All.locationOf(Loc);
  }
  TypeRef typeFor(clang::QualType Type) { return All.typeFor(Type); }
  ValueId lost(clang::QualType Type, Provenance Why);
  ValueId lost(const Expr &E, Provenance Why);
  ValueId unread(const Expr &E);
  ValueId number(int64_t Number, clang::QualType Type);
  ValueId convert(ValueId From, clang::QualType To,
                  clang::SourceLocation Loc = {});
  ValueId assigned(ValueId Content, clang::SourceLocation Loc,
                   const clang::ValueDecl &Named);
  void havoc(ValueId Address, Provenance Why);

  // Blocks.cpp
  void lowerBlock(const clang::CFGBlock &Block, ir::Block &Made);
  void lowerElement(const clang::CFGElement &Element);
  void markGapsBefore(const clang::Stmt &Code);
  void lowerAssembly(const clang::AsmStmt &Assembly);
  void lowerExit(const clang::CFGBlock &Block, ir::Block &Made);
  void lowerLoops();
  void describeDeviceCode();
  std::unique_ptr<ir::Body> finishStraight();

  // Expressions.cpp. The value of a glvalue is its address.
  ValueId lower(const Expr &E);
  /// What \p E was given, or else its lowering here and now.
  ValueId valueOf(const Expr *E);
  ValueId rvalueOf(const Expr *E);
  /// For an expression that many places share, such as a default argument.
  ValueId lowerAnew(const Expr &E);
  ValueId load(ValueId Address, const Expr &Place, bool MayBeValue = false);
  ValueId constantAt(const Expr &E, uint16_t Flags = 0);
  std::optional<ValueId> fromConstant(const clang::APValue &Known,
                                      clang::QualType Type, Location At);
  ValueId preferConstant(const Expr &E, ValueId Ours);
  ValueId lowerName(const clang::ValueDecl &Named, const Expr &Code);
  ValueId lowerVariable(const clang::VarDecl &Variable, const Expr &Code);
  ValueId addressOf(const clang::VarDecl &Variable, bool IsGlobal);
  ValueId fieldOf(ValueId Object, const clang::FieldDecl &Field);
  const clang::FieldDecl *captureOf(const clang::ValueDecl *Named) const;
  ValueId lowerThis();
  ValueId lowerMember(const clang::MemberExpr &E);
  ValueId lowerCoordinate(const clang::PseudoObjectExpr &E);

  // Operators.cpp
  ValueId lowerCast(const clang::CastExpr &E);
  ValueId lowerConditional(const clang::AbstractConditionalOperator &E);
  ValueId lowerUnary(const clang::UnaryOperator &E);
  ValueId lowerBinary(const clang::BinaryOperator &E);
  bool mayOverflow(const clang::BinaryOperator &E) const;
  ValueId lowerAssignment(const clang::BinaryOperator &E);
  /// \p Step has the result's type, its place and its flags.
  ValueId compute(clang::BinaryOperatorKind Operator, ValueId A, ValueId B,
                  clang::QualType Left, clang::QualType Right,
                  ir::Instruction Step);
  void noteAddressTaken(const Expr &Place);

  // Objects.cpp
  void declare(const clang::VarDecl &Variable);
  ValueId initialiserOf(const clang::VarDecl &Variable);
  void initialiseMember(const clang::CXXCtorInitializer &Initializer);
  ValueId construct(const clang::CXXConstructExpr &E);
  ValueId withMember(ValueId Whole, const clang::FieldDecl &Field,
                     ValueId Content);
  std::array<ValueId, 3> axesOf(ValueId Dim3, clang::QualType Type);
  ValueId makeDim3(llvm::ArrayRef<const Expr *> Arguments,
                   clang::QualType Type);
  ValueId makeList(const Expr &E, llvm::ArrayRef<const Expr *> Entries);
  ValueId makeInitializerList(const clang::CXXStdInitializerListExpr &E);
  ValueId makeLambda(const clang::LambdaExpr &E);
  ValueId makeNew(const clang::CXXNewExpr &E);
  ValueId bindTemporary(const clang::CXXBindTemporaryExpr &E);
  void destroy(const clang::CFGImplicitDtor &Element);
  void destroy(clang::QualType Type, clang::SourceLocation Loc,
               llvm::function_ref<ValueId()> Object);

  // Calls.cpp
  ValueId lowerCall(const clang::CallExpr &E);
  ValueId emitCall(const Expr &E, const clang::FunctionDecl *Callee,
                   llvm::ArrayRef<const Expr *> Arguments,
                   ir::Instruction Step);
  ValueId lowerBroken(const Expr &E);
  ValueId callUnresolved(const Expr &E, llvm::StringRef Name,
                         llvm::ArrayRef<const Expr *> Arguments);
  ValueId lowerLaunch(const LaunchSite &Launch);
  std::array<ValueId, 3> axesOf(llvm::ArrayRef<const Expr *> Written);
  std::unique_ptr<ir::Detail>
  detailOf(const Expr &Call, const clang::FunctionDecl &In, bool MayBeBlamed);

  // Assertions.cpp
  /// If \p Discard is all that is left of an assertion, reads the condition
  /// from the text: it states a contract even where NDEBUG has compiled it out.
  void assumeDisabledAssertion(const clang::CastExpr &Discard);

  Entities &All;
  clang::ASTContext &Context;
  const FunctionInfo *const Info;
  const clang::FunctionDecl *const Function;
  const Unparsed *const Gaps;
  /// Only the GPU runs it, so no note and no fix will speak of its values.
  const bool IsQuiet;
  std::optional<FunctionGraph> Graph;
  std::unique_ptr<ir::Body> Out = std::make_unique<ir::Body>();
  std::vector<uint32_t> BlockIndices;
  llvm::DenseMap<const clang::Stmt *, ValueId> Values, Loaded;
  /// The statements of which some part has been lowered, if their gaps are
  /// marked.
  llvm::DenseSet<const clang::Stmt *> Started;
  /// For each temporary that is to be destroyed: its address, and its mark.
  llvm::DenseMap<const clang::Stmt *, std::pair<ValueId, ValueId>> Temporaries;
  /// The parameters, and the variables that have been declared so far.
  std::vector<const clang::VarDecl *> Locals;
  /// How deep `valueOf` is on the native stack, and how much it has lowered.
  unsigned Nesting = 0, Detached = 0;
  bool HasThis;
};

/// Why an expression that is not lowered has no known value.
Provenance whyUnread(const clang::Expr &E);
/// The expression that \p E merely wraps, or null.
const clang::Expr *wrappedBy(const clang::Expr *E);
/// The name of a callee, as "Class::name" where a dependent call tells the
/// class.
std::string scopedCalleeName(const clang::Expr *Callee);

} // namespace launchlint

#endif
