// Black-Scholes prices: special functions on three streams.
__global__ void options(int n, const float *spots, const float *years, float *calls) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const float rate = 0.02f, volatility = 0.3f;
    float spot = 0.5f + spots[i], time = 0.25f + years[i];
    float spread = volatility * sqrtf(time);
    float upper = (logf(spot) + (rate + volatility * volatility / 2) * time) / spread;
    calls[i] = spot * normcdff(upper) - expf(-rate * time) * normcdff(upper - spread);
}
