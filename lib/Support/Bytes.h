// The binary form of plain data, which only the same build reads. Unlike JSON
// it keeps bytes that are not UTF-8. A struct lists its members in `fields()`.
#ifndef LAUNCHLINT_SUPPORT_BYTES_H
#define LAUNCHLINT_SUPPORT_BYTES_H

#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace launchlint {

/// \p Text with a mark for each path's \p Checkout, which may then move.
std::string withoutCheckout(llvm::StringRef Text, llvm::StringRef Checkout);

struct ByteWriter {
  static constexpr bool Reads = false;
  llvm::StringRef Checkout;
  std::string Bytes;

  void copy(uint64_t &Number);
  void copy(std::string &Text);
  void copy(llvm::StringRef &Text);
};

/// The bytes must be those that a ByteWriter wrote.
struct ByteReader {
  static constexpr bool Reads = true;
  llvm::StringRef Checkout;
  llvm::StringRef Bytes;

  void copy(uint64_t &Number);
  void copy(std::string &Text);
  /// It then refers to the bytes.
  void copy(llvm::StringRef &Text);
};

/// Copies between \p X and the bytes, in the direction that \p Bytes has.
template <typename Stream, typename T> void transfer(Stream &Bytes, T &X) {
  const auto Count = [&](uint64_t Number) {
    Bytes.copy(Number);
    return Number;
  };
  if constexpr (requires { Bytes.copy(X); }) {
    Bytes.copy(X);
  } else if constexpr (std::is_scalar_v<T>) {
    X = static_cast<T>(Count(static_cast<uint64_t>(X)));
  } else if constexpr (requires { X.fields(); }) {
    auto Fields = X.fields();
    transfer(Bytes, Fields);
  } else if constexpr (requires { X.has_value(); }) {
    if (Count(X.has_value()) != 0)
      transfer(Bytes, X ? *X : X.emplace());
  } else if constexpr (requires { X.release(); }) {
    if (Count(X != nullptr) != 0)
      transfer(Bytes,
               X ? *X : *(X = std::make_unique<typename T::element_type>()));
  } else if constexpr (requires { typename T::mapped_type; }) {
    std::vector<std::pair<typename T::key_type, typename T::mapped_type>>
        Entries(X.begin(), X.end());
    transfer(Bytes, Entries);
    X = T(Entries.begin(), Entries.end());
  } else if constexpr (requires { X.resize(0); }) {
    X.resize(Count(X.size()));
    for (auto &Element : X)
      transfer(Bytes, Element);
  } else {
    std::apply([&](auto &...Parts) { (transfer(Bytes, Parts), ...); }, X);
  }
}

template <typename T>
std::string serialise(T &X, llvm::StringRef Checkout = "") {
  ByteWriter Out{Checkout};
  transfer(Out, X);
  return std::move(Out.Bytes);
}

template <typename T>
T deserialise(llvm::StringRef Bytes, llvm::StringRef Checkout = "") {
  ByteReader In{Checkout, Bytes};
  T X;
  transfer(In, X);
  return X;
}

} // namespace launchlint

#endif
