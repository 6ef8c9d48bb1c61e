// Matrix times vector: a warp takes a row at a time.
__global__ void gemv(int rows, int columns, const float *matrix, const float *vector, float *result) {
    int lane = threadIdx.x % 32;
    for (int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; row < rows; row += gridDim.x * blockDim.x / 32) {
        float sum = 0;
        for (int column = lane; column < columns; column += 32)
            sum += matrix[row * columns + column] * vector[column];
        for (int distance = 16; distance > 0; distance /= 2)
            sum += __shfl_down_sync(~0u, sum, distance);
        if (lane == 0)
            result[row] = sum;
    }
}
