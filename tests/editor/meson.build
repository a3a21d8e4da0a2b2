test_desk = declare_dependency(
  link_with: static_library('test-desk', 'desk.c', dependencies: [editor, test_support]),
  include_directories: include_directories('.'),
  dependencies: [editor, test_support],
)

foreach name : [
  'chores', 'commands', 'drawing', 'filing', 'history', 'inspecting', 'selecting', 'sight',
]
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: test_desk),
    suite: 'editor',
    kwargs: test_options,
  )
endforeach

test('picture', executable('test-picture', 'test_picture.c', dependencies: [views, test_support]),
  suite: 'editor',
  kwargs: test_options,
)
