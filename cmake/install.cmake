# A host can export a target that links simdact only if simdact is exported too.
include(GNUInstallDirs)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/simdact)

install(TARGETS simdact EXPORT simdact INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT simdact NAMESPACE simdact:: FILE simdactConfig.cmake DESTINATION ${package_directory})
export(EXPORT simdact NAMESPACE simdact:: FILE simdactConfig.cmake)

set(VERSION ${PROJECT_VERSION})
configure_file(cmake/simdactConfigVersion.cmake.in simdactConfigVersion.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/simdactConfigVersion.cmake DESTINATION ${package_directory})

# Joining the inline header into one file would need Python, so its parts are installed beside it.
file(READ include/simdact_inline.h inline_header)
string(REPLACE "../kernels/lanes/" "simdact/lanes/" inline_header "${inline_header}")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/installed/simdact_inline.h CONTENT "${inline_header}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/simdact_inline.h)
install(FILES include/simdact.h ${PROJECT_BINARY_DIR}/installed/simdact_inline.h TYPE INCLUDE)
install(DIRECTORY kernels/lanes DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/simdact FILES_MATCHING PATTERN "*.h")
