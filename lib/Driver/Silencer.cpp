#include "Driver/Silencer.h"

using namespace llvm;

namespace launchlint {

bool Silencer::silences(StringRef Check, ArrayRef<Place> Places) {
  return Comments == NoLint::Obey && any_of(Places, [&](const Place &At) {
           const auto [Slot, IsNew] = Files.try_emplace(At.File);
           // clang-tidy's reader would take cpplint's comment for a bare
           // NOLINT.
           if (const StringRef Text = IsNew ? Tree.read(At.File).text() : "";
               Text.contains("NOLINT"))
             Slot->second = std::make_unique<clang::SourceManagerForFile>(
                 At.File,
                 Texts.emplace_back(join(split(Text, "NOLINT_NEXT_LINE"),
                                         "nolint_next_line")));
           if (!Slot->second)
             return false;
           const clang::SourceManager &SM = Slot->second->get();
           return isSilenced(
               Check,
               SM.translateLineCol(SM.getMainFileID(), At.Line, At.Column), SM,
               Reader);
         });
}

void Silencer::apply(LaunchRecord &Launch, const StringSet<> &Checks) {
  const auto IsOff = [&](StringRef Check) {
    return !Checks.contains(Check) || silences(Check, Launch.CommentPlaces);
  };
  Launch.IgnoresError = IsOff(UncheckedErrorCheck);
  // A NOLINT for the block's limit takes all of the sizes on trust.
  if (!Checks.contains(BlockLimitCheck) || !IsOff(BlockLimitCheck))
    for (const CheckDoubt &Open : Launch.Doubts)
      if (!Launch.SizesDoubt && !IsOff(Open.Check))
        Launch.SizesDoubt = Open.Why;
}

} // namespace launchlint
