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

import_helpers = static_library('import-helpers', 'helpers.c', dependencies: test_support)

foreach name : ['compiled', 'doom', 'map', 'model', 'nodes', 'real']
  test('import-' + name,
    executable('test-' + name, 'test_@0@.c'.format(name),
      c_args: '-DTEXTS="@0@"'.format(meson.current_source_dir() / 'texts'),
      link_with: import_helpers,
      dependencies: [fixtures, test_support, zlib],
    ),
    suite: 'import',
    kwargs: test_options + {'depends': [cleave_cli, model_reader]},
  )
endforeach

subdir('fuzz')
