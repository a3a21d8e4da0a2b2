#include "views/plan_layers.h"

#include "editor/marker.h"
#include "views/handles.h"
#include "views/picture.h"

/* Beyond this an old picture is no use as a stand-in. */
constexpr int MOST_STRETCH = 32;

/* What both layers are drawn from, and into. */
typedef struct {
    ClvPlanView view;
    ClvOptions options;
    ClvScene *scene;
    ClvWorld *world; /* or null */
    ClvMarker *marker;
    ClvPicture *picture;
} Sheet;

typedef struct {
    ClvWorker *worker;
    ClvPictures pictures;
    Sheet shown; /* all zero at first */
} Layer;

/* The lines of the shown floors' walls, which outlast panning and zooming. */
typedef struct {
    bool is_traced;
    double low, high;
    ClvOverlay overlay;
} Walls;

struct ClvPlanLayers {
    GtkWidget *widget;
    ClvWorkspace *workspace;
    const ClvPlanView *view;
    ClvMarker *marker; /* null if the marks have changed since it was last wanted */
    Layer floors, ink;
    Walls walls;
};

static bool can_draw(const ClvPlanLayers *layers)
{
    return gtk_widget_get_mapped(layers->widget) && layers->view->width > 0;
}

static Sheet take_sheet(ClvPlanLayers *layers, Layer *layer, cairo_format_t format)
{
    ClvDocument *document = layers->workspace->document;
    ClvWorld *world = clv_document_world(document);
    layers->marker = layers->marker ?: clv_marker_new(layers->workspace, CLV_IN_PLAN);
    return (Sheet){*layers->view,
                   layers->workspace->options,
                   clv_scene_ref(clv_document_scene(document)),
                   world ? clv_world_ref(world) : nullptr,
                   clv_marker_ref(layers->marker),
                   clv_pictures_take(&layer->pictures, layers->widget, format)};
}

static void free_sources(void *data)
{
    g_autofree Sheet *sheet = data;
    clv_scene_unref(sheet->scene);
    clv_world_unref(sheet->world);
    clv_marker_unref(sheet->marker);
}

/* The views are the last to let go of an old scene and its world. */
static void clear_sheet(Sheet *sheet)
{
    if (!sheet->picture)
        return;
    clv_picture_unref(sheet->picture);
    clv_discard(g_memdup2(sheet, sizeof *sheet), free_sources);
    *sheet = (Sheet){};
}

static void show_sheet(const ClvPlanLayers *layers, Layer *layer, Sheet *sheet)
{
    clear_sheet(&layer->shown);
    layer->shown = *sheet;
    *sheet = (Sheet){};
    gtk_widget_queue_draw(layers->widget);
}

typedef struct {
    Sheet sheet;
    Walls walls;
    bool is_shown; /* the picture would be the same as the one on screen, if it has no tints */
} Floors;

static bool show_same_floors(const Sheet *a, const Sheet *b)
{
    return a->picture->scale == b->picture->scale && a->view.width == b->view.width &&
           a->view.height == b->view.height && a->view.scale == b->view.scale &&
           clv_equal2(a->view.centre, b->view.centre) &&
           a->options.at[CLV_OPTION_FLOORS] == b->options.at[CLV_OPTION_FLOORS] &&
           clv_settings_equal(&a->scene->settings, &b->scene->settings);
}

static void *prepare_floors(void *owner)
{
    ClvPlanLayers *layers = owner;
    if (!can_draw(layers) || !clv_document_world(layers->workspace->document))
        return nullptr;
    Floors *floors = g_new0(Floors, 1);
    const Sheet *shown = &layers->floors.shown;
    floors->sheet = take_sheet(layers, &layers->floors, CAIRO_FORMAT_RGB24);
    clv_options_height_range(&floors->sheet.options, &floors->walls.low, &floors->walls.high);
    if (shown->world == floors->sheet.world && shown->view.palette == layers->view->palette &&
        layers->walls.low == floors->walls.low && layers->walls.high == floors->walls.high) {
        floors->walls = layers->walls;
        layers->walls = (Walls){};
        floors->is_shown = show_same_floors(shown, &floors->sheet) &&
                           clv_tints_are_empty(&clv_marker_marks(shown->marker)->tints);
    }
    return floors;
}

static void draw_floors(void *work, ClvJob *job)
{
    Floors *floors = work;
    const Sheet *sheet = &floors->sheet;
    Walls *walls = &floors->walls;
    const ClvTints *tints = &clv_marker_marks(sheet->marker)->tints;
    floors->is_shown &= clv_tints_are_empty(tints);
    if (floors->is_shown)
        return;
    if (!walls->is_traced)
        clv_plan_walls(sheet->world, walls->low, walls->high, sheet->view.palette, &walls->overlay);
    walls->is_traced = true;
    clv_plan_render(sheet->world, &sheet->view, &sheet->options, tints, &walls->overlay,
                    clv_job_threads(job), &sheet->picture->frame);
    cairo_surface_mark_dirty(sheet->picture->surface);
    cairo_t *cr = cairo_create(sheet->picture->surface);
    clv_draw_reference(cr, &sheet->view, &sheet->scene->settings.reference);
    cairo_destroy(cr);
}

static void finish_floors(void *owner, void *work)
{
    ClvPlanLayers *layers = owner;
    Floors *floors = work;
    const Walls old = layers->walls;
    layers->walls = floors->walls;
    floors->walls = old;
    if (!floors->is_shown)
        show_sheet(layers, &layers->floors, &floors->sheet);
}

static void free_floors(void *work)
{
    Floors *floors = work;
    clear_sheet(&floors->sheet);
    clv_overlay_clear(&floors->walls.overlay);
    g_free(floors);
}

typedef struct {
    Sheet sheet;
    bool is_stale;
    ClvIndices selected; /* in the scene's list */
} Ink;

static void *prepare_ink(void *owner)
{
    ClvPlanLayers *layers = owner;
    if (!can_draw(layers))
        return nullptr;
    ClvDocument *document = layers->workspace->document;
    Ink *ink = g_new(Ink, 1);
    *ink = (Ink){take_sheet(layers, &layers->ink, CAIRO_FORMAT_ARGB32),
                 .is_stale = clv_document_is_stale(document)};
    const ClvIndices *selected = &clv_document_selected(document)->indices;
    if (selected->count > CLV_MAX_DETAILED_OBJECTS)
        clv_array_append(&ink->selected, selected->at, selected->count);
    return ink;
}

/* Objects that the floors do not have. */
static void draw_unbuilt(cairo_t *cr, const Sheet *sheet)
{
    g_autoptr(GHashTable) built = g_hash_table_new(nullptr, nullptr);
    for (uint32_t i = 0; sheet->world && i < sheet->world->scene->objects.count; i++)
        g_hash_table_add(built, sheet->world->scene->objects.at[i]);
    CLV_EACH(object, &sheet->scene->objects)
        if (clv_object_has_sides(*object) && !(*object)->hidden &&
            !g_hash_table_contains(built, *object))
            clv_draw_outline(cr, &sheet->view, *object, sheet->view.palette->accent, 1.5);
}

static void draw_ink(void *work, [[maybe_unused]] ClvJob *job)
{
    const Ink *ink = work;
    const Sheet *sheet = &ink->sheet;
    cairo_t *cr = cairo_create(sheet->picture->surface);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    if (ink->is_stale)
        draw_unbuilt(cr, sheet);
    clv_draw_markers(cr, &sheet->view, sheet->scene, &sheet->options);
    clv_draw_overlay(cr, &sheet->view, &clv_marker_marks(sheet->marker)->overlay);
    CLV_EACH(index, &ink->selected)
        clv_draw_outline(cr, &sheet->view, sheet->scene->objects.at[*index],
                         sheet->view.palette->selection, 2);
    cairo_destroy(cr);
}

static void finish_ink(void *owner, void *work)
{
    ClvPlanLayers *layers = owner;
    show_sheet(layers, &layers->ink, &((Ink *)work)->sheet);
}

static void free_ink(void *work)
{
    Ink *ink = work;
    clear_sheet(&ink->sheet);
    clv_array_clear(&ink->selected);
    g_free(ink);
}

ClvPlanLayers *clv_plan_layers_new(GtkWidget *widget, ClvWorkspace *workspace,
                                   const ClvPlanView *view)
{
    static const ClvWorkerKind floors = {prepare_floors, draw_floors, finish_floors, free_floors};
    static const ClvWorkerKind ink = {prepare_ink, draw_ink, finish_ink, free_ink};
    ClvPlanLayers *layers = g_new(ClvPlanLayers, 1);
    *layers =
        (ClvPlanLayers){widget, workspace, view, .floors.worker = clv_worker_new(&floors, layers),
                        .ink.worker = clv_worker_new(&ink, layers)};
    return layers;
}

static void clear_layer(Layer *layer)
{
    clv_worker_free(layer->worker);
    clv_pictures_clear(&layer->pictures);
    clear_sheet(&layer->shown);
}

void clv_plan_layers_free(ClvPlanLayers *layers)
{
    clear_layer(&layers->floors);
    clear_layer(&layers->ink);
    clv_overlay_clear(&layers->walls.overlay);
    clv_marker_unref(layers->marker);
    g_free(layers);
}

void clv_plan_layers_follow(ClvPlanLayers *layers, ClvChanges changes)
{
    if (changes & (CLV_CHANGED_MARKS | CLV_CHANGED_WORLD))
        g_clear_pointer(&layers->marker, clv_marker_unref);
    if (changes & (CLV_CHANGED_WORLD | CLV_CHANGED_OPTIONS | CLV_CHANGED_PLACE |
                   CLV_CHANGED_TIMELINE | CLV_CHANGED_HISTORY))
        clv_worker_request(layers->floors.worker);
    if (changes & (CLV_CHANGED_MARKS | CLV_CHANGED_SCENE | CLV_CHANGED_BUILD))
        clv_worker_request(layers->ink.worker);
}

void clv_plan_layers_repaint(ClvPlanLayers *layers)
{
    clv_worker_request(layers->floors.worker);
    clv_worker_request(layers->ink.worker);
}

/* Where the view has moved since, the old picture is shifted and scaled to stand in. */
static void draw_sheet(cairo_t *cr, const ClvPlanView *view, const Sheet *sheet)
{
    if (!sheet->picture)
        return;
    const ClvVec2 corner =
        clv_plan_to_pixel(view, clv_plan_from_pixel(&sheet->view, clv_vec2(0, 0)));
    const double zoom = view->scale / sheet->view.scale;
    if (zoom > MOST_STRETCH || zoom < 1.0 / MOST_STRETCH || clv_length2(corner) > 1e5)
        return;
    cairo_save(cr);
    cairo_translate(cr, round(corner.x), round(corner.y));
    cairo_scale(cr, zoom, zoom);
    clv_picture_paint(sheet->picture, cr);
    cairo_restore(cr);
}

void clv_plan_layers_draw(const ClvPlanLayers *layers, ClvLabeller *labeller)
{
    const ClvWorkspace *workspace = layers->workspace;
    const ClvPlanView *view = layers->view;
    clv_set_color(labeller->cr, view->palette->paper);
    cairo_paint(labeller->cr);
    if (clv_document_world(workspace->document))
        draw_sheet(labeller->cr, view, &layers->floors.shown);
    if (clv_option_is_on(&workspace->options, CLV_OPTION_GRID))
        clv_draw_grid(labeller->cr, view, clv_tools_grid(&workspace->tools, 1 / view->scale));
    draw_sheet(labeller->cr, view, &layers->ink.shown);
    if (layers->ink.shown.marker)
        clv_draw_labels(labeller, view, clv_marker_marks(layers->ink.shown.marker));
}
