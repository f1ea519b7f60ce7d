// The barriers, shuffles and block-wide primitives of a kernel.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

/// In one of CUB's primitives: the address of its shared memory.
constexpr HiddenPart TempStorage{""};

/// The group that the call is made on, or is given first. A variable's own type
/// says more than a base's.
static TypeRef groupOf(CallContext &Call) {
  const bool IsMethod = Call.callee().has(ir::Function::Method);
  const Term *Address =
      IsMethod || Call.size() == 0 ? Call.object() : Call.argument(0).T;
  if (Address && Address->is(Op::Address) && Address->Place->Type->isClass())
    return Address->Place->Type;
  return IsMethod ? Call.objectType()
                  : Call.parameterType(0).withoutReference();
}

/// 0 if the group is no tile of a known size.
static uint64_t tileWidthOf(TypeRef Group) {
  return Group->Name.contains("tile") && !Group->Arguments.empty()
             ? Group->Arguments[0].Number.value_or(0)
             : 0;
}

static bool containsAny(StringRef Name,
                        std::initializer_list<StringRef> Words) {
  return any_of(Words, [&](StringRef Word) { return Name.contains(Word); });
}

static std::optional<Act> actOfGroup(CallContext &Call) {
  const StringRef Name = Call.callee().Name;
  if (!containsAny(Name, {"sync", "wait", "barrier", "reduce", "scan", "any",
                          "all", "shfl"}))
    return std::nullopt;
  const TypeRef Group = groupOf(Call);
  if (const uint64_t Width = tileWidthOf(Group);
      Group->Name == "coalesced_group" || (Width != 0 && Width <= WarpSize))
    return std::nullopt;
  return Name.starts_with("sync") &&
                 is_contained({"thread_block", "grid_group", "cluster_group"},
                              Group->Name)
             ? Act::Barrier
             : Act::PossibleBarrier;
}

/// These write their storage, wait for the block, and then read it across
/// warps.
static bool passesThroughStorage(TypeRef Primitive) {
  return is_contained({"BlockReduce", "BlockScan", "BlockRadixSort",
                       "BlockDiscontinuity", "BlockAdjacentDifference"},
                      Primitive->Name);
}

/// Such a scan waits a second time, for what the callback gives, so its next
/// use cannot overtake a reader. A scan's other object is its operator.
static bool hasPrefixCallback(CallContext &Call) {
  if (Call.objectType()->Name != "BlockScan")
    return false;
  const auto Objects =
      count_if(Call.callee().Parameters, [&](const ir::Variable *Each) {
        const TypeRef Type = Each->Type.withoutReference();
        return Type->isClass() && Type != Call.objectType()->argument(0);
      });
  return Objects > (Call.callee().Name.ends_with("Sum") ? 0 : 1);
}

static void runPrimitive(CallContext &Call) {
  const Member *Storage =
      Call.object()
          ? listed(Call.load(Call.object(), Call.objectType()).T, TempStorage)
          : nullptr;
  const auto Use = [&](bool Writes) {
    if (Storage)
      Call.act(Storage->Content.T,
               {.Writes = Writes, .Type = &ir::CharType, .Is = Act::Storage});
  };
  Use(/*Writes=*/true);
  Call.act(nullptr, {.Is = Act::PossibleBarrier});
  if (Storage && !hasPrefixCallback(Call))
    Use(/*Writes=*/false);
}

void noteTeamwork(CallContext &Call) {
  const ir::Function &Callee = Call.callee();
  if (Callee.has(ir::Function::Constructor) || Callee.Name.starts_with("~"))
    return;
  std::optional<Act> Is;
  if (Callee.isInNamespace("cub") && Callee.Class->Name.starts_with("Block"))
    runPrimitive(Call);
  else if (Callee.isInNamespace("cooperative_groups"))
    Is = actOfGroup(Call);
  else if (Callee.Name.starts_with("__syncthreads"))
    Is = Act::Barrier;
  // With a fence, threads can wait for each other through a flag.
  else if (containsAny(Callee.QualifiedName,
                       {"barrier", "_bar", "pipeline::", "semaphore", "latch",
                        "__threadfence_block"}))
    Is = Act::PossibleBarrier;
  if (Is)
    Call.act(nullptr, {.Is = *Is});
}

static Value keepStorage(CallContext &Call) {
  if (!Call.callee().has(ir::Function::Constructor) ||
      Call.callee().has(ir::Function::Copies) ||
      !passesThroughStorage(Call.objectType()))
    return {};
  Call.store(Call.object(), Call.objectType(),
             Call.Store.withMember({Call.Pool.symbol(Unset, NoType)},
                                   &TempStorage, Call.argument(0)));
  return Call.nothing();
}

/// The lane of its segment that a thread in \p Lane reads; one outside the
/// segment stands for its own.
static const Term *sourceLane(CallContext &Call, const Term *Lane,
                              const Term *Given, const Term *Width) {
  const StringRef Name = Call.callee().Name;
  if (Name.contains("_down"))
    return Call.Pool.binary(Op::Add, Lane, Given);
  if (Name.contains("_up"))
    return Call.Pool.binary(Op::Sub, Lane, Given);
  return Name.contains("_xor") ? Call.Pool.binary(Op::BitXor, Lane, Given)
                               : Call.Pool.binary(Op::Rem, Given, Width);
}

static Value shuffle(CallContext &Call) {
  TermPool &Pool = Call.Pool;
  const unsigned First = Call.callee().Name.ends_with("_sync");
  const bool IsOfGroup = Call.callee().has(ir::Function::Method);
  const uint64_t Lanes = IsOfGroup ? tileWidthOf(groupOf(Call)) : WarpSize;
  // A wavefront's width depends on the target.
  if (!Call.isInKernel() || Call.size() < First + 2 || Lanes == 0 ||
      Lanes > WarpSize || Call.program().Home.Platform.IsHip)
    return {};
  const Term *Width =
      Call.size() > First + 2
          ? Call.convert(Call.value(First + 2), AxisType).T
          : Pool.constant(static_cast<int64_t>(Lanes), AxisType);
  const Term *Rank = rankInBlock(Call);
  const Term *Lane = Pool.binary(Op::Rem, Rank, Width);
  const Term *From = sourceLane(
      Call, Lane, Call.convert(Call.value(First + 1), AxisType).T, Width);
  const Term *Source = Pool.select(
      Pool.binary(Op::Less, From, Width),
      Pool.binary(Op::Add, Pool.binary(Op::Sub, Rank, Lane), From), Rank);
  Term *Result = Pool.symbol(DeviceData, Call.type()->Integer);
  Result->Members =
      Pool.copy({Member{nullptr, Call.value(First)}, Member{nullptr, {Source}},
                 Member{nullptr, First ? Call.value(0)
                                       : Value{Pool.constant(-1, AxisType)}}});
  Call.act(nullptr, {.Is = Act::Shuffle, .Content = Result});
  return {Result};
}

ArrayRef<ModelRow> teamworkModels() {
  static constexpr ModelRow Rows[] = {
      {"__shfl*", shuffle},
      {"*::shfl*", shuffle, 2, /*ServesStatic=*/true},
      {"cub::Block*::*", keepStorage, 1},
  };
  return Rows;
}

} // namespace launchlint
