google_benchmark = dependency('benchmark', required: get_option('bench'), include_type: 'system')
baseline_sleef = dependency('sleef', required: get_option('bench'), include_type: 'system')
if not (google_benchmark.found() and baseline_sleef.found())
  subdir_done()
endif
if not add_languages('cpp', native: false, required: get_option('bench'))
  subdir_done()
endif

# The baselines get every advantage that a user's own build would have.
tuned = ['-fno-math-errno', '-fno-trapping-math'] + (meson.is_cross_build() ? [] : '-march=native')
baselines = []
foreach name, defines : {
  'libm_f32': ['-DSINGLE'],
  'libm_f64': [],
  'sleef_f32': ['-DSINGLE', '-DON_SLEEF'],
  'sleef_f64': ['-DON_SLEEF'],
}
  baselines += static_library(
    name,
    'baseline.c',
    c_args: [tuned, defines, '-DBASELINE=baseline_' + name],
    include_directories: public_headers,
    dependencies: baseline_sleef,
    override_options: ['optimization=3', 'c_std=gnu11'],
  )
endforeach

baselines += static_library(
  'plain_loops',
  'plain_loops.cpp',
  cpp_args: tuned,
  include_directories: public_headers,
  override_options: 'optimization=3',
)

sources = files(
  'baseline_entries.cpp',
  'buffers.cpp',
  'main.cpp',
  'norm_entries.cpp',
  'problems.cpp',
  'race.cpp',
  'shapes.cpp',
  'simdact_entries.cpp',
)
deps = [simdact_dep, reference_dep, google_benchmark, baseline_sleef, dependency('threads')]
if peers != ''
  sources += files('peers/onednn.cpp', 'peers/onnxruntime.cpp', 'peers/pytorch.cpp', 'peers/xnnpack.cpp')
  deps += declare_dependency(
    compile_args: ['-DWITH_PEERS', '-isystem' + peers / 'include', '-isystem' + onnxruntime_headers],
    link_args: ['-L' + peers / 'lib', '-ldnnl', '-ltorch_cpu', '-lc10', '-lonnxruntime', '-Wl,-rpath,' + peers / 'lib'],
  )
endif

bench = executable('simdact-bench', sources, link_with: baselines, dependencies: deps)
benchmark('kernels', bench, env: {'OMP_NUM_THREADS': '1'}, timeout: 1200)
