#include "Engine/ErrorStatus.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace launchlint {

template <typename List> static auto findSlot(List &Errors, unsigned Source) {
  return llvm::partition_point(
      Errors, [&](const PendingError &E) { return E.Source < Source; });
}

template <typename List> static auto *findError(List &Errors, unsigned Source) {
  const auto Slot = findSlot(Errors, Source);
  return Slot != Errors.end() && Slot->Source == Source ? &*Slot : nullptr;
}

static void dropRead(State &S) {
  llvm::erase_if(S.Errors,
                 [](const PendingError &E) { return E.Unread->isFalse(); });
}

const Term *ErrorStatus::raise(State &S, const LaunchSite *Site,
                               StringRef Callee, const Position &At) {
  const auto [Known, IsNew] = OriginByKey.try_emplace(
      {Site, Callee.str(), Site ? At.Outermost : SourceLocation()},
      Origins.size());
  if (IsNew) {
    ErrorOutcome Outcome;
    Outcome.Site = Site;
    Outcome.Callee = Callee;
    Outcome.Stack = At.Stack;
    Origins.push_back({std::move(Outcome), S.Taken, At.Depth});
  }
  const PendingError Raised{Known->second, Pool.boolean(true),
                            Pool.boolean(true)};
  if (PendingError *Earlier = findError(S.Errors, Raised.Source))
    *Earlier = Raised;
  else
    S.Errors.insert(findSlot(S.Errors, Raised.Source), Raised);
  const Term *Status = Pool.symbol(Assumed, AxisType);
  Readings[Status] = {{Raised}, At};
  return Status;
}

void ErrorStatus::noteAttempt(const State &S, const Position &At) {
  constexpr size_t MostAttempts = 8;
  for (const PendingError &E : S.Errors)
    if (auto &Attempts = Origins[E.Source].Outcome.Attempts;
        Attempts.size() < MostAttempts &&
        !llvm::is_contained(Attempts, At.Outermost))
      Attempts.push_back(At.Outermost);
}

const Term *ErrorStatus::read(State &S, bool Clears, const Position &At) {
  const Term *Status = Pool.symbol(Assumed, AxisType);
  if (S.Errors.empty())
    return Status;
  Readings[Status] = {S.Errors, At};
  if (Clears)
    for (PendingError &E : S.Errors) {
      if (!E.Latched->isFalse())
        Origins[E.Source].Outcome.TakenAt = At.Loc;
      E.Latched = Pool.boolean(false);
    }
  return Status;
}

const Term *ErrorStatus::synchronise(const State &S, const CallExpr &Call) {
  const Term *Status = Pool.symbol(Assumed, AxisType);
  Reading Result{{}, {}, &Call};
  for (const PendingError &E : llvm::reverse(S.Errors)) {
    if (Origins[E.Source].Outcome.CheckedSync)
      break;
    Result.Errors.push_back(E);
  }
  if (!Result.Errors.empty())
    Readings[Status] = std::move(Result);
  return Status;
}

void ErrorStatus::useSymbol(State &S, const Term *Symbol, const Term *When,
                            unsigned Depth) {
  const auto Found = Readings.find(Symbol);
  if (Found == Readings.end())
    return;
  Reading &R = Found->second;
  R.IsUsed = true;
  for (const PendingError &Seen : R.Errors) {
    PendingError *Now = findError(S.Errors, Seen.Source);
    Origin &From = Origins[Seen.Source];
    if (!Now || Seen.Latched->isFalse() || From.Depth < Depth)
      continue;
    if (R.Sync) {
      From.Outcome.CheckedSync = R.Sync;
      continue;
    }
    Now->Unread =
        Pool.both(Now->Unread, Pool.negate(Pool.both(When, Seen.Latched)));
    From.Outcome.ReadAt = R.At.Loc;
    From.Outcome.ReadIn = R.At.Stack->Function;
    From.Outcome.Attempts.push_back(R.At.Outermost);
    if (From.Outcome.TakenAt == R.At.Loc)
      From.Outcome.TakenAt = SourceLocation();
  }
}

void ErrorStatus::use(State &S, const Term *T, unsigned Depth) {
  if (S.Errors.empty() || !T->has(Assumed))
    return;
  const Term *Always = Pool.boolean(true);
  SmallVector<std::pair<const Term *, const Term *>> Work{{T, Always}};
  llvm::SmallDenseMap<const Term *, const Term *> Seen;
  while (!Work.empty()) {
    auto [Next, When] = Work.pop_back_val();
    if (!Next->has(Assumed))
      continue;
    // A part that is reached in two ways counts as used in any case.
    if (const auto [Slot, IsNew] = Seen.try_emplace(Next, When); !IsNew) {
      if (Slot->second == Always || Slot->second == When)
        continue;
      When = Slot->second = Always;
    }
    if (Next->is(Op::Symbol)) {
      useSymbol(S, Next, When, Depth);
    } else if (Next->is(Op::Select)) {
      const auto [Condition, A, B] = Next->Operands;
      Work.append({{Condition, When},
                   {A, Pool.both(When, Condition)},
                   {B, Pool.both(When, Pool.negate(Condition))}});
    } else {
      for (const Term *Operand : Next->inputs())
        Work.emplace_back(Operand, When);
      for (const Member &M : Next->Members)
        Work.emplace_back(M.Content.T, When);
    }
  }
  dropRead(S);
}

void ErrorStatus::abandon(State &S, const Term *T) {
  // A result that was tested already does not cover the launch's next round.
  if (const auto Found = Readings.find(T);
      Found == Readings.end() || !Found->second.IsUsed)
    use(S, T);
}

void ErrorStatus::offer(const State &S, StringRef Callee, const Position &At) {
  if (S.Errors.empty())
    return;
  noteAttempt(S, At);
  Offers.push_back({Callee.str(), S.Taken, S.Errors});
}

void ErrorStatus::forgive(State &S, const Position &At) {
  noteAttempt(S, At);
  for (PendingError &E : S.Errors) {
    E.Unread = Pool.both(E.Unread, Pool.negate(E.Latched));
    Origins[E.Source].Outcome.ReadAt = At.Loc;
    Origins[E.Source].Outcome.ReadIn = At.Stack->Function;
  }
  dropRead(S);
}

/// The latest conditions of a path, as one term.
static const Term *recentConditions(TermPool &Pool, const Path *P) {
  constexpr unsigned Recent = 24;
  const Term *All = Pool.boolean(true);
  for (unsigned I = 0; P && I < Recent; P = P->Before, ++I)
    All = Pool.both(All, P->Condition);
  return All;
}

UnreadPaths ErrorStatus::unreadPaths(const State &End,
                                     const PendingError &Error) {
  constexpr size_t MostPaths = 4;
  UsualCourse Usual(Pool, Origins[Error.Source].Taken);
  Query Returns;
  Returns.Tolerated.push_back(Usual.apply(Error.Unread));
  for (const Term *Condition : conditionsOf(End.Taken))
    if (Condition = Usual.apply(Condition); !Condition->isTrue())
      Returns.Tolerated.push_back(Condition);

  llvm::MapVector<StringRef, const Term *> CalledWhen;
  for (const Offer &O : Offers)
    if (const PendingError *Then = findError(O.Errors, Error.Source)) {
      const Term *When = Usual.apply(
          Pool.both(Then->Latched, recentConditions(Pool, O.Taken)));
      const auto [Slot, IsNew] = CalledWhen.try_emplace(O.Callee, When);
      if (!IsNew)
        Slot->second = Pool.either(Slot->second, When);
    }

  // After the first path, look for others that each avoid one of its calls.
  UnreadPaths Paths;
  const auto AddPath = [&](const Query &Q) {
    std::optional<Model> M = solve(Q);
    if (!M)
      return;
    std::vector<std::string> &Calls = Paths.emplace_back();
    for (const auto &[Callee, When] : CalledWhen)
      if (M->mayHold(When))
        Calls.push_back(Callee.str());
  };
  AddPath(Returns);
  const std::vector<std::string> First =
      Paths.empty() ? std::vector<std::string>() : Paths.front();
  size_t Tried = 0;
  for (const std::string &Callee : First) {
    if (CalledWhen[Callee]->isTrue() || ++Tried > MostPaths)
      continue;
    Query Avoiding = Returns;
    Avoiding.Required.push_back(Pool.negate(CalledWhen[Callee]));
    AddPath(Avoiding);
  }
  return Paths;
}

std::vector<ErrorOutcome> ErrorStatus::finish(const State *End) {
  if (End)
    for (const PendingError &Error : End->Errors)
      Origins[Error.Source].Outcome.Unread = unreadPaths(*End, Error);
  std::vector<ErrorOutcome> Outcomes;
  Outcomes.reserve(Origins.size());
  for (Origin &From : Origins)
    Outcomes.push_back(std::move(From.Outcome));
  return Outcomes;
}

} // namespace launchlint
