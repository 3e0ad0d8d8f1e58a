"""Fills in each case's marks with HELM's own functions, for `main.rs` to be held to.

pip install --no-deps crfm-helm==0.5.16
pip install nltk==3.10.4 cattrs colorlog dacite filelock mako numpy pyhocon pyyaml
pip install importlib_resources retrying rouge-score scipy sqlitedict tqdm zstandard
python record.py cases.jsonl
"""

import json
import sys
import warnings
from functools import partial
from pathlib import Path
from unittest.mock import MagicMock


def record(path: Path) -> None:
    # These download data or serve other metrics. None takes part in a mark.
    for name in ["datasets", "helm.benchmark.metrics.nltk_helper", "helm.benchmark.metrics.metric_service"]:
        sys.modules[name] = MagicMock()
    from helm.benchmark.metrics import evaluate_reference_metrics as helm

    # Without NLTK's trained sentence splitter, as in our port.
    helm.word_tokenize = partial(helm.word_tokenize, preserve_line=True)
    metrics = [
        helm.exact_match,
        helm.quasi_exact_match,
        helm.f1_score,
        helm.final_number_exact_match,
        helm.is_equiv_chain_of_thought,
        helm.bleu_4,
    ]
    warnings.simplefilter("ignore")
    lines = []
    for line in path.read_text(encoding="utf-8").strip().split("\n"):
        answer, reference, *_ = json.loads(line)
        marks = [round(float(metric(reference, answer)), 12) for metric in metrics]
        lines.append(json.dumps([answer, reference, marks], ensure_ascii=False) + "\n")
    path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
