project(
  'simdact',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=c11',
    'cpp_std=c++17',
    'debug=false',
    'optimization=2',
    'default_library=both',
    'warning_level=2',
  ],
)

cc = meson.get_compiler('c')
public_headers = include_directories('include')

subdir('kernels')

# The inline header is installed as one file. A change to its sources also rebuilds the library, but
# for the few that only it uses.
custom_target(
  'one-file forms',
  output: ['simdact_inline.h', 'simdact.h', 'simdact.c'],
  command: [find_program('scripts/amalgamate'), '@OUTDIR@'],
  input: simdact,
  depend_files: ['include/simdact_inline.h', 'kernels/lanes/inline/tier.h', 'kernels/lanes/inline/width.h', 'kernels/lanes/inline/borrow_names.h'],
  install: true,
  install_dir: [get_option('includedir'), false, false],
)

# A project that embeds simdact gets the library alone, unless it asks for more.
wanted = {}
foreach part : ['tests', 'bench']
  option = get_option(part).require(part_args == [], error_message: 'it needs the whole library')
  wanted += {part: option.disable_auto_if(meson.is_subproject()).allowed()}
endforeach
peers = get_option('peers')
onnxruntime_headers = peers / 'include/onnxruntime/core/session'
peers_python = peers == '' ? disabler() : find_program(peers / 'bin/python')
if wanted['tests'] or wanted['bench']
  subdir('tests/reference')
endif
if wanted['tests']
  subdir('tests')
  subdir('examples')
endif
if wanted['bench']
  subdir('bench')
endif
