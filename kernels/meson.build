# CMakeLists.txt and scripts/amalgamate read the same list.
sources = files(import('fs').read('sources.txt').split())

# These come after the host project's flags, and so undo its -ffast-math.
strict_math = cc.get_supported_arguments('-fno-fast-math', '-fno-unsafe-math-optimizations')
if cc.get_argument_syntax() == 'msvc'
  strict_math = ['/fp:precise']
endif
c_args = strict_math + cc.get_supported_arguments('-fno-math-errno')

libm = cc.find_library('m', required: false)
dependencies = [libm]
sleef = dependency('sleef', required: get_option('sleef'))
if sleef.found()
  c_args += '-DSIMDACT_SLEEF'
  dependencies += sleef
endif
if get_option('default_library') != 'static'
  c_args += '-DSIMDACT_BUILD_SHARED'
endif

simdact = library(
  'simdact',
  sources,
  include_directories: public_headers,
  c_args: c_args,
  link_args: cc.get_argument_syntax() == 'msvc' ? [] : strict_math,
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: 0,
  install: true,
)

simdact_dep = declare_dependency(link_with: simdact, include_directories: public_headers)
meson.override_dependency('simdact', simdact_dep)

# The tests link statically, so that an emulator has one file to carry.
archive = get_option('default_library') == 'both' ? simdact.get_static_lib() : simdact
simdact_static_dep = declare_dependency(link_with: archive, include_directories: public_headers)

install_headers('../include/simdact.h')
import('pkgconfig').generate(simdact, description: 'SIMD activation kernels')
