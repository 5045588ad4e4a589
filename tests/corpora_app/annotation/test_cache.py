from concurrent.futures import ThreadPoolExecutor

import pytest

from corpora_app.annotation import annotate, cache, tagger

TEXTS = ["The old man can fish.", "", "They can the fish in Leeds.", "The old man can fish."]


@pytest.fixture
def tagged_counts(monkeypatch):
    counts, tag = [], tagger.Tagger.tag

    def counting(self, forms, ids, starts):
        counts.append(len(ids))
        return tag(self, forms, ids, starts)

    monkeypatch.setattr(tagger.Tagger, "tag", counting)
    return counts


def test_a_rerun_tags_only_the_added_text_and_gives_the_same_tags(tmp_path, tagged_counts):
    more = [TEXTS[0], "One more note", *TEXTS[1:]]
    first, second, third = (
        annotate(texts, [tmp_path] * len(texts)).tags.tolist() for texts in (TEXTS, more, more)
    )
    assert tagged_counts == [19, 3]
    assert first == annotate(TEXTS).tags.tolist()
    assert second == third == annotate(more).tags.tolist()


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:-1] + b"\x01"])
def test_a_damaged_file_is_replaced(tmp_path, damage):
    expected = annotate(TEXTS, [tmp_path] * len(TEXTS)).tags.tolist()
    (file,) = tmp_path.iterdir()
    sound = file.read_bytes()
    file.write_bytes(damage(sound))
    assert annotate(TEXTS, [tmp_path] * len(TEXTS)).tags.tolist() == expected
    assert file.read_bytes() == sound


def test_tags_from_another_version_are_not_used(tmp_path, monkeypatch):
    cache.write(tmp_path / "file", {b"key": b"tags"})
    assert cache.read(tmp_path / "file") == {b"key": b"tags"}
    monkeypatch.setattr(cache, "_annotator", lambda: b"another")
    assert cache.read(tmp_path / "file") == {}


def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert (
        annotate(TEXTS, [tmp_path / "file"] * len(TEXTS)).tags.tolist()
        == annotate(TEXTS).tags.tolist()
    )


def test_runs_can_share_a_folder_at_once(tmp_path):
    batches = [[*TEXTS, "and so on " * number] for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        found = list(
            pool.map(lambda texts: annotate(texts, [tmp_path] * len(texts)).tags.tolist(), batches)
        )
    assert found == [annotate(texts).tags.tolist() for texts in batches]
    assert len(list(tmp_path.iterdir())) == 1


def test_each_text_is_kept_in_its_own_folder_alone(tmp_path):
    texts, folders = ["One cat sat.", "Two dogs ran."], [tmp_path / "case", tmp_path / "corpus"]
    assert annotate(texts, folders).tags.tolist() == annotate(texts).tags.tolist()
    for text, folder in zip(texts, folders, strict=True):
        assert list(cache.read(folder / "tags.cache")) == [cache.key("English" + text)]
