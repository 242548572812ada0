# For FetchContent and add_subdirectory: the library alone. Meson tests and installs it.
cmake_minimum_required(VERSION 3.18)
file(STRINGS include/simdact.h version REGEX "define SIMDACT_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(simdact VERSION ${version} LANGUAGES C)

option(SIMDACT_SLEEF "Vector f64 kernels, if SLEEF is found" ON)

file(STRINGS kernels/sources.txt sources)
list(TRANSFORM sources PREPEND kernels/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels/sources.txt)

add_library(simdact ${sources})
add_library(simdact::simdact ALIAS simdact)
target_include_directories(simdact PUBLIC include)
set_target_properties(simdact PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL SIMDACT_BUILD_SHARED
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF
  VERSION ${PROJECT_VERSION}
  SOVERSION 0)

# These follow the host project's flags, and so undo its -O0 or -ffast-math.
if(MSVC)
  target_compile_options(simdact PRIVATE /fp:precise)
else()
  set(strict_math -O2 -fno-fast-math $<$<C_COMPILER_ID:GNU>:-fno-unsafe-math-optimizations>)
  target_compile_options(simdact PRIVATE ${strict_math} -fno-math-errno)
  target_link_options(simdact PRIVATE ${strict_math})
  target_link_libraries(simdact PRIVATE m)
endif()

find_library(SIMDACT_SLEEF_LIBRARY sleef)
if(SIMDACT_SLEEF AND SIMDACT_SLEEF_LIBRARY)
  target_compile_definitions(simdact PRIVATE SIMDACT_SLEEF)
  target_link_libraries(simdact PRIVATE ${SIMDACT_SLEEF_LIBRARY})
endif()
