benchmark('frame',
  executable('bench-frame', 'bench_frame.c', dependencies: [test_support, test_mesa]),
  timeout: 900,
  verbose: true,
)

benchmark('edit',
  executable('bench-edit', 'bench_edit.c', dependencies: test_desk),
  timeout: 300,
  verbose: true,
)

benchmark('reveal',
  executable('bench-reveal', 'bench_reveal.c', dependencies: test_desk),
  timeout: 300,
  verbose: true,
)
