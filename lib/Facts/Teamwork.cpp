#include "Facts/Teamwork.h"
#include "Program/LibraryCalls.h"
#include "Program/Program.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

static bool waitsForGrid(const FunctionDecl &Callee) {
  const auto *Group = dyn_cast<CXXRecordDecl>(Callee.getParent());
  if (!Group && Callee.getNumParams() == 1)
    Group = Callee.getParamDecl(0)
                ->getType()
                .getNonReferenceType()
                ->getAsCXXRecordDecl();
  return apiName(Callee) == "sync" && Group &&
         Group->getName() == "grid_group" &&
         isInNamespace(Group, "cooperative_groups");
}

/// CUB's versions spell the parameters BLOCK_DIM_X or BlockDimX.
static std::optional<uint64_t>
argumentNamed(const ClassTemplateSpecializationDecl &Class, StringRef Name) {
  for (const auto [Parameter, Argument] :
       llvm::zip(*Class.getSpecializedTemplate()->getTemplateParameters(),
                 Class.getTemplateArgs().asArray())) {
    std::string Letters = Parameter->getName().lower();
    llvm::erase(Letters, '_');
    if (Letters == Name && Argument.getKind() == TemplateArgument::Integral)
      return Argument.getAsIntegral().getLimitedValue();
  }
  return std::nullopt;
}

static Teamwork primitiveOf(const ClassTemplateSpecializationDecl &Class,
                            const FunctionDecl &Method) {
  const StringRef Name = Class.getName();
  const std::optional<uint64_t> Width = argumentNamed(Class, "blockdimx");
  if (!Width || !Name.starts_with("Block") || apiName(Method).empty())
    return {};
  Teamwork Team{.Primitive = "cub::" + Name.str(),
                .X = *Width,
                .Y = argumentNamed(Class, "blockdimy").value_or(1),
                .Z = argumentNamed(Class, "blockdimz").value_or(1)};
  // Loaded directly or in vectors, a thread's items do not depend on the
  // others.
  constexpr uint64_t Direct = 0, Vectorised = 2;
  if (const std::optional<uint64_t> How = argumentNamed(Class, "algorithm");
      (Name == "BlockLoad" || Name == "BlockStore") &&
      (How == Direct || How == Vectorised))
    return {};
  // A reduction may be told how many threads have an item.
  Team.TakesFewer =
      Name == "BlockReduce" &&
      Method.getNumParams() == (apiName(Method) == "Sum" ? 2U : 3U);
  return Team;
}

static bool dependsOnThread(const Term *Storage) {
  for (const Region *Part = Storage->is(Op::Address) ? Storage->Place : nullptr;
       Part; Part = Part->Parent)
    if (Part->Index && !Part->Index->isConstant())
      return true;
  return !Storage->is(Op::Address);
}

std::vector<std::pair<Access, Teamwork>>
teamworkIn(ArrayRef<DeviceCall> Calls) {
  std::vector<std::pair<Access, Teamwork>> Found;
  llvm::SmallPtrSet<const Decl *, 2> WithStorageForEachRow;
  for (const DeviceCall &Call : Calls) {
    const auto *Class =
        dyn_cast<ClassTemplateSpecializationDecl>(Call.Callee->getParent());
    if (waitsForGrid(*Call.Callee))
      Found.emplace_back(Call.Made, Teamwork{.WaitsForGrid = true});
    // A project's own copy of CUB is followed, and what it does inside is
    // right.
    if (!Class || !isInNamespace(Class, "cub") ||
        isInNamespace(Call.Made.Stack->Function, "cub"))
      continue;
    if (isa<CXXConstructorDecl>(Call.Callee) &&
        llvm::any_of(Call.Arguments, dependsOnThread))
      WithStorageForEachRow.insert(Class);
    if (Teamwork Team = primitiveOf(*Class, *Call.Callee);
        !Team.Primitive.empty()) {
      Team.TakesRows = WithStorageForEachRow.contains(Class);
      Found.emplace_back(Call.Made, std::move(Team));
    }
  }
  return Found;
}

} // namespace launchlint
