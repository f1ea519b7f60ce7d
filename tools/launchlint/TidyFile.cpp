#include "TidyFile.h"
#include "Config/Paths.h"
#include "Config/Settings.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace launchlint {

static ErrorOr<ClangTidyOptions> parse(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  return clang::tidy::parseConfigurationWithDiags(MemoryBufferRef(Text, ""),
                                                  [](const SMDiagnostic &) {});
}

std::string quotedScalar(StringRef Value) {
  return "'" + join(split(Value, '\''), "''") + "'";
}

namespace {

class Document {
public:
  explicit Document(StringRef Original)
      : Text(Original), Break(Original.contains("\r\n") ? "\r\n" : "\n") {
    if (!Text.empty() && Text.back() != '\n')
      Text += Break;
  }

  void addChecks(StringRef Glob);
  void addOption(const TidyOption &Option);

  std::string Text;

private:
  /// Where the value of a top-level key starts, or npos.
  size_t valueOf(StringRef Key) const {
    for (size_t At = Text.find(Key.str() + ":"); At != std::string::npos;
         At = Text.find(Key.str() + ":", At + 1))
      if (At == 0 || Text[At - 1] == '\n' || Text[At - 1] == '\xbf')
        return At + Key.size() + 1;
    return std::string::npos;
  }
  /// The first character from \p At on that is neither blank nor a comment.
  size_t skipBlanks(size_t At) const {
    while ((At = Text.find_first_not_of(" \t\r\n", At)) != std::string::npos &&
           Text[At] == '#')
      At = Text.find('\n', At);
    return std::min(At, Text.size());
  }
  std::string indentAt(size_t At) const {
    return StringRef(Text).slice(Text.rfind('\n', At) + 1, At).str();
  }
  void append(const Twine &Line) {
    const size_t End = Text.rfind("\n...");
    Text.insert(End == std::string::npos ? Text.size() : End + 1,
                Line.str() + Break);
  }
  /// Just past the last character of the value that starts at \p Start.
  size_t endOfValue(size_t Start) const;

  std::string Break;
};

} // namespace

size_t Document::endOfValue(size_t Start) const {
  size_t End = Start;
  for (size_t At = Start; At < Text.size(); At = Text.find('\n', At) + 1) {
    const StringRef Line = StringRef(Text).slice(At, Text.find('\n', At));
    if (At != Start && !Line.empty() &&
        (isAlpha(Line.front()) || Line.starts_with("...")))
      break;
    if (const StringRef Content = Line.split(" #").first.rtrim();
        !Content.ltrim().empty() && !Content.ltrim().starts_with("#"))
      End = At + Content.size();
  }
  return End;
}

void Document::addChecks(StringRef Glob) {
  const size_t Value = valueOf("Checks");
  if (Value == std::string::npos) {
    append("Checks: " + quotedScalar(Glob));
    return;
  }
  const size_t Start = skipBlanks(Value);
  const size_t End = endOfValue(Value);
  const StringRef Old = StringRef(Text).slice(Start, End);
  const bool IsList = Old.starts_with("- ") && Text.find('\n', Value) < Start;
  if (IsList)
    Text.insert(Text.find(Break, End),
                Break + indentAt(Start) + "- " + quotedScalar(Glob));
  else if (Old.starts_with("["))
    Text.insert(End - 1, (Old.drop_back().rtrim().ends_with(",") ||
                                  Old.drop_back().rtrim() == "["
                              ? ""
                              : ", ") +
                             quotedScalar(Glob));
  else if (Old.starts_with("'") || Old.starts_with("\""))
    Text.insert(End - 1, (Old.size() == 2 ? "" : ",") + Glob.str());
  else
    Text.insert(End,
                (Old.empty() || Old.ends_with(",") ? " " : ",") + Glob.str());
}

void Document::addOption(const TidyOption &Option) {
  const auto &[Key, Value] = Option;
  if (valueOf("CheckOptions") == std::string::npos)
    append("CheckOptions:");
  const size_t After = valueOf("CheckOptions");
  const size_t Start = skipBlanks(After);
  const size_t End = endOfValue(After);
  const std::string Pair = Key + ": " + quotedScalar(Value);
  const std::string Record =
      "{key: " + Key + ", value: " + quotedScalar(Value) + "}";
  if (End > After && (Text[Start] == '{' || Text[Start] == '['))
    Text.insert(Start + 1, (Text[Start] == '{' ? Pair : Record) +
                               (skipBlanks(Start + 1) == End - 1 ? "" : ", "));
  else if (End > After)
    Text.insert(Text.find(Break, End),
                Break + indentAt(Start) +
                    (Text[Start] == '-' ? "- " + Record : Pair));
  else
    Text.insert(Text.find(Break, After), Break + "  " + Pair);
}

std::vector<StringRef> risksLeftOpen(StringRef Configured,
                                     ArrayRef<StringRef> Risks) {
  const std::string Effective = withDefaultChecks(Configured);
  const SmallVector<StringRef> Globs = to_vector(split(Effective, ','));
  const clang::tidy::GlobList Enabled(Effective);
  if (!is_contained(Globs, DefaultChecks) ||
      any_of(allChecks(), [&](const Check &C) {
        return !C.Name.starts_with(DefaultChecks.drop_back()) &&
               Enabled.contains(C.Name);
      }))
    return {};
  std::vector<StringRef> Open;
  copy_if(Risks, std::back_inserter(Open), [&](StringRef Name) {
    return none_of(Globs, [&](StringRef Glob) {
      return Glob.starts_with("-cuda") &&
             clang::tidy::GlobList(Glob.drop_front()).contains(Name);
    });
  });
  return Open;
}

Expected<std::string> extendTidyFile(StringRef Text,
                                     ArrayRef<TidyOption> Options,
                                     ArrayRef<StringRef> Risks) {
  const ErrorOr<ClangTidyOptions> Old = parse(Text);
  if (!Old)
    return failure("it is not a valid configuration");
  Document New(Text);
  // Stock clang-tidy must come to the same choice of checks as we do.
  const std::string Checks = Old->Checks.value_or("");
  std::string Effective = withDefaultChecks(Checks);
  const auto Agree = [&](const std::string &Globs) {
    return all_of(allChecks(), [&](const Check &C) {
      return clang::tidy::GlobList(Globs).contains(C.Name) ==
             clang::tidy::GlobList(Effective).contains(C.Name);
    });
  };
  if (!Agree(Checks)) {
    std::string Globs = DefaultChecks.str();
    for (const Check &C : allChecks())
      if (C.Name.starts_with(DefaultChecks.drop_back()) &&
          !clang::tidy::GlobList(Effective).contains(C.Name))
        Globs += ",-" + C.Name.str();
    New.addChecks(Globs);
  }
  if (!Risks.empty()) {
    New.addChecks(join(Risks, ","));
    Effective += "," + join(Risks, ",");
  }
  size_t Added = 0;
  for (const TidyOption &Option : Options)
    if (none_of(Old->CheckOptions.keys(), [&](StringRef Key) {
          return Key == Option.first || (Key.starts_with("cuda-") &&
                                         Key.ends_with("." + Option.first));
        })) {
      New.addOption(Option);
      ++Added;
    }

  const ErrorOr<ClangTidyOptions> Extended = parse(New.Text);
  if (!Extended || !Agree(Extended->Checks.value_or("")) ||
      Extended->CheckOptions.size() != Old->CheckOptions.size() + Added)
    return failure("its layout is not one that launchlint can add to");
  return New.Text;
}

} // namespace launchlint
