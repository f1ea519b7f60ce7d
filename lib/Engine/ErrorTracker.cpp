#include "Engine/ErrorTracker.h"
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

const Term *ErrorTracker::raise(State &S, const LaunchSite *Site,
                                StringRef Callee, const Position &At) {
  const auto [Known, IsNew] = OriginByKey.try_emplace(
      {Site, Callee.str(), Site ? At.outermost() : SourceLocation()},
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

void ErrorTracker::noteAttempt(const State &S, const Position &At) {

  for (const PendingError &E : S.Errors)
    if (auto &Attempts = Origins[E.Source].Outcome.Attempts;
        Attempts.size() < limitOf(Tuning::CheckAttempts) &&
        !llvm::is_contained(Attempts, At.outermost()))
      Attempts.push_back(At.outermost());
}

const Term *ErrorTracker::read(State &S, bool Clears, const Position &At) {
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

const Term *ErrorTracker::synchronise(const State &S, const CallExpr &Call) {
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

void ErrorTracker::useSymbol(State &S, const Term *Symbol, const Term *When,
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
    From.Outcome.Attempts.push_back(R.At.outermost());
    if (From.Outcome.TakenAt == R.At.Loc)
      From.Outcome.TakenAt = SourceLocation();
  }
}

void ErrorTracker::used(State &S, const Term *T, unsigned Depth) {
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

void ErrorTracker::forgetting(State &S, const Term *T) {
  // A result that was tested already does not cover the launch's next round.
  if (const auto Found = Readings.find(T);
      Found == Readings.end() || !Found->second.IsUsed)
    used(S, T, 0);
}

void ErrorTracker::offer(const State &S, StringRef Callee, const Position &At) {
  if (S.Errors.empty())
    return;
  noteAttempt(S, At);
  Offers.push_back({Callee.str(), S.Taken, S.Errors});
}

void ErrorTracker::assumeChecked(State &S, const Position &At) {
  noteAttempt(S, At);
  for (PendingError &E : S.Errors) {
    E.Unread = Pool.both(E.Unread, Pool.negate(E.Latched));
    Origins[E.Source].Outcome.ReadAt = At.Loc;
    Origins[E.Source].Outcome.ReadIn = At.Stack->Function;
  }
  dropRead(S);
}

const Term *ErrorTracker::launched(State &S, const LaunchSite &Site,
                                   const Position &At) {
  const Term *Status = raise(S, &Site, "", At);
  if (At.Graph && At.Graph->unparsed().mayCheckAfter(Site.Call->getEndLoc()))
    assumeChecked(S, At);
  return Status;
}

void ErrorTracker::started(State &S, const Position &At) {
  if (Summarises)
    raise(S, nullptr, "", At);
}

void ErrorTracker::calling(State &S, const FunctionDecl &Callee,
                           const Position &At) {
  if (File.Opts.IsCheckFunction && !S.Errors.empty() &&
      File.Opts.IsCheckFunction(qualifiedNameOf(keyOf(Callee))))
    assumeChecked(S, At);
}

void ErrorTracker::skipped(State &S, const FunctionDecl &Callee,
                           const FunctionInfo *Body, const Position &At) {
  const FunctionDecl *Definition = nullptr;
  if (Callee.isDefined(Definition) && Definition->hasSkippedBody()) {
    assumeChecked(S, At);
  } else if (!S.Errors.empty() || Summarises || Body) {
    const std::string Key = keyOf(Callee);
    offer(S, Key, At);
    if (Summarises || Body)
      raise(S, nullptr, Key, At);
  }
}

void ErrorTracker::calledUnresolved(State &S, const Expr &Call, StringRef Name,
                                    const Position &At) {
  const bool MayCheck =
      At.Graph &&
      (!Call.containsErrors() || At.Graph->unparsed().isCallStatement(&Call));
  if (MayCheck || isErrorRead(Name))
    assumeChecked(S, At);
}

void ErrorTracker::returned(State &S, const Position &At) {
  if (At.Stack->Caller && At.Graph->unparsed().mayCheckAfter({}))
    assumeChecked(S, At);
}

/// The latest conditions of a path, as one term.
static const Term *recentConditions(TermPool &Pool, const Path *P) {

  const Term *All = Pool.boolean(true);
  for (unsigned I = 0; P && I < limitOf(Tuning::CallConditions);
       P = P->Before, ++I)
    All = Pool.both(All, P->Condition);
  return All;
}

UnreadPaths ErrorTracker::unreadPaths(const State &End,
                                      const PendingError &Error) {

  SuccessAssumption Success(Pool, Origins[Error.Source].Taken);
  Query Returns;
  Returns.Tolerated.push_back(Success.apply(Error.Unread));
  for (const Term *Condition : conditionsOf(End.Taken))
    if (Condition = Success.apply(Condition); !Condition->isTrue())
      Returns.Tolerated.push_back(Condition);

  llvm::MapVector<StringRef, const Term *> CalledWhen;
  for (const Offer &O : Offers)
    if (const PendingError *Then = findError(O.Errors, Error.Source)) {
      const Term *When = Success.apply(
          Pool.both(Then->Latched, recentConditions(Pool, O.Taken)));
      const auto [Slot, IsNew] = CalledWhen.try_emplace(O.Callee, When);
      if (!IsNew)
        Slot->second = Pool.either(Slot->second, When);
    }

  // After the first path, look for others that each avoid one of its calls.
  UnreadPaths Paths;
  const auto AddPath = [&](const Query &Q) {
    std::optional<Model> M = solve(Q).Inputs;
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
    if (CalledWhen[Callee]->isTrue() || exceeds(++Tried, Budget::UnreadPaths))
      continue;
    Query Avoiding = Returns;
    Avoiding.Required.push_back(Pool.negate(CalledWhen[Callee]));
    AddPath(Avoiding);
  }
  return Paths;
}

std::vector<ErrorOutcome> ErrorTracker::finish(const State *End) {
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
