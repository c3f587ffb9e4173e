"""Whole models with seeded random weights, and how those get into their MLIR."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

FOLDER = Path(__file__).parent / "cases"


def make_bart_encoder() -> torch.nn.Module:
    from transformers import BartConfig
    from transformers.models.bart.modeling_bart import BartEncoder

    config = BartConfig(
        d_model=768, encoder_layers=6, encoder_attention_heads=12, encoder_ffn_dim=3072
    )
    config._attn_implementation = "sdpa"
    encoder = BartEncoder(config)
    encoder.register_forward_hook(lambda _module, _inputs, output: output.last_hidden_state)
    return encoder


def drop_masks(module: torch.nn.Module) -> None:
    """While traced or captured, transformers makes a mask that hides nothing.

    The export keeps it. In PyTorch it would rule out flash attention.
    """
    for name, part in module.named_modules():
        if name.endswith("self_attn"):
            part.register_forward_pre_hook(
                lambda _module, args, kwargs: (args, {**kwargs, "attention_mask": None}),
                with_kwargs=True,
            )


def make_efficientnet() -> torch.nn.Module:
    """With the statistics of one batch, so that activations keep their scale."""
    import timm

    model = timm.create_model("tf_efficientnet_b0", bn_momentum=1.0)
    model(torch.randn(4, 3, 224, 224))
    return model.to(memory_format=torch.channels_last)


@dataclass(frozen=True)
class Model:
    name: str
    make_module: Callable[[], torch.nn.Module]
    make_input: Callable[[], torch.Tensor]

    def instantiate(self) -> torch.nn.Module:
        """No two arrays are equal, and none is a splat, as in a trained model."""
        torch.manual_seed(0)
        with torch.no_grad():
            module = self.make_module()
            for parameter in module.parameters():
                if parameter.dim() == 1:
                    parameter += 0.02 * torch.randn_like(parameter)
        return module.eval().requires_grad_(False).bfloat16()

    def write_source(self, module: torch.nn.Module, path: Path) -> None:
        """Writes the exported MLIR, with the module's weights as its blobs."""
        text = (FOLDER / f"{self.name}.mlir").read_text()
        names = json.loads((FOLDER / f"{self.name}.json").read_text())
        weights = module.state_dict()
        blobs = [
            f'"{blob}": "0x02000000{get_bytes(weights[names[blob]]).hex()}"'
            for blob in find_blobs(text)
        ]
        joined = ",\n".join(blobs)
        path.write_text(f"{text}\n{{-# dialect_resources: {{ builtin: {{\n{joined}\n}} }} #-}}\n")


def find_blobs(text: str) -> list[str]:
    return sorted(set(re.findall(r"dense_resource<([^>]+)>", text)))


def get_bytes(tensor: torch.Tensor) -> bytes:
    return bytes(tensor.cpu().contiguous().flatten().view(torch.uint8).numpy())


MODELS = [
    Model("bart-encoder", make_bart_encoder, lambda: torch.randint(0, 50265, (8, 512))),
    Model("efficientnet-b0", make_efficientnet, lambda: torch.randn(32, 3, 224, 224).bfloat16()),
]
