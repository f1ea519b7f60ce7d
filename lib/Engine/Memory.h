// Regions, and reading and writing them in a state.
#ifndef LAUNCHLINT_ENGINE_MEMORY_H
#define LAUNCHLINT_ENGINE_MEMORY_H

#include "Engine/State.h"

namespace launchlint {

class Memory {
public:
  /// The values that memory has before the run writes to it.
  struct Contents {
    /// Of a global or static variable.
    std::function<Value(const ir::Variable &)> OfGlobal;
    /// Of a field in an object that a library filled in; empty if not known.
    std::function<Value(const ir::Variable &)> OfField;
    /// Of an input, if the user has given one. Optional.
    std::function<Value(const Term *, TypeRef)> OfInput;
  };

  Memory(TermPool &Pool, Contents Initially)
      : Pool(Pool), Initially(std::move(Initially)) {}

  const Region *local(const ir::Variable &Variable, unsigned Frame);
  const Region *global(const ir::Variable &Variable);
  const Region *temporary(const ir::Instruction &Code, unsigned Frame);
  const Region *literal(const ir::Instruction &Code);
  const Region *returnSlot(const ir::Function &Function, unsigned Frame);
  /// The object through which a lambda that is held by value is called.
  const Region *closureObject(const Term *Closure, unsigned Frame);
  /// A new region on each call.
  const Region *allocate(const ir::Instruction &Code, TypeRef Type);
  /// The one variable of this kind for \p Subject, which is only compared.
  const Region *ghost(const Ghost &Kind, const void *Subject,
                      unsigned Frame = 0);
  const Region *field(const Region *Parent, const ir::Variable *Field);
  const Region *element(const Region *Parent, const Term *Index, TypeRef Type);
  /// An array has no \p Type.
  const Region *hidden(const Region *Parent, const HiddenPart &Part,
                       TypeRef Type = {});

  /// All that an unknown pointer can reach.
  const Region *pointee(const Term *Pointer) {
    return intern({.Kind = Storage::Pointee, .Pointer = Pointer}, Pointer);
  }
  /// What a pointer that is no select points to; null for a null pointer.
  const Region *target(const Term *Pointer, TypeRef Pointee);
  /// Applies \p Change to each region that \p Pointer may point to.
  const Term *
  mapPointer(const Term *Pointer, TypeRef Pointee,
             llvm::function_ref<const Region *(const Region *)> Change);

  const Term *advance(const Term *Pointer, const Term *Count, TypeRef Pointee);

  Value load(const State &S, const Term *Pointer, TypeRef Type);
  void store(State &S, const Term *Pointer, TypeRef Type, Value Content);
  Value read(const State &S, const Region *Place);
  /// Whether this path has put anything in it.
  bool isWritten(const State &S, const ir::Variable &Global);
  void write(State &S, const Region *Place, Value Content);

  Value memberOf(Value Whole, const ir::Variable *Field);
  Value elementOf(Value Array, const Term *Index, TypeRef Type);
  /// A part that has no declaration, such as the size of a vector.
  Value partOf(Value Whole, const void *Key, IntType Type,
               const llvm::Twine &Suffix);
  Value withMember(Value Whole, const void *Key, Value Content);
  /// A base is made apart, and its members are the object's own.
  Value withBase(Value Whole, Value Base);
  Value zero(TypeRef Type);
  Value unknown(Provenance From, TypeRef Type, const llvm::Twine &Name = "");
  /// \p Content as a \p Type: if it is an input, what is known of that.
  Value asInput(Value Content, TypeRef Type);

  /// Calls \p Action for each region that \p T points to, directly.
  void forEachTarget(const Term *T,
                     llvm::function_ref<void(const Region *)> Action);
  /// Gives new values, from \p From, to all that can be reached from \p T.
  void havoc(State &S, const Term *T, Provenance From, bool Escapes);
  /// Forgets what unknown code may have overwritten: globals, escaped
  /// variables, and memory behind unknown pointers. \p Given are the pointers
  /// that it was handed.
  void forgetShared(State &S, Provenance From,
                    llvm::ArrayRef<const Term *> Given = {});
  /// Forgets the local variables that an unknown pointer may point to.
  void forgetEscaped(State &S);
  /// What the run has written through this pointer, if it is an unknown one.
  void forgetPointee(State &S, const Term *Pointer, Provenance From);

  /// One state that stands for the paths of all.
  State merge(std::vector<State> States);

  /// Replaces each scalar of \p After that differs from \p Before with what
  /// \p Change makes of the two, and says whether there was one. Only the first
  /// \p Regions that were made count.
  bool mapChanges(const State &Before, State &After,
                  llvm::function_ref<Value(Value Old, Value New)> Change,
                  unsigned Regions = UINT_MAX);
  unsigned regionCount() const { return RegionCount; }

private:
  /// Finds or makes the region that is \p Like and has this \p Identity.
  const Region *intern(Region Like, const void *Identity);
  void forgetWhere(State &S, Provenance From,
                   llvm::function_ref<bool(const Region &)> IsExposed);
  /// The field \p Count places on, in a run of fields of one type; or null.
  const Region *siblingOf(const Region *Place, const Term *Count);
  /// Joins the paths and the stores. The result holds on those of \p Into.
  const Term *mergeStores(State &Into, const State &Other);
  Value initial(const Region *Root);
  bool isReinterpreted(const Region *Place) const;
  Value mapChange(Value Old, Value New,
                  llvm::function_ref<Value(Value, Value)> Change);
  std::string nameOf(const Region *Place) const;

  TermPool &Pool;
  Contents Initially;
  llvm::DenseMap<std::tuple<unsigned, const void *, const void *, uint64_t>,
                 const Region *>
      Regions;
  unsigned RegionCount = 0;
  llvm::DenseMap<const Region *, Value> Initial;
  llvm::DenseMap<const Term *, Value> Given;
};

} // namespace launchlint

#endif
