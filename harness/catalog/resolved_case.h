/* A case with one value of each axis put in: what gets built from what, on any toolchain. */
#pragma once

#include "catalog/case.h"

typedef struct BuildTarget {
    const BuildEntry *entry;
    Model model;
    LibraryKind library_kind;
    GPtrArray *sources;   /* paths below the case's folder */
    GPtrArray *libraries; /* BuildTarget */
} BuildTarget;

typedef struct {
    const Case *reproducer;
    guint combination;
    Model model;
    GPtrArray *parts; /* BuildTarget, one for each build entry */
    guint kernels;    /* witnesses that each rank must print */
    bool on_host;     /* its kernels are meant to run there */
    guint ranks;      /* 0 if the case does not say */
} ResolvedCase;

/* By the case's requirements, or by those of one of its axis values. */
bool resolved_case_needs_several_devices(const ResolvedCase *resolved);

/* Fails, with file and line, where an axis leads to something that is not valid. */
ResolvedCase *resolved_case_new(const Case *reproducer, guint combination, GError **error);
void resolved_case_free(ResolvedCase *resolved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResolvedCase, resolved_case_free)

/* Expands every command, flag and variable once, for the errors alone. Names that are neither axes
 * nor artifacts go to OUTER. */
bool resolved_case_try_words(const ResolvedCase *resolved, const Scope *outer, GError **error);
