if get_option('default_library') == 'both' and get_option('b_sanitize') == 'none'
  shared = simdact.get_shared_lib()
  test('the shared library', find_program('library.sh'), args: [shared, meson.project_version()], suite: 'integration')
  test(
    'the manual\'s snippets',
    find_program('../manual/check.py'),
    args: [shared, peers == '' ? [] : ['--peers', peers_python.full_path()]],
    suite: 'integration',
    timeout: 300,
  )
  foreach script : ['autograd', 'onnx_conformance']
    test(script, peers_python, args: [files('../peers' / script + '.py'), shared], suite: 'peers', timeout: 300)
  endforeach
endif
if peers == ''
  test('against the peers', find_program('sh'), args: ['-c', 'echo "not installed"; exit 77'], suite: 'peers')
endif

ways_in = find_program('ways_in.sh')
test('the amalgamation', ways_in, args: 'amalgamation', suite: 'integration', timeout: 900, priority: 1)
foreach way : ['installed', 'subproject', 'fetch_content']
  test(way, ways_in, args: way, suite: 'slow', timeout: 900)
endforeach
