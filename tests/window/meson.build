test_ui_deps = [test_support, gio, dependency('x11', include_type: 'system')]
test_ui = declare_dependency(
  link_with: static_library('test-ui',
    'desktop.c',
    'input.c',
    'widgets.c',
    c_args: [
      '-DCLV_TEST_FOLDER="@0@"'.format(meson.current_source_dir()),
      '-DCLV_TEST_PROGRAM="@0@"'.format(cleave.full_path()),
    ],
    dependencies: test_ui_deps,
  ),
  dependencies: test_ui_deps,
)

foreach name : [
  'context_menus',
  'keyboard',
  'lessons',
  'main_job',
  'memory',
  'names',
  'ten_minutes',
  'unsaved_work',
]
  test(name.replace('_', '-'),
    executable('test-' + name.replace('_', '-'), 'test_' + name + '.c',
      dependencies: test_ui,
    ),
    suite: 'window',
    kwargs: test_options + {'depends': [cleave, cleave_cli]},
  )
endforeach

test('monkey',
  executable('test-monkey', 'test_monkey.c', 'test_monkey_choices.c', 'test_monkey_portal.c',
    c_args: '-DCLV_TEST_SOURCE="@0@"'.format(meson.project_source_root()),
    dependencies: [editor, fixtures, test_ui],
  ),
  suite: 'window',
  kwargs: test_options + {'depends': [cleave, model_reader]},
)
