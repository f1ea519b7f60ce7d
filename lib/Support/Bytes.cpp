#include "Support/Bytes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"

namespace launchlint {

/// No path and no source holds it.
constexpr llvm::StringRef CheckoutMark("\0", 1);

std::string withoutCheckout(llvm::StringRef Text, llvm::StringRef Checkout) {
  if (Checkout.size() <= 1)
    return Text.str();
  std::string Marked;
  for (size_t At = 0; (At = Text.find(Checkout)) != llvm::StringRef::npos;) {
    Marked += Text.take_front(At);
    Text = Text.drop_front(At + Checkout.size());
    Marked += Text.empty() || Text.front() == '/' ? CheckoutMark : Checkout;
  }
  return Marked.append(Text);
}

void ByteWriter::copy(uint64_t &Number) {
  std::array<uint8_t, 10> Digits;
  const unsigned Length = llvm::encodeULEB128(Number, Digits.data());
  Bytes.append(reinterpret_cast<const char *>(Digits.data()), Length);
}

void ByteWriter::copy(llvm::StringRef &Text) {
  uint64_t Size = Text.size();
  copy(Size);
  Bytes += Text;
}

void ByteWriter::copy(std::string &Text) {
  const std::string Marked = withoutCheckout(Text, Checkout);
  llvm::StringRef View = Marked;
  copy(View);
}

void ByteReader::copy(uint64_t &Number) {
  unsigned Length = 0;
  Number = llvm::decodeULEB128(Bytes.bytes_begin(), &Length, Bytes.bytes_end());
  Bytes = Bytes.drop_front(Length);
}

void ByteReader::copy(llvm::StringRef &Text) {
  uint64_t Size = 0;
  copy(Size);
  Text = Bytes.take_front(Size);
  Bytes = Bytes.drop_front(Text.size());
}

void ByteReader::copy(std::string &Text) {
  llvm::StringRef Marked;
  copy(Marked);
  Text = Checkout.empty() || !Marked.contains(CheckoutMark)
             ? Marked.str()
             : llvm::join(llvm::split(Marked, CheckoutMark), Checkout);
}

} // namespace launchlint
