// One file's text, and what that tells before it is parsed.
#ifndef LAUNCHLINT_PROJECT_SOURCEFILE_H
#define LAUNCHLINT_PROJECT_SOURCEFILE_H

#include "Frontend/Lexical.h"
#include "Frontend/Outline.h"
#include "Frontend/Overlay.h"
#include "Frontend/Sketch.h"
#include "launchlint/Values.h"
#include "llvm/Support/MemoryBuffer.h"

namespace launchlint {

struct SourceFile {
  std::string Path;
  /// Why it cannot be read as source, or "".
  std::string Problem;
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  std::vector<Include> Includes;
  /// The words in its conditional directives.
  std::vector<llvm::StringRef> Tested;
  bool MayLaunch = false;
  /// The same, outside the definitions of macros.
  bool MayLaunchDirectly = false;
  std::vector<llvm::StringRef> LaunchingMacros;
  /// A macro names some file that it includes.
  bool HasComputedInclude = false;
  bool HasSystemPragma = false;
  bool NeedsCxx20 = false;
  bool IsSurveyed = false;
  mutable std::unique_ptr<Outline> Lexed;
  mutable std::unique_ptr<Sketch> Sketched;
  mutable std::vector<unsigned> LineStarts;

  /// Each is made on the first call.
  const Outline &outline() const;
  const Sketch &sketch() const;
  llvm::StringRef text() const { return Buffer ? Buffer->getBuffer() : ""; }
  /// Without its line break; "" past the last one.
  llvm::StringRef line(unsigned Number) const;
  Place placeOf(unsigned Offset) const;
  unsigned offsetOf(const Place &At) const;
};

/// With only its path, and its text or its problem.
SourceFile loadSource(llvm::StringRef Path, const Overlay &Texts);
/// Fills in the rest.
void survey(SourceFile &Loaded);
SourceFile readSource(llvm::StringRef Path, const Overlay &Texts);

/// Whether a file with these headers has a launch, or uses a macro that has
/// one.
bool mayReachALaunch(llvm::ArrayRef<const SourceFile *> Closure);

} // namespace launchlint

#endif
