/* Each face says for itself which dialect it is in. */
#include "io/quake/map_syntax.h"

#include "base/limits.h"
#include "io/bytes.h"

typedef struct {
    const ClvSource *source;
    ClvMapFile *file;
    GString *word;
} Parser;

static bool take_group(ClvLines *lines, const char *marks, double *values, int count,
                       GError **error)
{
    return clv_tokens_expect(lines, marks[0], error) &&
           clv_tokens_numbers(lines, values, count, error) &&
           clv_tokens_expect(lines, marks[1], error);
}

static ClvUvMap scale_map(ClvVec3 u, ClvVec3 v, ClvVec2 offset, const double scales[2])
{
    return (ClvUvMap){clv_scale(u, fabs(scales[0]) < 1e-9 ? 1 : 1 / scales[0]),
                      clv_scale(v, fabs(scales[1]) < 1e-9 ? 1 : 1 / scales[1]), offset};
}

static bool take_standard(ClvLines *lines, ClvMapFace *face, GError **error)
{
    double values[5];
    if (!clv_tokens_numbers(lines, values, 5, error))
        return false;
    const int axis = clv_major_axis(face->plane.normal);
    const ClvVec3 a = clv_axis(axis == 0), b = clv_axis(axis == 2 ? 1 : 2);
    const ClvVec2 turn = clv_direction2(values[2]);
    face->map = scale_map(clv_advance(clv_scale(a, turn.x), b, turn.y),
                          clv_advance(clv_scale(a, turn.y), b, -turn.x),
                          clv_vec2(values[0], values[1]), values + 3);
    return true;
}

static bool take_valve(ClvLines *lines, ClvMapFace *face, GError **error)
{
    double u[4], v[4], rest[3];
    if (!take_group(lines, "[]", u, 4, error) || !take_group(lines, "[]", v, 4, error) ||
        !clv_tokens_numbers(lines, rest, 3, error))
        return false;
    face->map = scale_map(clv_vec3(u[0], u[1], u[2]), clv_vec3(v[0], v[1], v[2]),
                          clv_vec2(u[3], v[3]), rest + 1);
    return true;
}

static bool take_matrix(ClvLines *lines, ClvMapFace *face, GError **error)
{
    double u[3], v[3];
    if (!clv_tokens_expect(lines, '(', error) || !take_group(lines, "()", u, 3, error) ||
        !take_group(lines, "()", v, 3, error) || !clv_tokens_expect(lines, ')', error))
        return false;
    ClvVec3 normal = face->plane.normal;
    for (int axis = 0; axis < 3; axis++)
        normal.at[axis] = fabs(normal.at[axis]) < 1e-6 ? 0 : normal.at[axis];
    const double flat = clv_length2(clv_xy(normal));
    const ClvVec2 heading = flat > 0 ? clv_scale2(clv_xy(normal), 1 / flat) : clv_vec2(1, 0);
    const ClvVec3 s = clv_vec3(-heading.y, heading.x, 0);
    const ClvVec3 t = clv_lift(clv_scale2(heading, normal.z), -flat);
    face->map = (ClvUvMap){clv_advance(clv_scale(s, u[0]), t, u[1]),
                           clv_advance(clv_scale(s, v[0]), t, v[1]), clv_vec2(u[2], v[2])};
    return true;
}

static bool take_texture(Parser *parser, ClvLines *lines, ClvMapFace *face, GError **error)
{
    if (!clv_tokens_word(lines, parser->word, error))
        return false;
    face->texture = clv_quake_textures_add(&parser->file->textures, parser->word->str);
    return true;
}

/* Contents, flags, a value, and whatever a later game added. They use all 32 bits. */
static void take_flags(ClvLines *lines, ClvMapFace *face)
{
    double value;
    for (int i = 0; clv_lines_take_number(lines, &value); i++)
        if (i < 2 && fabs(value) <= UINT32_MAX)
            *(i == 0 ? &face->contents : &face->flags) = (uint32_t)(int64_t)value;
}

static bool take_face(Parser *parser, ClvLines *lines, GError **error)
{
    ClvMapFace face = {.line = lines->line};
    ClvVec3 points[3];
    for (int i = 0; i < 3; i++)
        if (!take_group(lines, "()", points[i].at, 3, error))
            return false;
    const ClvVec3 normal = clv_cross(clv_sub(points[0], points[1]), clv_sub(points[2], points[1]));
    if (clv_length(normal) > 1e-12)
        face.plane = clv_plane_through(points[1], clv_normalize(normal));

    ClvLines ahead = *lines;
    face.in_texels = !clv_tokens_take(&ahead, '(') || clv_tokens_peek(&ahead) != '(';
    if ((!face.in_texels && !take_matrix(lines, &face, error)) ||
        !take_texture(parser, lines, &face, error) ||
        (face.in_texels &&
         !(clv_tokens_peek(lines) == '[' ? take_valve : take_standard)(lines, &face, error)))
        return false;
    take_flags(lines, &face);
    clv_array_push(&parser->file->faces, face);
    return true;
}

static bool take_faces(Parser *parser, ClvLines *lines, GError **error)
{
    for (int count = 0; !clv_tokens_take(lines, '}'); count++) {
        if (count == CLV_MAX_BRUSH_PLANES)
            return clv_lines_fail(lines, error, _("the brush has more than the limit of %d faces"),
                                  CLV_MAX_BRUSH_PLANES);
        if (!take_face(parser, lines, error))
            return false;
    }
    return true;
}

static bool take_controls(Parser *parser, ClvLines *lines, const ClvMapBrush *patch, GError **error)
{
    ClvControl *controls = clv_array_extend(&parser->file->controls, patch->width * patch->height);
    for (uint32_t column = 0; column < patch->width; column++) {
        if (!clv_tokens_expect(lines, '(', error))
            return false;
        for (uint32_t row = 0; row < patch->height; row++) {
            double values[5];
            if (!take_group(lines, "()", values, 5, error))
                return false;
            controls[row * patch->width + column] =
                (ClvControl){clv_vec3(values[0], values[1], values[2]), {values[3], values[4]}};
        }
        if (!clv_tokens_expect(lines, ')', error))
            return false;
    }
    return true;
}

static bool take_patch(Parser *parser, ClvLines *lines, ClvMapBrush *patch, GError **error)
{
    ClvMapFace face = {.line = lines->line};
    double sizes[5];
    if (!take_texture(parser, lines, &face, error) || !take_group(lines, "()", sizes, 5, error))
        return false;
    if (!clv_patch_side_is_valid(sizes[0]) || !clv_patch_side_is_valid(sizes[1]))
        return clv_lines_fail(lines, error, _("a patch’s sides must be odd, from 3 to %d"),
                              CLV_MAX_PATCH_SIDE);
    clv_array_push(&parser->file->faces, face);
    patch->width = (uint32_t)sizes[0];
    patch->height = (uint32_t)sizes[1];
    patch->first_control = parser->file->controls.count;
    return clv_tokens_expect(lines, '(', error) && take_controls(parser, lines, patch, error) &&
           clv_tokens_expect(lines, ')', error) && clv_tokens_expect(lines, '}', error);
}

static bool take_brush(void *data, ClvLines *lines, GError **error)
{
    Parser *parser = data;
    ClvMapFile *file = parser->file;
    const ClvBytes all = clv_bytes_of(parser->source->bytes);
    clv_job_report(parser->source->job,
                   (double)(lines->next - (const char *)all.at) / (double)all.size);
    if (!clv_job_check(parser->source->job, error))
        return false;
    ClvMapBrush brush = {.origin = {{CLV_ITEM_BRUSH, file->brushes.count},
                                    lines->line,
                                    file->entities.count - 1,
                                    clv_array_last(&file->entities).n_brushes},
                         .first = file->faces.count};
    clv_tokens_peek(lines);
    const bool is_patch = clv_lines_take(lines, "patchdef2");
    const bool nested = is_patch || clv_lines_take(lines, "brushdef");
    if ((nested && !clv_tokens_expect(lines, '{', error)) ||
        !(is_patch ? take_patch(parser, lines, &brush, error) : take_faces(parser, lines, error)) ||
        (nested && !clv_tokens_expect(lines, '}', error)))
        return false;
    brush.count = file->faces.count - brush.first;
    clv_array_push(&file->brushes, brush);
    return true;
}

bool clv_map_parse(const ClvSource *source, ClvMapFile *file, GError **error)
{
    const char *text = clv_text_of(source->bytes, source->name, error);
    g_autoptr(GString) word = g_string_new(nullptr);
    Parser parser = {source, file, word};
    return text &&
           clv_entities_parse(&file->entities, clv_tokens_of(source->name, text), take_brush,
                              &parser, error) &&
           (file->entities.count > 0 || clv_source_fail(source, error, _("it has no entities")));
}
