title: A map clause names members of two structs, both reached through pointers in a third
model: openmp
references:
  - https://github.com/llvm/llvm-project/issues/141042
  - https://github.com/llvm/llvm-project/pull/153103
axes:
  named:
    whole: -DLEFT=left -DRIGHT=right -DWHOLE
    through-parent: -DLEFT=mesh->left -DRIGHT=mesh->right -DPARENT
    without-parent: -DLEFT=mesh->left -DRIGHT=mesh->right
build:
  - program: app
    sources: [main.c]
    flags: [-O2, $named]
