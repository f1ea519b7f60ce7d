// Stands for each of hipCUB's headers.
#pragma once
#include "cub.h"

namespace hipcub {
using namespace cub;
}
