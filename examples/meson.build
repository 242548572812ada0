choose_activation = executable('choose-activation', 'choose_activation.c', dependencies: [simdact_dep, libm])
if not meson.is_cross_build()
  test('choose_activation', find_program('../tests/integration/example.sh'), args: choose_activation, suite: 'integration')
endif

lstm_target = {'x86_64': ['avx2', ['-mavx2', '-mfma']], 'aarch64': ['neon', []]}.get(host_machine.cpu_family(), [])
if lstm_target != [] and host_machine.system() == 'linux'
  cell = static_library('lstm_cell', 'lstm_cell.c', c_args: [lstm_target[1], '-ffp-contract=fast'], include_directories: public_headers)
  lstm = executable('lstm', 'lstm.c', link_with: cell, dependencies: [simdact_static_dep, libm])
  test(
    'the LSTM',
    find_program('../tests/run-on-isa'),
    args: [host_machine.cpu_family(), lstm_target[0], lstm.full_path(), '--check'],
    depends: lstm,
    suite: 'inline',
    timeout: 300,
  )
  if peers != ''
    module = shared_module('lstm_for_python', link_whole: cell, dependencies: [simdact_dep, libm])
    test('the LSTM against PyTorch', peers_python, args: [files('../tests/peers/lstm.py'), module], suite: 'peers', timeout: 300)
  endif
endif

subdir('attention')
subdir('ggml')
subdir('onnxruntime')
