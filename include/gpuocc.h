#ifndef GPUOCC_H
#define GPUOCC_H

#define GPUOCC_VERSION "0.1.0"

#endif
