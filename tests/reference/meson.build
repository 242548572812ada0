# Shared by the tests and the benchmarks.
reference_dep = declare_dependency(
  link_with: static_library(
    'reference',
    'bounds.c',
    'formats.c',
    'long_double.c',
    '../support/random.c',
    c_args: '-fno-strict-aliasing',
    include_directories: public_headers,
    build_by_default: false,
  ),
  dependencies: libm,
)
