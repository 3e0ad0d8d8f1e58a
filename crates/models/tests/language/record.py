"""Makes the small random checkpoints, and records what `transformers` computes, for `main.rs` to be held to.

pip install torch transformers==5.27.1
python record.py
"""

import json
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

HERE = Path(__file__).parent
PUBLISHED = {
    "EleutherAI/pythia-14m": "cf967c0a9a04383db6f7b1108d86b2962634b4ac",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}
# Their logits are recorded too.
PROMPTS = [
    "Question: Which river runs through the old town?\nAnswer:",
    "A crate holds 144 lemons, and 3 crates hold",
    "Hi",
]
AWKWARD = [
    "",
    "  two  spaces,\ttabs\r\nand        a long gap ",
    "She'd paid $1,200.50 in 2026; isn't that 12% more?",
    "Cafe\u0301 naïve Straße 東京 🙂👩‍🔬",
    "x^2 + \\frac{1}{2} <|endoftext|> <|im_end|>",
]
SIZES: dict[str, Any] = {"vocab_size": 320, "hidden_size": 16, "intermediate_size": 24, "num_hidden_layers": 2}
STRETCHED = {"rope_type": "llama3", "rope_theta": 100.0, "factor": 4.0, "original_max_position_embeddings": 32}
SMALL: dict[str, dict[str, Any]] = {
    "neox": {"model_type": "gpt_neox", "num_attention_heads": 2, "rotary_pct": 0.5},
    "neox-serial": {
        "model_type": "gpt_neox",
        "num_attention_heads": 4,
        "rotary_pct": 1.0,
        "use_parallel_residual": False,
        "attention_bias": False,
        "hidden_act": "gelu_new",
    },
    "llama": {
        "model_type": "llama",
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "head_dim": 8,
        "attention_bias": True,
        "mlp_bias": True,
        "rope_parameters": STRETCHED | {"low_freq_factor": 1.0, "high_freq_factor": 4.0},
    },
    "qwen2": {"model_type": "qwen2", "num_attention_heads": 4, "num_key_value_heads": 1, "tie_word_embeddings": True},
}


def small_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=320, initial_alphabet=alphabet, special_tokens=["<s>", "</s>"])
    tokenizer.train_from_iterator(PROMPTS, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 0)])
    return tokenizer


def make(name: str) -> Path:
    torch.manual_seed(1)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(**SIZES, **SMALL[name], eos_token_id=1))
    # The usual start has zero biases and unit gains, which would hide a fault in reading them.
    for label, weights in model.named_parameters():
        torch.nn.init.normal_(weights, mean=float("norm.weight" in label), std=0.3)
    folder = HERE / "small" / name
    model.half().save_pretrained(folder)
    (folder / "generation_config.json").unlink()
    small_tokenizer().save(str(folder / "tokenizer.json"), pretty=False)
    return folder


def cases(model: Any, tokenizer: Any) -> list[dict[str, Any]]:
    found = []
    for text in PROMPTS + AWKWARD:
        ids = tokenizer(text)["input_ids"]
        positions = []
        if text in PROMPTS:
            with torch.no_grad():
                logits = model(torch.tensor([ids])).logits[0]
            # For each position, the likeliest tokens and a spread of the others.
            for row in logits:
                tokens = row.topk(4).indices.tolist() + list(range(len(positions), len(row), len(row) // 8))
                positions.append([[token, round(row[token].item(), 6)] for token in tokens])
        found.append({"text": text, "ids": ids, "logits": positions})
    return found


def record() -> None:
    lines = []
    for name in [*SMALL, *PUBLISHED]:
        if name in SMALL:
            folder = make(name)
            model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float64)
            tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
        else:
            model = AutoModelForCausalLM.from_pretrained(name, revision=PUBLISHED[name], dtype=torch.float64)
            tokenizer = AutoTokenizer.from_pretrained(name, revision=PUBLISHED[name])
        lines += [json.dumps({"model": name} | case, separators=(",", ":")) + "\n" for case in cases(model, tokenizer)]
    (HERE / "expected.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    record()
