"""The default model as its usual tools run it: Hugging Face's tokenizer and ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, snapshot_download
from tokenizers import Tokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
EXPORT = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
FLOAT, INT8 = "onnx/model.onnx", "onnx/model_quantized.onnx"
MAX_TOKENS = 256
SENTENCES = Path(__file__).with_name("sentences.txt")


def model_folder() -> Path:
    files = ["config.json", "vocab.txt", "model.safetensors", "tokenizer.json"]
    return Path(snapshot_download(MODEL[0], revision=MODEL[1], allow_patterns=files))


class Reference:
    """One of the exported builds, on one thread."""

    def __init__(self, build: str) -> None:
        tokenizer = Tokenizer.from_file(str(model_folder() / "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = type(tokenizer.truncation)(max_length=MAX_TOKENS)
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        path = hf_hub_download(EXPORT[0], build, revision=EXPORT[1])
        self.session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def ids(self, text: str) -> list[int]:
        return [int(token) for token in self.tokenizer.encode(text).ids]

    def inputs(self, text: str) -> dict[str, np.ndarray]:
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        return {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }

    def embed(self, text: str) -> np.ndarray:
        mean = self.session.run(None, self.inputs(text))[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
