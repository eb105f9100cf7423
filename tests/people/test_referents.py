"""Who "he" is. Names are marked as [title|name]."""

from support.marked_names import marked

from notables.people.meant import who_is_meant
from notables.people.referents import find_referents
from notables.records import Topic


def named_for_the_last(*lines):
    sentences, mentions = marked(*lines)
    topic = Topic("", "", "", (), (), tuple(sentences), tuple(who_is_meant(sentences, mentions)))
    return [referent[1] for referent in find_referents(topic).get(len(lines) - 1, ())]


def test_he_is_the_last_subject():
    assert named_for_the_last("[Otto Holm] set out.", "In 1884 he entered the town.") == ["Otto Holm"]


def test_but_not_after_someone_who_is_called_by_his_office():
    assert not named_for_the_last("[Otto Holm] waited.", "The Governor-General set out, and he entered the town.")


def test_nor_someone_whom_the_text_elsewhere_calls_a_queen():
    assert not named_for_the_last("[Queen|Orla] was crowned.", "[Orla] insisted.", "In 1876 he gave way.")
