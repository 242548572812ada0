# CMakeLists.txt and scripts/amalgamate read the same list.
source_names = import('fs').read('sources.txt').split()
entry_sources = []
foreach name : source_names
  if not name.startswith('targets/')
    entry_sources += files(name)
  endif
endforeach

# These come after the host project's flags, and so undo its -ffast-math.
strict_math = ['-fno-fast-math']
if cc.get_argument_syntax() == 'msvc'
  strict_math = ['/fp:precise']
elif cc.get_id() == 'gcc' # To clang, this one would also mean slow, exact exception flags.
  strict_math += '-fno-unsafe-math-optimizations'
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
  source_names,
  include_directories: public_headers,
  c_args: c_args,
  link_args: cc.get_argument_syntax() == 'msvc' ? [] : strict_math,
  dependencies: dependencies,
  # The kernels are many times slower unoptimised, even in an embedding project's debug build.
  override_options: meson.is_subproject() ? ['optimization=2', 'c_std=c11'] : [],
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

to_prefix = []
foreach part : get_option('libdir').split('/')
  to_prefix += '..'
endforeach
foreach name : ['simdactConfig.cmake', 'simdactConfigVersion.cmake']
  configure_file(
    input: '../cmake' / name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'LIBDIR_TO_INCLUDEDIR': '/'.join(to_prefix) / get_option('includedir'),
      'STATIC_NEEDS': ';'.join((libm.found() ? ['m'] : []) + (sleef.found() ? ['sleef'] : [])),
    },
    install_dir: get_option('libdir') / 'cmake/simdact',
  )
endforeach
