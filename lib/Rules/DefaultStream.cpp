#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static Draft leftOut(Inspection &I, const Twine &Which) {
  return I.draft(("launch leaves out " + Which +
                  " and goes to the default stream; it is not ordered with the "
                  "work in that stream, nor captured with it")
                     .str(),
                 {});
}

std::optional<Draft> checkDefaultStream(Inspection &I) {
  if (I.Site.Stream || I.Site.Config)
    return std::nullopt;
  if (const ValueDecl *Stream =
          I.syntax().streamAtHand(*I.Site.Call, *I.Site.Function)) {
    Draft Found =
        I.draft(llvm::formatv("launch leaves out the stream '{0}' and goes to "
                              "the default stream; it is not ordered with the "
                              "work in '{0}', nor captured with it",
                              Stream->getName()),
                {});
    Found.Notes.push_back(
        {Stream->getLocation(), "the stream is declared here"});
    Found.Repair = passStream(I.Edit, I.Site, Stream->getName());
    return Found;
  }
  const Stmt *Code = I.Site.Call;
  for (const CallStep *Step = I.Launch.Stack; Step;
       Code = Step->Code, Step = Step->Caller) {
    const FunctionDecl &Function = outermostOf(*Step->Function);
    if (takesTensors(Function)) {
      Draft Found = leftOut(I, "PyTorch's current stream");
      Found.Notes.push_back(
          {Function.getLocation(),
           "'" + displayNameOf(Function) + "' takes a tensor"});
      if (&Function == &outermostOf(*I.Site.Function))
        Found.Repair = passCurrentStream(I.Edit, I.Site);
      return Found;
    }
    if (const ValueDecl *Stream =
            Code && I.Launch.Log->WithStreams.contains(Step)
                ? I.syntax().streamAtHand(*Code, *Step->Function)
                : nullptr) {
      Draft Found =
          leftOut(I, "its caller's stream '" + Stream->getName() + "'");
      Found.Notes.push_back(
          {Code->getBeginLoc(),
           "'" + displayNameOf(Function) +
               "' gives a stream to other launches, and not to this call"});
      return Found;
    }
  }
  return std::nullopt;
}

} // namespace launchlint
