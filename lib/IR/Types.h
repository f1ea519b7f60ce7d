// Types, without their qualifiers and aliases.
#ifndef LAUNCHLINT_IR_TYPES_H
#define LAUNCHLINT_IR_TYPES_H

#include "IR/Location.h"
#include "Symbolic/Term.h"

namespace launchlint {

namespace ir {
struct Function;
struct Type;
struct Variable;
extern const Type AbsentType;
} // namespace ir

/// Never null: where there is no type, it answers no to every question.
class TypeRef {
public:
  TypeRef(const ir::Type *Of = nullptr) : Of(Of ? Of : &ir::AbsentType) {}
  const ir::Type *operator->() const { return Of; }
  const ir::Type *get() const { return isNull() ? nullptr : Of; }
  bool isNull() const { return Of == &ir::AbsentType; }
  /// What a reference leads to, or else the type itself.
  TypeRef withoutReference() const;
  /// What a pointer or a reference leads to; none for another type.
  TypeRef pointee() const;
  /// Also across modules.
  bool operator==(TypeRef Other) const;

private:
  const ir::Type *Of;
};

namespace ir {
enum class TypeKind : uint8_t {
  /// It depends on a template argument, or nothing is asked of its kind.
  Other,
  Void,
  Bool,
  Char,
  Integer,
  Enum,
  Float,
  Double,
  LongDouble,
  NullPointer,
  Pointer,
  Reference,
  RValueReference,
  Array,
  Class,
  Function,
};

/// Packs are spread out.
struct TemplateArgument {
  /// Of its parameter.
  llvm::StringRef Name;
  TypeRef Type;
  std::optional<uint64_t> Number;

  auto fields() { return std::tie(Name, Type, Number); }
};

struct Type : Entity {
  enum Flag : uint16_t {
    ConstElement = 1 << 0,
    System = 1 << 1,
    /// It lies in `std` itself.
    Standard = 1 << 2,
    /// The result of a CUDA library call.
    Status = 1 << 3,
    Dim3 = 1 << 4,
    Union = 1 << 5,
    Empty = 1 << 6,
    Lambda = 1 << 7,
    /// PyTorch's tensor, or a library's template that holds some.
    HoldsTensors = 1 << 8,
    TrivialDefault = 1 << 9,
    OwnDefault = 1 << 10,
    /// It, or a base, has an `operator new`.
    OwnAllocator = 1 << 11,
    /// An array with no length.
    Unbounded = 1 << 12,
  };

  TypeKind Kind = TypeKind::Other;
  uint16_t Flags = 0;
  /// The same in every module. That of a function covers its parameters.
  uint64_t Id = 0;
  /// The term type of its values; pointers count as integers.
  IntType Integer;
  /// Of a class or an enumeration, without its scopes and arguments.
  llvm::StringRef Name;
  /// 0 if it has no size.
  int64_t Bytes = 0, Alignment = 0;
  /// What it leads to, lists or returns; for a standard map or set, its entry.
  TypeRef Element;
  uint64_t Length = 0;
  /// Listed for the plain structs of libraries, and for classes that they make.
  std::vector<const Variable *> Fields;
  /// Of a library's class template.
  std::vector<TemplateArgument> Arguments;
  /// Of the project's enumerations, and those that the runtime's functions
  /// take.
  std::vector<std::pair<llvm::StringRef, int64_t>> Enumerators;
  /// The Ids of all its bases.
  std::vector<uint64_t> Bases;
  /// A lambda's call operators, or the final overriders of a class that the
  /// module has an object of.
  std::vector<const Function *> Methods;
  /// Null if it does nothing, or if the module ends no such object.
  const Function *Destructor = nullptr;

  bool is(TypeKind Other) const { return Kind == Other; }
  bool has(Flag Which) const { return (Flags & Which) != 0; }
  bool isClass() const { return is(TypeKind::Class); }
  bool isArray() const { return is(TypeKind::Array); }
  bool isPointer() const { return is(TypeKind::Pointer); }
  bool isReference() const {
    return is(TypeKind::Reference) || is(TypeKind::RValueReference);
  }
  bool isInteger() const {
    return Kind >= TypeKind::Bool && Kind <= TypeKind::Enum;
  }
  bool isFloating() const {
    return Kind >= TypeKind::Float && Kind <= TypeKind::LongDouble;
  }
  bool isArithmetic() const { return isInteger() || isFloating(); }
  bool isScalar() const {
    return Kind >= TypeKind::Bool && Kind <= TypeKind::Pointer;
  }
  /// Whether it is a pointer or a reference that allows writes.
  bool leadsToMutable() const {
    return (isPointer() || isReference()) && !has(ConstElement);
  }
  /// Null if it lists none of this name.
  const Variable *field(llvm::StringRef Name) const;
  /// None if it has no such argument.
  TypeRef argument(size_t Position) const {
    return Position < Arguments.size() ? Arguments[Position].Type : TypeRef();
  }

  auto fields() {
    return std::tie(Kind, Flags, Id, Integer.Bits, Integer.Signed, Name, Bytes,
                    Alignment, Element, Length, Fields, Arguments, Enumerators,
                    Bases, Methods, Destructor);
  }
};

/// The types that the engine needs where the code names none.
extern const Type CharType, CountType, AddressType;
} // namespace ir

inline TypeRef TypeRef::withoutReference() const {
  return Of->isReference() ? Of->Element : *this;
}
inline TypeRef TypeRef::pointee() const {
  return Of->isReference() || Of->isPointer() ? Of->Element : TypeRef();
}
inline bool TypeRef::operator==(TypeRef Other) const {
  return Of->Id == Other->Id;
}

} // namespace launchlint

#endif
