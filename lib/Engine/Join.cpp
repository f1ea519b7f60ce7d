// Compares and joins the states of different paths.
#include "Engine/Memory.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

/// Whether a region that only one path has written is dead on the other.
static bool isScoped(const Region *Root) {
  return Root->Kind == Storage::Local || Root->Kind == Storage::Temporary ||
         Root->Kind == Storage::Heap;
}

/// The bindings at the start that are alike. Most are, and this reads no
/// region.
static size_t countSame(ArrayRef<Binding> A, ArrayRef<Binding> B) {
  return std::ranges::mismatch(A, B,
                               [](const Binding &X, const Binding &Y) {
                                 return X.Root == Y.Root &&
                                        X.Content.T == Y.Content.T;
                               })
             .in1 -
         A.begin();
}

static std::vector<PendingError> mergeErrors(TermPool &Pool,
                                             const Term *IsFirst,
                                             ArrayRef<PendingError> A,
                                             ArrayRef<PendingError> B) {
  std::vector<PendingError> Merged;
  const Term *Never = Pool.boolean(false);
  const Term *OnSuccess = Pool.assumingSuccess(IsFirst);
  while (!A.empty() || !B.empty()) {
    const unsigned Source = std::min(A.empty() ? UINT_MAX : A.front().Source,
                                     B.empty() ? UINT_MAX : B.front().Source);
    const auto Take = [&](ArrayRef<PendingError> &List) {
      return !List.empty() && List.front().Source == Source
                 ? takeFirst(List)
                 : PendingError{Source, Never, Never, true};
    };
    const PendingError X = Take(A);
    const PendingError Y = Take(B);
    const bool IsOrdinary = X.IsOrdinary && Y.IsOrdinary;
    const Term *IsX =
        IsOrdinary && OnSuccess->isConstant() ? OnSuccess : IsFirst;
    if (const Term *Unread = Pool.select(IsX, X.Unread, Y.Unread);
        !Unread->isFalse())
      Merged.push_back(
          {Source, Unread, Pool.select(IsX, X.Latched, Y.Latched), IsOrdinary});
  }
  return Merged;
}

/// Takes out the errors that only one state has, each with that state's index.
static std::vector<std::pair<size_t, PendingError>>
takeLoneErrors(MutableArrayRef<State> States) {
  llvm::DenseMap<unsigned, unsigned> Counts;
  for (const State &S : States)
    for (const PendingError &Error : S.Errors)
      ++Counts[Error.Source];
  std::vector<std::pair<size_t, PendingError>> Lone;
  for (const auto [Index, S] : llvm::enumerate(States))
    llvm::erase_if(S.Errors, [&](const PendingError &Error) {
      if (Counts[Error.Source] == 1)
        Lone.emplace_back(Index, Error);
      return Counts[Error.Source] == 1;
    });
  return Lone;
}

State Memory::merge(std::vector<State> States) {
  assert(!States.empty());
  // Each arm of a long dispatch has an error of its own, and to carry those
  // through every join would take quadratic room.
  const auto Lone = takeLoneErrors(MutableArrayRef(States).take_front(
      States.size() > 2 ? States.size() : 0));
  // Later states part from each other later, so joining from the back lets each
  // pair of opposite conditions cancel.
  SmallVector<const Term *> IsThis(States.size(), Pool.boolean(true));
  for (; States.size() > 1; States.pop_back()) {
    State &Into = States[States.size() - 2];
    const Term *IsFirst = IsThis[States.size() - 2] =
        mergeStores(Into, States.back());
    Into.Errors = mergeErrors(Pool, IsFirst, Into.Errors, States.back().Errors);
  }
  State &All = States.front();
  if (Lone.empty())
    return std::move(All);
  const Term *IsNoEarlier = Pool.boolean(true);
  for (const Term *&Own : IsThis)
    IsNoEarlier =
        Pool.both(IsNoEarlier,
                  Pool.negate(std::exchange(Own, Pool.both(IsNoEarlier, Own))));
  for (const auto &[Index, Error] : Lone)
    All.Errors.push_back({Error.Source, Pool.both(IsThis[Index], Error.Unread),
                          Pool.both(IsThis[Index], Error.Latched),
                          Error.IsOrdinary});
  std::ranges::sort(All.Errors, {}, &PendingError::Source);
  return std::move(All);
}

const Term *Memory::mergeStores(State &Into, const State &Other) {
  const auto [Both, IsFirst] = join(Pool, Into.Taken, Other.Taken);
  std::vector<Binding> Merged;
  Merged.reserve(std::max(Into.Store.size(), Other.Store.size()));
  ArrayRef<Binding> A = Into.Store;
  ArrayRef<Binding> B = Other.Store;
  while (true) {
    const size_t Same = countSame(A, B);
    append_range(Merged, A.take_front(Same));
    A = A.drop_front(Same);
    B = B.drop_front(Same);
    if (A.empty() && B.empty())
      break;
    const bool InA =
        B.empty() || (!A.empty() && A.front().Root->Id <= B.front().Root->Id);
    const Region *Root = (InA ? A : B).front().Root;
    const bool InB = !B.empty() && B.front().Root == Root;
    Value X = InA ? takeFirst(A).Content : Value();
    Value Y = InB ? takeFirst(B).Content : Value();
    if (!X)
      X = isScoped(Root) ? Y : initial(Root);
    if (!Y)
      Y = isScoped(Root) ? X : initial(Root);
    Merged.push_back({Root, X.T == Y.T ? X : choose(Pool, IsFirst, X, Y)});
  }
  assert(llvm::is_sorted(Merged, [](const Binding &X, const Binding &Y) {
    return X.Root->Id < Y.Root->Id;
  }));
  Into.Store = std::move(Merged);
  Into.Taken = Both;
  return IsFirst;
}

Value Memory::mapChange(Value Old, Value New,
                        llvm::function_ref<Value(Value, Value)> Change) {
  if (Old.T == New.T)
    return New;
  // The members that neither lists have not changed.
  const Term *Unlisted = Old.T->is(Op::Aggregate) ? Old.T->Operands[0] : Old.T;
  if (!New.T->is(Op::Aggregate) || New.T->Operands[0] != Unlisted)
    return Change(Old, New);
  SmallVector<Member> Members(New.T->Members);
  bool Differs = false;
  bool IsAsBefore = true;
  for (Member &M : Members) {
    const Value Earlier = partOf(Old, M.Key, M.Content.T->Type, "");
    const Value Changed = mapChange(Earlier, M.Content, Change);
    IsAsBefore &= Changed.T == Earlier.T;
    Differs |= Changed.T != M.Content.T;
    M.Content = Changed;
  }
  if (IsAsBefore && Differs)
    return Old;
  return Differs ? Value{Pool.aggregate(New.T->Operands[0], Members,
                                        New.T->Callable)}
                 : New;
}

bool Memory::mapChanges(const State &Before, State &After,
                        llvm::function_ref<Value(Value, Value)> Change,
                        unsigned Regions) {
  bool Found = false;
  ArrayRef<Binding> Earlier = Before.Store;
  for (MutableArrayRef<Binding> Later = After.Store;;) {
    const size_t Same = countSame(Earlier, Later);
    if (Same == Later.size())
      return Found;
    Binding &B = Later[Same];
    Earlier = Earlier.drop_front(Same);
    Later = Later.drop_front(Same + 1);
    while (!Earlier.empty() && Earlier.front().Root->Id < B.Root->Id)
      Earlier = Earlier.drop_front();
    const bool Existed = !Earlier.empty() && Earlier.front().Root == B.Root;
    if ((!Existed && isScoped(B.Root)) || B.Root->Id > Regions)
      continue;
    const Value Changed =
        mapChange(Existed ? takeFirst(Earlier).Content : initial(B.Root),
                  B.Content, Change);
    Found |= Changed.T != B.Content.T;
    B.Content = Changed;
  }
}

} // namespace launchlint
