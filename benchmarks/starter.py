"""Train the starter model on BioScope, and write it into the package."""

from annotation.formats.examples import read_examples
from annotation.formats.options import ReadOptions
from benchmarks.data import DATA
from learner.cues.detector import CueDetector
from learner.cues.starter import CREDIT, STARTER
from learner.hedges import Example


def bioscope(name: str) -> list[Example]:
    return read_examples([DATA / "bioscope" / f"{name}.xml"], ReadOptions())


def fitted(detector: CueDetector, examples: list[Example]) -> CueDetector:
    return detector.fit(
        [example.text for example in examples],
        [example.hedged for example in examples],
        [example.hedges for example in examples],
        [example.paper for example in examples],
    )


def main() -> None:
    model = fitted(CueDetector(), bioscope("abstracts") + bioscope("full_papers")).model_
    model.credit = CREDIT
    model.save(STARTER)
    print(f"{STARTER.name}: {len(model.cues)} cues, {STARTER.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
