import gzip
import io
import json
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.formats import limits
from annotation.formats.parsed import BadFile
from annotation.formats.reading import Share, read_papers, read_paths
from annotation.formats.sources import total_bytes
from annotation.formats.writing import write
from tests.sample_files import FILES, HEDGED, tarred, zipped

KEYS = [
    *("text", "label", "cues", "scopes", "span", "spans", "doc", "sentence", "time", "answer"),
    *("data", "annotations", "result", "value", "choices", "labels", "start", "end", "Comments"),
    *("documents", "passages", "sentences", "infons", "type", "id", "section", "locations"),
]
ANY_JSON = st.recursive(
    st.sampled_from([None, True, 0, 1, 4, -1, 2.5, "", "spec", "hedging", "accept", "[[", HEDGED]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=12,
)


@pytest.mark.parametrize("name", FILES)
def test_every_format_is_recognised_by_its_content(texts, name):
    assert HEDGED in texts(FILES[name], "upload")
    assert HEDGED in texts(zipped({"inner.tar": tarred({"upload": gzip.compress(FILES[name])})}))


def test_a_bad_file_is_named_and_does_not_stop_the_rest(outcome):
    files = {"a.txt": "A.", "b.xml": "<article><p>", "c.bin": b"\0\1\2", "d.txt": "", "e.txt": "E."}
    first, *bad, last = outcome(tarred(files, "gz"), "papers.tgz")
    assert (first.file, last.key) == ("papers.tgz/a.txt", "e.txt")
    assert [str(each).split(": ")[:2] for each in bad] == [
        ["papers.tgz/b.xml", "the XML is not well formed"],
        ["papers.tgz/c.bin", "it is in none of the formats that can be read"],
        ["papers.tgz/d.txt", "it is empty"],
    ]


@pytest.mark.parametrize("compression", ["", "gz", "xz"])
def test_an_archive_that_is_cut_short_says_so(outcome, compression):
    archive = tarred({f"{number}.txt": f"Wing {number}." for number in range(40)}, compression)
    assert (
        "cut short"
        in outcome(archive[: len(archive) // 2048 * 1024 or len(archive) // 2])[-1].cause
    )


def test_clutter_and_figures_beside_papers_are_passed_over(texts):
    files = {"__MACOSX/._a.txt": b"\0", ".DS_Store": b"\0", "fig1.jpg": b"\xff\0", "./a.txt": "A."}
    assert texts(zipped(files)) == ["A."]


def test_an_archive_writes_nothing_under_its_members_names(texts, tmp_path):
    assert texts(tarred({str(tmp_path / "outside.txt"): "A."})) == ["A."]
    assert list(tmp_path.iterdir()) == []


def test_archives_nested_too_deep_are_refused(refusal):
    content = b"A."
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        content = tarred({"inner": content})
    assert "nested more than 6 deep" in refusal(content).cause


def test_an_archive_that_swells_is_refused(outcome, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 10_000)
    monkeypatch.setattr(limits, "UNPACKED_RATIO", 100)
    found = outcome(zipped({f"{number}.txt": " " * 500_000 for number in range(5)}))
    assert all("over 100 times its size" in each.cause for each in found[1:])


@pytest.mark.parametrize("name", ["jats.xml", "paper.pdf", "table.xlsx", "bioc.json"])
def test_what_must_be_held_whole_has_a_limit(refusal, monkeypatch, name):
    monkeypatch.setattr(limits, "RECORD_BYTES", 50)
    assert "limit" in refusal(FILES[name]).cause


def test_deep_nesting_is_refused(refusal):
    assert "not well formed" in refusal("<article>" + "<sec>" * 5000).cause
    assert "nested" in refusal('{"text": "A.", "label": ' + "[" * 1000 + "]" * 1000 + "}").cause


def test_shares_of_a_folder_add_up_to_it_and_so_does_progress(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/a.txt").write_text("A.")
    (tmp_path / "more.tar").write_bytes(tarred({"b.txt": "B.", "c.txt": "C."}))
    shares = [
        [each.key for each in read_paths([tmp_path], share=Share(first, 2))] for first in (0, 1)
    ]
    assert shares == [["a.txt", "c.txt"], ["b.txt"]]
    sizes = []
    list(read_paths([tmp_path], on_read=sizes.append))
    assert sum(sizes) == total_bytes([tmp_path])


def test_an_empty_folder_is_named(tmp_path):
    assert list(read_paths([tmp_path])) == [BadFile(str(tmp_path), "it holds no files")]


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(HEDGED.encode())))
    assert [paper.sentences[0].text for paper in read_papers(["-"])] == [HEDGED]


def test_a_long_file_is_not_misread_where_its_start_is_cut_inside_a_character(texts):
    for padding in ("", "A", "AB"):
        assert texts(f"{padding}\n" + f"{'→' * 999}.\n" * 400)[-1] == f"{'→' * 999}."


def test_every_public_sample_is_read_or_asks_what_its_labels_mean(data):
    for found in read_paths((data / "formats").glob("*/*")):
        assert found.question.unknown_labels if isinstance(found, BadFile) else found.sentences


def assert_papers_or_causes(found):
    assert found
    papers = [each for each in found if not isinstance(each, BadFile)]
    assert all(sentence.text.strip() for paper in papers for sentence in paper.sentences)
    assert b"\\u0000" not in b"".join(write("jsonl", papers))


@pytest.mark.parametrize("name", FILES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3)), min_size=1, max_size=3
    )
)
def test_a_damaged_file_gives_papers_or_a_cause(outcome, name, edits):
    content = FILES[name]
    for place, removed, inserted in edits:
        at = int(place * len(content))
        content = content[:at] + inserted + content[at + removed :]
    assert_papers_or_causes(outcome(content, name))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(ANY_JSON, st.booleans())
def test_any_json_gives_papers_or_a_cause(outcome, value, split):
    assert_papers_or_causes(outcome(json.dumps(value), "file.json", split=split))
