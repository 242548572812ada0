check = dependency('check', required: get_option('tests'), include_type: 'system')
mpfr = dependency('mpfr', required: meson.is_cross_build() ? false : get_option('tests'))
have_answers = get_option('answers') != '' or (mpfr.found() and not meson.is_cross_build())
if not check.found() or not have_answers
  subdir_done()
endif

# `meson test --setup all` adds the slow ones.
add_test_setup('quick', exclude_suites: 'slow', is_default: not meson.is_subproject())
add_test_setup('all')

test_deps = [reference_dep, simdact_static_dep]
cpu = host_machine.cpu_family()
on_linux = host_machine.system() == 'linux'

if get_option('answers') != ''
  answers = files(get_option('answers'))
else
  answers = custom_target(
    output: 'answers',
    input: 'worst_inputs.txt',
    command: [
      executable(
        'write-answers',
        'programs/write_answers.c',
        'reference/multiprecision.c',
        dependencies: [test_deps, mpfr],
      ),
      '@OUTPUT@',
      '@INPUT@',
    ],
    build_by_default: true,
  )
endif

suite_sources = []
foreach name : fs.read('suites/list.txt').split()
  suite_sources += 'suites' / name + '.c'
endforeach
suites = executable(
  'simdact-tests',
  suite_sources,
  'support/buffers.c',
  'support/expect.c',
  'support/main.c',
  c_args: ['-D_DEFAULT_SOURCE', '-fno-strict-aliasing', has_sleef ? '-DSIMDACT_SLEEF' : []],
  link_args: host_machine.system() == 'windows' ? ['-static', '-pthread'] : [], # for Check
  dependencies: [test_deps, check],
)
report_isa = executable('report-isa', 'programs/report_isa.c', dependencies: simdact_static_dep)
digest = executable('digest', 'programs/digest.c', dependencies: test_deps)
if not has_sleef
  test('vector f64 kernels', find_program('sh'), args: ['-c', 'echo "built without SLEEF"; exit 77'], suite: 'kernels')
endif

# run-on-isa brings in an emulator where the CPU lacks the instruction set.
run_on_isa = find_program('run-on-isa')
foreach isa : ['scalar'] + {'x86_64': ['avx2', 'avx512'], 'aarch64': ['neon']}.get(cpu, [])
  if on_linux
    test(
      isa,
      run_on_isa,
      args: [cpu, isa, suites.full_path(), isa, answers],
      depends: suites,
      suite: 'kernels',
      timeout: 1800,
      priority: isa == 'avx512' ? 1 : 0,
    )
  else
    test(isa, suites, args: [isa, answers], suite: 'kernels', timeout: 1800)
  endif
endforeach

if on_linux and cpu == 'aarch64'
  test(
    'neon without half precision',
    run_on_isa,
    args: [cpu, 'cpu=cortex-a53', suites.full_path(), 'neon', answers],
    depends: suites,
    env: {'CK_RUN_CASE': 'dispatch'},
    suite: 'dispatch',
    timeout: 600,
  )
endif

# A cross build's answers come from a native build, whose digest stands beside them.
vectors = {'x86_64': 'avx2', 'aarch64': 'neon'}
native_cpu = build_machine.cpu_family()
if on_linux and cpu != native_cpu and cpu in vectors and native_cpu in vectors
  test(
    'AVX2 and NEON agree bit for bit',
    find_program('proof/same_digests.sh'),
    args: [cpu, vectors[cpu], digest.full_path(), native_cpu, vectors[native_cpu], fs.parent(get_option('answers')) / 'digest'],
    depends: digest,
    suite: 'kernels',
    timeout: 900,
  )
endif

test('the environment caps', report_isa, args: 'scalar', env: {'SIMDACT_MAX_ISA': ' Scalar'}, suite: 'dispatch')
if on_linux and cpu == 'x86_64'
  foreach model, isa : {
    'Nehalem': 'scalar',
    'SandyBridge': 'scalar',
    'Haswell': 'avx2',
    'Haswell,-xsave': 'scalar',
    'Haswell,-fma': 'scalar',
    'Haswell,-f16c': 'scalar',
  }
    test(
      model,
      run_on_isa,
      args: [cpu, 'cpu=' + model, report_isa.full_path(), isa],
      depends: report_isa,
      env: {'SIMDACT_MAX_ISA': 'avx512'},
      suite: 'dispatch',
    )
  endforeach
endif

if on_linux and get_option('b_sanitize') == 'none'
  subdir('inline')
endif

if not on_linux or meson.is_cross_build()
  subdir_done()
endif

posix = ['-D_GNU_SOURCE']
first_use = executable('first-use', 'programs/first_use.c', c_args: posix, dependencies: [simdact_static_dep, dependency('threads')])
test('first use from many threads', first_use, suite: 'threads')

huge = executable('huge', 'programs/huge.c', c_args: posix, dependencies: simdact_static_dep, override_options: 'optimization=3')
test('more than 2^32 elements', huge, suite: 'slow', timeout: 600, is_parallel: false)

subdir('integration')
subdir('platforms')

if has_sleef and mpfr.found()
  subdir('proof')
endif

fuzzing = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
if cc.links('int LLVMFuzzerTestOneInput(void) { return 0; }', args: fuzzing, name: 'libFuzzer')
  # The checks are built again with coverage, and take the place of the archive's.
  fuzz = executable(
    'fuzz',
    'programs/fuzz.c',
    entry_sources,
    c_args: [posix, c_args, fuzzing],
    link_args: fuzzing,
    dependencies: [simdact_static_dep, libm],
  )
  test('fuzzing', fuzz, args: ['-seed=1', '-runs=400000', '-len_control=0', '-max_len=96'], suite: 'fuzz', timeout: 600)
endif
