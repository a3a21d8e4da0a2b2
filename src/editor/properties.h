/* The properties of objects as one table, which edits all of the selected objects at once. */
#pragma once

#include "editor/workspace.h"

typedef enum {
    CLV_PROPERTY_NUMBERS,
    CLV_PROPERTY_COLOR, /* three numbers */
    CLV_PROPERTY_SWITCH,
} ClvPropertyKind;

typedef struct {
    const char *title; /* for gettext */
    ClvPropertyKind kind;
    unsigned types; /* a bit for each ClvObjectType that has it */
    size_t offset;  /* in ClvObject */
    int count;
    double min, max;
    double step; /* 0 for the grid's */
    bool nonzero;
} ClvProperty;

extern const ClvProperty clv_properties[];
extern const size_t clv_n_properties;

/* False if no selected object has the property. Each value is NAN where the objects differ. */
bool clv_property_read(ClvWorkspace *workspace, const ClvProperty *property, double values[3]);

/* Sets each of the values that is not NAN. */
void clv_property_write(ClvWorkspace *workspace, const ClvProperty *property,
                        const double values[3]);

void clv_edit_rename(ClvWorkspace *workspace, uint32_t id, const char *name);
void clv_edit_toggle_hidden(ClvWorkspace *workspace, uint32_t id);
void clv_edit_toggle_locked(ClvWorkspace *workspace, uint32_t id);

/* A polygon's corner as x, y, z, u and v. Setting u or v gives the polygon coordinates of its own.
 */
constexpr int CLV_CORNER_COLUMNS = 5;
void clv_polygon_read_corner(const ClvScene *scene, const ClvObject *polygon, uint32_t corner,
                             double values[CLV_CORNER_COLUMNS]);
void clv_polygon_write_corner(ClvWorkspace *workspace, uint32_t id, uint32_t corner, int column,
                              double value);

/* Gives the selected side a second paint above a height, or with NAN takes it away. */
void clv_edit_set_upper(ClvWorkspace *workspace, double from);
