# shellcheck shell=bash disable=SC2154,SC2016
# `offcheck inspect`, on what real compilers make.

# inspect STATUS ARGUMENT...: under the library path in $runtimes.
inspect() { LD_LIBRARY_PATH=${runtimes:-} exits "$1" offcheck inspect --json "${@:2}"; }
image() { jq -c ".files[${2:-0}].images[0] | [$1]" stdout; }

test_real_founding_failure_1_names_library_and_routine() {
    use gcc-12-nvptx
    cat >solver.f90 <<'END'
subroutine smooth(x)
  integer :: x
  !$acc parallel copy(x)
  x = x + 1
  !$acc end parallel
end subroutine
END
    printf 'integer :: x = 1\n!$acc parallel copy(x)\nx = 2\n!$acc end parallel\ncall smooth(x)\nend\n' >main.f90
    fortran -fno-openmp -fopenacc -fPIC -shared solver.f90 -o libsolver.so
    fortran -fno-openmp -fopenacc main.f90 -L. -lsolver '-Wl,-rpath,$ORIGIN' -o app
    inspect 0 app
    same "$(jq -c '[.files[0].images[].kernels[]]' stdout)" '["MAIN__$_omp_fn$0","smooth_$_omp_fn$0"]'

    fortran -fno-openmp -fopenacc -fPIC -shared -fuse-ld=lld solver.f90 -o libsolver.so
    inspect 1 app
    findings no-device-image
    holds <(finding no-device-image message) "/libsolver.so has kernels (in smooth_), but no device image"
    holds stdout "target function wasn't mapped"
    strip libsolver.so app
    inspect 1 app
    holds <(finding no-device-image message) "/libsolver.so has kernels, but no device image"
}

test_real_gcc_images_stripped_or_not() {
    use gcc-12-nvptx
    kernel_source
    local flags
    for flags in -pie "-no-pie -s" "-s -O2 -flto" "-shared -fPIC -s"; do
        # shellcheck disable=SC2086 # several flags
        compile $flags k.c -o app
        inspect 0 app
        same "$(image '.compiler, .device, .arch, .kernels[0]')" '["GCC","nvptx","sm_80","main$_omp_fn$0"]'
    done
    compile k.c -Wl,--gc-sections -s -o app
    inspect 1 app
    findings tables-disagree
    holds stdout "some kernels (in main) are only in the image"
}

test_real_architectures() {
    use gcc-12-nvptx
    kernel_source
    compile k.c -o app
    inspect 0 --arch sm_90 app
    inspect 1 --arch sm_75 app
    findings arch-mismatch
    inspect 1 --arch gfx90a app
    local own=$runtimes
    standin cuda
    STANDIN_GPUS=70 runtimes=$PWD/driver:$own inspect 1 app
    holds stdout "no image for this node's sm_70"
    STANDIN_GPUS=70,90 runtimes=$PWD/driver:$own inspect 0 app

    use clang-19-amdgcn
    compile k.c -o amd
    compile -c k.c
    inspect 0 --arch gfx90a amd k.o
    same "$(image '.device, .arch, .format, (.kernels | length)')" '["amdgcn","gfx90a","ELF",1]'
    same "$(image '.arch, .format, (.kernels | length)' 1)" '["gfx90a","bitcode",1]'
    inspect 1 --arch gfx942 amd
    findings arch-mismatch
}

test_real_ptx_that_ptxas_rejects() {
    command -v ptxas >/dev/null || skip "there is no ptxas"
    use gcc-12-nvptx
    kernel_source
    compile k.c -o app
    sed -i '0,/^ret;$/s//rat;/' app
    inspect 1 app
    findings ptx-rejected
}

test_real_founding_failure_2_names_the_weak_symbol() {
    use clang-19-host
    kernel_source
    compile -DWHEN=nowait k.c -o app
    inspect 0 app
    local old
    old=$(runtime libomp5-14)/alone/lib
    runtimes=$old:$runtimes
    lacks <(LD_LIBRARY_PATH=$runtimes ldd -r app 2>&1) undefined
    LD_LIBRARY_PATH=$runtimes exits 139 ./app
    inspect 1 app
    findings runtime-too-old
    holds <(finding runtime-too-old message) "$old/libomp.so.5 (found by LD_LIBRARY_PATH"
    holds stdout __kmpc_omp_has_task_team
    holds stdout "imports weakly"

    compile -DWHEN=nowait k.c "-Wl,--disable-new-dtags,-rpath,${runtimes#*:}" -o app
    inspect 0 app
}

three_host_globals() {
    cat >main.c <<'END'
#pragma omp declare target
extern int first, second;
int third(int);
#pragma omp end declare target
int main(void)
{
    int x = 0;
#pragma omp target map(x)
    x = third(first + second);
    return x;
}
END
    echo 'int first = 1, second = 2; int third(int x) { return x; }' >table.c
    cc -fPIC -c table.c
    ar rc libhost.a table.o
}

test_real_founding_failure_4_in_one_answer() {
    three_host_globals
    use clang-22-host
    compile main.c table.o -Xoffload-linker -zundefs -o app
    inspect 1 app libhost.a
    findings device-symbol-missing
    same "$(finding device-symbol-missing 'symbols | tostring')" \
        '{"first":"libhost.a(table.o)","second":"libhost.a(table.o)","third":"libhost.a(table.o)"}'

    local toolchain
    ar rcT libthin.a table.o
    for toolchain in clang-22-host clang-19-amdgcn gcc-12-nvptx; do
        use $toolchain
        compile -c main.c
        inspect 0 main.o
        inspect 1 main.o libthin.a
        same "$(finding device-symbol-missing 'symbols | keys | join(" ")')" "first second third"
        printf '#pragma omp declare target\n#include "table.c"\n#pragma omp end declare target\n' >device.c
        compile -c device.c
        inspect 0 main.o device.o
    done
}

test_real_llvm_linked_without_its_driver() {
    use clang-22-host
    kernel_source
    compile -c k.c
    cc k.o "-L${runtimes%%:*}" -lomp -lomptarget -Wl,--allow-shlib-undefined -o app
    inspect 1 app
    findings no-device-image
    holds stdout "(in main)"
}

test_real_llvm_runtimes_that_do_not_go_together() {
    use clang-19-host
    local of_19=${runtimes%%:*}
    use clang-22-host
    local own=$runtimes
    kernel_source
    compile k.c -o app
    runtimes='' inspect 1 app
    holds <(finding library-missing message) "libomptarget.so.22.1, which app needs, is not found"

    mkdir copy other empty
    cp -L "${own%%:*}/libomp.so.5" copy/
    runtimes=$PWD/copy:$own inspect 1 app
    findings runtime-loaded-twice
    LD_LIBRARY_PATH=$PWD/copy:$own exits 134 ./app
    ln -s libomp.so.5 copy/libomp.so
    runtimes=$PWD/copy:$own inspect 0 app

    ln -s "$of_19/libomptarget.so.19.1" other/libomptarget.so.22.1
    runtimes=$PWD/other:$own inspect 1 app
    holds <(finding runtime-of-another-release message) "built by clang 22"
    : >empty/libomp.so.5
    runtimes=$PWD/empty:$own inspect 1 app
    holds <(finding library-missing message) "cannot be loaded"

    local libgomp
    libgomp=$(runtime libgomp1)/alone/lib
    compile k.c "$libgomp/libgomp.so.1" -o app
    runtimes=$libgomp:$own inspect 1 app
    findings libgomp-beside-libomp
}

test_real_gcc_runtimes_plugins_and_the_stub() {
    use clang-22-host
    local libomp=${runtimes%%:*}/libomp.so.5
    use gcc-12-nvptx
    kernel_source
    compile k.c -o app
    mkdir alias broken stubs
    ln -s "$libomp" alias/libgomp.so.1
    runtimes=$PWD/alias:$runtimes inspect 1 app
    holds <(finding runtime-misnamed message) "libgomp.so.1 is really libomp"
    : >broken/libgomp-plugin-nvptx.so.1
    runtimes=$PWD/broken:$runtimes inspect 1 app
    findings plugin-missing
    echo 'int cuInit(void) { return 34; }' | cc -shared -x c - -o stubs/libcuda.so.1
    runtimes=$PWD/stubs:$runtimes inspect 1 app
    findings cuda-stub

    local of_12=$runtimes
    use gcc-14-nvptx
    compile k.c -s -o app
    runtimes='' inspect 0 --toolchain gcc-14-nvptx app
    runtimes=$of_12 inspect 1 app
    holds <(finding runtime-too-old message) "up to version 1, and app has version 3"
}

test_the_search_is_the_loaders() {
    mkdir -p a b c 'odd $dir'
    local folder tags
    for folder in a b c; do
        echo 'int f(void) { return 0; }' | cc -shared -x c - -o $folder/libf.so
    done
    echo 'int f(void); int g(void) { return f(); }' | cc -shared -x c - -La -lf -o 'odd $dir/libg.so'
    for tags in --enable-new-dtags --disable-new-dtags; do
        echo 'int g(void); int main(void) { return g(); }' |
            cc -x c - '-Lodd $dir' -lg -Wl,-rpath-link,a "-Wl,$tags"',-rpath,$ORIGIN/a:$ORIGIN/odd $dir' -o app
        for runtimes in b:c c; do
            inspect 0 app
            same "$(jq -r '.files[0].libraries[] | select(.name == "libf.so") | .path' stdout)" \
                "$(readlink -f "$(LD_LIBRARY_PATH=$runtimes ldd ./app | awk '/libf.so/ { print $3 }')")"
        done
    done
}

# The fuzzer's seed has GCC's tables, with an image for each kind of GPU.
test_gccs_tables_from_a_plain_compiler() {
    cc -shared -fPIC "$top/tests/fuzz/seed.c" -o libk.so
    inspect 1 --arch sm_75 libk.so
    same "$(jq -c '[.files[0].images[] | [.compiler, .device, .arch]] | sort' stdout)" \
        '[["GCC","amdgcn","gfx90a"],["GCC","nvptx","sm_80"]]'
    holds <(finding arch-mismatch message) sm_75
    inspect 1 --arch sm_90 libk.so
    lacks stdout arch-mismatch
}

test_nothing_in_the_file_is_run() {
    # creat("ran", 0600), then exit.
    printf '%s\n' '.globl _start' '_start: lea name(%rip), %rdi; mov $0600, %esi; mov $85, %eax; syscall' \
        'mov $60, %eax; syscall' 'name: .string "ran"' | cc -nostdlib -shared -x assembler - -e _start -o interpreter
    echo 'int main(void) {}' | cc -x c - "-Wl,--dynamic-linker=$PWD/interpreter" -o app
    inspect 0 app
    [ ! -e ran ] || fail "the interpreter ran"
    ./app || true
    [ -e ran ] || fail "the interpreter would not have shown"
}

test_slow_ordinary_programs_have_no_finding() {
    local file programs=()
    for file in /usr/bin/*; do
        [[ -f $file && -r $file && $(head -c4 "$file" | tr -d '\0') == $'\x7fELF' ]] && programs+=("$file")
    done
    [ ${#programs[@]} -gt 100 ] || fail "only ${#programs[@]} programs"
    exits 0 "$top/build/offcheck" inspect "${programs[@]}"
}

test_real_damaged_files() {
    use clang-22-host
    kernel_source
    compile k.c -o app
    compile -c k.c
    ar rc lib.a k.o
    local file size
    for file in app k.o lib.a; do
        for size in 0 5 40 100 1000 $(($(stat -c%s $file) - 9)); do
            head -c $size $file >short
            inspect 2 short
            holds stderr short
        done
    done
    LC_ALL=C sed 's/\x10\xff\x10\xad/JUNK/' app >broken
    inspect 2 broken app
    holds stderr "broken is damaged"
    same "$(jq -r '.files[].path' stdout)" app
    mkfifo pipe
    for file in pipe . absent k.c "$top/run.sh"; do
        inspect 2 "$file"
    done
}

test_real_kernels_that_clang_made_for_the_host_only() {
    use clang-22-host
    kernel_source
    PATH=${words[0]} "${words[@]:1:${#words[@]}-2}" k.c -o app
    inspect 1 app
    holds <(finding no-device-image message) "(in main) with no device code"
    objcopy --only-keep-debug app app.debug
    inspect 2 app.debug
}

test_real_gcc_14s_indirect_functions_and_a_variable_listed_twice() {
    use gcc-14-nvptx
    kernel_source
    printf 'int f(void) { return 1; }\n#pragma omp declare target enter(f) indirect\n' >indirect.c
    compile k.c indirect.c -o app
    inspect 0 --toolchain gcc-14-nvptx app
    same "$(image '.arch, .format')" '["sm_80","PTX"]'
    echo $'#pragma omp declare target\ninline int shared = 1;\n#pragma omp end declare target\nstatic int *use = &shared;' | tee a.cpp >b.cpp
    compile k.c a.cpp b.cpp -o app
    inspect 1 --toolchain gcc-14-nvptx app
    holds <(finding tables-disagree message) "lists shared more than once"
}

test_real_a_constructor_at_the_end_of_its_segment() {
    use gcc-12-nvptx
    local of_12=$runtimes padding
    use gcc-14-nvptx
    kernel_source
    # What follows the constructor is aligned to four bytes.
    for padding in 1 2 3 4; do
        echo "__asm__(\".text; .skip $padding\");" | cat k.c - >padded.c
        compile padded.c -o app$padding
    done
    runtimes=$of_12 inspect 1 app?
    findings "runtime-too-old runtime-too-old runtime-too-old runtime-too-old"
}

kernel_in_an_archive() {
    kernel_source
    compile -fPIC -Dmain=solve -c k.c
    rm -f libk.a
    ar rc libk.a k.o
    echo 'int solve(void); int main(void) { return solve(); }' | cc -x c -c - -o main.o
}

test_real_the_linker_is_named() {
    use gcc-12-nvptx
    kernel_in_an_archive
    compile main.o libk.a -fuse-ld=lld -o app
    inspect 1 app
    holds <(finding no-device-image message) "LLD "
    same "$(finding no-device-image fix)" "Link that file with -fuse-ld=bfd."
    lacks stdout mold
    lacks stdout foffload
    printf 'GCC: 12\0mold 2.4.0 (compatible with GNU ld)\0' >comment
    objcopy --update-section .comment=comment app
    inspect 1 app
    same "$(jq -r '.files[0].linker' stdout)" "mold 2.4.0"
    objcopy -R .comment app
    inspect 1 app
    holds <(finding no-device-image cause) "cannot tell which linker made it"

    local pair
    for pair in "bfd=GNU ld" gold=gold; do
        compile main.o libk.a "-fuse-ld=${pair%=*}" -foffload=disable -o app
        inspect 1 app
        holds <(finding no-device-image message) "it was linked by ${pair#*=}"
        holds <(finding no-device-image cause) -foffload=disable
        lacks <(jq .findings stdout) lld
    done
}

test_real_kernels_from_an_archive_and_no_runtime() {
    use gcc-12-nvptx
    kernel_in_an_archive
    compile main.o libk.a -fno-openmp -Wl,--unresolved-symbols=ignore-all -o app
    inspect 1 app
    findings runtime-missing
    compile main.o libk.a -static -s -o app
    inspect 0 app
    holds stdout "libgomp is linked into it"

    use clang-22-host
    kernel_in_an_archive
    compile main.o libk.a -o app
    inspect 1 app libk.a
    holds <(finding no-device-image message) "(in solve) from libk.a(k.o)"
    holds <(finding no-device-image fix) --whole-archive
    compile main.o -Wl,--whole-archive libk.a -Wl,--no-whole-archive -o app
    inspect 0 app libk.a
}

# kernels MODEL NAME=CONSTRUCT...: k.c, in which each function has a loop under its construct.
kernels() {
    local pair
    echo 'int a[99]; int main(void) {}' >k.c
    for pair in "${@:2}"; do
        printf 'void %s(void) {\n#pragma %s %s\nfor (int i = 0; i < 99; i++) a[i]++;\n}\n' "${pair%%=*}" "$1" "${pair#*=}"
    done >>k.c
}

# on_one_thread FUNCTIONS: the note names these, and is no finding.
on_one_thread() {
    inspect 0 app
    findings ""
    same "$(jq -r '.notes[] | select(.id == "kernel-on-one-thread") | .message' stdout |
        sed 's/.*(in \(.*\)).*/\1/; s/, /\n/g' | sort | xargs)" "$1"
}

test_real_kernels_on_one_thread_get_a_note() {
    kernels omp bare=target "teams=target teams distribute" "threads=target parallel for" "lanes=target simd" \
        $'nested=target\n{ a[0] = 1;\n#pragma omp parallel for\nfor (int i = 0; i < 99; i++) a[i]++; }'
    use gcc-12-nvptx
    compile -O2 k.c -o app
    on_one_thread bare
    LD_LIBRARY_PATH=$runtimes exits 0 offcheck inspect app
    holds stdout "note: kernel-on-one-thread  app has 1 kernel (in bare)"
    local toolchain
    for toolchain in clang-22-host clang-19-amdgcn; do
        use $toolchain
        compile -O2 k.c -o app
        on_one_thread "bare lanes"
    done

    # A kernel that only calls may still start threads.
    printf '%s\n' 'void callee(void) {' '#pragma omp parallel for' 'for (int i = 0; i < 99; i++) a[i]++; }' \
        'void caller(void) {' '#pragma omp target' 'callee(); }' >>k.c
    sed -i '1a #pragma omp declare target(a)' k.c
    compile -O2 k.c -o app
    on_one_thread lanes
    use gcc-12-nvptx
    compile k.c -o app
    on_one_thread "bare lanes"

    kernels acc serial=serial bare=parallel "gangs=parallel loop gang" "lanes=parallel loop vector" \
        "workers=parallel loop worker"
    compile -fno-openmp -fopenacc k.c -o app
    on_one_thread "bare serial"
}

test_a_program_that_cannot_start() {
    echo 'int solve(void) { return 0; }' >solver.c
    echo 'int solve(void); int main(void) { return solve(); }' >main.c
    echo 'V2 { global: solve; };' >versions
    mkdir lib other older
    cc -fPIC -shared solver.c -Wl,--version-script=versions -o lib/libsolver.so
    cc main.c -Llib -lsolver -o app
    runtimes=$PWD/lib inspect 0 app
    same "$(jq -c '.files[0].unseen' stdout)" '[]'

    inspect 1 app
    findings library-missing
    holds <(jq -r '.files[0].unseen[]' stdout) "libsolver.so could not be read"
    cc -fPIC -shared -Dsolve=renamed solver.c -o other/libsolver.so
    runtimes=$PWD/other inspect 1 app
    same "$(finding symbol-missing message)" "app imports solve, which nothing that is loaded defines"
    sed -i s/V2/V1/ versions
    cc -fPIC -shared solver.c -Wl,--version-script=versions -o older/libsolver.so
    runtimes=$PWD/older inspect 1 app
    findings runtime-too-old

    cc main.c solver.c -Wl,--dynamic-linker=/absent/ld.so -o foreign
    inspect 1 foreign
    holds <(finding library-missing message) /absent/ld.so
    chmod -x app
    runtimes=$PWD/lib inspect 1 app
    findings not-executable
}

test_what_a_program_opens_itself_is_said_to_be_unread() {
    printf '#include <dlfcn.h>\nint main(void) { return !dlopen("libk.so", RTLD_NOW); }\n' | cc -x c - -ldl -o app
    exits 0 offcheck inspect app
    holds stdout "it calls dlopen"
    holds stdout "No finding in what could be read"
}

test_real_libomptarget_that_nothing_starts() {
    use clang-22-host
    printf '#include <omp.h>\nint main(void) { return omp_get_num_devices() < 0; }\n' >main.c
    compile -c main.c
    ar rc libmain.a main.o
    compile libmain.a -o app
    LD_LIBRARY_PATH=$runtimes exits 139 ./app
    inspect 1 app
    findings offload-not-registered
    compile main.o -o app
    inspect 0 app
}
