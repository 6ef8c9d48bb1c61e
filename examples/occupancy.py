#!/usr/bin/env python3
"""Calls libgpuocc through ctypes:  occupancy.py GPU THREADS REGS SMEM"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_int32, c_int64, c_size_t, c_void_p

LAUNCH_MEMBERS = (
    "threads regs smem dyn_smem barriers carveout cluster "
    "agprs sgprs warp_size cu_mode large_grf"
)


class Launch(ctypes.Structure):
    _fields_ = [("size", c_size_t)] + [
        (name, c_int32) for name in LAUNCH_MEMBERS.split()
    ]


class Occupancy(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("blocks_per_sm", c_int32),
        ("api_blocks_per_sm", c_int32),
        ("warps_per_sm", c_int32),
        ("max_warps_per_sm", c_int32),
        ("limits", c_int32 * 8),
        ("reason", c_char_p),
        ("asked", c_int64),
        ("allowed", c_int64),
    ]


def calc(name: str, threads: int, regs: int, smem: int) -> Occupancy:
    library = ctypes.CDLL("libgpuocc.so.0")
    gpu = c_void_p()
    error = ctypes.create_string_buffer(512)
    if library.gpuocc_gpu_open(None, name.encode(), byref(gpu), error):
        raise ValueError(error.value.decode())
    launch = Launch(ctypes.sizeof(Launch), threads, regs, smem, 0, 1, -1)
    occupancy = Occupancy(ctypes.sizeof(Occupancy))
    status = library.gpuocc_calc(gpu, byref(launch), byref(occupancy))
    library.gpuocc_gpu_close(gpu)
    if status:
        raise ValueError("a count is out of range")
    return occupancy


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    result = calc(sys.argv[1], *map(int, sys.argv[2:]))
    print(result.blocks_per_sm, "blocks,", result.warps_per_sm, "warps")
