if peers == ''
  test('against the peers', find_program('sh'), args: ['-c', 'echo "not installed"; exit 77'], suite: 'peers')
endif
test('a required instruction set', find_program('required_isa.sh'), suite: 'integration')
if kind != 'both' or get_option('b_sanitize') != 'none'
  subdir_done()
endif

test('the shared library', find_program('library.sh'), args: [shared, meson.project_version()], suite: 'integration')
test(
  'the manual\'s snippets',
  find_program('../manual/check.py'),
  args: [shared, peers == '' ? [] : ['--peers', peers_python.full_path()]],
  suite: 'integration',
  timeout: 300,
)
foreach script : ['autograd', 'onnx_conformance']
  test(script, peers_python, args: [files('../peers' / script + '.py'), shared], suite: 'peers', timeout: 300)
endforeach

# The other builds are compared with what this one gives.
every_call = executable('every-call', 'every_call.c', c_args: posix, dependencies: [simdact_static_dep, dependency('threads')])
whole = custom_target(output: 'whole.txt', command: every_call, capture: true, build_by_default: true)

# The limits are stated for one compiler.
if get_option('optimization') == '2' and cc.get_id() == 'gcc' and cc.version().startswith('12.') and cpu == 'x86_64'
  test('the sizes', find_program('sizes.sh'), args: [shared, archive, whole], suite: 'integration', timeout: 300)
endif
directed = executable(
  'every-call-directed',
  'every_call.c',
  'directed_rounding.c',
  c_args: posix,
  dependencies: [simdact_static_dep, libm, dependency('threads')],
)
foreach mode : ['downward', 'upward', 'toward_zero']
  test('rounding ' + mode, find_program('sh'), args: ['-c', '"$0" | diff - "$1"', directed, whole], env: {'ROUNDING': mode}, suite: 'integration', timeout: 300)
endforeach
test('configuring', find_program('configure.sh'), suite: 'integration', timeout: 300)
test('the stack', find_program('sh'), args: ['-c', '"$0" 48 >/dev/null', every_call], suite: 'integration', timeout: 300)

foreach build, suite : {'unoptimised': 'integration', 'optimised': 'slow', 'levels': 'slow', 'memory': 'slow'}
  test('two files, ' + build, find_program('two_files.sh'), args: [build, whole], suite: suite, timeout: 900, priority: 1)
endforeach
foreach way : ['meson_install', 'meson_subproject', 'cmake_install', 'cmake_fetch']
  foreach compiler : ['gcc', 'clang-19']
    test(f'@way@ with @compiler@', find_program('ways_in.sh'), args: [way, compiler, whole], suite: 'slow', timeout: 900)
  endforeach
endforeach
