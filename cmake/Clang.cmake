# Finds LLVM and Clang, or stops with a message that says what is missing.
set(LAUNCHLINT_LLVM 22 CACHE STRING "LLVM's major version, 18 to 22; below 22 only the clang-tidy plugin is built")
if(NOT LAUNCHLINT_LLVM MATCHES "^(18|19|20|21|22)$")
  message(FATAL_ERROR "launchlint builds for LLVM 18 to 22, not for '${LAUNCHLINT_LLVM}'.")
endif()
string(COMPARE NOTEQUAL ${LAUNCHLINT_LLVM} 22 LAUNCHLINT_PLUGIN_ONLY)
set(LAUNCHLINT_HINT "On Debian or Ubuntu, install llvm-${LAUNCHLINT_LLVM}-dev and libclang-${LAUNCHLINT_LLVM}-dev, "
  "and for the command libclang-cpp22-dev. Elsewhere, pass -DLLVM_DIR=<prefix>/lib/cmake/llvm.")

find_package(LLVM CONFIG QUIET HINTS /usr/lib/llvm-${LAUNCHLINT_LLVM})
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "launchlint needs LLVM ${LAUNCHLINT_LLVM}, and none was found. " ${LAUNCHLINT_HINT})
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL LAUNCHLINT_LLVM)
  message(FATAL_ERROR "launchlint needs LLVM ${LAUNCHLINT_LLVM}, but ${LLVM_DIR} has LLVM "
    "${LLVM_PACKAGE_VERSION}. The plugin alone builds for LLVM 18 to 22, with -DLAUNCHLINT_LLVM=N. " ${LAUNCHLINT_HINT})
endif()

# Clang's own CMake package asks for gRPC and for every tool, so its libraries are found one by one.
find_library(CLANG_CPP_LIBRARY NAMES clang-cpp libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_library(CLANG_TIDY_LIBRARY clangTidy PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_path(CLANG_TIDY_HEADERS clang-tidy/ClangTidyCheck.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT CLANG_TIDY_HEADERS OR NOT (LAUNCHLINT_PLUGIN_ONLY OR (CLANG_CPP_LIBRARY AND CLANG_TIDY_LIBRARY)))
  message(FATAL_ERROR "LLVM is in ${LLVM_INSTALL_PREFIX}, but Clang's and clang-tidy's libraries and headers "
    "are not. " ${LAUNCHLINT_HINT})
endif()
set(CLANG_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
