// RUN: %parses %s
// Arithmetic on CUDA's vector types.
#include <helper_math.h>

__global__ void shade(const float3 *normals, float3 light, float4 *colours) {
  float3 colour = make_float3(0.1f) + 0.9f * light * clamp(dot(normalize(normals[threadIdx.x]), -light), 0.f, 1.f);
  colour /= length(colour);
  colours[min(threadIdx.x, 7u)] = make_float4(fminf(colour, light), 1);
}
