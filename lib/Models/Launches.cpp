#include "Models/Launches.h"
#include "Models/GpuState.h"
#include "Symbolic/Bounds.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

namespace {
/// A struct, read by the names of its fields.
struct Fields {
  RunContext &Run;
  Value Whole;
  TypeRef Type;

  Fields operator[](StringRef Name) const {
    const ir::Variable *Field = Name.empty() ? nullptr : Type->field(Name);
    if (!Field)
      return {Run, Run.Store.unknown(lostTo(Cause::Unparsed), TypeRef()),
              TypeRef()};
    return {Run, Run.Store.memberOf(Whole, Field), Field->Type};
  }

  Axes axes() const { return Run.axesOf(Whole, Type); }
  /// From one dim3, or from three integers.
  Axes axes(const std::array<StringRef, 3> &Names) const {
    if (Names[1].empty())
      return (*this)[Names[0]].axes();
    Axes Sizes;
    for (const auto [Size, Name] : llvm::zip(Sizes, Names))
      Size = Run.convert((*this)[Name].Whole, AxisType);
    return Sizes;
  }
};
} // namespace

static void readAttributes(const Fields &Settings, LaunchState &Reached) {
  constexpr int64_t Cooperative = 2;
  constexpr int64_t ClusterDimension = 4;
  RunContext &Run = Settings.Run;
  const Fields List = Settings["attrs"];
  TermPool &Pool = Run.Pool;
  const Term *Count = Pool.convert(Settings["numAttrs"].Whole.T, LongType);
  if (Reached.Site->isGraphNode()) {
    Reached.IsCooperative = Pool.symbol(
        unmodelled("an attribute that the node may get later"), BoolType);
    return;
  }
  if (List.Type.isNull() || !List.Type->isPointer() || !maySpellOut(Count)) {
    // Attributes that a caller chooses are the caller's to get right.
    Reached.IsCooperative = hidingLossIn(Count)
                                ? Pool.lostAfter(Count, BoolType, Unset)
                                : Pool.boolean(true);
    return;
  }
  const TypeRef Entry = List.Type.pointee();
  for (int64_t Index = 0; Index < Bounds().greatest(Count); ++Index) {
    if (exceeds(Index + 1, Budget::LaunchAttributes)) {
      Reached.IsCooperative =
          Pool.either(Reached.IsCooperative,
                      Pool.symbol(lostTo(Budget::LaunchAttributes), BoolType));
      return;
    }
    const Term *Position = Pool.constant(Index, LongType);
    const Fields Attribute{
        Run, Run.load(Run.Store.advance(List.Whole.T, Position, Entry), Entry),
        Entry};
    const Term *Id = Attribute["id"].Whole.T;
    const auto Is = [&](int64_t Wanted) {
      return Pool.both(
          Pool.binary(Op::Less, Position, Count),
          Pool.binary(Op::Equal, Id, Pool.constant(Wanted, Id->Type)));
    };
    if (isRunTimeValue(Id)) {
      Reached.IsCooperative = Pool.boolean(true);
      continue;
    }
    Reached.IsCooperative = Pool.either(Reached.IsCooperative, Is(Cooperative));
    if (Is(ClusterDimension)->isFalse())
      continue;
    const Axes Sizes =
        Attribute[Reached.Site->api()->Layout.Fields->AttributeValue]
                 ["clusterDim"]
                     .axes();
    for (const auto [Size, Listed] : llvm::zip(Reached.Cluster, Sizes))
      Size = choose(Pool, Is(ClusterDimension), Listed, Size);
  }
}

/// Returns the array of arguments, if the struct has one.
static const Term *readConfig(RunContext &Run, const ir::Instruction &Code,
                              LaunchState &Reached) {
  const Term *Pointer = Run.Pool.convert(
      Run.valueOf(Code.Operands[ir::ConfigOperand]).T, SizeType);
  const Fields Settings{Run, Run.load(Pointer, Code.Other), Code.Other};
  const ConfigFields &Names = *Reached.Site->api()->Layout.Fields;
  Reached.Grid = Settings.axes(Names.Grid);
  Reached.Block = Settings.axes(Names.Block);
  Reached.SharedBytes = Settings[Names.SharedBytes].Whole;
  Reached.Stream = Settings[Names.Stream].Whole;
  readAttributes(Settings, Reached);
  if (Names.Kernel.empty())
    return nullptr;
  Reached.Kernel = Settings[Names.Kernel].Whole;
  return Settings[Names.ArgumentArray].Whole.T;
}

/// How many entries there are from \p First on, or 0 if that is not known.
static uint64_t entriesFrom(RunContext &Run, const Region &First) {
  // A lone pointer serves as the array of a kernel with one parameter.
  if (First.Kind == Storage::Local)
    return First.Type.pointee()->is(ir::TypeKind::Void);
  if (First.Kind != Storage::Element || !First.Index->isFalse())
    return 0;
  const Region *Array = First.Parent;
  if (const Term *List = Run.read(Array).T; Array->Kind == Storage::Hidden)
    return List->is(Op::Aggregate) && !List->Operands[0] ? List->Members.size()
                                                         : 0;
  return Array->Type->isArray() && Array->Type->Element->isPointer()
             ? Array->Type->Length
             : 0;
}

static void readArgumentArray(RunContext &Run, const Term *First,
                              LaunchState &Reached) {
  const uint64_t Count =
      First->is(Op::Address) ? entriesFrom(Run, *First->Place) : 0;
  Reached.ArgumentsComplete =
      Count != 0 && !exceeds(Count, Budget::KernelArguments);
  for (int64_t Index = 0;
       Reached.ArgumentsComplete && std::cmp_less(Index, Count); ++Index) {
    const TypeRef Type = First->Place->Type;
    const Term *Entry =
        Run.load(Run.Store.advance(First, Run.Pool.constant(Index, LongType),
                                   Type),
                 Type)
            .T;
    if (Entry->isFalse())
      break;
    const Region *Object = Entry->is(Op::Address) ? Entry->Place : nullptr;
    Reached.ArgumentObjects.push_back(Object);
    Reached.Arguments.push_back(
        Object
            ? unlessRegistered(Run, Run.read(Object))
            : Value{Run.Pool.lostAfter(
                  Entry, NoType, unmodelled("an entry of an argument array"))});
  }
}

static void readKernelAttributes(RunContext &Run, LaunchState &Reached) {
  using enum KernelAttribute;
  const auto Read = [&](KernelAttribute Which) {
    return attributeOf(Run, Reached.Kernel.T, Which);
  };
  Reached.SharedLimit = Read(SharedLimit);
  Reached.MayHaveLargeCluster = !Read(AllowsLargeCluster).T->isFalse() ||
                                !Reached.SharedLimit.T->isConstant();
  if (Reached.Cluster[0].T->isFalse())
    Reached.Cluster = {Read(ClusterX), Read(ClusterY), Read(ClusterZ)};
  const ir::Function *Kernel = functionOf(Reached.Kernel.T);
  Reached.WrittenBlock = Reached.Block;
  if (const auto Block =
          Kernel && Kernel->Kernel ? Kernel->Kernel->Block : std::nullopt)
    for (const auto [Size, Declared] : llvm::zip(Reached.Block, Block->Of))
      Size = {Run.Pool.constant(static_cast<int64_t>(Declared), AxisType)};
}

/// The last block may be partial.
static const Term *blocksFor(TermPool &Pool, const Term *Threads,
                             const Term *Block) {
  const Term *One = Pool.constant(1, AxisType);
  if (Block->isFalse())
    return One;
  return Pool.select(
      Pool.negate(Threads), Pool.constant(0, AxisType),
      Pool.binary(
          Op::Add,
          Pool.binary(Op::Div, Pool.binary(Op::Sub, Threads, One), Block),
          One));
}

Value modelLaunch(RunContext &Run, const ir::Site &Site,
                  const ir::Instruction &Code) {
  const auto Operand = [&](unsigned Index) {
    const ir::ValueId Id = Code.Operands[Index];
    return Id == ir::NoValue ? Value{Run.Pool.constant(0, SizeType)}
                             : Run.valueOf(Id);
  };
  const RuntimeCall *Api = Site.api();
  LaunchState Reached;
  Reached.Site = &Site;
  Reached.Kernel = Operand(ir::KernelOperand);
  Reached.SharedBytes = Operand(ir::SharedOperand);
  Reached.Stream = Operand(ir::StreamOperand);
  Reached.IsCooperative = Run.Pool.boolean(Api && Api->IsCooperative);
  Reached.Cluster.fill({Run.Pool.constant(0, AxisType)});
  Reached.IsCapturing = isCapturing(Run);
  Reached.HasChosenDevice = hasChosenDevice(Run);
  const Term *ArgumentArray = nullptr;
  if (Site.HasConfig)
    ArgumentArray = readConfig(Run, Code, Reached);
  for (unsigned Axis = 0; Axis < 3 && !Site.HasConfig; ++Axis) {
    Reached.Grid[Axis] = Operand(ir::GridOperand + Axis);
    Reached.Block[Axis] = Operand(ir::BlockOperand + Axis);
  }
  if (Api && Api->Layout.GridCountsThreads)
    for (const auto [Grid, Block] : llvm::zip(Reached.Grid, Reached.Block))
      Grid.T = blocksFor(Run.Pool, Grid.T, Block.T);
  Reached.SharedBytes = Run.convert(Reached.SharedBytes, SizeType);
  readKernelAttributes(Run, Reached);
  for (const ir::ValueId Argument :
       drop_begin(Code.Operands, ir::FirstArgumentOperand))
    Reached.Arguments.push_back(unlessRegistered(Run, Run.valueOf(Argument)));
  if (Code.Operands[ir::ArrayOperand] != ir::NoValue)
    ArgumentArray = Operand(ir::ArrayOperand).T;
  if (ArgumentArray)
    readArgumentArray(Run, ArgumentArray, Reached);

  for (const Value &Argument : Reached.Arguments) {
    listFreed(Run, Argument.T, Reached);
    if (Argument.T->is(Op::Address))
      Run.log().Launched.emplace(Argument.T, &Site);
    else if (Argument.T->isInteger())
      Run.log().Launched.emplace(Run.Pool.widened(Argument.T), &Site);
  }
  // The kernel may write any memory that it is given.
  for (const Value &Argument : Reached.Arguments)
    Run.havoc(Argument.T, Input, false);
  return Run.recordLaunch(std::move(Reached), Code);
}

} // namespace launchlint
