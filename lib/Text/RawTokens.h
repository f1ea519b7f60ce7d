// A text's tokens, with no macro expanded and no directive obeyed.
#ifndef LAUNCHLINT_TEXT_RAWTOKENS_H
#define LAUNCHLINT_TEXT_RAWTOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

struct RawToken {
  llvm::StringRef Text;
  clang::tok::TokenKind Kind = clang::tok::eof;
  bool StartsLine = true;
  bool FollowsBlank = true;

  bool isWord() const { return Kind == clang::tok::raw_identifier; }
};

using RawTokens = llvm::ArrayRef<RawToken>;

/// Gives each directive, from its `#`, and each stretch of code between them.
/// Comments are left out.
void readRawTokens(const std::string &Text,
                   llvm::function_ref<void(RawTokens)> Directive,
                   llvm::function_ref<void(RawTokens)> Code);

/// Whether C++20 or CUDA reserves the word.
bool isKeyword(llvm::StringRef Word);

} // namespace launchlint

#endif
