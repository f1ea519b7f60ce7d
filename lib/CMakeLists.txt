# Clang's AST headers are most of each file's compile time.
file(CONFIGURE OUTPUT Headers.cpp CONTENT "")
add_library(LaunchLintHeaders OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
target_link_libraries(LaunchLintHeaders PRIVATE LaunchLintFlags)
target_precompile_headers(LaunchLintHeaders PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Analysis/CFG.h>
  <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h> <llvm/IR/ConstantRange.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)

# Makes a static library of one folder. It may include only the folders that it
# names, and those that they may; a test holds that.
function(launchlint_layer Folder)
  file(GLOB Sources CONFIGURE_DEPENDS ${Folder}/*.cpp)
  list(TRANSFORM ARGN PREPEND LaunchLint)
  add_library(LaunchLint${Folder} STATIC ${Sources})
  target_link_libraries(LaunchLint${Folder} PUBLIC LaunchLintFlags ${ARGN})
  target_precompile_headers(LaunchLint${Folder} REUSE_FROM LaunchLintHeaders)
endfunction()

launchlint_layer(Support)
launchlint_layer(Platform Support)
launchlint_layer(Symbolic Support)
launchlint_layer(Summary Platform Symbolic)
launchlint_layer(Program Platform Symbolic)
launchlint_layer(Engine Program Summary)
launchlint_layer(Models Engine)
launchlint_layer(Facts Models)
launchlint_layer(Fix Facts)
launchlint_layer(Rules Fix)
launchlint_layer(Analysis Rules)
launchlint_layer(Config Analysis)
launchlint_layer(Tidy Config)

# It links no LLVM library: clang-tidy supplies every symbol when it loads this.
add_library(LaunchLint MODULE ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
target_link_libraries(LaunchLint PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,LaunchLintTidy>")
set_target_properties(LaunchLint PROPERTIES PREFIX "" INSTALL_RPATH "")
install(TARGETS LaunchLint LIBRARY DESTINATION lib)
if(LAUNCHLINT_PLUGIN_ONLY)
  return()
endif()

launchlint_layer(Command Config)
launchlint_layer(Frontend Command)
launchlint_layer(Project Frontend)
launchlint_layer(Output Project)
launchlint_layer(Server Output)

set_source_files_properties(Command/Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "LAUNCHLINT_VERSION=\"${PROJECT_VERSION}\";LAUNCHLINT_RESOURCE_DIR=\"${CLANG_RESOURCE_DIR}\"")
target_link_libraries(LaunchLintFrontend INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:LAUNCHLINT_STATIC>>>:${CLANG_TIDY_LIBRARY};${CLANG_CPP_LIBRARY};LLVM>")
