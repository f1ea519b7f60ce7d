include(CMakePackageConfigHelpers)
write_basic_package_version_file(LaunchLintConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/LaunchLintConfig.cmake ${PROJECT_BINARY_DIR}/LaunchLintConfigVersion.cmake
  DESTINATION lib/cmake/LaunchLint)
install(FILES README.md DESTINATION share/doc/launchlint)
install(DIRECTORY docs DESTINATION share/doc/launchlint)

foreach(Shell bash zsh fish)
  add_custom_command(OUTPUT completion.${Shell} DEPENDS launchlint
    COMMAND launchlint --completion ${Shell} > completion.${Shell})
endforeach()
add_custom_target(Completions ALL DEPENDS completion.bash completion.zsh completion.fish)
install(FILES ${PROJECT_BINARY_DIR}/completion.bash DESTINATION share/bash-completion/completions RENAME launchlint)
install(FILES ${PROJECT_BINARY_DIR}/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _launchlint)
install(FILES ${PROJECT_BINARY_DIR}/completion.fish DESTINATION share/fish/vendor_completions.d RENAME launchlint.fish)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME launchlint)
set(CPACK_PACKAGE_CONTACT "The launchlint project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds launches that the GPU will reject or run wrongly, with no GPU or toolkit.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Parsing needs Clang's own headers and a C++ library's; the plugin needs clang-tidy. libllvm22 is named, as
# dpkg-shlibdeps at times credits its library to llvm-22-dev, which owns a link to it, and then lists neither.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm22, clang-tidy-22, libclang-common-22-dev, libstdc++-12-dev | libstdc++-dev, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
