# The installed package, and its archive. Neither depends on the machine or on where it lies.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/ferry)

configure_file(cmake/ferry-config.cmake.in package/ferry-config.cmake @ONLY)
write_basic_package_version_file(package/ferry-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)

install(TARGETS ferry EXPORT ferry-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT ferry-targets NAMESPACE ferry:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/package/ferry-config.cmake
              ${PROJECT_BINARY_DIR}/package/ferry-config-version.cmake
              cmake/ferry-requirements.cmake
        DESTINATION ${package_folder})
install(DIRECTORY include/ferry DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# With the examples, because the manual links to them.
set(manual_folder ${CMAKE_INSTALL_DATADIR}/doc/ferry)
install(FILES README.md DESTINATION ${manual_folder})
install(DIRECTORY doc examples DESTINATION ${manual_folder} FILES_MATCHING REGEX "\\.(md|svg|cpp|cu|py)$"
        PATTERN __pycache__ EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ferry-${PROJECT_VERSION})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
