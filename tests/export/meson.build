export_helpers = static_library('export-helpers', 'helpers.c',
  c_args: '-DCOMPILER="@0@"'.format(' '.join(cc.cmd_array())),
  dependencies: test_support,
)

foreach name : ['diagram', 'example', 'numbers', 'plan', 'text', 'trees']
  test('export-' + name,
    executable('test-export-' + name, 'test_@0@.c'.format(name),
      c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs' / 'examples'),
      link_with: export_helpers,
      dependencies: [fixtures, test_support],
    ),
    suite: 'export',
    kwargs: test_options,
  )
endforeach
