fixtures = declare_dependency(
  link_with: static_library('fixtures',
    'fixtures.c',
    'fixtures_doom.c',
    dependencies: [glib, libarchive, zlib],
  ),
  include_directories: include_directories('.'),
  dependencies: glib,
)

if get_option('fuzz')
  subdir('fuzz')
endif
