import io
import sys

import numpy as np
import pytest

from learner.encoder import EncoderClassifier, EncoderModel
from learner.errors import InputError
from learner.hedges import Hedge
from learner.model import load_model
from learner.text import word_spans

GENES = ["dpp", "wg", "hh", "tkv", "mad", "brk"]
PAIRS = [(one, other) for one in GENES for other in GENES]
TEXTS = [f"{one} {verb} bind {other} ." for one, other in PAIRS for verb in ("may well", "does")]
LABELS = ["may" in text for text in TEXTS]
HEDGES = [
    (Hedge(((text.index("may"), text.index(" bind")),)),) if "may" in text else () for text in TEXTS
]


@pytest.fixture(scope="module")
def tiny_encoder(tmp_path_factory):
    """Made here, so that no test needs the network."""
    pytest.importorskip("torch", reason="needs the encoder extra")
    transformers = pytest.importorskip("transformers", reason="needs the encoder extra")
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "may", "well", "does", "bind", *GENES]
    (folder / "vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    network = transformers.BertModel(config)
    network.embeddings.position_embeddings.weight.data.zero_()
    network.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def model(tiny_encoder):
    classifier = EncoderClassifier(tiny_encoder, epochs=20, learning_rate=0.003)
    return classifier.fit(TEXTS, LABELS, HEDGES).model_


def test_it_tags_a_cue_of_several_words_and_gives_it_a_scope(model):
    hedged, plain, empty = model.detect(["Dpp may well bind Tkv.", "Dpp does bind Tkv.", ""])
    assert hedged.hedges == (Hedge(((4, 12),), (4, 21)),)
    assert [hedged.hedged, plain.hedged, empty.hedged] == [True, False, False]


def test_a_sentence_longer_than_the_encoders_window_is_read_to_its_end(model):
    text = "dpp does bind tkv " * 200 + "wg may well bind hh ."
    (tagged,) = model.tag([text])
    assert [word.span for word in tagged] == word_spans(text)


def test_a_saved_model_scores_the_same_without_its_source(model):
    file = io.BytesIO()
    model.save(file)
    assert np.allclose(load_model(file).log_odds(TEXTS), model.log_odds(TEXTS))


def test_a_file_cannot_name_code_to_fetch(model):
    values, arrays = model.state()
    values["config"] |= {"auto_map": {"AutoModel": "x.Y"}, "attn_implementation": "no such thing"}
    config = EncoderModel.from_state(values, arrays).network.config
    assert not hasattr(config, "auto_map")


def test_a_folder_with_no_encoder_is_named(tiny_encoder, tmp_path):
    with pytest.raises(InputError, match=f"Cannot load the encoder {tmp_path}"):
        EncoderClassifier(str(tmp_path)).fit(TEXTS, LABELS, HEDGES)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"pip install .*\[encoder\]"):
        EncoderClassifier("any").fit(TEXTS, LABELS, HEDGES)


def test_without_marked_cues_it_points_to_ngrams():
    with pytest.raises(InputError, match="ngrams"):
        EncoderClassifier("any").fit(TEXTS, LABELS)
