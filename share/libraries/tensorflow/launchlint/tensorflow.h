// launchlint's own declarations of TensorFlow's interface for custom operators,
// which stand for every header under tensorflow/. Nothing can be built with
// them.
#pragma once
#pragma clang system_header

// Operators rely on TensorFlow to include these.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "tensorflow/gpu.h"
#include "tensorflow/kernels.h"
#include "tensorflow/registry.h"

#define TF_MAJOR_VERSION 2
#define TF_MINOR_VERSION 15
#define TF_PATCH_VERSION 0
#define TF_PREDICT_TRUE(...) (__VA_ARGS__)
#define TF_PREDICT_FALSE(...) (__VA_ARGS__)
#define TF_DISALLOW_COPY_AND_ASSIGN(Class)                                     \
  Class(const Class &) = delete;                                               \
  void operator=(const Class &) = delete
