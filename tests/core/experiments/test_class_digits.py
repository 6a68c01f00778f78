import numpy as np
import pytest

import core
from core.experiments import class_digits
from core.files import export
from core.files.sources import File
from tests.support.pen import write


def written(labels):
    pictures = [class_digits.picture(write(str(label))) for label in labels]
    return class_digits.as_digits(pictures, list(labels))


def test_retraining_never_tests_on_a_writer_that_it_learnt_from(course, monkeypatch):
    digits, writers, trained_on = written(range(10)), np.arange(10) // 2, []

    class Remembers:
        def __init__(self, X, y):
            self.model, self.seen = self, X[100:]
            trained_on.append(len(self.seen))

        def predict(self, X):
            known = [any(np.allclose(x, row, atol=1e-6) for row in self.seen) for x in digits.X]
            asked = [any(np.array_equal(x, row) for row in X) for x in digits.X]
            assert not set(writers[known]) & set(writers[asked])
            return np.zeros(len(X), int)

    monkeypatch.setattr(class_digits, "train_network", Remembers)
    class_digits.retrain(course[:100], digits, writers)
    assert sum(map(bool, trained_on)) == class_digits.FOLDS


def test_one_writer_is_not_enough(course):
    with pytest.raises(core.InputError, match="two students"):
        class_digits.retrain(course, written([1, 2]), [7, 7])


@pytest.mark.parametrize("labels", [[3], [1, 1], [0, 7, 4], list(range(10)) * 3])
def test_the_download_reads_back(labels):
    digits = written(labels)
    read = core.read_digits(File("class.csv", export.pictures_file(digits)))
    assert read.y.tolist() == labels
    assert pytest.approx(digits.X) == read.X
