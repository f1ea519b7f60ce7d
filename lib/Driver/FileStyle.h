// The style in which a file is laid out, as Clang's formatter describes it.
#ifndef LAUNCHLINT_DRIVER_FILESTYLE_H
#define LAUNCHLINT_DRIVER_FILESTYLE_H

#include "clang/Format/Format.h"

namespace launchlint {

struct FileStyle {
  clang::format::FormatStyle Format;
  /// No .clang-format applies, so the code need not follow it everywhere.
  bool IsGuessed = false;
};

/// That of the file's .clang-format, or else the one that suits its \p Text
/// best around these \p Offsets. An error names what is wrong with the
/// .clang-format.
llvm::Expected<FileStyle> styleOf(llvm::StringRef File, llvm::StringRef Text,
                                  llvm::ArrayRef<unsigned> Offsets);

/// From the start of the line of \p Begin to the end of that of \p End.
clang::tooling::Range wholeLines(llvm::StringRef Text, size_t Begin,
                                 size_t End);

} // namespace launchlint

#endif
