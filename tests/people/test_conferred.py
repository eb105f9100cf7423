"""Names and peerages that the text confers on someone. Names are marked as [title|name]."""

import pytest
from support.marked_names import people


@pytest.mark.parametrize(
    "statement",
    [
        "In 1605 he was created Earl of Ravensby.",
        "The king made him Duke of Ravensby in 1605.",
        "[Holm] was made Viscount Ravensby in 1605.",
        "[Holm] went north, and in 1605 was raised to the peerage as Lord Ravensby.",
        "He adopted the alias [Ravensby] in 1605.",
        "His soldiers gave him the surname of [Ravensby].",
    ],
)
def test_the_subject_goes_by_what_was_conferred(statement):
    found = people("[Edwin Holm] served the crown.", statement, "[Ravensby] died in 1612.")
    assert [(sentences[0], sentences[-1]) for sentences in found.values()] == [(0, 2)]


@pytest.mark.parametrize(
    "statement",
    [
        "His brother was created Earl of Ravensby.",
        "He had a friend who was created Earl of Ravensby.",
        "She was created Countess of Ravensby.",
        "He quarrelled with [Karl Vogt], who was made Earl of Ravensby.",
    ],
)
def test_what_another_receives_is_not_theirs(statement):
    assert people("[Edwin Holm] served the crown.", statement, "[Ravensby] died in 1612.")["Edwin Holm"] == [0]


def test_a_given_name_before_a_peerage_is_the_peers():
    found = people("[Alfred], [Lord|Ravensby], wrote it.", "[Ravensby] died.", "[Anna], [Lord|Holm] and others came.")
    assert found == {"Alfred, Lord Ravensby": [0, 0, 1], "Anna": [2], "Lord Holm": [2]}


def test_two_surnames_that_sound_alike_stay_apart():
    found = people("[Karl Holmgras] fled.", "[Otto Holmgrass] spoke.", "[Holmgrass] won.", "[Holmgras] wrote.")
    assert found == {"Karl Holmgras": [0, 3], "Otto Holmgrass": [1, 2]}


def test_a_numbered_son_is_not_his_father():
    found = people("[Henry Holm] built a mill.", "[Holm] grew rich.", "[Henry Holm II] took over.")
    assert found == {"Henry Holm": [0, 1], "Henry Holm II": [2]}


def test_a_ruler_may_be_named_without_his_number_first():
    assert len(people("[Victor Emmanuel] entered Rome.", "[Victor Emmanuel II] died there.")) == 1
