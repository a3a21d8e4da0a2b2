foreach extension : ['cleave', 'obj', 'wad', 'map', 'bsp', 'pk3', 'model']
  executable('fuzz-' + extension, 'open.c',
    c_args: '-DEXTENSION="@0@"'.format(extension),
    link_args: '-fsanitize=fuzzer',
    dependencies: io,
  )
endforeach

executable('write-seeds', 'seeds.c', include_directories: includes, dependencies: fixtures)
