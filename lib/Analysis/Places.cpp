#include "Analysis/Places.h"

using namespace llvm;

namespace launchlint {

std::string stableNameOf(const ir::Function &Function) {
  const ir::Function &Named = Function.outermost();
  if (Named.Around)
    return stableNameOf(*Named.Around);
  return Named.has(ir::Function::Lambda) ? "(lambda)"
                                         : Named.QualifiedName.str();
}

LaunchKey keyOf(const LaunchState &Launch) {
  const ir::Module *Home = Launch.Site->In->Owner;
  const CallStep *Giving = nullptr;
  const CallStep *Step = Launch.Stack;
  // The steps by which it was passed down lead outwards, as the stack does.
  for (const Trace *Why = Launch.Kernel.Why; Why && Why->Kind != Step::Chosen;
       Why = Why->From.Why)
    for (const CallStep *Each = Step; Why->Kind == Step::Passed && Each->Caller;
         Each = Each->Caller)
      if (is_contained(Each->Function->Parameters, Why->Name)) {
        Giving = Each;
        Step = Each->Caller;
        break;
      }
  // It may also be a template argument.
  const ir::Function *Kernel = functionOf(Launch.Kernel.T);
  for (; Step->Caller; Step = Step->Caller)
    if (Kernel &&
        is_contained(Step->Function->outermost().GivenKernels, Kernel) &&
        !Step->Function->Enclosing)
      Giving = Step;
  if (!Giving || Giving->Caller->Function->Owner != Home ||
      !Giving->Loc.isInProject())
    return {Launch.Site->Written, {}};
  return {Launch.Site->Written,
          Giving->Code && Giving->Code->detail().Begin.isValid()
              ? Giving->Code->detail().Begin
              : Giving->Loc};
}

/// The start of each line from \p Begin to \p End, but \p Begin for the first.
static void addLines(const Place &Begin, const Place &End,
                     std::vector<Place> &Into) {
  Into.push_back(Begin);
  for (unsigned Line = Begin.Line + 1; Line <= End.Line; ++Line)
    Into.push_back({Begin.File, Line, 1});
}

std::vector<Place> commentPlacesOf(const ir::WrittenLaunch &Launch) {
  std::vector<Place> Places;
  addLines(Launch.At.place(), Launch.End.place(), Places);
  for (const Location &InMacro : Launch.InMacros)
    Places.push_back(InMacro.place());
  return Places;
}

std::optional<PlacedFinding> placeDraft(Draft Made, const Check &Kind,
                                        const LaunchState &Reached,
                                        const Options &Opts) {
  const ir::Site &Site = *Reached.Site;
  const ir::WrittenLaunch &Launch = *Site.Written;
  const CallStep *IntoHeader = Launch.At.isInMainFile() ? nullptr : Made.Stack;
  while (IntoHeader && !(IntoHeader->Caller && IntoHeader->Loc.isInMainFile()))
    IntoHeader = IntoHeader->Caller;
  const CallStep *Call = Made.Blamed;
  if (Opts.MainFileOnly && !Launch.At.isInMainFile()) {
    if (!IntoHeader)
      return std::nullopt;
    Call = IntoHeader;
  }
  const CallStep *Blamed = Made.Blamed;
  const Location Origin = Blamed ? Blamed->Loc : Launch.At;
  Finding Placed{
      .Check = Kind.Name.str(),
      .At = (Call ? Call->Loc : Launch.At).place(),
      .Message = std::move(Made.Message),
      .Notes = std::move(Made.Notes),
      .Path = Origin.place().File,
      .Function = stableNameOf(Blamed ? *Blamed->Caller->Function : *Site.In),
      .Code = (!Blamed        ? Launch.Code
               : Blamed->Code ? Blamed->Code->detail().Code
                              : "")
                  .str(),
      .Cause = std::move(Made.Group),
      .InputBytes = Made.InputBytes,
      .End = Launch.End.place(),
      .Launch = Launch.At.place()};
  if (const ir::Function *Kernel = functionOf(Reached.Kernel.T);
      !Kernel || !Launch.Kernel.Text.contains(Kernel->Name))
    Placed.KernelVariable = Launch.Kernel.Text;
  if (Made.Repair)
    std::tie(Placed.FixTitle, Placed.FixIsSafe, Placed.Edits) =
        std::tie(Made.Repair->Title, Made.Repair->Safe, Made.Repair->Changes);
  for (Remark &Note : Placed.Notes)
    if (Note.At.File.empty())
      Note.At = Placed.At;
  for (const ir::Function *Caller : Made.Forgetful)
    Placed.ForgetfulCallers.emplace_back(Caller->Extent.First.place(),
                                         Caller->Extent.Last.place());
  Placed.CommentPlaces = commentPlacesOf(Launch);
  if (Call) {
    Placed.End = Call->Code && Call->Code->detail().End.isValid()
                     ? Call->Code->detail().End.place()
                     : Placed.At;
    addLines(Placed.At, Placed.End, Placed.CommentPlaces);
    Placed.Notes.push_back({Placed.Launch, "the launch is here"});
  } else if (IntoHeader) {
    Placed.CommentPlaces.push_back(IntoHeader->Loc.place());
  }
  if (!Made.Values.empty())
    Placed.Variants.push_back(
        {std::move(Made.Values), Placed.Message, Placed.Notes});
  return PlacedFinding{std::move(Placed), Origin};
}

} // namespace launchlint
