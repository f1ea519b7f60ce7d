// NVTX's marks and ranges for profilers.
#pragma once
#include "launchlint/declare.h"
#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE sizeof(nvtxEventAttributes_t)

typedef uint64_t nvtxRangeId_t;
LAUNCHLINT_HANDLES(nvtxDomainHandle_t, nvtxStringHandle_t)
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

LAUNCHLINT_ON_HOST(int, nvtxRangePush, nvtxRangePushA, nvtxRangePushEx,
                   nvtxRangePop, nvtxDomainRangePushEx, nvtxDomainRangePop)
LAUNCHLINT_ON_HOST(nvtxRangeId_t, nvtxRangeStart, nvtxRangeStartA,
                   nvtxRangeStartEx, nvtxDomainRangeStartEx)
LAUNCHLINT_ON_HOST(nvtxDomainHandle_t, nvtxDomainCreate, nvtxDomainCreateA)
LAUNCHLINT_ON_HOST(nvtxStringHandle_t, nvtxDomainRegisterStringA)
LAUNCHLINT_ON_HOST(void, nvtxMark, nvtxMarkA, nvtxMarkEx, nvtxRangeEnd,
                   nvtxDomainRangeEnd, nvtxDomainMarkEx, nvtxDomainDestroy,
                   nvtxNameCategoryA, nvtxNameOsThread, nvtxNameOsThreadA,
                   nvtxNameCudaDeviceA, nvtxNameCudaEventA, nvtxNameCudaStreamA,
                   nvtxNameCuStreamA)
