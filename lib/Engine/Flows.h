// Where a value may come from, in any function and on any path. No code is run
// for this, so it tells cheaply which callers are worth a run.
#ifndef LAUNCHLINT_ENGINE_FLOWS_H
#define LAUNCHLINT_ENGINE_FLOWS_H

#include "Engine/Reach.h"
#include "Link/Program.h"
#include "Symbolic/Term.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace launchlint {

/// What a call hands to its callee.
struct Inlet {
  /// Stands for whatever the operand holds or leads to.
  static const char Anything;

  size_t Operand;
  /// The key of a field in it, or null for the operand's own value.
  const void *Field = nullptr;

  auto operator<=>(const Inlet &) const = default;
};

/// What the code can spell out, and a launch can go wrong by.
enum Spelled : uint8_t { SpelledNumber = 1, HostAddress = 2 };

/// What a function's inputs can decide in it.
enum class Influence : uint8_t { None, Path, Refusal };

class Flows {
public:
  explicit Flows(Program &Linked) : Linked(Linked) {}

  /// Whether the code may spell out one of these \p Kinds for what \p Call
  /// gives there, in \p Caller or above it.
  bool maySpell(const ir::Function &Caller, const ir::Instruction &Call,
                Inlet Given, uint8_t Kinds);
  /// The same for any of its values.
  bool maySpell(const ir::Function &In, ir::ValueId Id, const void *Field,
                uint8_t Kinds);
  /// Whether the call may set that field.
  bool maySet(const ir::Instruction &Call, Inlet Given);
  /// Whether the instruction may end a path on account of its operands.
  bool mayRefuse(const ir::Instruction &Code);
  Influence influenceIn(const ir::Function &Body);
  const Reaches &reachesIn(const ir::Function &Body);

private:
  struct Flow {
    uint8_t Spelled = 0;
    /// For memory: something is put there.
    bool IsSet = false;
    std::set<Inlet> From;

    bool isData() const { return Spelled == 0 && From.empty(); }
    void add(const Flow &Other);
  };

  const Flow &ofValue(const ir::Function &In, ir::ValueId Id,
                      const void *Field);
  const Flow &ofMemory(const ir::Function &In, Reach Place, const void *Field);
  Flow ofInstruction(const ir::Function &In, ir::ValueId Id, const void *Field);
  Flow ofArithmetic(const ir::Function &In, const ir::Instruction &Step);
  Flow ofLoad(const ir::Function &In, ir::ValueId Address, const void *Field);
  Flow ofResult(const ir::Function &In, const ir::Instruction &Call,
                const void *Field);
  Flow ofTouch(const ir::Function &In, const Touch &By, const void *Field);
  Flow ofOperands(const ir::Function &In, const ir::Instruction &Step,
                  const void *Field);
  Flow atCall(const ir::Function &In, const ir::Instruction &Call,
              const Flow &InCallee);
  const ir::Function *bodyOf(const ir::Instruction &Call);
  bool callersMaySpell(const ir::Function &Callee, Inlet Given, uint8_t Kinds);

  Program &Linked;
  // While one is being worked out, what leads back to it adds nothing.
  std::map<std::pair<const ir::Instruction *, const void *>, Flow> Values;
  std::map<std::tuple<const ir::Function *, const void *, const void *,
                      unsigned, const void *>,
           Flow>
      Memories;
  std::map<std::tuple<const ir::Function *, Inlet, uint8_t>, bool> Inlets;
  std::map<const ir::Function *, Influence> Influences;
  std::map<const ir::Function *, Reaches> AllReaches;
};

/// Whether data that is combined with this constant is more than data: it is
/// rounded, or may be over a limit whatever it was.
bool mayShape(Op Operator, int64_t Constant);
/// Whether some way on from the block may fail, and another not.
bool isGuard(const ir::Body &Code, const ir::Block &Each);

} // namespace launchlint

#endif
