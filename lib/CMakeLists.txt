# Headers are most of each file's compile time.
file(CONFIGURE OUTPUT Headers.cpp CONTENT "")
function(launchlint_headers Name)
  add_library(${Name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
  target_link_libraries(${Name} PRIVATE LaunchLintFlags)
  target_precompile_headers(${Name} PRIVATE <llvm/ADT/DenseSet.h> <llvm/ADT/MapVector.h> <llvm/ADT/SetVector.h>
    <llvm/ADT/SmallPtrSet.h> <llvm/ADT/SmallVectorExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
    <llvm/IR/ConstantRange.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h> <deque> <map> <set> ${ARGN})
endfunction()
launchlint_headers(LaunchLintHeaders)
launchlint_headers(LaunchLintClangHeaders <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Analysis/CFG.h> <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h>)

# Makes a static library of one folder. It may include only the folders that it
# names, and those that they may; a test holds that.
function(launchlint_layer Folder)
  file(GLOB Sources CONFIGURE_DEPENDS ${Folder}/*.cpp)
  list(TRANSFORM ARGN PREPEND LaunchLint)
  add_library(LaunchLint${Folder} STATIC ${Sources})
  target_link_libraries(LaunchLint${Folder} PUBLIC LaunchLintFlags ${ARGN})
  target_precompile_headers(LaunchLint${Folder} REUSE_FROM ${Headers})
endfunction()

set(Headers LaunchLintHeaders)
launchlint_layer(Support)
launchlint_layer(Platform Support)
launchlint_layer(Symbolic Support)
launchlint_layer(IR Platform Symbolic)
launchlint_layer(Link IR)
launchlint_layer(Engine Link)
launchlint_layer(Models Engine)
launchlint_layer(Facts Models)
launchlint_layer(Fix Facts)
launchlint_layer(Rules Fix)
launchlint_layer(Analysis Rules)

set(Headers LaunchLintClangHeaders)
launchlint_layer(Syntax IR)
launchlint_layer(Lower Syntax)
launchlint_layer(Config Analysis)
launchlint_layer(Tidy Config Lower)

# It links no LLVM library: clang-tidy supplies every symbol when it loads this.
add_library(LaunchLint MODULE ${CMAKE_CURRENT_BINARY_DIR}/Headers.cpp)
target_link_libraries(LaunchLint PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,LaunchLintTidy>")
set_target_properties(LaunchLint PROPERTIES PREFIX "" INSTALL_RPATH "")
install(TARGETS LaunchLint LIBRARY DESTINATION lib)
if(LAUNCHLINT_PLUGIN_ONLY)
  return()
endif()

launchlint_layer(Command Config)
launchlint_layer(Text Command)
launchlint_layer(Parse Lower Text)
launchlint_layer(Workspace Parse)
launchlint_layer(Store Workspace)
launchlint_layer(Driver Store)
launchlint_layer(Output Driver)
launchlint_layer(Server Output)

set_source_files_properties(Command/Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "LAUNCHLINT_VERSION=\"${PROJECT_VERSION}\";LAUNCHLINT_RESOURCE_DIR=\"${CLANG_RESOURCE_DIR}\"")
target_link_libraries(LaunchLintParse INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:LAUNCHLINT_STATIC>>>:${CLANG_TIDY_LIBRARY};${CLANG_CPP_LIBRARY};LLVM>")
