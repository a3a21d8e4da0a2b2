/* The sidebar's page for the pipeline: its switches, its counters, and one face's way through it.
 */
#include "editor/playback.h"
#include "study/follow.h"
#include "views/links.h"

constexpr int MAX_FOLLOWED_CORNERS = 16;

typedef struct {
    ClvPanel panel;
    GtkWidget *hint, *journey;
    uint32_t face; /* that is followed */
    int ticks;     /* until its text is laid out */
} FramePage;

static void write_numbers(GString *markup, const double *values, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(markup, " %8.*f",
                               fabs(values[i]) < 100   ? 3
                               : fabs(values[i]) < 1e5 ? 1
                                                       : 0,
                               fabs(values[i]) < 5e-4 ? 0 : values[i]);
}

static void write_matrix(GString *markup, const char *title, const double matrix[4][4])
{
    clv_markup(markup, "\n<i>%s</i>\n<span alpha='60%%'>", title);
    for (int row = 0; row < 4; row++) {
        g_string_append_c(markup, ' ');
        write_numbers(markup, matrix[row], 4);
        g_string_append_c(markup, '\n');
    }
    g_string_append(markup, "</span>");
}

static void write_corners(GString *markup, const char *title, const ClvFollowedCorners *corners,
                          size_t offset, int count)
{
    clv_markup(markup, "<b>%s</b>\n", title);
    for (uint32_t i = 0; i < MIN(corners->count, MAX_FOLLOWED_CORNERS); i++) {
        g_string_append_printf(markup, "%x", i);
        write_numbers(markup, (const double *)((const char *)&corners->at[i] + offset), count);
        g_string_append_c(markup, '\n');
    }
}

static void write_outcodes(GString *markup, const ClvFollowedCorners *corners)
{
    static const char *const planes[CLV_N_FRUSTUM_PLANES] = {N_("near"),  N_("far"), N_("left"),
                                                             N_("right"), N_("top"), N_("bottom")};
    clv_markup(markup, "\n<b>%s</b>\n", _("Outcodes"));
    for (uint32_t i = 0; i < MIN(corners->count, MAX_FOLLOWED_CORNERS); i++) {
        const unsigned outcode = corners->at[i].outcode;
        g_string_append_printf(markup, "%x  ", i);
        for (int plane = CLV_N_FRUSTUM_PLANES; plane-- > 0;)
            g_string_append_c(markup, outcode >> plane & 1 ? '1' : '0');
        for (int plane = 0; plane < CLV_N_FRUSTUM_PLANES; plane++)
            if (outcode >> plane & 1)
                clv_markup(markup, " %s", _(planes[plane]));
        clv_markup(markup, "%s%s\n", outcode ? "" : " ", outcode ? "" : _("inside"));
    }
}

#define COLUMN(member) offsetof(ClvFollowedCorner, member)

static void write_journey(GString *markup, const ClvJourney *journey)
{
    const ClvFollowedCorners *corners = &journey->corners;
    write_corners(markup, _("Model: x, y, z"), corners, COLUMN(model), 3);
    write_matrix(markup, _("Model matrix"), journey->model);
    write_corners(markup, _("World: x, y, z"), corners, COLUMN(world), 3);
    write_matrix(markup, _("View matrix"), journey->view);
    write_corners(markup, _("Eye: x, y, z"), corners, COLUMN(eye), 3);
    write_matrix(markup, _("Projection matrix"), journey->projection);
    write_corners(markup, _("Clip: x, y, z, w"), corners, COLUMN(clip), 4);
    for (uint32_t i = 0; i < MIN(corners->count, MAX_FOLLOWED_CORNERS); i++)
        if (corners->at[i].at_infinity)
            clv_markup(markup, "%x  %s\n", i, _("w = 0: clipped before the divide"));
    write_outcodes(markup, corners);
    g_string_append_c(markup, '\n');
    for (int i = 0; i < journey->n_passes && corners->count > 0; i++) {
        const ClvClipPass *pass = &journey->passes[i];
        g_autofree char *title =
            pass->dropped > 0
                ? g_strdup_printf(_("%s: corners −%u +%u"), pass->plane, pass->dropped, pass->added)
                : g_strdup_printf(_("%s: no cut"), pass->plane);
        corners = &pass->corners;
        write_corners(markup, title, pass->dropped > 0 ? corners : &(ClvFollowedCorners){},
                      COLUMN(clip), 4);
    }
    if (corners->count == 0)
        return;
    clv_markup(markup, "\n<i>%s</i>\n", _("Divide by w"));
    write_corners(markup, _("Normalised device: x, y, z"), corners, COLUMN(device), 3);
    write_matrix(markup, _("Viewport matrix"), journey->viewport);
    write_corners(markup, _("Screen: x, y"), corners, COLUMN(screen), 2);
}

static gboolean scroll_to_journey(GtkWidget *scroller, [[maybe_unused]] GdkFrameClock *clock,
                                  void *panel)
{
    FramePage *self = panel;
    if (--self->ticks > 0)
        return G_SOURCE_CONTINUE;
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    double x, y;
    if (gtk_widget_translate_coordinates(self->hint, scroller, 0, 0, &x, &y))
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) +
                                             MAX(y - gtk_widget_get_height(scroller) / 2.0, 0));
    return G_SOURCE_REMOVE;
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    FramePage *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvFrameReport *report = workspace->inspector.report;
    const uint32_t face = report && report->world == clv_document_world(workspace->document)
                              ? clv_inspector_face(workspace)
                              : CLV_NO_FACE;
    gtk_widget_set_visible(self->journey, face != CLV_NO_FACE);
    if (face == CLV_NO_FACE) {
        clv_label_set(self->hint,
                      _("Click a face in the viewport to follow it through the rasterizer."));
        return;
    }
    if (face != self->face && clv_playback_count(&workspace->inspector) == 0) {
        self->ticks = 2;
        gtk_widget_add_tick_callback(self->panel.widget, scroll_to_journey, self, nullptr);
    }
    self->face = face;
    const ClvRenderOptions options = clv_options_for_render(&workspace->options, workspace->eye);
    g_auto(ClvJourney) journey = {};
    g_autoptr(GString) markup = g_string_new(nullptr);
    clv_follow_face(report->world, &options, &report->view, face, &journey);
    write_journey(markup, &journey);
    g_autofree char *title = clv_face_title(report->world, face);
    g_autofree char *hint = g_strdup_printf(
        journey.culled
            ? _("%s. Its winding is the culled one, so it is dropped before any of this.")
            : _("%s. Only the near and far planes clip it; pixels beyond the frame’s sides are "
                "skipped later."),
        title);
    clv_label_set(self->hint, hint);
    gtk_label_set_markup(GTK_LABEL(self->journey), markup->str);
}

#define OPTIONS(...) clv_option_panel_new(workspace, CLV_OPTION_LIST(__VA_ARGS__))

GtkWidget *clv_frame_page_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(FramePage),
                                      CLV_CHANGED_FRAME | CLV_CHANGED_PLACE | CLV_CHANGED_SELECTION,
                                      refresh, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 4, "form");
    FramePage *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    self->face = CLV_NO_FACE;
    clv_add_to(box,
               OPTIONS(CLV_OPTION_VISIBILITY, CLV_OPTION_DEPTH_BITS, CLV_OPTION_DISPLAY,
                       CLV_OPTION_CULL, CLV_OPTION_FRUSTUM_CULLING, CLV_OPTION_OCCLUSION_CULLING,
                       CLV_OPTION_HEAT_MAP, CLV_OPTION_NORMALS, CLV_OPTION_FREEZE));
    clv_add_to(box, clv_label_new(_("Projection"), "heading section"));
    clv_add_to(box, OPTIONS(CLV_OPTION_ORTHO, CLV_OPTION_FOV, CLV_OPTION_ORTHO_HEIGHT,
                            CLV_OPTION_NEAR, CLV_OPTION_FAR));
    clv_add_to(box, clv_label_new(_("Counters"), "heading section"));
    clv_add_to(box, clv_counter_panel_new(workspace));
    clv_add_to(box, clv_label_new(_("Follow One Face"), "heading section"));
    self->hint = clv_add_to(box, clv_paragraph_new(nullptr, "dim-label links"));
    self->journey = clv_add_to(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "selectable", TRUE,
                                                 "ellipsize", PANGO_ELLIPSIZE_END, nullptr));
    gtk_widget_add_css_class(self->journey, "journey");
    return self->panel.widget;
}
