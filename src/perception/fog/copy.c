/* Copying a fog into another. All room is made first, so a copy that fails changes nothing. */
#include "perception/fog/fog.h"
#include "perception/sources_saving.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* Levels beyond a team's depth are all zeros. */
static void fog_copy_team(const sc_fog *fog, const sc_fog_team *from, sc_fog_team *team) {
    const size_t plane = (size_t)fog->plane_size * sizeof(uint32_t);
    const size_t used = (size_t)(SC_PLANE_COUNTS + from->depth) * plane;
    sc_buffer_copy(&from->planes, &team->planes, used);
    memset((char *)team->planes.data + used, 0,
           (size_t)SC_MAX(team->depth - from->depth, 0) * plane);
    sc_buffer_copy(&from->lists, &team->lists, from->lists.size);
    team->units = from->units;
    team->depth = from->depth;
    team->touched.count = from->touched.count;
    team->changed.count = from->changed.count;
}

sc_status sc_fog_copy_into(const sc_fog *source, sc_fog *fog) {
    if (!source || !fog) return SC_ERROR_NULL;
    if (source == fog) return SC_OK;
    if (source->team_count != fog->team_count || !source->heed.map != !fog->heed.map) {
        return SC_ERROR_MISMATCH;
    }
    SC_TRY(sc_sources_reserve_like(&fog->sources, &source->sources));
    for (int32_t i = 0; i < fog->team_count; i++) {
        SC_TRY(sc_fog_reserve_levels(fog, &fog->teams[i], source->teams[i].levels));
    }
    for (int32_t i = 0; i < fog->team_count; i++)
        fog_copy_team(fog, &source->teams[i], &fog->teams[i]);
    sc_sources_copy(&source->sources, &fog->sources);
    sc_roster_spoil(&fog->roster);
    sc_heed_copy(&source->heed, &fog->heed);
    return SC_OK;
}
