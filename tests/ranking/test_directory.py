import notables

TEXTS = {
    "Kings": "Henry V fought Lech Wałęsa. Henry VIII met Anna Möller. Henry VIII wrote to Anna Möller."
    " Thomas Brandt, the son of Anna Möller, was a monk.",
    "Queens": "Henry VIII praised Anna Möller.",
}


def test_works_search_and_dossier(store, tmp_path):
    for name, text in TEXTS.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    known = notables.Entity("Henry_VIII", "Henry VIII", aliases=("Bluff King Hal",), types=("human", "monarch"))
    notables.load_knowledge(notables.Records("ours", [known]), graph=store, workers=1)
    notables.load([tmp_path / f"{name}.txt" for name in TEXTS], graph=store, workers=1)
    assert [work[:3] for work in notables.stored_works(graph=store)] == [("Kings", 1, 5), ("Queens", 1, 2)]

    def found(words):
        return sorted({each.name for each in notables.search_people(words, graph=store)})

    assert found("hen") == ["Henry V", "Henry VIII"] and found("henry v") == ["Henry V"]
    assert found("WALESA") == ["Lech Wałęsa"] and found("moeller anna") == ["Anna Möller"]
    assert found("bluff king hal") == ["Henry VIII"] and found("?") == found("nobody") == []

    def dossier(name):
        return notables.dossier(notables.search_people(name, graph=store)[0].id, graph=store)

    henry = dossier("Henry VIII")
    assert (henry.entity, henry.types) == ("Henry_VIII", ("human", "monarch"))
    assert sorted(each.topic for each in henry.appearances) == ["Kings", "Queens"]
    assert sum(each.sentences for each in henry.companions if each.name == "Anna Möller") == 3
    assert notables.dossier(henry.person, graph=store) == henry and notables.dossier("nobody", graph=store) is None
    [mother] = dossier("Thomas Brandt").relatives
    assert (mother.kind, mother.name, mother.topic) == ("parent", "Anna Möller", "Kings")
    assert [(each.kind, each.name) for each in notables.dossier(mother.person, graph=store).relatives] == [
        ("child", "Thomas Brandt")
    ]
