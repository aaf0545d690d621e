"""Exact scopes from gold cues on BioScope, in five folds by document."""

import time
from collections import defaultdict

from benchmarks.folds import folds
from benchmarks.starter import bioscope
from learner.hedges import Example
from learner.scopes.model import ScopeModel
from learner.scopes.training import fit_scopes


def exact(model: ScopeModel, example: Example) -> list[bool]:
    cues, scopes = zip(*example.hedges or (), strict=True)
    found = model.find(example.text, cues)
    return [gold == scope for gold, scope in zip(scopes, found, strict=True)]


def main() -> None:
    abstracts, papers = bioscope("abstracts"), bioscope("full_papers")
    full_papers = {example.paper for example in papers}
    results = defaultdict(list)
    for train, test in folds(abstracts + papers):
        for method, model in (("rules", ScopeModel()), ("learned", fit_scopes(train))):
            for example in test:
                if example.hedges:
                    part = "papers" if example.paper in full_papers else "abstracts"
                    results[method, part] += exact(model, example)
    for (method, part), right in sorted(results.items()):
        print(f"{method}, {part}: {100 * sum(right) / len(right):.1f}% of {len(right):,} exact")

    start = time.process_time()
    count = sum(len(exact(model, example)) for example in papers if example.hedges)
    print(f"{count / (time.process_time() - start):,.0f} scopes a second")


if __name__ == "__main__":
    main()
