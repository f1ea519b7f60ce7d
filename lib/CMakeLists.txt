# Makes a static library of the sources in some folders.
function(launchlint_library Name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB Sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${Name} STATIC ${Sources})
  target_link_libraries(${Name} PUBLIC LaunchLintFlags)
  target_precompile_headers(${Name} REUSE_FROM LaunchLintHeaders)
endfunction()

# Clang's AST headers are most of each file's compile time.
file(CONFIGURE OUTPUT Headers.cpp CONTENT "")
add_library(LaunchLintHeaders OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
target_link_libraries(LaunchLintHeaders PRIVATE LaunchLintFlags)
target_precompile_headers(LaunchLintHeaders PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Analysis/CFG.h>
  <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h> <llvm/IR/ConstantRange.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)

launchlint_library(LaunchLintCore Platform Symbolic Program Engine Models Facts Fix Rules Summary Analysis)

launchlint_library(LaunchLintConfig Config)
target_link_libraries(LaunchLintConfig PUBLIC LaunchLintCore)

launchlint_library(LaunchLintTidy Tidy)
target_link_libraries(LaunchLintTidy PUBLIC LaunchLintConfig)

# It links no LLVM library: clang-tidy supplies every symbol when it loads this.
add_library(LaunchLint MODULE ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
target_link_libraries(LaunchLint PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,LaunchLintTidy>")
set_target_properties(LaunchLint PROPERTIES PREFIX "" INSTALL_RPATH "")
install(TARGETS LaunchLint LIBRARY DESTINATION lib)

launchlint_library(LaunchLintCommand Command)
target_link_libraries(LaunchLintCommand PUBLIC LaunchLintConfig)
set_source_files_properties(Command/Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "LAUNCHLINT_VERSION=\"${PROJECT_VERSION}\";LAUNCHLINT_RESOURCE_DIR=\"${CLANG_RESOURCE_DIR}\"")

launchlint_library(LaunchLintProject Frontend Project Output)
target_link_libraries(LaunchLintProject PUBLIC LaunchLintCommand ${CLANG_TIDY_LIBRARY} ${CLANG_CPP_LIBRARY} LLVM)
