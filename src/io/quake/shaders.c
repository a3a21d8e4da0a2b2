#include "io/quake/shaders.h"

#include "io/bytes.h"
#include "io/tokens.h"

typedef struct {
    ClvLines lines;
    GString *word;
    ClvShaderScript script;
    unsigned n_stages;
    bool translucent, filters;
} Parser;

/* Braces need no blanks round them here. */
static bool take_word(Parser *parser)
{
    const char first = clv_tokens_peek(&parser->lines);
    const size_t length =
        first == '{' || first == '}' ? 1 : strcspn(parser->lines.next, " \t\r\n{}");
    g_string_append_len(g_string_truncate(parser->word, 0), parser->lines.next, (gssize)length);
    parser->lines.next += length;
    return length > 0;
}

static bool is(const Parser *parser, const char *word)
{
    return g_ascii_strcasecmp(parser->word->str, word) == 0;
}

static bool take_argument(Parser *parser)
{
    const char next = clv_tokens_peek(&parser->lines);
    return next != '{' && next != '}' && take_word(parser);
}

static void take_image(Parser *parser, char **image, const char *suffix)
{
    if (take_argument(parser) && !*image && !strchr("$*-", parser->word->str[0]))
        *image = g_strconcat(parser->word->str, suffix, nullptr);
}

static void take_setting(Parser *parser)
{
    ClvShaderScript *script = &parser->script;
    if (is(parser, "qer_editorimage")) {
        take_image(parser, &script->editor_image, nullptr);
    } else if (is(parser, "skyparms")) {
        script->finish = CLV_FINISH_SKY;
        take_image(parser, &script->first_image, "_ft");
    } else if (is(parser, "cull") && take_argument(parser)) {
        script->two_sided = !is(parser, "front");
    } else if (is(parser, "surfaceparm") && take_argument(parser)) {
        script->finish = is(parser, "sky") ? CLV_FINISH_SKY : script->finish;
        script->undrawn |= is(parser, "nodraw");
        parser->translucent |= is(parser, "trans");
        script->non_solid |= is(parser, "nonsolid") || is(parser, "trans") || is(parser, "water") ||
                             is(parser, "lava") || is(parser, "slime") || is(parser, "fog");
    }
}

/* Only the first stage decides whether what is behind shows through. */
static void take_stage_setting(Parser *parser)
{
    ClvShaderScript *script = &parser->script;
    const bool decides = parser->n_stages == 1 && script->finish != CLV_FINISH_SKY;
    if (is(parser, "map") || is(parser, "clampmap") || is(parser, "diffusemap") ||
        (is(parser, "animmap") && take_argument(parser))) {
        take_image(parser, &script->first_image, nullptr);
    } else if (decides && is(parser, "alphafunc")) {
        script->finish = CLV_FINISH_CUTOUT;
    } else if (decides && is(parser, "blendfunc") && take_argument(parser)) {
        if (is(parser, "blend") || is(parser, "gl_src_alpha"))
            script->finish = CLV_FINISH_CUTOUT;
        else if (!is(parser, "add") && !is(parser, "gl_one"))
            parser->filters = true;
        else if (is(parser, "add") || (take_argument(parser) && !is(parser, "gl_zero")))
            script->finish = CLV_FINISH_GLASS;
    }
}

static void take_body(Parser *parser, bool wanted)
{
    for (int depth = 1; depth > 0 && take_word(parser);) {
        if (parser->word->str[0] == '{')
            parser->n_stages += depth++ == 1;
        else if (parser->word->str[0] == '}')
            depth--;
        else if (wanted)
            (depth == 1 ? take_setting : take_stage_setting)(parser);
    }
    ClvShaderScript *script = &parser->script;
    if (parser->filters && parser->translucent && script->finish == CLV_FINISH_OPAQUE)
        script->finish = CLV_FINISH_GLASS;
    script->undrawn |= parser->n_stages == 0 && script->non_solid;
    script->undrawn &= script->finish != CLV_FINISH_SKY;
    script->non_solid &= script->finish != CLV_FINISH_SKY;
}

static void free_script(void *data)
{
    ClvShaderScript *script = data;
    g_free(script->editor_image);
    g_free(script->first_image);
    g_free(script);
}

static void read_file(ClvAsset asset, const ClvNameSet *wanted, GHashTable *scripts)
{
    g_autoptr(GBytes) file = clv_asset_read(asset);
    g_autofree char *text = g_strndup((const char *)clv_bytes_of(file).at, clv_bytes_of(file).size);
    g_autoptr(GString) word = g_string_new(nullptr);
    for (Parser parser = {.lines = clv_tokens_of("", text), .word = word}; take_word(&parser);) {
        if (!clv_tokens_take(&parser.lines, '{'))
            continue;
        const char *name = clv_without_textures(word->str);
        const bool keeps =
            g_hash_table_contains(wanted->numbers, name) && !g_hash_table_contains(scripts, name);
        char *key = keeps ? g_strdup(name) : nullptr;
        take_body(&parser, keeps);
        if (keeps)
            g_hash_table_insert(scripts, key, g_memdup2(&parser.script, sizeof parser.script));
        parser = (Parser){.lines = parser.lines, .word = word};
    }
}

GHashTable *clv_read_shader_scripts(ClvLibrary *library, const ClvNameSet *wanted,
                                    const ClvJob *job)
{
    GHashTable *scripts = clv_name_table_new(g_free, free_script);
    CLV_AUTO_ARRAY ClvAssets files = {};
    clv_library_list(library, "scripts", ".shader", &files);
    CLV_EACH(file, &files)
        if (!clv_job_cancelled(job))
            read_file(*file, wanted, scripts);
    return scripts;
}
