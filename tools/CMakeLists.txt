file(GLOB Sources CONFIGURE_DEPENDS launchlint/*.cpp)
add_executable(launchlint ${Sources})
target_link_libraries(launchlint PRIVATE LaunchLintServer)
target_precompile_headers(launchlint REUSE_FROM LaunchLintHeaders)
install(TARGETS launchlint)

if(LAUNCHLINT_CLANGD)
  add_subdirectory(launchlint-clangd)
endif()
