#include "catalog/detection.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/layers.h"

static bool add_model(Arena *arena, const Catalog *catalog, const YamlNode *node, GPtrArray *models,
                      GError **error)
{
    DetectionModel *model = ARENA_NEW(arena, DetectionModel);
    model->toolchain = catalog_toolchain(catalog, node->key->text);
    if (!model->toolchain)
        return fail_at(error, node->key->at, "unknown toolchain '%s'", node->key->text);
    if (!bindings_find(model->toolchain->compilers, language_names[LANGUAGE_C]) ||
        model->toolchain->models->len == 0)
        return fail_at(error, node->key->at,
                       "%s cannot be tried: it needs a C compiler and a programming model",
                       node->key->text);
    if (!node->text || !version_range_parse(node->text, &model->versions))
        return fail_at(error, node->at, "this must be a range of versions, such as \">=12 <15\"");
    list_add(models, model);
    return true;
}

static bool check_rule(const DetectionRule *rule, Location at, GError **error)
{
    int language = 0;
    if (!text_matches("^\\w[\\w.+-]*\\z", rule->name))
        return fail_at(
            error, at,
            "'%s' is used in file names, so it may contain only letters, digits and _.+-",
            rule->name);
    FOR_EACH (const Binding, compiler, rule->compilers) {
        if (!fields_choose(compiler->name, compiler->at, "a compiler's language", language_names,
                           &language, error))
            return false;
        if (compiler->words->len != 1 ||
            strchr(((const Word *)compiler->words->pdata[0])->text, '/'))
            return fail_at(error, compiler->at, "this must be the name of a single program");
    }
    return (bindings_find(rule->compilers, language_names[LANGUAGE_C]) && rule->models->len > 0) ||
           fail_at(error, at, "a rule needs a compiler for c, and a toolchain in 'like'");
}

static bool add_rule(Arena *arena, const Catalog *catalog, const YamlNode *node, GPtrArray *rules,
                     GError **error)
{
    static const Field fields[] = {
        FIELD("compilers", FIELD_NAME_MAP, DetectionRule, compilers, .required = true),
        FIELD("like", FIELD_MAP, DetectionRule, models, .required = true),
        {0},
    };
    DetectionRule *rule = ARENA_NEW(arena, DetectionRule);
    rule->name = node->key->text;
    if (!fields_read(arena, node, "a rule", fields, rule, error) ||
        !check_rule(rule, node->key->at, error))
        return false;
    const GPtrArray *written = rule->models;
    rule->models = arena_list(arena);
    FOR_EACH (const YamlNode, model, written)
        if (!add_model(arena, catalog, model, rule->models, error))
            return false;
    list_add(rules, rule);
    return true;
}

GPtrArray *detection_rules_load(Arena *arena, const Catalog *catalog, GError **error)
{
    const YamlNode *merged = NULL;
    if (!layers_defaults(arena, catalog->roots, "detect", &merged, error))
        return NULL;
    GPtrArray *rules = arena_list(arena);
    for (guint i = 0; merged && i < merged->items->len; i++) {
        const YamlNode *node = merged->items->pdata[i];
        if (node->kind != NODE_NULL && !add_rule(arena, catalog, node, rules, error))
            return NULL;
    }
    return rules;
}
