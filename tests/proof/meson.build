tuned = [posix, '-march=native', '-fno-trapping-math', '-fno-math-errno']
sweep = static_library(
  'sweep',
  'oracle.c',
  'prove.c',
  'sweep.c',
  '../reference/multiprecision.c',
  c_args: tuned,
  dependencies: [test_deps, mpfr, sleef],
  override_options: 'optimization=3',
)
prove = executable('prove', link_whole: sweep, dependencies: [test_deps, mpfr, sleef])
test('a sample of the proof', prove, args: '4099', suite: 'proof', timeout: 900)

# In these programs, "scalar" is AVX-512's algorithms on stand-ins for its instructions.
stand_ins = []
foreach type, choice : {'f32': [], 'f32_fast': '-DFAST_TIER', 'bf16': '-DTYPE_BF16', 'f16': '-DTYPE_F16'}
  stand_ins += static_library(
    'stand_in_' + type,
    'stand_in/target.c',
    c_args: ['-march=native', '-fno-math-errno', '-DTARGET=scalar_' + type, choice],
    include_directories: public_headers,
  ).extract_all_objects(recursive: false)
endforeach
stand_in = declare_dependency(sources: files('stand_in/estimate.c'), link_args: '-Wl,--allow-multiple-definition')

executable('prove-stand-in', objects: stand_ins, link_whole: sweep, dependencies: [stand_in, test_deps, mpfr, sleef])
stand_in_digest = executable('digest-stand-in', '../programs/digest.c', objects: stand_ins, dependencies: [stand_in, test_deps])
stand_in_suites = executable(
  'tests-stand-in',
  objects: [stand_ins, suites.extract_all_objects(recursive: false)],
  dependencies: [stand_in, test_deps, check],
)

foreach end : ['low', 'high']
  test(
    f'AVX-512\'s algorithms with a @end@ estimate',
    stand_in_suites,
    args: ['scalar', answers],
    env: {'STAND_IN_ESTIMATE': end, 'CK_RUN_CASE': 'accuracy'},
    suite: 'proof',
    timeout: 600,
  )
endforeach
if cpu == 'x86_64'
  test(
    'the stand-in matches AVX-512',
    find_program('same_digests.sh'),
    args: [cpu, 'scalar', stand_in_digest, cpu, 'avx512', digest],
    suite: 'proof',
    timeout: 900,
  )
endif
