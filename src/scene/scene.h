/* A scene: an ordered list of objects, their materials, and settings.
 * It is shared by reference count and is immutable once shared, so workers read it freely.
 * A copy shares the objects and materials, and costs a pointer for each. */
#pragma once

#include "bsp/splitter.h"
#include "scene/object.h"

/* A picture under the plan, to trace over. */
typedef struct {
    ClvTexture *image; /* or null */
    ClvVec2 centre;
    double width;
    double opacity;
} ClvReference;

/* How a scene opens when it is a lesson. The study layer gives the words their meaning. */
typedef struct {
    char *note;    /* null unless it is one */
    char *view;    /* options, as name=value with spaces between; or null */
    uint32_t step; /* of the timeline that those name */
    ClvPose eye;
    uint32_t node;  /* the selected one, or 0 */
    ClvVec3 ray[2]; /* the probe's origin and direction, or all 0 */
} ClvLesson;

/* Everything but the objects and the materials. Copy it with clv_settings_assign(). */
typedef struct {
    ClvBspSettings tree;
    ClvReference reference;
    ClvLesson lesson;
    char *extra; /* as in ClvObject */
} ClvSettings;

typedef CLV_ARRAY(ClvObject *) ClvObjects;
typedef CLV_ARRAY(ClvMaterial *) ClvMaterials;

typedef struct {
    ClvObjects objects;
    ClvMaterials materials; /* their names are unique */
    ClvSettings settings;
    uint32_t last_id; /* no object has a greater one */
} ClvScene;

constexpr uint32_t CLV_NO_OBJECT = UINT32_MAX;

ClvScene *clv_scene_new(void);
ClvScene *clv_scene_copy(const ClvScene *scene);
ClvScene *clv_scene_ref(ClvScene *scene);
void clv_scene_unref(ClvScene *scene);

/* These take over the reference to an object that nothing else shares yet. They measure it, and
 * give it the next id if it has none. */
ClvObject *clv_scene_add(ClvScene *scene, ClvObject *object);
ClvObject *clv_scene_insert(ClvScene *scene, uint32_t index, ClvObject *object);

/* Threads may replace different objects at once, with ones that keep their ids. */
ClvObject *clv_scene_replace(ClvScene *scene, uint32_t index, ClvObject *object);

void clv_scene_remove(ClvScene *scene, uint32_t index);

/* The object's place in the list, or CLV_NO_OBJECT. It searches the list. */
uint32_t clv_scene_find(const ClvScene *scene, uint32_t id);

/* Takes over the reference and gives the material's number. Its name must be new to the scene. */
int32_t clv_scene_add_material(ClvScene *scene, ClvMaterial *material);

/* The number of an equal material, which is added if need be, renamed if its name is taken. */
int32_t clv_scene_adopt_material(ClvScene *scene, const ClvMaterial *material);

/* Its number, or CLV_MATERIAL_INHERIT. */
int32_t clv_scene_find_material(const ClvScene *scene, const char *name);

/* Appends copies of another scene's objects under new ids, with the materials that they use. */
void clv_scene_merge(ClvScene *scene, const ClvScene *other);

/* Of the objects that have sides and are not hidden. */
ClvBox clv_scene_bounds(const ClvScene *scene);

/* How many of the scene's units one map unit seems to be: 1, or 1/32 for a scene in metres.
 * A person is 56 map units tall. */
double clv_scene_guess_unit(const ClvScene *scene);

/* `settings` must be all zero or already assigned. */
void clv_settings_assign(ClvSettings *settings, const ClvSettings *from);
void clv_lesson_clear(ClvLesson *lesson);
void clv_settings_clear(ClvSettings *settings);
bool clv_settings_equal(const ClvSettings *a, const ClvSettings *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvScene, clv_scene_unref)
