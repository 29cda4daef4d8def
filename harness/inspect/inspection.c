#include "inspect/inspection.h"

#include "base/list.h"
#include "inspect/checks.h"
#include "probe/device.h"

InspectSetting inspect_setting_from(GStrv environment)
{
    return (InspectSetting){
        .loader = {.library_path = g_environ_getenv(environment, "LD_LIBRARY_PATH"),
                   .preload = g_environ_getenv(environment, "LD_PRELOAD")},
        .omp_tool = g_environ_getenv(environment, "OMP_TOOL")};
}

const InspectedFile *inspected_file_read(Arena *arena, const InspectSetting *setting,
                                         const char *path, GError **error)
{
    Bytes bytes;
    InspectedFile *inspected = ARENA_NEW(arena, InspectedFile);
    inspected->path = arena_text(arena, path);
    if (!bytes_map(arena, path, &bytes, error) ||
        !(inspected->units = units_read(arena, path, bytes, error)))
        return NULL;
    if (!bytes_begin_with(bytes, ELFMAG))
        return inspected;
    const Unit *own = inspected->units->pdata[0];
    if (!binary_is_linked(own->binary) || own->is_device_code)
        return inspected;
    inspected->program = program_load(arena, &setting->loader, own, setting->opened, error);
    return inspected->program ? inspected : NULL;
}

const GPtrArray *inspected_file_units(const InspectedFile *inspected)
{
    return inspected->program ? inspected->program->files : inspected->units;
}

static bool has_gpu_image(const GPtrArray *inputs)
{
    FOR_EACH (const InspectedFile, inspected, inputs)
        FOR_EACH (const Unit, unit, inspected_file_units(inspected))
            FOR_EACH (const Image, image, unit_all_images(unit))
                if (device_kind_is_gpu(image->device))
                    return true;
    return false;
}

const GPtrArray *inspect_probe_archs(Arena *arena, const GPtrArray *inputs, Strings probe_env,
                                     InspectSetting *setting)
{
    if (!has_gpu_image(inputs))
        return NULL;
    GPtrArray *gpus = arena_list(arena);
    FOR_GPU_KINDS (kind)
        g_ptr_array_extend(gpus, device_probe(arena, kind, probe_env, false)->devices, NULL, NULL);
    g_autoptr(GPtrArray) archs = strings_new();
    FOR_EACH (const Device, gpu, gpus)
        if (gpu->arch && !strings_contain(archs, gpu->arch))
            strings_add(archs, gpu->arch);
    setting->archs = arena_strings(arena, archs);
    setting->archs_are_here = true;
    return gpus;
}

static void check_program(const InspectSetting *setting, const Program *program,
                          const GPtrArray *objects, Findings *findings)
{
    FOR_EACH (const Unit, unit, program->units) {
        check_tables(unit, objects, findings);
        if (setting->asks_ptxas)
            check_ptx(unit, setting->archs, findings);
    }
    check_image_collisions(program, findings);
    check_image_symbols(program, objects, findings);
    check_loading(program, findings);
    check_runtimes(program, setting->omp_tool, findings);
    check_plugins(program, findings);
}

GPtrArray *inspect_findings(Arena *arena, const InspectSetting *setting, const GPtrArray *inputs)
{
    Findings findings = findings_new(arena);
    TargetGpus gpus = {setting->archs, setting->archs_are_here};
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    FOR_EACH (const InspectedFile, inspected, inputs)
        if (!inspected->program)
            g_ptr_array_extend(objects, inspected->units, NULL, NULL);
    FOR_EACH (const InspectedFile, inspected, inputs) {
        FOR_EACH (const Unit, unit, inspected_file_units(inspected))
            check_fit(unit, &gpus, &findings, NULL);
        if (inspected->program && program_uses_a_runtime(inspected->program))
            check_program(setting, inspected->program, objects, &findings);
        else if (inspected->program)
            check_loading(inspected->program, &findings);
    }
    check_object_symbols(objects, &findings);
    return findings.list;
}

GPtrArray *inspect_notes(Arena *arena, const InspectSetting *setting, const GPtrArray *inputs)
{
    Findings notes = findings_new(arena);
    TargetGpus gpus = {setting->archs, setting->archs_are_here};
    FOR_EACH (const InspectedFile, inspected, inputs) {
        FOR_EACH (const Unit, unit, inspected->units)
            check_fit(unit, &gpus, NULL, &notes);
        FOR_EACH (const Unit, unit, inspected_file_units(inspected))
            if (inspected->program)
                check_threads(unit, &notes);
    }
    return notes.list;
}
