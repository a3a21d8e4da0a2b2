/* The story of the build. Private to src/study. */
#pragma once

#include "study/timeline.h"

void clv_build_story_init(ClvTimeline *timeline);
ClvMoment clv_build_story_moment(const ClvTimeline *timeline, uint32_t step);
char *clv_build_story_sentence(const ClvTimeline *timeline, uint32_t step);
void clv_build_story_mark(const ClvTimeline *timeline, uint32_t step, ClvMarks *marks);
