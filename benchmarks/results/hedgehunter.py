from benchmarks.hedgehunter import WIKIPEDIA_FOLDS, WORD_SPLITS, Growth, Results
from benchmarks.results.page import Page
from learner.metrics import Scores

RATIOS = ["Precision", "Recall", "F1"]
BESIDE = ["The paper: P / R / F1", *RATIOS]
TOP_FEATURES = 10


def describe(page: Page, results: Results) -> None:
    page.heading("HedgeHunter (Clausen 2010)", level=2)
    page.text(
        "Both stages use the usual C = 1. See the [method](hedgehunter.md) and its "
        "[departures from the paper](hedgehunter.md#departures-from-the-paper)."
    )
    words(page, results)
    sentences(page, results)
    domains(page, results)
    features(page, results)
    page.heading("The semi-supervised loop")
    page.text(
        "The paper plans this loop and gives no figure. Here it starts from abstracts and draws on "
        "unlabelled sentences from the pool. A held-out tenth of the abstracts watches for drift "
        "and picks the round. The nine papers choose nothing."
    )
    for growth in results.growths:
        rounds(page, growth)


def words(page: Page, results: Results) -> None:
    page.heading("Table 1: cue words")
    page.text(
        "The paper holds out one random tenth of the sentences; we pool the counts of "
        f"{WORD_SPLITS} such draws. Its data is the CoNLL-2010 edition of the same BioScope texts. "
        "Our Wikipedia data marks no cues, so its rows for Wikipedia (F1 33.7) and for all the "
        "data (44.7) cannot be repeated."
    )
    page.table(
        ["Domain", *BESIDE],
        [
            ["Abstracts", "87.6 / 58.0 / 69.8", *ratios(results.abstract_words)],
            ["Articles", "87.0 / 40.5 / 55.3", *ratios(results.article_words)],
        ],
    )


def sentences(page: Page, results: Results) -> None:
    page.heading("Tables 2 and 3: sentences")
    page.text(
        "The paper scores the CoNLL-2010 evaluation sets, which we do not use. Our biomedical rows "
        "leave out each of BioScope's nine papers in turn, with the abstracts always in training. "
        f"Our Wikipedia rows are {WIKIPEDIA_FOLDS} folds by article of part of the CoNLL-2010 "
        "training set, in which some not-hedged rows are model-labelled. It marks no cues, so "
        "stage 1 there comes from BioScope."
    )
    biomedical, wikipedia = results.biomedical, results.wikipedia
    page.table(
        ["Tested on", "Trained on", *BESIDE],
        [
            ["Biomedical", "Biomedical", "79.3 / 80.6 / 80.0", *ratios(biomedical.closed)],
            ["Biomedical", "Both", "73.2 / 64.1 / 68.3", *ratios(biomedical.union)],
            ["Wikipedia", "Wikipedia", "75.1 / 42.0 / 53.9", *ratios(wikipedia.closed)],
            ["Wikipedia", "Both", "71.7 / 41.7 / 52.7", *ratios(wikipedia.union)],
        ],
    )


def domains(page: Page, results: Results) -> None:
    page.heading("Across domains")
    page.text(
        "Sentence F1, with word F1 in brackets, on the tenth of its papers that each domain held "
        "out. For the articles that is a single paper, so their column is rough."
    )
    rows: dict[str, list[str]] = {}
    for trained_on, _, scores, borrowed in results.transfers:
        name = f"{trained_on} (stage 1 from BioScope)" if borrowed else trained_on
        by_word = f" ({percent(scores.words.f1)})" if scores.words else ""
        rows.setdefault(name, []).append(percent(scores.sentences.f1) + by_word)
    tested = dict.fromkeys(f"On {transfer.tested_on}" for transfer in results.transfers)
    page.table(["Trained on", *tested], [[name, *cells] for name, cells in rows.items()])


def features(page: Page, results: Results) -> None:
    page.heading("Top-weighted features")
    page.text(
        "Trained on all of BioScope. The paper finds words and lemmas at the top of stage 1, and "
        "the presence and number of cues at the top of stage 2. VM0 is the tag of a modal verb."
    )
    stages = (results.model.cues, results.model.sentences)
    pairs = zip(*(stage.top_features(TOP_FEATURES) for stage in stages), strict=True)
    page.table(
        ["Stage 1", "Weight", "Stage 2", "Weight"],
        [[f"`{one.feature}`", one.weight, f"`{two.feature}`", two.weight] for one, two in pairs],
    )


def rounds(page: Page, growth: Growth) -> None:
    first, kept = growth.on_papers[0].sentences, growth.on_papers[growth.kept].sentences
    ending = "it drifted" if growth.rounds[-1].drifted else "it ran out of likely cues or of rounds"
    page.text(
        f"**From {growth.trained_on}**, the loop ended when {ending}, and kept round "
        f"{growth.kept}. On the nine papers that changed sentence F1 by "
        f"{100 * (kept.f1 - first.f1):+.1f}, "
        f"precision by {100 * (kept.precision - first.precision):+.1f} "
        f"and recall by {100 * (kept.recall - first.recall):+.1f} points."
    )
    page.table(
        ["Round", "Taken for cues", "Sentences added", "Watched F1", "Nine papers: F1", "Word F1"],
        [
            [
                done.number,
                ", ".join(done.new_cues),
                done.added,
                percent(done.scores.sentences.f1),
                percent(on_papers.sentences.f1),
                percent((on_papers.words or Scores()).f1),
            ]
            for done, on_papers in zip(growth.rounds, growth.on_papers, strict=True)
        ],
    )


def ratios(scores: Scores) -> list[str]:
    return [percent(scores.precision), percent(scores.recall), f"**{percent(scores.f1)}**"]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"
