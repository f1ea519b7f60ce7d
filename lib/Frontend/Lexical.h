// What a source file's text tells before it is parsed.
#ifndef LAUNCHLINT_FRONTEND_LEXICAL_H
#define LAUNCHLINT_FRONTEND_LEXICAL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"
#include <optional>
#include <vector>

namespace launchlint {

bool isHeaderName(llvm::StringRef Path);
bool isSourceName(llvm::StringRef Path);
inline bool isCodeName(llvm::StringRef Path) {
  return isSourceName(Path) || isHeaderName(Path);
}
bool isHipSourceName(llvm::StringRef Path);
/// Also a HIP source, which is parsed as CUDA.
bool isCudaSourceName(llvm::StringRef Path);

struct Include {
  /// Empty if a macro gives the name.
  llvm::StringRef Name;
  bool IsQuoted;
};
std::vector<Include> includesIn(llvm::StringRef Text);

/// The words on the lines of conditional directives, each once.
std::vector<llvm::StringRef> testedWordsIn(llvm::StringRef Text);
/// The last word of each `#pragma GCC system_header`.
std::vector<llvm::StringRef> systemPragmasIn(llvm::StringRef Text);

/// True if in doubt.
bool mayLaunch(llvm::StringRef Text);
/// The offset of each `<<<` that opens a launch, in strings and comments too.
std::vector<size_t> chevronLaunchesIn(llvm::StringRef Text);
/// Whether only a CUDA compiler would accept the text.
bool looksLikeCuda(llvm::StringRef Text);

/// Whether it has a concept, or includes a header, that C++17 lacks.
bool needsCxx20(llvm::StringRef Text);

/// The text with nvcc's spaced chevrons closed up, or nothing if it has none.
/// Every other byte keeps its offset.
std::optional<std::string> joinChevrons(llvm::StringRef Text);

/// Calls \p Action with the offset of each whole word that is one of \p Names.
void forEachMention(
    llvm::StringRef Text, const llvm::StringSet<> &Names,
    llvm::function_ref<void(llvm::StringRef Name, size_t Offset)> Action);

enum class Mention : uint8_t { Use, Declaration, Definition, Comment };
/// A guess from the tokens around the word at \p Offset.
Mention classifyMention(llvm::StringRef Text, size_t Offset);
/// By that guess, and with words such as `if` among them.
std::vector<llvm::StringRef> functionsDefinedIn(llvm::StringRef Text);
/// Whether the word at \p Offset seems to be a constant that gets its value,
/// outside any function.
bool definesConstant(llvm::StringRef Text, size_t Offset);
/// The name and the rest of each `#define`.
std::vector<std::pair<llvm::StringRef, llvm::StringRef>>
macrosIn(llvm::StringRef Text);
/// The words that stand before a `(` or a `;`.
std::vector<llvm::StringRef> calledWordsIn(llvm::StringRef Text);
/// The name of the macro in whose definition \p Offset lies, or "".
llvm::StringRef enclosingMacro(llvm::StringRef Text, size_t Offset);

} // namespace launchlint

#endif
