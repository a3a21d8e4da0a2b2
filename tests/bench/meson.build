benchmark('frame',
  executable('bench-frame', 'bench_frame.c', dependencies: [test_support, test_mesa]),
  timeout: 900,
  verbose: true,
)
