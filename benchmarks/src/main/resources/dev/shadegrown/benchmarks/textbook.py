"""Runs the jobs that TextbookSuite lists in textbook.txt, in CUDA C and in PyTorch."""

import time
from pathlib import Path

import cupy as cp
import numpy as np
import torch
from torch.nn import functional

# Each takes the kernel's arguments, with flat arrays, and returns the elements of its result.
TORCH = {
    "Gemm": lambda n, alpha, beta, a, b, c: torch.addmm(c.view(n, n), a.view(n, n), b.view(n, n), alpha=alpha, beta=beta),
    "FlatProduct": lambda columns, depth, a, b, c: a.view(-1, depth) @ b.view(depth, columns),
    "DoubleProduct": lambda a, b, c: a.view(side(a), -1) @ b.view(side(b), -1),
    "BlockedProduct": lambda n, a, b, c: a.view(n, n) @ b.view(n, n),
    "Syrk": lambda n, a, c: (a.view(n, n) @ a.view(n, n).T).tril_(),
    "Distances": lambda columns, depth, a, b, c: torch.cdist(a.view(-1, depth), b.view(-1, depth)),
    "Covariance": lambda rows, columns, a, c: a.view(rows, -1).T @ a.view(rows, -1) / (rows - 1),
    "MatrixVector": lambda n, a, x, y: a.view(-1, n) @ x,
    "DoubleVector": lambda a, x, y: a.view(len(y), -1) @ x,
    "TransposedVector": lambda n, a, x, y: x @ a.view(-1, n),
    "Gesummv": lambda n, alpha, beta, a, b, x, y: torch.addmv(b.view(-1, n) @ x, a.view(-1, n), x, alpha=alpha, beta=beta),
    "Softmax": lambda n, x, y: x.view(-1, n).softmax(1),
    "LayerNorm": lambda n, x, y: functional.layer_norm(x.view(-1, n), (n,)),
    "ArgMax": lambda n, x, at: x.view(-1, n).argmax(1),
    "ColumnMeans": lambda rows, a, means: a.view(rows, -1).mean(0),
    "Transpose": lambda rows, columns, a, t: a.view(rows, columns).T.contiguous(),
    "Convolution": lambda n, r, a, w, out: functional.conv2d(
        functional.pad(a.view(1, 1, n, n), (r, r, r, r), "replicate"), w.view(1, 1, 2 * r + 1, -1)
    ),
    "Filter": lambda signal, taps, out: functional.conv1d(signal.view(1, 1, -1), taps.view(1, 1, -1)),
    "Histogram": lambda values, bins: torch.bincount(values, minlength=len(bins)),
    "GroupSums": lambda keys, values, sums: torch.zeros_like(sums).index_add_(0, keys, values),
    "Centroids": lambda depth, nearest, points, sums: torch.zeros_like(sums).view(-1, depth).index_add_(0, nearest, points.view(-1, depth)),
    "Search": lambda ordered, wanted, out: torch.searchsorted(ordered, wanted, out_int32=True),
    "Gcd": lambda a, b, out: torch.gcd(a, b),
    "Gather": lambda order, values, out: values.index_select(0, order),
    "BatchedProduct": lambda n, a, b, c: a.view(-1, n, n) @ b.view(-1, n, n),
    "Deviations": lambda rows, columns, a, out: a.view(rows, columns).std(0, correction=0),
    "Cosines": lambda vectors, query, out: functional.cosine_similarity(vectors.view(-1, len(query)), query[None]),
    "ChannelsLast": lambda channels, pixels, a, out: a.view(channels, pixels).T.contiguous(),
    "MaxPool": lambda n, window, a, out: functional.max_pool2d(a.view(1, 1, n, n), window),
    "RunningTotals": lambda n, a, out: a.view(-1, n).cumsum(1, dtype=torch.int32),
    "Doitgen": lambda n, a, c4, out: a.view(-1, n) @ c4.view(n, n),
    "Syr2k": lambda n, m, alpha, a, b, c: torch.addmm(
        a.view(n, m) @ b.view(n, m).T, b.view(n, m), a.view(n, m).T, alpha=alpha, beta=alpha
    ).tril_(),
    "Layer": lambda inputs, units, x, w, out: torch.addmm(
        w[:units], x.view(-1, inputs), w[units:].view(inputs, units), alpha=1 / inputs, beta=1 / inputs
    ).sigmoid_(),
    "MovingMaximum": lambda window, a, out: functional.max_pool1d(functional.pad(a, (window - 1, 0))[None], window, 1),
}


def side(square):
    return round(len(square) ** 0.5)


def argument(word, position):
    """Makes the same value as TextbookJob.Data."""
    kind, *numbers = word.split(":")
    if kind in ("Integer", "Float"):
        return np.int32(numbers[0]) if kind == "Integer" else np.float32(numbers[0])
    length, scale = map(int, numbers)
    if kind == "STEPS":
        return cp.arange(length, dtype=cp.int32) * np.int32(scale)
    h = (cp.arange(length, dtype=cp.uint32) + np.uint32(position << 28)) * np.uint32(0x9E3779B1)
    h = (h ^ (h >> 15)) * np.uint32(0x85EBCA6B)
    h = (h ^ (h >> 13)) >> 8
    if kind == "DOUBLES":
        return h.astype(cp.float64) * (scale / (1 << 24))
    return (h % scale).astype(cp.int32) if kind == "INTS" else h.astype(cp.float32) * np.float32(scale / (1 << 24))


def run(report):
    torch.backends.cudnn.allow_tf32 = False
    module = cp.RawModule(code=Path(__file__).with_name("textbook.cu").read_text(), options=("-std=c++17",))
    wait = cp.cuda.Device().synchronize

    def measure(name, job):
        try:
            result = torch.as_tensor(job(), device="cuda")
        except RuntimeError:
            return  # One job that fails should not cost the others their times.
        print(f"{name}.sum {float(result.double().abs().sum()):f}")
        start, runs = time.perf_counter(), 0
        while time.perf_counter() - start < 0.06:
            job()
            wait()
            runs += 1
        report(name, job, wait, min(20, max(1, runs // 15)))

    for number, line in enumerate(Path(__file__).with_name("textbook.txt").read_text().splitlines()):
        name, width, height, *words = line.split()
        values = [argument(word, position) for position, word in enumerate(words)]
        if name in TORCH:
            tensors = [torch.as_tensor(v, device="cuda") if v.ndim else v.item() for v in values]
            measure(f"torch.{number}", lambda: TORCH[name](*tensors))
        size = np.int32(width), np.int32(height)
        block = (256, 1) if size[1] == 1 else (32, 8)
        grid = tuple(-(-int(items) // threads) for items, threads in zip(size, block))
        flat = size + tuple(part for v in values for part in ((v, np.int32(v.size)) if v.ndim else (v,)))
        kernel = module.get_function(name)
        measure(f"cuda.{number}", lambda: kernel(grid, block, flat) or values[-1])
