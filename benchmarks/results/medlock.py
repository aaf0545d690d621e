from annotation.charts import LineChart, Mark, Series
from benchmarks.medlock import BASELINE, CURATOR_DECISIONS, Results
from benchmarks.results.page import Page
from learner.medlock.settings import PAPERS_SAMPLE_SIZE

PAPERS_FIGURES = {"Prob (Prob)": "about 0.76", "Prob (SVM)": "about 0.76"}
PAPERS_CUES = "suggest, likely, may, might, seems, Taken, suggests, probably, Together, suggesting"


def describe(page: Page, results: Results) -> None:
    page.heading("Medlock and Briscoe (2007)", level=2)
    page.text(
        "Figures are break-even points on BioScope's five PMC papers, unless a column says "
        "otherwise. Patterns, the sample's size and the stopping rules were chosen on its "
        "abstracts and its four BMC papers. See the [method](medlock.md) and its "
        "[departures from the paper](medlock.md#departures-from-the-paper)."
    )
    data(page, results)
    figure_1(page, results)
    table_2(page, results)
    cleaning(page, results)
    stopping(page, results)


def data(page: Page, results: Results) -> None:
    page.heading("How the data differs")
    page.table(
        ["", "The paper", "Ours"],
        [
            ["Papers", "5,579 on Drosophila", "Life-science articles from eLife, PLOS and CRAFT"],
            ["Pool", 300_000, f"{results.pool_size:,} of {results.sentences:,} sentences"],
            ["Spec seeds", 6_423, results.spec_seeds],
            ["Nspec seeds", "8,830, cut to 7,541 by reading", "Cleaned by patterns, as below"],
            ["Test set", "Six papers: 1,537 sentences", "Five papers, labelled anew for BioScope"],
            ["A hedge is judged by", "The author's meaning", "The presence of a cue"],
        ],
    )
    page.text(
        "The paper's pool and labels are not available. The five PMC papers hold nine of its "
        "example sentences, so they appear to be five of its six test papers."
    )


def figure_1(page: Page, results: Results) -> None:
    page.heading("Figure 1: two learners, two classifiers")
    page.text(
        f"From a sample of the paper's {PAPERS_SAMPLE_SIZE:,}, cleaned by the default patterns. "
        "Each name gives the learner, then the classifier in brackets."
    )
    last = results.figure_1[0].iterations[-1]
    series = [Series(*curve) for curve in results.figure_1]
    series.append(Series(BASELINE, [0, last], [results.baseline] * 2))
    page.chart("figure-1", LineChart("Learning curves", "Iteration", "Break-even point", series))
    rows = [
        [name, PAPERS_FIGURES.get(name, "not stated"), points[0], points[-1]]
        for name, _, points in results.figure_1
    ]
    rows.append(["Light's baseline", "0.60", results.baseline, results.baseline])
    page.table(["", "The paper, at 150", "Ours, at 0", f"Ours, at {last}"], rows)
    page.text(
        "The baseline has only two scores, so its point takes a share of a tied group, and never "
        "depends on the order of the sentences."
    )
    page.text(
        "The sign tests are two-sided, with each classifier at its break-even point. The paper "
        "finds all four better than the baseline, and SVM (Prob) better than SVM (SVM), at "
        "p < 0.01."
    )
    page.table(
        ["First", "Second", "Only the first is right", "Only the second", "p"],
        [
            [first, second, test.wins, test.losses, f"{test.p_value:.2g}"]
            for first, second, test in results.sign_tests
        ],
    )


def table_2(page: Page, results: Results) -> None:
    page.heading("Table 2: cues for several values of alpha")
    page.text(
        "From the same seeds. At alpha = 0 all the words seen only in spec seeds tie: we show the "
        "most frequent, and the paper shows rare ones. At alpha = 5 its list begins: "
        f"{PAPERS_CUES}."
    )
    ranks = enumerate(zip(*results.table_2.values(), strict=True), 1)
    page.table(
        ["Rank", *(f"α = {alpha}" for alpha in results.table_2)],
        [[rank, *(cue.word for cue in cues)] for rank, cues in ranks],
    )


def cleaning(page: Page, results: Results) -> None:
    page.heading("Cleaning the nspec seeds")
    page.text(
        "The last row is what `hedgeapp train medlock` does by default. The simulated curator is a "
        "cue detector trained on the abstracts and the BMC papers. It sees what the Seeds page "
        "shows, whose proposals draw on the built-in list of cues, "
        f"and taking or refusing a pattern is one of its {CURATOR_DECISIONS} decisions. The last "
        "two columns are on the papers that shaped it and the defaults, so they are not tests."
    )
    header = ["Cleaning", "Sample", "Left", "At 0", "At 150", "BMC papers", "Abstracts"]
    page.table(header, results.cleanings)


def stopping(page: Page, results: Results) -> None:
    page.heading("When to stop")
    page.text("The paper leaves this open. Here the defaults run for twice its iterations.")
    best, _, signal, *_ = results.stops
    marks = [Mark(signal.iteration, "the signal")]
    series = [Series(*results.long_run)]
    chart = LineChart("A long run", "Iteration", "Break-even point", series, marks=marks)
    page.chart("stopping", chart)
    page.table(
        ["Rule", "Iteration", "Break-even point", "Short of the best"],
        [[*stop, best.break_even - stop.break_even] for stop in results.stops],
    )
