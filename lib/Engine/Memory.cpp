#include "Engine/Memory.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace launchlint {

/// A pointer chosen in more steps than this is not followed.
constexpr unsigned MaxPointerDepth = 24;
/// An array with more known elements than this is forgotten.
constexpr size_t MaxMembers = 64;

IntType intTypeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return NoType;
  if (Type->isPointerType() || Type->isReferenceType() || Type->isNullPtrType())
    return SizeType;
  if (Type->isBooleanType())
    return BoolType;
  if (!Type->isIntegralOrEnumerationType())
    return NoType;
  const unsigned Bits = Context.getIntWidth(Type);
  return Bits <= 64 ? IntType{static_cast<uint8_t>(Bits),
                              Type->isSignedIntegerOrEnumerationType()}
                    : NoType;
}

int64_t sizeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      Type->containsErrors() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl()
             ? 0
             : Context.getTypeSizeInChars(Type).getQuantity();
}

const FieldDecl *fieldNamed(QualType Type, StringRef Name) {
  if (const RecordDecl *Record =
          Type.isNull() ? nullptr : Type->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Name)
        return Field;
  return nullptr;
}

const Region *Memory::region(Storage Kind, const Region *Parent,
                             const void *Key, QualType Type, unsigned Frame) {
  if (!Type.isNull())
    Type = Type.getCanonicalType().getUnqualifiedType();
  const Region *&Slot =
      Regions[{Frame << 4 | static_cast<unsigned>(Kind), Parent, Key,
               Kind == Storage::Element ? Type.getAsOpaquePtr() : nullptr}];
  if (!Slot)
    Slot = Pool.make<Region>(Kind, Parent, Key, Type, Frame, Regions.size());
  return Slot;
}

const Region *Memory::root(Storage Kind, const void *Key, QualType Type,
                           unsigned Frame) {
  return region(Kind, nullptr, Key, Type, Frame);
}

const Region *Memory::field(const Region *Parent, const FieldDecl *Field) {
  return region(Storage::Field, Parent, static_cast<const ValueDecl *>(Field),
                Field->getType(), 0);
}

const Region *Memory::element(const Region *Parent, const Term *Index,
                              QualType Type) {
  if (Index->is(Op::AfterLoop))
    Index = Index->Operands[0];
  return region(Storage::Element, Parent, Pool.convert(Index, LongType), Type,
                0);
}

const Region *Memory::buffer(const Region *Vector) {
  return region(Storage::Buffer, Vector, this, QualType(), 0);
}

const Region *Memory::target(const Term *Pointer, QualType Pointee) {
  if (Pointer->is(Op::Address))
    return Pointer->Place;
  if (Pointer->isConstant() || Pointer->is(Op::Function))
    return nullptr;
  return element(root(Storage::Pointee, Pointer, QualType()),
                 Pool.constant(0, LongType), Pointee);
}

static bool isFollowedChoice(const Term *Pointer) {
  return Pointer->is(Op::Select) &&
         std::max(Pointer->Operands[1]->Depth, Pointer->Operands[2]->Depth) <=
             MaxPointerDepth &&
         !(Pointer->Operands[1]->is(Op::Select) &&
           Pointer->Operands[2]->is(Op::Select) &&
           Pointer->Depth > MaxPointerDepth / 3);
}

const Term *
Memory::mapPointer(const Term *Pointer, QualType Pointee,
                   llvm::function_ref<const Region *(const Region *)> Change) {
  if (isFollowedChoice(Pointer))
    return Pool.select(Pointer->Operands[0],
                       mapPointer(Pointer->Operands[1], Pointee, Change),
                       mapPointer(Pointer->Operands[2], Pointee, Change));
  const Region *Place = target(Pointer, Pointee);
  return Place ? Pool.address(Change(Place)) : Pointer;
}

const Term *Memory::advance(const Term *Pointer, const Term *Count,
                            QualType Pointee) {
  if (Count->isFalse())
    return Pointer;
  return mapPointer(Pointer, Pointee, [&](const Region *Place) {
    if (Place->Kind != Storage::Element)
      return element(Place, Pool.lost(LongType), Pointee);
    // After a cast, the old index counts in other units.
    if (!Place->term()->isFalse() &&
        !Context.hasSameUnqualifiedType(Place->Type, Pointee))
      return element(Place->Parent, Pool.lost(LongType), Pointee);
    return element(Place->Parent, Pool.binary(Op::Add, Place->term(), Count),
                   Pointee);
  });
}

Value Memory::unknown(Source From, QualType Type, const Twine &Name) {
  return {Pool.symbol(From, intTypeOf(Type, Context), Name)};
}

Value Memory::zero(QualType Type) {
  if (const IntType Integer = intTypeOf(Type, Context); Integer.Bits)
    return {Pool.constant(0, Integer)};
  return {!Type.isNull() && Type->isRealFloatingType()
              ? Pool.real(0)
              : Pool.aggregate(nullptr, {})};
}

/// Applies \p Get to each aggregate that \p Whole may be.
static Value forEachChoice(TermPool &Pool, const Term *Whole,
                           llvm::function_ref<Value(Value)> Get) {
  return choose(Pool, Whole->Operands[0], Get({Whole->Operands[1]}),
                Get({Whole->Operands[2]}));
}

Value Memory::partOf(Value Whole, const void *Key, IntType Type,
                     const Twine &Suffix) {
  const Term *T = Whole.T;
  if (isFollowedChoice(T))
    return forEachChoice(
        Pool, T, [&](Value Arm) { return partOf(Arm, Key, Type, Suffix); });
  if (T->is(Op::Symbol) && !T->isInteger())
    return {Pool.part(T, Key, Type, Suffix)};
  if (!T->is(Op::Aggregate))
    return {Pool.lost(Type)};
  if (const Member *Listed = findMember(T, Key))
    return Listed->Content;
  if (T->Operands[0])
    return partOf({T->Operands[0]}, Key, Type, Suffix);
  return {Type.Bits ? Pool.constant(0, Type) : Pool.aggregate(nullptr, {})};
}

Value Memory::memberOf(Value Whole, const FieldDecl *Field) {
  const IntType Type = intTypeOf(Field->getType(), Context);
  const StringRef Record = Field->getParent()->getName();
  const bool IsUnset = Whole.T->is(Op::Symbol);
  if (IsUnset && Record == "cudaDeviceProp") {
    if (Type.Bits)
      return {Device.property(Field->getName(), Type)};
    if (Field->getName() == "maxGridSize" ||
        Field->getName() == "maxThreadsDim") {
      SmallVector<Member, 3> Axes;
      for (const int Axis : {0, 1, 2})
        Axes.push_back({Pool.constant(Axis, LongType),
                        {Device.property(
                            (Field->getName() + "[" + Twine(Axis) + "]").str(),
                            {32, true})}});
      return {Pool.aggregate(nullptr, Axes)};
    }
  }
  if (Field->isBitField() && !IsUnset)
    return {Pool.lost(Type)};
  return partOf(Whole, static_cast<const ValueDecl *>(Field), Type,
                Field->getName().empty() ? Twine() : "." + Field->getName());
}

Value Memory::elementOf(Value Array, const Term *Index, QualType Type) {
  constexpr size_t LargestTable = 32;
  const Term *T = Array.T;
  const IntType Integer = intTypeOf(Type, Context);
  if (Index->isConstant())
    return partOf(Array, Index, Integer, "[" + Twine(Index->Number) + "]");
  if (T->is(Op::Symbol) && !T->isInteger() && !Index->has(Lost))
    return {Pool.part(T, Index, Integer, "[...]")};
  if (!T->is(Op::Aggregate) || T->Members.empty() ||
      T->Members.size() > LargestTable)
    return {Pool.lost(Integer)};
  // A table that is spelled out can give any of its entries.
  Value Result{Pool.lost(Integer)};
  for (const Member &M : llvm::reverse(T->Members))
    Result = choose(
        Pool, Pool.binary(Op::Equal, Index, static_cast<const Term *>(M.Key)),
        M.Content, Result);
  return Result;
}

Value Memory::withMember(Value Whole, const void *Key, Value Content) {
  const Term *T = Whole.T;
  if (!T->is(Op::Aggregate))
    return {Pool.aggregate(T, {{Key, Content}})};
  SmallVector<Member, 8> Members(T->Members);
  if (const Member *Listed = findMember(T, Key))
    Members[Listed - T->Members.begin()].Content = Content;
  else
    Members.push_back({Key, Content});
  if (Members.size() > MaxMembers)
    return {Pool.lost(NoType)};
  return {Pool.aggregate(T->Operands[0], Members, T->Closure)};
}

Value Memory::initial(const Region *Root) {
  if (const Value Known = Initial.lookup(Root))
    return Known;
  // An initialiser may refer to its own variable.
  Value Result = Initial[Root] = unknown(Lost, Root->Type);
  if (Root->Kind == Storage::Global)
    Result = InitialValue(*cast<VarDecl>(Root->declaration()));
  else if (Root->Kind == Storage::Pointee)
    Result = {Pool.part(Root->term(), nullptr, NoType, "")};
  else if (Root->Kind == Storage::SharedLimit)
    Result = {Pool.constant(NoOptIn, LongType)};
  else if (Root->Kind == Storage::Flag)
    Result = {Pool.boolean(false)};
  return Initial[Root] = Result;
}

template <typename StoreType>
static auto findSlot(StoreType &Store, const Region *Root) {
  return llvm::partition_point(
      Store, [&](const Binding &B) { return B.Root->Id < Root->Id; });
}

/// Whether the region is reached through a pointer to another type.
bool Memory::isReinterpreted(const Region *Place) const {
  const QualType Whole = Place->Parent->Type;
  if (Whole.isNull() || Place->Kind == Storage::Buffer)
    return false;
  if (Place->Kind == Storage::Field)
    return !Whole->isRecordType();
  const ArrayType *Array = Whole->getAsArrayTypeUnsafe();
  return !Array ||
         !Context.hasSameUnqualifiedType(Array->getElementType(), Place->Type);
}

Value Memory::read(const State &S, const Region *Place) {
  if (!Place->Parent) {
    const auto Slot = findSlot(S.Store, Place);
    return Slot != S.Store.end() && Slot->Root == Place ? Slot->Content
                                                        : initial(Place);
  }
  const Value Whole = read(S, Place->Parent);
  if (isReinterpreted(Place) && !Whole.T->is(Op::Symbol))
    return unknown(Lost, Place->Type);
  if (Place->Kind == Storage::Field)
    return memberOf(Whole, cast<FieldDecl>(Place->declaration()));
  if (Place->Kind == Storage::Buffer)
    return partOf(Whole, Place->Key, NoType, "");
  return elementOf(Whole, Place->term(), Place->Type);
}

void Memory::write(State &S, const Region *Place, Value Content) {
  for (; Place->Parent; Place = Place->Parent) {
    const bool IsAnyElement =
        Place->Kind == Storage::Element && !Place->term()->isConstant();
    if (IsAnyElement || isReinterpreted(Place)) {
      Content = unknown(Lost, Place->Parent->Type);
      continue;
    }
    Value Whole = read(S, Place->Parent);
    if (Place->Kind == Storage::Field &&
        cast<FieldDecl>(Place->declaration())->getParent()->isUnion())
      Whole = {Pool.lost(NoType)};
    Content = withMember(Whole, Place->Key, Content);
  }
  const auto Slot = findSlot(S.Store, Place);
  if (Slot != S.Store.end() && Slot->Root == Place)
    Slot->Content = Content;
  else
    S.Store.insert(Slot, {Place, Content});
}

Value Memory::load(const State &S, const Term *Pointer, QualType Type) {
  if (isFollowedChoice(Pointer))
    return forEachChoice(Pool, Pointer,
                         [&](Value Arm) { return load(S, Arm.T, Type); });
  const Region *Place = target(Pointer, Type);
  if (!Place || Pointer->is(Op::Select))
    return unknown(Lost, Type);
  const Value Content = read(S, Place);
  const IntType Wanted = intTypeOf(Type, Context);
  if (Content.T->Type == Wanted || !Wanted.Bits)
    return Content;
  if (Content.T->Type.Bits == Wanted.Bits)
    return {Pool.convert(Content.T, Wanted), Content.Why};
  return unknown(Lost, Type);
}

void Memory::store(State &S, const Term *Pointer, QualType Type,
                   Value Content) {
  if (isFollowedChoice(Pointer)) {
    const auto [Condition, A, B] = Pointer->Operands;
    store(S, A, Type, choose(Pool, Condition, Content, load(S, A, Type)));
    store(S, B, Type, choose(Pool, Condition, load(S, B, Type), Content));
  } else if (Pointer->is(Op::Select)) {
    scramble(S, Pointer, Lost, false);
  } else if (const Region *Place = target(Pointer, Type)) {
    const bool Fits =
        Place->Type.isNull() ||
        intTypeOf(Place->Type, Context).Bits == intTypeOf(Type, Context).Bits;
    write(S, Place, Fits ? Content : unknown(Lost, Place->Type));
  }
}

void Memory::forEachTarget(const Term *T,
                           llvm::function_ref<void(const Region *)> Action) {
  SmallVector<const Term *> Work{T};
  llvm::SmallPtrSet<const Term *, 8> Seen;
  while (!Work.empty()) {
    const Term *Next = Work.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    if (Next->is(Op::Address)) {
      Action(Next->Place);
    } else if (Next->is(Op::Select)) {
      Work.append({Next->Operands[1], Next->Operands[2]});
    } else if (Next->is(Op::Aggregate)) {
      for (const Member &M : Next->Members)
        Work.push_back(M.Content.T);
    }
  }
}

std::string Memory::nameOf(const Region *Place) const {
  if (Place->Kind == Storage::Pointee)
    return describe(Place->term());
  const ValueDecl *Named = Place->declaration();
  if (!Place->Parent)
    return Named ? Named->getNameAsString() : "";
  const std::string Whole = nameOf(Place->Parent);
  return Named && !Whole.empty() ? Whole + "." + Named->getNameAsString()
                                 : Whole;
}

void Memory::scramble(State &S, const Term *T, Source From, bool Escapes) {
  SmallVector<const Region *> Work;
  llvm::SmallPtrSet<const Region *, 8> Seen;
  const auto Add = [&](const Region *Place) {
    // A pointer to one element reaches them all.
    while (Place->Kind == Storage::Element)
      Place = Place->Parent;
    if (Seen.insert(Place).second)
      Work.push_back(Place);
  };
  forEachTarget(T, Add);
  while (!Work.empty()) {
    const Region *Place = Work.pop_back_val();
    const ValueDecl *Variable = Place->root()->declaration();
    if (Escapes)
      forEachTarget(read(S, Place).T, Add);
    Place->root()->Escaped |= Escapes;
    if (!Variable ||
        !Context.getBaseElementType(Variable->getType()).isConstQualified())
      write(S, Place, unknown(From, Place->Type, nameOf(Place)));
  }
}

void Memory::forgetShared(State &S) {
  for (Binding &B : S.Store) {
    const Region *Root = B.Root;
    const bool IsShared = Root->Escaped || Root->Kind == Storage::Global ||
                          Root->Kind == Storage::Pointee;
    // Keeping an unknown value keeps the guards on it, and proves nothing bad.
    if (IsShared && !B.Content.T->is(Op::Symbol) &&
        !(Root->Kind == Storage::Global &&
          cast<VarDecl>(Root->declaration())->isStaticLocal() &&
          !Root->Escaped))
      B.Content = unknown(Opaque, Root->Type, nameOf(Root));
  }
}

void Memory::forgetEscaped(State &S) {
  for (Binding &B : S.Store)
    if (B.Root->Escaped && B.Root->Kind == Storage::Local &&
        !B.Content.T->is(Op::Symbol))
      B.Content = unknown(Opaque, B.Root->Type, nameOf(B.Root));
}

/// Whether a region that only one path has written is dead on the other.
static bool isScoped(const Region *Root) {
  return Root->Kind == Storage::Local || Root->Kind == Storage::Temporary ||
         Root->Kind == Storage::Heap;
}

static std::vector<PendingError> mergeErrors(TermPool &Pool,
                                             const Term *IsFirst,
                                             ArrayRef<PendingError> A,
                                             ArrayRef<PendingError> B) {
  std::vector<PendingError> Merged;
  const Term *Never = Pool.boolean(false);
  while (!A.empty() || !B.empty()) {
    const unsigned Source = std::min(A.empty() ? UINT_MAX : A.front().Source,
                                     B.empty() ? UINT_MAX : B.front().Source);
    const auto Take = [&](ArrayRef<PendingError> &List) {
      return !List.empty() && List.front().Source == Source
                 ? List.consume_front()
                 : PendingError{Source, Never, Never};
    };
    const PendingError X = Take(A);
    const PendingError Y = Take(B);
    Merged.push_back({Source, Pool.select(IsFirst, X.Unread, Y.Unread),
                      Pool.select(IsFirst, X.Latched, Y.Latched)});
  }
  return Merged;
}

const Term *Memory::merge(State &Into, const State &Other) {
  const auto [Both, IsFirst] = join(Pool, Into.Taken, Other.Taken);
  std::vector<Binding> Merged;
  Merged.reserve(std::max(Into.Store.size(), Other.Store.size()));
  ArrayRef<Binding> A = Into.Store;
  ArrayRef<Binding> B = Other.Store;
  while (!A.empty() || !B.empty()) {
    const bool InA =
        B.empty() || (!A.empty() && A.front().Root->Id <= B.front().Root->Id);
    const Region *Root = (InA ? A : B).front().Root;
    const bool InB = !B.empty() && B.front().Root == Root;
    Value X = InA ? A.consume_front().Content : Value();
    Value Y = InB ? B.consume_front().Content : Value();
    if (!X)
      X = isScoped(Root) ? Y : initial(Root);
    if (!Y)
      Y = isScoped(Root) ? X : initial(Root);
    Merged.push_back({Root, X.T == Y.T ? X : choose(Pool, IsFirst, X, Y)});
  }
  Into.Store = std::move(Merged);
  Into.Errors = mergeErrors(Pool, IsFirst, Into.Errors, Other.Errors);
  Into.Taken = Both;
  return IsFirst;
}

Value Memory::mapChange(Value Old, Value New,
                        llvm::function_ref<Value(Value, Value)> Change) {
  if (Old.T == New.T)
    return New;
  if (!Old.T->is(Op::Aggregate) || !New.T->is(Op::Aggregate) ||
      Old.T->Operands[0] != New.T->Operands[0])
    return Change(Old, New);
  SmallVector<Member> Members(New.T->Members);
  bool Differs = false;
  for (Member &M : Members) {
    const Value Changed =
        mapChange(partOf(Old, M.Key, M.Content.T->Type, ""), M.Content, Change);
    Differs |= Changed.T != M.Content.T;
    M.Content = Changed;
  }
  return Differs ? Value{Pool.aggregate(New.T->Operands[0], Members,
                                        New.T->Closure)}
                 : New;
}

bool Memory::mapChanges(const State &Before, State &After,
                        llvm::function_ref<Value(Value, Value)> Change) {
  bool Found = false;
  ArrayRef<Binding> Earlier = Before.Store;
  for (Binding &B : After.Store) {
    while (!Earlier.empty() && Earlier.front().Root->Id < B.Root->Id)
      Earlier = Earlier.drop_front();
    const bool Existed = !Earlier.empty() && Earlier.front().Root == B.Root;
    if (!Existed && isScoped(B.Root))
      continue;
    const Value Changed = mapChange(
        Existed ? Earlier.front().Content : initial(B.Root), B.Content, Change);
    Found |= Changed.T != B.Content.T;
    B.Content = Changed;
  }
  return Found;
}

} // namespace launchlint
