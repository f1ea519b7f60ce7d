// Regions, and reading and writing them in a state.
#ifndef LAUNCHLINT_ENGINE_MEMORY_H
#define LAUNCHLINT_ENGINE_MEMORY_H

#include "Engine/DeviceModel.h"
#include "Engine/State.h"
#include "clang/AST/ASTContext.h"

namespace launchlint {

/// The term type for values of \p Type; pointers count as integers.
IntType intTypeOf(clang::QualType Type, const clang::ASTContext &Context);

/// In bytes; 0 for a type that has no size, where Clang would crash.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);

/// The field of \p Type with this name, or null.
const clang::FieldDecl *fieldNamed(clang::QualType Type, llvm::StringRef Name);

class Memory {
public:
  /// Gives the value that a global or static variable has when a run starts.
  using GlobalReader = std::function<Value(const clang::VarDecl &)>;

  Memory(const clang::ASTContext &Context, TermPool &Pool, DeviceModel &Device,
         GlobalReader InitialValue)
      : Context(Context), Pool(Pool), Device(Device),
        InitialValue(std::move(InitialValue)) {}

  const Region *root(Storage Kind, const void *Key, clang::QualType Type,
                     unsigned Frame = 0);
  const Region *field(const Region *Parent, const clang::FieldDecl *Field);
  const Region *element(const Region *Parent, const Term *Index,
                        clang::QualType Type);
  const Region *buffer(const Region *Vector);

  /// What a pointer that is no select points to; null for a null pointer.
  const Region *target(const Term *Pointer, clang::QualType Pointee);
  /// Applies \p Change to each region that \p Pointer may point to.
  const Term *
  mapPointer(const Term *Pointer, clang::QualType Pointee,
             llvm::function_ref<const Region *(const Region *)> Change);
  const Term *advance(const Term *Pointer, const Term *Count,
                      clang::QualType Pointee);

  Value load(const State &S, const Term *Pointer, clang::QualType Type);
  void store(State &S, const Term *Pointer, clang::QualType Type,
             Value Content);
  Value read(const State &S, const Region *Place);
  void write(State &S, const Region *Place, Value Content);

  Value memberOf(Value Whole, const clang::FieldDecl *Field);
  Value elementOf(Value Array, const Term *Index, clang::QualType Type);
  /// A part that has no declaration, such as the size of a vector.
  Value partOf(Value Whole, const void *Key, IntType Type,
               const llvm::Twine &Suffix);
  Value withMember(Value Whole, const void *Key, Value Content);
  Value zero(clang::QualType Type);
  Value unknown(Source From, clang::QualType Type,
                const llvm::Twine &Name = "");

  /// Calls \p Action for each region that \p T points to, directly.
  void forEachTarget(const Term *T,
                     llvm::function_ref<void(const Region *)> Action);
  /// Gives new values, from \p From, to all that can be reached from \p T.
  void scramble(State &S, const Term *T, Source From, bool Escapes);
  /// Forgets what unknown code may have overwritten: globals, escaped
  /// variables, and memory behind unknown pointers.
  void forgetShared(State &S);
  /// Forgets the local variables that an unknown pointer may point to.
  void forgetEscaped(State &S);

  /// Makes \p Into stand for its own paths and those of \p Other, and returns
  /// the condition that holds on its own.
  const Term *merge(State &Into, const State &Other);

  /// Replaces each scalar of \p After that differs from \p Before with what
  /// \p Change makes of the two, and says whether there was one.
  bool mapChanges(const State &Before, State &After,
                  llvm::function_ref<Value(Value Old, Value New)> Change);

private:
  const Region *region(Storage Kind, const Region *Parent, const void *Key,
                       clang::QualType Type, unsigned Frame);
  Value initial(const Region *Root);
  bool isReinterpreted(const Region *Place) const;
  Value mapChange(Value Old, Value New,
                  llvm::function_ref<Value(Value, Value)> Change);
  std::string nameOf(const Region *Place) const;

  const clang::ASTContext &Context;
  TermPool &Pool;
  DeviceModel &Device;
  GlobalReader InitialValue;
  llvm::DenseMap<std::tuple<unsigned, const void *, const void *, void *>,
                 const Region *>
      Regions;
  llvm::DenseMap<const Region *, Value> Initial;
};

} // namespace launchlint

#endif
