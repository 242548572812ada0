attention = shared_module('tiled_attention', 'attention.c', dependencies: [simdact_dep, libm])
if peers != ''
  test(
    'the tiled attention against PyTorch',
    peers_python,
    args: [files('../../tests/peers/attention.py'), attention],
    suite: 'peers',
    timeout: 300,
  )
endif
