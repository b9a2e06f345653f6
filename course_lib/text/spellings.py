"""Labels such as Leeds, LEEDS and "leeds ", which are one category typed in several ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

LONGEST_CODE = 3  # letters. Case may carry meaning in so short a label: Aa and aa, mW and MW, Co and CO
_SHORT_WORDS = {"yes", "no", "men", "man", "boy", "low", "mid", "old", "new", "off", "bad", "red"}
_SHORT_WORDS |= {"uk", "usa", "n/a", "car", "bus", "dog", "cat", "day", "oui", "non", "ja"}
_SHORT_WORDS |= {"mon", "tue", "wed", "thu", "fri", "sat", "sun"}
_SHORT_WORDS |= {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}


def variant_spellings(labels: Iterable[object]) -> dict[str, str]:
    """Map each label that differs from another only by case or spaces to the commonest such spelling.

    The result is empty if there are none. Values that are not text are ignored.
    """
    counts = Counter(label for label in labels if isinstance(label, str))
    groups = defaultdict(list)
    for label in counts:
        groups[_spaced(label).casefold()].append(label)
    variants: dict[str, str] = {}
    for word, spellings in groups.items():
        if len(spellings) == 1:
            continue
        cases: Counter[str] = Counter()
        for label in spellings:
            cases[_spaced(label)] += counts[label]
        usual = max(cases, key=lambda case: (cases[case], case.istitle(), not case.isupper()))
        keep_case = _case_may_matter(word, cases)
        variants |= {label: _spaced(label) if keep_case else usual for label in spellings}
    return {label: usual for label, usual in variants.items() if label != usual}


def _spaced(label: str) -> str:
    return " ".join(label.split())


def _case_may_matter(word: str, cases: Iterable[str]) -> bool:
    """Say whether these could be different codes: short ones, genotypes such as AaBb, or IDs such as x7Kq."""
    if word in _SHORT_WORDS:
        return False
    words = re.findall(r"[^\W\d_]+", word)
    is_short = all(len(letters) <= LONGEST_CODE for letters in words)
    is_genotype = re.fullmatch(r"(?:(\w)\1)+", word) is not None
    is_identifier = (
        word.isalnum() and not word.isalpha() and any(re.search("[a-z].*[A-Z]", case) for case in cases)
    )
    return (is_short and (len(words) == 1 or " " not in word)) or is_genotype or is_identifier
