if peers != '' and add_languages('cpp', native: false)
  operators = shared_module(
    'simdact_onnxruntime',
    'operators.cpp',
    cpp_args: '-isystem' + onnxruntime_headers,
    dependencies: simdact_static_dep,
    gnu_symbol_visibility: 'hidden',
  )
  test('the ONNX Runtime operators', peers_python, args: [files('../../tests/peers/onnxruntime_operators.py'), operators], suite: 'peers', timeout: 300)
  test('a model in ONNX Runtime', peers_python, args: [files('compare.py'), operators, '--runs=2'], suite: 'slow', timeout: 900)
endif
