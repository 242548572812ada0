if peers != '' and add_languages('cpp', native: false)
  operators = shared_module(
    'simdact_onnxruntime',
    'operators.cpp',
    cpp_args: '-isystem' + onnxruntime_headers,
    dependencies: simdact_static_dep,
    gnu_symbol_visibility: 'hidden',
  )
  foreach part : ['operators', 'rules', 'command']
    script = files('../../tests/peers/onnxruntime_' + part + '.py')
    test('the ONNX Runtime ' + part, peers_python, args: [script, operators], suite: 'peers', timeout: 300)
  endforeach
  test(
    'MiniLM in ONNX Runtime',
    peers_python,
    args: [files('compare.py'), operators, '--models', 'minilm', 'minilm-int8', '--seconds=0', '--profile'],
    suite: 'slow',
    timeout: 900,
  )
endif
