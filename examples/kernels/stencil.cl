// 2-D stencil: one step of heat diffusion over five points.
kernel void stencil(int side, global const float *now, global float *next) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < 1 || y < 1 || x >= side - 1 || y >= side - 1)
        return;
    int i = y * side + x;
    next[i] = 0.6f * now[i] + 0.1f * (now[i - 1] + now[i + 1] + now[i - side] + now[i + side]);
}
