#include "study/probe.h"

#include "render/optics.h"

typedef struct {
    ClvPath path;
    ClvProbeKind kind;
    uint32_t face; /* that it leaves */
} Pending;

typedef struct {
    ClvProbe *probe;
    const ClvIndex *index;
    ClvPass pass;
    Pending current;
    CLV_ARRAY(Pending) pending;
} Story;

static bool meets([[maybe_unused]] uint32_t ray, ClvFaceHit hit, void *data)
{
    const Story *story = data;
    return clv_path_meets(&story->pass, &story->current.path, hit);
}

static G_GNUC_PRINTF(3, 4) void tell(Story *story, ClvProbeStep step, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    step.ray = story->probe->rays.count - 1;
    step.sentence = g_string_chunk_insert(story->probe->sentences, sentence);
    clv_array_push(&story->probe->steps, step);
}

static char *name_face(const Story *story, uint32_t face)
{
    const ClvWorld *world = story->pass.world;
    const ClvObject *object = clv_world_object(world, &world->surfaces.faces.at[face]);
    return object->name ? g_strdup_printf(_("face %u of “%s”"), face, object->name)
                        : g_strdup_printf(_("face %u"), face);
}

/* An endless ray is shown until it is well past the scene. */
static ClvVec3 point_at(const Story *story, double t)
{
    const ClvRay *ray = &story->current.path.ray;
    const ClvBox bounds = clv_box_add(story->pass.world->bsp->tree.bounds, ray->origin);
    const double last = clv_length(clv_box_size(bounds)) / clv_length(ray->direction);
    return clv_advance(ray->origin, ray->direction, last > 0 ? CLAMP(t, -last, last) : 0);
}

static void tell_visit(Story *story, ClvProbeStep step, bool empty_cell)
{
    const ClvNodeInfo node = clv_tree_node(clv_index_tree(story->index), step.node);
    if (empty_cell) {
        step.node = CLV_NO_NODE;
        tell(story, step, _("The ray crosses an empty cell"));
    } else if (node.has_plane) {
        g_autofree char *plane = clv_plane_to_text(node.plane);
        tell(story, step, _("Node %u: the ray is compared with the plane %s"), step.node, plane);
    } else if (node.n_fragments > 0) {
        tell(story, step,
             ngettext("The ray enters node %u, which holds %u face",
                      "The ray enters node %u, which holds %u faces", node.n_fragments),
             step.node, node.n_fragments);
    } else {
        tell(story, step, _("The ray enters node %u, and looks for the children in its way"),
             step.node);
    }
}

static void tell_search(Story *story, const ClvTraversal *traversal)
{
    ClvProbe *probe = story->probe;
    CLV_EACH(done, &traversal->log) {
        if (probe->steps.count >= CLV_MAX_PROBE_STEPS)
            break;
        const ClvProbeStep step = {
            .kind = done->face == CLV_NO_FACE ? CLV_PROBE_VISIT : CLV_PROBE_TEST,
            .node = done->node,
            .face = done->face,
            .box = done->box,
            .from = point_at(story, done->from),
            .to = point_at(story, done->to),
            .accepted = done->accepted,
        };
        g_autofree char *face =
            step.kind == CLV_PROBE_TEST ? name_face(story, done->face) : nullptr;
        if (!face)
            tell_visit(story, step, done->empty_cell);
        else if (done->accepted)
            tell(story, step, _("Testing %s: the nearest hit so far"), face);
        else
            tell(story, step, _("Testing %s: no nearer hit"), face);
    }
    probe->n_visits += traversal->steps;
    probe->n_tests += traversal->tests;
    probe->cut_short |= probe->steps.count >= CLV_MAX_PROBE_STEPS;
}

static void tell_start(Story *story, ClvProbeStep step)
{
    step.kind = story->current.kind;
    step.face = story->current.face;
    if (step.kind == CLV_PROBE_CAST) {
        tell(story, step, _("The ray sets out"));
        return;
    }
    g_autofree char *face = name_face(story, step.face);
    if (step.kind == CLV_PROBE_SHADOW)
        tell(story, step, _("A shadow ray goes from %s toward a light"), face);
    else if (step.kind == CLV_PROBE_BOUNCE)
        tell(story, step, _("A ray is reflected by %s"), face);
    else
        tell(story, step, _("The ray goes on through the glass of %s"), face);
}

static void tell_end(Story *story, ClvProbeStep step)
{
    const bool to_light = story->current.path.to_light;
    g_autofree char *face = step.kind == CLV_PROBE_HIT ? name_face(story, step.face) : nullptr;
    if (face && to_light)
        tell(story, step, _("The light is behind %s"), face);
    else if (face)
        tell(story, step, _("The ray hits %s after %.4g units"), face,
             clv_distance(step.from, step.to));
    else if (to_light)
        tell(story, step, _("The shadow ray reaches the light"));
    else
        tell(story, step, _("The ray hits nothing"));
}

/* The stack takes them in reverse, so that a hit's shadow rays are told before its bounces. */
static void send_on(Story *story, ClvFaceHit hit)
{
    const ClvPass *pass = &story->pass;
    ClvPath path = story->current.path, next[2];
    if (path.to_light) {
        if (clv_path_transmit(pass, &path, hit))
            clv_array_push(&story->pending, {path, CLV_PROBE_PASS, hit.face});
        return;
    }
    const ClvSpot spot = clv_path_spot(pass, &path, hit);
    double own;
    for (int i = clv_path_scatter(pass, &path, &spot, &own, next); i-- > 0;)
        clv_array_push(&story->pending,
                       {next[i], next[i].bounces > path.bounces ? CLV_PROBE_BOUNCE : CLV_PROBE_PASS,
                        hit.face});
    uint32_t count;
    const uint32_t *lights = clv_spot_lights(pass, &spot, &count);
    while (count-- > 0)
        if (clv_path_to_light(pass, &path, &spot, &pass->world->lights.at[lights[count]], next))
            clv_array_push(&story->pending, {next[0], CLV_PROBE_SHADOW, hit.face});
}

static void follow(Story *story)
{
    ClvProbe *probe = story->probe;
    const ClvPath *path = &story->current.path;
    ClvTraversal traversal = {.records = !probe->cut_short};
    const ClvFaceHit hit =
        clv_index_follow(story->index, &path->ray, &(ClvRayQuery){false, meets, story}, &traversal);
    ClvProbeStep step = {
        .kind = hit.face == CLV_NO_FACE ? CLV_PROBE_MISS : CLV_PROBE_HIT,
        .node = CLV_NO_NODE,
        .face = hit.face,
        .box = clv_box_empty(),
        .from = point_at(story, path->panes > 0 ? path->pane.t : 0),
        .to = point_at(story, path->to_light ? 1 : path->ray.to),
    };
    const ClvProbeStep start = step;
    if (step.kind == CLV_PROBE_HIT)
        step.to = point_at(story, hit.t);
    CLV_EACH(done, &traversal.log)
        step.node = done->accepted ? done->node : step.node;
    clv_array_push(&probe->rays,
                   {story->current.kind, step.from, step.to, hit.face, probe->steps.count});
    tell_start(story, start);
    tell_search(story, &traversal);
    tell_end(story, step);
    clv_array_clear(&traversal.log);
    if (step.kind == CLV_PROBE_HIT)
        send_on(story, hit);
}

ClvProbe *clv_probe_new(const ClvWorld *world, const ClvIndex *index,
                        const ClvRenderOptions *options, const ClvRay *ray)
{
    Story story = {.probe = g_new0(ClvProbe, 1),
                   .index = index,
                   .pass = clv_optics_pass(world, options, 1, 1)};
    story.probe->sentences = g_string_chunk_new(4096);
    clv_array_push(&story.pending,
                   {clv_path_from_ray(&story.pass, *ray), CLV_PROBE_CAST, CLV_NO_FACE});
    while (story.pending.count > 0) {
        story.current = clv_array_pop(&story.pending);
        follow(&story);
    }
    clv_array_clear(&story.pending);
    return story.probe;
}

void clv_probe_free(ClvProbe *probe)
{
    if (!probe)
        return;
    clv_array_clear(&probe->steps);
    clv_array_clear(&probe->rays);
    g_string_chunk_free(probe->sentences);
    g_free(probe);
}
