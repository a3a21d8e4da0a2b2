fixtures = declare_dependency(
  link_with: static_library('fixtures',
    'fixtures.c',
    'fixtures_doom.c',
    'fixtures_quake.c',
    dependencies: [glib, libarchive, zlib],
  ),
  include_directories: include_directories('.'),
  dependencies: glib,
)

foreach name : ['real']
  test(name,
    executable('test-' + name, 'test_@0@.c'.format(name), dependencies: [fixtures, test_support]),
    suite: 'import',
    kwargs: test_options,
  )
endforeach

if get_option('fuzz')
  subdir('fuzz')
endif
