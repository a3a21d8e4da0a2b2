#include "study/names.h"

constexpr int LETTERS = 26;

struct ClvNames {
    const ClvTree *tree;
    uint32_t *parts;   /* by fragment: which of its face's it is, from 1 */
    ClvIndices totals; /* by face: how many fragments it has */
};

ClvNames *clv_names_new(const ClvTree *tree)
{
    ClvNames *names = g_new(ClvNames, 1);
    *names = (ClvNames){.tree = tree, .parts = g_new0(uint32_t, tree->n_fragments)};
    for (uint32_t i = 0; i < tree->n_fragments; i++) {
        const uint32_t face = clv_tree_fragment(tree, i).face;
        if (face == CLV_NO_FACE)
            continue;
        while (names->totals.count <= face)
            clv_array_push(&names->totals, 0);
        names->parts[i] = ++names->totals.at[face];
    }
    return names;
}

void clv_names_free(ClvNames *names)
{
    if (!names)
        return;
    g_free(names->parts);
    clv_array_clear(&names->totals);
    g_free(names);
}

char *clv_name_face(uint32_t face)
{
    char buffer[8] = {}, *start = buffer + sizeof buffer - 1;
    for (uint64_t rest = (uint64_t)face + 1; rest > 0; rest = (rest - 1) / LETTERS)
        *--start = (char)('a' + (rest - 1) % LETTERS);
    return g_strdup(start);
}

char *clv_names_fragment(const ClvNames *names, uint32_t fragment)
{
    const uint32_t face = clv_tree_fragment(names->tree, fragment).face;
    if (face == CLV_NO_FACE)
        return g_strdup_printf("#%u", fragment);
    g_autofree char *name = clv_name_face(face);
    return names->totals.at[face] == 1 ? g_steal_pointer(&name)
                                       : g_strdup_printf("%s%u", name, names->parts[fragment]);
}

char *clv_names_list(const ClvNames *names, ClvRun fragments, uint32_t most)
{
    GString *list = g_string_new(nullptr);
    for (uint32_t i = 0; i < MIN(fragments.count, most); i++) {
        g_autofree char *name = clv_names_fragment(names, fragments.first + i);
        g_string_append(list, i > 0 ? ", " : "");
        g_string_append(list, name);
    }
    if (fragments.count > most)
        g_string_append_printf(list, " +%u", fragments.count - most);
    return g_string_free(list, FALSE);
}
