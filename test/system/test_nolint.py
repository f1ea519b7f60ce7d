"""Adding NOLINT comments, and finding those that can go."""
import pytest

from support import KERNEL, source


def commented(comment, block=256):
    return source(block).replace(">>>(p);", f">>>(p); // {comment}")


def unused(project):
    return [each["message"] for each in project.json("--unused-nolint")["findings"] if "nolint" in each["check"]]


@pytest.mark.parametrize("text", [
    source(checked=False),
    source(checked=False).replace("\n", "\r\n"),
    commented("a remark", 2048),
    commented("NOLINT(bugprone-use-after-move)", 2048),
    f"{KERNEL}#define GO(p) \\\n  k<<<1, 2048>>>(p); \\\n  (void)0\nvoid run(int *p) {{ GO(p); }}\n",
    f"{KERNEL}void run(int *p) {{ k<<<1, 2048>>>(p); \\\n}}\n",
    f'{KERNEL}void run(int *p) {{ k<<<1, 2048>>>(p); /* a long\n remark */ }}\n',
])
def test_added_comments_silence_everything_and_are_all_used(project, text):
    project.write("a.cu", text)
    assert project.found()
    project.lint("--add-nolint", status=0)
    silenced = project.read("a.cu")
    assert silenced.count("\r\n") == text.count("\r\n") and silenced.count("\n") == text.count("\n")
    project.lint("--unused-nolint", status=0)
    project.assert_compiles("a.cu", with_nvcc=False)
    project.lint("--add-nolint", status=0)
    assert project.read("a.cu") == silenced


@pytest.mark.parametrize("comment, expected", [
    ("NOLINT(cuda-launch-block-limit)", "silences nothing"),
    ("NOLINT(cuda-*)", "silences nothing"),
    ("NOLINT(cuda-lanuch-block-limit)", "did you mean 'cuda-launch-block-limit'"),
    ("NOLINT(block-limit)", "did you mean 'cuda-launch-block-limit'"),
    ("NOLINTNEXTLINE(cuda-launch-empty)", "silences nothing"),
])
def test_idle_and_misspelt_comments_are_reported(project, comment, expected):
    project.write("a.cu", commented(comment))
    project.lint(status=0)
    (message,) = unused(project)
    assert expected in message


@pytest.mark.parametrize("comment, block", [
    ("NOLINT", 256), ("NOLINT(bugprone-use-after-move)", 256), ("NOLINT(cuda-risk-unbounded)", 256),
    ("NOLINT(cuda-launch-block-limit)", 2048), ("NOLINT(cuda-launch-block-limit)", "unknown()")])
def test_comments_that_may_serve_are_left(project, comment, block):
    project.write("a.cu", commented(comment, block))
    assert unused(project) == []


def test_fix_removes_an_idle_comment(project):
    project.write("a.cu", commented("NOLINT(cuda-launch-block-limit)"))
    project.lint("--unused-nolint", "--fix", status=1)
    assert project.read("a.cu") == source(256)
