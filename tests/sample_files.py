"""A small made-up file in each format. Every one holds the sentence `HEDGED`."""

import io
import json
import tarfile
import zipfile
from html import escape

HEDGED = "Dpp may bind Tkv."


def jats(body, front="", rest="", doctype=""):
    return (
        f'{doctype}<article xmlns:mml="http://www.w3.org/1998/Math/MathML">'
        f"<front><article-meta>{front}</article-meta></front><body>{body}</body>{rest}</article>"
    )


def pubmed(abstract, title="Wings"):
    return (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>12</PMID><Article>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract></Article>"
        '</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/w</ArticleId>'
        "</ArticleIdList><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="pmc">PMC999</ArticleId></ArticleIdList></Reference></ReferenceList>'
        "</PubmedData></PubmedArticle></PubmedArticleSet>"
    )


def bioscope(*sentences):
    return (
        '<Annotation><DocumentSet><Document><DocID type="PMID">7</DocID><DocumentPart type="Text">'
        f"{''.join(sentences)}</DocumentPart></Document></DocumentSet></Annotation>"
    )


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def workbook(**sheets):
    """Each sheet is a list of rows, and None is an empty cell."""
    schemas = "http://schemas.openxmlformats.org"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main"'
    relations = f"{schemas}/officeDocument/2006/relationships"

    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        kind = "b" if isinstance(value, bool) else "n"
        return "" if value is None else f'<c r="{place}" t="{kind}"><v>{value + 0}</v></c>'

    def links(*targets):
        listed = "".join(
            f'<Relationship Id="r{number}" Type="{relations}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets)
        )
        return (
            f'<Relationships xmlns="{schemas}/package/2006/relationships">{listed}</Relationships>'
        )

    listed = "".join(
        f'<sheet name="{name}" sheetId="{number + 1}" r:id="r{number}"/>'
        for number, name in enumerate(sheets)
    )
    files = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": (
            f'<workbook {main} xmlns:r="{relations}"><sheets>{listed}</sheets></workbook>'
        ),
        "xl/_rels/workbook.xml.rels": links(
            *(("worksheet", f"worksheets/{n}.xml") for n in sheets)
        ),
    }
    for name, rows in sheets.items():
        data = "".join(
            f'<row r="{number}">'
            + "".join(
                cell(value, f"{chr(65 + column)}{number}") for column, value in enumerate(row)
            )
            + "</row>"
            for number, row in enumerate(rows, 1)
        )
        files[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>"
        )
    return zipped(files)


def pdf(*pages):
    """Each page is a list of (left, baseline, size, text), in the order in which they are drawn."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
    ]
    for page in pages:
        drawing = "\n".join(
            f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in page
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
        ]
    document = "%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(document):010} 00000 n \n"
        document += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(document)}"
    return f"{document}{table}{trailer}\n%%EOF\n".encode()


CUED = {
    "text": HEDGED,
    "label": "spec",
    "cues": [[4, 7]],
    "scopes": [{"cues": [[4, 7]], "span": [4, 16]}],
}
TASK = {
    "data": {"text": HEDGED},
    "annotations": [{"completed_by": 1, "result": [{"value": {"choices": ["Hedged"]}}]}],
}
FILES = {
    "jats.xml": jats(f"<sec><title>Results</title><p>{HEDGED}<sup><xref>1</xref></sup></p></sec>"),
    "pubmed.xml": pubmed(f'<AbstractText Label="RESULTS">{HEDGED}</AbstractText>'),
    "bioscope.xml": bioscope(
        '<sentence>Dpp <xcope id="X"><cue type="speculation" ref="X">may</cue>'
        " bind Tkv</xcope>.</sentence>"
    ),
    "conll.xml": bioscope(
        '<sentence certainty="uncertain">Dpp <ccue>may</ccue> bind Tkv.</sentence>'
    ),
    "bioc.xml": (
        '<collection><document><id>1</id><passage><infon key="type">abstract</infon>'
        "<offset>0</offset>"
        f"<text>{HEDGED}</text></passage></document></collection>"
    ),
    "tei.xml": (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><div><head>Results</head>'
        f"<p>{HEDGED}</p></div></body></text></TEI>"
    ),
    "bioc.json": json.dumps(
        {"documents": [{"id": "1", "passages": [{"infons": {"type": "abstract"}, "text": HEDGED}]}]}
    ),
    "label_studio.json": json.dumps([TASK]),
    "doccano.jsonl": json_lines({"text": HEDGED, "label": [[4, 7, "cue"]], "Comments": []}),
    "prodigy.jsonl": json_lines({"text": HEDGED, "label": "HEDGED", "answer": "accept"}),
    "records.jsonl": json_lines(CUED | {"time": "2026-01-02T03:04:05Z"}, {"text": "It grows."}),
    "medline.nbib": f"PMID- 12\nTI  - Wings\nAB  - {HEDGED}\n",
    "table.csv": f'doc,text,label,cues\np,{HEDGED},spec,"[[4,7]]"\n',
    "table.tsv": f"text\tlabel\n{HEDGED}\tspec\n",
    "plain.txt": f"Results\n\n{HEDGED} It grows.\n",
}
FILES = {name: content.encode() for name, content in FILES.items()} | {
    "table.xlsx": workbook(rows=[["text", "label"], [HEDGED, 1]]),
    "paper.pdf": pdf([(50, 600, 10, HEDGED)]),
    "papers.zip": zipped({"plain.txt": HEDGED}),
    "papers.tar.gz": tarred({"plain.txt": HEDGED}, "gz"),
    "papers.tar.xz": tarred({"plain.txt": HEDGED}, "xz"),
}
