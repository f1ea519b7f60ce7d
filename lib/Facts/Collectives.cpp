#include "Facts/Collectives.h"

using namespace llvm;

namespace launchlint {

static bool waitsForGrid(const ir::Function &Callee) {
  const TypeRef Group = Callee.Class.isNull() && Callee.Parameters.size() == 1
                            ? Callee.Parameters[0]->Type.withoutReference()
                            : Callee.Class;
  return Callee.Name == "sync" && Group->Name == "grid_group" &&
         Callee.isInNamespace("cooperative_groups");
}

/// CUB's versions spell the parameters BLOCK_DIM_X or BlockDimX.
static std::optional<uint64_t> argumentNamed(TypeRef Class, StringRef Name) {
  for (const ir::TemplateArgument &Argument : Class->Arguments) {
    std::string Letters = Argument.Name.lower();
    llvm::erase(Letters, '_');
    if (Letters == Name)
      return Argument.Number;
  }
  return std::nullopt;
}

static Collective primitiveOf(const ir::Function &Method) {
  const TypeRef Class = Method.Class;
  const StringRef Name = Class->Name;
  const std::optional<uint64_t> Width = argumentNamed(Class, "blockdimx");
  if (!Width || !Name.starts_with("Block") || Method.identifier() == Name)
    return {};
  Collective Team{.Primitive = "cub::" + Name.str(),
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
      Method.Parameters.size() == (Method.apiName() == "Sum" ? 2U : 3U);
  return Team;
}

static bool dependsOnThread(const Term *Storage) {
  for (const Region *Part = Storage->is(Op::Address) ? Storage->Place : nullptr;
       Part; Part = Part->Parent)
    if (Part->Index && !Part->Index->isConstant())
      return true;
  return !Storage->is(Op::Address);
}

std::vector<std::pair<Access, Collective>>
collectivesIn(ArrayRef<DeviceCall> Calls) {
  std::vector<std::pair<Access, Collective>> Found;
  llvm::SmallPtrSet<const ir::Type *, 2> WithStorageForEachRow;
  for (const DeviceCall &Call : Calls) {
    const ir::Type *Class = Call.Callee->Class.get();
    if (waitsForGrid(*Call.Callee))
      Found.emplace_back(Call.Made, Collective{.WaitsForGrid = true});
    // A project's own copy of CUB is followed, and what it does inside is
    // right.
    if (!Class || !Call.Callee->isInNamespace("cub") ||
        Call.Made.Stack->Function->isInNamespace("cub"))
      continue;
    if (Call.Callee->has(ir::Function::Constructor) &&
        llvm::any_of(Call.Arguments, dependsOnThread))
      WithStorageForEachRow.insert(Class);
    if (Collective Team = primitiveOf(*Call.Callee); !Team.Primitive.empty()) {
      Team.TakesRows = WithStorageForEachRow.contains(Class);
      Found.emplace_back(Call.Made, std::move(Team));
    }
  }
  return Found;
}

} // namespace launchlint
