#include "Automation.h"
#include "Config/Paths.h"
#include "TidyFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include <map>

using namespace llvm;

namespace launchlint {

constexpr const char *Hook = R"(- repo: local
  hooks:
    - id: launchlint
      name: launchlint
      entry: launchlint --affected
      language: {0}
      files: (?i)\.(cu|cuh|hip|cuinl|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|txx|c|cc|cpp|cxx|c\+\+)(\.in)?$
      require_serial: true
      verbose: true
)";

/// launchlint is in no registry, so pip must never look for it by name.
constexpr StringLiteral Install = R"(case "$LAUNCHLINT_WHEEL" in
  *.whl*) ;;
  *) echo "Set the CI variable LAUNCHLINT_WHEEL to the URL of launchlint's wheel." >&2; exit 2 ;;
esac
tools=$(mktemp -d)
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --no-index "$LAUNCHLINT_WHEEL"
)";

constexpr const char *Workflow = R"(name: launchlint
on: pull_request
permissions:
  contents: read
jobs:
  launchlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Lint the launches that the pull request changes
        env:
          LAUNCHLINT_WHEEL: {0}
        run: |
{1}          "$tools/bin/launchlint" --since "origin/$GITHUB_BASE_REF" --format=github
)";

constexpr const char *GitLabJob = R"(launchlint:
  stage: {0}
  image: python:3
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"{1}
  before_script: []
  script:
    - |
{2}      git fetch --quiet origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
      "$tools/bin/launchlint" --since FETCH_HEAD
)";

static std::string indented(StringRef Lines, StringRef Indent) {
  std::string Text;
  for (const StringRef Line : split(Lines.rtrim('\n'), '\n'))
    Text += (Indent + Line + "\n").str();
  return Text;
}

/// "" if there is no such file, and nothing if it cannot be read.
static std::optional<std::string> bytesOf(const std::string &Path) {
  if (!sys::fs::exists(Path))
    return "";
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? std::optional((*Buffer)->getBuffer().str()) : std::nullopt;
}

/// The top-level keys of a YAML file, each with the items of its list; an item
/// that is no scalar is "".
using Keys = std::map<std::string, std::vector<std::string>>;

static std::optional<Keys> keysOf(StringRef Text) {
  const auto ScalarOf = [](const yaml::Node *Node) {
    SmallString<32> Storage;
    const auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Node);
    return Scalar ? Scalar->getValue(Storage).str() : "";
  };
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Text, Sources);
  Keys All;
  for (yaml::Document &Each : Documents) {
    All.clear();
    if (isa_and_nonnull<yaml::NullNode>(Each.getRoot()))
      continue;
    auto *Top = dyn_cast_or_null<yaml::MappingNode>(Each.getRoot());
    if (!Top)
      return std::nullopt;
    for (yaml::KeyValueNode &Pair : *Top) {
      std::vector<std::string> &Items = All[ScalarOf(Pair.getKey())];
      if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(Pair.getValue()))
        for (const yaml::Node &Item : *List)
          Items.push_back(ScalarOf(&Item));
    }
  }
  return Documents.failed() ? std::nullopt : std::optional(All);
}

/// \p Text with \p Lines at the start of a line, in its own line endings.
static std::string inserted(std::string Text, size_t Offset, StringRef Lines) {
  const StringRef Break = StringRef(Text).contains("\r\n") ? "\r\n" : "\n";
  return Text.insert(
      Offset, (Offset == 0 || Text[Offset - 1] == '\n' ? "" : Break.str()) +
                  join(split(Lines, '\n'), Break));
}

/// Adds \p Item at the end of the list `repos`, if that is written as a block.
static std::string withRepository(std::string Text, StringRef Item) {
  static const Regex Empty("^repos: *\\[ *]", Regex::Newline);
  Text = Empty.sub("repos:", Text);
  std::optional<size_t> End;
  std::optional<StringRef> Indent;
  for (const StringRef Line : split(Text, '\n')) {
    const StringRef Content = Line.trim();
    if (End ? Content.empty() || Line.starts_with("#")
            : !Line.ltrim("\xef\xbb\xbf").starts_with("repos:"))
      continue;
    if (End && !Line.starts_with(" ") && !Line.starts_with("- ") &&
        Content != "-")
      break;
    if (End && !Indent && Content.starts_with("-"))
      Indent = Line.take_while(isSpace);
    End = std::min<size_t>(Line.end() + 1 - Text.data(), Text.size());
  }
  return inserted(Text, End.value_or(Text.size()),
                  (End ? "" : "repos:\n") +
                      indented(Item, Indent.value_or("  ")));
}

static bool isUrl(StringRef Wheel) { return Wheel.contains("://"); }

Addition hookFor(const std::string &Top, StringRef Wheel) {
  const std::string Item =
      formatv(Hook, Wheel.empty()
                        ? "system"
                        : "python\n      additional_dependencies: [" +
                              quotedScalar(isUrl(Wheel) ? Wheel.str()
                                                        : absolutePath(Wheel)) +
                              "]");
  Addition Made{.Path = Top + "/.pre-commit-config.yaml",
                .Snippet = withRepository("", Item)};
  const std::optional<std::string> Old = bytesOf(Made.Path);
  if (Old &&
      Regex("^[^#]*id[\"']?: *[\"']?launchlint", Regex::Newline).match(*Old)) {
    Made.Text = Old;
    return Made;
  }
  Made.Step = Wheel.empty() ? "Run `pre-commit install` in each clone; the "
                              "hook needs launchlint on the PATH."
                            : "Run `pre-commit install` in each clone.";
  if (std::optional<Keys> Wanted = Old ? keysOf(*Old) : std::nullopt) {
    (*Wanted)["repos"].emplace_back();
    if (std::string New = withRepository(*Old, Item); keysOf(New) == Wanted)
      Made.Text = std::move(New);
  }
  return Made;
}

static bool namesLaunchlint(const std::optional<std::string> &Text) {
  return Text && Regex("^[^#]*launchlint", Regex::Newline).match(*Text);
}

static Addition gitLabJob(const std::string &Path, StringRef Wheel) {
  const std::optional<std::string> Old = bytesOf(Path);
  if (namesLaunchlint(Old))
    return {Path, Old};
  std::optional<Keys> Wanted = Old ? keysOf(*Old) : std::nullopt;
  const std::vector<std::string> Stages = Wanted.value_or(Keys())["stages"];
  Addition Made{
      .Path = Path,
      .Snippet = formatv(
          GitLabJob,
          quotedScalar(Stages.empty() || is_contained(Stages, "test")
                           ? "test"
                           : Stages.front()),
          Wheel.empty() ? "" : "\n    LAUNCHLINT_WHEEL: " + quotedScalar(Wheel),
          indented(Install, "      "))};
  if (Old && Wanted) {
    Wanted->try_emplace("launchlint");
    if (std::string New = inserted(*Old, Old->size(), "\n" + Made.Snippet);
        keysOf(New) == Wanted)
      Made.Text = std::move(New);
  }
  return Made;
}

static Addition gitHubJob(const std::string &Folder, StringRef Wheel) {
  const std::string Path = Folder + "/launchlint.yml";
  std::error_code Bad;
  for (sys::fs::directory_iterator Each(Folder, Bad), End; !Bad && Each != End;
       Each.increment(Bad))
    if (const std::optional<std::string> Old = bytesOf(Each->path());
        Each->path() == Path || namesLaunchlint(Old))
      return {Each->path(), Old};
  const std::string Text = formatv(
      Workflow,
      Wheel.empty() ? "${{ vars.LAUNCHLINT_WHEEL }}" : quotedScalar(Wheel),
      indented(Install, "          "));
  return {Path, Text, Text};
}

Addition jobFor(const std::string &Top, StringRef Wheel) {
  // A runner has only the repository's files.
  std::string Source = Wheel.str();
  if (const std::string File = realPath(Wheel); !Wheel.empty() && !isUrl(Wheel))
    Source = isUnder(File, Top) ? "./" + relativePath(File, Top).str() : "";
  const std::string GitLab = Top + "/.gitlab-ci.yml";
  Addition Made = sys::fs::exists(GitLab)
                      ? gitLabJob(GitLab, Source)
                      : gitHubJob(Top + "/.github/workflows", Source);
  if (Source.empty() && !Made.Snippet.empty())
    Made.Step = "Put launchlint's wheel where CI can fetch it, and set the CI "
                "variable LAUNCHLINT_WHEEL to its URL.";
  return Made;
}

} // namespace launchlint
