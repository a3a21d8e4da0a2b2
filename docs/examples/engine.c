/* The three things that a small engine asks of a BSP tree, from a header that Cleave exported.
 *
 *   cleave-cli build level.cleave --splitter first -o level.h
 *   cc -std=c99 engine.c -o engine
 *   ./engine 32 128 48  224 128 48
 */
#include "level.h"

#include <stdio.h>
#include <stdlib.h>

#define MISS 2.0

/* A subtree or a run of fragments that is still to visit, and the part of a segment in it. */
typedef struct {
    CleaveSide side;
    double from, to;
} Step;

static const CleaveTree *const tree = &cleave_tree;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Above a node's plane. */
static double height(const CleaveNode *node, const double p[3])
{
    return node->plane[0] * p[0] + node->plane[1] * p[1] + node->plane[2] * p[2] - node->plane[3];
}

static int side_of(double above)
{
    return above < 0 ? CLEAVE_BACK : CLEAVE_FRONT;
}

static CleaveSide root(void)
{
    return (CleaveSide){tree->n_nodes ? 0 : CLEAVE_NONE, CLEAVE_UNKNOWN, {0, tree->n_fragments}};
}

static CleaveSide in_plane(const CleaveNode *node)
{
    return (CleaveSide){CLEAVE_NONE, CLEAVE_UNKNOWN, node->fragments};
}

/* 1. What fills the cell that holds a point? */
static CleaveContents contents_at(const double point[3])
{
    CleaveSide side = root();
    while (side.child != CLEAVE_NONE) {
        const CleaveNode *node = &tree->nodes[side.child];
        side = node->sides[side_of(height(node, point))];
    }
    return side.contents;
}

/* The cross product of an edge's two ends, as seen from `eye`. Those of all the edges add up
 * to the polygon's normal. */
static void edge_normal(CleaveRun corners, int edge, const double eye[3], double normal[3])
{
    const CleaveReal *a = tree->vertices[corners.first + edge].position;
    const CleaveReal *b = tree->vertices[corners.first + (edge + 1) % corners.count].position;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (a[j] - eye[j]) * (b[k] - eye[k]) - (a[k] - eye[k]) * (b[j] - eye[j]);
    }
}

/* Negative if the corners run anticlockwise as seen from `eye`. */
static double volume(CleaveRun corners, const double eye[3])
{
    const CleaveReal *first = tree->vertices[corners.first].position;
    const double to_first[3] = {first[0] - eye[0], first[1] - eye[1], first[2] - eye[2]};
    double sum = 0, normal[3];
    for (int edge = 1; edge < corners.count - 1; edge++) {
        edge_normal(corners, edge, eye, normal);
        sum += dot(normal, to_first);
    }
    return sum;
}

/* A line meets a convex polygon if it passes every edge on the same side. */
static double meet(CleaveRun corners, const double start[3], const double end[3])
{
    const double along[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    double sum = 0, normal[3];
    for (int edge = 0; edge < corners.count; edge++) {
        edge_normal(corners, edge, start, normal);
        if (dot(normal, along) * sum < 0)
            return MISS;
        sum += dot(normal, along);
    }
    const double share = sum != 0 ? volume(corners, start) / sum : MISS;
    return share >= 0 && share <= 1 ? share : MISS;
}

/* 2. How far along a segment, from 0 to 1, is the first face? */
static double trace(Step *stack, const double start[3], const double end[3])
{
    double nearest = MISS;
    int top = 0;
    stack[top++] = (Step){root(), 0, 1};
    while (top > 0 && stack[top - 1].from < nearest) {
        const Step step = stack[--top];
        if (step.side.child == CLEAVE_NONE) {
            for (int i = 0; i < step.side.fragments.count; i++) {
                const double share =
                    meet(tree->fragments[step.side.fragments.first + i].vertices, start, end);
                nearest = share < nearest ? share : nearest;
            }
            continue;
        }
        const CleaveNode *node = &tree->nodes[step.side.child];
        const double a = height(node, start), b = height(node, end);
        const int first = side_of(a + (b - a) * step.from), last = side_of(a + (b - a) * step.to);
        const double cross = first == last ? step.to : a / (a - b);
        if (first != last) {
            stack[top++] = (Step){node->sides[last], cross, step.to};
            stack[top++] = (Step){in_plane(node), cross, cross};
        }
        stack[top++] = (Step){node->sides[first], step.from, cross};
    }
    return nearest;
}

/* 3. In which order does a painter draw the faces that look toward the eye? */
static void list_back_to_front(Step *stack, const double eye[3])
{
    int top = 0;
    stack[top++].side = root();
    while (top > 0) {
        const CleaveSide side = stack[--top].side;
        if (side.child != CLEAVE_NONE) {
            const CleaveNode *node = &tree->nodes[side.child];
            const int eyes_side = side_of(height(node, eye));
            stack[top++].side = node->sides[eyes_side];
            stack[top++].side = in_plane(node);
            stack[top++].side = node->sides[!eyes_side];
            continue;
        }
        for (int i = 0; i < side.fragments.count; i++) {
            const CleaveFragment *fragment = &tree->fragments[side.fragments.first + i];
            if (fragment->two_sided || (volume(fragment->vertices, eye) > 0) == tree->clockwise)
                printf(" %ld", (long)fragment->face);
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const names[] = {[CLEAVE_UNKNOWN] = "unknown",
                                        [CLEAVE_SOLID] = "solid",
                                        [CLEAVE_OUTSIDE] = "outside",
                                        [CLEAVE_AIR] = "air"};
    if (argc != 7) {
        (void)fputs("Usage: engine X Y Z  X Y Z\n", stderr);
        return 2;
    }
    double points[2][3];
    for (int i = 0; i < 6; i++)
        points[i / 3][i % 3] = strtod(argv[i + 1], NULL);
    /* Each level leaves at most two steps waiting, and adds at most three. */
    Step *stack = malloc((2 * (size_t)tree->depth + 3) * sizeof *stack);
    if (!stack)
        return 1;

    printf("contents: %s\n", names[contents_at(points[0])]);
    const double share = trace(stack, points[0], points[1]);
    if (share == MISS)
        printf("hit: none\n");
    else
        printf("hit: %.9f\n", share);
    printf("faces:");
    list_back_to_front(stack, points[0]);
    printf("\n");
    free(stack);
    return 0;
}
