foreach(Name clangdMain clangDaemonTweaks clangDaemon clangdSupport clangIncludeCleaner)
  find_library(${Name}_LIBRARY ${Name} PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
  if(NOT ${Name}_LIBRARY)
    message(STATUS "launchlint-clangd is left out: ${LLVM_LIBRARY_DIR} has no lib${Name}.a")
    return()
  endif()
endforeach()
file(GLOB TidyArchives ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a ${LLVM_LIBRARY_DIR}/libclangTidyUtils.a
  ${LLVM_LIBRARY_DIR}/libclangQuery.a)

# The calls that Main.cpp intercepts, as macro=symbol.
set(String NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)
set(Wrapped
  IS_FAST_CHECK=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  PROVIDE_CONFIG=_ZN5clang6clangd19provideClangdConfigEv
  DIAGNOSTICS_TO_JSON=_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE
  RESOURCES_PATH=_ZN5clang16GetResourcesPathB5cxx11EPKcPv
  LOAD_DATABASE=_ZN5clang7tooling23JSONCompilationDatabase14loadFromBufferEN4llvm9StringRefER${String}NS0_21JSONCommandLineSyntaxE
  CREATE_INVOCATION=_ZN5clang16createInvocationEN4llvm8ArrayRefIPKcEENS_23CreateInvocationOptionsE
  BUILD_PREAMBLE=_ZN5clang19PrecompiledPreamble5BuildERKNS_18CompilerInvocationEPKN4llvm12MemoryBufferENS_14PreambleBoundsENS4_18IntrusiveRefCntPtrINS_17DiagnosticsEngineEEENS9_INS4_3vfs10FileSystemEEESt10shared_ptrINS_22PCHContainerOperationsEEbNS4_9StringRefERNS_17PreambleCallbacksE)

add_executable(launchlint-clangd Main.cpp Commands.cpp)
set(Macros "")
foreach(Pair IN LISTS Wrapped)
  string(REGEX MATCH "(.*)=(.*)" Pair ${Pair})
  string(APPEND Macros "#define ${CMAKE_MATCH_1} \"${CMAKE_MATCH_2}\"\n")
  target_link_options(launchlint-clangd PRIVATE LINKER:--wrap=${CMAKE_MATCH_2})
endforeach()
file(CONFIGURE OUTPUT Symbols.h CONTENT "${Macros}")
target_include_directories(launchlint-clangd PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(launchlint-clangd PRIVATE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,LaunchLintTidy,${clangDaemonTweaks_LIBRARY}>"
  "$<LINK_GROUP:RESCAN,${clangdMain_LIBRARY};${clangDaemon_LIBRARY};${clangdSupport_LIBRARY};${clangIncludeCleaner_LIBRARY};${TidyArchives}>"
  LaunchLintServer)
install(TARGETS launchlint-clangd)
