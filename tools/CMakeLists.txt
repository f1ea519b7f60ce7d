file(GLOB Sources CONFIGURE_DEPENDS launchlint/*.cpp)
add_library(LaunchLintMain OBJECT ${Sources})
target_link_libraries(LaunchLintMain PUBLIC LaunchLintServer)
target_precompile_headers(LaunchLintMain REUSE_FROM LaunchLintHeaders)

add_executable(launchlint)
target_link_libraries(launchlint PRIVATE LaunchLintMain)
install(TARGETS launchlint)

add_subdirectory(standalone EXCLUDE_FROM_ALL)
if(LAUNCHLINT_CLANGD)
  add_subdirectory(launchlint-clangd)
endif()
