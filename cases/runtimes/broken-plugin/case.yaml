title: libgomp's plugin for the device cannot be loaded
requires: {family: gcc}
axes:
  model: [openmp, openacc]
  plugin:
    own: []
    empty-file: $cell_dir
build:
  - program: app
    sources: [main.c]
  - command: [touch, libgomp-plugin-nvptx.so.1, libgomp-plugin-gcn.so.1]
run:
  env: {LD_LIBRARY_PATH: $plugin}
