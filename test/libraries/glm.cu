// RUN: %parses %s
// The algebra of a renderer's kernel.
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

static_assert(sizeof(glm::vec3) == 12 && sizeof(glm::mat3x2) == 24, "");

__global__ void project(const float *points, glm::quat turn, glm::mat3x2 lens, glm::vec2 *image) {
  __shared__ glm::vec3 tile[32];
  tile[threadIdx.x] = turn * glm::make_vec3(points + 3 * threadIdx.x) + 0.5f * glm::vec3(1);
  const glm::mat3 rotation = glm::mat3_cast(glm::normalize(turn));
  const glm::mat2 spread = lens * rotation * glm::transpose(lens);
  image[threadIdx.x] += spread * (lens * tile[0]) / glm::dot(tile[0], tile[1]);
  image[0] = {spread[0][1], glm::length(glm::cross(tile[0], -tile[1]))};
}
