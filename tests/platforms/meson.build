# Platforms that Meson does not build for here. Each takes the two-file form.
test('WebAssembly', find_program('webassembly.sh'), args: answers, suite: 'slow', timeout: 900)
test('compiling for macOS', find_program('apple.sh'), args: get_option('zig'), suite: 'slow', timeout: 900)
test('compiling as clang-cl', find_program('msvc_abi.sh'), suite: 'slow', timeout: 300)
