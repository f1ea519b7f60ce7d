#include "Summary/Keys.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

StringRef qualifiedNameOf(StringRef Key) {
  Key = Key.take_front(Key.rfind('/'));
  return Key.drop_front(Key.rfind('#') + 1);
}

StringRef identifierOf(StringRef Key) {
  llvm::SmallVector<StringRef> Parts;
  qualifiedNameOf(Key).split(Parts, "::");
  const auto IsIdentifier = [](StringRef Part) {
    return llvm::all_of(Part, [](char C) {
      return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
    });
  };
  const auto Found = llvm::find_if(llvm::reverse(Parts), IsIdentifier);
  return Found == Parts.rend() ? Parts.back() : *Found;
}

StringRef scopeOf(StringRef Key) {
  const StringRef Name = qualifiedNameOf(Key);
  const StringRef Outer =
      Name.take_front(identifierOf(Key).data() - Name.data()).rtrim(':');
  return Outer.drop_front(Outer.rfind(':') + 1);
}

std::set<std::string> scopesOf(const FunctionSummary &Function) {
  std::set<std::string> Scopes{scopeOf(Function.Key).str()};
  for (const std::string &Base : Function.Overrides)
    Scopes.insert(scopeOf(Base).str());
  return Scopes.contains("") ? std::set<std::string>() : Scopes;
}

static StringRef withoutSignature(StringRef Key) {
  return Key.take_front(Key.find(':', Key.rfind('/')));
}

bool mayBeSame(StringRef A, StringRef B) {
  return A == B || withoutSignature(A) == B || A == withoutSignature(B);
}

bool mayBeNamed(StringRef Key, StringRef Name) {
  StringRef Qualified = qualifiedNameOf(Key);
  return !Name.contains(':') ||
         (Qualified.consume_back(Name) &&
          (Qualified.empty() || Qualified.ends_with(":")));
}

size_t closeness(StringRef A, StringRef B) {
  if (A == B)
    return SIZE_MAX;
  return std::count(A.begin(),
                    std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first,
                    '/');
}

std::string keyOfName(StringRef Name, CallForm Form) {
  return (Name + "/?" + Twine(static_cast<char>(Form))).str();
}

std::optional<CallForm> formOf(StringRef Key) {
  if (!Key.drop_back(!Key.empty()).ends_with("/?") || doubtIn(Key))
    return std::nullopt;
  return static_cast<CallForm>(Key.back());
}

std::string keyOfPointer(StringRef Signature) {
  return ("*" + Signature + "/").str();
}
bool isPointerKey(StringRef Key) { return Key.starts_with("*"); }

std::string keyOfDoubt(const Doubt &Why) {
  return "!" + std::to_string(static_cast<int>(Why.Kind)) + Why.Reason;
}

Doubt doubtIn(StringRef Key) {
  if (!Key.consume_front("!"))
    return {};
  return {static_cast<Doubt::Cause>(Key.front() - '0'), Key.drop_front().str()};
}

} // namespace launchlint
