from annotation.seeds.sets import Recipe, current_seed_set, draw_seeds
from tests.builders import add_paper
from tests.learner.medlock.corpus import made_up


def add_pool(project, papers=3, sentences=200):
    return [
        add_paper(project, made_up(sentences, seed)[0], key=f"paper-{seed}")
        for seed in range(papers)
    ]


def draw(member, **recipe):
    draw_seeds(member, Recipe(**{"patterns": ["may"], **recipe}))
    return current_seed_set(member.project)
