core_tests = {
  'cli': [],
  'geom': [],
  'levels': [],
  'obj': [],
  'oracle': ['oracle.c'],
  'render': [],
  'save': [],
  'scene-file': [],
  'surfaces': [],
  'surfaces-rule': [],
  'tree': [],
  'world': [],
}
foreach name, more : core_tests
  test(name,
    executable('test-' + name, 'test_@0@.c'.format(name.underscorify()), more,
      dependencies: [test_support, test_mesa],
    ),
    suite: 'core',
    kwargs: test_options,
  )
endforeach
