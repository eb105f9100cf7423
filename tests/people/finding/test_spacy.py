import pytest
import spacy
from support.finding import mentions

from notables import language
from notables.errors import ModelError, ServiceError


def ruled(*patterns):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": text} for label, text in patterns])
    return nlp


def test_any_pipeline_finds_people_and_loses_their_titles_and_possessives(tmp_path):
    ruled(("PERSON", "King Olaf's"), ("PERSON", "Brandt"), ("GPE", "Tarvik")).to_disk(tmp_path / "nlp")
    found = mentions("King Olaf's fleet took Dr. Brandt to Tarvik.", finder=f"spacy:{tmp_path / 'nlp'}")
    assert [(m.title, m.name, m.start) for m in found] == [("King", "Olaf", 5), ("Dr.", "Brandt", 27)]


def test_a_pipeline_that_is_missing_or_finds_no_entities_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(ModelError, match="finds no entities"):
        mentions("Ida Brandt won.", finder=f"spacy:{tmp_path / 'blank'}")
    with pytest.raises(ModelError, match="not an installed spaCy pipeline"):
        mentions("Ida Brandt won.", finder=f"spacy:{tmp_path / 'absent'}")


def test_the_component_sets_persons_and_keeps_other_entities():
    nlp = ruled(("GPE", "Tarvik"), ("ORG", "Brandt"), ("PERSON", "Verdun"))
    nlp.add_pipe("notables_people")
    doc = nlp("Queen Ida\nBrandt lived in Tarvik. The Treaty of Verdun was signed. Then Louis the Pious died.")
    expected = [("Ida\nBrandt", "PERSON"), ("Tarvik", "GPE"), ("Louis the Pious", "PERSON")]
    assert [(entity.text, entity.label_) for entity in doc.ents] == expected
    assert nlp("").ents == ()


def test_a_download_that_breaks_leaves_nothing_and_a_whole_one_is_made_once(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "user_cache_path", lambda *_, **__: tmp_path)
    calls = []

    def download(name, folder):
        calls.append(name)
        (folder / "site-packages" / name / f"{name}-{language.VERSION}").mkdir(parents=True)
        if len(calls) == 1:
            raise ServiceError("cut off")

    monkeypatch.setattr(language, "_download", download)
    with pytest.raises(ServiceError):
        language.fetched("en_core_web_sm")
    assert not any(path.is_dir() for path in tmp_path.iterdir())
    assert language.fetched("en_core_web_sm").is_dir()
    assert language.fetched("en_core_web_sm").is_dir()
    assert len(calls) == 2
