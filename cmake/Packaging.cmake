include(CMakePackageConfigHelpers)
write_basic_package_version_file(LaunchLintConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/LaunchLintConfig.cmake ${PROJECT_BINARY_DIR}/LaunchLintConfigVersion.cmake
  DESTINATION lib/cmake/LaunchLint)
install(FILES README.md DESTINATION share/doc/launchlint)
install(DIRECTORY docs DESTINATION share/doc/launchlint)

add_custom_command(OUTPUT completion/launchlint completion/_launchlint completion/launchlint.fish
  COMMAND ${CMAKE_COMMAND} -E make_directory completion
  COMMAND launchlint --completion bash > completion/launchlint
  COMMAND launchlint --completion zsh > completion/_launchlint
  COMMAND launchlint --completion fish > completion/launchlint.fish
  DEPENDS launchlint)
add_custom_target(Completions ALL DEPENDS completion/launchlint)
install(FILES ${PROJECT_BINARY_DIR}/completion/launchlint DESTINATION share/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/completion/_launchlint DESTINATION share/zsh/vendor-completions)
install(FILES ${PROJECT_BINARY_DIR}/completion/launchlint.fish DESTINATION share/fish/vendor_completions.d)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME launchlint)
set(CPACK_PACKAGE_CONTACT "The launchlint project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds launches that the GPU will reject or run wrongly, with no GPU or toolkit.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Parsing needs Clang's own headers and a C++ library's; the plugin needs clang-tidy.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-tidy-22, libclang-common-22-dev, libstdc++-12-dev | libstdc++-dev, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
