"""Compares whole models under the PyTorch back end with eager PyTorch. It needs `transformers`.

The small ones have seeded weights. Those that end in `-pretrained` are downloaded.
"""

import argparse
import time

import torch
import transformers as hf

import mlir_autotune

SMALL = {
    "vocab_size": 200,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
}


def tokens(batch, length, vocabulary=200):
    return torch.randint(3, vocabulary, (batch, length))


def first(output):
    return output[0].float()


def forward(make_model, **inputs):
    """The check of one call."""

    def check(compile_, device):
        model = make_model().eval().to(device)
        given = {name: value.to(device) for name, value in inputs.items()}
        wanted = first(model(**given))
        torch.testing.assert_close(first(compile_(model)(**given)), wanted, rtol=1e-3, atol=1e-3)

    return check


def generation(make_model, prompt, count, **settings):
    """The check of greedy decoding."""

    def check(compile_, device):
        model = make_model().eval().to(device)

        def generate():
            return model.generate(
                prompt.to(device),
                attention_mask=torch.ones_like(prompt, device=device),
                min_new_tokens=count,
                max_new_tokens=count,
                do_sample=False,
                disable_compile=True,
                pad_token_id=0,
                output_logits=True,
                return_dict_in_generate=True,
                **settings,
            )

        wanted = generate()
        model.forward = compile_(model.forward)
        got = generate()
        assert got.sequences.tolist() == wanted.sequences.tolist()
        torch.testing.assert_close(got.logits, wanted.logits, rtol=1e-3, atol=1e-3)

    return check


def make_llama():
    return hf.LlamaForCausalLM(hf.LlamaConfig(**SMALL))


def make_gemma2():
    return hf.Gemma2ForCausalLM(
        hf.Gemma2Config(**SMALL, sliding_window=8, attn_implementation="eager")
    )


def make_mixtral():
    return hf.MixtralForCausalLM(hf.MixtralConfig(**SMALL, num_local_experts=4))


def make_t5():
    sizes = {"d_model": 64, "d_kv": 16, "d_ff": 96, "num_layers": 2, "num_heads": 4}
    return hf.T5ForConditionalGeneration(hf.T5Config(vocab_size=200, **sizes))


def make_swin():
    sizes = {"embed_dim": 16, "depths": [2, 2], "num_heads": [2, 4], "window_size": 4}
    return hf.SwinModel(hf.SwinConfig(image_size=32, patch_size=2, **sizes))


torch.manual_seed(0)
CHECKS = {
    "llama": generation(make_llama, tokens(2, 5), 6),
    "llama-static": generation(make_llama, tokens(2, 5), 6, cache_implementation="static"),
    "gemma2": forward(make_gemma2, input_ids=tokens(2, 19)),
    "mixtral": forward(make_mixtral, input_ids=tokens(2, 19)),
    "t5": forward(make_t5, input_ids=tokens(2, 19), decoder_input_ids=tokens(2, 7)),
    "swin": forward(make_swin, pixel_values=torch.randn(2, 3, 32, 32)),
    "distilgpt2-pretrained": generation(
        lambda: hf.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2"),
        torch.tensor([[464, 3139, 286, 4881, 318]]),
        20,
    ),
    "bert-pretrained": forward(
        lambda: hf.AutoModel.from_pretrained("google-bert/bert-base-uncased"),
        input_ids=tokens(2, 12, 30000),
        attention_mask=(torch.arange(12) < torch.tensor([[12], [7]])).long(),
    ),
    "resnet-50-pretrained": forward(
        lambda: hf.AutoModelForImageClassification.from_pretrained("microsoft/resnet-50"),
        pixel_values=torch.randn(1, 3, 224, 224),
    ),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=f"of {', '.join(CHECKS)} (default: all)")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--effort", default="none")
    options = parser.parse_args()
    torch.backends.cudnn.allow_tf32 = False

    def compile_(model):
        return torch.compile(model, backend="mlir_autotune", options={"effort": options.effort})

    for name in options.models or CHECKS:
        start, earlier = time.perf_counter(), len(mlir_autotune.reports())
        torch.manual_seed(0)
        torch._dynamo.reset()
        with torch.no_grad():
            CHECKS[name](compile_, options.device)
        reports = mlir_autotune.reports()[earlier:]
        kernels = sum(len(report["kernels"]) for report in reports)
        left = sorted({each["op"] for report in reports for each in report["left_to_pytorch"]})
        print(
            f"{name}: agrees; {len(reports)} graphs, {kernels} kernels, "
            f"{time.perf_counter() - start:.0f} s; left to PyTorch: {', '.join(left) or 'nothing'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
