"""The models that are timed through `torch.compile`: unedited, with seeded weights in bf16."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import timm
import torch
import transformers as hf

Inputs = dict[str, Any]


@dataclass(frozen=True)
class CompiledCase:
    make_model: Callable[[], torch.nn.Module]
    # Takes the model, and makes tensors on the default device.
    make_inputs: Callable[[torch.nn.Module], Inputs]
    trains: bool = False
    is_in_mean: bool = True
    # Runs before each call, outside of what is compiled.
    reset: Callable[[Inputs], None] = lambda _inputs: None


def tokens(batch: int, length: int) -> torch.Tensor:
    return torch.randint(3, 30000, (batch, length))


def image_case(name: str) -> CompiledCase:
    """Every side gets its images and filters with the channels last."""
    last = {"memory_format": torch.channels_last}
    return CompiledCase(
        lambda: timm.create_model(name).to(**last),
        lambda _model: {"x": torch.randn(64, 3, 224, 224).bfloat16().contiguous(**last)},
    )


def make_llama(layers: int, width: int, inner: int, **settings: Any) -> torch.nn.Module:
    return hf.LlamaForCausalLM(
        hf.LlamaConfig(
            vocab_size=128256,
            num_hidden_layers=layers,
            hidden_size=width,
            intermediate_size=inner,
            num_attention_heads=32,
            num_key_value_heads=8,
            max_position_embeddings=8192,
            **settings,
        )
    )


def make_decoding_step(model: torch.nn.Module) -> Inputs:
    cache = hf.StaticCache(config=model.config, max_cache_len=4096)
    model(tokens(1, 1024), past_key_values=cache)
    return {
        "input_ids": tokens(1, 1),
        "past_key_values": cache,
        "position_ids": torch.tensor([[1024]]),
    }


def rewind_cache(inputs: Inputs) -> None:
    lengths = [layer.cumulative_length for layer in inputs["past_key_values"].layers]
    torch._foreach_zero_(lengths)
    torch._foreach_add_(lengths, 1024)


def make_training_batch(_model: torch.nn.Module) -> Inputs:
    batch = tokens(8, 1024)
    return {"input_ids": batch, "labels": batch, "use_cache": False}


CASES = {
    "bert-base": CompiledCase(
        lambda: hf.BertModel(hf.BertConfig()), lambda _model: {"input_ids": tokens(16, 512)}
    ),
    "gpt2": CompiledCase(
        lambda: hf.GPT2LMHeadModel(hf.GPT2Config()),
        lambda _model: {"input_ids": tokens(8, 1024), "use_cache": False},
    ),
    "t5-small": CompiledCase(
        lambda: hf.T5ForConditionalGeneration(hf.T5Config()),
        lambda _model: {
            "input_ids": tokens(16, 512),
            "decoder_input_ids": tokens(16, 128),
            "use_cache": False,
        },
    ),
    "whisper-tiny": CompiledCase(
        lambda: hf.WhisperModel(hf.WhisperConfig()).encoder,
        lambda _model: {"input_features": torch.randn(16, 80, 3000).bfloat16()},
    ),
    "vit-base": image_case("vit_base_patch16_224"),
    "resnet-50": image_case("resnet50"),
    "convnext-tiny": image_case("convnext_tiny"),
    "llama-prefill": CompiledCase(
        lambda: make_llama(4, 4096, 14336),
        lambda _model: {"input_ids": tokens(1, 4096), "use_cache": False, "logits_to_keep": 1},
    ),
    "llama-decode": CompiledCase(
        lambda: make_llama(16, 2048, 8192, tie_word_embeddings=True),
        make_decoding_step,
        reset=rewind_cache,
    ),
    "gpt2-train": CompiledCase(
        lambda: hf.GPT2LMHeadModel(hf.GPT2Config()),
        make_training_batch,
        trains=True,
        is_in_mean=False,
    ),
    # Its time is the host's, for one call of a graph of one kernel.
    "one-kernel": CompiledCase(
        torch.nn.SiLU, lambda _model: {"input": torch.randn(1024).bfloat16()}, is_in_mean=False
    ),
}
