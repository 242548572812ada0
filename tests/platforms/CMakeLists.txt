# The suites with nothing but a C compiler, for MSVC. ANSWERS is tests/answers from a Meson build.
cmake_minimum_required(VERSION 3.18)
project(simdact_suites C)
set(CMAKE_C_STANDARD 11)
set(BUILD_SHARED_LIBS OFF) # The suites call hidden functions.
set(SIMDACT_SLEEF OFF CACHE BOOL "")
add_subdirectory(../.. simdact)

file(GLOB sources ../suites/*.c ../support/*.c)
add_executable(suites ${sources} ../reference/bounds.c ../reference/formats.c ../reference/long_double.c)
target_include_directories(suites PRIVATE minimal_check)
target_link_libraries(suites simdact::simdact)
if(NOT MSVC)
  target_compile_options(suites PRIVATE -fno-strict-aliasing)
  target_link_libraries(suites m)
endif()

enable_testing()
foreach(isa scalar avx2 avx512 neon)
  add_test(NAME ${isa} COMMAND suites ${isa} ${ANSWERS})
  set_tests_properties(${isa} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
