project(
  'simdact',
  'c',
  version: '0.1.0',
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

# A project that embeds simdact gets the library alone, unless it asks for more.
wanted = {}
foreach part : ['tests', 'bench']
  wanted += {part: get_option(part).disable_auto_if(meson.is_subproject()).allowed()}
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
