fs = import('fs')
is_msvc = cc.get_argument_syntax() == 'msvc'

# CMakeLists.txt and scripts/amalgamate read the same list.
entry_sources = []
target_sources = []
foreach name : fs.read('sources.txt').split()
  if name.startswith('targets/')
    target_sources += files(name)
  else
    entry_sources += files(name)
  endif
endforeach

# These come after the user's flags, and so undo -ffast-math. In a link, it would add start-up code
# that flushes subnormals in whoever loads the library.
strict_math = is_msvc ? ['/fp:precise'] : ['-fno-fast-math']
if cc.get_id() == 'gcc' # To clang, this one would also mean slow, exact exception flags.
  strict_math += '-fno-unsafe-math-optimizations'
endif
# Only a later -O undoes -Ofast. A subproject cannot see all of its host's flags.
user_flags = cc.cmd_array() + get_option('c_args') + get_option('c_link_args')
if not is_msvc and (meson.is_subproject() or '-Ofast' in user_flags)
  strict_math += '-O2'
endif
c_args = strict_math + cc.get_supported_arguments(
  '-fno-math-errno',
  '-ffunction-sections',
  '-fdata-sections',
  '-Wdouble-promotion',
)

# The options for a part of the library become the definitions that base/parts.h reads.
known_parts = []
foreach entry : (fs.read('lanes/activation_list.h') + fs.read('base/parts.h')).split(' X(')
  if not entry.startswith('/*')
    known_parts += entry.split(')')[0].split(',')[0]
  endif
endforeach
known_types = ['f32', 'f64', 'bf16', 'f16']
chosen = {}
foreach option, known : {'only': known_parts, 'types': known_types}
  spellings = {}
  foreach name : known
    spellings += {name.replace('_', ''): name}
  endforeach
  names = []
  foreach typed : get_option(option)
    plain = typed.to_lower().replace('_', '').replace('-', '').replace(' ', '')
    if plain in spellings
      names += spellings[plain]
    elif plain != ''
      error(f'The option @option@ has no choice \'@typed@\'. It takes:', ', '.join(known))
    endif
  endforeach
  chosen += {option: names}
endforeach
part_args = get_option('gradients') ? [] : ['-DSIMDACT_NO_GRADIENTS']
if chosen['only'] != []
  part_args += '-DSIMDACT_ONLY=KEEP(' + ')KEEP('.join(chosen['only']) + ')'
endif
foreach type : known_types
  if chosen['types'] != [] and type not in chosen['types']
    part_args += '-DSIMDACT_NO_' + type.to_upper()
  endif
endforeach
c_args += part_args

libm = cc.find_library('m', required: false)
dependencies = [libm]
sleef = dependency('sleef', required: get_option('sleef'))
has_sleef = sleef.found()
# A SLEEF that is a subproject is not built yet, so it cannot be tried.
if has_sleef and sleef.type_name() != 'internal'
  has_sleef = cc.links(files('../cmake/sleef_probe.c'), dependencies: [sleef, libm], name: 'SLEEF')
  if not has_sleef and get_option('sleef').enabled()
    error('SLEEF lacks a function of cmake/sleef_probe.c.')
  elif not has_sleef
    warning('SLEEF lacks a function of cmake/sleef_probe.c, so f64 will be scalar.')
  endif
endif
if has_sleef
  c_args += '-DSIMDACT_SLEEF'
  dependencies += sleef
endif

kind = get_option('default_library')
common = {
  'include_directories': public_headers,
  'dependencies': dependencies,
  'gnu_symbol_visibility': 'hidden',
  # The kernels are many times slower unoptimised, even in an embedding project's debug build.
  'override_options': ['unity=off'] + (meson.is_subproject() ? ['optimization=2', 'c_std=c11'] : []),
}

# The shared library exports the public calls, and the archive hides them, so that two plugins which
# embed it stay apart. Only the entries hold those calls, so both share the targets' objects.
target_objects = static_library(
  'targets',
  target_sources,
  c_args: c_args,
  pic: kind != 'static' or get_option('b_staticpic'),
  build_by_default: false,
  kwargs: common,
).extract_all_objects(recursive: false)
common += {'objects': target_objects, 'install': true}
if kind != 'shared'
  archive = static_library('simdact', entry_sources, c_args: c_args, kwargs: common)
endif
if kind != 'static'
  shared = shared_library(
    'simdact',
    entry_sources,
    c_args: [c_args, '-DSIMDACT_BUILD_SHARED'],
    link_args: is_msvc ? [] : strict_math,
    version: meson.project_version(),
    soversion: 0,
    kwargs: common,
  )
endif
simdact = kind == 'static' ? archive : shared

simdact_dep = declare_dependency(link_with: simdact, include_directories: public_headers)
meson.override_dependency('simdact', simdact_dep)

# The tests link statically, so that an emulator has one file to carry.
simdact_static_dep = declare_dependency(
  link_with: kind == 'shared' ? shared : archive,
  include_directories: public_headers,
)

install_headers('../include/simdact.h')
import('pkgconfig').generate(simdact, libraries_private: dependencies, description: 'SIMD activation kernels')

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
      'STATIC_NEEDS': ';'.join((libm.found() ? ['m'] : []) + (has_sleef ? ['sleef'] : [])),
    },
    install_dir: get_option('libdir') / 'cmake/simdact',
  )
endforeach
