#include "helpers.h"

#include "io/scene_file.h"

const char *write_bytes(const char *name, const GByteArray *bytes)
{
    return clv_test_write_bytes(name, bytes->data, bytes->len);
}

const char *write_pack(const char *name, const Lumps *lumps, const char *signature)
{
    g_autoptr(GByteArray) file = pack_lumps(lumps, signature);
    return write_bytes(name, file);
}

ClvOpened open_file(const char *path, const ClvOpenOptions *options)
{
    ClvOpened opened;
    g_autoptr(GError) error = nullptr;
    clv_open(path, options, nullptr, &opened, &error);
    g_assert_no_error(error);
    return opened;
}

void assert_refused(const char *path, const char *cause)
{
    g_auto(ClvOpened) opened = {};
    g_autoptr(GError) error = nullptr;
    g_assert_false(clv_open(path, nullptr, nullptr, &opened, &error));
    clv_assert_contains(error->message, path);
    clv_assert_contains(error->message, cause);
}

uint32_t count_problems(const ClvProblems *problems, const char *part)
{
    uint32_t count = 0;
    CLV_EACH(problem, problems)
        count += strstr(problem->message, part) != nullptr;
    return count;
}

uint32_t count_stored_problems(const ClvOpened *opened, const char *part)
{
    g_auto(ClvProblems) problems = {};
    const bool sound = clv_stored_check(opened->stored, nullptr, &problems);
    g_assert_true(sound == (problems.count == 0));
    return count_problems(&problems, part);
}

const ClvFace *look(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction, ClvVec3 *point)
{
    ClvHit hit;
    if (!clv_world_pick(world, &(ClvRay){eye, direction, 0, HUGE_VAL}, &hit))
        return nullptr;
    *point = clv_advance(eye, direction, hit.t);
    return clv_world_fragment_face(world, hit.fragment);
}

int texel_seen(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction)
{
    ClvVec3 point;
    const ClvFace *face = look(world, eye, direction, &point);
    g_assert_nonnull(face);
    const ClvMipLevel *level =
        clv_texture_mipmaps(clv_world_material(world, face)->texture)->levels;
    const ClvVec2 uv = clv_uv_at(&face->uv, point);
    const uint32_t texel = clv_mip_texel(level, (int32_t)((uv.x - floor(uv.x)) * level->width),
                                         (int32_t)((uv.y - floor(uv.y)) * level->height));
    if (texel >> 24 == 0)
        return -1;
    const uint32_t index = texel >> 16 & 255;
    g_assert_cmphex(texel & 0xffff, ==, (255 - index) << 8 | 7);
    return (int)index;
}

void assert_label(char *label, const char *expected)
{
    g_assert_cmpstr(label, ==, expected);
    g_free(label);
}

void assert_well_formed(const ClvStoredTree *stored)
{
    const ClvTree *tree = &stored->tree;
    uint32_t cuts = 0;
    for (uint32_t node = 0; node < tree->n_nodes; node++) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        uint32_t next_node = node + 1, next_fragment = info.first_fragment + info.n_fragments;
        for (uint32_t slot = 0; slot < 2; slot++) {
            const ClvPlace place = clv_tree_place_in(tree, node, slot);
            const ClvRun run = clv_tree_fragments_at(tree, place);
            g_assert_cmpuint(run.first, ==, next_fragment);
            next_fragment += run.count;
            if (place.node == node)
                continue;
            const ClvNodeInfo child = clv_tree_node(tree, place.node);
            g_assert_true(place.node == next_node && child.parent == node &&
                          child.depth == info.depth + 1);
            next_node = child.node_end;
            next_fragment = child.fragment_end;
        }
        g_assert_true(info.node_end == next_node && info.fragment_end == next_fragment);
        cuts += info.cuts;
    }
    g_assert_cmpuint(cuts, ==, stored->cuts);
    g_assert_cmpuint(clv_tree_node(tree, 0).fragment_end, ==, tree->n_fragments);
    for (uint32_t i = 0; i < tree->n_fragments; i++) {
        const ClvFragmentInfo fragment = clv_tree_fragment(tree, i);
        const ClvRun run = clv_tree_fragments_at(tree, clv_tree_fragment_place(tree, i));
        const ClvVec3 centre = clv_winding_centre(fragment.winding);
        const ClvBox face = clv_box_grow(clv_winding_bounds(clv_tree_face(tree, fragment.face)), 3);
        g_assert_cmpuint(i - run.first, <, run.count);
        g_assert_true(clv_box_overlaps(face, (ClvBox){centre, centre}));
    }
}

ClvScene *save_and_reopen(const ClvScene *scene)
{
    const char *path = clv_test_path("saved/scene.cleave");
    clv_test_write("saved/scene.cleave", "");
    g_assert_true(clv_scene_write(&(ClvExport){.scene = scene}, path, nullptr));
    return clv_test_open(path);
}
