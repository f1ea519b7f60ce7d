#include "Parse/ParseResult.h"
#include "Support/Bytes.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {

const SkippedText *Reading::skipAround(unsigned Offset) const {
  const auto Found = llvm::partition_point(
      Skipped, [&](const SkippedText &Text) { return Text.End <= Offset; });
  return Found != Skipped.end() && Found->Begin <= Offset ? &*Found : nullptr;
}

std::string pack(ParseResult &Result, llvm::StringRef Checkout) {
  return serialise(Result, Checkout) + Result.Module;
}

ParseResult unpack(llvm::StringRef Bytes, llvm::StringRef Checkout) {
  ByteReader In{Checkout, Bytes};
  ParseResult Result;
  transfer(In, Result);
  Result.Module = In.Bytes;
  return Result;
}

} // namespace launchlint
