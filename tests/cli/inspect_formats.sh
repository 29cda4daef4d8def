# shellcheck shell=bash disable=SC2154,SC2016
# `offcheck inspect` on CUDA and HIP, and on what it cannot read.

inspect() { LD_LIBRARY_PATH=${runtimes:-} exits "$1" offcheck inspect --json "${@:2}"; }
images() { jq -r '[.files[0].images[] | "\(.compiler) \(.arch) \(.format) \(.kernels | join(" "))"] | join(", ")' stdout; }
unseen() { jq -r '.files[].unseen[]' stdout; }

# hip KERNEL FLAG...: compiles one kernel into KERNEL.o.
hip() {
    printf '%s\n' 'struct dim3 { unsigned x, y, z; };' \
        'extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);' \
        "extern \"C\" __attribute__((global)) void $1(int *x) { ++*x; }" >"$1.hip"
    clang-14 -nogpuinc -nogpulib -fPIC -c "$1.hip" "${@:2}"
}

test_real_nvccs_fat_binaries() {
    command -v nvcc >/dev/null || skip "there is no nvcc"
    echo 'extern "C" __global__ void add(int *x) { ++*x; } int main() { add<<<1, 1>>>(0); }' >k.cu
    # The link adds a fat binary of its own, with no kernel, for nvcc's default architecture.
    nvcc -c -gencode arch=compute_86,code=sm_86 -gencode arch=compute_90a,code=compute_90a k.cu
    nvcc -Wno-deprecated-gpu-targets k.o -o app
    inspect 0 --arch sm_89 app
    inspect 0 --arch sm_90 app
    holds <(images) "CUDA sm_86 ELF add"
    holds <(images) "CUDA sm_90a PTX"
    local arch
    for arch in sm_75 sm_100 gfx90a; do
        inspect 1 --arch $arch app
        findings arch-mismatch
    done
    holds <(finding arch-mismatch fix) "-arch=ARCH with nvcc"

    mkdir stubs
    echo 'int cuInit(void) { return 34; }' | cc -shared -x c - -o stubs/libcuda.so.1
    runtimes=$PWD/stubs inspect 1 --arch sm_86 app
    findings cuda-stub

    # The device link leaves a cubin only. For a later GPU, the driver links its inputs' PTX.
    nvcc -rdc=true -arch=sm_80 k.cu -o linked
    inspect 0 --arch sm_90 linked
    holds <(unseen) "compressed images were checked by their headers only"
    inspect 1 --arch sm_75 linked

    objcopy -O binary -j .nv_fatbin k.o k.fatbin
    inspect 1 --arch sm_75 k.fatbin
    head -c -8 k.fatbin >short
    inspect 2 short
    holds stderr "short is cut short or damaged"
}

test_real_hips_bundles() {
    hip add --offload-arch=gfx908 --offload-arch=gfx90a:xnack+
    inspect 0 --arch gfx90a add.o
    same "$(images)" "HIP gfx908 ELF add, HIP gfx90a:xnack+ ELF add"
    inspect 1 --arch gfx90a:xnack- add.o
    inspect 1 --arch sm_80 add.o
    findings arch-mismatch

    hip scale --offload-arch=gfx90a
    cc -shared add.o scale.o -o libboth.so
    # The program stands in for HIP's runtime, without which it could not start.
    printf 'int %s(void) { return 0; }\n' main hipLaunchKernel __hip{PopCallConfiguration,RegisterFunction,{R,Unr}egisterFatBinary} |
        cc -x c - -Wl,--no-as-needed,-rpath,'$ORIGIN' -L. -lboth -o app
    inspect 0 --arch gfx90a app
    inspect 1 --arch gfx908 app
    holds <(finding arch-mismatch message) "libboth.so has no image for the architecture gfx908 in 1 of its 2 fat binaries (in scale)"

    hip add --offload-arch=gfx908 -fgpu-rdc
    ar rc lib.a add.o
    inspect 1 --arch gfx90a lib.a
    holds <(finding arch-mismatch message) "lib.a(add.o) has no image"

    objcopy -O binary -j .hip_fatbin scale.o bundle
    inspect 1 --arch gfx908 bundle
    head -c 5000 bundle >short
    inspect 2 short
}

test_real_a_compressed_bundle_is_said_to_be_unread() {
    use clang-22-host
    echo '__attribute__((device)) int x;' >k.hip
    PATH=${words[0]} "${words[1]}" -nogpuinc -nogpulib --offload-arch=gfx908 --offload-compress -c k.hip
    hip add --offload-arch=gfx90a
    ld -r k.o add.o -o both.o
    inspect 0 --arch gfx90a both.o
    holds <(unseen) "a compressed offload bundle cannot be read"
    same "$(images)" "HIP null unknown , HIP gfx90a ELF add"
}

test_real_what_cannot_be_read_is_no_all_clear() {
    kernel_source
    clang-14 -target i386-linux-gnu -c k.c -o narrow.o
    clang-14 -target powerpc64-linux-gnu -c k.c -o big.o
    clang-14 -flto -c k.c -o lto.o
    ar rcS lto.a lto.o
    ar rcST thin.a lto.o
    echo 'void __pgi_uacc_enter(void); void f(void) { __pgi_uacc_enter(); }' | cc -shared -fPIC -x c - -o nvhpc.so
    objcopy --add-section __CLANG_OFFLOAD_BUNDLE__sycl-spir64=k.c nvhpc.so sycl.so
    local pair
    for pair in narrow.o=32-bit big.o=big-endian "lto.a=lto.a(lto.o): it is LLVM bitcode" thin.a=bitcode \
        nvhpc.so=NVHPC "sycl.so=a format that offcheck cannot read"; do
        exits 0 offcheck inspect "${pair%%=*}"
        holds stdout "${pair#*=}"
        holds stdout "No finding in what could be read."
        lacks stdout "no device code"
    done
    cc -c k.c
    ar rc plain.a k.o
    exits 0 offcheck inspect plain.a
    same "$(<stdout)" $'plain.a: archive, with no device code\nNo finding.'
}

# libgomp_12 FLAG...: a library with the symbol versions of that release.
libgomp_12() {
    echo 'GOMP_5.1 { *; };' >versions
    printf 'void %s(void) {}\n' GOMP_barrier omp_get_num_threads GOMP_offload_register_ver |
        clang-14 -x c - -shared -nostdlib -fuse-ld=lld -Wl,--version-script=versions -o libgomp.so.1 "$@"
}

test_real_the_version_of_an_image_on_each_processor() {
    local target flags
    for target in x86_64 aarch64 powerpc64le; do
        for flags in -O0 -O2; do
            libgomp_12 -target $target-linux-gnu
            clang-14 -target $target-linux-gnu $flags -shared -fPIC -nostdlib -fuse-ld=lld -isystem /usr/include \
                -isystem "/usr/include/$(cc -print-multiarch)" -D__x86_64__ "$top/tests/fuzz/seed.c" libgomp.so.1 -o k.so
            runtimes=$PWD inspect 1 k.so
            if [ $target = powerpc64le ]; then
                holds <(unseen) "the version of its images cannot be read"
            else
                holds <(finding runtime-too-old message) "up to version 1, and k.so has version 3"
            fi
        done
    done
    # What this machine lacks says nothing about a program for another.
    inspect 1 k.so
    lacks stdout library-missing
    holds <(unseen) "for a different processor"
}
