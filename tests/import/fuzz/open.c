/* The libFuzzer target of the reader for files that end with EXTENSION. Whatever a reader accepts
 * must be safe to use, so this also walks all that comes out. */
#include "io/model/model.h"

/* Painting larger ones only costs time. */
constexpr int MAX_TEXELS = 65536;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_scene(const ClvOpened *opened)
{
    CLV_EACH(material, &opened->scene->materials) {
        ClvTexture *texture = (*material)->texture;
        ClvTextureHeader header;
        g_assert_true(g_utf8_validate((*material)->name, -1, nullptr));
        if (texture && opened->origins && clv_texture_read_header(texture, &header, nullptr) &&
            header.width * header.height <= MAX_TEXELS)
            clv_texture_mipmaps(texture);
    }
    g_autofree bool *used = g_new0(bool, opened->scene->materials.count + 1);
    CLV_EACH(object, &opened->scene->objects) {
        g_assert_true(clv_object_is_within_limits(*object));
        clv_object_mark_materials(*object, used);
        g_free(clv_origins_label(opened->origins, (*object)->id, 2));
    }
}

static void use_stored(const ClvStoredTree *stored)
{
    const ClvTree *tree = &stored->tree;
    g_auto(ClvProblems) problems = {};
    clv_stored_check(stored, nullptr, &problems);
    CLV_AUTO_ARRAY ClvIndices listed = {};
    for (uint32_t i = 0; i < 2 * tree->n_nodes; i++) {
        const ClvPlace place = clv_tree_place_in(tree, i / 2, i % 2);
        g_free(clv_tree_place_label(tree, place));
        if (place.slot != CLV_WHOLE_NODE)
            clv_stored_leaf_fragments(stored, place, &listed);
    }
    for (uint32_t i = 0; i < tree->n_fragments; i++) {
        const ClvRun run = clv_tree_fragments_at(tree, clv_tree_fragment_place(tree, i));
        g_assert_cmpuint(i - run.first, <, run.count);
        g_assert_cmpuint(clv_tree_face(tree, clv_tree_fragment(tree, i).face).count, >=, 3);
    }
    uint32_t fragment;
    for (ClvItemKind kind = 0; kind < CLV_N_ITEM_KINDS; kind++)
        clv_stored_find(stored, (ClvItem){kind, 1}, &fragment);
}

/* assimp may do as it likes in its own process. Ours are the check before it and the reading after.
 */
static bool open_model(GBytes *bytes, ClvOpened *opened, GError **error)
{
    const ClvOpenOptions options = {};
    const ClvSource source = {"input.glb", "input.glb", "/nonexistent", bytes, &options, nullptr};
    opened->scene = clv_scene_new();
    clv_ply_check_whole(&source, nullptr);
    return clv_model_parse(&source, bytes, opened, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = g_malloc0(size + 1);
    memcpy(copy, data, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(copy, size);
    g_auto(ClvOpened) opened = {};
    g_autoptr(GError) error = nullptr;
    const bool done = g_str_equal(EXTENSION, "model")
                          ? open_model(bytes, &opened, &error)
                          : clv_open_bytes("/nonexistent/input." EXTENSION, bytes, nullptr, nullptr,
                                           &opened, &error);
    g_assert_true(done == (error == nullptr));
    if (done)
        use_scene(&opened);
    if (done && opened.stored)
        use_stored(opened.stored);
    return 0;
}
