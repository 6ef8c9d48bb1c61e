/* A libOpenCL.so.1 for tests, which passes each call to the real one (PoCL) and injects faults.

   Faults: empty_platform and broken_platform (each listed first), two_devices, no_fp64, as_rdna, as_arc,
   memory=BYTES, lost_after=LAUNCHES, timer=FACTOR, frozen_timer, corrupt=FROM_LAUNCH,
   interrupt_after=LAUNCHES. */
#ifndef GPUOCC_TESTS_FAKE_OPENCL_H
#define GPUOCC_TESTS_FAKE_OPENCL_H

#include "fakes/faults.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <stdbool.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

#endif
