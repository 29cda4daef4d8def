/* A bundle: a run that is built here and finished on a node with no compiler.
 *
 * Its steps name everything outside the run folder through RUN/bundle, by relative paths. While
 * building, bundle/host there is a link to /. On the node, bundle is the unpacked payload, in which
 * host/ holds just the files that are needed. So even the RPATHs and interpreters inside the
 * programs hold on both, and the loader meets the same choices in the same order.
 *
 *   run.sh, unpack/, payload.tar.xz       the bundle's folder
 *   built/                                in the payload: the run so far
 *   host/                                 toolchain runtimes and launchers, under their own paths
 *   system/                               what this machine's loader finds by itself; searched last
 *   glibc/, host-glibc/                   for the programs, and for the harness and launchers
 *   bin/, expected/                       wrapper scripts, the software device, the shipped
 * expectations
 */
#pragma once

#include "plan/planner.h"
#include "probe/installation.h"
#include "report/report.h"
#include "run/request.h"
#include "store/run.h"

#define BUNDLE_LINK "bundle"
#define BUNDLE_PATH "../../" BUNDLE_LINK
#define BUNDLE_TRIAL_FOLDER "trial/bin" /* in the payload's run; as deep as a step's */
#define BUNDLE_HOST BUNDLE_PATH "/host"

typedef struct {
    const char *folder;  /* the bundle's */
    const char *payload; /* inside it, until it is packed */
    const Installation *installation;
    RunSetting direct; /* how its programs run outside a bundle */
} Bundle;

typedef struct {
    guint cells;
    guint skipped;    /* of those: the ones that would not test the same on another node */
    const char *arch; /* may be NULL */
} BundleSummary;

/* Builds REQUEST's cells, for its one toolchain, into a bundle in its `out`. */
bool bundle_make(Arena *arena, const RunRequest *request, BundleSummary *summary, GError **error);

/* On the node: finishes the run of the bundle that this program was unpacked from. REPORT may be
 * set although it fails. */
bool bundle_finish(Arena *arena, const RunRequest *request, const Report **report, GError **error);
