#include "views/links.h"

/* A link is a letter and two numbers, such as "p12,-1". */
static gboolean on_link(ClvPanel *panel, const char *link)
{
    ClvWorkspace *workspace = panel->workspace;
    const ClvSubject *subject = workspace->inspector.subject;
    char *rest;
    const uint32_t first = g_ascii_strtoull(link + 1, &rest, 10);
    const int32_t second = *rest ? (int32_t)g_ascii_strtoll(rest + 1, nullptr, 10) : 0;
    /* The text is of another tree until the panel has caught up. */
    if (!subject || panel->pending & CLV_CHANGED_TREE)
        return TRUE;
    if (link[0] == 'p' && first < subject->tree->n_nodes)
        clv_inspector_select(workspace, (ClvPlace){first, second}, CLV_NO_FRAGMENT);
    else if (link[0] == 'f')
        clv_inspector_select_fragment(workspace, first);
    else if (link[0] == 'o')
        clv_inspector_show_object(workspace, first, second);
    /* The views are close up on a sliver, and what cut it may be far away. */
    if (link[0] == 'f' && clv_option_is_on(&workspace->options, CLV_OPTION_SLIVERS))
        clv_inspector_frame(workspace);
    if (link[0] == 'o')
        clv_workspace_set_option(workspace, CLV_OPTION_PAGE, CLV_PAGE_OBJECTS);
    return strchr("pfo", link[0]) != nullptr;
}

/* A label takes Ctrl+F and its like for a cursor that it does not have. */
static gboolean on_key(GtkWidget *label, [[maybe_unused]] guint key, [[maybe_unused]] guint code,
                       GdkModifierType state, GtkEventControllerKey *keys)
{
    return state & (GDK_CONTROL_MASK | GDK_ALT_MASK) &&
           gtk_event_controller_key_forward(keys, GTK_WIDGET(gtk_widget_get_root(label)));
}

GtkWidget *clv_link_label_new(ClvPanel *panel)
{
    GtkWidget *label = clv_paragraph_new(nullptr, "links");
    gtk_widget_set_valign(label, GTK_ALIGN_START);
    g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), panel);
    clv_listen(label, clv_early_keys_new(), "key-pressed", on_key, nullptr);
    return label;
}

void clv_markup(GString *markup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(markup, text);
}

void clv_markup_heading(GString *markup, const char *text)
{
    g_string_append(markup, markup->len > 0 ? "\n<span size='35%'>\n</span>" : "");
    clv_markup(markup, "<b>%s</b>\n", text);
}

void clv_markup_sentence(GString *markup, const char *format, ...)
{
    g_autofree char *escaped = g_markup_escape_text(format, -1);
    va_list arguments;
    va_start(arguments, format);
    /* Callers are checked against the format, and escaping leaves its conversions alone. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    g_string_append_vprintf(markup, escaped, arguments);
#pragma GCC diagnostic pop
    va_end(arguments);
}

char *clv_link_to_place(ClvPlace place, const char *text)
{
    return g_markup_printf_escaped("<a href='p%u,%d'>%s</a>", place.node, place.slot, text);
}

char *clv_link_to_node(uint32_t node)
{
    g_autofree char *text = g_strdup_printf(_("Node %u"), node);
    return clv_link_to_place((ClvPlace){node, CLV_WHOLE_NODE}, text);
}

char *clv_link_to_fragment(ClvWorkspace *workspace, uint32_t fragment, bool as_face)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const uint32_t face = clv_tree_fragment(subject->tree, fragment).face;
    g_autofree char *name = as_face && face != CLV_NO_FACE
                                ? clv_name_face(face)
                                : clv_names_fragment(clv_inspector_names(workspace), fragment);
    g_autofree char *source = clv_subject_describe_fragment(subject, fragment);
    return g_markup_printf_escaped("<a href='f%u'>%s: %s</a>", fragment, name, source);
}
