#include <stdio.h>

/* A PCI domain that no machine has, so that only the fake NVML knows the card. */
int cuDeviceGetPCIBusId(char *id, int size, int device) {
    snprintf(id, (size_t)size, "FA4E:%02X:00.0", (unsigned)device + 1);
    return 0;
}
