find_package(GTest REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
set(Lib ${PROJECT_SOURCE_DIR}/lib)
find_program(NVCC nvcc PATHS /usr/local/cuda/bin)
find_path(OCCUPANCY_HEADER cuda_occupancy.h PATHS /usr/local/cuda/include)

file(GLOB Sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(UnitTests ${Sources})
target_link_libraries(UnitTests PRIVATE LaunchLintDriver GTest::gtest_main)
if(OCCUPANCY_HEADER)
  target_include_directories(UnitTests SYSTEM PRIVATE ${OCCUPANCY_HEADER})
endif()

# It needs no LLVM at run time, so it can be copied to a machine with a GPU.
find_library(CUDART cudart_static PATHS /usr/local/cuda/lib64)
if(NVCC AND CUDART)
  foreach(Part probe misuse)
    add_custom_command(OUTPUT ${Part}.o DEPENDS device/${Part}.cu device/Probe.h device/Misuse.h
      COMMAND ${NVCC} -arch=all-major -Xcompiler -fPIC -c ${CMAKE_CURRENT_SOURCE_DIR}/device/${Part}.cu -o ${Part}.o)
  endforeach()
  add_executable(DeviceTests device/DeviceTest.cpp device/MisuseTest.cpp probe.o misuse.o ${Lib}/Platform/Target.cpp
    ${Lib}/Platform/Occupancy.cpp)
  target_link_libraries(DeviceTests PRIVATE LaunchLintFlags GTest::gtest_main ${CUDART}
    ${LLVM_LIBRARY_DIR}/libLLVMSupport.a ${LLVM_LIBRARY_DIR}/libLLVMDemangle.a)
  target_link_options(DeviceTests PRIVATE LINKER:--gc-sections)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(ParserFuzzer EXCLUDE_FROM_ALL fuzz/ParserFuzzer.cpp ${Lib}/Command/CompileCommand.cpp ${Lib}/Command/Words.cpp
    ${Lib}/Command/Database.cpp ${Lib}/Command/FindCuda.cpp
    ${Lib}/Config/Baseline.cpp ${Lib}/Config/Paths.cpp ${Lib}/Command/Libraries.cpp
    ${Lib}/Text/Chevrons.cpp ${Lib}/Text/Condition.cpp ${Lib}/Text/Outline.cpp ${Lib}/Text/RawTokens.cpp
    ${Lib}/Platform/Resources.cpp ${Lib}/Platform/RuntimeCalls.cpp ${Lib}/Platform/Target.cpp)
  set(Sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  # What it does not call may need the rest of the program.
  target_compile_options(ParserFuzzer PRIVATE ${Sanitizers} -O1 -UNDEBUG -ffunction-sections)
  target_link_options(ParserFuzzer PRIVATE ${Sanitizers} LINKER:--gc-sections)
  target_link_libraries(ParserFuzzer PRIVATE LaunchLintFlags ${CLANG_CPP_LIBRARY} LLVM)
endif()
