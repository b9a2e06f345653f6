"""Memory per student, with a class running lesson 05 at once.

    python tests/benchmarks/class_memory.py [KERNELS]

Linux only. RSS counts the libraries that kernels share once per kernel; PSS divides them among the kernels.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from course_lib.lessons import originals


def memory(client):
    """Return the kernel's present RSS and PSS and its peak RSS, in MB."""
    process = psutil.Process(client.km.provisioner.pid)
    now = process.memory_full_info()
    status = Path(f"/proc/{process.pid}/status").read_text().split()
    peak = int(status[status.index("VmHWM:") + 1]) * 1024
    return now.rss / 1e6, now.pss / 1e6, peak / 1e6


async def main(kernels):
    lesson = originals.find("05")
    clients = [NotebookClient(nbformat.read(lesson, 4), startup_timeout=600) for _ in range(kernels)]
    began = time.perf_counter()
    try:
        await asyncio.gather(*(client.async_execute(cleanup_kc=False) for client in clients))
        seconds = time.perf_counter() - began
        rss, pss, peak = zip(*map(memory, clients), strict=True)
        cpu = [sum(psutil.Process(client.km.provisioner.pid).cpu_times()[:2]) for client in clients]
    finally:
        for client in clients:
            if client.km and client.km.has_kernel:
                await client.km.shutdown_kernel(now=True)
    print(f"{kernels} kernels ran {lesson.stem} at once in {seconds:.0f} s on {psutil.cpu_count()} cores")
    for name, values in {"RSS, MB": rss, "PSS, MB": pss, "peak RSS, MB": peak, "processor, s": cpu}.items():
        print(f"{name:>13} per kernel: mean {statistics.mean(values):.1f}, largest {max(values):.1f}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 20))
