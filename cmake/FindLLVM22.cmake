# Finds LLVM and Clang 22, or stops with a message that says what is missing.
set(LAUNCHLINT_LLVM_MAJOR 22)
set(LAUNCHLINT_HINT "On Debian or Ubuntu, install llvm-22-dev, libclang-22-dev and libclang-cpp22-dev. "
  "Elsewhere, pass -DLLVM_DIR=<prefix>/lib/cmake/llvm.")

find_package(LLVM CONFIG QUIET HINTS /usr/lib/llvm-${LAUNCHLINT_LLVM_MAJOR})
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "launchlint needs LLVM ${LAUNCHLINT_LLVM_MAJOR}, and none was found. " ${LAUNCHLINT_HINT})
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL LAUNCHLINT_LLVM_MAJOR)
  message(FATAL_ERROR "launchlint needs LLVM ${LAUNCHLINT_LLVM_MAJOR}, but ${LLVM_DIR} has LLVM "
    "${LLVM_PACKAGE_VERSION}. Clang's C++ interface changes with every major version. " ${LAUNCHLINT_HINT})
endif()

# Clang's own CMake package asks for gRPC and for every tool, so its libraries are found one by one.
find_library(CLANG_CPP_LIBRARY NAMES clang-cpp libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_library(CLANG_TIDY_LIBRARY clangTidy PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_path(CLANG_TIDY_HEADERS clang-tidy/ClangTidyCheck.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT CLANG_CPP_LIBRARY OR NOT CLANG_TIDY_LIBRARY OR NOT CLANG_TIDY_HEADERS)
  message(FATAL_ERROR "LLVM is in ${LLVM_INSTALL_PREFIX}, but Clang's and clang-tidy's libraries and headers "
    "are not. " ${LAUNCHLINT_HINT})
endif()
set(CLANG_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
