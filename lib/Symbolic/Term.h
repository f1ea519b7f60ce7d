// Symbolic values. Equal terms are the same object, so identity is a pointer
// comparison.
#ifndef LAUNCHLINT_SYMBOLIC_TERM_H
#define LAUNCHLINT_SYMBOLIC_TERM_H

#include "Symbolic/Provenance.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <functional>
#include <optional>
#include <string>

namespace launchlint {

// The engine defines what an address points to, and how a value came to be.
struct Region;
struct Term;
struct Trace;

/// An integer type of up to 64 bits. Zero bits means "not an integer".
struct IntType {
  uint8_t Bits = 0;
  bool Signed = false;

  bool operator==(IntType Other) const {
    return Bits == Other.Bits && Signed == Other.Signed;
  }
  bool operator!=(IntType Other) const { return !(*this == Other); }
  /// Wraps \p Number into this type, as a conversion does.
  int64_t wrap(int64_t Number) const;
};

constexpr IntType NoType{0, false};
constexpr IntType BoolType{1, false};
constexpr IntType AxisType{32, false};
constexpr IntType LongType{64, true};
/// Sizes and pointers.
constexpr IntType SizeType{64, false};
/// A whole string, as a number that only equal strings share.
constexpr IntType TextType{31, false};

enum class Op : uint8_t {
  Constant,
  Symbol,
  /// Its operand, reached after a number of loop iterations that depends on a
  /// run-time value.
  AfterLoop,
  Convert,
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  Equal,
  Not,
  And,
  Or,
  /// Operand 1 if operand 0 holds, else operand 2.
  Select,
  /// A floating-point constant.
  Real,
  /// A floating-point quotient of two integer terms.
  Ratio,
  Address,
  Function,
  Aggregate,
};

/// A term, and how the code arrived at it.
struct Value {
  const Term *T = nullptr;
  const Trace *Why = nullptr;

  explicit operator bool() const { return T != nullptr; }
};

/// A part of an aggregate. The key is only compared: the engine uses fields,
/// index terms and the hidden parts of library objects.
struct Member {
  const void *Key;
  Value Content;
};

struct Term {
  Op Kind = Op::Constant;
  IntType Type;
  /// The sources of the symbols anywhere inside.
  uint8_t Sources = 0;
  /// The same, leaving out the conditions of selects.
  uint8_t ValueSources = 0;
  bool HasSelect = false;
  /// Of a symbol.
  Freedom Choice = Freedom::Free;
  uint16_t Depth = 0;
  /// Counts up in order of creation.
  uint32_t Id = 0;
  /// One bit for each leaf inside that is no constant. Leaves share bits.
  uint64_t Leaves = 0;
  /// For a part of a symbol, operand 0 is the whole. For an aggregate, it
  /// supplies the members that are not listed; null means zeros.
  std::array<const Term *, 3> Operands = {};
  union {
    int64_t Number = 0;
    double Real;
    const Region *Place;
    /// Which function it is, or which lambda made an aggregate.
    const void *Callable;
    /// Which part of operand 0 a symbol is.
    const void *PartKey;
    /// What the pool hands out in the place of an operator, or null.
    const Term *Substitute;
  };
  /// Of a symbol; for a constant of TextType, its characters.
  llvm::StringRef Name;
  /// Of the first Lost or Opaque symbol inside; a select's arms come first.
  const Loss *Why = nullptr;
  /// An aggregate's parts, or the arguments of the call that gave a symbol.
  llvm::ArrayRef<Member> Members;
  /// Holds on every path.
  llvm::ConstantRange Range = llvm::ConstantRange::getFull(1);

  /// The value under the assignment with this stamp. The solver evaluates so
  /// often that a table of its own would be most of its time.
  mutable uint64_t Stamp = 0;
  mutable std::optional<int64_t> Evaluated;
  /// Which search for parts has last passed it.
  mutable uint64_t Visit = 0;
  /// The first term that had it as its youngest operand. Most have only one,
  /// which is then found without a table.
  mutable const Term *FirstUser = nullptr;

  bool is(Op Other) const { return Kind == Other; }
  bool isInteger() const { return Type.Bits != 0; }
  bool isConstant() const { return Kind == Op::Constant; }
  bool isText() const { return isConstant() && Type == TextType; }
  bool isTrue() const { return isConstant() && Number != 0; }
  bool isFalse() const { return isConstant() && Number == 0; }
  bool has(unsigned Mask) const { return (Sources & Mask) != 0; }
  /// False only if \p Part is not inside.
  bool mayContain(const Term *Part) const {
    return Part->Id <= Id && (Part->Leaves & ~Leaves) == 0;
  }
  /// The operands that the value is computed from.
  llvm::ArrayRef<const Term *> inputs() const {
    if (is(Op::Symbol) || is(Op::Aggregate) || !Operands[0])
      return {};
    return llvm::ArrayRef(Operands).take_front(!Operands[1]   ? 1
                                               : !Operands[2] ? 2
                                                              : 3);
  }
};

/// The result of a binary operator on constants of type \p Type, or nothing
/// where C++ leaves it undefined. \p Wrapped reports unsigned wrap-around.
std::optional<int64_t> foldBinary(Op Kind, IntType Type, int64_t A, int64_t B,
                                  bool &Wrapped);

/// The range of \p T, given a range for each of its operands.
llvm::ConstantRange rangeFromOperands(
    const Term &T,
    llvm::function_ref<llvm::ConstantRange(const Term *)> RangeOf);

/// Whether \p Action returns true for one of \p Terms or a term inside them.
bool anyPart(llvm::ArrayRef<const Term *> Terms,
             llvm::function_ref<bool(const Term *)> Action);
/// Calls \p Action once for each distinct symbol inside \p Terms.
void forEachSymbol(llvm::ArrayRef<const Term *> Terms,
                   llvm::function_ref<void(const Term *)> Action);
bool mentions(const Term *T, const Term *Part);
/// The condition of the choice in \p T that is best settled first, or null.
const Term *firstChoiceIn(const Term *T);

/// \p T as a formula in C++ syntax, with "?" for what is unknown.
std::string describe(const Term *T);
/// The same if that is short and all in the source's words, or else "".
std::string wordsFor(const Term *T);
/// Calls an unknown by the variable that holds it, if it has no better name.
void nameAfter(const Term *T, llvm::StringRef Variable);

class TermPool;

/// Replaces terms inside other terms.
class Substitution {
public:
  /// Returns the replacement for a term, or null to look inside it.
  using Rule = std::function<const Term *(const Term *)>;

  Substitution(TermPool &Pool, Rule Replace)
      : Pool(&Pool), Replace(std::move(Replace)) {}

  const Term *apply(const Term *T);

private:
  TermPool *Pool;
  Rule Replace;
  llvm::DenseMap<const Term *, const Term *> Done;
};

/// Makes, simplifies and owns terms.
class TermPool {
public:
  TermPool();
  TermPool(const TermPool &) = delete;
  TermPool &operator=(const TermPool &) = delete;

  const Term *constant(int64_t Number, IntType Type);
  const Term *boolean(bool Truth) {
    const Term *&Known = Booleans[Truth];
    return Known ? Known : Known = constant(Truth, BoolType);
  }
  const Term *text(llvm::StringRef Characters);
  const Term *real(double Number);
  const Term *ratio(const Term *Numerator, const Term *Denominator);
  const Term *address(const Region *Place);
  const Term *function(const void *Callable);
  const Term *aggregate(const Term *Rest, llvm::ArrayRef<Member> Members,
                        const void *Callable = nullptr);

  /// A new symbol, unequal to all others.
  Term *symbol(Provenance From, IntType Type, const llvm::Twine &Name = "");
  /// A lost symbol for what is made from these operands. \p Otherwise is its
  /// cause only if they were known.
  const Term *lostAfter(const Term *Before, IntType Type, Provenance Otherwise);
  const Term *lostAfter(const Term *A, const Term *B, IntType Type,
                        Provenance Otherwise);
  /// The one symbol for part \p Key of \p Whole, named Whole's name + Suffix.
  const Term *part(const Term *Whole, const void *Key, IntType Type,
                   const llvm::Twine &Suffix);
  /// Only for a symbol that nothing has been made from, or that is so already.
  static void keepNonNegative(const Term *Symbol);
  static void keepNonZero(const Term *Symbol);
  static void keepWithin(const Term *Symbol, int64_t Least, int64_t Most);
  /// Values that are lost from now on are lost at this place.
  void moveTo(SourcePoint Point) { Here = Point; }
  /// Every term that is made later has at least this Id.
  uint32_t nextId() const { return NextId; }

  const Term *convert(const Term *T, IntType To);
  /// Operands are converted to the type of \p A, except a shift's count.
  const Term *binary(Op Kind, const Term *A, const Term *B);
  const Term *negate(const Term *Condition);
  const Term *both(const Term *A, const Term *B);
  const Term *either(const Term *A, const Term *B);
  const Term *select(const Term *Condition, const Term *A, const Term *B);
  const Term *afterLoop(const Term *T);

  /// \p T with other operands, simplified again.
  const Term *rebuild(const Term *T, const std::array<const Term *, 3> &With);
  /// \p T if \p Condition goes this way.
  const Term *given(const Term *T, const Term *Condition, bool Truth) {
    return assuming(Condition, Truth).apply(T);
  }
  Substitution assuming(const Term *Condition, bool Truth);
  /// \p T computed in 64 bits with its conversions left out, so that one
  /// formula written with different types gives one term.
  const Term *widened(const Term *T);
  /// \p Condition with its comparisons made on widened terms.
  const Term *widenedTest(const Term *Condition);
  /// \p T with zero in the place of every Assumed symbol.
  const Term *assumingSuccess(const Term *T) {
    return T->has(Assumed) ? Success.apply(T) : T;
  }

  template <typename T, typename... Args> T *make(Args &&...Fields) {
    return new (Arena) T{std::forward<Args>(Fields)...};
  }
  llvm::ArrayRef<Member> copy(llvm::ArrayRef<Member> Members) {
    return Members.copy(Arena);
  }
  llvm::StringRef copy(llvm::StringRef Text) { return Text.copy(Arena); }

private:
  /// The kind, the type and the Id of operand 0; and all else.
  using Key = std::pair<uint64_t, uint64_t>;

  Term *create(Op Kind, IntType Type);
  Term *symbol(Source From, const Loss *Why, IntType Type,
               const llvm::Twine &Name);
  const Term *leaf(Op Kind, IntType Type, int64_t Bits);
  const Term *node(Op Kind, IntType Type, const Term *A,
                   const Term *B = nullptr, const Term *C = nullptr);
  const Term *simplifyArithmetic(Op Kind, const Term *A, const Term *B);
  const Term *simplifyEquality(const Term *A, const Term *B);

  llvm::BumpPtrAllocator Arena;
  llvm::DenseMap<Key, const Term *> Leaves, Unique;
  llvm::DenseMap<const Term *, const Term *> Widened, WidenedTests;
  llvm::StringMap<const Term *> Texts;
  std::array<const Term *, 2> Booleans = {};
  Substitution Success;
  uint32_t NextId = 0, LeafCount = 0;
  SourcePoint Here = nullptr;
};

} // namespace launchlint

#endif
