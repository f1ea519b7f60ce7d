# find_package(LaunchLint) gives LaunchLint_EXECUTABLE, LaunchLint_PLUGIN and
#
#   launchlint_add_target(<name> [ALL] [PATHS <path>...] [ARGS <argument>...])
#
# which adds a target that lints PATHS (by default the calling folder) with this
# build's compile commands.
get_filename_component(LaunchLint_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(LaunchLint_EXECUTABLE "${LaunchLint_PREFIX}/bin/launchlint" CACHE INTERNAL "")
set(LaunchLint_PLUGIN "${LaunchLint_PREFIX}/lib/LaunchLint.so" CACHE INTERNAL "")

function(launchlint_export_commands Folder)
  get_property(Targets DIRECTORY "${Folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(Target IN LISTS Targets)
    get_target_property(Type ${Target} TYPE)
    if(NOT Type MATCHES "INTERFACE_LIBRARY|UTILITY")
      set_target_properties(${Target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
      set_target_properties(${ARGN} PROPERTIES LAUNCHLINT_DATABASE "-p=${CMAKE_BINARY_DIR}")
    endif()
  endforeach()
  get_property(Folders DIRECTORY "${Folder}" PROPERTY SUBDIRECTORIES)
  foreach(Inner IN LISTS Folders)
    launchlint_export_commands("${Inner}" ${ARGN})
  endforeach()
endfunction()

function(launchlint_add_target Name)
  cmake_parse_arguments(PARSE_ARGV 1 Lint "ALL" "" "PATHS;ARGS")
  if(NOT Lint_PATHS)
    set(Lint_PATHS "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  set(All "")
  if(Lint_ALL)
    set(All ALL)
  endif()
  add_custom_target(${Name} ${All}
    COMMAND "${LaunchLint_EXECUTABLE}" "$<TARGET_PROPERTY:${Name},LAUNCHLINT_DATABASE>" ${Lint_ARGS} ${Lint_PATHS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  # Only these generators write a database, and only once all targets are known.
  if(CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL launchlint_export_commands [[${CMAKE_SOURCE_DIR}]] ${Name})")
  endif()
endfunction()
