// Products of two 4096 x 4096 matrices on the tensor cores, 2 n^3 operations each, and launches that each
// occupancy limit binds. nvcc -O3 -arch=sm_90 gemm.cu -lcublasLt
#include <cstdio>
#include <cublasLt.h>
#include <cuda_profiler_api.h>

constexpr int N = 4096;

__global__ void fill(unsigned *data) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = (i * 2654435761u & 0x83838383u) | 0x38383838u;
}

__global__ void dynamic_smem(float *out) {
  extern __shared__ float part[];
  part[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[blockIdx.x] = part[threadIdx.x ^ 1];
}

__global__ void named_barriers(float *out) {
  asm volatile("bar.sync 15, 32;");
  out[blockIdx.x] = 1;
}

__global__ void __cluster_dims__(2, 1, 1) clustered(float *out) { out[blockIdx.x] = 1; }

// The special-function pipe, with many registers live.
__global__ void sines(float *out) {
  float v[64];
  for (int i = 0; i < 64; i++) v[i] = out[i * 32 + threadIdx.x];
#pragma unroll 1
  for (int round = 0; round < 16; round++)
    for (int i = 0; i < 64; i++) v[i] = __sinf(v[i]);
  float sum = 0;
  for (int i = 0; i < 64; i++) sum += v[i];
  out[1 << 20 | blockIdx.x] = sum;
}

// One dependent load at a time.
__global__ void chase(const unsigned *data, unsigned *out) {
  unsigned at = blockIdx.x * 4099;
  for (int i = 0; i < 200; i++) at = (data[at] + i * 40503 + blockIdx.x * 4099) % (N * N);
  out[blockIdx.x] = at;
}

static void gemm(cublasLtHandle_t handle, cudaDataType in, cudaDataType out, cublasComputeType_t compute, cudaDataType scale,
                 const void *one, void *a, void *b, void *c) {
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t input, output;
  cublasOperation_t transpose = CUBLAS_OP_T;
  double zero = 0;
  cublasLtMatmulDescCreate(&product, compute, scale);
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transpose, sizeof transpose);
  cublasLtMatrixLayoutCreate(&input, in, N, N, N);
  cublasLtMatrixLayoutCreate(&output, out, N, N, N);
  int status = cublasLtMatmul(handle, product, one, a, input, b, input, &zero, c, output, c, output, nullptr,
                              (char *)c + 8 * N * N, 32 << 20, 0);
  if (status) std::fprintf(stderr, "type %d: cuBLAS status %d\n", in, status);
}

int main() {
  float *a, *b, *c, one = 1;
  double one_double = 1;
  int one_int = 1;
  for (float **matrix : {&a, &b, &c}) {
    cudaMalloc(matrix, 8 * N * N + (32 << 20));
    fill<<<2 * N * N / 256, 256>>>((unsigned *)*matrix);
  }
  cublasLtHandle_t handle;
  cublasLtCreate(&handle);
  cudaProfilerStart();
  gemm(handle, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, CUDA_R_32F, &one, a, b, c);
  gemm(handle, CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, CUDA_R_32F, &one, a, b, c);
  gemm(handle, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, CUDA_R_32F, &one, a, b, c);
  gemm(handle, CUDA_R_8F_E4M3, CUDA_R_16BF, CUBLAS_COMPUTE_32F, CUDA_R_32F, &one, a, b, c);
  gemm(handle, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, CUDA_R_32I, &one_int, a, b, c);
  gemm(handle, CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F, CUDA_R_64F, &one_double, a, b, c);

  cudaFuncSetAttribute(dynamic_smem, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10);
  dynamic_smem<<<2000, 128, 76801>>>(c);
  cudaFuncSetAttribute(dynamic_smem, cudaFuncAttributePreferredSharedMemoryCarveout, 25);
  dynamic_smem<<<2000, 128, 12 << 10>>>(c);
  named_barriers<<<2000, 32>>>(c);
  clustered<<<2000, 32>>>(c);
  sines<<<13200, 224>>>(c);
  chase<<<4224, 32>>>((unsigned *)a, (unsigned *)c);
  cudaMemcpy(&one, c, sizeof one, cudaMemcpyDeviceToHost);
  cudaProfilerStop();
  std::fprintf(stderr, "%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
}
