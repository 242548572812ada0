project('user', 'c')
executable('user', 'main.c', dependencies: subproject('simdact').get_variable('simdact_dep'))
