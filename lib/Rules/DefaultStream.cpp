#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

static Draft leftOut(Inspection &I, const Twine &Which) {
  return I.draft(("launch leaves out " + Which +
                  " and goes to the default stream; it is not ordered with the "
                  "work in that stream, nor captured with it")
                     .str(),
                 {});
}

std::optional<Draft> checkDefaultStream(Inspection &I) {
  if (I.Site.HasStream || I.Site.HasConfig)
    return std::nullopt;
  if (const ir::Variable *Stream = I.Launch.Code->detail().Stream) {
    Draft Found =
        I.draft(llvm::formatv("launch leaves out the stream '{0}' and goes to "
                              "the default stream; it is not ordered with the "
                              "work in '{0}', nor captured with it",
                              Stream->Name),
                {});
    Found.Notes.push_back({Stream->At.place(), "the stream is declared here"});
    Found.Repair = passStream(I.Site, Stream->Name);
    return Found;
  }
  const ir::Instruction *Code = I.Launch.Code;
  for (const CallStep *Step = I.Launch.Stack; Step;
       Code = Step->Code, Step = Step->Caller) {
    const ir::Function &Function = Step->Function->outermost();
    if (Function.takesTensors()) {
      Draft Found = leftOut(I, "PyTorch's current stream");
      Found.Notes.push_back(
          {Function.At.place(),
           "'" + Function.DisplayName.str() + "' takes a tensor"});
      if (&Function == &I.Site.In->outermost())
        Found.Repair = passCurrentStream(I.Site);
      return Found;
    }
    if (const ir::Variable *Stream =
            Code && I.Launch.Log->WithStreams.contains(Step)
                ? Code->detail().Stream
                : nullptr) {
      Draft Found = leftOut(I, "its caller's stream '" + Stream->Name + "'");
      Found.Notes.push_back(
          {Code->detail().Begin.place(),
           "'" + Function.DisplayName.str() +
               "' gives a stream to other launches, and not to this call"});
      return Found;
    }
  }
  return std::nullopt;
}

} // namespace launchlint
