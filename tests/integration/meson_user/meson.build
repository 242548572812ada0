project('user', 'c')
add_global_arguments('-Ofast', language: 'c')
add_global_link_arguments('-Ofast', language: 'c')
simdact = subproject('simdact').get_variable('simdact_dep')
executable('user', 'main.c', dependencies: simdact)
executable(
  'inline-user',
  'inline_user.c',
  c_args: ['-O2', '-fno-fast-math', host_machine.cpu_family() == 'x86_64' ? ['-mavx2', '-mfma'] : []],
  dependencies: simdact.partial_dependency(includes: true),
)
