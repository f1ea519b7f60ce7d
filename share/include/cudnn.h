// cuDNN's classic interface, of version 8.
#pragma once
#include "launchlint/declare.h"
#include <cuda_runtime.h>

#define CUDNN_MAJOR 8
#define CUDNN_MINOR 9
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION 8900
#define CUDNN_BN_MIN_EPSILON 0.0
#define CUDNN_LRN_MAX_N 16

typedef struct cudnnContext *cudnnHandle_t;
LAUNCHLINT_HANDLES(cudnnTensorDescriptor_t, cudnnFilterDescriptor_t,
                   cudnnConvolutionDescriptor_t, cudnnPoolingDescriptor_t,
                   cudnnActivationDescriptor_t, cudnnLRNDescriptor_t,
                   cudnnDropoutDescriptor_t)
typedef enum {
  CUDNN_STATUS_SUCCESS,
  CUDNN_STATUS_NOT_INITIALIZED,
  CUDNN_STATUS_ALLOC_FAILED,
  CUDNN_STATUS_BAD_PARAM,
  CUDNN_STATUS_INTERNAL_ERROR,
  CUDNN_STATUS_INVALID_VALUE,
  CUDNN_STATUS_ARCH_MISMATCH,
  CUDNN_STATUS_MAPPING_ERROR,
  CUDNN_STATUS_EXECUTION_FAILED,
  CUDNN_STATUS_NOT_SUPPORTED,
  CUDNN_STATUS_LICENSE_ERROR,
  CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING,
  CUDNN_STATUS_RUNTIME_IN_PROGRESS,
  CUDNN_STATUS_RUNTIME_FP_OVERFLOW
} cudnnStatus_t;
typedef enum {
  CUDNN_DATA_FLOAT,
  CUDNN_DATA_DOUBLE,
  CUDNN_DATA_HALF,
  CUDNN_DATA_INT8,
  CUDNN_DATA_INT32,
  CUDNN_DATA_BFLOAT16 = 9
} cudnnDataType_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC } cudnnTensorFormat_t;
typedef enum {
  CUDNN_DEFAULT_MATH,
  CUDNN_TENSOR_OP_MATH,
  CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION,
  CUDNN_FMA_MATH
} cudnnMathType_t;
typedef enum {
  CUDNN_NOT_PROPAGATE_NAN,
  CUDNN_PROPAGATE_NAN
} cudnnNanPropagation_t;
typedef enum {
  CUDNN_ACTIVATION_SIGMOID,
  CUDNN_ACTIVATION_RELU,
  CUDNN_ACTIVATION_TANH,
  CUDNN_ACTIVATION_CLIPPED_RELU,
  CUDNN_ACTIVATION_ELU,
  CUDNN_ACTIVATION_IDENTITY
} cudnnActivationMode_t;
typedef enum {
  CUDNN_POOLING_MAX,
  CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING,
  CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING,
  CUDNN_POOLING_MAX_DETERMINISTIC
} cudnnPoolingMode_t;
typedef enum {
  CUDNN_SOFTMAX_FAST,
  CUDNN_SOFTMAX_ACCURATE,
  CUDNN_SOFTMAX_LOG
} cudnnSoftmaxAlgorithm_t;
typedef enum {
  CUDNN_SOFTMAX_MODE_INSTANCE,
  CUDNN_SOFTMAX_MODE_CHANNEL
} cudnnSoftmaxMode_t;
typedef enum {
  CUDNN_BATCHNORM_PER_ACTIVATION,
  CUDNN_BATCHNORM_SPATIAL,
  CUDNN_BATCHNORM_SPATIAL_PERSISTENT
} cudnnBatchNormMode_t;
typedef enum { CUDNN_LRN_CROSS_CHANNEL_DIM1 } cudnnLRNMode_t;
typedef enum { CUDNN_DIVNORM_PRECOMPUTED_MEANS } cudnnDivNormMode_t;
typedef enum {
  CUDNN_CONVOLUTION,
  CUDNN_CROSS_CORRELATION
} cudnnConvolutionMode_t;
typedef enum {
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_DIRECT,
  CUDNN_CONVOLUTION_FWD_ALGO_FFT,
  CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD,
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED,
  CUDNN_CONVOLUTION_FWD_ALGO_COUNT
} cudnnConvolutionFwdAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_0,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_1
} cudnnConvolutionBwdDataAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1
} cudnnConvolutionBwdFilterAlgo_t;
typedef struct {
  cudnnConvolutionFwdAlgo_t algo;
  cudnnStatus_t status;
  float time;
  size_t memory;
} cudnnConvolutionFwdAlgoPerf_t;
typedef struct {
  cudnnConvolutionBwdDataAlgo_t algo;
  cudnnStatus_t status;
  float time;
  size_t memory;
} cudnnConvolutionBwdDataAlgoPerf_t;
typedef struct {
  cudnnConvolutionBwdFilterAlgo_t algo;
  cudnnStatus_t status;
  float time;
  size_t memory;
} cudnnConvolutionBwdFilterAlgoPerf_t;

size_t cudnnGetVersion(void);
const char *cudnnGetErrorString(cudnnStatus_t);
LAUNCHLINT_ON_HOST(cudnnStatus_t, cudnnCreateTensorDescriptor,
                   cudnnDestroyTensorDescriptor, cudnnCreateFilterDescriptor,
                   cudnnDestroyFilterDescriptor,
                   cudnnCreateConvolutionDescriptor,
                   cudnnDestroyConvolutionDescriptor,
                   cudnnCreatePoolingDescriptor, cudnnDestroyPoolingDescriptor,
                   cudnnCreateActivationDescriptor,
                   cudnnDestroyActivationDescriptor, cudnnCreateLRNDescriptor,
                   cudnnDestroyLRNDescriptor, cudnnCreateDropoutDescriptor,
                   cudnnDestroyDropoutDescriptor, cudnnSetTensor4dDescriptor,
                   cudnnSetTensorNdDescriptor, cudnnSetFilter4dDescriptor,
                   cudnnSetFilterNdDescriptor, cudnnSetConvolution2dDescriptor,
                   cudnnSetConvolutionNdDescriptor, cudnnSetPooling2dDescriptor,
                   cudnnSetPoolingNdDescriptor, cudnnSetActivationDescriptor,
                   cudnnSetLRNDescriptor, cudnnSetDropoutDescriptor,
                   cudnnActivationForward, cudnnActivationBackward,
                   cudnnPoolingForward, cudnnPoolingBackward,
                   cudnnSoftmaxForward, cudnnSoftmaxBackward)
LAUNCHLINT_ON_HOST(
    cudnnStatus_t, cudnnLRNCrossChannelForward, cudnnLRNCrossChannelBackward,
    cudnnDivisiveNormalizationForward, cudnnDivisiveNormalizationBackward,
    cudnnDropoutForward, cudnnDropoutBackward, cudnnCreate, cudnnDestroy,
    cudnnSetStream, cudnnGetStream, cudnnSetTensor4dDescriptorEx,
    cudnnSetConvolutionMathType, cudnnSetConvolutionGroupCount, cudnnAddTensor,
    cudnnTransformTensor, cudnnConvolutionForward,
    cudnnConvolutionBiasActivationForward, cudnnConvolutionBackwardBias,
    cudnnConvolutionBackwardData, cudnnConvolutionBackwardFilter,
    cudnnGetConvolution2dForwardOutputDim, cudnnFindConvolutionForwardAlgorithm,
    cudnnBatchNormalizationForwardTraining,
    cudnnBatchNormalizationForwardInference, cudnnBatchNormalizationBackward,
    cudnnGetConvolutionForwardWorkspaceSize,
    cudnnGetConvolutionForwardAlgorithm_v7,
    cudnnGetConvolutionBackwardDataWorkspaceSize,
    cudnnGetConvolutionBackwardDataAlgorithm_v7,
    cudnnGetConvolutionBackwardFilterWorkspaceSize,
    cudnnGetConvolutionBackwardFilterAlgorithm_v7)
