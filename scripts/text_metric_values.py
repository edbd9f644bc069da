#!/usr/bin/env python3
"""Regenerates the values that the Java text and classification metrics are tested against.

    scripts/setup wordnet
    pip install bert-score nltk rouge-score sacrebleu scikit-learn 'transformers<5'
    python3 scripts/text_metric_values.py .tools/wordnet/wordnet.jar

Hugging Face's `evaluate` wraps rouge-score and bert-score. Its BLEU is sacreBLEU's 13a tokenizer
with no smoothing.
"""

from __future__ import annotations

import importlib
import json
import random
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

OUT = "scoring/src/test/resources/dev/execbench/scoring/text/expected.jsonl"
SENTENCES = [
    "The program reads two large numbers and prints their sum, then stops.",
    "This function sorts the array in place; it returns nothing & throws on null.",
    "Please don't call `list.size()` twice: it costs O(n^2) for 1,000.5 items.",
    "Children were running quickly while the dying geese tried flying to the skies.",
    "Generalization of relational operators is conditionally hopeful, agreed?",
    "Use a well-\nknown check &quot;x &lt; 3-4&quot; before the loop starts again.",
    "Le café naïve coûte 5€ — Straße, İstanbul, ΟΔΟΣ.",
    "程序 读取两个数 并 打印 🙂 результат работы",
    "It shows a small error when the car is empty,\tso begin\u00a0with a big test.",
    "Controlling the analogies hopping around sized files, formally and sensibly",
]
SWAPS = {
    "large": "big",
    "prints": "printing",
    "reads": "read",
    "quickly": "fast",
    "shows": "display",
    "car": "auto",
    "begin": "start",
    "error": "fault",
    "small": "little",
    "Children": "kid",
    "dying": "die",
    "call": "name",
    "loop": "looping",
    "hopping": "hop",
    "formally": "formal",
}
LABELS = ["a", "b", "c", "d"]


def load(module: str, name: str) -> Any:
    """The packages are heavy and untyped, so the linters do without them."""
    return getattr(importlib.import_module(module), name)


def pairs(rng: random.Random) -> list[tuple[str, str]]:
    made = [("", ""), ("sum", ""), ("", "sum"), ("sum", "sum"), ("sum", "total"), ("a b", " \n")]
    made += [(sentence, sentence) for sentence in SENTENCES]
    while len(made) < 200:
        reference = " ".join(rng.sample(SENTENCES, rng.randint(1, 2)))
        words = [SWAPS.get(w, w) if rng.random() < 0.6 else w for w in reference.split(" ")]
        words = [w.upper() if rng.random() < 0.05 else w for w in words if rng.random() < 0.85]
        cut = rng.randint(0, len(words))
        extra = rng.choice(SENTENCES).split()[: rng.randint(0, 8)]
        made.append((reference, " ".join(words[cut:] + extra + words[:cut])))
    return made


def main() -> None:
    rng = random.Random(1)
    texts = pairs(rng)
    references, candidates = ([pair[i] for pair in texts] for i in (0, 1))
    right = [rng.choice(LABELS) for _ in texts]
    guessed = [
        label if label != "d" and rng.random() < 0.5 else rng.choice("abcx") for label in right
    ]
    bleu = load("sacrebleu", "BLEU")(smooth_method="none")
    rouge = load("rouge_score.rouge_scorer", "RougeScorer")(["rouge1", "rougeL"])
    meteor = load("nltk.translate.meteor_score", "meteor_score")
    weighted = load("sklearn.metrics", "precision_recall_fscore_support")
    accuracy = load("sklearn.metrics", "accuracy_score")
    stemmer = load("nltk.stem", "PorterStemmer")()
    roberta = load("transformers", "RobertaTokenizer").from_pretrained("FacebookAI/roberta-base")
    encode = load("bert_score.utils", "sent_encode")
    bert = load("bert_score", "score")(
        candidates, references, model_type="sentence-transformers/all-MiniLM-L6-v2", num_layers=6
    )[2]
    with tempfile.TemporaryDirectory() as folder, open(OUT, "w", encoding="utf-8") as out:
        corpus = Path(folder, "corpora/wordnet")
        corpus.mkdir(parents=True)
        with zipfile.ZipFile(sys.argv[1]) as jar:
            for name in jar.namelist():
                if "/wn30/" in name and not name.endswith("/"):
                    (corpus / Path(name).name).write_bytes(jar.read(name))
        load("nltk.data", "path").insert(0, folder)
        wordnet = load("nltk.corpus.reader", "WordNetCorpusReader")(str(corpus), None)
        for i, (reference, candidate) in enumerate(texts):
            end = i + 1
            scores = rouge.score(reference, candidate)
            labels = weighted(right[:end], guessed[:end], average="weighted", zero_division=0)
            row = {
                "reference": reference,
                "candidate": candidate,
                "rouge-1": scores["rouge1"].fmeasure,
                "rouge-l": scores["rougeL"].fmeasure,
                "meteor": meteor([reference.split()], candidate.split(), wordnet=wordnet),
                "bertscore": float(bert[i]),
                "bleu": bleu.corpus_score([candidate], [[reference]]).score / 100,
                "right": right[i],
                "guessed": guessed[i],
                # These five are over all rows so far.
                "corpus-bleu": bleu.corpus_score(candidates[:end], [references[:end]]).score / 100,
                "accuracy": accuracy(right[:end], guessed[:end]),
                "precision": labels[0],
                "recall": labels[1],
                "f1": labels[2],
            }
            if i < 16:
                row["roberta"] = encode(roberta, candidate)
                row["stems"] = [stemmer.stem(word) for word in candidate.lower().split()]
            out.write(json.dumps(row, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
