#include "Engine/Memory.h"

using namespace llvm;

namespace launchlint {

constexpr Provenance UnknownElement =
    unmodelled("an element at an unknown index");
constexpr Provenance Reinterpreted =
    unmodelled("memory that is used as another type");

const Region *Memory::target(const Term *Pointer, TypeRef Pointee) {
  if (const Region *Place =
          Pointer->is(Op::Address) ? Pointer->Place : nullptr) {
    // Allocated bytes become what they are used as.
    const bool IsRaw =
        Place->Kind == Storage::Element && Place->Index->isFalse() &&
        Place->Parent->Kind == Storage::Heap && Place->Type == &ir::CharType;
    return IsRaw && !Pointee.isNull() && !Pointee->is(ir::TypeKind::Void)
               ? element(Place->Parent, Place->Index, Pointee)
               : Place;
  }
  if (Pointer->isConstant() || Pointer->is(Op::Function))
    return nullptr;
  return element(pointee(Pointer), Pool.constant(0, LongType), Pointee);
}

const Term *
Memory::mapPointer(const Term *Pointer, TypeRef Pointee,
                   llvm::function_ref<const Region *(const Region *)> Change) {
  if (isFollowedChoice(Pointer))
    return Pool.select(Pointer->Operands[0],
                       mapPointer(Pointer->Operands[1], Pointee, Change),
                       mapPointer(Pointer->Operands[2], Pointee, Change));
  const Region *Place = target(Pointer, Pointee);
  return Place ? Pool.address(Change(Place)) : Pointer;
}

const Region *Memory::siblingOf(const Region *Place, const Term *Count) {
  if (Place->Kind != Storage::Field || !Count->isConstant() ||
      Count->Number < 0)
    return nullptr;
  const ir::Variable *Field = Place->Decl;
  for (int64_t Left = Count->Number; Field && Left != 0; --Left)
    Field = Field->Twin;
  return Field ? field(Place->Parent, Field) : nullptr;
}

/// Whether where a pointer leads in it matters more than what it holds there.
static bool mayBeOnDevice(const Region &Root) {
  return Root.Kind == Storage::Pointee ||
         (Root.Decl && (Root.Decl->has(ir::Variable::Shared) ||
                        Root.Decl->has(ir::Variable::OnDevice)));
}

const Term *Memory::advance(const Term *Pointer, const Term *Count,
                            TypeRef Pointee) {
  if (Count->isFalse())
    return Pointer;
  // As in `list[count++]` after an `if` that may have added an entry.
  if (const Term *Choice = Count->ValueSources == 0 && !Count->has(Thread) &&
                                   Count->Depth <= limitOf(Tuning::IndexChoices)
                               ? firstChoiceIn(Count)
                               : nullptr)
    return Pool.select(
        Choice, advance(Pointer, Pool.given(Count, Choice, true), Pointee),
        advance(Pointer, Pool.given(Count, Choice, false), Pointee));
  return mapPointer(Pointer, Pointee, [&](const Region *Place) {
    if (const Region *Sibling =
            Place->Type == Pointee ? siblingOf(Place, Count) : nullptr)
      return Sibling;
    // After a cast, elements of the new type count from the old place.
    if (mayBeOnDevice(*Place->root()) &&
        (Place->Kind != Storage::Element ||
         (Place->Type != Pointee &&
          (!Place->Index->isFalse() || Place->Parent->Parent))))
      return element(Place, Count, Pointee);
    // From a field, the pointer may reach any other.
    if (Place->Kind != Storage::Element)
      return element(Place->Kind == Storage::Field ? Place->Parent : Place,
                     Pool.symbol(Reinterpreted, LongType), Pointee);
    // After a cast, the old index counts in other units.
    if (!Place->Index->isFalse() && !(Place->Type == Pointee))
      return element(Place->Parent, Pool.symbol(Reinterpreted, LongType),
                     Pointee);
    return element(Place->Parent, Pool.binary(Op::Add, Place->Index, Count),
                   Pointee);
  });
}

Value Memory::unknown(Provenance From, TypeRef Type, const Twine &Name) {
  return asInput({Pool.symbol(From, Type->Integer, Name)}, Type);
}

/// Flags may also be combined.
static void keepToEnumerators(const Term *Symbol, TypeRef Enumeration) {
  const auto Numbers = make_second_range(Enumeration->Enumerators);
  int64_t Least = *min_element(Numbers), Most = *max_element(Numbers);
  if (Most > 2 && Least >= 0 &&
      2 * count_if(Numbers, [](int64_t Each) { return isPowerOf2_64(Each); }) >=
          std::ssize(Enumeration->Enumerators))
    std::tie(Least, Most) = std::pair(0, maxUIntN(Log2_64(Most) + 1));
  TermPool::keepWithin(Symbol, Least, Most);
}

Value Memory::asInput(Value Content, TypeRef Type) {
  const Term *T = Content.T;
  if (!T->is(Op::Symbol) || T->Sources != Input)
    return Content;
  if (Type->Enumerators.size() > 1 && T->Type == Type->Integer &&
      T->Range.isFullSet())
    keepToEnumerators(T, Type);
  if (!Initially.OfInput)
    return Content;
  const auto [Slot, IsNew] = Given.try_emplace(T);
  if (IsNew)
    Slot->second = Initially.OfInput(T, Type);
  return Slot->second ? Slot->second : Content;
}

Value Memory::zero(TypeRef Type) {
  if (const IntType Integer = Type->Integer; Integer.Bits)
    return {Pool.constant(0, Integer)};
  return {!Type.isNull() && Type->isFloating() ? Pool.real(0)
                                               : Pool.aggregate(nullptr, {})};
}

Value Memory::partOf(Value Whole, const void *Key, IntType Type,
                     const Twine &Suffix) {
  const Term *T = Whole.T;
  if (isFollowedChoice(T))
    return mapChoices(
        Pool, Whole, [&](Value Arm) { return partOf(Arm, Key, Type, Suffix); });
  if (T->is(Op::Symbol) && !T->isInteger())
    return {Pool.part(T, Key, Type, Suffix)};
  if (!T->is(Op::Aggregate))
    return {T->is(Op::Select)
                ? Pool.symbol(lostTo(Budget::PointerChoices), Type)
                : Pool.lostAfter(T, Type, Reinterpreted)};
  if (const Member *Listed = findMember(T, Key))
    return Listed->Content;
  if (T->Operands[0])
    return partOf({T->Operands[0]}, Key, Type, Suffix);
  return {Type.Bits ? Pool.constant(0, Type) : Pool.aggregate(nullptr, {})};
}

Value Memory::memberOf(Value Whole, const ir::Variable *Field) {
  const IntType Type = Field->Type->Integer;
  const bool IsUnset = Whole.T->is(Op::Symbol);
  if (const Value Known = IsUnset ? Initially.OfField(*Field) : Value())
    return Known;
  const Value Content =
      asInput(partOf(Whole, memberKeyOf(Field), Type,
                     Field->Name.empty() ? Twine() : "." + Field->Name),
              Field->Type);
  if (!Field->Bits || IsUnset || Type.Bits <= 1)
    return Content;
  const IntType Narrow{
      static_cast<uint8_t>(std::min<uint64_t>(*Field->Bits, Type.Bits)),
      Type.Signed};
  if (Narrow.Bits <= 1 || Narrow == TextType)
    return {Content.T->isConstant()
                ? Pool.constant(Narrow.wrap(Content.T->Number), Type)
                : Pool.lostAfter(Content.T, Type, unmodelled("a bit-field"))};
  return {Pool.convert(Pool.convert(Content.T, Narrow), Type), Content.Why};
}

Value Memory::elementOf(Value Array, const Term *Index, TypeRef Type) {

  const Term *T = Array.T;
  const IntType Integer = Type->Integer;
  if (T->isText() && Index->isConstant() && Integer.Bits == CHAR_BIT) {
    const StringRef Rest = T->Name.substr(Index->Number);
    return {Pool.constant(Rest.empty() ? 0 : Rest.front(), Integer)};
  }
  if (Index->isConstant())
    return asInput(
        partOf(Array, Index, Integer, "[" + Twine(Index->Number) + "]"), Type);
  if (T->is(Op::Symbol) && !T->isInteger() && !Index->has(Lost))
    return {Pool.part(T, Index, Integer, "[...]")};
  if (!T->is(Op::Aggregate) || T->Members.empty())
    return {Pool.lostAfter(T, Index, Integer, UnknownElement)};
  if (exceeds(T->Members.size(), Budget::TableEntries))
    return {Pool.symbol(lostTo(Budget::TableEntries), Integer)};
  // A table that is spelled out can give any of its entries.
  Value Result{Pool.lostAfter(Index, Integer, UnknownElement)};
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
  if (exceeds(Members.size(), Budget::AggregateMembers))
    return {Pool.symbol(lostTo(Budget::AggregateMembers), NoType)};
  return {Pool.aggregate(T->Operands[0], Members, T->Callable)};
}

Value Memory::withBase(Value Whole, Value Base) {
  const bool IsListed = Base.T->is(Op::Aggregate);
  // What the base does not list is no more zero than it was there.
  if (Whole.T->is(Op::Aggregate) && !Whole.T->Operands[0] &&
      (!IsListed || Base.T->Operands[0]))
    Whole = {Pool.aggregate(Pool.symbol(Unset, NoType), Whole.T->Members)};
  for (const Member &Part : IsListed ? Base.T->Members : ArrayRef<Member>())
    Whole = withMember(Whole, Part.Key, Part.Content);
  return Whole;
}

Value Memory::initial(const Region *Root) {
  if (const Value Known = Initial.lookup(Root))
    return Known;
  if (Root->Text)
    return {Root->Text};
  // An initialiser may refer to its own variable.
  Value Result = Initial[Root] = unknown(Unset, Root->Type);
  if (Root->Kind == Storage::Global)
    Result = Initially.OfGlobal(*Root->Decl);
  else if (Root->Kind == Storage::Pointee)
    Result = asInput({Pool.part(Root->Pointer, nullptr, NoType, "")}, {});
  else if (Root->Kind == Storage::Ghost)
    Result = {Pool.constant(Root->Kept->Initial, Root->Kept->Type)};
  return Initial[Root] = Result;
}

template <typename StoreType>
static auto findSlot(StoreType &Store, const Region *Root) {
  return llvm::partition_point(
      Store, [&](const Binding &B) { return B.Root->Id < Root->Id; });
}

/// Whether the region is reached through a pointer to another type.
bool Memory::isReinterpreted(const Region *Place) const {
  const TypeRef Whole = Place->Parent->Type;
  if (Whole.isNull() || Place->Kind == Storage::Hidden)
    return false;
  // A template's own class has no kind until it is instantiated.
  if (Place->Kind == Storage::Field)
    return !Whole->isClass() && !Whole->is(ir::TypeKind::Other);
  return !Whole->isArray() || Whole->Element != Place->Type;
}

bool Memory::isWritten(const State &S, const ir::Variable &Global) {
  const Region *Place = global(Global);
  const auto Slot = findSlot(S.Store, Place);
  return Slot != S.Store.end() && Slot->Root == Place;
}

Value Memory::read(const State &S, const Region *Place) {
  if (!Place->Parent) {
    const auto Slot = findSlot(S.Store, Place);
    return Slot != S.Store.end() && Slot->Root == Place ? Slot->Content
                                                        : initial(Place);
  }
  const Value Whole = read(S, Place->Parent);
  if (isReinterpreted(Place) && !Whole.T->is(Op::Symbol))
    return unknown(Reinterpreted, Place->Type);
  if (Place->Kind == Storage::Field)
    return memberOf(Whole, Place->Decl);
  if (Place->Kind == Storage::Hidden)
    return asInput(partOf(Whole, Place->memberKey(), Place->Type->Integer,
                          Place->Part->Suffix),
                   Place->Type);
  return elementOf(Whole, Place->Index, Place->Type);
}

void Memory::write(State &S, const Region *Place, Value Content) {
  assert(Place && Content);
  for (; Place->Parent; Place = Place->Parent) {
    const bool IsAnyElement =
        Place->Kind == Storage::Element && !Place->Index->isConstant();
    if (IsAnyElement || isReinterpreted(Place)) {
      // Counted from another place, it may lie anywhere in the whole.
      if (Place->Kind == Storage::Element && isReinterpreted(Place) &&
          mayBeOnDevice(*Place->root()))
        while (Place->Parent->Parent)
          Place = Place->Parent;
      Content = unknown(IsAnyElement ? UnknownElement : Reinterpreted,
                        Place->Parent->Type);
      continue;
    }
    Value Whole = read(S, Place->Parent);
    if (Place->Kind == Storage::Field &&
        Place->Decl->Class->has(ir::Type::Union))
      Whole = {Pool.symbol(unmodelled("another member of a union"), NoType)};
    // A join may need the old member, which gets its name when first read.
    else if (!Whole.T->is(Op::Aggregate) ||
             !findMember(Whole.T, Place->memberKey()))
      read(S, Place);
    Content = withMember(Whole, Place->memberKey(), Content);
  }
  const auto Slot = findSlot(S.Store, Place);
  if (Slot != S.Store.end() && Slot->Root == Place)
    Slot->Content = Content;
  else
    S.Store.insert(Slot, {Place, Content});
}

Value Memory::load(const State &S, const Term *Pointer, TypeRef Type) {
  if (isFollowedChoice(Pointer))
    return mapChoices(Pool, {Pointer},
                      [&](Value Arm) { return load(S, Arm.T, Type); });
  const Region *Place = target(Pointer, Type);
  if (!Place || Pointer->is(Op::Select))
    return unknown(Place ? lostTo(Budget::PointerChoices)
                         : unmodelled("a null pointer"),
                   Type);
  const Value Content = read(S, Place);
  const IntType Wanted = Type->Integer;
  if (Content.T->Type == Wanted || !Wanted.Bits)
    return Content;
  if (Content.T->Type.Bits == Wanted.Bits)
    return {Pool.convert(Content.T, Wanted), Content.Why};
  return {Pool.lostAfter(Content.T, Wanted, Reinterpreted)};
}

void Memory::store(State &S, const Term *Pointer, TypeRef Type, Value Content) {
  if (isFollowedChoice(Pointer)) {
    const auto [Condition, A, B] = Pointer->Operands;
    store(S, A, Type, choose(Pool, Condition, Content, load(S, A, Type)));
    store(S, B, Type, choose(Pool, Condition, load(S, B, Type), Content));
  } else if (Pointer->is(Op::Select)) {
    havoc(S, Pointer, lostTo(Budget::PointerChoices), false);
  } else if (const Region *Place = target(Pointer, Type)) {
    const bool Fits =
        Place->Type.isNull() || Place->Type->Integer.Bits == Type->Integer.Bits;
    write(S, Place, Fits ? Content : unknown(Reinterpreted, Place->Type));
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
    return StringRef(describe(Place->Pointer)).ltrim('&').str();
  const ir::Variable *Named = Place->Decl;
  if (!Place->Parent)
    return Named ? Named->Name.str() : "";
  const std::string Whole = nameOf(Place->Parent);
  return Named && !Whole.empty() ? Whole + "." + Named->Name.str() : Whole;
}

void Memory::havoc(State &S, const Term *T, Provenance From, bool Escapes) {
  SmallVector<const Region *> Work;
  llvm::SmallPtrSet<const Region *, 8> Seen;
  const auto Add = [&](const Region *Place) {
    // A pointer to one element reaches them all.
    while (Place->Kind == Storage::Element)
      Place = Place->Parent;
    if (!Place->Text && Seen.insert(Place).second)
      Work.push_back(Place);
  };
  forEachTarget(T, Add);
  while (!Work.empty()) {
    const Region *Place = Work.pop_back_val();
    const ir::Variable *Variable = Place->root()->Decl;
    if (Escapes)
      forEachTarget(read(S, Place).T, Add);
    Place->root()->Escaped |= Escapes;
    if (!Variable || !Variable->has(ir::Variable::Const))
      write(S, Place, unknown(From, Place->Type, nameOf(Place)));
  }
}

static bool isChoiceOfUnknowns(const Term *T) {
  return T->is(Op::Symbol) || (isFollowedChoice(T) && !T->isInteger() &&
                               isChoiceOfUnknowns(T->Operands[1]) &&
                               isChoiceOfUnknowns(T->Operands[2]));
}

/// The members that were never written stay what they were: unknown.
static const Term *forgetWritten(TermPool &Pool, const Term *T,
                                 Provenance From) {
  if (isChoiceOfUnknowns(T))
    return T;
  if (!T->is(Op::Aggregate) || !T->Operands[0] || T->Callable)
    return Pool.symbol(From, T->Type);
  SmallVector<Member, 8> Members(T->Members);
  const Term *Rest = forgetWritten(Pool, T->Operands[0], From);
  // Each call that is not followed comes here, so a copy each time would fill
  // the memory.
  bool HasChanged = Rest != T->Operands[0];
  for (Member &Part : Members)
    if (const Term *Now = forgetWritten(Pool, Part.Content.T, From);
        Now != Part.Content.T) {
      Part.Content = {Now};
      HasChanged = true;
    }
  return HasChanged ? Pool.aggregate(Rest, Members) : T;
}

void Memory::forgetWhere(State &S, Provenance From,
                         llvm::function_ref<bool(const Region &)> IsExposed) {
  // Keeping an unknown value keeps the guards on it, and proves nothing bad.
  for (Binding &B : S.Store)
    if (IsExposed(*B.Root) && !B.Content.T->is(Op::Symbol))
      B.Content =
          B.Root->Kind == Storage::Pointee && B.Content.T->is(Op::Aggregate)
              ? Value{forgetWritten(Pool, B.Content.T, From)}
              : unknown(From, B.Root->Type, nameOf(B.Root));
}

void Memory::forgetShared(State &S, Provenance From,
                          ArrayRef<const Term *> Given) {
  const auto IsShared = [](const Region &Root) {
    return Root.Escaped || Root.Kind == Storage::Pointee ||
           (Root.Kind == Storage::Global &&
            Root.Decl->Is != ir::Variable::Role::StaticLocal);
  };
  if (From.Kind != Cause::Elsewhere) {
    forgetWhere(S, From, IsShared);
    return;
  }
  llvm::SmallPtrSet<const Region *, 8> Roots;
  for (const Term *Pointer : Given)
    if (Pointer && Pointer->is(Op::Address))
      Roots.insert(Pointer->Place->root());
  if (!Roots.empty())
    forgetWhere(S, From, [&](const Region &Root) {
      return Roots.contains(&Root) && IsShared(Root);
    });
  forgetWhere(S, opaque(Cause::SideEffect, From.Detail).with(From.Choice),
              [&](const Region &Root) {
                return IsShared(Root) && !Roots.contains(&Root);
              });
}

void Memory::forgetPointee(State &S, const Term *Pointer, Provenance From) {
  if (Pointer->is(Op::Symbol) && Pointer->Type == SizeType)
    forgetWhere(S, From,
                [&](const Region &Root) { return Root.Pointer == Pointer; });
}

void Memory::forgetEscaped(State &S) {
  forgetWhere(S,
              opaque(Cause::Unmodelled, "a write through an unknown pointer"),
              [](const Region &Root) {
                return Root.Escaped && Root.Kind == Storage::Local;
              });
}

} // namespace launchlint
