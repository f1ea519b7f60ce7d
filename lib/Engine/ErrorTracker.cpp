#include "Engine/ErrorTracker.h"
#include "Symbolic/Unevaluated.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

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

const Term *ErrorTracker::raise(State &S, const ir::Site *Site,
                                const ir::Function *Callee,
                                const Position &At) {
  const auto [Known, IsNew] = OriginByKey.try_emplace(
      {Site, Callee, Site ? At.outermost() : Location()}, Origins.size());
  if (IsNew) {
    ErrorOutcome Outcome;
    Outcome.Site = Site;
    Outcome.Callee = Callee;
    Outcome.Stack = At.Stack;
    Origins.push_back({std::move(Outcome), S.Taken, At.Depth, At});
  }
  Origins[Known->second].At = At;
  PendingError Raised{Known->second, Pool.boolean(true), Pool.boolean(true),
                      true};
  for (const Path *P = S.Taken; P && Raised.IsOrdinary; P = P->Before)
    Raised.IsOrdinary = !Pool.assumingSuccess(P->Condition)->isFalse();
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

void ErrorTracker::overwrite(State &S, const Position &At) {
  for (const PendingError &E : S.Errors)
    Origins[E.Source].Outcome.IsOverwritten |= !E.Latched->isFalse();
  read(S, /*Clears=*/true, At);
}

void ErrorTracker::mayRead(const State &S, const Doubt &Why,
                           const Position &At) {
  offer(S, Env.intern({.Unsure = Why}), At);
}

void ErrorTracker::exited(const State &S, const Term *Succeeds,
                          const Position &At) {
  if (!S.Errors.empty() && !Pool.assumingSuccess(Succeeds)->isFalse())
    Exits.push_back({{extend(Pool, S.Taken, Succeeds), {}, S.Errors}, At.Loc});
}

const Term *ErrorTracker::synchronise(const State &S,
                                      const ir::Instruction &Call) {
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
    From.IsReadLater = From.IsDeferred;
    From.Outcome.ReadAt = R.At.Loc;
    From.Outcome.ReadIn = R.At.Stack->Function;
    From.Outcome.Attempts.push_back(R.At.outermost());
    if (From.Outcome.TakenAt == R.At.Loc)
      From.Outcome.TakenAt = Location();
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

/// An error that some round may read is not known to be unread.
void ErrorTracker::leftWidenedLoop(State &Exit, const State &Back) {
  llvm::erase_if(Exit.Errors, [&](const PendingError &Error) {
    const PendingError *Kept = findError(Back.Errors, Error.Source);
    return Origins[Error.Source].Outcome.ReadAt.isValid() &&
           (!Kept || Kept->Unread->has(Lost));
  });
}

/// A launch that only the later rounds make leaves its error too.
void ErrorTracker::endedWidenedLoop(State &Exit, const State &Back) {
  for (const PendingError &Error : Back.Errors)
    if (!Origins[Error.Source].Outcome.ReadAt.isValid() &&
        !findError(Exit.Errors, Error.Source))
      Exit.Errors.insert(findSlot(Exit.Errors, Error.Source), Error);
}

void ErrorTracker::offer(const State &S, const PossibleCheck *Check,
                         const Position &At) {
  if (S.Errors.empty() || !IsAsked)
    return;
  noteAttempt(S, At);
  Offers.push_back({Check, S.Taken, S.Errors});
}

void ErrorTracker::assumeChecked(State &S, const Position &At) {
  noteAttempt(S, At);
  for (PendingError &E : S.Errors) {
    if (Origins[E.Source].Outcome.IsBeyondCallers)
      continue;
    E.Unread = Pool.both(E.Unread, Pool.negate(E.Latched));
    Origins[E.Source].Outcome.ReadAt = At.Loc;
    Origins[E.Source].Outcome.ReadIn = At.Stack->Function;
  }
  dropRead(S);
}

const Term *ErrorTracker::launched(State &S, const ir::Site &Site,
                                   const Position &At) {
  const Term *Status = raise(S, &Site, nullptr, At);
  if (!Site.setsLastError()) {
    const unsigned Source = Readings[Status].Errors.front().Source;
    findError(S.Errors, Source)->Latched = Pool.boolean(false);
    Origins[Source].Outcome.IsBeyondCallers = true;
  }
  return Status;
}

bool ErrorTracker::isRetry(const State &S, const ir::Site &Site) {
  const auto TellsOfSite = [&](const Term *Status) {
    const auto Read = Readings.find(Status);
    return Read != Readings.end() && !Read->second.Sync &&
           llvm::any_of(Read->second.Errors, [&](const PendingError &Error) {
             return Origins[Error.Source].Outcome.Site == &Site;
           });
  };
  const Path *P = S.Taken;
  for (unsigned Left = limitOf(Tuning::CallConditions); P && Left != 0;
       P = P->Before, --Left)
    if (Pool.assumingSuccess(P->Condition)->isFalse() &&
        anyPart(P->Condition, TellsOfSite))
      return true;
  return false;
}

void ErrorTracker::inAnotherThread(State &S,
                                   llvm::function_ref<void()> Follow) {
  const std::vector<PendingError> Own = std::exchange(S.Errors, {});
  Follow();
  for (PendingError &Error : S.Errors) {
    Error.Latched = Pool.boolean(false);
    Origins[Error.Source].Outcome.IsBeyondCallers = true;
  }
  for (const PendingError &Error : Own)
    if (!findError(S.Errors, Error.Source))
      S.Errors.insert(findSlot(S.Errors, Error.Source), Error);
}

void ErrorTracker::deferred(llvm::function_ref<void()> Follow) {
  const size_t Earlier = Origins.size();
  Follow();
  for (Origin &From : llvm::drop_begin(Origins, Earlier))
    From.IsDeferred = true;
}

void ErrorTracker::offer(State &S, const PossibleChecks &Calls,
                         const Position &At) {
  if (Calls.Reads)
    assumeChecked(S, At);
  for (const PossibleCheck *Each : Calls.Others)
    offer(S, Each, At);
}

void ErrorTracker::started(State &S, const Position &At) {
  if (StartsWithError)
    raise(S, nullptr, nullptr, At);
}

void ErrorTracker::calling(State &S, const ir::Function &Callee,
                           const Position &At) {
  if (!S.Errors.empty() && Env.isVouchedCheck(Callee.QualifiedName))
    assumeChecked(S, At);
}

void ErrorTracker::skipped(State &S, const Invocation &Call,
                           const ir::Function *Body, const Position &At) {
  const ir::Function &Callee = Body ? *Body : *Call.Callee;
  if (Callee.has(ir::Function::Skipped))
    mayRead(S,
            {Doubt::Cause::Unparsed,
             "'" + Callee.Name.str() +
                 "' may read the error, and its body was not parsed"},
            At);
  else if (!S.Errors.empty())
    offer(S, Env.intern({.Callee = &Callee, .IsVirtual = Call.IsVirtual}), At);
  if (Body && !StartsWithError)
    leftBy(S, *Body, At);
}

void ErrorTracker::calledUnresolved(State &S, const ir::Instruction &Call,
                                    ArrayRef<Value> Arguments,
                                    const Position &At) {
  if (S.Errors.empty())
    return;
  const ir::Module &From = *At.Stack->Function->Owner;
  for (const Value &Argument : Arguments) {
    PossibleChecks Handed{.Reads = Call.Text.empty()};
    if (Argument.T->has(Assumed))
      addUnresolved(Env, From, unqualified(Call.Text),
                    ir::CallForm::HandedTheError, Handed);
    if (Handed.Reads)
      used(S, Argument.T, 0);
    else if (!Handed.Others.empty())
      forEachSymbol(Argument.T, [&](const Term *Status) {
        if (const auto Read = Readings.find(Status);
            Read != Readings.end() && !Read->second.Sync) {
          noteAttempt(S, At);
          Offers.push_back(
              {Handed.Others.front(), S.Taken, Read->second.Errors});
        }
      });
  }
  PossibleChecks Called;
  addUnresolved(Env, From, Call.Text,
                Call.has(ir::Instruction::Statement) ? ir::CallForm::Statement
                                                     : ir::CallForm::Plain,
                Called);
  offer(S, Called, At);
}

void ErrorTracker::calledPointer(State &S, uint64_t FunctionType,
                                 const Position &At) {
  offer(
      S,
      Env.intern({.Pointer = FunctionType, .From = At.Stack->Function->Owner}),
      At);
}

/// The place in the call \p Active that led to \p At; invalid if that was
/// earlier.
static Location placeIn(const CallStep *Active, const Position &At) {
  Location Loc = At.Loc;
  for (const CallStep *Step = At.Stack; Step;
       Loc = Step->Loc, Step = Step->Caller)
    if (Step == Active)
      return Loc;
  return {};
}

/// Dropped statements are in no block, so they are taken to run last.
void ErrorTracker::returned(State &S, const Position &At) {
  const ir::Function &Function = *At.Stack->Function;
  // They come last in the list.
  const ArrayRef<ir::TextCall> Calls = Function.body()->Calls;
  if (Calls.empty() || !Calls.back().IsDropped)
    return;
  std::vector<PendingError> Left;
  for (const PendingError &Error : S.Errors) {
    State Alone{S.Taken, {}, {Error}};
    Position Last = At;
    Last.Loc = Calls.back().End.Last;
    offer(Alone,
          droppedAfter(Env, Function,
                       placeIn(At.Stack, Origins[Error.Source].At)),
          Last);
    llvm::append_range(Left, Alone.Errors);
  }
  S.Errors = std::move(Left);
}

/// The latest conditions of a path, as one term.
static const Term *recentConditions(TermPool &Pool, const Path *P) {
  const Term *All = Pool.boolean(true);
  for (unsigned I = 0; P && I < limitOf(Tuning::CallConditions);
       P = P->Before, ++I)
    All = Pool.both(All, P->Condition);
  return All;
}

/// Most of a function's errors ask the same questions.
const Solution &ErrorTracker::solveOnce(const Query &Q) {
  const auto [Slot, IsNew] = Solved.try_emplace({Q.Required, Q.Tolerated});
  if (!IsNew)
    return Slot->second;
  // A function's errors mostly leave it by one path.
  Slot->second = LastInputs && Q.isSatisfiedBy(*LastInputs)
                     ? Solution{LastInputs, std::nullopt}
                     : solve(Q);
  if (Slot->second.Inputs)
    LastInputs = Slot->second.Inputs;
  return Slot->second;
}

/// What led to a launch is given, evaluated or not.
Substitution ErrorTracker::knowingPathOf(const Origin &From) {
  llvm::DenseMap<const Term *, const Term *> Known;
  for (Terms Work(conditionsOf(From.Taken)); !Work.empty();) {
    const Term *Holds = Pool.assumingSuccess(Work.pop_back_val());
    if (!Known.try_emplace(Holds, Pool.boolean(true)).second)
      continue;
    if (Holds->is(Op::Not))
      Known[Holds->Operands[0]] = Pool.boolean(false);
    else if (Holds->is(Op::And))
      llvm::append_range(Work, Holds->inputs());
  }
  return {Pool, [Known = std::move(Known)](const Term *T) {
            return Known.lookup(T);
          }};
}

/// What was not evaluated, and might make \p When hold though it does not for
/// these inputs; or null.
static const Loss *
doubtAgainst(const Term *When, Model &Inputs,
             llvm::DenseMap<const Term *, const Loss *> &Known) {
  if (!When->has(Opaque) || When->Why->Kind == Cause::RunTime)
    return nullptr;
  if (const auto Earlier = Known.find(When); Earlier != Known.end())
    return Earlier->second;
  const Loss *Why = When->is(Op::Or) ? nullptr : When->Why;
  if (When->is(Op::And) || When->is(Op::Or))
    for (const Term *Part : When->inputs()) {
      if (Inputs.mayHold(Part))
        continue;
      const Loss *Own = doubtAgainst(Part, Inputs, Known);
      // One sure part settles a conjunction, and one in doubt opens a choice.
      if (When->is(Op::And) == (Own == nullptr)) {
        Why = Own;
        break;
      }
    }
  return Known[When] = Why;
}

UnreadPaths ErrorTracker::unreadPaths(const State &End,
                                      const PendingError &Error) {
  SuccessAssumption Success(Pool, Origins[Error.Source].Taken);
  Query Returns;
  Returns.Tolerated.push_back(Success.apply(Error.Unread));
  for (const Term *Condition : conditionsOf(End.Taken))
    if (Condition = Success.apply(Condition); !Condition->isTrue())
      Returns.Tolerated.push_back(Condition);

  llvm::MapVector<const PossibleCheck *, const Term *> CalledWhen;
  for (Offer &O : Offers)
    if (const PendingError *Then = findError(O.Errors, Error.Source)) {
      if (!O.When)
        O.When = recentConditions(Pool, O.Taken);
      const Term *When = Success.apply(Pool.both(Then->Latched, O.When));
      const auto [Slot, IsNew] = CalledWhen.try_emplace(O.Check, When);
      if (!IsNew)
        Slot->second = Pool.either(Slot->second, When);
    }

  const auto CheckOfDoubt = [&](const Loss &Why) {
    return Env.intern({.Unsure = doubtOf(Why, "whether the error is read")});
  };
  std::optional<Loss> MayBeRead;
  if (const Origin &From = Origins[Error.Source];
      From.Outcome.ReadAt.isValid() && !Returns.Tolerated.front()->isConstant())
    MayBeRead = unevaluatedIn(
        Pool, knowingPathOf(From).apply(Returns.Tolerated.front()));

  // After the first path, look for others that each avoid one of its calls.
  UnreadPaths Paths;
  const auto AddPath = [&](std::optional<Model> M) {
    if (!M)
      return;
    // A call that is avoided only if something unevaluated goes one way leaves
    // a doubt, if it turns out to be a check.
    std::vector<const PossibleCheck *> Sure, Possible;
    const Loss *Unsure = nullptr;
    llvm::DenseMap<const Term *, const Loss *> Known;
    for (const auto &[Callee, When] : CalledWhen)
      if (M->mayHold(When)) {
        Sure.push_back(Callee);
      } else if (const Loss *Why = doubtAgainst(When, *M, Known)) {
        Possible.push_back(Callee);
        Unsure = Why;
      }
    if (MayBeRead)
      Sure.push_back(CheckOfDoubt(*MayBeRead));
    llvm::append_range(Paths.emplace_back(Sure), Possible);
    if (Unsure)
      Paths.emplace_back(Sure).push_back(CheckOfDoubt(*Unsure));
  };
  const Solution &Normal = solveOnce(Returns);
  if (Normal.Spent) {
    // A path that we cannot find is not a path that never returns.
    std::vector<const PossibleCheck *> &Calls = Paths.emplace_back();
    for (const auto &[Callee, When] : CalledWhen)
      if (!When->isFalse())
        Calls.push_back(Callee);
    if (Origins[Error.Source].Outcome.ReadAt.isValid())
      Calls.push_back(Env.intern(
          {.Unsure = {
               Doubt::Cause::Budget,
               "whether every path reads the error is beyond the budget '" +
                   nameOf(*Normal.Spent).str() + "'"}}));
    return Paths;
  }
  AddPath(Normal.Inputs);
  const std::vector<const PossibleCheck *> First =
      Paths.empty() ? std::vector<const PossibleCheck *>() : Paths.front();
  size_t Tried = 0;
  for (const PossibleCheck *Callee : First) {
    const Term *When = CalledWhen.lookup(Callee);
    if (!When || When->isTrue() || exceeds(++Tried, Budget::UnreadPaths))
      continue;
    Query Avoiding = Returns;
    Avoiding.Required.push_back(Pool.negate(When));
    AddPath(solveOnce(Avoiding).Inputs);
  }
  return Paths;
}

std::vector<ErrorOutcome> ErrorTracker::finish(const State *End) {
  if (End)
    for (const PendingError &Error : End->Errors)
      if (Origin &From = Origins[Error.Source]; !From.IsReadLater)
        From.Outcome.Unread = unreadPaths(*End, Error);
  for (const auto &[Exit, Loc] : Exits)
    for (const PendingError &Error : Exit.Errors) {
      Origin &From = Origins[Error.Source];
      const UnreadPaths Paths =
          From.IsReadLater ? UnreadPaths() : unreadPaths(Exit, Error);
      // An error that was waiting is no more read at an exit than at a return.
      llvm::append_range(From.Outcome.Site || From.Outcome.Callee
                             ? From.Outcome.UnreadAtExit
                             : From.Outcome.Unread,
                         Paths);
      if (!Paths.empty())
        From.Outcome.ExitAt = Loc;
    }
  std::vector<ErrorOutcome> Outcomes;
  Outcomes.reserve(Origins.size());
  for (Origin &From : Origins)
    Outcomes.push_back(std::move(From.Outcome));
  return Outcomes;
}

} // namespace launchlint
