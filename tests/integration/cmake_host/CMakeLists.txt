# An engine that embeds simdact, builds with fast math and strict warnings, and exports a library.
cmake_minimum_required(VERSION 3.18)
project(host C)
add_compile_options(-O2 -fno-fast-math -Ofast)
add_link_options(-O2 -Ofast)

include(FetchContent)
FetchContent_Declare(simdact GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(simdact)
target_compile_options(simdact PRIVATE -Wall -Wextra -Wdouble-promotion -Werror)

add_library(engine STATIC ${MAIN})
target_compile_definitions(engine PRIVATE main=engine_main)
target_link_libraries(engine PUBLIC simdact::simdact)
add_executable(user ${MAIN})
target_link_libraries(user PRIVATE simdact::simdact)

add_executable(inline-user ../inline_user.c)
target_compile_options(inline-user PRIVATE "SHELL:-O1 -fno-fast-math")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(inline-user PRIVATE -mavx2 -mfma)
endif()
target_link_libraries(inline-user PRIVATE simdact::simdact)

install(TARGETS user)
install(TARGETS engine EXPORT engine)
install(EXPORT engine DESTINATION share)
export(EXPORT engine FILE engine.cmake)
