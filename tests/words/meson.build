test('words',
  executable('test-words', 'test_words.c',
    include_directories: include_directories('../ship'),
    dependencies: ship_shell,
  ),
  suite: 'words',
  kwargs: test_options + {'depends': [cleave_cli, catalogues]},
)
