// One step of the wave equation in three dimensions and double precision, over 13 points.
__global__ void wave(int side, const double *now, double *field) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (min(x, min(y, z)) < 2 || max(x, max(y, z)) >= side - 2)
        return;
    int i = (z * side + y) * side + x;
    double curvature = -7.5 * now[i];
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= side)
        curvature += 4.0 / 3 * (now[i - stride] + now[i + stride]) -
                     1.0 / 12 * (now[i - 2 * stride] + now[i + 2 * stride]);
    field[i] = 2 * now[i] - field[i] + 0.1 * curvature;
}
