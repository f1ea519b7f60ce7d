// GitLab's Code Quality report.
#include "Output/Formats.h"

using namespace llvm;

namespace launchlint {

static json::Object issueOf(StringRef Check, StringRef Message,
                            StringRef Severity, const Fingerprint &Id,
                            const Place &At, const Presenter &Show) {
  return json::Object{
      {"check_name", Check.str()},
      {"description", asUtf8(Message)},
      {"severity", Severity},
      {"fingerprint", Id.digest()},
      {"location", json::Object{{"path", asUtf8(Show.forMachine(At.File))},
                                {"lines", json::Object{{"begin", At.Line}}}}}};
}

void printGitLab(const Outcome &Result, const Presenter &Show,
                 raw_ostream &Out) {
  json::Array Issues;
  for (const Finding &Found : Result.Problems)
    Issues.push_back(issueOf(Found.Check, Found.Message,
                             Found.level() == Level::Error     ? "critical"
                             : Found.level() == Level::Warning ? "major"
                                                               : "minor",
                             fingerprintOf(Found, Show.anchor()), Found.At,
                             Show));
  std::map<Fingerprint, unsigned> Counts;
  for (const Remark &Open : remarksOnUndecided(Result)) {
    Fingerprint Id{Show.forMachine(Open.At.File).str(), "",
                   Show.lineOf(Open.At).trim().str(), 0, "undecided"};
    Id.Occurrence = Counts[Id]++;
    Issues.push_back(
        issueOf(Id.Check, Open.Text, "info", Id.normalised(), Open.At, Show));
  }
  json::OStream(Out, 2).value(std::move(Issues));
  Out << "\n";
}

} // namespace launchlint
