#include "Engine/Slice.h"
#include "Engine/Route.h"

using namespace llvm;

namespace launchlint {

using ir::Function;
using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

namespace {

class Slicer {
public:
  Slicer(Environment &Env, const Function &Body, const RunSettings &Settings)
      : Env(Env), Body(Body), Code(*Body.body()), Towards(*Settings.Towards),
        SeeksGuards(Settings.SeeksGuards), Reaches(Env.Unrun.reachesIn(Body)),
        IsWhole(Code.Code.size()), IsLeg(Code.Code.size()),
        IsLive(Code.Blocks.size()) {
    Result.IsNeeded.resize(Code.Code.size());
    Result.OnlyLooksUp.resize(Code.Code.size());
    Result.Onward.resize(Code.Blocks.size(), ir::NoBlock);
  }

  std::optional<Slice> run();

private:
  void addSeed(ValueId Id);
  void addLeg(ValueId Id, const Function &Callee);
  BitVector errorReaders() const;
  void markPart(ValueId Object, const Term *Symbol);
  void need(ValueId Id);
  void mark(const Reach &Place);
  bool isBuffer(ValueId Id) const;
  bool looksUpData(ValueId Id) const;
  void followData();
  void followControl();
  void addGuards();
  bool onlyCounts(uint32_t Loop) const;

  Environment &Env;
  const Function &Body;
  const ir::Body &Code;
  const Route &Towards;
  const bool SeeksGuards;
  const class Reaches &Reaches;
  Slice Result;
  /// The instructions that are needed with all their operands, and the calls of
  /// the route.
  BitVector IsWhole, IsLeg;
  /// For each block: something in it is needed.
  BitVector IsLive;
  /// The memory whose writers are needed, and that whose guards are.
  ReachSet Marked, Guarded;
  SmallVector<ValueId, 64> Values;
  SmallVector<Reach, 16> Places;
  bool HasLeaked = false;
};

} // namespace

/// Marks what gives a callee's symbol, in the object that it is handed.
void Slicer::markPart(ValueId Object, const Term *Symbol) {
  Reach Place = Reaches[Object];
  if (const auto Fields = fieldKeysOf(Symbol); !Place.Field && !Fields.empty())
    Place.Field = Fields.back();
  mark(Place);
  if (Towards.IsExact)
    mark(Place.behind());
}

/// A call of the route needs only what its callee cares for.
void Slicer::addLeg(ValueId Id, const Function &Callee) {
  const Instruction &Call = Code.Code[Id];
  const Interest *Cares = Towards.legOf(Callee).Inputs;
  if (!Cares || Env.Wanted.contains(Callee.key()))
    return need(Id);
  IsLeg.set(Id);
  SmallVector<std::pair<ValueId, const Term *>> Steering;
  Result.IsNeeded.set(Id);
  if (Call.has(Instruction::Virtual))
    need(Call.Operands[0]);
  for (const auto &[Symbol, MakesFaults] : Cares->Symbols) {
    const std::optional<Inlet> Given = Cares->inletOf(Symbol);
    if (!Given || Given->Operand >= Call.Operands.size())
      continue;
    const ValueId Operand = Call.Operands[Given->Operand];
    if (MakesFaults == 0 && Given->Field && !Towards.IsExact) {
      Steering.emplace_back(Operand, Symbol);
      continue;
    }
    // A size that is data is needed only for its guards.
    if (!Towards.IsExact &&
        !(SeeksGuards && (MakesFaults & SpelledNumber) != 0) &&
        !Env.Unrun.maySpell(Body, Call, *Given,
                            MakesFaults != 0 ? MakesFaults : SpelledNumber))
      continue;
    need(Operand);
    if (Given->Field)
      markPart(Operand, Symbol);
  }
  // An object that is given at all has to steer as it would.
  for (const auto &[Operand, Symbol] : Steering)
    if (IsWhole.test(Operand))
      markPart(Operand, Symbol);
}

/// Whether a call changes the state of the GPU's runtime or a global that
/// matters, or ends the program.
static bool mattersByItself(Environment &Env, const Function &Callee) {
  if (!Callee.has(Function::System))
    return Callee.does(ir::OptsIn | ir::RegistersMemory) ||
           Env.Setters.contains(Callee.key()) ||
           (Callee.Size != 0 && Callee.body() && Callee.body()->isUsable() &&
            !Callee.body()->Blocks.front().Returns &&
            !Callee.has(Function::NoReturn));
  const RuntimeCall *Api =
      isRuntimeName(Callee.Name) ? findRuntimeCall(Callee.apiName()) : nullptr;
  return Api &&
         is_contained({CallRole::SetKernelAttribute,
                       CallRole::RegisterHostMemory, CallRole::InspectPointer,
                       CallRole::BeginCapture, CallRole::EndCapture},
                      Api->Role);
}

static const Function *calleeOf(const Instruction &Step) {
  return Step.is(Opcode::Destroy) ? Step.Other->Destructor : Step.Callee;
}

/// The calls that may read an error. To ask that may take another file's parse,
/// so in a library only those are asked that can follow a call of the route.
BitVector Slicer::errorReaders() const {
  BitVector Readers(Code.Code.size());
  SetVector<std::pair<uint32_t, ValueId>> Ways;
  for (const auto [Index, Each] : enumerate(Code.Blocks))
    for (ValueId Id = Each.First; Id != Each.End && Towards.MayRead; ++Id)
      if (const Function *Callee = calleeOf(Code.Code[Id]);
          Towards.IsExact || (Callee && Towards.mayLeadTo(*Callee))) {
        Ways.insert({Index, Id});
        break;
      }
  for (size_t Next = 0; Next < Ways.size(); ++Next) {
    const auto [Index, First] = Ways[Next];
    for (const ValueId Id : seq(First, Code.Blocks[Index].End)) {
      const Instruction &Step = Code.Code[Id];
      const Function *Callee = calleeOf(Step);
      Readers[Id] =
          Callee
              ? !Step.is(Opcode::Function) && !mattersByItself(Env, *Callee) &&
                    Towards.MayRead(*Callee, Step.has(Instruction::Virtual))
              : Step.is(Opcode::Call) || Step.is(Opcode::CallUnresolved);
    }
    for (const ir::Edge &Way : Code.Blocks[Index].Next)
      if (Way.To != ir::NoBlock)
        Ways.insert({Way.To, Code.Blocks[Way.To].First});
  }
  return Readers;
}

void Slicer::addSeed(ValueId Id) {
  const Instruction &Step = Code.Code[Id];
  const Function *Callee = calleeOf(Step);
  if (Step.is(Opcode::Variable) &&
      Step.Named->Is == ir::Variable::Role::Global &&
      !Step.Named->has(ir::Variable::System))
    return mark(Reaches[Id]);
  if (Step.is(Opcode::End) || (Callee && mattersByItself(Env, *Callee))) {
    for (const ValueId Operand : Step.Operands)
      need(Operand);
    return need(Id);
  }
  if (!Callee || !Towards.mayLeadTo(*Callee))
    return;
  if (Step.has(Instruction::Virtual))
    for (const Function *Each : Towards.overridersOf(*Callee))
      addLeg(Id, *Each);
  else if (const Function *Body = Env.Linked.definitionOf(*Callee);
           Body && Towards.has(*Body))
    addLeg(Id, *Body);
}

void Slicer::need(ValueId Id) {
  if (Id == ir::NoValue || IsWhole.test(Id))
    return;
  IsWhole.set(Id);
  Result.IsNeeded.set(Id);
  Values.push_back(Id);
}

void Slicer::mark(const Reach &Place) {
  Guarded.insert(Place);
  if (Marked.insert(Place))
    Places.push_back(Place);
}

/// Whether it is a pointer from elsewhere, to numbers or to a library's object.
bool Slicer::isBuffer(ValueId Id) const {
  const Instruction &Step = Code.Code[Id];
  const TypeRef Element = Step.Type.pointee();
  return Reaches[Id].Depth != 0 && !Step.has(Instruction::Address) &&
         Step.Type->isPointer() && !Step.is(Opcode::This) &&
         (!Element->isClass() ||
          (Element->has(ir::Type::System) && Element->Arguments.empty() &&
           !Element->has(ir::Type::Dim3) &&
           !Element->has(ir::Type::HoldsTensors)));
}

/// As a method does that finds a tensor by its name.
bool Slicer::looksUpData(ValueId Id) const {
  const Instruction &Call = Code.Code[Id];
  if (Towards.IsExact || !Call.is(Opcode::Call) ||
      !Call.has(Instruction::HasObject) || !Call.Callee ||
      Call.Callee->has(Function::System) || IsLeg.test(Id) ||
      Call.Type->is(ir::TypeKind::Void) || Call.Operands.size() < 2 ||
      (!Call.Callee->has(Function::Const) &&
       !Call.Callee->has(Function::HasConstTwin)))
    return false;
  return Reaches[Call.Operands[0]].Depth != 0 && !Call.Type->isArithmetic() &&
         (Call.has(Instruction::Address) ||
          !Env.Unrun.maySpell(Body, Id, nullptr, HostAddress));
}

static bool isPacking(const Instruction &Step) {
  return Step.is(Opcode::WithMember) || Step.is(Opcode::Array);
}

void Slicer::followData() {
  while (!Values.empty() || !Places.empty()) {
    while (!Places.empty()) {
      const Reach Place = Places.pop_back_val();
      for (const Touch &Each : Reaches.touchesOf(Place)) {
        const Instruction &By = Code.Code[Each.By];
        if (By.is(Opcode::Call) && Place.Depth > 1 && !Towards.IsExact)
          continue;
        if (!Each.Place.Field &&
            !Env.Unrun.maySet(By, {Each.Operand, Place.Field}))
          continue;
        // Who else may write it then is not worked out.
        HasLeaked |= isPacking(By) && Place.Depth == 0;
        if (By.is(Opcode::Call))
          need(By.Operands[Each.Operand]);
        if (!IsLeg.test(Each.By))
          need(Each.By);
        mark(Each.Alias);
      }
    }
    while (!Values.empty()) {
      const ValueId Id = Values.pop_back_val();
      const Instruction &Step = Code.Code[Id];
      const bool IsCall =
          Step.is(Opcode::Call) || Step.is(Opcode::CallUnresolved);
      Result.OnlyLooksUp[Id] = looksUpData(Id);
      // Of a pointer that is handed on, only the buffer matters.
      const bool IsOffset = Step.is(Opcode::Advance) &&
                            !Step.has(Instruction::Address) &&
                            !Code.Code[Step.Operands[1]].is(Opcode::Constant) &&
                            !Marked.overlaps(Reaches[Id]);
      for (const ValueId Operand :
           ArrayRef(Step.Operands).drop_back(IsOffset)) {
        if (IsCall && isBuffer(Operand) && !Step.Type->isPointer() &&
            !(Step.Callee && Step.Callee->has(Function::Constructor)) &&
            !Marked.overlaps(Reaches[Operand]))
          continue;
        need(Operand);
        if (Result.OnlyLooksUp.test(Id))
          Guarded.insert(Reaches[Operand]);
        else if ((IsCall && !isBuffer(Operand)) || Step.is(Opcode::Load) ||
                 Step.is(Opcode::Read) ||
                 (isPacking(Step) && Code.Code[Operand].is(Opcode::Variable)))
          mark(Reaches[Operand]);
      }
      // Whatever is handed new memory may register it with the GPU.
      if (Step.is(Opcode::New) || (IsCall && !Step.has(Instruction::HasObject)))
        mark(Reaches[Id]);
      if (Step.is(Opcode::TakeMade))
        mark({&Code.Code[Step.Number]});
    }
  }
}

/// A test is needed if its ways lead to different things that are.
void Slicer::followControl() {
  for (const auto [Index, Each] : enumerate(Code.Blocks))
    if (Index == Code.ExitBlock || Each.Leaves == ir::Exit::Irregular ||
        (Each.Test != ir::NoValue && IsWhole.test(Each.Test)) ||
        Result.IsNeeded.find_first_in(Each.First, Each.End) >= 0) {
      IsLive.set(Index);
      for (uint32_t Loop = Each.Loop; Loop != 0; Loop = Code.Loops[Loop].Parent)
        IsLive.set(Code.Loops[Loop].Blocks.front());
    }
  for (const uint32_t Index : IsLive.set_bits())
    Result.Onward[Index] = Index;
  for (const uint32_t Index : reverse(seq<uint32_t>(Code.Blocks.size()))) {
    const ir::Block &Each = Code.Blocks[Index];
    uint32_t Common = ir::NoBlock;
    for (const ir::Edge &Way : Each.Next) {
      if (Way.To == ir::NoBlock || Result.Onward[Way.To] == ir::NoBlock ||
          (Way.To <= Index && !IsLive.test(Way.To)))
        continue;
      if (Common != ir::NoBlock && Common != Result.Onward[Way.To]) {
        need(Each.Test);
        Result.Onward[Index] = Index;
        IsLive.set(Index);
      }
      Common = Result.Onward[Way.To];
    }
    if (!IsLive.test(Index))
      Result.Onward[Index] = Common;
  }
}

void Slicer::addGuards() {
  const BitVector Tested = Reaches.dependentsOf(Guarded);
  for (const ir::Block &Each : Code.Blocks) {
    if (isGuard(Code, Each) && Tested[Each.Test])
      need(Each.Test);
    for (ValueId Id = Each.First; Id != Each.End && Each.Returns; ++Id) {
      const Instruction &Step = Code.Code[Id];
      // An error may stay unread up to an exit.
      if (Step.is(Opcode::Call) && Step.Callee &&
          Step.Callee->has(Function::NoReturn))
        need(Id);
      // A remainder shows that the code knows of what a division leaves.
      if (Tested[Id] && Step.is(Opcode::Arithmetic) &&
          is_contained({Op::Rem, Op::BitAnd}, static_cast<Op>(Step.Variant)))
        need(Id);
      if (Result.IsNeeded.test(Id) || !Tested[Id] || !Env.Unrun.mayRefuse(Step))
        continue;
      Result.IsNeeded.set(Id);
      for (const ValueId Operand : Step.Operands)
        if (!Step.is(Opcode::Call) || Tested[Operand] ||
            Marked.overlaps(Reaches[Operand]) ||
            Code.Code[Operand].Type->isArithmetic()) {
          need(Operand);
          mark(Reaches[Operand]);
        }
    }
  }
}

bool Slicer::onlyCounts(uint32_t Loop) const {
  const uint32_t Header = Code.Loops[Loop].Blocks.front();
  ReachSet Counters;
  SmallVector<Reach> Read;
  for (const auto [Index, Each] : enumerate(Code.Blocks)) {
    const bool Steps = any_of(
        Each.Next, [&](const ir::Edge &Way) { return Way.To == Header; });
    if (Index == Header || !Code.contains(Loop, Index))
      continue;
    for (ValueId Id = Each.First; Id != Each.End; ++Id)
      if (const Instruction &Step = Code.Code[Id]; !Result.IsNeeded.test(Id))
        continue;
      else if (Steps && Step.is(Opcode::Store))
        Counters.insert(Reaches[Step.Operands[0]]);
      else if (Steps && Step.is(Opcode::Call))
        return false;
      else if (!Steps && Step.is(Opcode::Variable))
        Read.push_back(Reaches[Id]);
  }
  return none_of(Read,
                 [&](const Reach &Each) { return Counters.overlaps(Each); });
}

std::optional<Slice> Slicer::run() {
  for (const ValueId Id : seq<ValueId>(Code.Code.size()))
    addSeed(Id);
  const BitVector Readers = errorReaders();
  const BitVector Checks = Reaches.dependentsOf({}, &Readers);
  for (const ValueId Id : Checks.set_bits())
    need(Id);
  for (size_t Before = 0; !HasLeaked;) {
    followData();
    followControl();
    if (Values.empty())
      addGuards();
    const size_t Count = Result.IsNeeded.count() + IsLive.count();
    if (std::exchange(Before, Count) == Count && Values.empty() &&
        Places.empty())
      break;
  }
  if (HasLeaked)
    return std::nullopt;
  for (const uint32_t Loop : seq<uint32_t>(Code.Loops.size()))
    Result.OnlyCounts.push_back(Loop != 0 &&
                                IsLive.test(Code.Loops[Loop].Blocks.front()) &&
                                onlyCounts(Loop));
  return std::move(Result);
}

std::optional<Slice> sliceOf(Environment &Env, const Function &Body,
                             const RunSettings &Settings) {
  const Route &Towards = *Settings.Towards;
  // Who calls a lambda or a pointer is known only to a run.
  if (any_of(Body.Names.Mentioned, [&](const Function *Each) {
        return Each->has(Function::Lambda)
                   ? Towards.has(*Each) ||
                         (Towards.MayRead && Towards.MayRead(*Each, false))
                   : Towards.mayLeadTo(*Each);
      }))
    return std::nullopt;
  return Slicer(Env, Body, Settings).run();
}

} // namespace launchlint
