"""The job behind every run: train, score on the gold, and publish it all at once."""

from annotation.jobs.running import Work
from annotation.models import Run
from annotation.runs.cues import table_2_arrays
from annotation.runs.gold import GoldSet, gold_notes, read_gold
from annotation.runs.reports import Report, result_of
from annotation.runs.supervised import train_on_labels
from annotation.runs.trained import Trained
from annotation.runs.weak import figure_1, train_weakly
from annotation.storage import new_name, save_arrays, save_model, stored_model
from learner.errors import InputError
from learner.evaluation import evaluate, name_papers
from learner.hedgehunter.model import HedgeHunterModel
from learner.medlock.model import MedlockModel
from learner.medlock.settings import Settings
from learner.methods import MEDLOCK
from learner.model import Model

TOP_CUES = 100
TOP_FEATURES = 20
PUBLISHED = [
    *("gold_version", "inputs_file", "papers_used", "validation_papers"),
    *("model_file", "additions_folder", "table_2_folder", "curves", "result", "report"),
]


def complete(work: Work, run: Run) -> None:
    gold = read_versioned_gold(run)
    if run.uploaded:
        trained = Trained(stored_model(run.model_file), None, Report())
    elif run.method == MEDLOCK.name:
        trained = train_weakly(work, run, gold)
    else:
        trained = train_on_labels(work, run)

    work.update(progress=1, message="Scoring and saving the model")
    report = trained.report | contents(trained.model, run)
    report["notes"] = [*report.get("notes", []), *score(run, trained.model, gold)]
    run.report = report
    run.model_file = run.model_file or save_model(run.project_id, trained.model)
    if trained.inputs and not run.inputs_file:
        run.inputs_file = trained.inputs.save(work.project)
    if trained.additions:
        run.additions_folder = save_arrays(new_name(run.project_id, "runs"), trained.additions)
    if isinstance(counted := trained.from_seeds or trained.model, MedlockModel):
        run.table_2_folder = save_arrays(new_name(run.project_id, "runs"), table_2_arrays(counted))
    with work.writing():
        run.save(update_fields=PUBLISHED)


def add_figure_1(work: Work, run: Run) -> None:
    if run.gold_has_changed:
        raise InputError("The gold has changed since this run. Run it again, then draw the figure.")
    gold = read_gold(run.gold)
    run.figure_1 = figure_1(work, run, gold.without(gold.in_papers(run.barred_papers)))
    with work.writing():
        run.save(update_fields=["figure_1"])


def read_versioned_gold(run: Run) -> GoldSet:
    """The version is read first, so a change in between flags the run and is never missed."""
    run.gold_version = run.gold.version if run.gold else None
    return read_gold(run.gold)


def score(run: Run, model: Model, gold: GoldSet) -> list[str]:
    """Sets the run's result, and returns what the reader should know about it."""
    if run.gold is None:
        return []
    notes = gold_notes(run.gold)
    barred = gold.in_papers(run.barred_papers)
    if barred.any():
        notes.append(
            f"Not scored on {name_papers(gold.paper_keys(barred))}: the run or its seeds used "
            "them. Seeds drawn after a paper joins a test set leave it out."
        )
        if barred.all():
            return notes
    try:
        evaluation = evaluate(model, gold.without(barred).examples, run.gold.scheme)
    except InputError as error:
        return [*notes, str(error)]
    run.result = result_of(run.name, evaluation)
    return notes + evaluation.notes


def contents(model: Model, run: Run) -> Report:
    """What the model has learned, worked out once so that its pages need not open it."""
    report = Report(credit=model.credit)
    if isinstance(model, MedlockModel):
        report["cues"] = model.ranked_cues(run.settings.get("alpha", Settings.alpha), TOP_CUES)
    if isinstance(model, HedgeHunterModel):
        report["cue_features"] = list(model.cues.top_features(TOP_FEATURES))
        report["sentence_features"] = list(model.sentences.top_features(TOP_FEATURES))
    return report
