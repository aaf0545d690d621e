import io
import zipfile

import pytest

from annotation.formats.tables import open_table
from learner.errors import InputError
from tests.sample_files import workbook, zipped

CLEAN = 'text,label\n"Müller’s gene may act, at 25 °C.",spec\nIt grows.,nspec\n'
SEMICOLONS = "text;label\nMüller’s gene may act, at 25 °C.;spec\nIt grows.;nspec\n"
EXPECTED = [("Müller’s gene may act, at 25 °C.", {"": "spec"}), ("It grows.", {"": "nspec"})]
SAVINGS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "Excel's hint": "sep=;\n" + SEMICOLONS,
    "padded header": CLEAN.replace("text,label", " Text , LABEL"),
    "padded cells": CLEAN.replace(",spec", " , spec ").replace("It grows.", " It grows. "),
    "Sentence as header": CLEAN.replace("text", "Sentence"),
    "title": "Hedging study, round 2\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "header repeated": CLEAN.replace("It grows", "text,label\nIt grows"),
    "workbook": workbook(
        notes=[["Made in March"]],
        rows=[
            ["Study"],
            [],
            [None, "Text", "Label"],
            [None, EXPECTED[0][0], True],
            [],
            [None, "It grows.", 0],
        ],
    ),
}


@pytest.mark.parametrize("name", ["rows.csv", "stdin"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_reads_the_same_however_it_was_saved(labelled, saving, name):
    assert labelled(SAVINGS[saving], name) == EXPECTED


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        *[("Spec", "NSpec"), ("hedged", "Not hedged"), ("uncertain", "certain")],
        *[("1", "0"), ("TRUE", "FALSE"), ("yes", "no"), ("speculative", "non-speculative")],
    ],
)
def test_labels_are_understood_as_people_type_them(labelled, yes, no):
    table = f"text,label\nA.,{yes}\nB.,{no}\nC.,\n"
    assert labelled(table, "t.csv") == [("A.", {"": "spec"}), ("B.", {"": "nspec"}), ("C.", {})]


def test_any_other_label_is_named_with_its_row_and_can_be_mapped(refusal, labelled):
    table = "text,label\nA.,spec\n\nB.,maybe\nC.,-1\n"
    bad = refusal(table, "t.csv")
    assert "'maybe' (row 4), '-1' (row 5)" in bad.cause
    assert bad.question.unknown_labels == ["maybe", "-1"]
    mapped = labelled(table, "t.csv", label_map={"Maybe": "spec", "-1": "skip"})
    assert mapped[1:] == [("B.", {"": "spec"}), ("C.", {})]


@pytest.mark.parametrize("later", ["C.,spec\n", '"C, too.",spec\n', 'It is 5",spec\n', ""])
def test_a_quote_that_is_never_closed_is_named_with_its_row(refusal, later):
    bad = refusal(f'text,label\nA.,spec\n"B.,nspec\n{later}', "t.csv")
    assert bad.cause == "row 3: a quote is opened and never closed"


def test_a_typed_row_may_start_with_a_quoted_word(texts):
    assert texts('text\tlabel\n"Noise" may matter.\tspec\n', "t.tsv") == ['"Noise" may matter.']


def test_a_quoted_cell_may_hold_a_line_break(texts):
    assert texts('text,label\n"It may\r\nbind.",spec\n', "t.csv") == ["It may\r\nbind."]


def test_an_unquoted_comma_is_an_error_unless_there_is_one_column(refusal, texts):
    assert "row 2 has 3 cells" in refusal("text,label\nWell, it may.,spec\n", "t.csv").cause
    assert texts('text\nWell, it may.\n"So, it does."\n', "t.csv") == [
        "Well, it may.",
        "So, it does.",
    ]


def test_unknown_columns_are_asked_about_with_a_preview(refusal, labelled):
    table = "Satz,Urteil\nIt may bind.,1\nIt binds.,0\nIt grows.,0\n"
    question = refusal(table, "t.csv").question
    assert (question.columns, question.preview[0]) == (["Satz", "Urteil"], ["It may bind.", "1"])
    assert "'Urteil' may hold labels" in refusal(table, "t.csv", text_column="satz").cause
    assert labelled(table, "t.csv", text_column="1", label_column="Urteil")[0][1] == {"": "spec"}
    assert labelled(table, "t.csv", text_column="1", label_column="-")[0][1] == {}


def test_a_table_without_a_header_keeps_its_first_row(labelled):
    table = "It may well bind.,spec\nIt binds.,nspec\n"
    assert labelled(table, "t.csv", text_column="1")[0] == ("It may well bind.", {"": "spec"})


def test_a_column_for_each_person_gives_each_their_labels(labelled):
    table = "sentence,ana,ben\nA.,hedged,not hedged\nB.,,hedged\n"
    expected = [("A.", {"ana": "spec", "ben": "nspec"}), ("B.", {"ben": "spec"})]
    assert labelled(table, "t.csv") == expected
    assert labelled("text,ana,ben\nA.,1,0\nB.,,1\n", "t.csv", label_column="ana,ben") == expected


def test_a_workbook_names_the_sheet_and_row_and_keeps_whole_numbers_whole(refusal, read):
    assert (
        "sheet 'one', row 4"
        in refusal(workbook(one=[[], ["text", "label"], [], ["A.", "eh"]])).cause
    )
    assert read(workbook(one=[["doc", "text"], [123, "A."]]))[0].key == "123"


def test_every_sheet_with_text_is_read(texts):
    assert texts(workbook(one=[["text"], ["A."]], two=[["text"], ["B."]])) == ["A.", "B."]


def test_a_raw_table_has_its_header_and_numbered_rows(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("Second survey\n\nitem;ana;ben\n1;high;low\n;;\n2;low\n")
    with open_table(path) as table:
        assert table.header == ["item", "ana", "ben"]
        assert list(table.rows) == [(4, ["1", "high", "low"]), (6, ["2", "low", ""])]


def test_a_raw_table_names_its_file_in_errors(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text('item,ana\n1,"high\n')
    with pytest.raises(InputError, match=r"ratings\.csv: row 2"), open_table(path) as table:
        list(table.rows)


def with_sheet_edited(book, old, new):
    archive = zipfile.ZipFile(io.BytesIO(book))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def test_a_cell_merged_over_rows_counts_in_each(read):
    book = workbook(one=[[], [None, "doc", "text"], [None, "p", "A."], [None, None, "B."]])
    merge = b'</sheetData><mergeCells><mergeCell ref="B3:B4"/></mergeCells>'
    [paper] = read(with_sheet_edited(book, b"</sheetData>", merge))
    assert (paper.key, len(paper.sentences)) == ("p", 2)


def test_a_stray_cell_in_the_far_corner_is_named(refusal):
    book = with_sheet_edited(workbook(one=[["text"], ["A."]]), b'r="A2"', b'r="XFD1048576"')
    assert "XFD1048576" in refusal(book).cause


@pytest.mark.parametrize(
    ("row", "cause"),
    [([7, "spec"], "replaced its text with #NAME?"), (["A.", 7], "unknown label '#NAME?'")],
)
def test_a_formula_error_is_not_taken_for_an_empty_cell(refusal, row, cause):
    book = workbook(one=[["text", "label"], row])
    assert cause in refusal(with_sheet_edited(book, b't="n"><v>7', b't="e"><v>#NAME?')).cause
