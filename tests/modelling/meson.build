foreach name : ['boolean', 'edit', 'generate', 'samples', 'stock', 'walker']
  program = executable('test-' + name,
    'test_' + name + '.c',
    c_args: '-DCLV_TEST_SCENES="@0@"'.format(meson.project_source_root() / 'data' / 'samples'),
    dependencies: test_support,
  )
  test(name, program, suite: 'modelling', kwargs: test_options)
endforeach
