// A sparse matrix times a vector, with WIDTH entries a row. The gathers are random.
__global__ void sparse(int rows, const int *columns, const float *entries, const float *x, float *y) {
    for (int row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += gridDim.x * blockDim.x) {
        float sum = 0;
        for (int k = 0; k < WIDTH; k++)
            sum += entries[k * rows + row] * x[columns[k * rows + row]];
        y[row] = sum;
    }
}
