if get_option('fuzz')
  foreach extension : ['cleave', 'obj', 'wad', 'map', 'bsp', 'pk3', 'model']
    executable('fuzz-' + extension, 'open.c',
      c_args: '-DEXTENSION="@0@"'.format(extension),
      link_args: '-fsanitize=fuzzer',
      dependencies: io,
    )
  endforeach
else
  # Only so that the compiler and the linter see it.
  static_library('fuzz-target', 'open.c', c_args: '-DEXTENSION="wad"', dependencies: io)
endif

executable('write-seeds', 'seeds.c', include_directories: includes, dependencies: fixtures)
