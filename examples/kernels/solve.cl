// Register-bound: each work-item solves its own ORDER x ORDER system by elimination, wholly in registers.
kernel void solve(int n, global const float *systems, global float *answers) {
    int i = get_global_id(0);
    if (i >= n)
        return;
    float m[ORDER][ORDER + 1];
#pragma unroll
    for (int row = 0; row < ORDER; row++)
#pragma unroll
        for (int column = 0; column <= ORDER; column++)
            m[row][column] = systems[(row * (ORDER + 1) + column) * n + i] + (row == column ? ORDER : 0);
#pragma unroll
    for (int pivot = 0; pivot < ORDER; pivot++) {
        float scale = 1 / m[pivot][pivot];
#pragma unroll
        for (int column = pivot + 1; column <= ORDER; column++) {
            m[pivot][column] *= scale;
#pragma unroll
            for (int row = 0; row < ORDER; row++)
                if (row != pivot)
                    m[row][column] -= m[row][pivot] * m[pivot][column];
        }
    }
#pragma unroll
    for (int row = 0; row < ORDER; row++)
        answers[row * n + i] = m[row][ORDER];
}
