foreach name : ['build', 'frames', 'lessons', 'tuning', 'walks']
  test('study-' + name,
    executable('test-study-' + name, 'test_@0@.c'.format(name),
      c_args: '-DCLV_TEST_LESSONS="@0@"'.format(meson.project_source_root() / 'data/samples/lessons'),
      dependencies: test_support,
    ),
    suite: 'study',
    kwargs: test_options,
  )
endforeach
