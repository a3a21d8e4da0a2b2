/* Stories told a step at a time: the build, a walk of the tree, a frame, a ray. Any step can be
 * shown at once, without going through those before it. */
#pragma once

#include "study/marks.h"
#include "study/names.h"
#include "study/probe.h"
#include "tree/walk.h"

/* A walk is CLV_STORY_WALK plus its number in clv_walks. */
enum {
    CLV_STORY_NONE,
    CLV_STORY_BUILD,
    CLV_STORY_FRAME,
    CLV_STORY_PROBE,
    CLV_STORY_WALK,
    CLV_N_STORIES = CLV_STORY_WALK + CLV_N_WALKS,
};

ClvName clv_story_name(int story);

/* What a story is told of. All is borrowed, and must outlast the timeline. */
typedef struct {
    const ClvWorld *world;
    const ClvTree *tree;
    const ClvNames *names;
    ClvEye eye;
    const ClvFrameReport *report; /* for a frame, or null */
    const ClvProbe *probe;        /* for a ray, or null */
} ClvCast;

typedef struct {
    int story;
    ClvCast cast;
    uint32_t n_steps;      /* 0 if the cast lacks what the story needs */
    ClvPlaces places;      /* of a walk */
    uint32_t *cuts_before; /* of the build: by node, and one more */
} ClvTimeline;

/* Each node of the build takes these steps, and one more step ends it. */
typedef enum {
    CLV_CHOOSE,
    CLV_SORT,
    CLV_CUT,
    CLV_DESCEND,
    CLV_N_BUILD_PHASES,
} ClvBuildPhase;

typedef struct {
    ClvPlace place;    /* that the step is about, or CLV_NOWHERE */
    uint32_t fragment; /* or CLV_NO_FRAGMENT */
    /* The tree so far; all of it, except during the build. */
    uint32_t n_nodes, n_cuts;
} ClvMoment;

ClvTimeline *clv_timeline_new(int story, const ClvCast *cast);
void clv_timeline_free(ClvTimeline *timeline);

/* In these `step` is below n_steps. */
ClvMoment clv_timeline_moment(const ClvTimeline *timeline, uint32_t step);
char *clv_timeline_sentence(const ClvTimeline *timeline, uint32_t step);

/* Adds to the marks. The colours and `only` are by fragment of the cast's tree. */
void clv_timeline_mark(const ClvTimeline *timeline, uint32_t step, ClvMarks *marks);

/* By item of the report: what a frame has drawn once it has made that step. Free with g_free(). */
uint8_t *clv_frame_so_far(const ClvFrameReport *report, uint32_t step);

/* A face of the world for people, such as “Hall” floor. */
char *clv_face_title(const ClvWorld *world, uint32_t index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvTimeline, clv_timeline_free)
