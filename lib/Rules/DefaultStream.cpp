#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

std::optional<Draft> checkDefaultStream(Inspection &I) {
  if (I.Site.Stream || I.Site.Config)
    return std::nullopt;
  const ValueDecl *Stream = I.syntax().streamAtHand(I.Site);
  if (!Stream)
    return std::nullopt;
  Draft Found = I.draft(
      llvm::formatv("launch leaves out the stream '{0}' and goes to the "
                    "default stream; it is not ordered with the work in '{0}', "
                    "nor captured with it",
                    Stream->getName()),
      {});
  Found.Notes.push_back({Stream->getLocation(), "the stream is declared here"});
  Found.Repair = passStream(I.Edit, I.Site, Stream->getName());
  return Found;
}

} // namespace launchlint
