"""The spaCy component in front of the real GiNZA."""

import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("ja_ginza")
ginza = pytest.importorskip("ginza")

NOISY = "山田太郎さんは感重力したので、国立科学博物館のﾃﾞｰﾀを東京に送りま～す。"
STANDARD = "山田太郎さんは感動したので、国立科学博物館のデータを東京に送ります。"


@pytest.fixture(scope="session")
def nlp():
    nlp = spacy.load("ja_ginza")
    nlp.add_pipe("mecab_norm", first=True)
    return nlp


def parse(doc):
    tokens = [(token.text, token.lemma_, token.pos_, token.dep_, token.head.i, token.ent_type_) for token in doc]
    return tokens, [span.text for span in ginza.bunsetu_spans(doc)]


def test_noisy_sentence_gets_the_parse_of_its_standard_spelling(nlp):
    assert parse(nlp(NOISY)) == parse(nlp(STANDARD, disable=["mecab_norm"]))


def test_entities_map_back(nlp):
    tokyo = next(ent for ent in nlp(NOISY).ents if ent.text == "東京")
    assert tokyo._.original_span == (NOISY.index("東京"), NOISY.index("東京") + 2)


def test_compounds_are_split_by_the_new_tokens(nlp, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("compound_splitter"), "split_mode", "A")
    doc = nlp(NOISY)
    assert parse(doc) == parse(nlp(STANDARD, disable=["mecab_norm"]))
    assert "".join(token._.original for token in doc) == NOISY


def test_two_processes(nlp):
    expected = parse(nlp(NOISY))
    results = nlp.pipe([(NOISY, 1), (STANDARD, 2)], as_tuples=True, batch_size=1, n_process=2)
    assert [(parse(doc), doc._.original, number) for doc, number in results] == [
        (expected, NOISY, 1),
        (expected, STANDARD, 2),
    ]


def test_stored_doc(nlp):
    stored = spacy.tokens.DocBin(docs=[nlp(NOISY)], store_user_data=True).to_bytes()
    doc = next(spacy.tokens.DocBin().from_bytes(stored).get_docs(nlp.vocab))
    assert (doc.text, doc._.original) == (STANDARD, NOISY)


def test_added_last(nlp):
    nlp.add_pipe("mecab_norm", name="late")
    try:
        with nlp.select_pipes(disable="mecab_norm"), pytest.raises(ValueError, match="first=True"):
            nlp(STANDARD)
    finally:
        nlp.remove_pipe("late")
