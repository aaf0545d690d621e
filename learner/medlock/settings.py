"""What can be set in a run. The defaults are the paper's, but for how the seeds are cleaned."""

from dataclasses import dataclass

from learner.errors import InputError

PROBABILISTIC = "probabilistic"
COMMITTEE = "committee"
SVM = "svm"

LEARNERS = (PROBABILISTIC, COMMITTEE)
CLASSIFIERS = (PROBABILISTIC, SVM)

CUE_WORDS = ("suggest", "likely")
PAPERS_SAMPLE_SIZE = 8_830
# The paper's sample was cleaned by hand. Patterns clean a larger one at no cost, and the more
# sentences lack a swept word, the further that word stands out from its chance companions.
SAMPLE_SIZE = 50_000

# Chosen on BioScope's abstracts and its four BMC papers. Whatever is swept is learned as a cue,
# so words that mostly do not hedge ("can", "if", "predict", "at least") are left out.
DEFAULT_PATTERNS = (
    *("may", "might", "could", '"would"', '"should"'),
    *("suggest", "indicat", '"imply*"', "implie", "seem", "appear", "apparent"),
    *("likely", "probabl", "possib", "potential", "perhaps", "plausib", "conceivabl", "putative"),
    *("propose", "hypothes", "speculat", "postulat", "presum", "assum", "suppos", "suspect"),
    *("believ", "thought", "whether", "unclear", "unknown", "uncertain"),
)

MAX_M = 50
MAX_ALPHA = 1_000_000
MAX_ITERATIONS = 10_000
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Settings:
    learner: str = PROBABILISTIC
    classifier: str = PROBABILISTIC
    alpha: float = 5.0
    m: int = 5
    batch: float = 0.001
    """The share of the pool's first size that each class gains in an iteration."""
    iterations: int = 150
    pool_size: int = 300_000
    min_words: int = 10
    main_verb: bool = True
    threshold: float = 0.0
    """Sigma in equation 8. At 0 it is set from the share of hedges met in the seeds' sample."""
    seed: int = 0

    def __post_init__(self) -> None:
        rules = [
            (self.learner in LEARNERS, f"The learner must be {' or '.join(LEARNERS)}."),
            (self.classifier in CLASSIFIERS, f"The classifier must be {' or '.join(CLASSIFIERS)}."),
            (0 < self.alpha <= MAX_ALPHA, f"Alpha must be above 0 and at most {MAX_ALPHA:,}."),
            (1 <= self.m <= MAX_M, f"m must be from 1 to {MAX_M}."),
            (0 < self.batch <= 0.5, "The batch is a share of the pool: above 0, at most 0.5."),
            (
                0 <= self.iterations <= MAX_ITERATIONS,
                f"Iterations must be from 0 to {MAX_ITERATIONS:,}.",
            ),
            (self.pool_size >= 1, "The pool size must be at least 1."),
            (self.min_words >= 1, "The least number of words must be at least 1."),
            (0 <= self.threshold < 1, "The threshold is a probability: from 0 to under 1."),
            (0 <= self.seed <= MAX_SEED, f"The random seed must be from 0 to {MAX_SEED:,}."),
        ]
        for holds, message in rules:
            if not holds:
                raise InputError(message)
