"""Times PyTorch, CUDA C or wgpu-py on the jobs that the Java side runs, and prints a name and seconds a line."""

import statistics
import sys
import time
from pathlib import Path


def report(name, job, wait=lambda: None, repeats=1):
    times = []
    for _ in range(9):
        start = time.perf_counter()
        for _ in range(repeats):
            job()
        wait()
        times.append((time.perf_counter() - start) / repeats)
    print(name, statistics.median(times[2:]))


def pytorch(count):
    import torch

    x = torch.rand(count, device="cuda")
    y = torch.rand(count, device="cuda")
    keys = torch.randint(-(2**31), 2**31 - 1, (count,), dtype=torch.int32, device="cuda")
    wait = torch.cuda.synchronize
    report("saxpy", lambda: y.add_(x, alpha=0.5), wait, 20)
    report("sum", lambda: x.sum().item(), wait, 20)
    report("scan", lambda: torch.cumsum(x, 0, out=y), wait, 20)
    report("sort", lambda: torch.sort(keys), wait, 2)


def cuda(length, items, bodies, steps):
    import cupy as cp
    import numpy as np

    module = cp.RawModule(code=Path(__file__).with_name("numbers.cu").read_text(), options=("-std=c++17",))
    x, y, out = cp.random.rand(length), cp.random.rand(length), cp.zeros(length)
    wait = cp.cuda.Device().synchronize

    def kernel(name, count, *arguments):
        function = module.get_function(name)
        launch = lambda: function(((count + 255) // 256,), (256,), (np.int32(count), *arguments))
        start = time.perf_counter()
        while time.perf_counter() - start < 0.4:
            launch()
            wait()
        report(name, launch, wait, 5)

    kernel("saxpy", length, np.float64(0.5), x, y)
    kernel("dot", items, np.int32(length), x, y, out)
    kernel("bodies", bodies, x, out)
    kernel("options", length, x, out)
    kernel("paths", items, np.int32(steps), out)
    kernel("hash", items, np.int32(8 * steps), out)
    kernel("powers", 8 * items, np.int64(998244353), out)


def textbook():
    from textbook import run

    run(report)


def wgpu_py(steps, count, hashes):
    import numpy as np
    import wgpu

    device = wgpu.gpu.request_adapter_sync(power_preference="high-performance").request_device_sync()
    usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST

    def pipeline(name):
        module = device.create_shader_module(code=(Path(__file__).parent / name).read_text())
        return device.create_compute_pipeline(layout="auto", compute={"module": module, "entry_point": "main"})

    def run(kernel, arrays, groups, parameters):
        buffers = [device.create_buffer(size=4, usage=usage)]
        buffers += [device.create_buffer_with_data(data=array, usage=usage) for array in arrays]
        entries = [{"binding": i, "resource": {"buffer": buffer}} for i, buffer in enumerate(buffers)]
        group = device.create_bind_group(layout=kernel.get_bind_group_layout(0), entries=entries)
        for parameter in parameters:
            device.queue.write_buffer(buffers[0], 0, parameter)
            encoder = device.create_command_encoder()
            compute = encoder.begin_compute_pass()
            compute.set_pipeline(kernel)
            compute.set_bind_group(0, group)
            compute.dispatch_workgroups(groups)
            compute.end()
            device.queue.submit([encoder.finish()])
        return np.frombuffer(device.queue.read_buffer(buffers[-1]), arrays[-1].dtype)

    def check(right):
        if not right:
            sys.exit("wgpu-py gave a wrong result")

    step, saxpy, scramble = pipeline("step.wgsl"), pipeline("saxpy.wgsl"), pipeline("hash.wgsl")
    small, large = np.ones(64, np.float32), np.ones(count, np.float32)
    factors = [np.float32([i % 7]) for i in range(steps)]
    zeros = np.zeros(hashes, np.uint32)
    report("steps", lambda: check(run(step, [small, small], 1, factors)[0] == 1 + sum(i % 7 for i in range(steps))))
    report("arrays", lambda: check(run(saxpy, [large, large], count // 1024, [np.float32([2])])[-1] == 3))
    report("hashes", lambda: check(run(scramble, [zeros], hashes // 256, [np.uint32([hashes])] * 50)[1] != 0))


{"torch": pytorch, "cuda": cuda, "textbook": textbook, "wgpu": wgpu_py}[sys.argv[1]](*map(int, sys.argv[2:]))
