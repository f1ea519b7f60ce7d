# The command with nothing to load at run time. The target `standalone` packs it as a wheel and as an archive.
file(GLOB Archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
add_executable(launchlint-static NoSolver.cpp)
set_target_properties(launchlint-static PROPERTIES LAUNCHLINT_STATIC ON INSTALL_RPATH ""
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(launchlint-static PRIVATE LaunchLintMain)
# After everything that needs them, whatever the linker.
string(JOIN " " CMAKE_CXX_STANDARD_LIBRARIES -Wl,--start-group ${Archives} -Wl,--end-group -lz -lzstd)
target_link_options(launchlint-static PRIVATE -static -s LINKER:--gc-sections)

add_custom_target(standalone VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pack $<TARGET_FILE:launchlint-static> ${PROJECT_VERSION} ${CLANG_RESOURCE_DIR}
    ${PROJECT_BINARY_DIR})
