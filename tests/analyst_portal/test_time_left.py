import pytest

from analyst_portal.wording import time_left


@pytest.mark.parametrize(
    ("seconds", "done", "said"),
    [
        (60, 0.25, "about 3 minutes left"),
        (60, 0.5, "about 1 minute left"),
        (60, 0.9, "under a minute left"),
        (5, 0.1, ""),
        (60, 0, ""),
        (60, 1, ""),
    ],
)
def test_the_time_left_follows_from_the_pace_once_there_is_one(seconds, done, said):
    assert time_left(seconds, done) == said
