title: glibc 2.28
setup:
  conda: [sysroot_linux-64=2.28]
  links:
    sysroot: x86_64-conda-linux-gnu/sysroot
