"""A Hugging Face encoder, fine-tuned to tag cues. It needs the `encoder` extra.

Its file holds the encoder's settings, vocabulary and weights as plain data, so opening one needs
no network and runs no code of its author's.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from learner.errors import InputError
from learner.estimator import HedgeClassifier
from learner.hedges import Detection, Example, Hedge, Reason
from learner.model import Model, State, probability
from learner.scopes.model import ScopeModel
from learner.scopes.training import fit_scopes
from learner.text import Span, word_spans

OUTSIDE, BEGINS, CONTINUES, IGNORED = 0, 1, 2, -100
WINDOW = 256
"""Tokens read at once. A longer sentence is read in several windows."""
BATCH = 16
PLAIN_PER_HEDGED = 1.5
"""Most sentences hold no cue and teach little, so each epoch reads a fresh sample of them."""
NO_WORDS = -20.0


class Window(NamedTuple):
    sentence: int
    ids: list[int]
    spans: list[Span]


class TaggedWord(NamedTuple):
    span: Span
    log_odds: float
    continues: bool


class EncoderModel(Model):
    kind = "encoder"

    def __init__(self, network: Any, tokenizer: Any, scopes: ScopeModel) -> None:
        self.network = network.eval()
        self.tokenizer = tokenizer
        self.scopes = scopes
        tokenizer.no_padding()
        tokenizer.enable_truncation(WINDOW)

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([_strongest(words) for words in self.tag(texts)])

    def detect(self, texts: Sequence[str], scopes: bool = True) -> list[Detection]:
        detections = []
        for text, words in zip(texts, self.tag(texts), strict=True):
            score = float(probability(np.array(_strongest(words))))
            cues = [(span,) for span in _cues(words, self.threshold)]
            found = self.scopes.find(text, cues) if scopes and cues else [None] * len(cues)
            detections.append(Detection(text, score, bool(cues), tuple(map(Hedge, cues, found))))
        return detections

    def explain(self, text: str) -> list[Reason]:
        reasons = [Reason(word.span, word.log_odds) for word in self.tag([text])[0]]
        reasons.sort(key=lambda reason: -reason.weight)
        return [reason for reason in reasons if reason.weight > 0] or reasons[:1]

    def state(self) -> State:
        values, arrays = self.scopes.state()
        values |= {"config": self.network.config.to_dict(), "tokenizer": self.tokenizer.to_str()}
        for name, tensor in self.network.state_dict().items():
            arrays[f"network.{name}"] = tensor.numpy()
        return values, arrays

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        torch, transformers = _libraries()
        from tokenizers import Tokenizer

        # These settings can name code to fetch, which a model's file is never allowed to do.
        settings = {
            name: value
            for name, value in values["config"].items()
            if not name.startswith(("_", "auto_map", "quantization"))
            and "implementation" not in name
        }
        network = transformers.AutoModelForTokenClassification.from_config(
            transformers.AutoConfig.for_model(**settings), trust_remote_code=False
        )
        network.load_state_dict(
            {name: torch.tensor(arrays[f"network.{name}"]) for name in network.state_dict()}
        )
        tokenizer = Tokenizer.from_str(values["tokenizer"])
        return cls(network, tokenizer, ScopeModel.from_state(values, arrays))

    def windows(self, texts: Sequence[str]) -> list[Window]:
        return [
            Window(sentence, part.ids, part.offsets)
            for sentence, encoding in enumerate(self.tokenizer.encode_batch(list(texts)))
            for part in (encoding, *encoding.overflowing)
        ]

    def logits(self, windows: Sequence[Window]) -> Any:
        ids = _padded([window.ids for window in windows], self.network.config.pad_token_id or 0)
        mask = _padded([[1] * len(window.ids) for window in windows], 0)
        return self.network(input_ids=ids, attention_mask=mask).logits

    def tag(self, texts: Sequence[str]) -> list[list[TaggedWord]]:
        """Each word takes the tag of its first token."""
        torch, _ = _libraries()
        tagged: list[list[TaggedWord]] = [[] for _ in texts]
        for batch in _batches(self.windows(texts)):
            with torch.inference_mode():
                logits = self.logits(batch).numpy()
            for window, rows in zip(batch, logits, strict=True):
                odds = np.logaddexp(rows[:, BEGINS], rows[:, CONTINUES]) - rows[:, OUTSIDE]
                continues = rows[:, CONTINUES] > rows[:, BEGINS]
                tagged[window.sentence] += [
                    TaggedWord(span, float(odds[token]), bool(continues[token]))
                    for token, span in _first_tokens(texts[window.sentence], window)
                ]
        return [sorted(words) for words in tagged]


class EncoderClassifier(HedgeClassifier):
    """`encoder` is a name on the Hugging Face hub, or a folder."""

    def __init__(
        self, encoder: str = "", epochs: int = 3, learning_rate: float = 1e-4, seed: int = 0
    ) -> None:
        self.encoder = encoder
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.seed = seed

    def fit(
        self,
        texts: Iterable[str],
        y: Sequence[Any],
        hedges: Sequence[tuple[Hedge, ...] | None] | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Self:
        """Hedged sentences with no marked cue are left out: they do not say which word to tag."""
        texts = list(texts)
        rows = zip(texts, self._hedged(y), hedges or [None] * len(texts), strict=True)
        examples = [
            Example(text, bool(hedged), marks if hedged else ())
            for text, hedged, marks in rows
            if marks or not hedged
        ]
        if not any(example.hedges for example in examples):
            raise InputError("An encoder learns from marked cues, and there are none: try ngrams.")
        if self.epochs < 1:
            raise InputError("epochs must be at least 1.")

        torch, _ = _libraries()
        torch.manual_seed(self.seed)
        model = EncoderModel(*_pretrained(self.encoder), fit_scopes(examples, self.seed))
        self._fine_tune(model, examples, progress)
        model.remember(texts)
        self.model_ = model
        return self

    def _fine_tune(
        self,
        model: EncoderModel,
        examples: list[Example],
        progress: Callable[[int, int], None] | None,
    ) -> None:
        torch, transformers = _libraries()
        batches, plain_weight = self._schedule(model, examples)
        model.network.get_input_embeddings().requires_grad_(False)
        optimiser = torch.optim.AdamW(model.network.parameters(), self.learning_rate, fused=True)
        rate = transformers.get_linear_schedule_with_warmup(
            optimiser, len(batches) // 10, len(batches)
        )
        model.network.train()
        for step, batch in enumerate(batches, 1):
            chosen = [examples[window.sentence] for window in batch]
            tags = _padded(list(map(_gold_tags, chosen, batch)), IGNORED)
            weights = torch.tensor([1.0 if each.hedges else plain_weight for each in chosen])
            logits = model.logits(batch).transpose(1, 2)
            losses = torch.nn.functional.cross_entropy(logits, tags, reduction="none")
            (losses.sum(dim=1) * weights).mean().backward()
            torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1.0)
            optimiser.step()
            rate.step()
            optimiser.zero_grad()
            if progress:
                progress(step, len(batches))
        model.network.eval()

    def _schedule(
        self, model: EncoderModel, examples: list[Example]
    ) -> tuple[list[list[Window]], float]:
        """Every epoch's batches, and the weight that makes up for the plain sentences left out."""
        random = np.random.default_rng(self.seed)
        windows = model.windows([example.text for example in examples])
        hedged = [window for window in windows if examples[window.sentence].hedges]
        plain = [window for window in windows if not examples[window.sentence].hedges]
        taken = min(len(plain), round(len(hedged) * PLAIN_PER_HEDGED))
        batches = []
        for _ in range(self.epochs):
            epoch = hedged + [plain[row] for row in random.permutation(len(plain))[:taken]]
            by_length = _batches([epoch[row] for row in random.permutation(len(epoch))])
            batches += [by_length[row] for row in random.permutation(len(by_length))]
        return batches, len(plain) / taken


def _libraries() -> tuple[Any, Any]:
    try:
        import torch
        import transformers
    except ImportError as error:
        raise InputError('Encoders need an extra: in a clone, pip install ".[encoder]"') from error
    return torch, transformers


def _pretrained(name: str) -> tuple[Any, Any]:
    torch, transformers = _libraries()
    if not name:
        raise InputError("Name the encoder to fine-tune: a Hugging Face model, or its folder.")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network = transformers.AutoModelForTokenClassification.from_pretrained(
            name, num_labels=3, use_safetensors=True, trust_remote_code=False
        )
        return network.to(torch.float32), tokenizer.backend_tokenizer
    except (OSError, ValueError, AttributeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"Cannot load the encoder {name}: {cause}") from error


def _batches(windows: list[Window]) -> list[list[Window]]:
    """Windows of like length go together, so that little is spent on padding."""
    ordered = sorted(windows, key=lambda window: len(window.ids))
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def _padded(rows: list[list[int]], filler: int) -> Any:
    torch, _ = _libraries()
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])


def _first_tokens(text: str, window: Window) -> Iterator[tuple[int, Span]]:
    """The words of a window, each with the token in which it starts."""
    ends = dict(word_spans(text))
    for token, (start, end) in enumerate(window.spans):
        for offset in range(start, end):
            if offset in ends:
                yield token, (offset, ends.pop(offset))


def _gold_tags(example: Example, window: Window) -> list[int]:
    tags = [IGNORED] * len(window.ids)
    parts = [part for hedge in example.hedges or () for part in hedge.cue]
    for token, (start, end) in _first_tokens(example.text, window):
        tags[token] = OUTSIDE
        for left, right in parts:
            if start < right and left < end:
                tags[token] = BEGINS if start <= left else CONTINUES
    return tags


def _strongest(words: list[TaggedWord]) -> float:
    return max((word.log_odds for word in words), default=NO_WORDS)


def _cues(words: list[TaggedWord], threshold: float) -> list[Span]:
    in_cue = (probability(np.array([word.log_odds for word in words])) > threshold).tolist()
    cues: list[Span] = []
    for word, (after_cue, inside) in zip(words, pairwise([False, *in_cue]), strict=True):
        if inside and after_cue and word.continues:
            cues[-1] = (cues[-1][0], word.span[1])
        elif inside:
            cues.append(word.span)
    return cues
