#include "editor/shot.h"

ClvShot *clv_shot_new(ClvWorkspace *workspace, G_GNUC_UNUSED const ClvShot *last)
{
    ClvShot *shot = g_new0(ClvShot, 1);
    shot->world = clv_world_ref(clv_document_world(workspace->document));
    shot->options = clv_options_for_render(&workspace->options, workspace->eye);
    clv_inspector_mark(workspace, CLV_IN_VIEWPORT, &shot->marks);
    shot->options.overlay = &shot->marks.overlay;
    shot->options.tint = clv_tints_are_empty(&shot->marks.tints) ? NULL : clv_tints_color;
    shot->options.tint_data = &shot->marks.tints;
    return shot;
}

void clv_shot_free(ClvShot *shot)
{
    if (!shot)
        return;
    clv_marks_clear(&shot->marks);
    clv_world_unref(shot->world);
    g_free(shot);
}

void clv_shot_draw(ClvShot *shot, const ClvFrame *frame, G_GNUC_UNUSED ClvJob *job)
{
    shot->stats = clv_render(shot->world, &shot->options, frame);
}

bool clv_shot_deliver(ClvShot *shot, ClvWorkspace *workspace)
{
    workspace->stats = shot->stats;
    clv_workspace_notify(workspace, CLV_CHANGED_FRAME);
    return false;
}
