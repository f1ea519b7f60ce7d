// One file's text, and what that tells before it is parsed.
#ifndef LAUNCHLINT_TEXT_SOURCEFILE_H
#define LAUNCHLINT_TEXT_SOURCEFILE_H

#include "Text/Chevrons.h"
#include "Text/FileNames.h"
#include "Text/Outline.h"
#include "Text/Overlay.h"
#include "Text/Sketch.h"
#include "launchlint/Finding.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace launchlint {

struct SourceFile {
  std::string Path;
  /// Why it cannot be read as source, or "".
  std::string Problem;
  std::unique_ptr<llvm::MemoryBuffer> Buffer;

  mutable std::unique_ptr<Outline> Lexed;
  mutable std::unique_ptr<Sketch> Sketched;
  mutable std::vector<unsigned> LineStarts;
  /// A bit for the hash of each word.
  mutable llvm::BitVector WordBits;
  /// Places among the words, counted from 1: of each name's first use, and for
  /// each word of the next that is like it.
  mutable llvm::DenseMap<llvm::StringRef, unsigned> FirstMention{};
  mutable std::vector<unsigned> NextMention;

  /// Each is made on the first call.
  const Outline &outline() const;
  /// False only if its code does not have the word, nor a macro of that name.
  bool mayHave(llvm::StringRef Name) const;
  llvm::SmallVector<Word> mentionsOf(llvm::StringRef Name) const;
  const Sketch &sketch() const;
  llvm::StringRef text() const { return Buffer ? Buffer->getBuffer() : ""; }
  /// Without its line break; "" past the last one.
  llvm::StringRef line(unsigned Number) const;
  Place placeOf(unsigned Offset) const;
  unsigned offsetOf(const Place &At) const;
};

SourceFile readSource(llvm::StringRef Path, const Overlay &Texts);
/// Whether a file with these headers has a launch, or uses a macro that has
/// one.
bool mayReachALaunch(llvm::ArrayRef<const SourceFile *> Closure);

} // namespace launchlint

#endif
