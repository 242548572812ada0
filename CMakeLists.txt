# For FetchContent and add_subdirectory: the library alone. Meson builds the tests.
cmake_minimum_required(VERSION 3.18)
file(STRINGS include/simdact.h version REGEX "define SIMDACT_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(simdact VERSION ${version} LANGUAGES C)

option(SIMDACT_SLEEF "Vector f64 kernels, if SLEEF is found" ON)
option(SIMDACT_INSTALL "Install the library, its headers and its CMake package" ON)

file(STRINGS kernels/sources.txt sources)
list(TRANSFORM sources PREPEND kernels/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels/sources.txt)

add_library(simdact ${sources})
add_library(simdact::simdact ALIAS simdact)
target_include_directories(simdact PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(simdact PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL SIMDACT_BUILD_SHARED
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF
  VERSION ${PROJECT_VERSION}
  SOVERSION 0)

include(cmake/parts.cmake)

# These follow the host project's flags, and so undo its -O0, -ffast-math or -Ofast. SHELL keeps
# CMake from dropping a flag that the host gave too.
if(MSVC)
  # A debug build's run-time checks cannot go with optimisation. The change stays in this directory.
  foreach(flags CMAKE_C_FLAGS CMAKE_C_FLAGS_DEBUG)
    string(REGEX REPLACE "[-/]RTC[1csu]+" "" ${flags} "${${flags}}")
  endforeach()
  target_compile_options(simdact PRIVATE "SHELL:/O2 /Ob2 /fp:precise /Gy /Gw")
  set(libm "")
else()
  set(strict_math "-O2 -fno-fast-math")
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    string(APPEND strict_math " -fno-unsafe-math-optimizations")
  endif()
  target_compile_options(simdact PRIVATE
    "SHELL:${strict_math} -fno-math-errno -ffunction-sections -fdata-sections")
  set(libm m)
  target_link_libraries(simdact PRIVATE ${libm})
  # Fast math would link start-up code that flushes subnormals in whoever loads the library. Only
  # the list of libraries comes after every flag of the host's.
  if(BUILD_SHARED_LIBS)
    target_link_libraries(simdact PRIVATE "${strict_math}")
  endif()
endif()

find_library(SIMDACT_SLEEF_LIBRARY sleef)
if(SIMDACT_SLEEF AND SIMDACT_SLEEF_LIBRARY)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
  try_compile(SIMDACT_SLEEF_IS_WHOLE ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/cmake/sleef_probe.c
    LINK_LIBRARIES ${SIMDACT_SLEEF_LIBRARY} ${libm})
  if(SIMDACT_SLEEF_IS_WHOLE)
    target_compile_definitions(simdact PRIVATE SIMDACT_SLEEF)
    target_link_libraries(simdact PRIVATE ${SIMDACT_SLEEF_LIBRARY})
  else()
    message(WARNING "SLEEF lacks a function of cmake/sleef_probe.c, so f64 will be scalar.")
  endif()
endif()

if(SIMDACT_INSTALL)
  include(cmake/install.cmake)
endif()
