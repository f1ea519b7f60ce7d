cmake_minimum_required(VERSION 3.25)
project(LaunchLint VERSION 0.3.0 DESCRIPTION "Static analyser for CUDA kernel launches" LANGUAGES C CXX)

include(GNUInstallDirs)
include(cmake/Clang.cmake)

option(LAUNCHLINT_TESTS "Build the tests" OFF)
option(LAUNCHLINT_ASSERTIONS "Check the invariants, whatever the build type" OFF)
option(LAUNCHLINT_CLANGD "Build launchlint-clangd if clangd's archives are at hand" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The build folder has the layout of an installation.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
# Otherwise CMake pads the path with an empty entry, which means the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

add_library(LaunchLintFlags INTERFACE)
target_include_directories(LaunchLintFlags INTERFACE include lib)
target_include_directories(LaunchLintFlags SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(LaunchLintFlags INTERFACE -Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti> -fno-exceptions -fPIC $<$<BOOL:${LAUNCHLINT_ASSERTIONS}>:-UNDEBUG>)

add_subdirectory(lib)
if(LAUNCHLINT_PLUGIN_ONLY)
  return()
endif()
add_subdirectory(share)
add_subdirectory(tools)
if(LAUNCHLINT_TESTS)
  add_subdirectory(test)
endif()
include(cmake/Packaging.cmake)
