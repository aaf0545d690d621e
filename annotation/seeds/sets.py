"""Asking for a draw of seeds, and finding the one in use."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from annotation.jobs.queue import enqueue
from annotation.jobs.running import Work
from annotation.models import Job, Member, Project, SeedSet
from learner.medlock.settings import CUE_WORDS, DEFAULT_PATTERNS, SAMPLE_SIZE, Settings


@dataclass(frozen=True)
class Recipe:
    cue_words: Sequence[str] = CUE_WORDS
    sample_size: int = SAMPLE_SIZE
    patterns: Sequence[str] = DEFAULT_PATTERNS
    spec_patterns: Sequence[str] = ()
    pool_size: int = Settings.pool_size
    min_words: int = Settings.min_words
    main_verb: bool = Settings.main_verb
    seed: int = Settings.seed

    @property
    def settings(self) -> Settings:
        return Settings(
            pool_size=self.pool_size,
            min_words=self.min_words,
            main_verb=self.main_verb,
            seed=self.seed,
        )


USUAL_RECIPE = Recipe()


def current_seed_set(project: Project) -> SeedSet | None:
    return project.seed_sets.order_by("id").last()


def draw_seeds(member: Member, recipe: Recipe = USUAL_RECIPE) -> Job:
    return enqueue(
        draw_job, member.project, "Draw seeds", member_id=member.id, recipe=asdict(recipe)
    )


def latest_draw(project: Project) -> Job | None:
    return project.jobs.filter(task=f"{__name__}.{draw_job.__name__}").order_by("id").last()


def draw_job(work: Work, member_id: int, recipe: dict[str, Any]) -> int:
    # Imported late, so that the server starts without scipy and the tagger.
    from annotation.seeds.drawing import draw

    return draw(work, work.project.members.get(id=member_id), Recipe(**recipe)).id
