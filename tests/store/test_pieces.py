import pyarrow as pa
import pytest

from notables import StoreError
from notables.store.neo4j.pieces import ROWS_A_PIECE, Deadlock, NoMemory, commit_in_pieces

ROWS = pa.table({"n": range(3 * ROWS_A_PIECE + 1)})


@pytest.mark.parametrize("writers", [1, 3])
@pytest.mark.parametrize("refusal", [NoMemory, Deadlock])
def test_a_refused_piece_is_halved_and_no_row_is_lost_or_repeated(refusal, writers):
    def commit(piece):
        if len(piece) > 700:
            raise refusal("refused")
        return piece

    assert pa.concat_tables(commit_in_pieces(commit, ROWS, writers)) == ROWS


@pytest.mark.parametrize("error", [NoMemory, StoreError])
def test_an_error_that_halving_cannot_cure_is_raised(error):
    def commit(piece):
        raise error("refused")

    with pytest.raises(error):
        commit_in_pieces(commit, ROWS, 3)
