/* Outline operations against point sampling, and against the areas that they must add up to. */
#include "geom/boolean.h"
#include "support.h"

static ClvOutline rectangle(double left, double bottom, double right, double top)
{
    const ClvVec2 corners[4] = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    ClvOutline outline = {};
    clv_outline_add_loop(&outline, corners, 4);
    return outline;
}

static ClvOutline frame(double low, double high, double width)
{
    ClvOutline outline = rectangle(low, low, high, high);
    g_auto(ClvOutline) hole = rectangle(low + width, low + width, high - width, high - width);
    clv_outline_add_loop(&outline, hole.corners.at, 4);
    return outline;
}

/* Takes over both outlines. `expected` has, for each piece, its area and its loops' sizes. */
static void expect(ClvOutline a, ClvBoolean operation, ClvOutline b, const char *expected)
{
    g_auto(ClvOutlines) result = {};
    g_autoptr(GString) found = g_string_new("");
    clv_outline_boolean(&a, &b, operation, &result);
    CLV_EACH(piece, &result) {
        g_string_append_printf(found, "[%.17g:", clv_outline_area(piece));
        for (uint32_t loop = 0; loop < piece->loop_ends.count; loop++)
            g_string_append_printf(found, " %u",
                                   piece->loop_ends.at[loop] - clv_outline_loop_start(piece, loop));
        g_string_append_c(found, ']');
    }
    g_assert_cmpstr(found->str, ==, expected);
    clv_outline_clear(&a);
    clv_outline_clear(&b);
}

static void test_cases(void)
{
    const ClvBoolean plus = CLV_BOOLEAN_UNION, less = CLV_BOOLEAN_SUBTRACT;
    const ClvBoolean both = CLV_BOOLEAN_INTERSECT;
    expect(rectangle(0, 0, 4, 4), plus, rectangle(2, 2, 6, 6), "[28: 8]");
    expect(rectangle(0, 0, 4, 4), plus, rectangle(8, 0, 4, 4), "[32: 4]");
    expect(rectangle(0, 0, 4, 4), both, rectangle(8, 0, 4, 4), "");
    expect(rectangle(0, 0, 4, 4), plus, rectangle(4, 4, 6, 6), "[16: 4][4: 4]");
    expect(rectangle(0, 0, 4, 4), plus, rectangle(0, 4, 4, 0), "[16: 4]");
    expect(rectangle(0, 0, 4, 4), less, rectangle(0, 4, 4, 0), "");
    expect(rectangle(0, 0, 4, 4), less, rectangle(1, 1, 2, 2), "[15: 4 4]");
    expect(rectangle(0, 0, 4, 4), less, rectangle(1, 0, 2, 4), "[8: 4][4: 4]");
    expect(rectangle(0, 0, 4, 4), plus, (ClvOutline){}, "[16: 4]");
    expect((ClvOutline){}, plus, (ClvOutline){}, "");
    expect(frame(0, 8, 1), plus, rectangle(1, 1, 7, 7), "[64: 4]");
    expect(frame(0, 8, 1), plus, frame(2, 6, 1), "[28: 4 4][12: 4 4]");
    expect(frame(0, 8, 2), less, rectangle(0, 0, 2, 2), "[44: 6 4]");
    expect(rectangle(0, 0, 4, 4), both, rectangle(4 - 8e-7, 4 - 8e-7, 8, 8), "");
    /* Small outlines keep their own tolerance, however far apart they are. */
    expect(rectangle(0, 0, 2, 2), plus, rectangle(9e8, 0, 9e8 + 1, 1), "[4: 4][1: 4]");
}

typedef struct {
    bool snapped;
    ClvVec2 origin;
    double degrees; /* turning a snapped outline makes every touch inexact */
    double noise;   /* moves each corner, to either side of the tolerance */
} Style;

static ClvVec2 place(const Style *style, ClvVec2 point)
{
    const ClvVec2 turn = clv_direction2(style->degrees);
    return clv_add2(style->origin, clv_vec2(point.x * turn.x - point.y * turn.y,
                                            point.x * turn.y + point.y * turn.x));
}

static void add_star(ClvOutline *outline, ClvTestRandom *random, const Style *style, ClvVec2 centre,
                     double radius)
{
    const int count = clv_test_integer(random, 3, 9), way = clv_test_integer(random, 0, 1) ?: -1;
    ClvVec2 corners[9];
    for (int i = 0; i < count; i++) {
        const ClvVec2 ray =
            clv_direction2(way * 360 * (i + clv_test_uniform(random, 0, 1)) / count);
        ClvVec2 corner =
            clv_add2(centre, clv_scale2(ray, clv_test_uniform(random, .4, 1) * radius));
        if (style->snapped)
            corner = clv_vec2(round(corner.x), round(corner.y));
        corner.x += style->noise * clv_test_uniform(random, -1, 1);
        corner.y += style->noise * clv_test_uniform(random, -1, 1);
        corners[i] = place(style, corner);
    }
    clv_outline_add_loop(outline, corners, count);
}

static ClvOutline random_outline(ClvTestRandom *random, const Style *style)
{
    for (;;) {
        ClvOutline outline = {};
        ClvVec2 centre, where;
        centre.x = clv_test_uniform(random, -2, 2);
        centre.y = clv_test_uniform(random, -2, 2);
        add_star(&outline, random, style, centre, 4);
        if (clv_test_integer(random, 0, 1))
            add_star(&outline, random, style, centre, 1.5);
        bool sound = clv_outline_check(&outline, &where) == CLV_OUTLINE_SOUND;
        for (uint32_t loop = 0; loop < outline.loop_ends.count; loop++)
            sound &= fabs(clv_outline_loop_area(&outline, loop)) > 0.1;
        if (sound)
            return outline;
        clv_outline_clear(&outline);
    }
}

static bool is_near_edge(const ClvOutline *outline, ClvVec2 point)
{
    for (uint32_t i = 0; i < outline->corners.count; i++) {
        const ClvVec2 next = outline->corners.at[clv_outline_next(outline, i)];
        if (clv_distance2(clv_nearest_on_segment(outline->corners.at[i], next, point), point) <
            1e-4)
            return true;
    }
    return false;
}

static double check_pieces(const ClvOutlines *pieces)
{
    double area = 0;
    CLV_EACH(piece, pieces) {
        ClvVec2 where;
        g_assert_cmpint(clv_outline_check(piece, &where), ==, CLV_OUTLINE_SOUND);
        const ClvVec2 *corners = piece->corners.at;
        for (uint32_t i = 0; i < piece->corners.count; i++) {
            const uint32_t middle = clv_outline_next(piece, i);
            const ClvVec2 before = corners[i], after = corners[clv_outline_next(piece, middle)];
            g_assert_cmpfloat(fabs(clv_turn2(before, corners[middle], after)), >,
                              1e-13 * clv_distance2(before, after));
        }
        area += clv_outline_area(piece);
    }
    return area;
}

static void check_operations(const ClvOutline *a, const ClvOutline *b, const Style *style,
                             ClvTestRandom *random, ClvOutlines results[3])
{
    double areas[3];
    for (int operation = 0; operation < 3; operation++) {
        clv_outline_boolean(a, b, operation, &results[operation]);
        areas[operation] = check_pieces(&results[operation]);
    }
    const double margin = 1e-4;
    clv_assert_near(areas[CLV_BOOLEAN_SUBTRACT] + areas[CLV_BOOLEAN_INTERSECT], clv_outline_area(a),
                    margin);
    clv_assert_near(areas[CLV_BOOLEAN_UNION] - areas[CLV_BOOLEAN_SUBTRACT], clv_outline_area(b),
                    margin);

    for (int i = 0; i < 40; i++) {
        const ClvBox box = {{{-5, -5, 0}}, {{5, 5, 0}}};
        const ClvVec2 point = place(style, clv_xy(clv_test_point(random, box)));
        const bool in_a = clv_outline_contains(a, point), in_b = clv_outline_contains(b, point);
        const int expected[3] = {in_a || in_b, in_a && !in_b, in_a && in_b};
        for (int operation = 0; operation < 3; operation++) {
            int found = 0;
            CLV_EACH(piece, &results[operation])
                found += clv_outline_contains(piece, point);
            g_assert_true(found == expected[operation] || is_near_edge(a, point) ||
                          is_near_edge(b, point));
        }
    }
}

/* Each result is the next input, and meets outlines that it was cut by again. */
static void test_chains(const void *data)
{
    const Style *style = data;
    for (uint64_t seed = 1; seed <= (g_test_thorough() ? 10000 : 150); seed++) {
        ClvTestRandom random = {seed};
        g_auto(ClvOutline) a = random_outline(&random, style);
        g_auto(ClvOutlines) others = {};
        for (int i = 0; i < 4; i++)
            clv_array_push(&others, random_outline(&random, style));
        for (int link = 0; link < 8; link++) {
            ClvOutlines results[3] = {};
            check_operations(&a, &others.at[clv_test_integer(&random, 0, 3)], style, &random,
                             results);
            const ClvOutlines *next = &results[clv_test_integer(&random, 0, 4) / 2];
            if (next->count > 0) {
                clv_outline_clear(&a);
                a = clv_outline_copy(&next->at[0]);
            }
            for (int operation = 0; operation < 3; operation++)
                clv_outlines_clear(&results[operation]);
        }
    }
}

/* Each corner comes three times, scattered about as widely as corners are welded. */
static void test_clustered_corners(void)
{
    const Style style = {.snapped = true};
    for (uint64_t seed = 1; seed <= (g_test_thorough() ? 30000 : 300); seed++) {
        ClvTestRandom random = {seed};
        g_auto(ClvOutline) plain = random_outline(&random, &style);
        g_auto(ClvOutline) blurred = {};
        for (uint32_t i = 0; i < 3 * plain.corners.count; i++) {
            const ClvVec2 blur = clv_scale2(clv_xy(clv_test_direction(&random)), 6e-7);
            clv_array_push(&blurred.corners, clv_add2(plain.corners.at[i / 3], blur));
        }
        CLV_EACH(end, &plain.loop_ends)
            clv_array_push(&blurred.loop_ends, 3 * *end);
        ClvOutlines results[3] = {};
        check_operations(&plain, &blurred, &style, &random, results);
        for (int operation = 0; operation < 3; operation++)
            clv_outlines_clear(&results[operation]);
    }
}

static ClvOutline comb(int teeth, bool turned)
{
    ClvOutline outline = {};
    for (int i = 0; i < teeth; i++) {
        const ClvVec2 tooth[4] = {
            {2 * i, i ? -1 : -2}, {2 * i, 2 * teeth}, {2 * i + 1, 2 * teeth}, {2 * i + 1, -1}};
        clv_array_append(&outline.corners, tooth, 4);
    }
    clv_array_last(&outline.corners).y = -2;
    clv_array_push(&outline.loop_ends, outline.corners.count);
    CLV_EACH(corner, &outline.corners)
        *corner = turned ? clv_vec2(corner->y, corner->x) : *corner;
    return outline;
}

static void test_many_crossings(void)
{
    g_auto(ClvOutline) a = comb(60, false);
    g_auto(ClvOutline) b = comb(60, true);
    g_auto(ClvOutlines) squares = {};
    clv_outline_boolean(&a, &b, CLV_BOOLEAN_INTERSECT, &squares);
    g_assert_cmpuint(squares.count, ==, 3600);
    clv_assert_near(check_pieces(&squares), 3600, 0);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        Style style;
    } styles[] = {
        {"/boolean/free", {.snapped = false}},
        {"/boolean/snapped", {.snapped = true}},
        {"/boolean/turned", {.snapped = true, .degrees = 31}},
        {"/boolean/far", {.snapped = true, .origin = {9e8, -7e8}, .degrees = 17}},
        {"/boolean/nearly-touching", {.snapped = true, .noise = 4e-7}},
        {"/boolean/barely-apart", {.snapped = true, .noise = 5e-6}},
    };
    clv_test_init(&argc, &argv);
    g_test_add_func("/boolean/cases", test_cases);
    g_test_add_func("/boolean/clustered-corners", test_clustered_corners);
    g_test_add_func("/boolean/many-crossings", test_many_crossings);
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        g_test_add_data_func(styles[i].path, &styles[i].style, test_chains);
    return g_test_run();
}
