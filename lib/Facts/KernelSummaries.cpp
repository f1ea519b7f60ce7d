// A kernel's body as plain data, and back.
#include "Engine/Engine.h"
#include "Facts/KernelBody.h"
#include "Program/Declaration.h"
#include "Program/Types.h"
#include "Summary/Formulas.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

constexpr uint32_t None = AccessSummary::None;

KernelSummary summaryOf(const FunctionDecl &Kernel, const KernelBody &Body) {
  KernelSummary Told{mangledNameOf(Kernel), Kernel.getNameAsString()};
  Run Inputs;
  Inputs.Parameters = Body.Parameters;
  FormulaWriter Writer(Told.Nodes, [&](const Term *Symbol) {
    return Symbol->has(Thread) ? Symbol->Name.str()
                               : pathOfInput(Inputs, Symbol);
  });
  const auto Write = [&](const Term *T) { return T ? Writer.write(T) : None; };
  llvm::DenseMap<const SharedVariable *, uint32_t> Indices{{nullptr, None}};
  for (const auto &Variable : Body.Shared) {
    Indices[Variable.get()] = Told.Shared.size();
    Told.Shared.push_back(*Variable);
  }
  for (const KernelAccess &A : Body.Accesses) {
    AccessSummary &Each = Told.Accesses.emplace_back(
        Indices[A.Shared], Write(A.Pointer), Write(A.End), Write(A.Index));
    llvm::append_range(Each.Conditions,
                       llvm::map_range(conditionsOf(A.Taken), Write));
    Each.RowLength = A.RowLength;
    Each.At = placeOf(A.At.Loc, Kernel.getASTContext().getSourceManager());
    Each.Writes = A.Writes;
    Each.Team = A.Team;
    Each.IsCertain = Body.IsCertain(A);
  }
  llvm::append_range(Told.Strides, llvm::map_range(Body.Strides, Write));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Told.ReadsGridDim |= Body.MayReadGridDim[Axis] << Axis;
  Told.IsBounded = Body.IsBounded;
  Told.Registers = Body.Registers;
  Told.IsWhole =
      Body.IsWhole() && Told.Nodes.size() <= limitOf(Budget::FormulaNodes);
  return Told;
}

/// A coordinate, a parameter or a member of one; null for what is in memory.
static const Term *inputAt(TermPool &Pool, const FunctionDecl &Kernel,
                           KernelBody &Body, StringRef Path) {
  auto [First, Rest] = Path.split('.');
  if (const Term **Coordinate =
          Rest.size() == 1 ? Body.Thread.find(First, Rest.front()) : nullptr)
    return *Coordinate = Pool.symbol(Thread, AxisType, Path);
  unsigned Index = 0;
  if (!llvm::to_integer(First, Index) || Index >= Body.Parameters.size())
    return nullptr;
  const Term *Whole = Body.Parameters[Index];
  for (QualType Type = Kernel.getParamDecl(Index)->getType(); !Rest.empty();
       Rest = Rest.split('.').second) {
    const FieldDecl *Field = fieldNamed(Type, Rest.split('.').first);
    if (!Field)
      return nullptr;
    Type = Field->getType();
    Whole = Pool.part(Whole, memberKeyOf(Field),
                      intTypeOf(Type, Kernel.getASTContext()),
                      "." + Field->getName());
  }
  return Whole;
}

KernelBody bodyFrom(TermPool &Pool, const FunctionDecl &Kernel,
                    const KernelSummary &Told) {
  KernelBody Body;
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    Body.Parameters.push_back(Pool.symbol(
        Input, intTypeOf(Parameter->getType(), Kernel.getASTContext()),
        Parameter->getName().empty()
            ? "parameter " + Twine(Parameter->getFunctionScopeIndex() + 1)
            : Twine(Parameter->getName())));
  const std::vector<const Term *> Terms =
      readFormulas(Pool, Told.Nodes, [&](StringRef Path) {
        return inputAt(Pool, Kernel, Body, Path);
      });
  const auto Read = [&](uint32_t Node) {
    return Node == None ? nullptr : Terms[Node];
  };
  for (const SharedVariable &Variable : Told.Shared)
    Body.Shared.push_back(std::make_unique<SharedVariable>(Variable));
  for (const AccessSummary &A : Told.Accesses) {
    const Path *Taken = nullptr;
    for (const uint32_t Node : A.Conditions)
      Taken = extend(Pool, Taken, Terms[Node]);
    Body.Accesses.push_back(
        {A.Shared == None ? nullptr : Body.Shared[A.Shared].get(),
         Read(A.Pointer),
         Read(A.End),
         Read(A.Index),
         A.RowLength,
         Taken,
         A.Writes,
         {{}, "", A.At},
         A.Team});
  }
  llvm::append_range(Body.Strides, llvm::map_range(Told.Strides, Read));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Body.MayReadGridDim[Axis] = (Told.ReadsGridDim >> Axis & 1) != 0;
  Body.IsCertain = [&Told,
                    First = Body.Accesses.data()](const KernelAccess &A) {
    return Told.Accesses[&A - First].IsCertain;
  };
  Body.IsBounded = Told.IsBounded;
  Body.Registers = Told.Registers;
  Body.IsWhole = [&Told] { return Told.IsWhole; };
  return Body;
}

} // namespace launchlint
