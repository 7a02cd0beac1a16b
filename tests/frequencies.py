"""Chi-squared checks. The samples are seeded, so a check that passes once always passes."""

from collections import Counter

_SIGMAS = 4  # a fair sample fails about once in 30,000


def _assert_plausible(chi_squared, freedom):
    # Wilson and Hilferty: the cube root of chi-squared is close to normal.
    variance = 2 / (9 * freedom)
    sigmas = ((chi_squared / freedom) ** (1 / 3) - 1 + variance) / variance**0.5
    assert sigmas < _SIGMAS, f"chi-squared {chi_squared:.1f} with {freedom} degrees of freedom"


def assert_distributed(sample, weights):
    """The sample's values come up in proportion to their weights."""
    seen = Counter(sample)
    assert set(seen) <= set(weights)
    scale = seen.total() / sum(weights.values())
    terms = [
        (seen[key] - weight * scale) ** 2 / (weight * scale) for key, weight in weights.items()
    ]
    _assert_plausible(sum(terms), len(terms) - 1)


def assert_alike(first, second):
    """Two samples of one size come from the same distribution."""
    first, second = Counter(first), Counter(second)
    assert first.total() == second.total()
    terms = [(first[key] - second[key]) ** 2 / both for key, both in (first + second).items()]
    _assert_plausible(sum(terms), len(terms) - 1)
