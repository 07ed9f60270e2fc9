import pytest
from scipy.stats import binom
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import StandardScaler

from lecture_utils.exercises import your_data as ex


def test_calculations():
    assert ex.distance.check("4/4.25") and not ex.distance.check(0.5)
    assert ex.lucky.check(binom.sf(0, 20, 0.5**5)) and not ex.lucky.check(0.625)
    assert ex.validation.check([4 * 3 * 5, (250 - 50) * 4 // 5])


def test_scaling_agrees_with_scikit_learn():
    def right(train, test):
        scaler = StandardScaler().fit(train)
        return scaler.transform(train), scaler.transform(test)

    assert ex.scaling.check(right)
    apart = ex.scaling.check(lambda *sets: tuple(map(StandardScaler().fit_transform, sets)))
    assert "their own mean" in apart.message


@pytest.mark.filterwarnings("error")
def test_balanced_error_agrees_with_scikit_learn():
    assert ex.balanced.check(lambda y, guess: 1 - balanced_accuracy_score(y, guess))
    assert "accuracy" in ex.balanced.check(balanced_accuracy_score).message
