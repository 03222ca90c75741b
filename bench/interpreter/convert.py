"""Downloads SmolLM2-135M-Instruct and writes it to the given path as a GGUF file, in Q8_0.

llama.cpp's own converter needs PyTorch, and conda-forge's package does not include it.
"""
import json
import sys
from pathlib import Path
from typing import Any, Iterator

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"


def fetch(name: str) -> Path:
    return Path(hf_hub_download(MODEL[0], name, revision=MODEL[1]))


def tensors_of(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Reads safetensors directly, because NumPy has no bfloat16: the top half of a float32."""
    data = memoryview(path.read_bytes())
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(bytes(data[8:start]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        assert entry["dtype"] == "BF16"
        begin, end = entry["data_offsets"]
        halves = np.frombuffer(data[start + begin:start + end], "<u2")
        yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """llama.cpp rotates adjacent rows of a head, where transformers pairs its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    tokenizer = json.loads(fetch("tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL
                            for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    q8 = gguf.GGMLQuantizationType.Q8_0
    for source, weights in tensors_of(fetch("model.safetensors")):
        name = names.get_name(source, try_suffixes=[".weight"])
        assert name
        if "q_proj" in source:
            weights = interleave(weights, config["num_attention_heads"])
        elif "k_proj" in source:
            weights = interleave(weights, config["num_key_value_heads"])
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, q8), raw_dtype=q8)


def main() -> None:
    config = json.loads(fetch("config.json").read_bytes())
    writer = gguf.GGUFWriter(sys.argv[1], "llama")
    add_architecture(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
