"""The examples in the README and docs/ are run, each page in a scratch folder of its own.

A `pycon` block is a doctest. In a `console` block each `$ ` line must print the lines below it, where
`...` matches anything. No shell is used, so that the same pages pass on Windows.
"""

import doctest
import os
import re
import shlex
import sysconfig
import textwrap
from pathlib import Path

import pytest
from programs import run_program

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
PRINTF_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\", "%%": "%"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(text):
    """The language, first line number and text of each block that is run."""
    for match in FENCE.finditer(text):
        if match[2] in ("pycon", "console"):
            yield match[2], text.count("\n", 0, match.start(3)), textwrap.dedent(match[3])


def commands(block):
    """Each command line of a console block, and what it is shown to print."""
    before, *entries = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before.strip(), f"a console block starts with `$ `, not with {before!r}"
    for entry in entries:
        command, shown = re.match(r"((?:.*\\\n)*.*)\n?((?s:.*))", entry).groups()
        yield command.replace("\\\n", " "), shown


def run_stage(words, stdin):
    """The exit status, standard output and standard error of one command of a pipeline."""
    program, *arguments = words[2:] if words[:2] == ["uv", "run"] else words
    if program == "echo":
        return 0, " ".join(arguments) + "\n", ""
    if program == "printf":
        (template,) = arguments
        return 0, re.sub(r"\\[nrt\\]|%%", lambda match: PRINTF_ESCAPES[match[0]], template), ""
    if program == "cat":
        return 0, "".join(Path(name).read_text(encoding="utf-8") for name in arguments), ""
    arguments = [ROOT / word if word.startswith("examples/") else word for word in arguments]
    done = run_program(program, *arguments, stdin=stdin)
    return done.returncode, done.stdout, done.stderr


def run_line(line):
    words = shlex.split(line, comments=True)
    target = None
    if words[-2:-1] == [">"]:
        *words, _, target = words
    stdout = ""
    while "|" in words:
        cut = words.index("|")
        status, stdout, stderr = run_stage(words[:cut], stdout)
        assert status == 0, f"$ {line}\n{stderr}"
        words = words[cut + 1 :]
    status, stdout, stderr = run_stage(words, stdout)
    if target:
        Path(target).write_text(stdout, encoding="utf-8")
    return status, "" if target else stdout, stderr


def matches(shown, printed):
    shown, printed = ("\n".join(map(str.rstrip, text.rstrip().splitlines())) for text in (shown, printed))
    return re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed, re.DOTALL) is not None


def check_console(block):
    for line, shown in commands(block):
        status, stdout, stderr = run_line(line)
        story = f"$ {line}\n--- shown:\n{shown}--- printed, with exit status {status}:\n{stdout}{stderr}"
        # Notes and progress may be left out of a page. The message of a failure may not.
        readings = [stderr + stdout, stdout + stderr] + [stdout] * (status == 0)
        assert any(matches(shown, printed) for printed in readings), story
        assert status == 0 or shown.strip(". \n"), story
        assert "Traceback" not in stderr, story


def check_pycon(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(test.globs)


@every_page
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    examples = list(blocks(page.read_text(encoding="utf-8")))
    if not examples:
        pytest.skip("no examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HORSEMILL_TABLES", str(tmp_path / "default-tables"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    names = {}
    for language, line, block in examples:
        if language == "pycon":
            check_pycon(block, names, page, line)
        else:
            check_console(block)


@every_page
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), f"{page.name} links to {name}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    "block",
    [
        "$ echo white\nblack\n",
        "$ echo white\n",
        "$ echo white | python -c 'print(input()); exit(1)'\n...\n",
        "white\n",
    ],
)
def test_a_wrong_example_is_caught(block):
    with pytest.raises(AssertionError):
        check_console(block)
