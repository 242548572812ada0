if peers != '' and fs.exists(peers / 'include/ggml.h')
  ggml = declare_dependency(
    compile_args: '-isystem' + peers / 'include',
    dependencies: [cc.find_library('ggml-base', dirs: peers / 'lib'), cc.find_library('ggml-cpu', dirs: peers / 'lib')],
  )
  compare_with_ggml = executable(
    'compare-with-ggml',
    'simdact_ggml.c',
    '../../tests/peers/ggml_cases.c',
    '../../tests/peers/ggml_compare.c',
    dependencies: [simdact_static_dep, ggml, libm],
  )
  test('the ggml operators', compare_with_ggml, suite: 'peers', timeout: 300)
endif
