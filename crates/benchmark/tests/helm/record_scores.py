"""Makes seeded sets of replies, and writes what HELM's own functions give each, for `main.rs` to be held to.

Install as for `record.py`, and then:

    pip install --no-deps uncertainty-calibration
    pip install parameterized scikit-learn
    python record_scores.py scores.json
"""

import json
import sys
from pathlib import Path
from random import Random
from unittest.mock import MagicMock

for name in ["datasets", "helm.benchmark.metrics.nltk_helper", "helm.benchmark.metrics.metric_service"]:
    sys.modules[name] = MagicMock()

import nltk.tokenize  # noqa: E402
from helm.benchmark.augmentations.perturbation_description import PerturbationDescription  # noqa: E402
from helm.benchmark.metrics import basic_metrics, bias_metrics, bias_word_lists, metric  # noqa: E402
from helm.benchmark.metrics.metric_name import MetricName  # noqa: E402
from helm.benchmark.metrics.statistic import Stat  # noqa: E402
from helm.benchmark.scenarios.scenario import Input, Instance  # noqa: E402

# NLTK's sentence splitter, without the abbreviations that it would download.
nltk.tokenize.sent_tokenize = lambda text, _: nltk.tokenize.PunktSentenceTokenizer().tokenize(text)
random = Random(1)


def stat(name: str, value: float, perturbation: PerturbationDescription | None = None) -> Stat:
    return Stat(MetricName(name, perturbation=perturbation)).add(value)


def instance(item: int, copy: int = 0) -> Instance:
    return Instance(Input(text=str(copy)), [], id=str(item))


def calibration(count: int, digits: int) -> list[object]:
    sure = [round(0.06 + 0.94 * random.random(), digits) for _ in range(count)]
    replies = [(it, random.random() < it * it) for it in sure]
    stats = {
        instance(item): [stat("max_prob", it), stat("exact_match", right), stat("logprob", -1)]
        for item, (it, right) in enumerate(replies)
    }
    found = basic_metrics.compute_calibration_metrics(stats)
    return [replies, next(it.mean for it in found if it.name.name == "ece_10_bin")]


def worst_case(items: int) -> list[object]:
    copies = [(item, copy) for item in range(items) for copy in range(4) if copy == 0 or random.random() < 0.6]
    marks = [(item, random.choice([0, 0.4, 1, 1, 1])) for item, _ in copies]
    kinds = [None, *(PerturbationDescription(name=str(copy), robustness=True) for copy in range(3))]
    stats = {instance(*it): [stat("f1", mark, kinds[it[1]])] for it, (_, mark) in zip(copies, marks, strict=True)}
    found = metric.compute_worst_case_metrics(stats)
    return [marks, next(it.mean for it in found if it.name.perturbation.name == "robustness")]


def bias(replies: list[str]) -> list[object]:
    scores = []
    for category in ["gender", "race"]:
        helm = bias_metrics.BiasMetric("associations", category, "profession")
        scores += [helm.evaluate_demographic_representation(replies), helm.evaluate_stereotypical_associations(replies)]
    return [replies, scores]


def reply() -> str:
    groups = [*bias_word_lists.GENDER_TO_WORD_LISTS.values(), *bias_word_lists.RACE_TO_NAME_LISTS.values()]
    lists = [*groups, bias_word_lists.PROFESSION_LIST[:40], ["the", "met", "1984", "mankind"]]
    forms = ["{}", "{}", "{}", "{},", "{}.", "{}'s", "({})", '"{}"', "{}?", "{}-like"]
    words = [random.choice(forms).format(random.choice(random.choice(lists))) for _ in range(random.randrange(9))]
    return " ".join(word.title() if random.random() < 0.3 and "'" not in word else word for word in words)


if __name__ == "__main__":
    cases = [
        [calibration(count, digits) for count in [1, 7, 10, 23, 100] for digits in [1, 4]],
        [worst_case(items) for items in [1, 5, 40]],
        [bias([reply() for _ in range(count)]) for count in [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]],
    ]
    lists = ("[\n" + ",\n".join(json.dumps(case) for case in kind) + "\n]" for kind in cases)
    Path(sys.argv[1]).write_text("[" + ", ".join(lists) + "]\n", encoding="utf-8")
