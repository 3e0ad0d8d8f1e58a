"""One thread of native PyTorch takes the LoRA steps that `lora.bench.ts` times, and counts their operations.

pip install torch transformers peft
python pytorch.py MODEL_FOLDER STEPS < questions.json
"""

import json
import sys
import time

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer


def race(folder: str, steps: int, pairs: list[list[str]]) -> dict[str, float]:
    torch.set_num_threads(1)
    words = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    prompts = [words(f"Question: {question}\nAnswer:")["input_ids"] for question, _ in pairs]
    answers = [[*words(f" {answer}")["input_ids"], model.config.eos_token_id] for _, answer in pairs]
    rows = [(prompt + answer, [-100] * len(prompt) + answer) for prompt, answer in zip(prompts, answers, strict=True)]
    longest = max(len(tokens) for tokens, _ in rows)
    tokens = torch.tensor([tokens + [0] * (longest - len(tokens)) for tokens, _ in rows])
    labels = torch.tensor([labels + [-100] * (longest - len(labels)) for _, labels in rows])

    # Only the frozen products count, ahead and back. The last block and the output layer serve the answers alone.
    layers, head = model.config.num_hidden_layers, model.lm_head.weight.numel()
    block = sum(it.weight.numel() for it in model.base_model.layers[0].modules() if isinstance(it, torch.nn.Linear))
    read, predicted = sum(len(tokens) - 1 for tokens, _ in rows), sum(map(len, answers))
    operations = 4 * (read * (layers - 1) * block + predicted * (block + head))

    model = get_peft_model(model, LoraConfig(r=8, lora_alpha=32, target_modules="all-linear"))
    optimiser = torch.optim.AdamW([it for it in model.parameters() if it.requires_grad], lr=1e-3)
    ends = []
    for _ in range(steps):
        model(tokens, labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        ends.append(time.perf_counter())
    return {"seconds": (ends[-1] - ends[0]) / (steps - 1), "gigaflops": operations / 1e9}


if __name__ == "__main__":
    print(json.dumps(race(sys.argv[1], int(sys.argv[2]), json.load(sys.stdin))))
