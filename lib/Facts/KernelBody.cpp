// Runs a kernel, and says how far what it found can be trusted.
#include "Facts/KernelBody.h"
#include "Engine/Engine.h"
#include "Facts/Teamwork.h"
#include "Program/Declaration.h"
#include "Program/Syntax.h"
#include "Program/Types.h"
#include "Symbolic/Spelled.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static const Term *endOffsetOf(TermPool &Pool, const Region *Place,
                               const ASTContext &Context) {
  const Term *End = Pool.constant(
      std::max<int64_t>(sizeOf(Place->Type, Context), 1), LongType);
  for (; Place->Parent; Place = Place->Parent)
    if (Place->Kind == Storage::Element)
      End = Pool.binary(
          Op::Add,
          Pool.binary(Op::Mul, Place->Index,
                      Pool.constant(sizeOf(Place->Type, Context), LongType)),
          End);
  return End;
}

/// Before version 2, CUB lays out its storage for the host as for the oldest
/// GPU, which needs the most.
static bool dependsOnTarget(QualType Type) {
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (!Record)
    return false;
  const auto *Primitive =
      dyn_cast<ClassTemplateSpecializationDecl>(Record->getParent());
  return (Primitive &&
          llvm::any_of(
              *Primitive->getSpecializedTemplate()->getTemplateParameters(),
              [](const NamedDecl *Parameter) {
                return Parameter->getName() == "PTX_ARCH";
              })) ||
         llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           return dependsOnTarget(Field->getType());
         });
}

/// Our declarations of a library give the least size of a type, and the most in
/// a constant.
static uint64_t uncountedBytesOf(QualType Type, const ASTContext &Context) {
  if (Type->isIncompleteArrayType())
    return 0;
  if (sizeOf(Type, Context) == 0)
    return assumedTarget().SharedDefault;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return Array->getSize().getZExtValue() *
           uncountedBytesOf(Array->getElementType(), Context);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return 0;
  uint64_t Bytes = 0;
  for (const NamedDecl *Named :
       Record->lookup(&Context.Idents.get("MostBytes")))
    if (const auto *Most = dyn_cast<EnumConstantDecl>(Named))
      return Most->getInitVal().getLimitedValue() - sizeOf(Type, Context);
  for (const FieldDecl *Field : Record->fields())
    Bytes += uncountedBytesOf(Field->getType(), Context);
  return Bytes;
}

/// With a fixed row, the code flattens the array on purpose.
static uint64_t rowLengthOf(const Region &Place, const ASTContext &Context) {
  if (Place.Kind != Storage::Element ||
      Place.Parent->Kind != Storage::Element ||
      !Place.Parent->Index->has(Thread) || Place.Parent->Type.isNull())
    return 0;
  const ConstantArrayType *Row =
      Context.getAsConstantArrayType(Place.Parent->Type);
  return Row && Context.hasSameUnqualifiedType(Row->getElementType(),
                                               Place.Type)
             ? Row->getSize().getZExtValue()
             : 0;
}

namespace {

/// Weighs the code in a run that did not parse, or that depends on the pass.
class Trust {
public:
  Trust(FileContext &File, DevicePass &Pass, const FunctionDecl &Kernel,
        Run Body)
      : File(File), Pass(Pass), Body(std::move(Body)), Functions{&Kernel} {
    llvm::copy_if(
        this->Body.Followed, std::back_inserter(Functions),
        [&](const FunctionDecl *F) { return !File.Functions.isSystem(F); });
  }

  const Run &run() const { return Body; }

  bool isCertain(const Access &A) {
    const SourceManager &SM = File.Context.getSourceManager();
    llvm::SmallPtrSet<const FunctionDecl *, 4> Active;
    SourceLocation Loc = A.Loc;
    for (const CallStep *Step = A.Stack; Step;
         Loc = Step->Loc, Step = Step->Caller) {
      Active.insert(Step->Function);
      const SourceLocation Here = SM.getExpansionLoc(Loc);
      const SourceLocation Detour = firstDetourIn(*Step->Function);
      if ((Detour.isValid() && Detour < Here) ||
          llvm::any_of(
              Pass.conditionalsIn(*Step->Function).Ranges,
              [&](SourceRange Range) { return Range.fullyContains(Here); }))
        return false;
    }
    return hasSameConstants() &&
           llvm::none_of(Functions, [&](const FunctionDecl *Function) {
             return !Active.contains(Function) && givesAnIndex(*Function) &&
                    firstDetourIn(*Function).isValid();
           });
  }

  bool isWhole() {
    const bool LostAnIndex = llvm::any_of(Body.Accesses, [](const Access &A) {
      return llvm::any_of(conditionsOf(A.Taken), restsOnUnparsed) ||
             (A.Place->Index && restsOnUnparsed(A.Place->Index));
    });
    return !LostAnIndex && hasSameConstants() &&
           llvm::none_of(Functions, [&](const FunctionDecl *Function) {
             return firstDetourIn(*Function).isValid() ||
                    File.gapsOf(*Function).mentions().contains("gridDim");
           });
  }

private:
  static bool givesAnIndex(const FunctionDecl &Function) {
    const auto IsWritable = [](const ParmVarDecl *Parameter) {
      const QualType Pointee = Parameter->getType()->getPointeeType();
      return !Pointee.isNull() && !Pointee.isConstQualified() &&
             !Pointee->isFloatingType();
    };
    const QualType Result = Function.getReturnType();
    return isa<CXXMethodDecl>(Function) ||
           (!Result->isVoidType() && !Result->isFloatingType()) ||
           llvm::any_of(Function.parameters(), IsWritable);
  }

  SourceLocation firstDetourIn(const FunctionDecl &Function) {
    if (File.Functions.isSystem(&Function))
      return {};
    const SourceLocation A = File.gapsOf(Function).firstDetour();
    const SourceLocation B = Pass.conditionalsIn(Function).FirstDetour;
    return A.isValid() && B.isValid() ? std::min(A, B) : A.isValid() ? A : B;
  }

  bool hasSameConstants() {
    if (!SameConstants)
      SameConstants =
          llvm::none_of(Functions, [&](const FunctionDecl *Function) {
            return mayDifferOnDevice(Function->getBody(), File.Context);
          });
    return *SameConstants;
  }

  FileContext &File;
  DevicePass &Pass;
  Run Body;
  SmallVector<const FunctionDecl *> Functions;
  std::optional<bool> SameConstants;
};

} // namespace

/// Local arrays live in registers, and longer code keeps more values alive.
static uint32_t guessRegisters(const FunctionInfo &Function) {
  constexpr unsigned NodesPerRegister = 32;
  constexpr int64_t RegisterBytes = 4;
  // A larger array goes to local memory.
  constexpr int64_t LargestArray = 255 * RegisterBytes;
  int64_t Bytes = 0;
  for (SmallVector<const Stmt *> Work{Function.Decl->getBody()};
       !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Array = dyn_cast<VarDecl>(D);
            Array && Array->hasLocalStorage() &&
            !Array->hasAttr<CUDASharedAttr>() &&
            Array->getType()->isArrayType())
          if (const int64_t Own = sizeOf(Array->getType(), D->getASTContext());
              Own <= LargestArray)
            Bytes += Own;
    if (S)
      llvm::append_range(Work, S->children());
  }
  return Bytes / RegisterBytes + Function.Size / NodesPerRegister;
}

KernelBody readKernel(FileContext &File, DevicePass &Pass,
                      const FunctionDecl &Kernel, std::optional<Shape> Block) {
  // Such a body would not be trusted, so it need not even be instantiated.
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  if (File.Functions.isSystem(&Kernel) ||
      (Pattern && Pass.conditionalsIn(*Pattern).HidesAll))
    return {};
  const FunctionInfo *Info = File.bodyOf(Kernel);
  if (!Info || Info->Decl->isInvalidDecl())
    return {};
  const auto Weighed = std::make_shared<Trust>(
      File, Pass, *Info->Decl,
      runFunction(
          File, *Info,
          {.Steps = limitOf(Budget::KernelSteps) +
                    uint64_t{limitOf(Tuning::KernelStepsPerNode)} * Info->Size,
           .InKernel = true,
           .Block = Block}));
  const Run &Outcome = Weighed->run();

  KernelBody Body{.Parameters = Outcome.Parameters,
                  .Thread = Outcome.Thread,
                  .Strides = Outcome.Strides,
                  .Steps = Outcome.Steps};
  if (Outcome.OverBudget)
    Body.Spent = Budget::KernelSteps;
  for (const auto [May, Does] :
       llvm::zip(Body.MayReadGridDim, Outcome.ReadsGridDim))
    May = Does || Outcome.Aborted || Outcome.CallsUnseenCode;
  llvm::DenseMap<const VarDecl *, const SharedVariable *> Known;
  for (const Access &A : Outcome.Accesses) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(A.Place->root()->Decl);
    if (Variable && Variable->hasAttr<CUDASharedAttr>() &&
        !Known.contains(Variable)) {
      const QualType Type = Variable->getType();
      const uint64_t Bytes = sizeOf(Type, File.Context);
      const bool IsKnown = !dependsOnTarget(Type);
      Known[Variable] =
          Body.Shared
              .emplace_back(new SharedVariable{
                  Variable->getNameAsString(), IsKnown ? Bytes : 0,
                  Type->isIncompleteArrayType(), Type->isConstantArrayType(),
                  IsKnown ? uncountedBytesOf(Type, File.Context) : Bytes})
              .get();
    }
    Body.Accesses.push_back({Known.lookup(Variable),
                             A.Place->root()->Pointer,
                             endOffsetOf(File.Pool, A.Place, File.Context),
                             A.Place->Index,
                             rowLengthOf(*A.Place, File.Context),
                             A.Taken,
                             A.Writes,
                             {A.Loc}});
  }
  std::vector<Access> Sources = Outcome.Accesses;
  for (auto &[Call, Team] : teamworkIn(Outcome.DeviceCalls)) {
    Sources.push_back(Call);
    Body.Accesses.push_back({.End = File.Pool.constant(0, LongType),
                             .Taken = Call.Taken,
                             .At = {Call.Loc},
                             .Team = std::move(Team)});
  }
  Body.IsBounded = Kernel.getMostRecentDecl()->hasAttr<CUDALaunchBoundsAttr>();
  Body.Registers = guessRegisters(*Info);
  for (const FunctionDecl *Callee : Outcome.Followed)
    if (!File.Functions.isSystem(Callee))
      Body.Registers += guessRegisters(*File.Functions.infoOf(Callee));
  // Moving the vector leaves its elements where they are.
  Body.IsCertain = [Weighed, Sources = std::move(Sources),
                    First = Body.Accesses.data()](const KernelAccess &A) {
    return Weighed->isCertain(Sources[&A - First]);
  };
  Body.IsWhole = [Weighed] { return Weighed->isWhole(); };
  Body.IsOnlyTested = [Weighed, Definition = Info->Decl](const Term *T) {
    return llvm::any_of(
        llvm::zip(Weighed->run().Parameters, Definition->parameters()),
        [&](const auto &Pair) {
          return mentions(T, std::get<0>(Pair)) &&
                 std::get<0>(Pair)->isInteger() &&
                 isOnlyTested(*std::get<1>(Pair));
        });
  };
  return Body;
}

} // namespace launchlint
