# simdact_inline.h, with this build's compiler. GCC contracts products and sums by default in GNU C and
# in C++, but not in ISO C.
ways = {
  'c_unoptimised': ['-std=c11', '-O0'],
  'c_optimised': ['-std=gnu11', '-O2'],
  'cpp_unoptimised': ['-xc++', '-std=c++17', '-O0'],
  'cpp_optimised': ['-xc++', '-std=c++17', '-O2'],
}
targets = {
  'x86_64': {
    'avx2': {'flags': ['-mavx2', '-mfma'], 'lanes': ['8']},
    'avx512': {'flags': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'], 'lanes': ['8', '16']},
  },
  'aarch64': {'neon': {'flags': [], 'lanes': ['4']}},
}.get(cpu, {})

foreach isa, target : targets
  warnings = ['-Wall', '-Wextra', '-pedantic', '-Werror']
  builds = []
  foreach way, flags : ways
    builds += static_library(
      f'@isa@_@way@',
      'functions.c',
      c_args: [flags, target['flags'], '-DLIST=' + way, warnings],
      include_directories: public_headers,
      override_options: 'c_std=none',
    )
  endforeach
  compare = executable('compare-' + isa, 'compare.c', link_with: builds, dependencies: test_deps)
  test(
    'inline functions on ' + isa,
    run_on_isa,
    args: [cpu, isa, compare.full_path(), target['lanes']],
    depends: compare,
    suite: 'inline',
    timeout: 900,
  )
  # AVX-512's flags bring in the AVX2 functions too.
  if isa != 'avx2'
    test('the inline header\'s manners', find_program('manners.sh'), args: [cc.cmd_array(), target['flags']], suite: 'inline', timeout: 300)
  endif
endforeach
