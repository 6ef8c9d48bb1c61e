// A FIR filter. Each tap lives in a register, so TAPS decides its occupancy.
#ifndef TAPS
#define TAPS 8
#endif

extern "C" __global__ void fir(const float *in, const float *weights, float *out, int rounds) {
    float window[TAPS], weight[TAPS];
    in += (blockIdx.x * blockDim.x + threadIdx.x) * rounds;
    out += (blockIdx.x * blockDim.x + threadIdx.x) * rounds;
    for (int i = 0; i < TAPS; i++) {
        window[i] = 0;
        weight[i] = weights[i];
    }
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
        float sum = 0;
        for (int i = TAPS - 1; i > 0; i--)
            window[i] = window[i - 1];
        window[0] = in[round];
        for (int i = 0; i < TAPS; i++)
            sum += window[i] * weight[i];
        out[round] = sum;
    }
}

extern "C" __global__ void transpose(const float *in, float *out, int n) {
    __shared__ float tile[16][17];
    int x = blockIdx.x * 16, y = blockIdx.y * 16;
    tile[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];
    __syncthreads();
    out[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
