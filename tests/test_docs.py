"""The examples and links of the README and the manual."""

import doctest
import inspect
import re

import pytest

import cardslap_sim as cs
from support import PROJECT, cli, write_config

PAGES = [PROJECT / "README.md", PROJECT / "results/README.md", *sorted((PROJECT / "docs").glob("*.md"))]
WALK_THROUGH = PROJECT / "docs/designing.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language) and page != WALK_THROUGH]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python")
@pytest.mark.slow
def test_python_examples_run(page, here):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert names["cs"] is cs


@pages_with("yaml")
@pytest.mark.slow
def test_example_configs_play(page, here):
    for block in blocks(page, "yaml"):
        config = block if "game:" in block else f"game: ratscrew\n{block}"
        assert cs.run(write_config(config), games=20).complete


@pytest.mark.slow
def test_the_readme_shows_what_its_config_really_prints(here):
    config, output = blocks(PAGES[0], "yaml")[0], blocks(PAGES[0], "text")[0]
    printed = cli("run", write_config(config), "--no-report").stdout
    assert " ".join(output.split()) in " ".join(printed.split())


@pytest.mark.slow
def test_the_walk_through_takes_a_deck_to_a_report(here):
    steps = re.findall(r"^```(\w+)\n(.*?)^```", WALK_THROUGH.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    game, printed = "", ""
    for language, block in steps:
        if language == "yaml":
            write_config(game + block, "zoo.yaml")
            game = game or block
        elif language == "sh":
            printed = "".join(cli(*line.split()[1:], env={"BROWSER": "true"}).stdout for line in block.splitlines())
        else:
            assert " ".join(block.split()) in " ".join(printed.split())
    report = here / printed.split("Report: ")[1].strip()
    assert ">Skill<" in report.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_links_every_page():
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in PAGES[0].read_text(encoding="utf-8")] == []


def public_callables():
    for name in cs.__all__:
        found = getattr(cs, name)
        yield pytest.param(found, id=name)
        for method, own in vars(found).items() if inspect.isclass(found) else ():
            if inspect.isfunction(own) and not method.startswith("_"):
                yield pytest.param(own, id=f"{name}.{method}")


@pytest.mark.slow
@pytest.mark.parametrize("public", public_callables())
@pytest.mark.filterwarnings("ignore:Too few trials")
def test_help_has_the_parameters_the_result_and_an_example_that_runs(public, here):
    text = inspect.getdoc(public)
    if inspect.isfunction(public):
        signature = inspect.signature(public)
        listed = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\w[\w, ]*(?= :|$)", text))))
        assert set(signature.parameters) - listed <= {"self"}
        assert signature.return_annotation is None or "Returns\n---" in text
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, public.__name__, None, 0))
    assert outcome.attempted and not outcome.failed
